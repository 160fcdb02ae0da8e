/// @file
/// `product`: what a library's product computes. cuBLAS stores matrices by columns and most
/// programs store them by rows, so it is said both ways.
#include <algorithm>
#include <set>

#include "checker/findings/findings.hpp"
#include "checker/findings/operands.hpp"
#include "checker/product/output_history.hpp"
#include "checker/rules/rules.hpp"
#include "simulator/runtime/call.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

/// What to call the two inputs and the output.
struct TermNames {
    std::string a;
    std::string b;
    std::string c;
};

TermNames term_names(const sim::LibraryWork& work) {
    const auto first_with = [&](std::string_view role, std::string_view other_role) {
        for (const sim::LibraryOperand& operand : work.operands) {
            if (operand.kind == sim::OperandKind::table) continue;
            if (operand.role == role || operand.role == other_role) return operand;
        }
        return sim::LibraryOperand{};
    };
    const sim::LibraryOperand a = first_with("A", "A");
    const sim::LibraryOperand b = first_with("B", "x");
    const sim::LibraryOperand c = first_with("C", "y");
    // Two parts of one buffer, or two buffers from one helper, would go by the same name.
    if (name_of(a) == name_of(b) && a.address != b.address) return {a.role, b.role, c.role};
    return {name_of(a), name_of(b), name_of(c)};
}

std::string factor_text(const std::string& name, bool transposed) {
    return transposed ? sformat("transpose({})", name) : name;
}

std::string describe_product(const sim::LibraryWork& work, const sim::LibraryProduct& product) {
    const ProductSpec& spec = product.spec;
    const auto [m, n, k] = spec.shape;
    const TermNames names = term_names(work);
    const std::string old = spec.beta == 1 ? names.c : sformat("{:g} × {}", spec.beta, names.c);
    if (k == 0) return sformat("{}, since alpha or k is 0", old);

    const auto scaled = [&](const std::string& left, const std::string& right) {
        return sformat("{}{} × {}{}", spec.alpha == 1 ? "" : sformat("{:g} × ", spec.alpha), left,
                       right, spec.beta == 0 ? "" : " + " + old);
    };
    const std::string a = factor_text(names.a, product.a_transposed);
    const std::string b = factor_text(names.b, product.b_transposed);
    const std::int64_t count = spec.batches * std::ssize(product.addresses);
    const std::string by_columns =
        sformat("{}, {}×{} by {}×{}, {}stored by columns", scaled(a, b), m, k, k, n,
                count == 1 ? "" : sformat("{} times, ", count));
    if (product.of_vectors) {
        return sformat("{}; for a matrix stored by rows that is {}", by_columns,
                       scaled(factor_text(names.a, !product.a_transposed), b));
    }
    std::string text =
        sformat("{}; for arrays stored by rows that is {}", by_columns, scaled(b, a));
    if (m != n) text += sformat(", {}×{} by {}×{}", n, k, k, m);
    if (product.a_transposed && product.b_transposed && spec.beta == 0)
        text += sformat(", the transpose of {}", scaled(names.a, names.b));
    return text;
}

/// What a library writes is an output, like a kernel's.
void remember_output(OutputHistory& output, const char* name, const sim::LibraryOperand& operand) {
    ++output.different_launches;
    output.accumulated |= operand.read;
    output.kernel = name;
    output.by_library = true;
    output.product = {};
    output.product.padded = !operand.is_dense();
}

class LibraryProductCheck final : public sim::Observer {
public:
    explicit LibraryProductCheck(OutputHistories& histories) : histories_(histories) {}

private:
    void on_refused_call(const sim::LibraryRefusal& refusal) override {
        if (refusal.is_product) record_once({refusal.name, Verdict::wrong, refusal.reason});
    }

    void on_library_work(const sim::LibraryWork& work) override {
        for (const sim::LibraryOperand& operand : work.operands) {
            if (operand.written && operand.is_reachable())
                remember_output(histories_[*operand.region], work.name, operand);
        }
        if (!work.product) return;
        const Shape shape = work.product->spec.shape;
        if (std::ranges::count(work.operands, sim::OperandFlaw::wrong_type,
                               &sim::LibraryOperand::flaw) > 0) {
            return record_once({work.name, Verdict::wrong, "it misreads alpha or beta", shape});
        }
        if (work.is_flawed()) {
            return record_once(
                {work.name, Verdict::wrong, "it is given memory that it cannot use", shape});
        }
        const std::string text = describe_product(work, *work.product);
        record_once(shape.k == 0
                        ? KernelResult{work.name, Verdict::none, "it only computes " + text}
                        : KernelResult{work.name, Verdict::right, text, shape});
        report(finding_at(sim::current_call().site.place(), Severity::note, "product",
                          sformat("{} computes {}", work.name, text)));
    }

    void record_once(const KernelResult& verdict) {
        if (recorded_.emplace(verdict.name, verdict.text).second) record_verdict(verdict);
    }

    OutputHistories& histories_;
    std::set<std::pair<std::string, std::string>> recorded_;
};

}  // namespace

sim::Observer* library_product_check(OutputHistories& histories) {
    return new LibraryProductCheck(histories);
}

}  // namespace clinic::checker
