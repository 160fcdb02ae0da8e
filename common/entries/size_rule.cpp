#include "entries/size_rule.hpp"

#include <algorithm>
#include <numeric>

#include "entries/usage.hpp"
#include "report/text/columns.hpp"
#include "support/format.hpp"

namespace clinic {
namespace {

/// From the plainest to the most far-fetched.
enum class SizeRelation { equals, multiple_of, at_least, at_most_other, at_most };

/// One thing that a size must be.
struct Constraint {
    SizeRelation relation;
    char size;
    char other = ' ';
    std::int64_t number = 0;

    [[nodiscard]] bool holds_for(const Shape& shape) const {
        const std::int64_t value = size_of(shape, size);
        if (relation == SizeRelation::equals) return value == size_of(shape, other);
        if (relation == SizeRelation::multiple_of) return value % number == 0;
        if (relation == SizeRelation::at_least) return value >= number;
        return value <= (relation == SizeRelation::at_most ? number : size_of(shape, other));
    }
};

/// All that holds for every one of the shapes.
std::vector<Constraint> common_to(const std::vector<Shape>& shapes, const std::string& free,
                                  bool may_need_a_least) {
    std::vector<Constraint> constraints;
    for (const char size : free) {
        std::int64_t divisor = 0;
        std::int64_t largest = 0;
        std::int64_t least = size_of(shapes.front(), size);
        for (const Shape& shape : shapes) {
            divisor = std::gcd(divisor, size_of(shape, size));
            largest = std::max(largest, size_of(shape, size));
            least = std::min(least, size_of(shape, size));
        }
        if (may_need_a_least && least > divisor)
            constraints.push_back({SizeRelation::at_least, size, ' ', least});
        constraints.push_back({SizeRelation::multiple_of, size, ' ', divisor});
        constraints.push_back({SizeRelation::at_most, size, ' ', largest});
        for (const char other : free) {
            if (free.find(size) < free.find(other))
                constraints.push_back({SizeRelation::equals, size, other});
            if (size != other) constraints.push_back({SizeRelation::at_most_other, size, other});
        }
    }
    std::erase_if(constraints, [&](const Constraint& constraint) {
        return !std::ranges::all_of(shapes,
                                    [&](const Shape& one) { return constraint.holds_for(one); });
    });
    std::ranges::stable_sort(constraints, {}, &Constraint::relation);
    return constraints;
}

bool explain(const std::vector<Constraint>& constraints, const std::vector<Shape>& failed) {
    return std::ranges::none_of(failed, [&](const Shape& shape) {
        return std::ranges::all_of(constraints,
                                   [&](const Constraint& one) { return one.holds_for(shape); });
    });
}

std::vector<std::string> clauses_of(const std::vector<Constraint>& constraints,
                                    const std::function<std::string(char)>& name) {
    std::vector<std::string> clauses;
    const bool all_equal =
        std::ranges::count(constraints, SizeRelation::equals, &Constraint::relation) > 1;
    for (const auto& [relation, size, other, number] : constraints) {
        std::string clause;
        if (relation == SizeRelation::equals) {
            clause = all_equal ? sformat("{} are equal", listed({name('m'), name('n'), name('k')}))
                               : sformat("{} equals {}", name(size), name(other));
        } else if (relation == SizeRelation::multiple_of) {
            std::vector<std::string> names;
            for (const Constraint& peer : constraints) {
                if (peer.relation == relation && peer.number == number)
                    names.push_back(name(peer.size));
            }
            clause = sformat("{} {} of {}", listed(names),
                             names.size() > 1 ? "are multiples" : "is a multiple", number);
        } else if (relation == SizeRelation::at_least) {
            clause = sformat("{} is at least {}", name(size), number);
        } else if (relation == SizeRelation::at_most_other) {
            clause = sformat("{} is at most {}", name(size), name(other));
        } else {
            clause = sformat("{} is small ({} was the largest that worked)", name(size), number);
        }
        if (std::ranges::count(clauses, clause) == 0) clauses.push_back(clause);
    }
    return clauses;
}

}  // namespace

bool SizeRule::suits_tiles(const Shape& shape) const {
    return std::ranges::all_of(std::string_view("mnk"), [&](char letter) {
        const std::int64_t size = size_of(shape, letter);
        const std::int64_t bound = size_of(largest, letter);
        return size % size_of(multiples, letter) == 0 && size >= size_of(least, letter) &&
               (bound == 0 || size <= bound);
    });
}

SizeRule infer_rule(const std::vector<Shape>& passed, const std::vector<Shape>& failed,
                    const std::string& free, bool may_need_a_least,
                    const std::function<std::string(char)>& name) {
    if (failed.empty()) return {"on every shape tried"};
    // A size of 1 hides a wrong stride, since its only index is 0.
    std::vector<Shape> informative = passed;
    std::erase_if(informative, [&](const Shape& shape) {
        return std::ranges::any_of(free, [&](char size) { return size_of(shape, size) == 1; });
    });
    std::vector<Constraint> constraints = informative.empty()
                                              ? std::vector<Constraint>{}
                                              : common_to(informative, free, may_need_a_least);
    if (!explain(constraints, failed))
        return {sformat("only on {} of the {} shapes tried", passed.size(),
                        passed.size() + failed.size())};

    for (std::size_t i = constraints.size(); i-- > 0;) {
        std::vector<Constraint> fewer = constraints;
        fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
        if (explain(fewer, failed)) constraints = std::move(fewer);
    }
    SizeRule rule{"only when " + listed(clauses_of(constraints, name))};
    for (const Constraint& constraint : constraints) {
        if (constraint.relation == SizeRelation::multiple_of)
            size_in(rule.multiples, constraint.size) = constraint.number;
        if (constraint.relation == SizeRelation::at_least)
            size_in(rule.least, constraint.size) = constraint.number;
        if (constraint.relation == SizeRelation::at_most)
            size_in(rule.largest, constraint.size) = constraint.number;
    }
    return rule;
}

}  // namespace clinic
