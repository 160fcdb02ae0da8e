#include "simulator/driver/missing_headers.hpp"

#include <algorithm>
#include <array>

#include "support/format.hpp"
#include "support/pattern.hpp"

namespace clinic::sim {
namespace {

/// All but its name are lists of patterns.
struct ForgottenHeader {
    const char* name;
    const char* declares;
    const char* not_brought_by;  ///< Beside the plain_headers.
};

/// These include none of the forgotten ones. Any header that is not listed might.
constexpr const char* plain_headers =
    "cuda_runtime.h cuda_runtime_api.h device_launch_parameters.h stdlib.h cstdlib math.h cmath "
    "time.h ctime sys/time.h string.h cstring unistd.h float.h limits.h vector algorithm";

constexpr std::array forgotten_headers = {
    ForgottenHeader{"stdio.h", "printf fprintf sprintf snprintf puts putchar scanf fopen fflush",
                    "cuda.h assert.h cassert stdint.h cstdint chrono"},
    ForgottenHeader{"assert.h", "assert __assert_fail",
                    "cuda.h stdio.h cstdio stdint.h cstdint chrono iostream"},
    ForgottenHeader{"stdint.h", "uint8_t uint16_t uint32_t uint64_t",
                    "stdio.h cstdio assert.h cassert"},
};

/// What the learner's files include, apart from each other.
std::vector<std::string> library_headers(const Sources& sources) {
    std::vector<std::string> headers;
    for (const SourceFile& file : sources.files()) {
        for (const std::vector<Token>& directive : tokenize(file.text).directives) {
            if (directive.size() < 2 || directive[0] != "include") continue;
            const std::string_view name = directive[1].text;
            const std::filesystem::path path = name.substr(1, name.size() - 2);
            const auto is_it = [&](const SourceFile& own) {
                return own.path.filename() == path.filename();
            };
            if (std::ranges::none_of(sources.files(), is_it)) headers.push_back(path);
        }
    }
    return headers;
}

const Token* first_use_of(const ForgottenHeader& header, const Outline& outline) {
    for (const Declaration& declaration : outline.declarations()) {
        for (const Tokens part : {declaration.head, declaration.body}) {
            for (std::size_t i = 0; i < part.size(); ++i) {
                if (part[i].kind == TokenKind::word &&
                    (i == 0 || !part[i - 1].is_any({".", "->"})) &&
                    matches_any(part[i].text, header.declares) &&
                    !outline.learner_declares(part[i].text))
                    return &part[i];
            }
        }
    }
    return nullptr;
}

}  // namespace

std::vector<Finding> missing_headers(const Outline& outline, const Sources& sources) {
    const std::vector<std::string> included = library_headers(sources);
    std::vector<Finding> findings;
    for (const ForgottenHeader& header : forgotten_headers) {
        const auto lacks_it = [&](const std::string& other) {
            return matches_any(other, plain_headers) || matches_any(other, header.not_brought_by);
        };
        const Token* use =
            std::ranges::all_of(included, lacks_it) ? first_use_of(header, outline) : nullptr;
        if (use == nullptr) continue;
        findings.push_back(outline.line_of(*use).finding(
            Severity::warning, "nvcc-refuses",
            sformat("nvcc will not compile this without <{}>, which it does not include by itself",
                    header.name),
            sformat("add #include <{}>", header.name)));
    }
    return findings;
}

}  // namespace clinic::sim
