#include "simulator/driver/pruning.hpp"

#include <algorithm>

#include "simulator/driver/cuts.hpp"
#include "simulator/driver/edits.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/text.hpp"

namespace clinic::sim {
namespace {

constexpr std::string_view stop_call = "clinic_give_up";

struct PlannedCut {
    Cut cut;
    std::size_t culprit;
    std::string reason;
};

/// clang insists on a loop after `#pragma unroll`.
void erase_loop_pragmas(const TokenizedText& tokens, const Cut& cut, Edits& edits) {
    const char* after = cut.begin == 0 ? nullptr : tokens.code[cut.begin - 1].text.data();
    const char* before = tokens.code[cut.end - 1].text.data();
    for (const std::vector<Token>& directive : tokens.directives) {
        if (directive.size() < 2 || directive[0] != "pragma" ||
            !directive[1].is_any({"unroll", "nounroll"}))
            continue;
        const char* place = directive[0].text.data();
        if (std::less()(after, place) && place < before) edits.erase(directive);
    }
}

std::set<std::string> macros_of(const Sources& sources) {
    std::set<std::string> names;
    for (const SourceFile& file : sources.files()) {
        for (const std::vector<Token>& directive : tokenize(file.text).directives) {
            if (directive.size() > 1 && directive[0] == "define") names.emplace(directive[1].text);
        }
    }
    return names;
}

/// The token that an error is about. The compiler names only its line, so it is the missing name,
/// or else a macro that may hide that, or else the line's first word.
std::optional<std::size_t> culprit_of(const CompileError& error, std::string_view copy, Tokens code,
                                      const std::set<std::string>& macros) {
    // A copy starts with a `#line` directive, and keeps the learner's lines after that.
    const Tokens line = tokens_within(code, line_at(copy, error.line.number + 1));
    const std::string_view name =
        std::string_view(error.missing_name).substr(error.missing_name.rfind(':') + 1);
    std::optional<std::size_t> best;
    int best_rank = 0;
    for (const Token& token : line) {
        int rank = token.kind == TokenKind::word ? 2 : 1;
        if (macros.contains(std::string(token.text))) rank = 3;
        if (token == (name.empty() ? "thrust" : name)) rank = 4;
        if (rank <= best_rank) continue;
        best = &token - code.data();
        best_rank = rank;
    }
    return best;
}

}  // namespace

bool Pruner::prune(const std::vector<CompileError>& errors) {
    bool pruned = false;
    for (const SourceFile& file : sources_.files()) pruned |= prune_file(file, errors);
    return pruned;
}

void Pruner::throw_if_to_blame(const SourceFile& source, const std::string& missing_name) const {
    if (!causes_.empty() && (missing_name.empty() || removed_words_.contains(missing_name)))
        throw_compile_errors(causes_, source, sources_);
}

std::string Pruner::reason_for(const CompileError& error) const {
    if (std::string limit = limit_behind(error, sources_); !limit.empty()) return limit;
    const auto lost = lost_names_.find(error.missing_name);
    return lost == lost_names_.end() ? "" : lost->second;
}

bool Pruner::prune_file(const SourceFile& file, const std::vector<CompileError>& errors) {
    const auto is_here = [&](const CompileError& error) { return error.line.file == &file; };
    if (std::ranges::none_of(errors, is_here)) return false;
    const std::string copy = read_file(folder_.path() / file.copy);
    const TokenizedText tokens = tokenize(copy);
    const Tokens code = tokens.code;
    const std::set<std::string> macros = macros_of(sources_);

    std::vector<PlannedCut> plan;
    for (const CompileError& error : errors) {
        const std::string reason = is_here(error) ? reason_for(error) : "";
        const std::optional<std::size_t> culprit =
            reason.empty() ? std::nullopt : culprit_of(error, copy, code, macros);
        const std::optional<Cut> cut = culprit ? cut_around(code, *culprit) : std::nullopt;
        // The call that an earlier cut left is no cause for another.
        if (!cut || code[*culprit] == stop_call) continue;
        plan.push_back({*cut, *culprit, reason});
        causes_.push_back(error);
    }
    std::ranges::stable_sort(plan, {}, [](const PlannedCut& planned) { return planned.cut.begin; });

    Edits edits(copy);
    std::size_t done = 0;
    for (const auto& [cut, culprit, reason] : plan) {
        if (cut.begin < done) continue;
        done = cut.end;
        // Any other of its tokens may lie under an `#if` that is false.
        if (cut.runs)
            edits.insert_before(code[culprit],
                                sformat("{}({});", stop_call, string_literal(reason)));
        edits.erase(code.subspan(cut.begin, cut.end - cut.begin));
        erase_loop_pragmas(tokens, cut, edits);
        for (std::size_t i = cut.begin; i < cut.end; ++i) removed_words_.emplace(code[i].text);
        for (const std::string_view name : cut.lost_names) lost_names_.emplace(name, reason);
    }
    const std::string pruned = edits.apply();
    folder_.write(file.copy, pruned);
    return pruned != copy;
}

}  // namespace clinic::sim
