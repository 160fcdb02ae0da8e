// For libFuzzer. Any bytes are either refused in one line, or give a matrix that reads back the
// same from our own output.
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <optional>

#include "matrix/io/read.hpp"
#include "matrix/io/write.hpp"
#include "support/error.hpp"

namespace clinic {
namespace {

void require(bool condition) {
    if (!condition) std::abort();
}

template <typename Parse>
auto attempt(Parse parse) -> std::optional<decltype(parse())> {
    try {
        return parse();
    } catch (const BadInput& error) {
        require(std::strncmp(error.what(), "f:", 2) == 0);
        require(std::strchr(error.what(), '\n') == nullptr);
        return std::nullopt;
    }
}

void read_both_ways(const std::string& bytes, ElementType type) {
    ReadNotes notes;
    if (const auto matrix = attempt([&] { return parse_matrix(bytes, "f", type, &notes); })) {
        require(matrix->size() > 0);
        require(parse_matrix(format_matrix(*matrix), "f", type) == *matrix);
    }
    if (const auto data = attempt([&] { return parse_data_txt(bytes, "f", type, &notes); })) {
        const auto again = parse_data_txt(format_data_txt(data->matrix, data->vector), "f", type);
        require(again.matrix == data->matrix && again.vector == data->vector);
    }
}

}  // namespace
}  // namespace clinic

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using enum clinic::ElementType;
    for (const auto type : {float32, float64, int32}) {
        clinic::read_both_ways({data, data + size}, type);
    }
    return 0;
}
