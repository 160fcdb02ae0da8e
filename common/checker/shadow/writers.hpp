/// @file
/// Which threads of the current launch wrote each element of global memory.
#pragma once

#include <span>
#include <vector>

#include "checker/arithmetic/cells.hpp"
#include "checker/arithmetic/stencil.hpp"
#include "checker/shadow/journal.hpp"
#include "checker/shadow/launch_arrays.hpp"
#include "simulator/runtime/observer.hpp"

namespace clinic::checker {

/// Notes the running thread as a writer. Returns the thread that wrote there last, if one did.
///
/// The writers of a block that is `checked` are all kept. Of the others, only each element's last
/// one is, unless a checked block wrote that element too.
std::optional<std::uint32_t> record_writer(const sim::Access& access, bool checked = true);

/// Notes that an unchecked block makes these stores to one buffer, each `shift` bytes further on.
/// Returns another block whose result one of them overwrites, if there is one.
std::optional<std::uint64_t> record_writers(std::span<const Store> stores, std::uintptr_t shift,
                                            std::uint64_t block);

/// Whether the launch has written the first byte of an access.
bool was_written(const sim::Access& access);

/// The elements that the launch wrote.
Cells written_elements(const Numbers& output);

/// Those of them that checked blocks wrote, in ascending order.
std::vector<std::int64_t> checked_elements(const Numbers& output);

/// Those whose last writer is in one of these blocks, in ascending order.
std::vector<std::int64_t> elements_last_written_by(const Numbers& output,
                                                   const std::vector<std::uint64_t>& blocks);

/// How many bytes of global memory the launch wrote, each counted once.
std::int64_t written_bytes();

/// The threads that wrote an element, the last one last. If there were many, some are left out, but
/// never all those of a block.
std::vector<std::uint32_t> writers_of(const Numbers& output, std::int64_t element);

/// The blocks that wrote any of these elements, in ascending order.
std::vector<std::uint64_t> blocks_writing(const Numbers& output,
                                          const std::vector<std::int64_t>& elements);

/// Whether writers_of() knows all the blocks that wrote an element.
bool knows_writers_of(const Numbers& output, std::int64_t element);

/// False if so many blocks wrote the same elements that the record is not whole.
bool writers_are_complete();

/// How many threads wrote to global memory, or beside it.
std::int64_t writing_threads();

/// What the checked blocks overwrote. Null once that is too much.
Journal* overwritten();

/// Empties the record.
void forget_writers();

/// Starts a fresh record for each launch.
sim::Observer* writer_keeper();

}  // namespace clinic::checker
