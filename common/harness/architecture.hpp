/// @file
/// Which cards a source can run on.
#pragma once

#include <string>

namespace clinic {

/// The least compute capability of any card that is used: Turing's. find_cuda.cmake has it too.
constexpr int oldest_card = 75;

/// What a source needs of a GPU.
struct Architecture {
    int number = 0;  ///< The least compute capability, such as 80; 0 if any card will do.
    /// No later card will do either. nvcc writes that with an `a`, as in `sm_90a`.
    bool specific = false;

    /// From the way that nvcc writes it: "80", "90a", or nothing for any card.
    static Architecture named(const std::string& name) {
        return {name.empty() ? 0 : std::stoi(name), name.ends_with('a')};
    }

    /// The reverse of named().
    [[nodiscard]] std::string name() const {
        return std::to_string(number) + (specific ? "a" : "");
    }

    /// Whether a card of this compute capability has it.
    [[nodiscard]] bool met_by(int card) const { return specific ? card == number : card >= number; }
};

}  // namespace clinic
