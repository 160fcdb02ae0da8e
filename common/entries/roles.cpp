#include "entries/roles.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "entries/expression.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/pattern.hpp"

namespace clinic {
namespace {

constexpr std::size_t most_sizes = 7;
constexpr std::size_t most_guesses = 24;
constexpr std::int64_t largest_constant = 4096;

/// The words of a name in lower case, each between spaces: `numARows` is " num a rows ".
std::string words_of(const std::string& name) {
    std::string words = " ";
    for (std::size_t i = 0; i < name.size(); ++i) {
        const auto letter = static_cast<unsigned char>(name[i]);
        if (std::islower(letter) == 0) words += ' ';
        if (letter != '_') words += static_cast<char>(std::tolower(letter));
    }
    return words + ' ';
}

bool hints_at(const std::string& name, std::string_view patterns) {
    std::string lower;
    for (const unsigned char letter : name) lower += static_cast<char>(std::tolower(letter));
    return matches_any(lower, patterns);
}

/// The size that a name such as `K`, `widthB` or `lda` suggests, or a space.
char suggested_size(const std::string& name) {
    if (hints_at(name, "[mnk]")) return words_of(name)[words_of(name).size() - 2];
    if (hints_at(name, "*inner* *common* *shared*")) return 'k';
    const bool rows = hints_at(name, "*row* *height* h? h_? *.h");
    if (!rows && !hints_at(name, "*col* *width* w? w_? *.w ld* *stride*")) return ' ';
    const std::string words = words_of(name);
    const auto is_of = [&](char letter, char digit) {
        return words.find(sformat(" {} ", letter)) != std::string::npos ||
               words.find(digit) != std::string::npos ||
               hints_at(name, sformat("*{0} {0}row* {0}col*", letter));
    };
    if (is_of('a', '1')) return rows ? 'm' : 'k';
    if (is_of('b', '2')) return rows ? 'k' : 'n';
    return rows ? 'm' : 'n';
}

/// The same for a parameter. A struct's member tells by its struct's place, whatever that is
/// called.
char suggested_size(const Entry& entry, std::size_t at) {
    std::string name = entry.parameters[at].name;
    for (std::size_t i = 0; i < 3; ++i) {
        if (name.starts_with(entry.parameters[i].name + "."))
            return suggested_size(name.replace(0, name.find('.'), 1, "abc"[i]));
    }
    return suggested_size(name);
}

std::vector<std::size_t> places_of(const std::string& roles, std::string_view letters) {
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < roles.size(); ++i) {
        if (letters.find(roles[i]) != std::string_view::npos) places.push_back(i);
    }
    return places;
}

/// All arrays are `a` and all sizes `m`. A program's launch shows which of its integers are sizes.
std::string plain_roles(const Entry& entry) {
    std::string roles;
    for (const Parameter& parameter : entry.parameters) {
        const auto is_size = [&](std::int64_t size) {
            return parameter.value == static_cast<double>(size);
        };
        const bool is_factor =
            parameter.kind == ParameterKind::real || hints_at(parameter.name, "alpha beta");
        if (parameter.kind == ParameterKind::array) {
            roles += 'a';
        } else if (is_factor) {
            roles += roles.find('x') == std::string::npos ? 'x' : 'y';
        } else if (parameter.kind == ParameterKind::option ||
                   parameter.kind == ParameterKind::handle) {
            roles += '0';
        } else if (entry.geometry) {
            roles += is_size(entry.shape.m) || is_size(entry.shape.n) || is_size(entry.shape.k)
                         ? 'm'
                         : '=';
        } else {
            roles += parameter.type == ElementType::int8 ? 'N' : 'm';
        }
    }
    return roles;
}

/// Not every integer is a size: one may be a block's side, a count of batches, or a choice.
std::vector<std::string> with_other_integers(const Entry& entry, const std::string& plain) {
    const std::vector<std::size_t> sizes = places_of(plain, "m");
    std::string by_name = plain;
    for (const std::size_t at : sizes) {
        const std::string& name = entry.parameters[at].name;
        if (hints_at(name, "*tile* *block* *thread* bs")) by_name[at] = 't';
        if (hints_at(name,
                     "*batch* *kernel* *iter* *repeat* *version* *times* *loops* *runs* *split*"))
            by_name[at] = '1';
    }
    if (by_name != plain) return {by_name, plain};
    if (sizes.size() != 2 && sizes.size() != 4) return {plain};
    std::string last_is_side = plain;
    last_is_side[sizes.back()] = 't';
    return {plain, last_is_side};
}

/// Tensor cores compute D = A × B + C, and some kernels keep those names. One array serves as both.
bool has_c_and_d(const Entry& entry, const std::vector<std::size_t>& arrays) {
    if (arrays.size() != 4) return false;
    const Parameter& c = entry.parameters[arrays[2]];
    const Parameter& d = entry.parameters[arrays[3]];
    return c.type == d.type && words_of(c.name).find(" c ") != std::string::npos &&
           words_of(d.name).ends_with(" d ");
}

/// Integers shorter than an int may be anything as a result, and anything but bytes as inputs.
bool types_make_a_product(ElementType a, ElementType b, ElementType c) {
    if (a != b || (is_integer(c) && (!is_integer(a) || element_size(c) < sizeof(int))))
        return false;
    if (is_integer(a) && element_size(a) == 1) return element_size(c) >= sizeof(int);
    return !is_integer(a) || a == c;
}

/// The result is usually the last array, else the first.
std::vector<std::string> with_each_output(const Entry& entry, const std::string& roles) {
    const std::vector<std::size_t> arrays = places_of(roles, "a");
    std::vector<std::string> choices;
    for (const std::string_view order : {"abc", "cab", "acb", "abcc"}) {
        if (order.size() != arrays.size()) continue;
        const auto array = [&](char role) { return entry.parameters[arrays[order.rfind(role)]]; };
        if (array('c').is_input ||
            !types_make_a_product(array('a').type, array('b').type, array('c').type))
            continue;
        std::string& choice = choices.emplace_back(roles);
        for (std::size_t i = 0; i < arrays.size(); ++i) choice[arrays[i]] = order[i];
    }
    return choices;
}

/// The largest constants that have M, N and K as a word of their names: `M_TOTAL` beside `WMMA_M`.
Shape named_shape(const sim::Constants& constants) {
    Shape shape;
    for (const auto& [name, text] : constants) {
        for (const char size : {'m', 'n', 'k'}) {
            if (!hints_at(name, sformat("{0} {0}_* *_{0} *_{0}_*", size))) continue;
            try {
                size_in(shape, size) =
                    std::max(size_of(shape, size), evaluate(text, constants).front());
            } catch (const BadInput&) {
                continue;  // It is no number.
            }
        }
    }
    return shape;
}

/// A kernel for tensor cores has its sizes among its tiles', or else multiplies single fragments.
std::vector<Shape> constant_shapes_of_fragments(const TestSubject& subject) {
    std::vector<Shape> shapes;
    const Shape named = named_shape(subject.function.constants);
    if (named.m * named.n * named.k > 0 &&
        std::max({named.m, named.n, named.k}) <= largest_constant)
        shapes.push_back(named);
    if (subject.function.uses({"blockIdx"})) return shapes;
    shapes.insert(shapes.end(), {{16, 16, 16},
                                 {16, 8, 16},
                                 {16, 8, 8},
                                 {16, 16, 8},
                                 {16, 8, 32},
                                 {8, 8, 16},
                                 {8, 8, 4},
                                 {32, 8, 16},
                                 {8, 32, 16}});
    return shapes;
}

/// For a function whose sizes are constants: those called M, N and K, else squares and triples.
std::vector<Shape> constant_shapes(const TestSubject& subject) {
    std::vector<std::int64_t> numbers = subject.numbers();
    std::erase_if(numbers, [](std::int64_t number) { return number > largest_constant; });
    if (numbers.size() > 3) numbers.resize(3);
    std::vector<Shape> shapes;
    for (const std::int64_t k : numbers) {
        for (const std::int64_t m : numbers) {
            for (const std::int64_t n : numbers) shapes.push_back({m, n, k});
        }
    }
    const auto likelihood = [&](const Shape& shape) {
        int score = shape.m == shape.n && shape.n == shape.k && shape.m == numbers.front() ? 3 : 0;
        for (const auto& [name, text] : subject.function.constants) {
            const char size = suggested_size(name);
            score += size != ' ' && text == std::to_string(size_of(shape, size)) ? 2 : 0;
        }
        return -score;
    };
    std::ranges::stable_sort(shapes, {}, likelihood);
    if (subject.uses_tensor_cores()) {
        const std::vector<Shape> likelier = constant_shapes_of_fragments(subject);
        shapes.insert(shapes.begin(), likelier.begin(), likelier.end());
    }
    return shapes;
}

/// How well the names agree with the roles. The usual orders of many sizes count too.
int likelihood_of(const Entry& entry, const Usage& usage) {
    int score = 0;
    std::string order;
    for (const std::size_t at : places_of(usage.roles, "mnk")) {
        score += suggested_size(entry, at) == usage.roles[at] ? 2 : 0;
        order += usage.roles[at];
    }
    const bool usual = matches_any(
        order, "mnk mkn mkkn kmnk mkknmn kmnknm mnkknn mknknn mnkmkm knnmnk mnkkkn mnkknnm");
    return score + (usual ? 3 : 0);
}

/// A launch of a program has shown what each size was there.
bool agrees_with_program(const Entry& entry, const Usage& usage) {
    const auto agrees_with = [&](const Shape& shape) {
        return std::ranges::all_of(places_of(usage.roles, "mnk"), [&](std::size_t at) {
            return entry.parameters[at].value ==
                   static_cast<double>(size_of(shape, usage.roles[at]));
        });
    };
    const auto [m, n, k] = entry.shape;
    return !entry.geometry || agrees_with({m, n, k}) || agrees_with({n, m, k});
}

}  // namespace

std::optional<TestSubject> subject_of(const sim::DefinedFunction& function, Entry entry,
                                      const std::filesystem::path& executable) {
    if (function.parameters.size() != entry.parameters.size()) return std::nullopt;
    for (std::size_t i = 0; i < entry.parameters.size(); ++i) {
        Parameter& parameter = entry.parameters[i];
        parameter.name = function.parameters[i];
        // As cuBLAS takes them.
        parameter.by_address = !function.is_kernel && parameter.kind == ParameterKind::array &&
                               matches_any(parameter.name, "alpha beta");
        if (parameter.by_address) parameter.kind = ParameterKind::real;
    }
    return TestSubject{executable, function, std::move(entry), {}};
}

std::string why_not_callable(const Entry& entry) {
    const std::vector<std::size_t> arrays = places_of(plain_roles(entry), "a");
    for (const Parameter& parameter : entry.parameters) {
        if (parameter.kind == ParameterKind::unknown ||
            (parameter.kind == ParameterKind::handle && arrays.size() != 3))
            return sformat("its parameter {} is no number, and no pointer to numbers",
                           parameter.name);
    }
    const auto is_input = [&](std::size_t at) { return entry.parameters[at].is_input; };
    if ((arrays.size() != 3 && !has_c_and_d(entry, arrays)) ||
        std::ranges::all_of(arrays, is_input))
        return sformat("it takes {}, not two inputs and a result", counted(arrays.size(), "array"));
    if (with_each_output(entry, plain_roles(entry)).empty())
        return "its arrays are not two inputs of one type, and a result that can hold their "
               "product";
    return "";
}

std::vector<Usage> square_usages(const TestSubject& subject) {
    const Entry& entry = subject.entry;
    const std::string plain = plain_roles(entry);
    const bool copies = subject.function.uses({"cudaMemcpyHostToDevice", "cublasSetMatrix"});
    const bool names_a_vector =
        hints_at(entry.name, "*vec* *gemv* *mv*") ||
        std::ranges::any_of(entry.parameters, [](const Parameter& parameter) {
            return hints_at(parameter.name, "*vec* x v");
        });
    std::vector<Usage> usages;
    for (const std::string& integers : with_other_integers(entry, plain)) {
        for (const std::string& roles : with_each_output(entry, integers)) {
            const std::size_t sizes = places_of(roles, "m").size();
            const auto add = [&](Usage usage) {
                usage.on_host = copies && !subject.function.is_kernel;
                usages.push_back(usage);
                usage.on_host = !usage.on_host;
                if (!subject.function.is_kernel) usages.push_back(usage);
            };
            if (sizes == 0) {
                for (const Shape& shape : constant_shapes(subject)) add({roles, "mnk", shape});
                continue;
            }
            if (sizes <= 2 && names_a_vector) add({roles, "m1m"});
            add({roles, "mmm"});
        }
    }
    return usages;
}

std::vector<Usage> rectangular_usages(const TestSubject& subject, const Usage& square) {
    const std::vector<std::size_t> sizes = places_of(square.roles, "m");
    if (sizes.size() < 2 || sizes.size() > most_sizes) return {};
    const std::string letters = square.ties == "m1m" ? "mk" : "mnk";
    std::vector<std::string> all = {square.roles};
    for (const std::size_t at : sizes) {
        for (std::string roles : std::exchange(all, {})) {
            for (const char letter : letters) {
                roles[at] = letter;
                all.push_back(roles);
            }
        }
    }
    std::vector<Usage> usages;
    for (const std::string& roles : all) {
        std::string present;
        for (const char letter : letters)
            present.append(roles.find(letter) < roles.size() ? 1 : 0, letter);
        if (present.size() < std::min(sizes.size(), letters.size())) continue;
        // With two sizes, the third equals one of them.
        for (const char twin : present.size() < letters.size() ? present : "1") {
            Usage usage = square;
            usage.roles = roles;
            for (std::size_t i = 0; i < 3; ++i)
                usage.ties[i] = present.find("mnk"[i]) < present.size() ? "mnk"[i] : twin;
            if (agrees_with_program(subject.entry, usage)) usages.push_back(usage);
        }
    }
    std::ranges::stable_sort(usages, std::greater(), [&](const Usage& usage) {
        return likelihood_of(subject.entry, usage);
    });
    if (usages.size() > most_guesses) usages.resize(most_guesses);
    return usages;
}

bool surely_takes_rectangles(const TestSubject& subject, const Usage& likeliest) {
    const std::vector<std::size_t> sizes = places_of(likeliest.roles, "mnk");
    if (sizes.size() <= 3) return likeliest.ties == "m1k" || sizes.size() == 3;
    return std::ranges::all_of(sizes, [&](std::size_t at) {
        return suggested_size(subject.entry, at) == likeliest.roles[at];
    });
}

}  // namespace clinic
