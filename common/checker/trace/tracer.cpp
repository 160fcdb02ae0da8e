#include "checker/trace/tracer.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "checker/findings/describe.hpp"
#include "checker/findings/summary.hpp"
#include "checker/shadow/writers.hpp"
#include "checker/trace/traced_terms.hpp"
#include "simulator/runtime/block.hpp"
#include "simulator/runtime/replay.hpp"

namespace clinic::checker {
namespace {

constexpr std::int64_t most_patches_across = 64;
constexpr std::size_t most_strays = 1024;

/// The addresses beside each region that a launch touched.
using Strays = std::map<sim::Region*, std::set<std::uintptr_t>>;

Xyz xyz(const dim3& size) {
    return {size.x, size.y, size.z};
}

Trace outline(const sim::Launch& launch) {
    Trace trace;
    trace.kernel = launch.configuration.kernel;
    const sim::Place place = launch.site.place();
    if (place.file != nullptr) trace.file = place.file->name;
    trace.line = place.line;
    trace.grid = xyz(launch.configuration.grid);
    trace.block = xyz(launch.configuration.block);
    return trace;
}

/// Picks the matrices by what the launch did with them, or where it did nothing, by their order.
Operands operands_of(const sim::Launch& launch) {
    std::vector<Numbers> inputs = inputs_of(launch);
    std::vector<Numbers> outputs = outputs_of(launch);
    std::erase_if(inputs, [](const Numbers& input) {
        return input.size() == 1 && input.region->space == sim::Space::variable;
    });
    for (const sim::PointerArgument& pointer : launch.pointers) {
        sim::Region* region = pointer.region;
        if (region == nullptr || launch.use_of(*region) != nullptr || !region->type) continue;
        (inputs.size() < 2 ? inputs : outputs).push_back({region, *region->type});
    }
    const auto nth = [](const std::vector<Numbers>& all, std::size_t i) {
        return i < all.size() ? all[i] : Numbers{};
    };
    const bool squares = inputs.size() == 1 && !outputs.empty() && launch_summary().shape.k > 0;
    return {{nth(inputs, 0)}, {nth(inputs, squares ? 0 : 1)}, {nth(outputs, 0)}};
}

/// Gives each matrix its rows and columns, in the order they are stored.
void lay_out(Operands& operands, const std::optional<ProductSpec>& spec,
             OutputHistories& histories) {
    auto& [a, b, c] = operands;
    std::optional<Shape> shape;
    if (spec) shape = spec->shape;
    if (!shape && launch_summary().shape.k > 0) shape = launch_summary().shape;
    if (!shape && a.numbers.region != nullptr && b.numbers.region != nullptr &&
        c.numbers.region != nullptr) {
        const std::vector<DenseForm> dense = dense_forms(a.numbers, b.numbers, c.numbers);
        if (!dense.empty()) shape = dense.front().shape;
    }
    // In a column-major product, the input that comes second is the one on the left.
    if (shape && a.numbers.region != nullptr && b.numbers.region != nullptr &&
        shape->m != shape->n && b.numbers.size() == shape->m * shape->k &&
        a.numbers.size() == shape->k * shape->n)
        std::swap(a, b);

    const auto set = [](MatrixView& view, std::int64_t cols) {
        const sim::Region* region = view.numbers.region;
        if (region == nullptr) return;
        view.cols = cols > 0 ? cols : std::max<std::int64_t>(view.numbers.size(), 1);
        view.pitch =
            region->pitch != 0 ? view.numbers.index_of(region->base + region->pitch) : view.cols;
    };
    set(a, shape ? shape->k : 0);
    set(b, shape ? shape->n : 0);
    set(c, shape ? shape->n : 0);
    if (c.numbers.region != nullptr)
        c.pitch = std::max(c.pitch, histories[*c.numbers.region].product.row_step);
}

TracedMatrix describe_matrix(const MatrixView& view, const Strays& strays) {
    if (view.numbers.region == nullptr) return {};
    TracedMatrix matrix{name_of(*view.numbers.region),
                        (view.numbers.size() + view.pitch - 1) / view.pitch,
                        view.cols,
                        {},
                        0};
    const auto beside = strays.find(view.numbers.region);
    if (beside == strays.end()) return matrix;
    matrix.stray_count = std::ssize(beside->second);
    for (const std::uintptr_t address : beside->second) {
        if (matrix.strays.size() < most_strays) matrix.strays.push_back(view.cell_at(address));
    }
    return matrix;
}

/// Fills in the patches, and returns the first cell that several threads wrote.
std::optional<Cell> map_writers(Trace& trace, const sim::Launch& launch, const MatrixView& c) {
    const auto divide_up = [](std::int64_t x, std::int64_t y) { return (x + y - 1) / y; };
    trace.patch_rows = std::max<std::int64_t>(1, divide_up(trace.c.rows, most_patches_across));
    trace.patch_cols = std::max<std::int64_t>(1, divide_up(trace.c.cols, most_patches_across));
    const std::int64_t across = divide_up(trace.c.cols, trace.patch_cols);
    trace.patches.resize(divide_up(trace.c.rows, trace.patch_rows) * across);

    std::optional<Cell> contested;
    for (std::int64_t row = 0; row < trace.c.rows; ++row) {
        for (std::int64_t col = 0; col < trace.c.cols; ++col) {
            const std::vector<std::uint32_t> writers =
                trace.refused ? std::vector<std::uint32_t>{}
                              : writers_of(c.numbers, row * c.pitch + col);
            Patch& patch = trace.patches[row / trace.patch_rows * across + col / trace.patch_cols];
            patch.unwritten += writers.empty() ? 1 : 0;
            patch.contested += writers.size() > 1 ? 1 : 0;
            if (!patch.writer && !writers.empty()) patch.writer = launch.thread_id(writers.back());
            if (!contested && writers.size() > 1) contested = Cell{row, col};
        }
    }
    return contested;
}

/// All the numbers below `count`, or about eight from the first to the last.
std::vector<std::int64_t> spread(std::int64_t count, bool all) {
    constexpr std::int64_t few = 8;
    const std::int64_t taken = all ? count : std::min(count, few);
    std::vector<std::int64_t> numbers(taken);
    for (std::int64_t i = 1; i < taken; ++i) numbers[i] = i * (count - 1) / (taken - 1);
    return numbers;
}

std::vector<CellTrace> wanted_cells(const TraceRequest& request, const Trace& trace,
                                    const std::optional<Cell>& contested) {
    std::set<Pair> cells;
    const std::optional<Cell>& asked = request.cell;
    if (asked && asked->row >= 0 && asked->row < trace.c.rows && asked->col >= 0 &&
        asked->col < trace.c.cols)
        cells.emplace(asked->row, asked->col);
    if (request.many_cells) {
        constexpr std::int64_t most_terms = 70'000;
        const bool small = trace.patch_rows * trace.patch_cols == 1 &&
                           trace.c.rows * trace.c.cols * trace.a.cols <= most_terms;
        for (const std::int64_t row : spread(trace.c.rows, small)) {
            for (const std::int64_t col : spread(trace.c.cols, small)) cells.emplace(row, col);
        }
        for (const std::optional<Cell>& cell : {contested, trace.blamed}) {
            if (cell) cells.emplace(cell->row, cell->col);
        }
    }
    std::vector<CellTrace> traces;
    traces.reserve(cells.size());
    for (const auto& [row, col] : cells) traces.push_back({{row, col}, {}, 0, {}});
    return traces;
}

void follow_cells(Trace& trace, sim::Launch& launch, const Operands& operands) {
    const MatrixView& c = operands.c;
    for (CellTrace& cell : trace.cells) {
        const std::int64_t element = cell.cell.row * c.pitch + cell.cell.col;
        const std::vector<std::uint32_t> writers = writers_of(c.numbers, element);
        for (std::size_t i = writers.size() - std::min(writers.size(), most_writers);
             i < writers.size(); ++i)
            cell.writers.push_back(launch.thread_id(writers[i]));
        if (!writers.empty()) cell.value = c.numbers.get(element);
    }
    const std::optional<std::string> answer = sim::experiment(launch, [&] {
        SimulationResult carrier;
        carrier.trace.emplace().cells = trace.cells;
        recover_terms(launch, operands, carrier.trace->cells);
        return encode(carrier);
    });
    if (answer) trace.cells = decode_result(*answer).trace.value_or(trace).cells;
}

class Tracer final : public sim::Observer {
public:
    Tracer(const TraceRequest& request, const std::optional<ProductSpec>& spec,
           OutputHistories& histories)
        : request_(request), spec_(spec), histories_(histories) {}

private:
    void on_launch_begin(const sim::Launch& /*launch*/) override {
        strays_.clear();
        stray_writers_.clear();
    }

    void on_stray(const sim::Access& access, sim::Stray why) override {
        if (why != sim::Stray::outside || sim::running == nullptr) return;
        strays_[access.region].insert(access.address);
        if (access.touch == sim::Touch::read) return;
        std::set<std::uint32_t>& threads = stray_writers_[access.region];
        const std::uint32_t size = sim::current_launch->cluster_threads();
        if (threads.empty() || *threads.begin() / size == sim::running->number / size)
            threads.insert(sim::running->number);
    }

    void on_refused_launch(const sim::Launch& launch,
                           const sim::Objection& /*objection*/) override {
        if (std::exchange(settled_, true)) return;
        strays_.clear();
        Trace trace = outline(launch);
        trace.refused = true;
        fill_in(trace, launch);
        result().trace = trace;
    }

    void on_launch_end(sim::Launch& launch) override {
        if (settled_ || launch.recalled) return;
        settled_ = launch_broke_a_rule() || launch_summary().verdict == Verdict::wrong;
        if (!settled_ && result().trace && launch.accesses <= most_accesses_) return;
        most_accesses_ = launch.accesses;

        Trace trace = outline(launch);
        trace.suspect = settled_;
        trace.idle_threads =
            static_cast<std::int64_t>(launch.clusters() * launch.cluster_threads()) -
            writing_threads();
        const Operands operands = fill_in(trace, launch);
        if (!trace.cells.empty() && launch.finished) follow_cells(trace, launch, operands);
        result().trace = trace;
    }

    Operands fill_in(Trace& trace, const sim::Launch& launch) const {
        Operands operands = operands_of(launch);
        lay_out(operands, spec_, histories_);
        trace.a = describe_matrix(operands.a, strays_);
        trace.b = describe_matrix(operands.b, strays_);
        trace.c = describe_matrix(operands.c, strays_);
        if (!trace.refused && operands.c.numbers.region != nullptr)
            add_faults(trace, launch, *operands.c.numbers.region);
        const std::optional<Cell> contested = map_writers(trace, launch, operands.c);
        trace.cells = wanted_cells(request_, trace, contested);
        return operands;
    }

    void add_faults(Trace& trace, const sim::Launch& launch, sim::Region& c) const {
        if (const auto threads = stray_writers_.find(&c); threads != stray_writers_.end()) {
            for (const std::uint32_t thread : threads->second)
                trace.stray_writers.push_back(launch.thread_id(thread));
        }
        if (launch_summary().verdict != Verdict::wrong) return;
        const ProductResult& product = histories_[c].product;
        if (product.other_storage) trace.suspect = false;
        const std::optional<Cell>& cell = product.wrong_cell;
        if (cell && cell->row < trace.c.rows && cell->col < trace.c.cols) trace.blamed = cell;
    }

    TraceRequest request_;
    std::optional<ProductSpec> spec_;
    OutputHistories& histories_;
    Strays strays_;
    std::map<sim::Region*, std::set<std::uint32_t>> stray_writers_;
    std::uint64_t most_accesses_ = 0;
    bool settled_ = false;
};

}  // namespace

sim::Observer* tracer(const TraceRequest& request, const std::optional<ProductSpec>& spec,
                      OutputHistories& histories) {
    return new Tracer(request, spec, histories);
}

}  // namespace clinic::checker
