#include "simulator/runtime/symbols.hpp"

#include <cxxabi.h>
#include <link.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <map>
#include <span>
#include <string_view>

#include "simulator/runtime/executable_file.hpp"

namespace clinic::sim {
namespace {

constexpr std::size_t gap_before_shared = 8192;

struct Symbol {
    const char* name;
    std::uintptr_t address;
    std::size_t bytes;
    bool managed;
    bool writable;
};

struct SymbolTable {
    std::uintptr_t bias = 0;
    std::uintptr_t base = UINTPTR_MAX;
    std::uintptr_t end = 0;
    std::vector<Symbol> variables;
    std::vector<Symbol> shared_arrays;
    std::vector<Symbol> functions;
    std::vector<std::uintptr_t> guards;
};

bool is_built_in(std::string_view name) {
    return name == "threadIdx" || name == "blockIdx" || name == "blockDim" || name == "gridDim" ||
           name == "clinic_cutting";
}

void read_symbols(SymbolTable& program, const dl_phdr_info& loaded) {
    for (const ElfSymbol& entry : read_symbol_table()) {
        Symbol symbol{entry.name, loaded.dlpi_addr + entry.offset, entry.bytes,
                      entry.section == "clinic_managed",
                      entry.section == ".data" || entry.section == ".bss"};
        if (entry.type == STT_OBJECT && !is_built_in(symbol.name))
            program.variables.push_back(symbol);
        if (entry.type == STT_FUNC) program.functions.push_back(symbol);
        if (entry.type != STT_TLS || entry.section != ".tbss") continue;
        symbol.address = address_of(loaded.dlpi_tls_data) + entry.offset;
        const std::string_view name = symbol.name;
        if (name.starts_with("_ZGV") || name == "__tls_guard") {
            program.guards.push_back(symbol.address);
        } else if (entry.offset % shared_spacing == 0) {
            program.shared_arrays.push_back(symbol);
        }
    }
}

SymbolTable* load_program() {
    dl_phdr_info loaded{};
    const auto take_first = [](dl_phdr_info* object, std::size_t, void* result) {
        *static_cast<dl_phdr_info*>(result) = *object;
        return 1;
    };
    dl_iterate_phdr(take_first, &loaded);

    auto* program = new SymbolTable;
    program->bias = loaded.dlpi_addr;
    for (const auto& segment : std::span(loaded.dlpi_phdr, loaded.dlpi_phnum)) {
        if (segment.p_type != PT_LOAD) continue;
        program->base = std::min(program->base, loaded.dlpi_addr + segment.p_vaddr);
        program->end = std::max(program->end, loaded.dlpi_addr + segment.p_vaddr + segment.p_memsz);
    }
    read_symbols(*program, loaded);
    return program;
}

const SymbolTable& program() {
    static const SymbolTable* loaded = load_program();
    return *loaded;
}

/// "matmul(float*)::tile", from the linker's name for it.
std::string full_name(const char* mangled) {
    char* full = std::string_view(mangled).starts_with("_Z")
                     ? abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr)
                     : nullptr;
    std::string name = full != nullptr ? full : mangled;
    std::free(full);
    return name;
}

/// "tile", likewise.
std::string plain_name(const char* mangled) {
    const std::string name = full_name(mangled);
    const std::size_t scope = name.rfind("::");
    return scope == std::string::npos ? name : name.substr(scope + 2);
}

/// The size of those of the symbols that a function's body declares, and whose names end so.
std::size_t bytes_declared_in(const void* function, const std::vector<Symbol>& symbols,
                              std::string_view ending) {
    std::size_t bytes = 0;
    for (const Symbol& candidate : program().functions) {
        if (candidate.address != address_of(function)) continue;
        // The linker's name for a function's own variable starts with the function's.
        const std::string name = candidate.name;
        const std::string prefix =
            "_ZZ" + (name.starts_with("_Z") ? name.substr(2) : std::to_string(name.size()) + name) +
            "E";
        for (const Symbol& symbol : symbols) {
            const std::string_view own = symbol.name;
            if (own.starts_with(prefix) && own.ends_with(ending)) bytes += symbol.bytes;
        }
    }
    return bytes;
}

/// The bytes of a step in each dimension of a shared array. The rewriter puts arrays of those sizes
/// beside it. None if it did not, or if the function has two arrays of that name.
std::vector<std::size_t> find_steps(const Region& array) {
    const auto& arrays = program().shared_arrays;
    const auto symbol = std::ranges::find(arrays, array.base, &Symbol::address);
    if (symbol == arrays.end()) return {};
    const std::string name = full_name(symbol->name);
    const auto is_namesake = [&](const Symbol& other) { return full_name(other.name) == name; };
    if (std::ranges::count_if(arrays, is_namesake) > 1) return {};

    const std::string own = plain_name(symbol->name);
    const std::string scope = name.substr(0, name.size() - own.size());
    std::vector<std::size_t> steps;
    for (;;) {
        const std::string marker = "clinic_step" + std::to_string(steps.size()) + "_" + own;
        const auto step = std::ranges::find_if(program().variables, [&](const Symbol& variable) {
            return std::strstr(variable.name, marker.c_str()) != nullptr &&
                   full_name(variable.name) == scope + marker;
        });
        if (step == program().variables.end()) return steps;
        steps.push_back(step->bytes);
    }
}

}  // namespace

Region* adopt_variable_near(std::uintptr_t address) {
    for (const Symbol& array : program().shared_arrays) {
        const std::size_t room = (array.bytes + gap_before_shared + shared_spacing - 1) /
                                 shared_spacing * shared_spacing;
        if (address - (array.address - gap_before_shared) >= room) continue;
        Region& region = adopt(Space::shared, array.address, array.bytes, gap_before_shared,
                               room - gap_before_shared - array.bytes);
        region.name = plain_name(array.name);
        return &region;
    }
    if (!in_program(address)) return nullptr;
    for (const Symbol& variable : program().variables) {
        if (address - variable.address >= variable.bytes) continue;
        Region& region = adopt(variable.managed ? Space::managed : Space::variable,
                               variable.address, variable.bytes);
        region.name = plain_name(variable.name);
        region.on_device = variable.managed;
        // A constant table is part of the kernel, and no replay may change it.
        region.opaque = !variable.writable && !variable.managed;
        return &region;
    }
    return nullptr;
}

bool in_program(std::uintptr_t address) {
    return address >= program().base && address < program().end;
}

bool is_guard(std::uintptr_t address) {
    return std::ranges::count(program().guards, address) > 0;
}

std::uintptr_t program_base() {
    return program().base;
}

std::uintptr_t offset_in_file(std::uintptr_t address) {
    return address - program().bias;
}

std::string_view symbol_of(const void* function) {
    for (const Symbol& candidate : program().functions) {
        if (candidate.address == address_of(function)) return candidate.name;
    }
    return {};
}

std::size_t variable_bytes(std::string_view name) {
    for (const Symbol& variable : program().variables) {
        const bool local = std::string_view(variable.name).starts_with("_ZZ");
        if (!local && plain_name(variable.name) == name) return variable.bytes;
    }
    return 0;
}

std::size_t static_shared_bytes(const void* function) {
    return bytes_declared_in(function, program().shared_arrays, "");
}

std::uintptr_t static_shared_base() {
    const auto& arrays = program().shared_arrays;
    return arrays.empty() ? 0 : std::ranges::min(arrays, {}, &Symbol::address).address;
}

const std::vector<std::size_t>& steps_of(const Region& array) {
    static auto& known = *new std::map<std::uintptr_t, std::vector<std::size_t>>;
    const auto [steps, is_new] = known.try_emplace(array.base);
    if (is_new) steps->second = find_steps(array);
    return steps->second;
}

std::string subscripts_of(const Region& array, std::uintptr_t address) {
    if (!array.holds(address)) return "";
    std::string subscripts;
    std::size_t offset = address - array.base;
    for (const std::size_t step : steps_of(array)) {
        subscripts += "[" + std::to_string(offset / step) + "]";
        offset %= step;
    }
    return subscripts;
}

std::size_t launch_bound(const void* function) {
    return bytes_declared_in(function, program().variables, "clinic_launch_bound");
}

std::set<std::size_t> declared_clusters(const void* function, std::string_view name) {
    constexpr std::string_view marker = "clinic_cluster_dims";
    static const bool any = std::ranges::any_of(program().variables, [&](const Symbol& variable) {
        return std::string_view(variable.name).ends_with(marker);
    });
    if (!any) return {};
    if (function != nullptr) return {bytes_declared_in(function, program().variables, marker)};
    name = name.substr(0, name.find('<'));
    name.remove_prefix(name.find_last_of(": ") + 1);
    // The linker's names spell each word with its length in front.
    const std::string word = std::to_string(name.size()).append(name);
    std::set<std::size_t> all;
    for (const Symbol& variable : program().variables) {
        const std::string_view own = variable.name;
        if (own.ends_with(marker) && own.find(word) != std::string_view::npos)
            all.insert(variable.bytes);
    }
    return all;
}

std::string name_of_function(const void* function) {
    std::string name = full_name(std::string(symbol_of(function)).c_str());
    constexpr std::string_view unnamed = "(anonymous namespace)::";
    for (std::size_t at = 0; (at = name.find(unnamed)) != std::string::npos;)
        name.erase(at, unnamed.size());
    if (name.starts_with("void ")) name.erase(0, std::strlen("void "));
    int depth = 0;
    const auto parameters = std::ranges::find_if(name, [&](char character) {
        depth += character == '<' ? 1 : character == '>' ? -1 : 0;
        return character == '(' && depth == 0;
    });
    return {name.begin(), parameters};
}

}  // namespace clinic::sim
