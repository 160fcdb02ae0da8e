#include "course/examples.hpp"

namespace clinic {

Lesson lesson_09_tile_bounds() {
    return {
        .title = "Tiles that hang over the edge",
        .question =
            "Someone posted a program with 10×10 shared tiles. It multiplies ints, not floats, at "
            "a size of 30×30, and prints only its first cell.",
        .scenes = {{"buggy", forum_d(30), "As posted, twos times threes:"},
                   {"buggy", forum_d(32), "At 32×32:"},
                   {"buggy", forum_d(60), "At 60×60:"}},
        .explanation =
            "Division of ints rounds down, so at 32 the grid and the tile loop both stop at 30. "
            "And the block is a third of the matrix wide, which matches the tile only by luck: at "
            "60 it is 20 wide and overruns the tiles. Tie the block to the tile, round both counts "
            "up, and guard each load and the store. Spare threads must not return early, because "
            "the others need their loads.",
        .moral = "This kernel is right on any shape. Test yours on sizes that no tile divides.",
        .trials = on_any_shape({forum_d(30), forum_d(32), forum_d(60)}),
        .traced_trial = 1,
        .task =
            "Make multiply right for every m, n and k, with no thread reading or writing outside "
            "its matrix or its tile. Keep the shared tiles. The matrices in this exercise hold "
            "ints, not floats.",
        .goal = through_tiles({61, 67, 59}),
        .hints = {"Work out the block, the grid and the number of steps by hand for a size of 32, "
                  "and then for 60.",
                  "The kernel assumes that the block is TILE × TILE, so launch it that way. Round "
                  "the grid and the number of steps up: (n + TILE - 1) / TILE.",
                  "Now the last tiles hang over the edge. Load 0 where the element would lie "
                  "outside a or b, and store only if row < m and col < n. Do not return early: the "
                  "other threads need this one's loads."},
    };
}

}  // namespace clinic
