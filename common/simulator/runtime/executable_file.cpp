#include "simulator/runtime/executable_file.hpp"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <gelf.h>
#include <unistd.h>

#include "simulator/runtime/observer.hpp"

namespace clinic::sim {
namespace {

Elf* own_elf() {
    static Elf* const elf = [] {
        elf_version(EV_CURRENT);
        const int file = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
        Elf* mapped = elf_begin(file, ELF_C_READ_MMAP, nullptr);
        if (mapped == nullptr) give_up("the simulator needs /proc/self/exe, and cannot read it");
        elf_cntl(mapped, ELF_C_FDREAD);
        close(file);
        return mapped;
    }();
    return elf;
}

/// One for each source that was compiled with line tables.
std::vector<Dwarf_Die>& compilation_units() {
    static auto* const units = [] {
        auto* all = new std::vector<Dwarf_Die>;
        Dwarf* dwarf = dwarf_begin_elf(own_elf(), DWARF_C_READ, nullptr);
        Dwarf_CU* unit = nullptr;
        Dwarf_Die root{};
        while (dwarf_get_units(dwarf, unit, &unit, nullptr, nullptr, &root, nullptr) == 0)
            all->push_back(root);
        return all;
    }();
    return *units;
}

Dwarf_Word number_of(Dwarf_Die& entry, unsigned name) {
    Dwarf_Attribute attribute{};
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr(&entry, name, &attribute), &number);
    return number;
}

/// Adds the calls below `scope` whose inlined code holds the offset, innermost first.
void add_inlined_calls(Dwarf_Die& scope, std::uintptr_t offset, Dwarf_Files* files,
                       std::vector<DebugLine>& lines) {
    Dwarf_Die child{};
    for (int end = dwarf_child(&scope, &child); end == 0; end = dwarf_siblingof(&child, &child)) {
        // A lambda is described inside its function, though its code lies elsewhere.
        add_inlined_calls(child, offset, files, lines);
        if (dwarf_tag(&child) != DW_TAG_inlined_subroutine || dwarf_haspc(&child, offset) != 1)
            continue;
        lines.push_back({dwarf_filesrc(files, number_of(child, DW_AT_call_file), nullptr, nullptr),
                         static_cast<int>(number_of(child, DW_AT_call_line))});
    }
}

}  // namespace

std::vector<ElfSymbol> read_symbol_table() {
    Elf* elf = own_elf();
    std::size_t section_names = 0;
    elf_getshdrstrndx(elf, &section_names);
    std::vector<ElfSymbol> symbols;
    for (Elf_Scn* table = nullptr; (table = elf_nextscn(elf, table)) != nullptr;) {
        const Elf64_Shdr& header = *elf64_getshdr(table);
        if (header.sh_type != SHT_SYMTAB) continue;
        Elf_Data* data = elf_getdata(table, nullptr);
        GElf_Sym entry{};
        for (int index = 0; gelf_getsym(data, index, &entry) != nullptr; ++index) {
            const Elf64_Shdr* section = elf64_getshdr(elf_getscn(elf, entry.st_shndx));
            if (entry.st_size == 0 || section == nullptr) continue;
            symbols.push_back({elf_strptr(elf, header.sh_link, entry.st_name),
                               elf_strptr(elf, section_names, section->sh_name),
                               GELF_ST_TYPE(entry.st_info), entry.st_value, entry.st_size});
        }
    }
    return symbols;
}

std::vector<DebugLine> lines_at(std::uintptr_t offset) {
    for (Dwarf_Die& unit : compilation_units()) {
        if (dwarf_haspc(&unit, offset) != 1) continue;
        Dwarf_Line* row = dwarf_getsrc_die(&unit, offset);
        std::vector<DebugLine> lines = {{dwarf_linesrc(row, nullptr, nullptr), 0}};
        dwarf_lineno(row, &lines[0].line);
        Dwarf_Files* files = nullptr;
        dwarf_getsrcfiles(&unit, &files, nullptr);
        add_inlined_calls(unit, offset, files, lines);
        return lines;
    }
    return {};
}

void load_line_tables() {
    Dwarf_Lines* lines = nullptr;
    std::size_t count = 0;
    for (Dwarf_Die& unit : compilation_units()) dwarf_getsrclines(&unit, &lines, &count);
}

}  // namespace clinic::sim
