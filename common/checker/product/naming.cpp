#include "checker/product/naming.hpp"

#include <algorithm>
#include <cmath>

#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

/// A form's axes by their roles.
struct Roles {
    Axis rows;
    Axis cols;
    std::int64_t batches = 1;
    bool a_is_left = true;  // The rows move through `a`.
};

Roles roles_of(const Form& form) {
    Roles roles;
    std::vector<Axis> matrix_axes;
    for (const Axis& axis : form.axes) {
        const bool is_new = matrix_axes.empty() ||
                            (matrix_axes.size() == 1 && (matrix_axes[0].a != 0) != (axis.a != 0));
        if ((axis.a != 0) != (axis.b != 0) && is_new) {
            matrix_axes.push_back(axis);
        } else {
            roles.batches *= axis.count;
        }
    }
    if (!matrix_axes.empty()) roles.rows = matrix_axes.back();
    if (matrix_axes.size() == 2) roles.cols = matrix_axes.front();
    roles.a_is_left = roles.rows.a != 0;
    return roles;
}

/// One input as a matrix.
struct Operand {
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

/// What else happens to the sum: the old value is added, or negative sums are changed.
void describe_extras(Probe& probe, const Form& form, double scale, Finding& note) {
    const std::string output = name_of(*probe.c.region);
    if (scale != 1) note.message += sformat(", scaled by {:.6g}", scale);
    if (probe.launch.use_of(*probe.c.region)->read_code != 0) {
        constexpr double old_value = 1024;
        probe.a.clear();
        const double beta = probe.run(old_value).front() / old_value;
        if (beta == 1) note.message += sformat(", added to what {} held", output);
        if (beta != 1 && beta != 0)
            note.message += sformat(", plus {:.6g} times what {} held", beta, output);
    }
    if (probe.a.are_integers() || probe.a.region == probe.b.region) return;
    probe.randomize();
    probe.a.randomize(1, 63, -1);
    if (probe.first_difference(form, scale, probe.run()))
        note.details.emplace_back("that holds for positive inputs; negative sums come out changed");
}

}  // namespace

Shape shape_of(const Form& form) {
    const Roles roles = roles_of(form);
    return {roles.rows.count, roles.cols.count, form.k};
}

Finding describe_product(Probe& probe, const Form& form, double scale) {
    const Roles roles = roles_of(form);
    const auto [m, n, k] = shape_of(form);
    const bool plain_order = roles.a_is_left;
    const Operand left{name_of(*(plain_order ? probe.a : probe.b).region), m, k,
                       roles.rows.a + roles.rows.b,
                       plain_order ? form.step.first : form.step.second};
    const Operand right{name_of(*(plain_order ? probe.b : probe.a).region), k, n,
                        plain_order ? form.step.second : form.step.first,
                        roles.cols.a + roles.cols.b};

    Finding note = finding_at(probe.launch.site.place(), Severity::note, "product",
                              sformat("{} computes ", probe.launch.configuration.kernel));
    if (left.is_vector() != right.is_vector() && k > 1) {
        note.message += sformat("{} × {}, {}", left.text(), right.text(),
                                right.is_vector() ? sformat("matrix ({}×{}) times vector", m, k)
                                                  : sformat("vector times matrix ({}×{})", k, n));
    } else if (!plain_order && !left.is_transposed() && !right.is_transposed()) {
        note.message += sformat("{} × {} in column-major order, {}×{} by {}×{}", right.name,
                                left.name, n, k, k, m);
        note.details.push_back(
            sformat("if your matrices are stored row by row, that is {} × {} instead", left.name,
                    right.name));
    } else {
        note.message += sformat("{} × {}, {}×{} by {}×{}", left.text(), right.text(), m, k, k, n);
    }
    if (roles.batches > 1) note.message += sformat(", in {} batches or slices", roles.batches);
    describe_extras(probe, form, scale, note);

    for (const Operand& operand : {left, right}) {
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
        note.lesson = "03_index_math";
    }
    return note;
}

}  // namespace clinic::checker
