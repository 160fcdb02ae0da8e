#include <gtest/gtest.h>

#include <random>

#include "checker/arithmetic/buffers.hpp"
#include "checker/arithmetic/form.hpp"
#include "checker/arithmetic/form_classes.hpp"
#include "checker/arithmetic/form_fitting.hpp"

namespace clinic::checker {
namespace {

/// c = a × b by rows, where the rows of each lie this far apart.
Form strided_form(const Shape& shape, std::int64_t lda, std::int64_t ldb, std::int64_t ldc) {
    return {0, {0, 0}, {1, ldb}, shape.k, {{shape.n, 1, 0, 1}, {shape.m, ldc, lda, 0}}};
}

std::vector<DenseForm> forms_of(const ProductBuffers& buffers) {
    return dense_forms(buffers.a.numbers, buffers.b.numbers, buffers.c.numbers);
}

Cells cells_in_rows(std::int64_t rows, std::int64_t length, std::int64_t step) {
    Cells cells;
    for (std::int64_t row = 0; row < rows; ++row) cells.append(row * step, row * step + length);
    return cells;
}

TEST(Form, BufferSizesGiveTheShapeAndThePlainProductComesFirst) {
    std::mt19937 random(1);
    const auto side = [&] { return static_cast<std::int64_t>(1 + random() % 3000); };
    for (int trial = 0; trial < 200; ++trial) {
        const Shape shape{side(), side(), side()};
        const auto [m, n, k] = shape;
        const std::vector<DenseForm> forms = forms_of(ProductBuffers(shape));
        ASSERT_EQ(forms.size(), 8U);
        EXPECT_EQ(forms[0].shape, shape);
        const std::int64_t row = side() % m;
        const std::int64_t col = side() % n;
        EXPECT_EQ(forms[0].terms_of(row * n + col).back(),
                  Pair(row * k + k - 1, (k - 1) * n + col));
        EXPECT_FALSE(forms[0].start_of(m * n));
    }
}

TEST(Form, SizesThatFitNoProductGiveNone) {
    EXPECT_TRUE(
        dense_forms(SizedBuffer(13).numbers, SizedBuffer(20).numbers, SizedBuffer(15).numbers)
            .empty());
}

TEST(Form, PitchedRowsKeepTheirDistance) {
    ProductBuffers buffers({3, 5, 4});
    buffers.a.region.width = 16;
    buffers.a.region.pitch = 512;
    buffers.a.region.bytes = 3 * buffers.a.region.pitch;
    EXPECT_EQ(forms_of(buffers).at(0).start_of(2 * 5 + 1), Pair(256, 1));
}

TEST(Form, NamesCellsAsTheyAreStored) {
    const std::vector<DenseForm> forms = forms_of(ProductBuffers({3, 5, 4}));
    EXPECT_EQ(cell_name(forms.at(0), 7), "row 1, column 2");
    EXPECT_TRUE(is_column_major(forms.at(4)));
    EXPECT_EQ(cell_name(forms.at(4), 7), "row 1, column 2");
    EXPECT_EQ(cell_name(forms.at(4), 3), "row 0, column 1");
}

TEST(Form, EvaluatesACellAndTakesTermsBeyondAnInputAsZero) {
    struct Array {
        std::vector<double> values;
        [[nodiscard]] std::int64_t size() const { return std::ssize(values); }
        [[nodiscard]] double get(std::int64_t index) const { return values.at(index); }
    };
    const Array a{{1, -2, 3}};
    const Array b{{5, 6, 7, 8}};
    const Form form = strided_form({2, 2, 2}, 2, 2, 2);
    Evaluator evaluate(form, a, b);
    EXPECT_EQ(evaluate(1).value_or(TermSum{}).sum, 6 - 16);
    EXPECT_EQ(evaluate(1).value_or(TermSum{}).magnitude, 6 + 16);
    EXPECT_EQ(evaluate(2).value_or(TermSum{}).sum, 15);
    EXPECT_FALSE(evaluate(4));
}

/// Fits a form to an output whose cells follow `truth`, and counts the questions.
std::optional<Form> fit_to(const Form& truth, const Cells& cells, int& asked,
                           const std::optional<std::vector<std::int64_t>>& likely = {}) {
    const auto terms_of = [&](std::int64_t cell) {
        ++asked;
        Terms terms;
        for (const Pair& pair : truth.terms_of(cell)) terms[pair] = 1;
        return terms;
    };
    const auto agrees = [&](const Form& form, std::int64_t cell) {
        return form.terms_of(cell) == pairs_of(terms_of(cell));
    };
    const std::optional<Form> first = form_of({terms_of(cells.front())}, cells.front());
    return first ? fit_axes(*first, cells, {terms_of, agrees, likely}) : std::nullopt;
}

TEST(FormFitting, FindsAnyPitchedProductInFewQuestions) {
    std::mt19937 random(2);
    const auto below = [&](int limit) { return static_cast<std::int64_t>(random() % limit); };
    for (int trial = 0; trial < 100; ++trial) {
        const Shape shape{2 + below(60), 2 + below(60), 2 + below(20)};
        const std::int64_t ldc = shape.n + below(3);
        const Form truth = strided_form(shape, shape.k + below(3), shape.n + below(3), ldc);
        const Cells cells = cells_in_rows(shape.m, shape.n, ldc);
        int asked = 0;
        const Form form = fit_to(truth, cells, asked).value_or(Form{});
        EXPECT_EQ(shape_of(form), shape);
        EXPECT_EQ(
            cells.find([&](auto cell) { return form.start_of(cell) != truth.start_of(cell); }), -1);
        EXPECT_LE(asked, 24);
    }
}

TEST(FormFitting, LikelyLengthsSaveQuestions) {
    const Form truth = strided_form({1000, 3000, 4}, 4, 3000, 3000);
    const Cells cells = cells_in_rows(1000, 3000, 3000);
    int blind = 0;
    int told = 0;
    EXPECT_TRUE(fit_to(truth, cells, blind));
    EXPECT_EQ(
        shape_of(fit_to(truth, cells, told, std::vector<std::int64_t>{3000}).value_or(Form{})),
        shape_of(truth));
    EXPECT_LT(3 * told, blind);
}

TEST(FormFitting, TakesOneLevelOfBatchesAndNoMore) {
    Form truth = strided_form({3, 5, 4}, 4, 5, 5);
    truth.axes.push_back({2, 15, 12, 20});
    int asked = 0;
    EXPECT_EQ(roles_of(fit_to(truth, cells_in_rows(1, 30, 0), asked).value_or(Form{})).batches, 2);
    truth.axes.push_back({2, 30, 100, 100});
    EXPECT_FALSE(fit_to(truth, cells_in_rows(1, 60, 0), asked));
}

TEST(FormFitting, UnevenOrMissingTermsMakeNoForm) {
    EXPECT_TRUE(form_of({{{{0, 0}, 2}, {{1, 5}, 2}, {{2, 10}, 2}}}, 0));
    EXPECT_FALSE(form_of({{{{0, 0}, 2}, {{1, 5}, 2}, {{2, 10}, 2}}, false}, 0));
    EXPECT_FALSE(form_of({{{{0, 0}, 2}, {{1, 5}, 2}, {{2, 11}, 2}}}, 0));
    EXPECT_FALSE(form_of({{{{0, 0}, 2}, {{1, 5}, 2}, {{2, 10}, 4}}}, 0));
}

/// A launch that is given 12, 20 and 28, and buffers of those sizes.
class FormClasses : public testing::Test {
protected:
    FormClasses() { launch.integers = {12, 20, 28}; }

    [[nodiscard]] FormClass class_of(const Form& form) const {
        return classify_form(launch, buffers.a.numbers, buffers.b.numbers, form, dense);
    }

    sim::Launch launch{};
    ProductBuffers buffers{{12, 20, 28}};
    std::vector<DenseForm> dense = forms_of(buffers);
};

TEST_F(FormClasses, RowsThatOverlapAreASlip) {
    EXPECT_EQ(class_of(strided_form({12, 20, 28}, 12, 20, 20)), FormClass::suspect);
}

TEST_F(FormClasses, AShorterSumIsAChoiceOnlyIfItWasAskedFor) {
    const Form form = strided_form({12, 20, 16}, 28, 20, 20);
    EXPECT_EQ(class_of(form), FormClass::suspect);
    launch.integers.push_back(16);
    EXPECT_EQ(class_of(form), FormClass::product);
}

TEST_F(FormClasses, APointerIntoABufferAsksForAPart) {
    std::uintptr_t inside = buffers.a.numbers.address_of(4);
    launch.pointers.push_back({&buffers.a.region, &inside, "a + 4"});
    EXPECT_EQ(class_of(strided_form({12, 20, 16}, 28, 20, 20)), FormClass::product);
}

TEST_F(FormClasses, ElementByElementAndSlidingWindowsAreNoProducts) {
    EXPECT_EQ(class_of({0, {0, 0}, {0, 0}, 1, {{240, 1, 1, 1}}}), FormClass::no_product);
    EXPECT_EQ(class_of({0, {0, 0}, {1, 1}, 9, {{240, 1, 1, 0}}}), FormClass::no_product);
}

TEST_F(FormClasses, SeesMGivenForK) {
    EXPECT_EQ(lost_to_a_wrong_k(launch, strided_form({12, 20, 12}, 12, 20, 20), dense),
              dense.data());
    EXPECT_EQ(lost_to_a_wrong_k(launch, strided_form({12, 20, 16}, 16, 20, 20), dense), nullptr);
}

TEST_F(FormClasses, PaddedRowsOfASquareAreNoWrongK) {
    // 12×28 and 20×28 are also the sizes of a product with k = 28.
    EXPECT_EQ(lost_to_a_wrong_k(launch, strided_form({12, 20, 20}, 28, 28, 20), dense), nullptr);
}

TEST_F(FormClasses, GapsAndMissingRowsAreMeantOnlyIfTheirSizesWerePassed) {
    EXPECT_TRUE(pads_its_output(launch, strided_form({12, 20, 28}, 28, 20, 32)));
    EXPECT_FALSE(pads_its_output(launch, strided_form({12, 16, 28}, 28, 20, 20)));
    EXPECT_FALSE(leaves_cells_on_purpose(launch, cells_in_rows(8, 20, 20), dense[0]));
    launch.integers.push_back(8);
    EXPECT_TRUE(leaves_cells_on_purpose(launch, cells_in_rows(8, 20, 20), dense[0]));
}

TEST(Triangles, ShowInCellsAndInTerms) {
    const DenseForm square = forms_of(ProductBuffers({8, 8, 8})).at(0);
    Cells lower;
    for (std::int64_t row = 0; row < 8; ++row) lower.append(8 * row, 9 * row + 1);
    EXPECT_TRUE(is_triangle(square, lower, 64));
    EXPECT_FALSE(is_triangle(square, cells_in_rows(4, 8, 8), 64));

    const Terms up_to_two{{{16, 6}, 1}, {{17, 14}, 1}, {{18, 22}, 1}};
    EXPECT_EQ(range_on_diagonal(square, 2 * 8 + 6, up_to_two), Pair(0, 3));
    EXPECT_FALSE(range_on_diagonal(square, 2 * 8 + 6, {{{16, 6}, 1}}));
}

}  // namespace
}  // namespace clinic::checker
