#include "checker/product/diagnosis.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "checker/findings/describe.hpp"
#include "checker/findings/source_code.hpp"
#include "checker/product/fragment_slips.hpp"
#include "protocol/lessons.hpp"
#include "support/format.hpp"

namespace clinic::checker {
namespace {

/// An element of an input, by its place in a product.
struct TermPosition {
    std::int64_t line;  // Its row of the left matrix, or its column of the right one.
    std::int64_t k;
};

/// Reads a mismatch. An input is 0 for Probe::a and 1 for Probe::b.
class Diagnosis {
public:
    Diagnosis(const Probe& probe, const Mismatch& mismatch)
        : probe_(probe),
          mismatch_(mismatch),
          form_(mismatch.form),
          path_(mismatch.path),
          has_(pairs_of(mismatch.found.terms)),
          should_(form_.terms_of(mismatch.cell)) {}

    [[nodiscard]] Finding finding() const {
        if (should_.empty())
            return slip_at(path_.loads[0].place(),
                           "the kernel writes to the padding between two rows");
        if (std::ranges::includes(should_, has_)) return miscount();
        for (const int input : {0, 1}) {
            const Elements wanted = elements_of(should_, input == 0);
            const Elements used = elements_of(has_, input == 0);
            if (std::ranges::includes(wanted, used)) continue;
            if (std::optional<Finding> slip = misread_tile(probe_, mismatch_, input)) return *slip;
        }
        if (std::optional<Finding> mixed = mixed_cells()) return *mixed;
        if (std::ranges::includes(has_, should_)) {
            return slip_at(
                line_for(0),
                sformat("this sum has {}, but k is {}", counted(std::ssize(has_), "term"), form_.k),
                sformat("stop the sum after {}", counted(form_.k, "term")), lesson_on::tile_bounds);
        }
        if (std::optional<Finding> misplaced = misplaced_sum()) return *misplaced;
        return wrong_index(worse_input());
    }

private:
    [[nodiscard]] bool loads_by_tma() const { return probe_.context.counts.bulk_global_loads > 0; }

    [[nodiscard]] std::string name(int input) const {
        return name_of(*probe_.factor(input).region);
    }

    [[nodiscard]] bool is_left(int input) const { return (form_.axes[1].a != 0) == (input == 0); }

    [[nodiscard]] sim::Place sum_line() const {
        return probe_.adding_place(path_.sums_from_shared ? path_.summing : path_.loads[0]);
    }

    /// If the right elements arrive, the fault is in how they are used.
    [[nodiscard]] sim::Place line_for(int input) const {
        if (!mismatch_.loads_all) return path_.loads[input].place();
        if (mismatch_.found.feeds) return (*mismatch_.found.feeds)[input].site.place();
        return probe_.adding_place(path_.sums_from_shared ? path_.summing : path_.loads[input]);
    }

    [[nodiscard]] bool reaches_writer(const Pair& term) const {
        return std::ranges::binary_search(path_.received[0], term.first) &&
               std::ranges::binary_search(path_.received[1], term.second);
    }

    /// Whether other threads work out some of the cell's terms.
    [[nodiscard]] bool is_teamwork() const {
        return !std::ranges::all_of(has_, [&](const Pair& term) { return reaches_writer(term); });
    }

    [[nodiscard]] TermPosition position(int input, std::int64_t element) const {
        const std::int64_t step = form_.along_k(input);
        const std::int64_t across = form_.across_k(input);
        if (step >= across) return {element % step, element / step};
        return {element / across, element % across};
    }

    /// The cell has only right terms, but not each of them once.
    [[nodiscard]] Finding miscount() const {
        Cells lacking;
        Cells repeated;
        const Terms& terms = mismatch_.found.terms;
        for (std::int64_t k = 0; k < form_.k; ++k) {
            if (!mismatch_.found.complete && should_[k] > has_.back()) break;
            const auto term = terms.find(should_[k]);
            if (term == terms.end()) {
                lacking.append(k, k + 1);
            } else if (std::abs(term->second / mismatch_.scale - 1) > 1e-3) {
                repeated.append(k, k + 1);
            }
        }
        const sim::Place place =
            mismatch_.loads_all ? sum_line() : outside_accessors(path_.loads[0]);
        if (!repeated.empty()) return repeated_terms(place, repeated, lacking);
        if (lacking.empty()) return slip_at(place, "this sum is not that of a matrix product");
        return lacking_terms(place, lacking);
    }

    [[nodiscard]] Finding repeated_terms(sim::Place place, const Cells& repeated,
                                         const Cells& lacking) const {
        // A kernel may sum in several places, as before and after its main loop.
        const auto last =
            std::find(path_.tape.rbegin(), path_.tape.rend(), 2 * should_[repeated.back()].first);
        if (mismatch_.loads_all && last != path_.tape.rend()) {
            const sim::Place again =
                adding_line(sim::Site(path_.tape_code[path_.tape.rend() - last - 1]));
            if (again.file != nullptr) place = again;
        }
        if (!lacking.empty()) {
            const bool stands_still = repeated.front() == 0 && lacking.back() == form_.k - 1;
            return slip_at(place,
                           sformat("this sum counts k = {} more than once, and lacks k = {}",
                                   ranges_of(repeated), ranges_of(lacking)),
                           stands_still ? "every step reads the same part of the matrices: add the "
                                          "step's own start to k in both indices"
                                        : "",
                           stands_still ? lesson_on::barriers : "");
        }
        const std::string message =
            sformat("this sum counts k = {} more than once", ranges_of(repeated));
        // What fills the last tile's overhang is the end of the tile before, or the last element.
        const bool overhangs = path_.sums_from_shared && repeated.runs().size() == 1 &&
                               repeated.front() > 0 && repeated.size() < form_.k;
        if (!overhangs) return slip_at(place, message);
        return slip_at(
            place, message,
            sformat("the last tile hangs over the edge at k = {}: store 0 in the elements "
                    "beyond it",
                    form_.k),
            lesson_on::tile_bounds);
    }

    [[nodiscard]] Finding lacking_terms(const sim::Place& place, const Cells& lacking) const {
        const std::string message =
            mismatch_.found.complete
                ? sformat("this sum has only {} of its {} terms: it lacks k = {}", has_.size(),
                          form_.k, ranges_of(lacking))
                : sformat("this sum should have {} terms, but it lacks k = {}", form_.k,
                          ranges_of(lacking));
        const bool one_run = lacking.runs().size() == 1;
        const bool lacks_head = one_run && lacking.front() == 0;
        const bool lacks_tail = one_run && lacking.back() == form_.k - 1;
        if (lacks_head && !lacks_tail && mismatch_.loads_all && !is_teamwork() &&
            reaches_writer(should_[0])) {
            const bool adds = place.text().find("+=") != std::string_view::npos;
            return slip_at(
                place, message,
                has_.size() == 1 && !adds
                    ? "each term replaces the one before: add it to the sum with +="
                    : "the sum starts again on the way: set it to 0 once, before all the "
                      "loops over k",
                lesson_on::first_kernel);
        }
        if (mismatch_.loads_all) {
            if (is_teamwork() || !path_.sums_from_shared) {
                return slip_at(
                    place, message,
                    "other threads work these terms out, but their sums are never added to "
                    "the one that is stored",
                    lesson_on::matvec_bandwidth);
            }
            return slip_at(
                place, message,
                "the block loads these terms, but the loop over shared memory stops short "
                "of them: let it run over all that was loaded",
                lesson_on::barriers);
        }
        // A box at wrong coordinates may lie beyond the edge, and bring only zeros.
        if (loads_by_tma()) return slip_at(place, message);
        if (lacks_head && !lacks_tail)
            return slip_at(place, message, "start the loop over k at 0", lesson_on::first_kernel);
        if (const std::int64_t step = lacking.stride();
            step != 0 && lacking.runs()[0].end == step) {
            return slip_at(
                place, message,
                sformat("the loop over k steps by {}: let it step by the {} that each round adds",
                        step, counted(lacking.front(), "term")));
        }
        if (!lacks_tail) return slip_at(place, message);
        const std::int64_t kept = lacking.front();
        if (path_.sums_from_shared &&
            (kept % probe_.launch.configuration.block.x == 0 || kept % 8 == 0)) {
            return slip_at(
                loop_around(place, path_.summing.place()), message,
                "the loop ends before the last tile: round the number of tiles up, with (k + "
                "tile - 1) / tile",
                lesson_on::tile_bounds);
        }
        return slip_at(place, message,
                       sformat("the sum stops after {}: it must go on to all {}",
                               counted(kept, "term"), form_.k),
                       lesson_on::index_math);
    }

    /// Each term is a right one of some cell, but they are those of several.
    [[nodiscard]] std::optional<Finding> mixed_cells() const {
        if (form_.axes.size() != 2) return std::nullopt;
        std::array<std::set<std::int64_t>, 2> lines;
        for (const auto& [i, j] : has_) {
            if (position(0, i).k != position(1, j).k) return std::nullopt;
            lines[0].insert(position(0, i).line);
            lines[1].insert(position(1, j).line);
        }
        const int input = lines[0].size() > lines[1].size() ? 0 : 1;
        const bool has_more = std::ranges::includes(has_, should_);
        if (lines[input].size() < 2 || (!is_teamwork() && !has_more)) return std::nullopt;
        const char* noun = is_left(input) != is_column_major(form_) ? "row" : "column";
        return slip_at(
            line_for(input),
            sformat("this sum mixes {} {}s of {}, but a cell takes only one", lines[input].size(),
                    noun, name(input)),
            is_teamwork()
                ? sformat("the threads whose sums are added together each have another {}: "
                          "give them all the same cell, and each a share of k",
                          noun)
                : "one sum runs on from cell to cell: give each cell a sum of its own that "
                  "starts at 0",
            is_teamwork() ? lesson_on::matvec_bandwidth : lesson_on::register_tiles);
    }

    /// The cell is a right sum, but another cell's.
    [[nodiscard]] std::optional<Finding> misplaced_sum() const {
        const auto has_these_terms = [&](std::int64_t cell) {
            return form_.start_of(cell) == has_.front() && form_.terms_of(cell) == has_;
        };
        const bool could_be = std::ssize(has_) == form_.k &&
                              has_[1].first - has_[0].first == form_.step.first &&
                              has_[1].second - has_[0].second == form_.step.second;
        const std::int64_t other = could_be ? probe_.cells.find(has_these_terms) : -1;
        if (other < 0) return std::nullopt;
        if (std::optional<Finding> slip = misstored_tile(probe_, mismatch_, other)) return slip;
        const std::string store = line_name(probe_.storing_place());
        const Cell here = form_.position(mismatch_.cell);
        const Cell there = form_.position(other);
        const bool same_row = here.row == there.row;
        std::string advice;
        if (here.row == there.col && here.col == there.row) {
            advice = sformat(
                "the row and the column change places between the loads and the "
                "store at {}: use the same in both",
                store);
        } else if (same_row || here.col == there.col) {
            advice = sformat("the sum and the store at {} use different {}s: use the same in both",
                             store, same_row != is_column_major(form_) ? "column" : "row");
        } else if (probe_.launch.tensor) {
            advice = sformat(
                "the store at {} must put each of a lane's sums where these factors make it belong",
                store);
        }
        return slip_at(line_for(should_.front().first != has_.front().first ? 0 : 1),
                       sformat("the sum for {} is stored in {}", cell_name(form_, other),
                               cell_name(form_, mismatch_.cell)),
                       advice,
                       advice.empty()         ? ""
                       : probe_.launch.tensor ? lesson_on::mma_tiles
                                              : lesson_on::index_math);
    }

    /// The input whose elements are furthest from the right ones.
    [[nodiscard]] int worse_input() const {
        const std::size_t of_a = elements_of(has_, true).size();
        const std::size_t of_b = elements_of(has_, false).size();
        // Where they overlap the right ones alike, it is the one that takes them at a wrong step.
        const bool a_steps_rightly = even_step(0) == form_.step.first;
        const bool b_steps_rightly = even_step(1) == form_.step.second;
        const double in_a = overlap(has_, should_, true);
        const double in_b = overlap(has_, should_, false);
        if (in_a == in_b && a_steps_rightly != b_steps_rightly) return a_steps_rightly ? 1 : 0;
        if (in_a == in_b || std::min(of_a, of_b) == 1) return of_a <= of_b ? 0 : 1;
        return in_a < in_b ? 0 : 1;
    }

    /// The step from term to term in an input; 0 if it is not even.
    [[nodiscard]] std::int64_t even_step(int input) const {
        const auto step_at = [&](std::size_t i) {
            return input == 0 ? has_[i].first - has_[i - 1].first
                              : has_[i].second - has_[i - 1].second;
        };
        for (std::size_t i = 2; i < has_.size(); ++i) {
            if (step_at(i) != step_at(1)) return 0;
        }
        return has_.size() > 1 ? std::max<std::int64_t>(step_at(1), 0) : 0;
    }

    /// The cell uses wrong elements of one input.
    [[nodiscard]] Finding wrong_index(int input) const {
        const Elements used = elements_of(has_, input == 0);
        const Elements wanted = elements_of(should_, input == 0);
        const sim::Place place = line_for(input);
        if (used == wanted) {
            return slip_at(
                probe_.launch.tensor ? sum_line() : place,
                sformat("this sum pairs the right elements of {} and {} in the wrong order",
                        name(0), name(1)),
                "each term takes its two factors from the same k", lesson_on::index_math);
        }
        if (used.size() == 1) {
            return slip_at(
                place, sformat("this sum uses {}[{}] in every term", name(input), used[0]),
                sformat("the index of {} must move on with the loop over k", name(input)),
                lesson_on::index_math);
        }
        const std::int64_t step = even_step(input);
        const std::int64_t right_step = wanted[1] - wanted[0];
        const std::int64_t row = wanted.front() / form_.k;
        if (step == 1 && right_step > 1 && !is_column_major(form_)) {
            return slip_at(
                place,
                sformat("this sum goes along a row of {}, but a cell needs a column of it",
                        name(input)),
                sformat("element (row, col) of {} is at row * {} + col, and the loop over k "
                        "counts its rows",
                        name(input), right_step),
                lesson_on::index_math);
        }
        if (step != 0 && step != right_step && right_step > 1)
            return wrong_stride(input, right_step, step);
        if (step == 1 && right_step == 1 && row > 0 && used.front() % row == 0 &&
            used.front() != wanted.front())
            return wrong_stride(input, wanted.front() / row, used.front() / row);
        if (step == form_.k && right_step == 1 && !is_column_major(form_)) {
            return slip_at(
                place,
                sformat("this sum goes down a column of {}, but a cell needs a row of it",
                        name(input)),
                sformat("element (row, col) of {} is at row * {} + col, and the loop over k "
                        "counts its columns",
                        name(input), form_.k),
                lesson_on::index_math);
        }
        const std::string message = sformat("this sum takes the wrong elements of {}", name(input));
        if (const std::optional<Explanation> start = explain_tile_start(probe_, mismatch_, input))
            return slip_at(place, message, start->advice, start->lesson);
        if (!path_.sums_from_shared) return slip_at(place, message);
        if (mismatch_.loads_all) {
            return slip_at(
                place, message,
                sformat("{} loads the right elements, but this line looks for them in other "
                        "places of the tile: index it in the same way in both",
                        line_name(path_.loads[input].place())),
                mismatch_.found.feeds ? lesson_on::mma_tiles : lesson_on::barriers);
        }
        const auto is_loaded = [&](std::int64_t element) {
            return std::ranges::binary_search(path_.read[input], element);
        };
        const auto missed = std::ranges::find_if_not(wanted, is_loaded);
        if (missed == wanted.end()) return slip_at(place, message);
        if (loads_by_tma()) {
            return slip_at(
                place, message,
                sformat("no box of the block has {}[{}]: a box begins at the tile's row and "
                        "column at this step, and PTX takes the column first",
                        name(input), *missed),
                lesson_on::tensor_maps);
        }
        return slip_at(place, message,
                       sformat("the block never loads {}[{}]: a load's row and column are each the "
                               "tile's start at this step, plus the thread's place in the tile",
                               name(input), *missed),
                       lesson_on::barriers);
    }

    [[nodiscard]] Finding wrong_stride(int input, std::int64_t length, std::int64_t step) const {
        const bool by_columns = is_column_major(form_);
        const auto [m, n, k] = form_.shape;
        // A stride is that of the input itself, so the fault is where the input is read.
        const sim::Place place = path_.loads[input].place();
        if (loads_by_tma()) {
            return slip_at(
                place,
                sformat("the rows of {} are {} long, but this box's map steps by {}", name(input),
                        length, step),
                sformat("a tensor map's first size is the length of a row: give it {}", length),
                lesson_on::tensor_maps);
        }
        // Such an index may as well have its row and its column swapped, so both layouts are given.
        if (!by_columns && std::min(m, n) > 1 && is_left(input) != (form_.along_k(input) == 1)) {
            return slip_at(
                place,
                sformat("this index reads {} as if it were transposed, but then it should "
                        "step by {}, not by {}",
                        name(input), length, step),
                sformat("element (row, col) of {} is at row * {} + col, and at col * {} + "
                        "row only if it is stored transposed",
                        name(input), is_left(input) ? k : n, length),
                lesson_on::index_math);
        }
        return slip_at(place,
                       sformat("the {} of {} are {} long, but this index steps by {}",
                               by_columns ? "columns" : "rows", name(input), length, step),
                       by_columns
                           ? sformat("element (row, col) of {} is at col * {} + row: multiply by "
                                     "its own number of rows",
                                     name(input), length)
                           : stride_advice(name(input), length),
                       lesson_on::index_math);
    }

    const Probe& probe_;
    const Mismatch& mismatch_;
    const DenseForm& form_;
    const Path& path_;
    std::vector<Pair> has_;
    std::vector<Pair> should_;
};

}  // namespace

Finding diagnose(const Probe& probe, const Mismatch& mismatch) {
    return Diagnosis(probe, mismatch).finding();
}

}  // namespace clinic::checker
