#include "checker/trace/traced_terms.hpp"

#include <cmath>

#include "checker/findings/describe.hpp"
#include "checker/product/terms.hpp"
#include "simulator/runtime/symbols.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

/// `feed_line` is where a warp loads this input for the tensor cores; 0 without them.
Factor factor_of(const sim::Launch& launch, const FactorPath& path, const MatrixView& matrix,
                 int feed_line) {
    if (path.is_zero) return {std::nullopt, 0, 0, SharedHop{}};
    if (path.code == 0) return {};
    Factor factor{std::nullopt, path.value, place_of(path.code).line, std::nullopt};
    if (path.origin != 0) factor.element = matrix.cell_at(path.origin);
    if (path.array == nullptr || path.loader_code == 0) return factor;

    if (feed_line != 0) factor.line = feed_line;
    std::string subscripts = sim::subscripts_of(*path.array, path.slot);
    if (subscripts.empty()) subscripts = sformat("[{}]", path.slot_index);
    factor.via = {path.array->name + subscripts, launch.thread_id(path.loader).thread,
                  place_of(path.loader_code).line};
    return factor;
}

/// The share of a term that TF32, or a conversion on the way to the tensor cores, may cut off.
double share_cut_off(const sim::Launch& launch, ElementType input) {
    if (!launch.tensor) return 0;
    const ElementType factors = launch.tensor->factors;
    if (factors == input && factors != ElementType::float32) return 0;
    return lost_by_cutting(is_short_float(factors) ? factors : ElementType::float16);
}

void add_terms(CellTrace& cell, const FollowedSum& sum, const sim::Launch& launch,
               const Operands& operands) {
    const double lost_share = share_cut_off(launch, operands.a.numbers.type);
    std::array<int, 2> feed_lines{};
    if (const auto& feeds = sum.feeds)
        feed_lines = {(*feeds)[0].site.place().line, (*feeds)[1].site.place().line};
    int step = 0;
    for (std::size_t i = 0; i < sum.terms.size(); ++i) {
        const auto& [factors, stage] = sum.terms[i];
        if (i > 0 && stage != sum.terms[i - 1].stage) ++step;
        cell.terms.push_back({factor_of(launch, factors[0], operands.a, feed_lines[0]),
                              factor_of(launch, factors[1], operands.b, feed_lines[1]), step});
        if (lost_share > 0)
            cell.rounding += lost_share * std::abs(factors[0].value * factors[1].value);
    }
}

}  // namespace

void recover_terms(sim::Launch& launch, const Operands& operands, std::vector<CellTrace>& cells) {
    if (operands.a.numbers.region == nullptr || operands.b.numbers.region == nullptr) return;
    Sample written;
    for (const CellTrace& cell : cells) {
        if (!cell.writers.empty()) written[operands.c.element_at(cell.cell)] = cell.value;
    }
    std::vector<Numbers> others = inputs_of(launch);
    std::erase_if(others,
                  [](const Numbers& input) { return input.size() < 2 || input.are_integers(); });
    const FollowedSums sums = follow_sums(launch, operands, others, written);

    for (CellTrace& cell : cells) {
        cell.rounding = short_rounding(operands.c.numbers.type, cell.value);
        if (launch.tensor && !cell.writers.empty())
            cell.tensor_line = launch.tensor->site.place().line;
        if (const auto sum = sums.find(operands.c.element_at(cell.cell)); sum != sums.end())
            add_terms(cell, sum->second, launch, operands);
    }
}

}  // namespace clinic::checker
