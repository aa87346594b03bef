#include "data/encoding.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "support/tables.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

Table size_and_colour() {
  return Table({.features = {{.name = "size", .cells = {2, 6, missing_cell, 100}},
                             {.name = "colour",
                              .kind = ColumnKind::categorical,
                              .cells = {0, 2, missing_cell, 1},
                              .categories = {"blue", "green", "red"}}},
                .classes = {"a", "b"},
                .labels = {0, 1, 0, 1}});
}

std::vector<double> cells_of(const Matrix& matrix, std::size_t column) {
  return {matrix.column(column).begin(), matrix.column(column).end()};
}

Matrix encoded_from_first_three_rows(Scaling scaling) {
  const Table table = size_and_colour();
  return encode({table, table.all_rows()}, {0, 1},
                learn_encodings({table, {0, 1, 2}}, {0, 1}, scaling));
}

TEST(Encoding, ScalesAndImputesFromTrainingRowsOnly) {
  EXPECT_EQ(cells_of(encoded_from_first_three_rows(Scaling::minmax), 0),
            (std::vector<double>{0, 1, 0.5, 24.5}));
  EXPECT_EQ(cells_of(encoded_from_first_three_rows(Scaling::standard), 0),
            (std::vector<double>{-1, 1, 0, 48}));
  EXPECT_EQ(cells_of(encoded_from_first_three_rows(Scaling::none), 0),
            (std::vector<double>{2, 6, 4, 100}));
}

TEST(Encoding, MissingAndUnseenCategoriesAreZeroEverywhere) {
  const Matrix encoded = encoded_from_first_three_rows(Scaling::minmax);
  ASSERT_EQ(encoded.columns(), 3U);
  EXPECT_EQ(cells_of(encoded, 1), (std::vector<double>{1, 0, 0, 0}));
  EXPECT_EQ(cells_of(encoded, 2), (std::vector<double>{0, 1, 0, 0}));
}

TEST(Encoding, EveryCategoryLiesFarFromEveryOther) {
  for (const auto& [categories, most_overlap] : {std::pair{1000U, 0.0}, {3000U, 0.25}}) {
    TableData data = testing::noise(categories, 0, 2, 1);
    testing::label_by_code(data, categories);
    const View sample = testing::whole(data);
    const Matrix encoded = encode(sample, {0}, learn_encodings(sample, {0}, Scaling::minmax));
    EXPECT_LE(encoded.columns(), most_encoded_columns);
    for (std::size_t row = 0; row < categories; row += 97) {
      std::vector<double> products(categories);
      for (std::size_t c = 0; c < encoded.columns(); ++c) {
        if (encoded(row, c) == 0) continue;
        for (std::size_t other = 0; other < categories; ++other) {
          products[other] += encoded(row, c) * encoded(other, c);
        }
      }
      EXPECT_EQ(std::exchange(products[row], 0), 1.0);
      EXPECT_EQ(std::ranges::max(products), most_overlap);
    }
  }
}

TEST(Encoding, RefusesCategoriesThatCannotFitInMemory) {
  TableData data = testing::noise(1000, 1, 2, 1);
  testing::label_by_code(data, 1000);
  const Table table(data);
  EXPECT_NO_THROW(check_encoding_fits(table, {0, 1}, 1000));
  EXPECT_THROW(check_encoding_fits(table, {0, 1}, 4'000'000'000), InputError);
}

TEST(Encoding, GammaIsTheInverseOfTheSummedVariances) {
  Matrix rows(2, 2);
  EXPECT_EQ(auto_gamma(rows), 1.0);
  rows(1, 0) = 1;
  rows(1, 1) = 2;
  EXPECT_DOUBLE_EQ(auto_gamma(rows), 1 / (0.25 + 1));
}

TEST(Encoding, RefusesARangeThatOverflows) {
  const Table table({.features = {{.name = "x", .cells = {-1e308, 1e308}}},
                     .classes = {"a", "b"},
                     .labels = {0, 1}});
  EXPECT_THROW(learn_encodings({table, {0, 1}}, {0}, Scaling::minmax), InputError);
}

TEST(Encoding, AutomaticScalingTakesOnlyWildColumnsByTheirQuantiles) {
  TableData data = testing::noise(400, 4, 2, 1);
  data.features[1].cells[0] = -1e6;
  for (double& cell : data.features[2].cells) cell = std::exp(2 * cell);
  // Two tight clusters are not wild, however far apart.
  for (std::size_t row = 0; row < 180; ++row) data.features[3].cells[row] += 1000;
  const View view = testing::whole(data);
  const Subset all = view.table.all_features();
  EXPECT_EQ(wild_features(view, all), (Subset{1, 2}));
  std::fill_n(data.features[3].cells.begin(), 180, -9999);
  EXPECT_EQ(wild_features(testing::whole(data), {3}), Subset{3});

  const Matrix scaled = encode(view, all, learn_encodings(view, all, Scaling::automatic));
  const Matrix plain = encode(view, all, learn_encodings(view, all, Scaling::minmax));
  const TableData normal = testing::noise(400, 4, 2, 1);
  for (std::size_t row = 1; row < 400; ++row) {
    EXPECT_EQ(scaled(row, 0), plain(row, 0));
    // Both come back to their normal scores, at six deviations to 1.
    for (const std::size_t f : {1, 2}) {
      EXPECT_NEAR(6 * scaled(row, f) - 2.5, std::clamp(normal.features[f].cells[row], -2.5, 2.5),
                  0.5);
    }
  }
}

}  // namespace
}  // namespace swarmsift
