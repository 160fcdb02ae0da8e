/// @file
/// What the threads of one launch did: the data behind `--trace` and `--figure`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace clinic {

/// A size or a position in a grid or a block.
struct Xyz {
    unsigned x = 0;  ///< Varies fastest.
    unsigned y = 0;  ///< The second dimension.
    unsigned z = 0;  ///< The third dimension.
};

/// One thread of a launch.
struct ThreadId {
    Xyz block;   ///< Its `blockIdx`.
    Xyz thread;  ///< Its `threadIdx`.
};

/// A position in a matrix. That of a stray access lies outside it.
struct Cell {
    std::int64_t row = 0;  ///< From 0.
    std::int64_t col = 0;  ///< From 0.
};

/// A buffer, seen as a matrix in the order it is stored.
struct TracedMatrix {
    std::string name;       ///< The learner's name for it; empty if the launch has no such matrix.
    std::int64_t rows = 0;  ///< Its height.
    std::int64_t cols = 0;  ///< Its width.
    /// Elements outside it that threads read (A, B) or wrote (C): at most 1024 of them.
    std::vector<Cell> strays;
    std::int64_t stray_count = 0;  ///< How many such elements there are in all.
};

/// The stop that a value made in shared memory on its way to a thread. It is empty for a zero that
/// reached the tensor cores, since nothing tells one zero from another.
struct SharedHop {
    std::string slot;  ///< The shared element, such as "tile_a[12][0]".
    Xyz loader;        ///< The `threadIdx` of the thread that put it there.
    int line = 0;      ///< The line that put it there.
};

/// One side of a term.
struct Factor {
    std::optional<Cell> element;   ///< Where in A or B it came from; none for padding or garbage.
    double value = 0;              ///< What the thread got.
    int line = 0;                  ///< The line where the thread read it.
    std::optional<SharedHop> via;  ///< Set if it came through shared memory.
};

/// One product in a cell's sum.
struct Term {
    Factor a;      ///< The factor from A.
    Factor b;      ///< The factor from B.
    int step = 0;  ///< Which filling of the shared tiles it belongs to, from 0.
};

/// The most writers that are listed for a cell.
inline constexpr std::size_t most_writers = 8;

/// How one cell of C came about.
struct CellTrace {
    Cell cell;                      ///< Which cell.
    std::vector<ThreadId> writers;  ///< Who wrote it, the last writer last.
    double value = 0;               ///< What it held after the launch.
    std::vector<Term> terms;        ///< The last writer's terms, in order.
    double rounding = 0;  ///< How far from their sum the kernel's types alone can put the value.
    /// Where the tensor cores multiplied them for its warp; 0 if they did not.
    int tensor_line = 0;
};

/// A rectangle of cells of C. It is one cell unless C has more than 64 rows or columns.
struct Patch {
    std::int64_t unwritten = 0;      ///< Its cells that no thread wrote.
    std::int64_t contested = 0;      ///< Its cells that several threads wrote.
    std::optional<ThreadId> writer;  ///< The last writer of its first written cell.
};

/// One launch.
struct Trace {
    std::string kernel;             ///< The kernel's name.
    std::string file;               ///< Where it was launched.
    int line = 0;                   ///< Where it was launched.
    Xyz grid;                       ///< Blocks in the grid.
    Xyz block;                      ///< Threads in a block.
    bool refused = false;           ///< The device refused it, so no thread ran.
    TracedMatrix a;                 ///< The left input.
    TracedMatrix b;                 ///< The right input.
    TracedMatrix c;                 ///< The output.
    std::int64_t idle_threads = 0;  ///< Threads that wrote nothing to global memory.
    std::int64_t patch_rows = 1;    ///< The height of a patch, in cells.
    std::int64_t patch_cols = 1;    ///< The width of a patch, in cells.
    std::vector<Patch> patches;     ///< They cover C, row by row; the last ones may be cut short.
    std::vector<CellTrace> cells;   ///< The cells that the TraceRequest asked for.
    /// The threads that wrote outside C, in the first block that has any.
    std::vector<ThreadId> stray_writers;
    std::optional<Cell> blamed;  ///< The cell that a finding about the product names.
    /// It has an error, and nothing shows that it means another product than the row-major A×B.
    /// Only then is an element wrong for not being that product's.
    bool suspect = true;
};

}  // namespace clinic
