#include <limits>

#include "course/examples.hpp"

namespace clinic {

Lesson lesson_06_accumulator_type() {
    const Trial thousands = {
        .label = "1001s times 1003s", .shape = {30, 30, 30}, .a = all<1001>, .b = all<1003>};
    const Trial too_large = {
        .label = "10001s times 10003s", .shape = {2, 2, 30}, .a = all<10001>, .b = all<10003>};
    return {
        .title = "Ints summed in a float",
        .largest_sum = std::numeric_limits<int>::max(),
        .question =
            "The program of lesson 05 multiplies ints, and as it was posted it kept each running "
            "sum in a float. Its example comes out exact. Does the type matter?",
        .scenes = {{"buggy", forum_d(30), "As posted, twos times threes:"},
                   {"buggy", thousands, "The same size, with 1001 everywhere in a and 1003 in b:"}},
        .explanation =
            "A float has 24 bits for its digits. Above 2^24 = 16777216 it holds only every second "
            "whole number, then every fourth, and so on. Once the sum is that large, each addition "
            "is rounded, and the errors add up.",
        .limit =
            Scene{"fixed", too_large,
                  "An int has its own limit, 2147483647. The fix, with 10001 in a and 10003 in b:"},
        .moral =
            "Work out the largest sum before you choose its type: k times the largest product. "
            "Past an int's limit, the products, the sum and c all need long long.",
        .trials = on_any_shape({forum_d(30), thousands, random_trial(45, 35, 6)}),
        .traced_trial = 1,
        .task =
            "The matrices in this exercise hold ints. Make multiply exact whenever the result fits "
            "in an int.",
        .hints = {"The results are close, but products of ints should be exact. Where can digits "
                  "get lost?",
                  "A float cannot hold 16777217. Which values in the kernel are floats?",
                  "Give sum the type of the numbers that it adds up."},
    };
}

}  // namespace clinic
