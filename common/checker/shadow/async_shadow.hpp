/// @file
/// Shadow memory for asynchronous operations on shared memory: which one last wrote each word, and
/// which are reading it. An operation is at work until a thread knows that it is complete.
#pragma once

#include "checker/shadow/shadow_memory.hpp"
#include "simulator/runtime/asynchronous.hpp"

namespace clinic::checker {

/// One side of a conflict.
struct ConflictSide {
    sim::ThreadEvent event;                ///< The access, or the start of the operation.
    const sim::AsyncWork* work = nullptr;  ///< Null for a thread's own access.
    bool writes = false;                   ///< Otherwise it reads.
};

/// Two uses of one place that nothing orders. At least one writes, and at least one is
/// asynchronous.
struct AsyncConflict {
    sim::Access access;      ///< The later use's access.
    ConflictSide later;      ///< The running thread, or its operation.
    ConflictSide earlier;    ///< The other.
    bool was_empty = false;  ///< Nothing had written the place before the earlier use.
};

/// An operation begins. Its accesses follow.
void begin_async_shadow(const sim::AsyncWork& work);

/// Checks a thread's own access against the operations on its memory.
void check_async_shadow(Shadow& shadow, const sim::Access& access);

/// Hears of a conflict. See async_race.cpp.
void on_async_conflict(const AsyncConflict& conflict);

/// The running thread's operation reads what this write left, with no proxy fence between them.
void on_unfenced_write(const sim::Access& access, const AccessRecord& write);

/// It reads what nothing has written.
void on_blind_read(const sim::Access& access);

}  // namespace clinic::checker
