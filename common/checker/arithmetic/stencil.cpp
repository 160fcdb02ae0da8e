#include "checker/arithmetic/stencil.hpp"

#include <algorithm>

namespace clinic::checker {

Stencil::Stencil(std::vector<Store> stores) {
    for (const auto& [access, rank] : stores) {
        if (access.region != stores.front().access.region) return;
        begin_ = std::min(begin_, access.address);
        end_ = std::max(end_, access.address + access.bytes);
    }
    stores_ = std::move(stores);
}

std::optional<std::uintptr_t> Stencil::shift_to(const std::vector<Store>& seen,
                                                const std::vector<std::uint32_t>& witnesses) const {
    std::optional<std::uintptr_t> shift;
    auto next = seen.begin();
    for (const std::uint32_t rank : witnesses) {
        for (auto own = std::ranges::lower_bound(stores_, rank, {}, &Store::rank);
             own != stores_.end() && own->rank == rank; ++own) {
            if (next == seen.end() || next->rank != rank || next->access.code != own->access.code)
                return std::nullopt;
            const std::uintptr_t distance = next++->access.address - own->access.address;
            if (shift.value_or(distance) != distance) return std::nullopt;
            shift = distance;
        }
    }
    const bool fits = shift && next == seen.end() &&
                      stores_.front().access.region->holds(begin_ + *shift, end_ - begin_);
    return fits ? shift : std::nullopt;
}

}  // namespace clinic::checker
