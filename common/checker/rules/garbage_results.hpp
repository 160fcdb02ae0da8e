/// @file
/// Follows results that were made from garbage. A launch that is only timed may read what it likes,
/// so such a finding is a warning until the host fetches what came of it.
#pragma once

#include <map>
#include <memory>

#include "protocol/finding.hpp"
#include "simulator/libraries/work.hpp"

namespace clinic::checker {

/// Which buffers hold garbage, and which finding says why. Launches and libraries share it.
class GarbageResults {
public:
    /// Reports an error about a launch that read garbage from these buffers, now or later.
    void report_when_used(const Finding& error, const sim::Launch& launch,
                          const std::vector<const sim::Region*>& sources);
    /// Reports a warning now, and an error once the host fetches what came of these buffers.
    void warn_until_used(const Finding& error, const std::string& reader,
                         const std::vector<const sim::Region*>& sources);
    /// A launch passes garbage on from its inputs to its outputs, or replaces it.
    void follow(const sim::Launch& launch);
    /// So does a library's call.
    void follow(const sim::LibraryWork& work);
    /// So does a copy. One to the host makes the error count.
    void follow(const sim::Copy& copy);

private:
    struct Cause {
        Finding error;
        std::size_t turn;
        std::string kernel;
    };

    static void confirm(const Cause& cause);

    std::map<const sim::Region*, std::shared_ptr<Cause>> causes_;
};

}  // namespace clinic::checker
