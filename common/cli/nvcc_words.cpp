#include "cli/nvcc_words.hpp"

#include <algorithm>

#include "support/error.hpp"
#include "support/format.hpp"
#include "support/pattern.hpp"

namespace clinic {
namespace {

/// The value of each follows as the next word, or after `=`.
constexpr std::string_view for_headers = "-I --include-path -isystem --system-include";
constexpr std::string_view for_macros = "-D --define-macro";
constexpr std::string_view for_registers = "-maxrregcount --maxrregcount";
constexpr std::string_view others_with_a_value =
    "-o --output-file -arch --gpu-architecture -code --gpu-code -gencode --generate-code -std "
    "--std -ccbin --compiler-bindir -X* --compiler-options --ptxas-options --linker-options -l "
    "--library -L --library-path -x -rdc --relocatable-device-code -cudart --cudart -t --threads "
    "-fmad --fmad -ftz --ftz -prec-* --prec-* -diag-suppress --diag-suppress -Werror --optimize "
    "-default-stream --default-stream";

constexpr std::string_view without_a_value =
    "-O* -g -G --debug-info --device-debug -lineinfo --generate-line-info -w -W* -l?* -L?* -m64 -c "
    "-dc -run --run -v --verbose -res-usage --resource-usage -use_fast_math --use_fast_math "
    "-expt-* --expt-* -extended-lambda --extended-lambda -allow-unsupported-compiler "
    "--allow-unsupported-compiler -pthread -fopenmp";

}  // namespace

bool is_nvcc(const std::string& word) {
    return matches_any(word, "nvcc !nvcc */nvcc");
}

std::vector<std::string> without_nvcc_options(const std::vector<std::string>& words) {
    std::vector<std::string> kept;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::size_t equals = words[i].find('=');
        const std::string option = words[i].substr(0, equals);
        const auto is = [&](std::string_view patterns) { return matches_any(option, patterns); };
        const auto value = [&] {
            if (equals != std::string::npos) return words[i].substr(equals + 1);
            if (++i == words.size()) throw BadInput(sformat("{} needs a value after it", option));
            return words[i];
        };
        if (is(for_headers)) {
            kept.insert(kept.end(), {"-I", value()});
        } else if (is(for_macros)) {
            kept.insert(kept.end(), {"-D", value()});
        } else if (is(for_registers) || is(others_with_a_value)) {
            value();
        } else if (!is(without_a_value) && !is_nvcc(option)) {
            kept.push_back(words[i]);
        }
    }
    return kept;
}

bool caps_registers(const std::vector<std::string>& words) {
    return std::ranges::any_of(words, [](const std::string& word) {
        return matches_any(word.substr(0, word.find('=')), for_registers);
    });
}

}  // namespace clinic
