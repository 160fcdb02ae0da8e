#include "harness/limits.hpp"

#include <unistd.h>

#include <algorithm>

#include "harness/transport.hpp"
#include "matrix/random.hpp"
#include "report/text/style.hpp"
#include "support/error.hpp"
#include "support/format.hpp"

namespace clinic {
namespace {

constexpr std::int64_t simulator_multiply_adds = std::int64_t{1} << 30;
constexpr std::int64_t simulator_elements = std::int64_t{1} << 24;

std::string broken_limit(const Range& range, const Shape& shape) {
    if (range.max_side > 0 && std::max(shape.m, shape.n) > range.max_side) {
        return sformat("a result of at most {0} rows and {0} columns", range.max_side);
    }
    if (range.max_cells > 0 && shape.m * shape.n > range.max_cells) {
        return sformat("a result that fits in one block, of at most {} cells", range.max_cells);
    }
    const auto fits = [&](std::int64_t side) { return side % range.multiple == 0; };
    if (!fits(shape.m) || !fits(shape.n) || !fits(shape.k)) {
        return sformat("sizes that are multiples of its tile, {}", range.multiple);
    }
    return "";
}

std::string exceeded_room(const Capacity& capacity, const Backend& backend, const Shape& shape,
                          ElementType type) {
    const std::int64_t side = capacity.longest_side;
    if (std::max({shape.m, shape.n, shape.k}) > side) return sformat("no size may pass {}", side);

    const std::int64_t largest =
        std::max({shape.m * shape.k, shape.k * shape.n, shape.m * shape.n});
    const std::int64_t most = backend.gpu ? capacity.gpu_elements : simulator_elements;
    if (largest > most) return sformat("a matrix may have at most {} elements", most);
    if (!backend.gpu) {
        if (shape.m * shape.n * shape.k <= simulator_multiply_adds) return "";
        return sformat("M×N×K may be at most {}, as in 1024x1024x1024", simulator_multiply_adds);
    }
    const std::int64_t bytes = (shape.m * shape.k + shape.k * shape.n + shape.m * shape.n) *
                               static_cast<std::int64_t>(element_size(type));
    const std::int64_t host_memory = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    const std::int64_t room = std::min(backend.memory, host_memory);
    if (bytes <= room) return "";
    return sformat("it needs {} MiB, and {} has {} MiB", bytes >> 20,
                   room == host_memory ? "the host" : "the card", room >> 20);
}

}  // namespace

double multiply_adds(const Shape& shape) {
    return static_cast<double>(shape.m) * static_cast<double>(shape.n) *
           static_cast<double>(shape.k);
}

void require_in_range(const Contract& contract, const Shape& shape) {
    const std::string limit = broken_limit(contract.range, shape);
    if (limit.empty()) return;
    throw BadInput(sformat("{} is outside this lesson, which takes {}; lesson {} lifts that limit",
                           in_words(shape), limit, contract.range.lifted_by));
}

void require_room(const Contract& contract, const Backend& backend, const Shape& shape,
                  ElementType type) {
    if (is_matvec(contract.kind) && shape.n != 1) {
        throw BadInput(sformat(
            "this lesson multiplies a matrix by a vector, so B must have 1 column, not {}: as in "
            "--size {}x1x{}",
            shape.n, shape.m, shape.k));
    }
    const Transport& transport = transport_of(contract.kind);
    const std::string limit =
        exceeded_room(transport.capacity(), backend, transport.as_run(shape), type);
    if (limit.empty()) return;
    throw BadInput(
        sformat("{} is too large for {}: {}", in_words(shape), backend.description(), limit));
}

Shape quick_to_simulate(const Contract& contract, const Shape& shape) {
    const Transport& transport = transport_of(contract.kind);
    if (multiply_adds(transport.as_run(shape)) <= transport.capacity().quick_multiply_adds)
        return shape;
    const auto shrink = [](std::int64_t side) { return side < 256 ? side : 128 + side % 128; };
    return {shrink(shape.m), shrink(shape.n), shrink(shape.k)};
}

Shape random_shape(const Contract& contract, std::uint64_t seed) {
    const Range& range = contract.range;
    Random random(seed);
    const auto side = [&](std::int64_t most) {
        if (range.multiple > 1) return range.multiple * random.between(2, 4);
        return std::int64_t{random.between(4, static_cast<int>(most))};
    };
    std::int64_t most = range.max_cells > 0 ? 32 : 70;
    if (range.max_side > 0) most = std::min(most, range.max_side);
    const std::int64_t m = side(most);
    const std::int64_t n = is_matvec(contract.kind) ? 1 : side(most);
    return transport_of(contract.kind).as_run({m, n, side(70)});
}

}  // namespace clinic
