#include "jobs/result.hpp"

#include <gmock/gmock.h>

#include <filesystem>

#include "core/files.hpp"
#include "support/pages.hpp"

namespace swarmsift {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string refusal_of(const std::string& text) {
  try {
    open_result(text, "saved.json");
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

std::string sample_result(const std::string& job) {
  return read_file("fuzz/seeds/result/" + job + ".json");
}

TEST(SavedResult, WithScoresThatAreNotNumbersGivesThePageOfTheFreshOne) {
  Json result = Json::parse(sample_result("select"));
  result["cv_score"] = result["front"][0]["cv_score"] = std::nan("");
  result["options"]["FILE"] = "latin-\xE9.csv";
  const SavedResult saved = open_result(to_text(result, 2), "");
  EXPECT_EQ(saved.page, result_page(result));
  EXPECT_EQ(saved.text, result_text(result));
  testing::expect_sound(saved.page);
}

TEST(SavedResult, OfAJobThatScoredNothingInTimeSaysSoFirst) {
  Json result = Json::parse(sample_result("select"));
  result.update(Json::parse(R"({"stopped_early": true, "cv_score": null, "front": [], "runs": [],
      "convergence": [], "frequencies": [], "stability": null, "held_out": null})"));
  const std::string page = result_page(result);
  testing::expect_sound(page);
  EXPECT_THAT(testing::texts_of(page, "p").at(0), HasSubstr("Stopped early"));
  EXPECT_THAT(testing::figure_titles(page), ElementsAre());
}

TEST(SavedResult, IsToldFromOtherFiles) {
  const std::string whole = sample_result("rules");
  EXPECT_THAT(refusal_of(whole.substr(0, whole.size() / 2)), HasSubstr("saved.json: this is no"));
  EXPECT_THAT(refusal_of(""), HasSubstr("is no swarmsift result"));
  EXPECT_THAT(refusal_of(R"({"name": "other"})"), HasSubstr("no format version"));
  EXPECT_THAT(refusal_of(R"({"format_version": 3})"), HasSubstr("Upgrade"));
  EXPECT_THAT(refusal_of(R"({"format_version": 1, "command": "dance"})"), HasSubstr("a command"));
  EXPECT_THAT(refusal_of(R"({"format_version": 1, "command": "predict"})"), HasSubstr("no report"));
  EXPECT_THAT(refusal_of(read_file("fuzz/seeds/model/svm.json")), HasSubstr("is a model"));
  EXPECT_THAT(refusal_of(std::string(100'000, '[')), HasSubstr("nested too deeply"));
  std::string keys = "{";
  for (int key = 0; key < 20'000; ++key) keys += "\"" + std::to_string(key) + "\": 0,";
  EXPECT_THAT(refusal_of(keys), HasSubstr("too many keys"));
}

/// Every value of a result, but only the first item of each list.
void collect_places(const Json& json, const Json::json_pointer& at,
                    std::vector<Json::json_pointer>& places) {
  if (!at.empty()) places.push_back(at);
  if (json.is_array() && !json.empty()) collect_places(json[0], at / 0, places);
  if (!json.is_object()) return;
  for (const auto& [key, value] : json.items()) collect_places(value, at / key, places);
}

TEST(SavedResult, WithAValueReplacedIsRefusedOrGivesASoundPage) {
  const Json strangers = Json::parse(
      R"([null, -1, 0, 1e308, 18446744073709551615, "<script>", [], {"a": 1}, 1e-320])");
  std::size_t turn = 0;
  std::size_t refused = 0;
  for (const auto& file : std::filesystem::directory_iterator("fuzz/seeds/result")) {
    const Json whole = Json::parse(read_file(file.path()));
    std::vector<Json::json_pointer> places;
    collect_places(whole, Json::json_pointer(), places);
    for (std::size_t i = 0; i < places.size(); ++i, ++turn) {
      Json result = whole;
      result[places[i]] = strangers[i % strangers.size()];
      SCOPED_TRACE(file.path().string() + places[i].to_string());
      try {
        testing::expect_sound(open_result(result.dump(), "").page);
      } catch (const InputError&) {
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, 100U);
  EXPECT_GT(turn - refused, 100U);
}

}  // namespace
}  // namespace swarmsift
