#include "report/decimal.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "support/vector_targets.hpp"

namespace credence::detail {
namespace {

std::string written(const std::vector<double>& values) {
  std::vector<char> room(values.size() * decimal_room);
  return {room.data(), write_decimals(room.data(), values)};
}

TEST(Decimal, WritesEachFormOfNumber) {
  testing::for_each_vector_target([] {
    EXPECT_EQ(written({0, 1, -0.0, 0.5, 0.1 + 0.2, 1.0 / 3, -2.5, 120, 1234.5}),
              "0,1,0,0.5,0.3,0.33333333333333,-2.5,120,1234.5,");
    EXPECT_EQ(written({1e-4, 1e-5, 1.25e-7, 1e-300, 5e-324, 1e20}),
              "0.0001,1e-05,1.25e-07,1e-300,4.9406564584125e-324,1e+20,");
    EXPECT_EQ(written({1 - 1e-16, 0.0001 - 1e-20, 1 - 1e-13, 9999999999999.99}),
              "1,0.0001,0.9999999999999,10000000000000,");
    EXPECT_EQ(written({NAN, -HUGE_VAL, 2}), ",,2,");
    EXPECT_EQ(written({}), "");
  });
}

TEST(Decimal, AgreesWithPrintfOnNumbersOfUpTo14Digits) {
  std::mt19937_64 random(1);
  std::vector<double> values;
  std::string expected;
  for (int exponent = -110; exponent < 20; ++exponent) {
    for (int digits = 1; digits <= 14; ++digits) {
      const std::string text = std::to_string(random()).substr(0, digits);
      for (const std::string& mantissa : {text, "-" + text, std::string(digits, '9'), std::string("1")}) {
        values.push_back(std::stod(fmt::format("{}e{}", mantissa, exponent - digits)));
        expected += fmt::format("{:.14g},", values.back());
      }
    }
  }
  testing::for_each_vector_target([&] { EXPECT_EQ(written(values), expected); });
}

TEST(Decimal, KeepsFourteenDigitsOfAnyNumber) {
  testing::for_each_vector_target([] {
    std::mt19937_64 random(2);
    for (int i = 0; i < 20000; ++i) {
      const double value = std::ldexp(static_cast<double>(random() | 1), static_cast<int>(random() % 420) - 420);
      ASSERT_NEAR(std::stod(written({value})) / value, 1, 5.1e-14) << value;
    }
  });
}

}  // namespace
}  // namespace credence::detail
