#include "course/examples.hpp"

namespace clinic {

Lesson lesson_25_mma_tiles() {
    return {
        .title = "What a fragment hides",
        .question =
            "In lesson 24 each warp fetches its own tiles from global memory and uses them once, "
            "so the tensor cores mostly wait. Shared tiles and register tiles cured that for "
            "floats. But WMMA does not say which thread holds which element of a fragment, and "
            "that keeps us from arranging the tiles as we like.",
        .explanation =
            "Under WMMA lie two instructions of PTX, the GPU's assembly language, and their "
            "layouts are documented. ldmatrix loads 16×16 halves from shared memory, and each "
            "thread of the warp, each lane, gives it the address of 8 of them. mma.sync multiplies "
            "16×16 halves by 16×8, and leaves four sums with each lane. A block copies large tiles "
            "to shared memory, and a warp uses every part that it loads several times.",
        .moral =
            "Each lane knows which cells of c it has, and stores them itself. But ldmatrix reads 8 "
            "rows at a time, and here they all start in the same bank. The next lesson mends that.",
        .trials = on_tiles_of_halves(),
        .showcase = Trial{.shape = {128, 128, 128}, .gpu_shape = Shape{4096, 4096, 4096}},
        .idea = Idea::lanes,
        .task =
            "The instructions are wrapped in functions, and the tiles are copied. Fill in the "
            "three places that say TODO: the row that each lane gives to ldmatrix, the loop that "
            "multiplies a step's tiles with mma, and the store of the sums. It must be right for "
            "every m, n and k.",
        .goal = mma_goal({}),
        .hints =
            {"A part is 16×16 halves, or four squares of 8×8. Lanes 0 to 7 point at the rows of "
             "the first square, lanes 8 to 15 at those of the second, and so on. In the order that "
             "mma expects, lanes 0 to 15 go down the part's left half, and lanes 16 to 31 down its "
             "right half.",
             "So a lane points at row + lane % 16 and col + lane / 16 * 8. For each i from 0 to "
             "BLOCK_K, in steps of PART, a warp needs the parts of tile_a at (row + y * PART, i), "
             "and those of tile_b at (i, col + x * PART). Load each once, into unsigned "
             "part_a[PARTS_M][4] and part_b[PARTS_N][4].",
             "mma wants each of a lane's pairs to be neighbours in k. In tile_a they lie in a row, "
             "so use ldmatrix; in tile_b they lie in a column, so use ldmatrix_trans. An mma takes "
             "only 8 columns of b: &part_b[x][0] for sums[y][2 * x], and &part_b[x][2] for "
             "sums[y][2 * x + 1].",
             "The 16×8 cells of sums[y][x] start at row block_row + warp_row + y * PART and column "
             "block_col + warp_col + x * 8. From there, a lane's sums 0 and 1 belong in row lane / "
             "4, from column lane % 4 * 2. Its sums 2 and 3 belong 8 rows below."},
    };
}

}  // namespace clinic
