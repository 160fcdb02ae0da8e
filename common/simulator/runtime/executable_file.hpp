/// @file
/// The running executable's own file, as elfutils reads it: its symbols and its line tables.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace clinic::sim {

/// An entry of the symbol table. Its texts last as long as the process.
struct ElfSymbol {
    const char* name;          ///< The linker's.
    std::string_view section;  ///< Such as ".bss".
    int type;                  ///< Such as `STT_FUNC`.
    std::uintptr_t offset;     ///< From where the executable, or its thread-locals, are loaded.
    std::size_t bytes;         ///< Its size.
};

/// The symbols that have a size.
std::vector<ElfSymbol> read_symbol_table();

/// A line, as the compiler recorded it.
struct DebugLine {
    const char* path;  ///< Null if unknown.
    int line;          ///< 0 if unknown.
};

/// The line of the code at this offset, and then those of the calls that it was inlined into.
std::vector<DebugLine> lines_at(std::uintptr_t offset);

/// Reads the line tables now, so that forked copies of the program need not.
void load_line_tables();

}  // namespace clinic::sim
