/// @file
/// What is known of the buffers that kernels have written, for findings about them later on.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "checker/findings/findings.hpp"
#include "checker/product/judge_launch.hpp"

namespace clinic::checker {

/// The history of one buffer.
struct OutputHistory {
    ProductResult product;           ///< On the last product that was written to it.
    std::set<std::string> whole_by;  ///< The kernels that have computed all of it in one launch.
    std::vector<bool> written;       ///< By element: some launch other than those wrote it.
    int different_launches = 0;      ///< How many launches wrote to it, repeats aside.
    bool accumulated = false;        ///< A launch other than the first added to it.
    std::string kernel;              ///< The last that wrote to it.
    bool by_library = false;         ///< That was a library's function.
    bool was_read_unset = false;     ///< A kernel has read elements of it that nothing wrote.
    std::optional<Explanation> why_gaps;  ///< Why that launch left cells out, if it shows.

    /// Whether any kernel, or a library, has written to it.
    [[nodiscard]] bool is_output() const { return different_launches > 0; }
};

/// The histories of all buffers.
class OutputHistories {
public:
    /// That of one buffer. It starts empty, and the reference stays valid.
    OutputHistory& operator[](const sim::Region& region) { return by_id_[region.id]; }

private:
    std::map<std::size_t, OutputHistory> by_id_;
};

/// Which elements these are: by rows and columns, if the product's shape is known.
std::string describe_cells(const ProductResult& product, const Cells& elements);

/// For an error about cells of an output that no thread wrote: adds the cause if the launch shows
/// it, and holds the kernel to be wrong.
void explain_gaps(Finding& finding, const OutputHistory& output);

}  // namespace clinic::checker
