#include "checker/product/replayed_footprints.hpp"

#include <algorithm>
#include <set>

#include "checker/arithmetic/coverage.hpp"
#include "checker/arithmetic/form_classes.hpp"
#include "checker/findings/describe.hpp"
#include "checker/product/replayer.hpp"
#include "checker/shadow/writers.hpp"
#include "simulator/runtime/replay.hpp"
#include "simulator/runtime/symbols.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

/// Collects a Footprint while it lives. Accesses that stray come to it as an observer.
class FootprintRecorder final : public sim::Observer {
public:
    explicit FootprintRecorder(const Matrices& matrices) : matrices_(matrices) {
        sim::observers() = {this};
    }
    ~FootprintRecorder() override { sim::observers().clear(); }

    void see(const sim::Access& access) {
        for (std::size_t i = 0; i < matrices_.size(); ++i) {
            const Numbers& matrix = matrices_[i];
            if (access.region != matrix.region || (access.touch == sim::Touch::read) == (i == 2))
                continue;
            for (std::size_t at = 0; at < access.bytes; at += element_size(matrix.type))
                touched_[i].insert(matrix.index_of(access.address + at));
        }
    }

    [[nodiscard]] Footprint footprint() const {
        Footprint footprint;
        for (std::size_t i = 0; i < footprint.size(); ++i) {
            for (const std::int64_t element : touched_[i])
                footprint[i].append(element, element + 1);
        }
        return footprint;
    }

private:
    void on_stray(const sim::Access& access, sim::Stray /*why*/) override { see(access); }

    const Matrices& matrices_;
    std::array<std::set<std::int64_t>, 3> touched_;
};

/// It lives only inside a sim::experiment().
class ReplayedFootprints final : public Footprints {
public:
    using Footprints::Footprints;

    [[nodiscard]] Footprint of_block(unsigned x, unsigned y) const override {
        dim3& grid = launch.configuration.grid;
        const dim3 real = grid;
        grid = dim3(std::max(real.x, x + 1), std::max(real.y, y + 1));
        const std::uint64_t block = std::uint64_t{y} * grid.x + x;
        FootprintRecorder recorder(matrices);
        sim::rerun(
            launch, {&block, 1}, [&](const sim::Access& access) { recorder.see(access); }, false);
        grid = real;
        return recorder.footprint();
    }

    [[nodiscard]] Footprint of_thread(std::int64_t x, std::int64_t y) const override {
        const dim3& grid = launch.configuration.grid;
        const dim3& block = launch.configuration.block;
        if (x / block.x >= grid.x || y / block.y >= grid.y) return {};
        const std::int64_t thread = (y / block.y * grid.x + x / block.x) * launch.block_threads() +
                                    y % block.y * block.x + x % block.x;
        FootprintRecorder recorder(matrices);
        sim::rerun_thread(launch, thread, [&](const sim::Access& access) { recorder.see(access); });
        return recorder.footprint();
    }

    [[nodiscard]] std::string name(std::size_t matrix) const override {
        return name_of(*matrices[matrix].region);
    }

    [[nodiscard]] bool has_tiles() const override {
        return sim::static_shared_bytes(launch.kernel.function) > 0 || has_shared_memory(launch);
    }
};

/// The sizes that fit the buffers, if the caller or the launch's own arguments bear them out.
std::optional<Shape> shape_meant(const sim::Launch& launch, const std::optional<ProductSpec>& spec,
                                 const Matrices& matrices) {
    const auto& [a, b, c] = matrices;
    const std::vector<DenseForm> forms = dense_forms(a, b, c);
    if (forms.empty()) return std::nullopt;
    const Shape& shape = forms.front().shape;
    if (spec && spec->shape == shape) return shape;
    const auto is_passed = [&](std::int64_t size) {
        return size == 1 || launch.integers.empty() || times_passed(launch, size) > 0;
    };
    const bool passed = is_passed(shape.m) && is_passed(shape.n) && is_passed(shape.k);
    return passed ? std::optional(shape) : std::nullopt;
}

/// Matrices that are stored by columns lie in memory as b × a does by rows.
bool is_stored_by_columns(const Footprints& footprints) {
    const auto [a, b, c] = footprints.of_thread(0, 0);
    const auto steps_by_m = [&](const Cells& cells) {
        return !cells.empty() && cells.front() == footprints.shape.m;
    };
    return !a.empty() && !b.empty() && b.back() < a.back() &&
           (footprints.of_block(0, 0)[2].stride() == footprints.shape.m ||
            steps_by_m(footprints.of_thread(1, 0)[2]) || steps_by_m(footprints.of_thread(0, 1)[2]));
}

}  // namespace

std::optional<Matrices> matrices_of(const sim::Launch& launch, const sim::Region* written) {
    Matrices matrices;
    if (launch.pointers.size() != matrices.size()) return std::nullopt;
    std::set<const sim::Region*> regions;
    for (std::size_t i = 0; i < matrices.size(); ++i) {
        sim::Region* region = launch.pointers[i].region;
        if (region == nullptr || *launch.pointers[i].slot != region->base || region->pitch != 0 ||
            !region->type || !regions.insert(region).second)
            return std::nullopt;
        matrices[i] = {region, *region->type};
    }
    const auto is_written = [&](const Numbers& matrix) {
        const sim::Use* use = launch.use_of(*matrix.region);
        return matrix.region == written || (use != nullptr && use->write_code != 0);
    };
    auto* const output = std::find_if(matrices.begin(), matrices.end() - 1, is_written);
    std::rotate(output, output + 1, matrices.end());
    return matrices;
}

std::optional<Explanation> explain_by_footprints(
    sim::Launch& launch, const std::optional<ProductSpec>& spec,
    const std::optional<Matrices>& matrices,
    const std::function<std::optional<Explanation>(const Footprints&)>& question) {
    // They ask what one block does, and a block of a cluster cannot run without the others.
    if (launch.cluster_blocks() > 1) return std::nullopt;
    const std::optional<Shape> shape =
        matrices ? shape_meant(launch, spec, *matrices) : std::nullopt;
    if (!shape || launch.configuration.grid.z > 1 || launch.configuration.block.z > 1)
        return std::nullopt;
    const std::optional<std::string> answer = sim::experiment(launch, [&]() -> std::string {
        ReplayedFootprints footprints(launch, *matrices, *shape);
        if (!spec && is_stored_by_columns(footprints)) {
            std::swap(footprints.matrices[0], footprints.matrices[1]);
            footprints.by_columns = true;
            std::swap(footprints.shape.m, footprints.shape.n);
        }
        // Three arrays of one size fit a product too, in a kernel that only adds them.
        const bool sums =
            spec || footprints.has_tiles() || footprints.of_thread(0, 0)[0].size() > 1;
        const std::optional<Explanation> found = sums ? question(footprints) : std::nullopt;
        return found ? sformat("{}\n{}\n{}", found->evidence, found->advice, found->lesson) : "";
    });
    if (!answer || answer->empty()) return std::nullopt;
    const std::size_t advice = answer->find('\n') + 1;
    const std::size_t lesson = answer->find('\n', advice) + 1;
    return Explanation{answer->substr(0, advice - 1), answer->substr(advice, lesson - advice - 1),
                       answer->substr(lesson)};
}

std::optional<Explanation> explain_missing_cells(sim::Launch& launch,
                                                 const std::optional<ProductSpec>& spec) {
    return explain_by_footprints(
        launch, spec, matrices_of(launch), [](const Footprints& footprints) {
            const OutputCoverage coverage(footprints);
            return first_answer(coverage,
                                {&OutputCoverage::flat_launch, &OutputCoverage::unused_index,
                                 &OutputCoverage::wrong_step, &OutputCoverage::swapped_grid,
                                 &OutputCoverage::short_grid, &OutputCoverage::swapped_guard,
                                 &OutputCoverage::tight_guard});
        });
}

std::optional<Explanation> explain_shared_cells(sim::Launch& launch,
                                                const std::optional<ProductSpec>& spec,
                                                const sim::Region& region) {
    const std::optional<Matrices> matrices = matrices_of(launch);
    if (!matrices || (*matrices)[2].region != &region) return std::nullopt;
    // If all cells are written, threads that meet on one may be meant to share its sum.
    const bool has_gaps = written_elements((*matrices)[2]).size() < (*matrices)[2].size();
    return explain_by_footprints(launch, spec, matrices, [&](const Footprints& footprints) {
        const OutputCoverage coverage(footprints);
        const std::optional<Explanation> unused = has_gaps ? coverage.unused_index() : std::nullopt;
        return unused
                   ? unused
                   : first_answer(coverage,
                                  {&OutputCoverage::wrong_step, &OutputCoverage::swapped_grid,
                                   &OutputCoverage::swapped_guard, &OutputCoverage::loose_guard});
    });
}

}  // namespace clinic::checker
