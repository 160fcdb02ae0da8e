#include "matrix/element_type.hpp"

#include <gtest/gtest.h>

namespace clinic {
namespace {

double stored(ElementType type, double value) {
    std::uint64_t element = 0;
    store_element(type, &element, value);
    return load_element(type, &element);
}

TEST(ElementType, EachHoldsWhatItsRowSays) {
    for (const ElementTraits& traits : element_types) {
        SCOPED_TRACE(traits.name);
        EXPECT_EQ(type_named(traits.name), traits.type);
        EXPECT_EQ(with_element_type(traits.type, [](auto zero) { return sizeof zero; }),
                  traits.bytes);
        EXPECT_EQ(stored(traits.type, 2.5), is_integer(traits.type) ? 2 : 2.5);
        // A double cannot count beyond what the widest types hold.
        if (traits.bytes == sizeof(double)) continue;
        EXPECT_EQ(stored(traits.type, traits.largest_exact), traits.largest_exact);
        EXPECT_NE(stored(traits.type, traits.largest_exact + 1), traits.largest_exact + 1);
    }
    EXPECT_EQ(traits_of(ElementType::float32).rounding_unit, 0x1p-24);
    EXPECT_EQ(type_named("quad"), std::nullopt);
}

}  // namespace
}  // namespace clinic
