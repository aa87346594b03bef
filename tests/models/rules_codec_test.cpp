#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "io/json/json.hpp"
#include "swarmsift/model.hpp"

namespace swarmsift {
namespace {

const Column soil{.name = "soil", .kind = ColumnKind::categorical, .categories = {"clay", "sand"}};

RuleModel crop_model() {
  return {
      .schema = {{{.name = "rain"}, soil}, "crop", {"rice", "wheat", "millet", "none"}},
      .rules = {{{{0, Relation::above, 0.1}, {0, Relation::at_most, 2e7}, {1, Relation::is, 0}}, 0},
                {{{1, Relation::is_not, 0}}, 1},
                {{{0, Relation::missing}}, 2}},
      .default_label = 3};
}

TEST(RulesFile, KeepsEachDecisionOfTheModel) {
  const Table fields(
      {.features = {{.name = "soil",
                     .kind = ColumnKind::categorical,
                     .cells = {1, 1, 1, 0, missing_cell, missing_cell},
                     .categories = {"peat", "clay"}},
                    {.name = "rain", .cells = {0.1, 2e7, missing_cell, 5, 5, missing_cell}}},
       .classes = {"rice"},
       .labels = Labels(6, no_label)});
  const std::string text = model_to_json(crop_model());
  const Model loaded = model_from_json(text);
  EXPECT_EQ(model_to_json(loaded), text);
  // Unseen peat is not clay, but a missing soil is neither clay nor anything else.
  EXPECT_EQ(predict(loaded, fields), (Labels{3, 0, 2, 1, 3, 2}));
  EXPECT_THAT(explain(loaded, fields).rules,
              ::testing::ElementsAre("if 0.1 < rain <= 20000000 and soil = clay then rice",
                                     "if soil != clay then wheat", "if rain is missing then millet",
                                     "otherwise none"));
}

TEST(RulesFile, IsRefusedWhenDamaged) {
  const Json whole = Json::parse(model_to_json(crop_model()));
  for (const auto& [place, value] :
       std::vector<std::pair<std::string, Json>>{{"/default_class", 4},
                                                 {"/default_class", nullptr},
                                                 {"/rules", Json::object()},
                                                 {"/rules/1", "rule"},
                                                 {"/rules/1/class", -1},
                                                 {"/rules/1/conditions", Json::array()},
                                                 {"/rules/0/conditions/0/feature", 2},
                                                 {"/rules/0/conditions/0/feature", 1},
                                                 {"/rules/0/conditions/0/operator", "="},
                                                 {"/rules/0/conditions/0/operator", "<"},
                                                 {"/rules/0/conditions/0/value", "0.1"},
                                                 {"/rules/0/conditions/2/value", 2},
                                                 {"/rules/0/conditions/2/value", 0.5},
                                                 {"/rules/2/conditions/0/value", 0},
                                                 {"/rules/2/conditions/0/operator", ">"}}) {
    Json damaged = whole;
    damaged[Json::json_pointer(place)] = value;
    EXPECT_THROW(model_from_json(damaged.dump()), InputError) << place << " " << value;
  }
}

}  // namespace
}  // namespace swarmsift
