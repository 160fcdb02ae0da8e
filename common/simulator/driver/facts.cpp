#include "simulator/driver/facts.hpp"

#include <algorithm>
#include <charconv>
#include <set>

#include "protocol/simulation.hpp"
#include "support/format.hpp"

namespace clinic::sim {
namespace {

/// Arrays of fewer numbers leave a thread far below the 64 registers that any block has for it.
constexpr std::size_t many_numbers = 16;

/// The numbers in the array whose first `[` is at `open`. A length that is a name counts as many.
std::size_t numbers_in_array(Tokens body, std::size_t open) {
    std::size_t count = 1;
    for (; open + 2 < body.size() && body[open] == "["; open += 3) {
        std::size_t length = many_numbers;
        if (body[open + 2] == "]")
            std::from_chars(body[open + 1].text.begin(), body[open + 1].text.end(), length);
        count *= std::min(length, many_numbers);
    }
    return count;
}

/// nvcc keeps a thread's own arrays in registers. Without any, a kernel seldom needs many.
std::size_t numbers_in_local_arrays(Tokens body) {
    std::size_t count = 0;
    bool shared = false;
    for (std::size_t i = 1; i + 1 < body.size(); ++i) {
        if (body[i].is_any({"__shared__", ";"})) shared = body[i] == "__shared__";
        if (!shared && body[i].kind == TokenKind::word && body[i + 1] == "[" &&
            body[i - 1].kind == TokenKind::word && !body[i - 1].is_any({"return", "else", "do"}))
            count += numbers_in_array(body, i + 1);
    }
    return count;
}

/// One name on each line. With `__launch_bounds__`, nvcc makes do with the registers there are.
std::string kernels_with_arrays(const Outline& outline) {
    std::string names;
    for (const Declaration& kernel : outline.declarations()) {
        if (kernel.entity != Entity::kernel || mentions(kernel.head, {"__launch_bounds__"}))
            continue;
        std::size_t count = 0;
        for (const Declaration* function : outline.reached_from(kernel))
            count += numbers_in_local_arrays(function->body);
        if (count >= many_numbers) names.append(kernel.name->text).append("\n");
    }
    return names;
}

}  // namespace

std::string facts_of(const Outline& outline, const std::vector<const SourceFile*>& units,
                     const std::string& defines, const Sources& sources) {
    std::string code;
    int count = 0;
    const auto add = [&](std::string_view type, const std::string& arguments) {
        code += sformat("static const ::clinic_sim::{} clinic_fact_{}({});\n", type, count++,
                        arguments);
    };
    std::set<std::string_view> named;
    for (const Declaration& declaration : outline.declarations()) {
        const std::string_view name = declaration.name->text;
        const Entity entity = outline.entity_of(name);
        const bool constant = entity == Entity::constant_variable;
        if ((!constant && entity != Entity::device_variable) || !named.insert(name).second)
            continue;
        const SourceLine line = outline.line_of(*declaration.name);
        add("DeviceVariableFact", sformat("{}, {}, {}, {}", string_literal(name), constant ? 1 : 0,
                                          string_literal(line.file->name), line.number));
    }

    const std::string kernels = kernels_with_arrays(outline);
    std::string folders;
    for (const std::filesystem::path& dir : sources.include_dirs())
        folders += std::filesystem::absolute(dir).string() + "\n";
    for (const SourceFile* unit : units) {
        if (kernels.empty() || !unit->uses_cuda) continue;
        const std::string text =
            sformat("{}#include \"{}\"\n", defines, std::filesystem::absolute(unit->path).string());
        add("RegistersFact", sformat("{}, {}, {}", string_literal(kernels), string_literal(text),
                                     string_literal(folders)));
    }
    return code;
}

std::string facts_of(const std::vector<Finding>& findings) {
    SimulationResult result;
    result.findings = findings;
    return sformat(
        "#include <clinic/source_facts.h>\nstatic const ::clinic_sim::FindingsFact findings({});\n",
        string_literal(encode(result)));
}

}  // namespace clinic::sim
