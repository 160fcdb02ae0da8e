#include "entries/no_main.hpp"

#include <algorithm>

#include "entries/examine.hpp"
#include "entries/roles.hpp"
#include "harness/builder.hpp"
#include "report/text/columns.hpp"
#include "support/format.hpp"
#include "support/pattern.hpp"
#include "support/progress.hpp"

namespace clinic {
namespace {

/// Some twenty seconds' worth. A function usually needs a twentieth of it.
constexpr double work_for_each_function = 4e8;

bool launches(const sim::DefinedFunction& function) {
    return std::ranges::any_of(function.words, [](const std::string& word) {
        return matches_any(word, "CLINIC_KERNEL cudaLaunchKernel* cublas?gem* cublasGemm*");
    });
}

/// In a comment, or by a name such as `B_t`.
bool speaks_of_transposing(const std::string& text) {
    return matches_any(text,
                       "*[Tt]ranspos* *[Cc]ol?[Mm]ajor* *[Cc]ol[Mm]ajor* *[Cc]olumn?[Mm]ajor* "
                       "*.row.col*") ||
           std::ranges::any_of(sim::tokenize(text).code, [](const sim::Token& token) {
               return matches_any(token.text, "[ABab]_[Tt] [ABab]T [AB]t *_nt *_tn *NT *TN");
           });
}

/// A template may have been given arguments in the file, have defaults, or want only a type.
std::vector<std::string> names_for(const sim::DefinedFunction& function, bool has_half) {
    if (!function.is_template) return {function.name};
    std::vector<std::string> names(function.instances.begin(), function.instances.end());
    for (std::string& arguments : names) arguments.insert(0, function.name);
    if (!names.empty()) return names;
    // A fragment of floats would not compile.
    if (has_half && function.uses({"mma_sync", "mma.sync"}) && !function.uses({"tf32"}))
        return {function.name + "<>", function.name + "<__half>",
                function.name + "<__half, float>"};
    return {function.name + "<>", function.name + "<float>"};
}

}  // namespace

EntryProgram::EntryProgram(sim::Build build, EntryOptions options) : options_(std::move(options)) {
    build.forgive_missing = true;
    build.judge_text = true;
    const std::string file = build.sources.front().string();
    // Only what the first source can see can be offered.
    for (std::size_t i = 0; i < build.sources.size() && candidates_.empty(); ++i) {
        std::swap(build.sources.front(), build.sources[i]);
        list_candidates(sim::read_contents(build));
    }
    std::stable_partition(candidates_.begin(), candidates_.end(),
                          [](const Candidate& one) { return !one.function.is_kernel; });
    try {
        build_worker(build);
    } catch (const BadInput&) {
        // A template's body need not compile with a type that we have guessed.
        if (!drop_guessed_types()) throw;
        build_worker(build);
    }
    for (Candidate& candidate : candidates_) {
        if (const auto adapter = adapter_for(candidate))
            candidate.function.parameters = adapter->parameters;
    }
    if (!candidates_.empty()) return;
    if (!passed_over_.empty())
        throw BadInput(sformat("--entry names {}, but {} has only {}", bare_name(options_.entry),
                               file, listed(passed_over_)));
    throw BadInput(
        sformat("{} has no main function and no kernel: name the file that has one", file));
}

std::optional<StructAdapter> EntryProgram::adapter_for(const Candidate& candidate) const {
    // The sizes of a struct that is stored transposed may be either way round.
    if (speaks_of_transposing_) return std::nullopt;
    return struct_adapter_for(candidate.function);
}

void EntryProgram::build_worker(sim::Build build) const {
    int count = 0;
    const auto offer = [&](const std::string& call) {
        build.epilogue += sformat("static const bool clinic_offer_{} = {};\n", count++, call);
    };
    for (const Candidate& candidate : candidates_) {
        if (const auto adapter = adapter_for(candidate)) {
            offer(sformat("::clinic_sim::offer_function(\"{}\", +{})", candidate.function.name,
                          adapter->lambda));
        } else {
            for (const std::string& name : candidate.names)
                offer(sformat("CLINIC_OFFER({})", name));
        }
    }
    build_simulated_worker(build, folder_.path() / "worker");
}

bool EntryProgram::drop_guessed_types() {
    bool dropped = false;
    for (auto& [function, names] : candidates_) {
        // The first name of such a template has no arguments at all.
        if (!function.instances.empty() || names.size() < 2) continue;
        names.resize(1);
        dropped = true;
    }
    return dropped;
}

void EntryProgram::list_candidates(const sim::Contents& contents) {
    speaks_of_transposing_ = speaks_of_transposing(contents.text);
    const bool has_half = matches_any(contents.text, "*[<\"]mma.h* *cuda_fp16.h* *cuda_bf16.h*");
    for (const sim::DefinedFunction& member : contents.members) {
        // Only the learner can say what arguments its class takes.
        if (options_.entry.ends_with("::" + bare_name(member.name)) && launches(member) &&
            options_.entry.starts_with(member.name.substr(0, member.name.find(':'))))
            candidates_.push_back({member, {options_.entry}});
    }
    for (const sim::DefinedFunction& function : contents.functions) {
        if (!function.is_kernel && !launches(function)) continue;
        if (options_.entry.empty()) {
            // A launch is for a kernel.
            if (function.is_kernel || options_.launch == LaunchText{})
                candidates_.push_back({function, names_for(function, has_half)});
        } else if (bare_name(options_.entry) == bare_name(function.name)) {
            const std::size_t arguments = options_.entry.find('<');
            candidates_.push_back(
                {function, arguments == std::string::npos
                               ? names_for(function, has_half)
                               : std::vector{function.name + options_.entry.substr(arguments)}});
        } else {
            passed_over_.push_back(function.name);
        }
    }
}

SimulationResult EntryProgram::judge() {
    // With no job, the worker only says what it has and what its text shows.
    const sim::Simulation listing = sim::simulate({{folder_.path() / "worker"}}, quick_request());
    throw_if_interrupted();
    result_.findings = listing.result.findings;
    ProgressBar bar("trying shapes");
    for (std::size_t i = 0; i < candidates_.size(); ++i) {
        bar.update(static_cast<double>(i) / static_cast<double>(candidates_.size()));
        judge_candidate(candidates_[i], listing.result.entries);
    }
    if (std::ranges::any_of(result_.kernels,
                            [](const KernelResult& kernel) { return kernel.shape.has_value(); }))
        result_.unsupported.clear();
    if (result_.kernels.empty() && result_.unsupported.empty() && !has_error(result_.findings)) {
        const Finding& place = candidates_.front().function.place;
        throw BadInput(
            sformat("{}:{}: {} does not take three arrays and their sizes: call it from a main",
                    place.file, place.line, candidates_.front().function.name));
    }
    return result_;
}

void EntryProgram::judge_candidate(const Candidate& candidate, const std::vector<Entry>& entries) {
    const sim::DefinedFunction& function = candidate.function;
    const std::string name = bare_name(function.name);
    const auto has_a_line = [&](const KernelResult& kernel) {
        return bare_name(kernel.name) == name;
    };
    if (function.is_kernel && std::ranges::any_of(result_.kernels, has_a_line)) return;

    std::string obstacle =
        function.is_template
            ? sformat("it is a template: say --entry '{}<...>', with your values for {}",
                      function.name, listed(function.template_parameters))
            : "several functions have its name: call the one to judge from a function of three "
              "arrays and their sizes";
    if (options_.entry.find('<') != std::string::npos)
        obstacle = "those template arguments fit no function of its name, or several";
    // A thread that adds many terms has a loop, and threads that add one each have a grid of them.
    bool may_be_a_product =
        function.uses({"for", "while", "mma_sync", "mma.sync", "blockIdx.y", "threadIdx.y"});
    for (const Entry& entry : entries) {
        if (std::ranges::count(candidate.names, entry.name) == 0) continue;
        std::optional<TestSubject> subject = subject_of(function, entry, folder_.path() / "worker");
        if (!subject) continue;
        obstacle = why_not_callable(subject->entry);
        if (obstacle.empty()) {
            judge_entry(*subject);
            if (function.instances.empty()) return;
            continue;
        }
        obstacle += ": launch it from a main, or from a function of three arrays and their sizes";
        may_be_a_product &=
            std::ranges::count_if(entry.parameters, [](const Parameter& one) {
                return one.kind == ParameterKind::array || one.kind >= ParameterKind::handle;
            }) >= 3;
    }
    if (!obstacle.empty()) leave_uncalled(function, obstacle, may_be_a_product);
}

void EntryProgram::leave_uncalled(const sim::DefinedFunction& function, const std::string& obstacle,
                                  bool may_be_a_product) {
    const bool is_asked_for = function.is_kernel || !options_.entry.empty();
    if (!is_asked_for || covered_.contains(bare_name(function.name))) return;
    const auto kernels = std::ranges::count_if(
        candidates_, [](const Candidate& one) { return one.function.is_kernel; });
    const bool is_the_only_hope = candidates_.size() == 1 || kernels == 1;
    if (is_the_only_hope && result_.kernels.empty()) {
        throw BadInput(sformat("{}:{}: cannot call {}, for {}", function.place.file,
                               function.place.line, function.name, obstacle));
    }
    if (may_be_a_product)
        result_.kernels.push_back({function.name, Verdict::unjudged, obstacle});
    else
        result_.kernels.push_back({function.name, Verdict::none, "it is no matrix product"});
}

void EntryProgram::judge_entry(TestSubject subject) {
    subject.given = options_.launch;
    subject.speaks_of_transposing = speaks_of_transposing_;
    subject.work_left = work_for_each_function;
    if (!subject.function.is_kernel && subject.given != LaunchText{})
        throw BadInput(sformat("--grid and --block are for a kernel, but {} makes its own launch",
                               subject.entry.name));
    EntryResult examination;
    try {
        examination = examine(subject, options_.size, options_.command);
    } catch (const CannotRun& limit) {
        if (result_.unsupported.empty()) result_.unsupported = limit.what();
        examination.summary = {subject.entry.name, Verdict::unjudged, limit.what()};
    }
    const bool is_first_error = has_error(examination.findings) && !has_error(result_.findings);
    if (examination.shown && (!shown_ || is_first_error)) shown_ = {subject, *examination.shown};
    result_.launch_count += examination.launches;
    for (const Finding& finding : examination.findings) {
        const auto is_same = [&](const Finding& other) {
            return std::tie(other.kind, other.file, other.line) ==
                   std::tie(finding.kind, finding.file, finding.line);
        };
        if (std::ranges::none_of(result_.findings, is_same)) result_.findings.push_back(finding);
    }

    // A host function that could not be judged leaves its kernels to be tried alone.
    const bool judged = examination.summary.shape.has_value();
    if (!subject.function.is_kernel && !judged && options_.entry.empty() &&
        !examination.kernels.empty())
        return;
    covered_.insert(subject.function.words.begin(), subject.function.words.end());
    // The verdict goes under the name of the kernel that does the work.
    if (judged && !subject.function.is_kernel && !examination.kernels.empty())
        examination.summary.name = examination.kernels.front();
    result_.kernels.push_back(examination.summary);
    for (std::size_t i = 1; i < examination.kernels.size(); ++i) {
        result_.kernels.push_back(
            {examination.kernels[i], Verdict::none,
             sformat("it is one step of {}, which was judged as a whole", subject.entry.name)});
    }
}

}  // namespace clinic
