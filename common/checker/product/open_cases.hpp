/// @file
/// Verdicts that wait for what the program does next. A launch that leaves out cells or terms is no
/// fault if another supplies them.
#pragma once

#include <map>
#include <set>

#include "checker/product/output_history.hpp"

namespace clinic::checker {

/// The launches whose verdict is still open.
class OpenCases {
public:
    /// Takes over those of a result's findings that may not hold, and keeps its verdict open.
    /// The output's history and the verdict must outlive it.
    void consider(const sim::Launch& launch, const Numbers& output, const OutputHistory& history,
                  LaunchResult& judged, KernelResult& verdict);
    /// A launch that is given a product's arrays and touches none is at fault if the host fetches
    /// one of them while no kernel has written any. Else it may only be there to be timed.
    void consider_idle(const sim::Launch& launch, KernelResult& verdict);
    /// The host fetches a result, so what it lacks now counts.
    void on_copy(const sim::Copy& copy, OutputHistories& histories);
    /// Decides all. `launches` says how many different ones each kernel has had.
    void close(const std::map<std::string, int>& launches);

private:
    enum class Lack { cells, terms, other_sizes };
    struct Case {
        Lack lack;
        Numbers output;
        const OutputHistory* history;
        KernelResult* verdict;
        KernelResult if_supplied;
        Finding finding;  // For cells, it still lacks their number.
        std::size_t turn;
        bool follows_a_whole = false;  // Its kernel had computed all the cells before.
    };

    struct IdleLaunch {
        std::set<const sim::Region*> arrays;
        KernelResult* verdict;
        Finding finding;
    };

    static Cells gaps_in(const Case& open, std::int64_t begin, std::int64_t end);
    static void report_gaps(const Case& open, const Cells& gaps);
    static void confirm(const Case& open);

    std::vector<Case> cases_;
    std::vector<IdleLaunch> idle_;
};

}  // namespace clinic::checker
