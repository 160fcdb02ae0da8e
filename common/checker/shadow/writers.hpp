/// @file
/// Which threads of the current launch wrote each element of global memory.
#pragma once

#include <vector>

#include "checker/shadow/numbers.hpp"
#include "simulator/runtime/observer.hpp"

namespace clinic::checker {

/// Notes the running thread as a writer.
void record_writer(const sim::Access& access);

/// The elements that the launch wrote, in ascending order.
std::vector<std::int64_t> written_elements(const Numbers& output);

/// The threads that wrote an element, the last one last. If there were many, some are left out, but
/// never all those of a block.
std::vector<std::uint32_t> writers_of(const Numbers& output, std::int64_t element);

/// The blocks that wrote any of these elements, in ascending order.
std::vector<std::uint64_t> blocks_writing(const Numbers& output,
                                          const std::vector<std::int64_t>& elements);

/// False if so many blocks wrote the same elements that the record is not whole.
bool writers_are_complete();

/// How many threads wrote to global memory, or beside it.
std::int64_t writing_threads();

/// Empties the record.
void forget_writers();

/// Starts a fresh record for each launch.
sim::Observer* writer_keeper();

}  // namespace clinic::checker
