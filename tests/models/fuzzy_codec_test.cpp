#include <gtest/gtest.h>

#include "io/json/json.hpp"
#include "swarmsift/model.hpp"

namespace swarmsift {
namespace {

const Column sky{
    .name = "sky", .kind = ColumnKind::categorical, .categories = {"clear", "cloudy", "rain"}};

FuzzyModel weather_model() {
  return {.schema = {{{.name = "heat"}, sky}, "plan", {"stay", "walk", "swim"}},
          .partitions = {{.ramps = {{5, 15}, {20, 30}}, .fill = 18}, {}},
          .rules = {{{{0, {1, 2}}, {1, {0, 1}, true}}, 1, 0.5}, {{{0, {2}}}, 2, 1.0}},
          .default_label = 0,
          .default_certainty = 0.1};
}

TEST(FuzzyFile, KeepsEachDecisionOfTheModel) {
  Column skies = sky;
  skies.cells = {0, 0, 2, missing_cell, 1, 1, 0};
  const Table days(
      {.features = {skies, {.name = "heat", .cells = {7, 7.1, 18, missing_cell, 25, 25.1, 1e300}}},
       .classes = {"stay"},
       .labels = Labels(7, no_label)});
  const std::string text = model_to_json(weather_model());
  const Model loaded = model_from_json(text);
  EXPECT_EQ(model_to_json(loaded), text);
  // At 7 the first rule only equals the default. At 25 both rules have strength 0.5, and the first
  // decides.
  EXPECT_EQ(explain(loaded, days).deciding, (std::vector<std::uint32_t>{2, 0, 2, 0, 0, 1, 1}));
  EXPECT_EQ(predict(loaded, days), (Labels{0, 1, 0, 1, 1, 2, 2}));
  EXPECT_EQ(explain(loaded, days).rules.at(0),
            "if heat is medium or high and sky is clear or cloudy or (missing) then walk");
}

TEST(FuzzyFile, IsRefusedWhenDamaged) {
  const std::vector<std::pair<std::string, std::string>> damages{
      {"/features/0/ramps", "[]"},
      {"/features/0/ramps", "[[0,1],[1,2],[2,3],[3,4],[4,5],[5,6],[6,7]]"},
      {"/features/0/ramps/0", "[15, 5]"},
      {"/features/0/ramps/0", "[5, 21]"},
      {"/features/0/ramps/0", "[5]"},
      {"/features/0/ramps/0/1", "null"},
      {"/features/0/fill", "\"18\""},
      {"/rules", "{}"},
      {"/rules/0", "7"},
      {"/rules/0/class", "3"},
      {"/rules/0/class", "0.5"},
      {"/rules/0/certainty", "0"},
      {"/rules/0/certainty", "1.5"},
      {"/rules/0/conditions", "[]"},
      {"/rules/0/conditions/0/feature", "1"},
      {"/rules/0/conditions/0/feature", "2"},
      {"/rules/0/conditions/0/feature", "-1"},
      {"/rules/0/conditions/0/terms", "[]"},
      {"/rules/0/conditions/0/terms", "[0, 2]"},
      {"/rules/0/conditions/0/terms", "[3]"},
      {"/rules/0/conditions/0/or_missing", "true"},
      {"/rules/0/conditions/1/terms", "[1, 0]"},
      {"/rules/0/conditions/1/terms", "[3]"},
      {"/rules/0/conditions/1/or_missing", "1"},
      {"/default_certainty", "-0.1"},
      {"/default_class", "3"}};
  for (const auto& [place, value] : damages) {
    Json file = Json::parse(model_to_json(weather_model()));
    file.at(Json::json_pointer(place)) = Json::parse(value);
    EXPECT_THROW(model_from_json(file.dump()), InputError) << place << " = " << value;
  }
}

}  // namespace
}  // namespace swarmsift
