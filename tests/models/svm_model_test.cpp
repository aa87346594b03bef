#include <gtest/gtest.h>

#include <algorithm>

#include "io/json/json.hpp"
#include "support/tables.hpp"
#include "swarmsift/model.hpp"

namespace swarmsift {
namespace {

TableData numbers_and_colours() {
  TableData data = testing::noise(60, 2, 3, 1);
  testing::add_signal(data, 0, 6.0);
  data.features[1].cells[3] = missing_cell;
  Column colour{.name = "colour", .kind = ColumnKind::categorical, .categories = {"blue", "red"}};
  for (const std::uint32_t label : data.labels) colour.cells.push_back(label == 0 ? 0 : 1);
  data.features.push_back(colour);
  return data;
}

Model trained_svm() { return train_svm(Table(numbers_and_colours()), {"x0", "x1", "colour"}); }

TEST(SvmModel, SurvivesItsFileUnchanged) {
  const Table table(numbers_and_colours());
  const std::string text = model_to_json(trained_svm());
  EXPECT_EQ(model_to_json(model_from_json(text)), text);
  EXPECT_EQ(predict(model_from_json(text), table), table.labels());
}

TEST(SvmModel, KnowsMoreCategoriesThanItHasColumns) {
  TableData data = testing::noise(1100, 0, 2, 1);
  testing::label_by_code(data, 1100);
  const Table table(data);
  EXPECT_EQ(predict(train_svm(table, {"code"}), table), data.labels);
}

TEST(SvmModel, MatchesColumnsAndCategoriesByName) {
  TableData data = numbers_and_colours();
  Column& colour = data.features[2];
  colour.categories = {"red", "blue", "unseen"};
  for (double& cell : colour.cells) cell = 1 - cell;
  colour.cells[2] = 2;
  std::reverse(data.features.begin(), data.features.end());
  EXPECT_EQ(predict(trained_svm(), Table(data)), data.labels);
  data.features.pop_back();
  EXPECT_THROW(predict(trained_svm(), Table(data)), InputError);
}

// With γ = 1, the decision is e^−x² − e^−(x − 1)² in scaled units: "low" below 15, the middle.
TEST(SvmModel, FormatOneKeepsOpening) {
  const Model model = model_from_json(R"({"format_version": 1, "model": "svm", "label": "y",
      "classes": ["low", "high"],
      "features": [{"name": "x", "kind": "numeric", "fill": 19, "offset": 10, "unit": 10}],
      "svm": {"kernel": "rbf", "gamma": 1, "classes": [0, 1], "support_counts": [1, 1],
              "offsets": [0], "coefficients": [[1, -1]], "support_vectors": [[0], [1]]}})");
  const Table rows({.features = {{.name = "x", .cells = {14.9, 15.1, missing_cell}}},
                    .labels = Labels(3, no_label)});
  EXPECT_EQ(predict(model, rows), (Labels{0, 1, 1}));
}

TEST(SvmModel, ADamagedFileIsRefused) {
  const Json whole = Json::parse(model_to_json(trained_svm()));
  const std::vector<std::pair<std::string, Json>> damages{{"/format_version", 3},
                                                          {"/model", "forest"},
                                                          {"/classes/1", "c0"},
                                                          {"/features/0/unit", 0},
                                                          {"/features/2/levels/1", 7},
                                                          {"/svm/classes/2", 3},
                                                          {"/svm/support_counts/0", -1},
                                                          {"/svm/offsets", {1.0}},
                                                          {"/svm/coefficients/1", {1.0}},
                                                          {"/svm/gamma", "large"},
                                                          {"/svm/support_vectors/0/9", 1.0}};
  for (const auto& [place, value] : damages) {
    Json damaged = whole;
    damaged[Json::json_pointer(place)] = value;
    EXPECT_THROW(model_from_json(damaged.dump()), InputError) << place;
  }
  EXPECT_THROW(model_from_json(whole.dump().substr(0, 200)), InputError);
  EXPECT_THROW(model_from_json(std::string(100'000, '[')), InputError);
}

TEST(SvmModel, KeepsItsQuantilesInFormat2) {
  TableData data = testing::noise(200, 2, 2, 1);
  testing::add_signal(data, 0, 6.0);
  const auto text_of = [&] { return model_to_json(train_svm(Table(data), {"x0", "x1"})); };
  EXPECT_EQ(Json::parse(text_of())["format_version"], 1);
  data.features[0].cells[1] = 1e9;
  EXPECT_EQ(Json::parse(text_of())["format_version"], 2);
  EXPECT_EQ(predict(model_from_json(text_of()), Table(data)), data.labels);
}

}  // namespace
}  // namespace swarmsift
