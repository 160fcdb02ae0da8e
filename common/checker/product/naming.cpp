#include "checker/product/naming.hpp"

#include <algorithm>
#include <cmath>

#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "protocol/lessons.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

/// One input as a matrix.
struct NamedMatrix {
    std::string name;
    std::int64_t rows;
    std::int64_t cols;
    std::int64_t down;    // The step from row to row.
    std::int64_t across;  // The step from column to column.

    [[nodiscard]] bool is_vector() const { return rows == 1 || cols == 1; }
    [[nodiscard]] bool is_transposed() const {
        return !is_vector() && std::abs(down) < std::abs(across);
    }
    [[nodiscard]] std::int64_t pitch() const { return is_transposed() ? across : down; }
    [[nodiscard]] bool is_pitched() const {
        return !is_vector() && pitch() > (is_transposed() ? rows : cols);
    }
    [[nodiscard]] std::string text() const {
        return is_transposed() ? sformat("transpose({})", name) : name;
    }
};

/// What else happens to the sum.
std::string extras_text(const Probe& probe, const Extras& extras) {
    const std::string output = name_of(*probe.c.region);
    std::string text;
    if (extras.short_sum) text += sformat(", summed in {}", type_name(*extras.short_sum));
    if (extras.alpha != 1) text += sformat(", scaled by {:.6g}", extras.alpha);
    if (extras.beta == 1) text += sformat(", added to what {} held", output);
    if (extras.beta != 1 && extras.beta != 0)
        text += sformat(", plus {:.6g} times what {} held", extras.beta, output);
    if (extras.bias.weight != 0) {
        text += sformat(", plus {}{}",
                        extras.bias.weight == 1 ? "" : sformat("{:.6g} times ", extras.bias.weight),
                        name_of(*probe.others.front().region));
        if (extras.bias.layout.row_step == 0) text += " in each row";
        if (extras.bias.layout.col_step == 0) text += " in each column";
    }
    if (extras.constant != 0) text += sformat(", plus {:.6g}", extras.constant);
    return extras.rectified ? text + ", with negative results made 0" : text;
}

}  // namespace

Description describe_product(const Probe& probe, const Form& form, const Extras& extras) {
    const Roles roles = roles_of(form);
    const auto [m, n, k] = shape_of(form);
    const bool plain_order = roles.a_is_left;
    const NamedMatrix left{name_of(*(plain_order ? probe.a : probe.b).region), m, k,
                           roles.rows.a + roles.rows.b,
                           plain_order ? form.step.first : form.step.second};
    const NamedMatrix right{name_of(*(plain_order ? probe.b : probe.a).region), k, n,
                            plain_order ? form.step.second : form.step.first,
                            roles.cols.a + roles.cols.b};

    std::string product;
    std::string order = "stored by rows";
    Finding note = finding_at(probe.launch.site.place(), Severity::note, "product", "");
    const bool both_plain = !left.is_transposed() && !right.is_transposed();
    if (left.is_vector() != right.is_vector() && k > 1) {
        product = sformat("{} × {}, {}", left.text(), right.text(),
                          right.is_vector() ? sformat("matrix ({}×{}) times vector", m, k)
                                            : sformat("vector times matrix ({}×{})", k, n));
        if (!both_plain) order += "; transposed is the same as stored by columns";
    } else if (!plain_order && both_plain) {
        product = sformat("{} × {} in column-major order, {}×{} by {}×{}", right.name, left.name, n,
                          k, k, m);
        note.details.push_back(
            sformat("if your matrices are stored row by row, that is {} × {} instead", left.name,
                    right.name));
        order = sformat("stored by columns; for matrices stored by rows that is {} × {}", left.name,
                        right.name);
    } else {
        product = sformat("{} × {}, {}×{} by {}×{}", left.text(), right.text(), m, k, k, n);
        if (both_plain)
            order +=
                sformat("; for matrices stored by columns that is {} × {}", right.name, left.name);
    }
    if (roles.batches > 1) product += sformat(", in {} batches or slices", roles.batches);
    product += extras_text(probe, extras);
    note.message = sformat("{} computes {}", probe.launch.configuration.kernel, product);
    if (!extras.doubt.empty()) note.details.push_back(extras.doubt);

    for (const NamedMatrix& operand : {left, right}) {
        if (operand.is_pitched())
            note.details.push_back(sformat("{} is pitched: its rows are {} elements apart",
                                           operand.name, operand.pitch()));
    }
    if (n > 1 && roles.rows.c > n && roles.batches == 1) {
        note.details.push_back(sformat("{} is pitched: its rows are {} elements apart",
                                       name_of(*probe.c.region), roles.rows.c));
    }
    if (roles.batches == 1 && (left.is_transposed() || right.is_transposed())) {
        note.advice =
            "if you did not mean a transposed or column-major matrix, a row and a column are "
            "swapped in an index";
        note.lesson = lesson_on::index_math;
    }
    return {note, sformat("{}, {}", product, order)};
}

}  // namespace clinic::checker
