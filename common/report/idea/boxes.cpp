// The two inputs, with what the first thread copies of them.
#include <algorithm>

#include "report/idea/drawings.hpp"
#include "support/format.hpp"

namespace clinic::ideas {
namespace {

/// The first block's boxes or, if it has none, its first thread's loads from global memory.
std::vector<TensorBox> pieces_of(const Recording& recording) {
    std::vector<TensorBox> pieces;
    for (const TensorBox& box : recording.boxes) {
        if (box.block == 0) pieces.push_back(box);
    }
    if (!pieces.empty()) return pieces;
    for (const Transfer& transfer : recording.first.thread) {
        if (!transfer.load || transfer.shared || transfer.values.empty()) continue;
        const Moved& first = transfer.values.front();
        if (!first.is_input()) continue;
        const int end = first.col + static_cast<int>(transfer.values.size());
        pieces.push_back({first.holds, {first.row, first.row + 1}, {first.col, end}});
    }
    return pieces;
}

std::string sentence_on(std::int64_t pieces, bool by_tma) {
    if (!by_tma)
        return "It copies " + counted(pieces, "chunk") +
               " itself, and the other threads copy the rest.";
    return "It asks for " + std::to_string(pieces) + (pieces == 1 ? " box" : " boxes") +
           ", and no other thread copies anything. Pale is what TMA fills with zeros.";
}

}  // namespace

void draw_boxes(Sheet& sheet, const RecordedLaunch& subject, const RecordedLaunches& all) {
    const Shape& shape = subject.run.shape;
    const std::vector<TensorBox> pieces = pieces_of(subject.recording);
    sheet.say(sentence_on(std::ssize(pieces), !subject.recording.boxes.empty()));

    // All panels have one scale.
    std::int64_t a_width = shape.k;
    std::int64_t b_width = shape.n;
    std::int64_t height = std::max(shape.m, shape.k);
    for (const RecordedLaunch& each : all) {
        for (const TensorBox& piece : pieces_of(each.recording)) {
            std::int64_t& width = piece.of == Holds::a ? a_width : b_width;
            width = std::max<std::int64_t>(width, piece.cols.end);
            height = std::max<std::int64_t>(height, piece.rows.end);
        }
    }
    constexpr double gap = 24;
    constexpr double top = 16;
    const double scale = std::min((Sheet::width - gap) / static_cast<double>(a_width + b_width),
                                  160 / static_cast<double>(height));
    for (const Holds input : {Holds::a, Holds::b}) {
        const bool is_a = input == Holds::a;
        const double x = is_a ? 0 : static_cast<double>(a_width) * scale + gap;
        const auto rows = static_cast<int>(is_a ? shape.m : shape.k);
        const auto cols = static_cast<int>(is_a ? shape.k : shape.n);
        const auto draw = [&](const char* style, Interval down, Interval across) {
            sheet.box(style, {x + across.begin * scale, top + down.begin * scale,
                              across.size() * scale, down.size() * scale});
        };
        sheet.label("", x, 5, sformat("{}: {} × {}", is_a ? "a" : "b", rows, cols));
        draw("empty", {0, rows}, {0, cols});
        for (const TensorBox& piece : pieces) {
            if (piece.of != input) continue;
            const bool thin = piece.rows.size() == 1;
            if (!thin) draw("pale apart", piece.rows, piece.cols);
            draw(thin ? "good" : "good apart", {piece.rows.begin, std::min(piece.rows.end, rows)},
                 {piece.cols.begin, std::min(piece.cols.end, cols)});
        }
    }
    sheet.skip(top + static_cast<double>(height) * scale + 8);
}

}  // namespace clinic::ideas
