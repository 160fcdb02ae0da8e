#include <gtest/gtest.h>

#include <numeric>
#include <random>
#include <utility>

#include "checker/arithmetic/group_testing.hpp"

namespace clinic::checker {
namespace {

/// A cell that sums these terms, and rounds the sum to a type.
class ModelCell final : public CellOracle {
public:
    explicit ModelCell(Terms terms, ElementType type = ElementType::float32)
        : terms_(std::move(terms)), type_(type) {}

    void assign(std::size_t factor, Values values) override { values_[factor] = std::move(values); }
    [[nodiscard]] double get(std::size_t factor, std::int64_t index) const override {
        return values_[factor](index);
    }
    double run() override {
        ++runs_;
        double sum = 0;
        for (const auto& [pair, weight] : terms_)
            sum += weight * get(0, pair.first) * get(1, pair.second);
        return rounded_to(type_, sum);
    }
    [[nodiscard]] std::uint64_t spent() const override { return runs_; }

private:
    Terms terms_;
    ElementType type_;
    std::array<Values, 2> values_;
    std::uint64_t runs_ = 0;
};

TermQuery among(std::size_t elements) {
    Elements all(elements);
    std::iota(all.begin(), all.end(), 0);
    return {{all, all}};
}

Terms even_terms(std::int64_t k) {
    Terms terms;
    for (std::int64_t i = 0; i < k; ++i) terms[{100 + i, 7 + 3 * i}] = 1;
    return terms;
}

Terms scattered_terms(std::mt19937& random, int count) {
    Terms terms;
    while (std::ssize(terms) < count) {
        const Pair pair{random() % 200, random() % 200};
        terms[pair] = 1 + random() % 3;
    }
    return terms;
}

TEST(GroupTesting, EvenStepsTakeThreeRoundsHoweverManyTheTerms) {
    ModelCell cell(even_terms(1000));
    TermQuery query = among(4000);
    query.most_rounds = 3;
    const TermSearchResult found = test_groups(cell, query);
    EXPECT_TRUE(found.complete);
    EXPECT_EQ(found.terms, even_terms(1000));
    EXPECT_LT(cell.spent(), 100U);
}

TEST(GroupTesting, FindsAnyTermsWithTheirWeights) {
    std::mt19937 random(3);
    for (int count = 0; count < 20; ++count) {
        const Terms terms = scattered_terms(random, count);
        ModelCell cell(terms);
        EXPECT_EQ(test_groups(cell, among(200)).terms, terms);
    }
}

TEST(GroupTesting, SeesOneTermMissingFromALongSumOfHalves) {
    Terms terms = even_terms(1000);
    terms.erase({100 + 600, 7 + 3 * 600});
    ModelCell cell(terms, ElementType::float16);
    TermQuery query = among(4000);
    query.tolerance = {ElementType::float16, ElementType::float16};
    query.largest_input = 22;
    EXPECT_EQ(test_groups(cell, query).terms, terms);
}

TEST(GroupTesting, OutOfBudgetItGivesTheFirstTermsAndNoGuesses) {
    std::mt19937 random(4);
    const Terms terms = scattered_terms(random, 50);
    ModelCell cell(terms);
    TermQuery query = among(200);
    query.budget = 200;
    const TermSearchResult found = test_groups(cell, query);
    EXPECT_FALSE(found.complete);
    ASSERT_GT(found.terms.size(), 2U);
    ASSERT_LT(found.terms.size(), terms.size());
    EXPECT_EQ(found.terms, Terms(terms.begin(), std::next(terms.begin(), std::ssize(found.terms))));
}

}  // namespace
}  // namespace clinic::checker
