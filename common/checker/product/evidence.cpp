#include "checker/product/evidence.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "checker/findings/describe.hpp"
#include "checker/findings/findings.hpp"
#include "checker/findings/source_code.hpp"
#include "checker/shadow/writers.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

std::vector<Pair> pairs_of(const Terms& terms) {
    std::vector<Pair> pairs;
    for (const auto& [pair, weight] : terms) pairs.push_back(pair);
    return pairs;
}

/// The distinct elements of one input that some terms use, in ascending order.
std::vector<std::int64_t> elements_of(const std::vector<Pair>& pairs, bool first_input) {
    std::set<std::int64_t> elements;
    for (const auto& [i, j] : pairs) elements.insert(first_input ? i : j);
    return {elements.begin(), elements.end()};
}

/// The share of a cell's elements of one input that a form also gives it, from 0 to 1.
double overlap(const std::vector<Pair>& has, const std::vector<Pair>& should, bool first_input) {
    const std::vector<std::int64_t> used = elements_of(has, first_input);
    const std::vector<std::int64_t> wanted = elements_of(should, first_input);
    const auto is_wanted = [&](std::int64_t element) {
        return std::binary_search(wanted.begin(), wanted.end(), element);
    };
    return static_cast<double>(std::count_if(used.begin(), used.end(), is_wanted)) /
           static_cast<double>(std::max<std::size_t>(used.size(), 1));
}

/// Some terms, each with how often it counts.
using Sum = std::vector<std::pair<Pair, double>>;

/// "a[8]·b[0] + a[9]·b[4] + … + a[15]·b[28] (8 terms)", showing the term at `focus` too.
std::string sum_text(const Probe& probe, const Sum& sum, std::size_t focus, bool complete) {
    if (sum.empty()) return "no terms";
    std::string text;
    double count = 0;
    const std::set<std::size_t> shown{0, 1, focus, sum.size() - 1};
    for (std::size_t i = 0; i < sum.size(); ++i) {
        const auto& [pair, times] = sum[i];
        count += times;
        if (shown.contains(i)) {
            text += sformat("{}{}{}[{}]·{}[{}]", i > 0 ? " + " : "",
                            times == 1 ? "" : sformat("{:g}·", times), name_of(*probe.a.region),
                            pair.first, name_of(*probe.b.region), pair.second);
        } else if (shown.contains(i - 1)) {
            text += " + …";
        }
    }
    return complete ? sformat("{} ({})", text, counted(std::llround(count), "term"))
                    : text + " + …";
}

/// The two lines that set what a cell should be over what it is.
std::vector<std::string> compare_sums(const Probe& probe, const Mismatch& mismatch) {
    Sum should;
    Sum has;
    for (const Pair& pair : mismatch.form.terms_of(mismatch.cell)) should.emplace_back(pair, 1);
    for (const auto& [pair, weight] : mismatch.found.terms)
        has.emplace_back(pair, std::round(100 * weight / mismatch.scale) / 100);
    const auto focus = static_cast<std::size_t>(
        std::mismatch(has.begin(), has.end(), should.begin(), should.end()).first - has.begin());
    return {"it should be " + sum_text(probe, should, focus, true),
            "it is        " + sum_text(probe, has, focus, mismatch.found.complete)};
}

/// Whether a form is b × a by rows, which is a × b with all three stored by columns.
bool is_column_major(const DenseForm& form) {
    return form.shape.m > 1 && form.shape.n > 1 && form.axes[0].a == 1 && form.step.second == 1;
}

std::string cell_name(const DenseForm& form, std::int64_t cell) {
    if (form.shape.m == 1 || form.shape.n == 1) return sformat("element {}", cell);
    Cell at = form.position(cell);
    const std::string batch =
        form.axes.size() > 2 ? sformat("batch {}, ", at.row / form.shape.m) : "";
    at.row %= form.shape.m;
    if (is_column_major(form)) std::swap(at.row, at.col);
    return sformat("{}row {}, column {}", batch, at.row, at.col);
}

/// What is wrong, in a phrase; the input whose index is to blame; and what to do.
struct Diagnosis {
    std::string phrase;
    bool first_input = true;
    std::string advice =
        "element (row, col) is at row * columns + col, with that matrix's own number of columns";
    std::string lesson = "03_index_math";
    bool stops_early = false;           // The terms end with a whole tile, before k does.
    std::optional<Pair> repeated = {};  // A term that counts more than once.
};

/// The cell has only right terms, but not each of them once.
Diagnosis diagnose_count(const Mismatch& mismatch, const std::vector<Pair>& should,
                         std::int64_t block_width) {
    Cells lacking;
    Cells repeated;
    const Terms& terms = mismatch.found.terms;
    for (std::int64_t k = 0; k < std::ssize(should); ++k) {
        if (!mismatch.found.complete && should[k] > terms.rbegin()->first) break;
        const auto term = terms.find(should[k]);
        if (term == terms.end()) {
            lacking.append(k, k + 1);
        } else if (std::abs(term->second / mismatch.scale - 1) > 1e-3) {
            repeated.append(k, k + 1);
        }
    }
    if (!repeated.empty()) {
        const std::string also =
            lacking.empty() ? "" : sformat(", and lacks k = {}", ranges_of(lacking));
        return {sformat("counts k = {} more than once{}", ranges_of(repeated), also),
                true,
                mismatch.path.sums_from_shared
                    ? "refill every element of a tile at each step, from that step's place in the "
                      "matrix, and with 0 past its edge"
                    : "each value of k must be added once: check where each loop, or each block's "
                      "share, starts and ends",
                "09_tile_bounds",
                false,
                should[repeated.back()]};
    }
    if (terms.size() == 1 && should.size() > 2) {
        return {sformat("lacks k = {}", ranges_of(lacking)), true,
                "only one term is left: add to the sum with +=, and set it to 0 before the loop, "
                "not inside it",
                "00_first_kernel"};
    }
    if (mismatch.loads_all) {
        return {sformat("lacks k = {}", ranges_of(lacking)), true,
                "these are loaded, but never reach the result: check the inner loop's bounds, that "
                "the sum is set to 0 only once, and how partial sums are combined",
                "07_barriers"};
    }
    const auto kept = std::ssize(terms);
    const bool lacks_tail = !lacking.empty() && lacking.front() == kept;
    return {sformat("lacks k = {}", ranges_of(lacking)), true,
            "the loop must cover all of k: check its bounds, and round the number of tiles up",
            "09_tile_bounds", lacks_tail && (kept % block_width == 0 || kept % 8 == 0)};
}

/// The cell is a right sum, but another cell's.
std::optional<Diagnosis> diagnose_place(const Probe& probe, const Mismatch& mismatch,
                                        const std::vector<Pair>& has) {
    const DenseForm& form = mismatch.form;
    const auto has_these_terms = [&](std::int64_t cell) {
        return form.start_of(cell) == has.front() && form.terms_of(cell) == has;
    };
    const bool could_be = std::ssize(has) == form.k &&
                          has[1].first - has[0].first == form.step.first &&
                          has[1].second - has[0].second == form.step.second;
    const std::int64_t other = could_be ? probe.cells.find(has_these_terms) : -1;
    if (other < 0) return std::nullopt;
    const std::string store = line_name(place_of(probe.launch.use_of(*probe.c.region)->write_code));
    return Diagnosis{sformat("holds the sum that belongs in {}", cell_name(form, other)),
                     form.start_of(mismatch.cell)->first != has.front().first,
                     sformat("the loads and the store ({}) must agree on the row and the "
                             "column: check which come from x and which from y",
                             store)};
}

/// The cell uses wrong elements of one input.
Diagnosis diagnose_index(const Probe& probe, const Mismatch& mismatch, const std::vector<Pair>& has,
                         const std::vector<Pair>& should) {
    const double in_a = overlap(has, should, true);
    const double in_b = overlap(has, should, false);
    Diagnosis diagnosis;
    diagnosis.first_input = in_a != in_b
                                ? in_a < in_b
                                : elements_of(has, true).size() <= elements_of(has, false).size();
    const bool first = diagnosis.first_input;
    const std::string name = name_of(*(first ? probe.a : probe.b).region);
    const std::vector<std::int64_t> used = elements_of(has, first);
    const std::vector<std::int64_t> wanted = elements_of(should, first);

    const std::int64_t step = used.size() > 1 ? used[1] - used[0] : 0;
    const std::int64_t right_step = wanted[1] - wanted[0];
    const auto is_jump = [&](std::int64_t one, std::int64_t next) { return next - one != step; };
    const bool even = used.size() == has.size() &&
                      std::adjacent_find(used.begin(), used.end(), is_jump) == used.end() &&
                      has.size() > 1 && (first || has[1].second - has[0].second == step);
    const std::int64_t row = wanted.front() / mismatch.form.k;
    const char* line = is_column_major(mismatch.form) ? "column" : "row";
    if (is_column_major(mismatch.form)) {
        diagnosis.advice =
            "stored by columns, element (row, col) is at col * rows + row, with that matrix's own "
            "number of rows";
    }
    if (used == wanted) {
        diagnosis.phrase = "pairs the right elements in the wrong way";
        diagnosis.advice =
            "each term takes the same k from both matrices: check the order of the indices, in the "
            "tiles too";
    } else if (used.size() == 1) {
        diagnosis.phrase = sformat("uses {}[{}] in every term", name, used[0]);
    } else if (even && step != right_step && right_step > 1) {
        diagnosis.phrase =
            sformat("steps {} through a {} of {} in {}", step, line, right_step, name);
    } else if (even && step == 1 && right_step == 1 && row > 0 && used.front() % row == 0 &&
               used.front() != wanted.front()) {
        diagnosis.phrase = sformat("steps {} through a {} of {} in {}", used.front() / row, line,
                                   wanted.front() / row, name);
    } else {
        diagnosis.phrase = sformat("uses the wrong elements of {}", name);
        if (mismatch.path.sums_from_shared) {
            diagnosis.advice =
                "a tile's element comes from the tile's place at this step, plus its own place in "
                "the tile: check both parts of each index, and the row's length";
            diagnosis.lesson = "07_barriers";
        }
    }
    return diagnosis;
}

}  // namespace

Mismatch find_mismatch(Probe& probe, const std::vector<DenseForm>& dense) {
    // A cell off the diagonal and off the edges tells the ways of storing a matrix apart.
    const std::int64_t telling =
        cells_of(probe.sample)[probe.sample.size() * 5 / 8 + (probe.sample.size() > 8 ? 1 : 0)];
    const Terms terms = find_terms(probe, telling).terms;
    const std::vector<Pair> has = pairs_of(terms);
    Mismatch best;
    if (!terms.empty()) {
        best.scale = std::min_element(terms.begin(), terms.end(), [](const auto& x, const auto& y) {
                         return std::abs(x.second) < std::abs(y.second);
                     })->second;
        // A few terms that each count several times, k in all, are repeats and no scaled product.
        const double count = best.scale * static_cast<double>(terms.size());
        if (std::abs(count / static_cast<double>(dense.front().k) - 1) < 1e-4) best.scale = 1;
    }

    probe.randomize();
    const Sample& values = probe.sample;
    double best_score = -1;
    for (const DenseForm& form : dense) {
        std::vector<std::int64_t> wrong = probe.differences(form, best.scale, values);
        const std::vector<Pair> should = form.terms_of(telling);
        const double right_share =
            1 - static_cast<double>(wrong.size()) / static_cast<double>(values.size());
        const double score = right_share + overlap(has, should, true) + overlap(has, should, false);
        // Most programs mean the first, plain form: another must fit clearly better.
        if (wrong.empty() || score < best_score + 0.5) continue;
        best_score = score;
        best.form = form;
        best.right_cells = values.size() - wrong.size();
        best.wrong_cells = std::move(wrong);
    }
    if (best.wrong_cells.empty()) throw CannotTell();

    best.cell = best.wrong_cells.front();
    best.found = find_terms(probe, best.cell);
    best.most_terms = std::max(std::ssize(terms), std::ssize(best.found.terms));
    best.path = probe.follow(best.cell);
    const Path& path = best.path;
    // Terms that a cell merely lacks may have been left with another thread.
    const bool lacks = only_lacks_terms(best);
    const auto is_loaded = [&](const Pair& pair) {
        const std::array<Elements, 2>& loaded =
            path.sums_from_shared || lacks ? path.read : path.own;
        return std::ranges::binary_search(loaded[0], pair.first) &&
               std::ranges::binary_search(loaded[1], pair.second);
    };
    const std::vector<Pair> should = best.form.terms_of(best.cell);
    best.loads_all = std::all_of(should.begin(), should.end(), is_loaded);
    probe.restore();
    Sample own = probe.run();
    if (!own.contains(best.cell)) own[best.cell] = probe.run_cell(best.cell);
    best.hidden = probe.agrees(best.form, best.scale, own);
    return best;
}

bool only_lacks_terms(const Mismatch& mismatch) {
    const std::vector<Pair> should = mismatch.form.terms_of(mismatch.cell);
    return std::all_of(mismatch.found.terms.begin(), mismatch.found.terms.end(),
                       [&](const auto& term) {
                           return std::binary_search(should.begin(), should.end(), term.first) &&
                                  std::abs(term.second / mismatch.scale - 1) < 1e-3;
                       });
}

Finding describe_mismatch(const Probe& probe, const Mismatch& mismatch) {
    const std::vector<Pair> should = mismatch.form.terms_of(mismatch.cell);
    const std::vector<Pair> has = pairs_of(mismatch.found.terms);
    const bool only_right_terms =
        std::includes(should.begin(), should.end(), has.begin(), has.end());
    Diagnosis diagnosis;
    if (should.empty()) {
        diagnosis.phrase = "lies in the padding between two rows";
    } else if (only_right_terms) {
        diagnosis = diagnose_count(mismatch, should, probe.launch.configuration.block.x);
    } else if (std::includes(has.begin(), has.end(), should.begin(), should.end())) {
        diagnosis = {
            sformat("has {} too many", counted(std::ssize(has) - std::ssize(should), "term")), true,
            "start each cell's sum at 0, and stop at k: a tile that hangs over the edge needs "
            "zeros there",
            "09_tile_bounds"};
    } else {
        diagnosis = diagnose_place(probe, mismatch, has)
                        .value_or(diagnose_index(probe, mismatch, has, should));
    }

    // If the right elements arrive, the fault is in how they are used.
    const Path& path = mismatch.path;
    const sim::Site& load = path.loads[diagnosis.first_input ? 0 : 1];
    sim::Place place = only_right_terms ? outside_accessors(load) : load.place();
    if (mismatch.loads_all) place = adding_line(path.sums_from_shared ? path.summing : load);
    // A kernel may sum in several places, as before and after its main loop.
    if (mismatch.loads_all && diagnosis.repeated) {
        const auto last =
            std::find(path.tape.rbegin(), path.tape.rend(), 2 * diagnosis.repeated->first);
        const sim::Place again =
            last == path.tape.rend()
                ? place
                : adding_line(sim::Site(path.tape_code[path.tape.rend() - last - 1]));
        if (again.file != nullptr) place = again;
    }
    if (path.sums_from_shared && diagnosis.stops_early)
        place = loop_around(place, path.summing.place());
    Finding finding = error_at(place, "wrong-product",
                               sformat("{} of {} {}", cell_name(mismatch.form, mismatch.cell),
                                       name_of(*probe.c.region), diagnosis.phrase));
    finding.details = compare_sums(probe, mismatch);
    if (path.sums_from_shared)
        finding.details.push_back(
            sformat("the elements are loaded at {}, and taken from shared memory at {}",
                    line_name(load.place()), line_name(path.summing.place())));
    finding.details.push_back(
        sformat("{} wrote it; on random inputs {} of the {} cells tried are wrong",
                thread_name(writers_of(probe.c, mismatch.cell).back()), mismatch.wrong_cells.size(),
                probe.sample.size()));
    finding.details.emplace_back(
        mismatch.hidden ? "the program's own inputs hide this: with them the result is right"
                        : "the program's own inputs show it too");
    finding.advice = diagnosis.advice;
    finding.lesson = diagnosis.lesson;
    return finding;
}

Finding describe_wrong_k(const Probe& probe, std::int64_t k, const Shape& full) {
    Finding finding = error_at(probe.launch.site.place(), "wrong-product",
                               sformat("{} is given {} for k, but its matrices have k = {}",
                                       probe.launch.configuration.kernel, k, full.k));
    finding.details = {
        sformat("{} and {} have the sizes of {}×{} and {}×{}, and {} is another of those sizes",
                name_of(*probe.a.region), name_of(*probe.b.region), full.m, full.k, full.k, full.n,
                k),
        sformat("every cell of {} has {} terms, and part of each input is never read",
                name_of(*probe.c.region), k)};
    finding.advice = "check the sizes in the launch's arguments, and their order";
    finding.lesson = "03_index_math";
    return finding;
}

Finding describe_unused(Probe& probe, const Input& unused) {
    const Path& path = probe.follow(probe.sample.begin()->first);
    const std::string name = name_of(*unused.region);
    Finding finding = error_at(adding_line(path.summing), "wrong-product",
                               sformat("{} reads {}, but its result does not depend on it",
                                       probe.launch.configuration.kernel, name));
    finding.details = {
        sformat("{} came out the same when {} held other numbers, and when it held zeros",
                name_of(*probe.c.region), name)};
    finding.advice =
        "each term takes one element from each matrix: check the names of the arrays and the tiles "
        "in the sum";
    finding.lesson = "03_index_math";
    return finding;
}

Finding describe_constant(Probe& probe) {
    const std::string output = name_of(*probe.c.region);
    Finding finding =
        finding_at(place_of(probe.launch.use_of(*probe.c.region)->write_code), Severity::warning,
                   "wrong-product",
                   sformat("every cell of {} is the product plus {:.6g}", output, probe.constant));
    finding.details = {
        sformat("when both inputs are all zeros, {} holds {:.6g}", output, probe.constant)};
    finding.advice = "if you did not mean to add that, start the sum at 0";
    finding.lesson = "00_first_kernel";
    return finding;
}

Finding describe_unread(const sim::Launch& launch, const Numbers& c,
                        const std::vector<std::string>& unread, std::int64_t k) {
    const bool both = unread.size() == 2;
    const std::vector<Numbers> inputs = inputs_of(launch);
    const sim::Use& use = *launch.use_of(inputs.empty() ? *c.region : *inputs[0].region);
    Finding finding =
        error_at(place_of(inputs.empty() ? use.write_code : use.read_code), "wrong-product",
                 sformat("{} never reads {}", launch.configuration.kernel,
                         both ? unread[0] + " or " + unread[1] : unread[0]));
    finding.details = {
        both ? sformat("every cell of {} is 0: it lacks k = 0 to {}", name_of(*c.region), k - 1)
             : "each term should take one element from each matrix, and takes both from one"};
    finding.advice = both ? "the loop over k never runs: a matrix smaller than a tile needs the "
                            "number of tiles rounded up"
                          : "check the names of the matrices in the loads";
    finding.lesson = both ? "09_tile_bounds" : "03_index_math";
    return finding;
}

}  // namespace clinic::checker
