/// @file
/// What memory held before some stores, so that they can be taken back.
#pragma once

#include <cstring>
#include <string>
#include <vector>

#include "simulator/runtime/observer.hpp"

namespace clinic::checker {

/// A list of stores.
class Journal {
public:
    /// Keeps what an access is about to overwrite.
    void keep(const sim::Access& access) {
        stores_.emplace_back(access.address, access.bytes);
        bytes_.append(sim::at<char>(access.address), access.bytes);
    }

    /// Takes all the stores back, and forgets them.
    void undo() {
        std::size_t end = bytes_.size();
        for (auto store = stores_.rbegin(); store != stores_.rend(); ++store) {
            end -= store->second;
            std::memcpy(sim::at(store->first), &bytes_[end], store->second);
        }
        stores_.clear();
        bytes_.clear();
    }

    /// How many stores it has.
    [[nodiscard]] std::size_t size() const { return stores_.size(); }

private:
    std::vector<std::pair<std::uintptr_t, std::size_t>> stores_;
    std::string bytes_;
};

}  // namespace clinic::checker
