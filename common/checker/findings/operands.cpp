#include "checker/findings/operands.hpp"

#include "checker/findings/describe.hpp"
#include "support/format.hpp"

namespace clinic::checker {

std::string name_of(const sim::LibraryOperand& operand) {
    const std::string name = operand.region == nullptr ? "" : name_of(*operand.region);
    return name.empty() || name.starts_with("the ") ? operand.role : name;
}

std::string layout_of(const sim::LibraryOperand& operand) {
    if (operand.kind == sim::OperandKind::factor) return "one number";
    if (operand.kind == sim::OperandKind::table) return counted(operand.cols, "pointer");
    std::string text = counted(operand.cols, "element");
    if (operand.kind == sim::OperandKind::matrix) {
        text = sformat("{}×{}, stored by columns that start {} apart", operand.rows, operand.cols,
                       counted(operand.col_step, "element"));
    } else if (operand.col_step != 1) {
        text += sformat(" that lie {} apart", operand.col_step);
    }
    if (operand.batches == 1) return text;
    return sformat("{}, {} times over with a stride of {}", text, operand.batches,
                   operand.batch_step);
}

}  // namespace clinic::checker
