/// @file
/// The cause of a finding, and the words that several causes share.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>

#include "simulator/include/clinic/launch_entry.h"

namespace clinic::checker {

/// The cause of a finding, as the run shows it.
struct Explanation {
    std::string evidence;  ///< What shows it; may be empty.
    std::string advice;    ///< What to do.
    std::string lesson;    ///< The lesson that teaches it; may be empty.
};

/// Asks questions in turn, until one has an answer.
template <typename Witness>
std::optional<Explanation> first_answer(
    const Witness& witness,
    std::initializer_list<std::optional<Explanation> (Witness::*)() const> questions) {
    for (const auto question : questions) {
        if (std::optional<Explanation> answer = (witness.*question)()) return answer;
    }
    return std::nullopt;
}

/// "the grid is 19×1 and the block is 16×16". Both get as many dimensions as either uses.
std::string geometry_of(const sim::Configuration& launch);

/// The advice for an index that has a wrong length for the rows of a matrix.
std::string stride_advice(const std::string& matrix, std::int64_t columns);

}  // namespace clinic::checker
