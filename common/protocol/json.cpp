#include <nlohmann/json.hpp>

#include "protocol/simulation.hpp"
#include "protocol/verdict.hpp"

template <typename T>
struct nlohmann::adl_serializer<std::optional<T>> {
    static void to_json(json& out, const std::optional<T>& value) {
        if (value) out = *value;
    }
    static void from_json(const json& in, std::optional<T>& value) {
        if (!in.is_null()) value = in.get<T>();
    }
};

/// JSON has no NaN or infinity, and writes null for them.
template <>
struct nlohmann::adl_serializer<double> {
    static void to_json(json& out, double value) { nlohmann::to_json(out, value); }
    static void from_json(const json& in, double& value) {
        value = std::numeric_limits<double>::quiet_NaN();
        if (!in.is_null()) nlohmann::from_json(in, value);
    }
};

namespace clinic {

// Not the library's macro for enums: its static table is gone by the time a simulated program,
// as it ends, writes its result.
void to_json(nlohmann::json& out, Severity severity) {
    out = name_of(severity);
}

void from_json(const nlohmann::json& in, Severity& severity) {
    for (const Severity candidate : {Severity::error, Severity::warning, Severity::note}) {
        if (in == name_of(candidate)) severity = candidate;
    }
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Finding, kind, severity, file, line, message, source, details,
                                   advice, lesson)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Xyz, x, y, z)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ThreadId, block, thread)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Cell, row, col)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TracedMatrix, name, rows, cols, strays, stray_count)

// A trace may hold 100,000 factors, so each is one flat list, which is several times quicker than
// nested objects: value, line, row and column, and then its stop in shared memory if it made one.
void to_json(nlohmann::json& out, const Factor& factor) {
    out = nlohmann::json::array();
    auto& fields = out.get_ref<nlohmann::json::array_t&>();
    const auto add = [&](const auto&... values) { (fields.emplace_back(values), ...); };
    fields.reserve(10);
    add(factor.value, factor.line);
    factor.element ? add(factor.element->row, factor.element->col) : add(nullptr, nullptr);
    if (const auto& via = factor.via) {
        add(via->slot, via->loader.x, via->loader.y, via->loader.z, via->line);
    }
}

void from_json(const nlohmann::json& in, Factor& factor) {
    factor = {std::nullopt, in.at(0).get<double>(), in.at(1).get<int>(), std::nullopt};
    if (!in.at(2).is_null()) factor.element = Cell{in.at(2), in.at(3)};
    if (in.size() > 4) factor.via = SharedHop{in.at(4), {in.at(5), in.at(6), in.at(7)}, in.at(8)};
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Term, a, b, step)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CellTrace, cell, writers, value, terms, rounding, tensor_line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Patch, unwritten, contested, writer)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Trace, kernel, file, line, grid, block, refused, a, b, c,
                                   idle_threads, patch_rows, patch_cols, patches, cells,
                                   stray_writers, blamed, suspect)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Shape, m, n, k)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TraceRequest, cell, many_cells)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Layout, type, row_step, col_step, batch_step)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProductSpec, shape, a, b, c, sum, alpha, beta, batches)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Parameter, kind, type, is_input, name, value, by_address)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Geometry, grid, block, shared_bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Entry, name, function, invoker, parameters, geometry, shape,
                                   file, line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SimulationRequest, result_file, trace, progress, block_seconds,
                                   multiprocessors, failing_call, idle_kernels, spec, may_sample,
                                   judge_products, ask_nvcc, call, record)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Moved, holds, row, col)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Interval, begin, end)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BlockReach, rows, cols, terms, stored_rows, stored_cols)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Transfer, load, shared, barriers, values)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Loaded, element, times)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FollowedBlock, thread, loaded, zeros, whole)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WarpLoad, array, shared, bytes, offsets, together, cost, least)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TensorCall, m, n, k, count, a, b, sums)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TensorBox, of, rows, cols, block, place)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Recording, blocks, first, last, costliest, tensor, boxes,
                                   copier_multiplies)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LineCounts, line, shared, write, requests, cost, least, bytes,
                                   overlapped_bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LaunchSummary, kernel, threads, global_loads, global_load_bytes,
                                   shared_loads, global_stores, read_outside, stores_outside,
                                   blocks, barriers, async_copies, bulk_global_loads,
                                   bulk_shared_loads, mma_terms, wmma_terms, dynamic_shared_bytes,
                                   clock_seconds, verdict, shape, lines, recording)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(KernelResult, name, verdict, text, shape, blocks, blocks_checked,
                                   in_part, by_witnesses)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SimulationResult, findings, launches, launch_count, trace,
                                   kernels, left_out, entries, caught_at, unsupported)

namespace {

/// Source lines may hold bytes that are not UTF-8, such as comments in GBK.
std::string dump(const nlohmann::json& json) {
    return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// A report names a lesson only where there is one.
nlohmann::json for_a_report(const std::vector<Finding>& findings) {
    nlohmann::json list = findings;
    for (nlohmann::json& finding : list) {
        if (finding["lesson"].get_ref<const std::string&>().empty()) finding.erase("lesson");
    }
    return list;
}

}  // namespace

std::string encode(const SimulationRequest& request) {
    return dump(request);
}

std::string encode(const SimulationResult& result) {
    return dump(result);
}

std::string encode(const std::vector<Finding>& findings) {
    return dump(for_a_report(findings));
}

SimulationRequest decode_request(const std::string& json) {
    return nlohmann::json::parse(json).get<SimulationRequest>();
}

SimulationResult decode_result(const std::string& json) {
    return nlohmann::json::parse(json).get<SimulationResult>();
}

std::string report_json(const SimulationResult& result, int exit_status) {
    using Json = nlohmann::json;
    Json kernels = Json::array();
    for (const KernelResult& kernel : result.kernels) {
        Json& entry = kernels.emplace_back(Json{{"name", kernel.name},
                                                {"verdict", name_of(kernel.verdict)},
                                                {"blocks", kernel.blocks},
                                                {"blocks_checked", kernel.blocks_checked}});
        if (kernel.shape)
            entry.update({{"m", kernel.shape->m}, {"n", kernel.shape->n}, {"k", kernel.shape->k}});
        if (kernel.verdict == Verdict::right) entry["product"] = kernel.text;
        if (!kernel.call.empty()) entry["call"] = kernel.call;
        if (!kernel.rule.empty()) entry.update({{"rule", kernel.rule}, {"shapes", kernel.shapes}});
        if (entry["verdict"] == "unjudged") entry["reason"] = kernel.text;
    }
    const Json report{{"verdict", name_of(verdict_on(result))},
                      {"kernels", kernels},
                      {"findings", for_a_report(result.findings)},
                      {"launches", result.launch_count},
                      {"left_out", result.left_out},
                      {"program_exit_status", exit_status}};
    return dump(report) + "\n";
}

}  // namespace clinic
