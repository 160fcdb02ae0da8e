#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <map>
#include <random>

#include "simulator/runtime/vector_clock.hpp"

namespace clinic::sim {
namespace {

/// Changes, copies and joins some clocks at random, beside plain arrays.
template <typename Clock>
void expect_to_act_as_arrays() {
    constexpr Agent ids = 40;
    std::array<Clock, 6> clocks;
    std::array<std::array<Time, ids>, 6> arrays{};
    std::mt19937 random(6);
    for (Time step = 1; step < 2000; ++step) {
        const std::size_t to = random() % clocks.size();
        const std::size_t from = random() % clocks.size();
        const Epoch epoch{static_cast<Agent>(random() % ids), static_cast<Time>(random() % step)};
        if (step % 7 == 0) {
            clocks[to] = clocks[from];
            arrays[to] = arrays[from];
        } else if (step % 3 == 0) {
            clocks[to].join(clocks[from]);
            for (Agent id = 0; id < ids; ++id)
                arrays[to][id] = std::max(arrays[to][id], arrays[from][id]);
        } else {
            clocks[to].add(epoch);
            arrays[to][epoch.agent] = std::max(arrays[to][epoch.agent], epoch.count);
        }
        for (std::size_t i = 0; i < clocks.size(); ++i) {
            for (Agent id = 0; id < ids; ++id) ASSERT_EQ(clocks[i].at(id), arrays[i][id]) << step;
        }
    }
    EXPECT_EQ(clocks[0].at(1000), 0U);
}

TEST(VectorClock, TheDenseOneActsAsAnArray) {
    expect_to_act_as_arrays<DenseVectorClock>();
}

TEST(VectorClock, ThePersistentOneActsAsAnArray) {
    expect_to_act_as_arrays<PersistentVectorClock>();
}

TEST(VectorClock, ASecondVisitSeesLittleMoreThanWhatChanged) {
    PersistentVectorClock clock;
    for (Time id = 0; id < 1000; ++id) clock.add({id, id + 1});
    const auto visit = [&] {
        std::map<Agent, Time> seen;
        clock.visit_new([&](Epoch epoch) { seen[epoch.agent] = epoch.count; });
        return seen;
    };
    EXPECT_EQ(visit().size(), 1000U);
    EXPECT_TRUE(visit().empty());
    clock.add({777, 5000});
    const std::map<Agent, Time> seen = visit();
    EXPECT_EQ(seen.at(777), 5000U);
    EXPECT_LE(seen.size(), 10U);
}

}  // namespace
}  // namespace clinic::sim
