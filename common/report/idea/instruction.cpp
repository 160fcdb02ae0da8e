// A block's tiles, cut into what one instruction of the tensor cores takes.
#include "report/idea/drawings.hpp"
#include "support/format.hpp"

namespace clinic::ideas {

void draw_instruction(Sheet& sheet, const RecordedLaunch& subject,
                      const RecordedLaunches& /*all*/) {
    const TensorCall& call = subject.recording.tensor;
    const BlockReach& block = subject.recording.blocks.front();
    const int m = block.rows.size();
    const int n = block.cols.size();
    const int k = block.terms.size();
    constexpr std::int64_t most_calls = 1 << 12;
    if (call.count == 0) return sheet.say("It does not use the tensor cores.");
    if (call.count > most_calls) return sheet.say(too_large);
    sheet.say(sformat("One instruction adds {} terms to {} × {} cells. The block makes {}.", call.k,
                      call.m, call.n, call.count));

    constexpr double gap = 6;
    const double scale = 200.0 / (k + std::max(m, n));
    const double corner = k * scale + gap;
    const auto draw = [&](const char* style, const Rect& whole, int down, int across) {
        const double height = down * scale;
        const double width = across * scale;
        for (int row = 0; row * height < whole.height - 0.01; ++row) {
            for (int col = 0; col * width < whole.width - 0.01; ++col) {
                sheet.box(row + col == 0 ? style : "empty apart",
                          {whole.x + col * width, whole.y + row * height,
                           std::min(width, whole.width - col * width),
                           std::min(height, whole.height - row * height)});
            }
        }
    };
    draw("extra apart", {left, corner, k * scale, m * scale}, call.m, call.k);
    draw("extra apart", {left + corner, 0, n * scale, k * scale}, call.k, call.n);
    draw("good apart", {left + corner, corner, n * scale, m * scale}, call.m, call.n);
    sheet.label("right", left - gap, corner + m * scale / 2, "a");
    sheet.label("", left + corner + n * scale + gap, k * scale / 2, "b");
    sheet.label("", left + corner + n * scale + gap, corner + m * scale / 2, "sums");
    sheet.skip(corner + m * scale + 8);
}

}  // namespace clinic::ideas
