#include "entries/roles.hpp"

#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

#include "support/format.hpp"
#include "support/pattern.hpp"

namespace clinic {
namespace {

constexpr std::size_t most_sizes = 7;
constexpr std::size_t most_guesses = 24;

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
        if (hints_at(name, "*batch* *kernel* *iter* *repeat* *version*")) by_name[at] = '1';
    }
    if (by_name != plain) return {by_name, plain};
    if (sizes.size() != 2 && sizes.size() != 4) return {plain};
    std::string last_is_side = plain;
    last_is_side[sizes.back()] = 't';
    return {plain, last_is_side};
}

/// The result is usually the last array, else the first.
std::vector<std::string> with_each_output(const Entry& entry, const std::string& roles) {
    const std::vector<std::size_t> arrays = places_of(roles, "a");
    std::vector<std::string> choices;
    for (const std::string_view order : {"abc", "cab", "acb"}) {
        if (entry.parameters[arrays[order.find('c')]].is_input) continue;
        std::string& choice = choices.emplace_back(roles);
        for (std::size_t i = 0; i < arrays.size(); ++i) choice[arrays[i]] = order[i];
    }
    return choices;
}

/// For a function whose sizes are constants: those called M, N and K, else squares and triples.
std::vector<Shape> constant_shapes(const Subject& subject) {
    constexpr std::int64_t largest = 4096;
    std::vector<std::int64_t> numbers = subject.numbers();
    std::erase_if(numbers, [](std::int64_t number) { return number > largest; });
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

std::string why_not_callable(const Entry& entry) {
    std::set<ElementType> types;
    const auto arrays =
        std::ranges::count(entry.parameters, ParameterKind::array, &Parameter::kind);
    int outputs = 0;
    for (const Parameter& parameter : entry.parameters) {
        if (parameter.kind == ParameterKind::unknown ||
            (parameter.kind == ParameterKind::handle && arrays != 3))
            return sformat("its parameter {} is no number, and no pointer to numbers",
                           parameter.name);
        if (parameter.kind != ParameterKind::array) continue;
        types.insert(parameter.type);
        outputs += parameter.is_input ? 0 : 1;
    }
    if (arrays != 3 || outputs == 0)
        return sformat("it takes {}, not two inputs and a result", counted(arrays, "array"));
    if (types.size() > 1 || element_size(*types.begin()) < sizeof(int))
        return "its arrays are not all of one type, among float, double and int";
    return "";
}

std::vector<Usage> square_usages(const Subject& subject) {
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

std::vector<Usage> rectangular_usages(const Subject& subject, const Usage& square) {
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

bool surely_takes_rectangles(const Subject& subject, const Usage& likeliest) {
    const std::vector<std::size_t> sizes = places_of(likeliest.roles, "mnk");
    if (sizes.size() <= 3) return likeliest.ties == "m1k" || sizes.size() == 3;
    return std::ranges::all_of(sizes, [&](std::size_t at) {
        return suggested_size(subject.entry, at) == likeliest.roles[at];
    });
}

}  // namespace clinic
