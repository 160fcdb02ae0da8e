#include "entries/usage.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "entries/expression.hpp"
#include "report/text/columns.hpp"
#include "report/text/style.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/pattern.hpp"

namespace clinic {
namespace {

/// A side that suits blocks of one dimension and of two.
constexpr int usual_block_side = 16;

/// All that a block may have without asking for more. Kernels for tensor cores do ask, and get
/// what the largest static arrays leave.
std::int64_t dynamic_shared_bytes(const TestSubject& subject) {
    if (!subject.function.uses({"DynamicShared"})) return 0;
    return (subject.uses_tensor_cores() ? 176 : 48) << 10;
}

bool is_size(char role) {
    return role == 'm' || role == 'n' || role == 'k';
}

/// Puts something in the place of each `$m`, `$n` and `$k`.
template <typename Word>
std::string filled_in(std::string text, Word word) {
    for (std::size_t at = 0; (at = text.find('$', at)) != std::string::npos; ++at) {
        if (is_size(text[at + 1])) text.replace(at, 2, word(text[at + 1]));
    }
    return text;
}

std::string name_with_role(const TestSubject& subject, const Usage& usage, char role) {
    const std::size_t at = usage.roles.find(role);
    const std::string name = at == std::string::npos ? "" : subject.entry.parameters[at].name;
    return name.empty() ? std::string(1, role) : name;
}

Xyz sides_of(const std::string& text, const Shape& shape, const sim::Constants& names) {
    const auto number = [&](char letter) { return std::to_string(size_of(shape, letter)); };
    std::vector<std::int64_t> sides = evaluate(filled_in(text, number), names);
    if (sides.size() > 3) throw BadInput(sformat("'{}' has more than three sizes", text));
    sides.resize(3, 1);
    return {static_cast<unsigned>(sides[0]), static_cast<unsigned>(sides[1]),
            static_cast<unsigned>(sides[2])};
}

/// A name means a parameter if it can, else a constant of the file, else the course's M, N or K.
Geometry geometry_for(const TestSubject& subject, const Usage& usage, const LaunchText& launch,
                      const Shape& shape) {
    sim::Constants names;
    for (std::size_t i = 0; i < usage.roles.size(); ++i) {
        if (is_size(usage.roles[i]))
            names.emplace(subject.entry.parameters[i].name,
                          std::to_string(size_of(shape, usage.roles[i])));
    }
    names.insert(subject.function.constants.begin(), subject.function.constants.end());
    for (const char letter : {'m', 'n', 'k'}) {
        for (const char name : {letter, static_cast<char>(letter - 'a' + 'A')})
            names.emplace(std::string(1, name), std::to_string(size_of(shape, letter)));
    }
    const Xyz block = sides_of(launch.block, shape, names);
    names.insert({{".x", std::to_string(block.x)}, {".y", std::to_string(block.y)}});
    Xyz grid = sides_of(launch.grid, shape, names);
    grid.x *= usage.grid_factor;
    if (subject.function.uses({"blockIdx.y"})) grid.y *= usage.grid_factor;
    return {grid, block, dynamic_shared_bytes(subject)};
}

/// A flat block is often a square, folded.
double block_side(const Xyz& block) {
    const double side = std::sqrt(block.x);
    return block.y == 1 && side == std::floor(side) ? side : block.x;
}

std::string storage_text(const TestSubject& subject, const Usage& usage,
                         const Convention& convention) {
    const auto name = [&](char role) { return name_with_role(subject, usage, role); };
    std::vector<std::string> by_columns;
    if (convention.a_by_columns) by_columns.push_back(name('a'));
    if (convention.b_by_columns) by_columns.push_back(name('b'));
    if (convention.c_by_columns) by_columns.push_back(name('c'));
    if (by_columns.empty()) return "stored by rows";
    if (convention.is_mixed()) return sformat("with {} stored by columns", listed(by_columns));
    return sformat("stored by columns, which by rows would be {} × {}", name('b'), name('a'));
}

}  // namespace

ElementType TestSubject::coarsest_type() const {
    const auto has = [&](ElementType type, std::string_view names) {
        return std::ranges::count(entry.parameters, type, &Parameter::type) > 0 ||
               std::ranges::any_of(function.words, [&](const std::string& word) {
                   return matches_any(word, names);
               });
    };
    if (has(ElementType::bfloat16, "*nv_bfloat16* __*2bfloat16*")) return ElementType::bfloat16;
    return has(ElementType::float16, "half half2 __half* __*2half*") ? ElementType::float16
                                                                     : ElementType::float32;
}

bool TestSubject::uses_tensor_cores() const {
    return function.uses({"mma_sync", "mma.sync"});
}

std::vector<std::int64_t> TestSubject::numbers() const {
    std::vector<std::string> texts(function.words.begin(), function.words.end());
    for (const sim::Token& token : sim::tokenize(entry.name).code) texts.emplace_back(token.text);
    std::set<std::int64_t, std::greater<>> values;
    for (const std::string& text : texts) {
        if (!function.constants.contains(text) && (text[0] < '1' || text[0] > '9')) continue;
        try {
            values.insert(evaluate(text, function.constants).front());
        } catch (const BadInput&) {
            continue;  // Such as `const int row = threadIdx.y`.
        }
    }
    return {values.begin(), values.lower_bound(1)};
}

Shape Usage::fit(const Shape& shape) const {
    return only.value_or(
        Shape{size_of(shape, ties[0]), size_of(shape, ties[1]), size_of(shape, ties[2])});
}

std::int64_t size_of(const Shape& shape, char letter) {
    if (letter == 'm') return shape.m;
    if (letter == 'n') return shape.n;
    return letter == 'k' ? shape.k : 1;
}

std::int64_t& size_in(Shape& shape, char letter) {
    if (letter == 'm') return shape.m;
    return letter == 'n' ? shape.n : shape.k;
}

ElementType type_of(const TestSubject& subject, const Usage& usage, char role) {
    return subject.entry.parameters[usage.roles.find(role)].type;
}

ElementType exact_sum_type(const TestSubject& subject, const Usage& usage) {
    const ElementType type = type_of(subject, usage, 'a');
    return is_integer(type) && element_size(type) < 4 ? ElementType::int32 : sum_type_for(type);
}

std::string size_name(const TestSubject& subject, const Usage& usage, char letter) {
    if (usage.only) return std::to_string(size_of(*usage.only, letter));
    return name_with_role(subject, usage, usage.ties[std::string_view("mnk").find(letter)]);
}

Entry entry_for(const TestSubject& subject, const Usage& usage, const Shape& shape) {
    Entry entry = subject.entry;
    if (usage.launch) entry.geometry = geometry_for(subject, usage, *usage.launch, shape);
    for (std::size_t i = 0; i < usage.roles.size(); ++i) {
        double& value = entry.parameters[i].value;
        switch (const char role = usage.roles[i]) {
            case 'a':
            case 'b':
            case 'c':
                value = role - 'a';
                break;
            case 'x':
            case 'y':
                value = factors.at(role - 'x');
                break;
            case 't':
                value = entry.geometry ? block_side(entry.geometry->block) : usual_block_side;
                break;
            case '0':
                value = 0;
                break;
            case 'N':
                value = 'N';
                break;
            case '=':
                break;
            default:
                value = static_cast<double>(size_of(shape, role));
        }
    }
    return entry;
}

Xyz block_of(const TestSubject& subject, const Usage& usage, const Shape& shape) {
    return entry_for(subject, usage, shape).geometry.value_or(Geometry{}).block;
}

ProductSpec spec_for(const TestSubject& subject, const Usage& usage, const Shape& shape) {
    const Convention convention = usage.convention.value_or(Convention{});
    const auto layout = [&](char role, bool by_columns, std::int64_t rows, std::int64_t cols) {
        const ElementType type = type_of(subject, usage, role);
        return by_columns ? Layout{type, 1, rows} : Layout{type, cols, 1};
    };
    return {shape,
            layout('a', convention.a_by_columns, shape.m, shape.k),
            layout('b', convention.b_by_columns, shape.k, shape.n),
            layout('c', convention.c_by_columns, shape.m, shape.n),
            exact_sum_type(subject, usage),
            convention.alpha,
            convention.beta};
}

std::string call_text(const TestSubject& subject, const Usage& usage) {
    const auto size = [&](char letter) { return size_name(subject, usage, letter); };
    const auto name = [&](char role) { return name_with_role(subject, usage, role); };
    std::string text =
        usage.launch
            ? sformat("launched with grid ({}) and block ({})", filled_in(usage.launch->grid, size),
                      filled_in(usage.launch->block, size))
            : sformat("called through {}, on the {}'s arrays", subject.entry.name,
                      usage.on_host ? "host" : "device");
    if (usage.launch && dynamic_shared_bytes(subject) > 0)
        text += sformat(", with {} bytes of shared memory", dynamic_shared_bytes(subject));
    const Entry entry = entry_for(subject, usage, usage.fit({1, 1, 1}));
    std::vector<std::string> facts = {sformat("{} is {}×{}", name('a'), size('m'), size('k')),
                                      sformat("{} is {}×{}", name('b'), size('k'), size('n'))};
    const bool all_equal = usage.ties == "mmm" && std::ranges::count(usage.roles, 'm') > 1;
    if (all_equal) facts = {sformat("on squares, with every size equal to {}", size('m'))};
    for (std::size_t i = 0; i < usage.roles.size(); ++i) {
        const char role = usage.roles[i];
        std::string value;
        if (is_size(role) && usage.roles.find(role) != i && !all_equal) value = size(role);
        if (role == '0' || role == '1' || role == 't')
            value = sformat("{}", entry.parameters[i].value);
        if (role == 'N') value = "'N'";
        if (role == 'c' && usage.roles.find(role) != i) value = name(role);
        if (!value.empty())
            facts.push_back(sformat("{} = {}", subject.entry.parameters[i].name, value));
    }
    return sformat("{}; {}", text, listed(facts));
}

std::string product_text(const TestSubject& subject, const Usage& usage) {
    const Convention convention = usage.convention.value_or(Convention{});
    const auto name = [&](char role) { return name_with_role(subject, usage, role); };
    const auto times = [&](double factor) {
        return factor == 1 ? "" : name(factor == factors[0] ? 'x' : 'y') + " × ";
    };
    std::string text = sformat("{}{} × {}", times(convention.alpha), name('a'), name('b'));
    if (convention.beta != 0) text += sformat(" + {}{}", times(convention.beta), name('c'));
    text += ", " + storage_text(subject, usage, convention);

    std::vector<std::string> unused;
    for (const char role : {'x', 'y'}) {
        const double factor = factors.at(role - 'x');
        if (usage.roles.find(role) != std::string::npos && convention.alpha != factor &&
            convention.beta != factor)
            unused.push_back(name(role));
    }
    if (!unused.empty()) return sformat("{}; it makes no use of {}", text, listed(unused));
    return convention.beta == 1 ? sformat("{}; so {} must start as zeros", text, name('c')) : text;
}

std::string shape_text(const TestSubject& subject, const Usage& usage, const Shape& shape) {
    std::string sizes;
    for (std::size_t i = 0; i < usage.roles.size(); ++i) {
        if (!is_size(usage.roles[i])) continue;
        sizes += sformat("{}{} = {}", sizes.empty() ? " (" : ", ", subject.entry.parameters[i].name,
                         size_of(shape, usage.roles[i]));
    }
    return in_words(shape) + (sizes.empty() ? "" : sizes + ")");
}

std::string bare_name(std::string name) {
    if (const std::size_t member = name.rfind(">::"); member != std::string::npos)
        name.erase(0, member + 1);
    name.erase(std::min(name.find('<'), name.size()));
    return name.substr(name.rfind(':') + 1);
}

}  // namespace clinic
