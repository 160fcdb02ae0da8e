#include "checker/arithmetic/warp_costs.hpp"

#include <algorithm>
#include <span>
#include <vector>

namespace clinic::checker {
namespace {

constexpr std::size_t sector_bytes = 32;
constexpr std::size_t bank_bytes = 4;
constexpr std::size_t banks = bank_row_bytes / bank_bytes;

/// The distinct pieces of memory, of that size each, that these lanes touch.
std::vector<std::uintptr_t> pieces(std::span<const std::uintptr_t> addresses, std::size_t bytes,
                                   std::size_t size) {
    std::vector<std::uintptr_t> all;
    for (const std::uintptr_t address : addresses) {
        for (auto piece = address / size; address != 0 && piece <= (address + bytes - 1) / size;
             ++piece)
            all.push_back(piece);
    }
    std::sort(all.begin(), all.end());
    all.erase(std::unique(all.begin(), all.end()), all.end());
    return all;
}

/// Whether every lane has the address of the lane whose number differs in this bit.
bool pairs_up(const WarpRequest& request, std::size_t bit) {
    for (std::size_t lane = 0; lane < request.size(); ++lane) {
        if (request[lane] != 0 && request[lane ^ bit] != 0 && request[lane] != request[lane ^ bit])
            return false;
    }
    return true;
}

}  // namespace

RequestCost sectors_of(const WarpRequest& request, std::size_t bytes) {
    const std::size_t words = pieces(request, bytes, bank_bytes).size();
    return {std::ssize(pieces(request, bytes, sector_bytes)),
            static_cast<std::int64_t>((words * bank_bytes + sector_bytes - 1) / sector_bytes)};
}

std::size_t lanes_in_a_pass(const WarpRequest& request, std::size_t bytes, bool may_pair) {
    const std::size_t together = std::clamp<std::size_t>(bank_row_bytes / bytes, 8, request.size());
    const bool in_pairs = may_pair && (pairs_up(request, 1) || pairs_up(request, 2));
    return together < request.size() && in_pairs ? 2 * together : together;
}

RequestCost passes_of(const WarpRequest& request, std::size_t bytes, bool may_pair) {
    const std::size_t together = lanes_in_a_pass(request, bytes, may_pair);
    RequestCost total;
    for (std::size_t first = 0; first < request.size(); first += together) {
        std::array<std::int64_t, banks> words{};
        for (const std::uintptr_t word :
             pieces(std::span(request).subspan(first, together), bytes, bank_bytes))
            ++words[word % banks];
        const std::int64_t passes = *std::max_element(words.begin(), words.end());
        total.cost += passes;
        total.least += passes > 0 ? 1 : 0;
    }
    return total;
}

}  // namespace clinic::checker
