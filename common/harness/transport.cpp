#include "harness/transport.hpp"

#include <cstdlib>
#include <cstring>

#include "support/files.hpp"

namespace clinic {

const Transport& transport_of(Kind kind) {
    return kind == Kind::files ? file_transport() : array_transport();
}

std::optional<std::string> read_if_there(const std::filesystem::path& path) {
    if (!std::filesystem::exists(path)) return std::nullopt;
    return read_file(path);
}

std::optional<Matrix> read_result(const std::filesystem::path& folder, ElementType type, int rows,
                                  int cols) {
    std::optional<std::string> bytes = read_if_there(folder / "result");
    if (!bytes || bytes->size() != element_size(type) * rows * cols) return std::nullopt;
    return Matrix::from_bytes(type, rows, cols, std::move(*bytes));
}

std::vector<double> numbers_in(const std::string& text) {
    constexpr const char* separators = " \t\r\n,;|[]";
    std::vector<double> numbers;
    for (const char* word = text.c_str(); *(word += std::strspn(word, separators)) != '\0';) {
        const char* end = word + std::strcspn(word, separators);
        char* parsed = nullptr;
        const double number = std::strtod(word, &parsed);
        if (parsed == end) numbers.push_back(number);
        word = end;
    }
    return numbers;
}

}  // namespace clinic
