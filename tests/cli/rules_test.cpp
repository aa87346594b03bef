#include <fmt/core.h>

#include "support/program.hpp"
#include "swarmsift/read.hpp"

namespace swarmsift::testing {
namespace {

std::vector<std::string> split_at(const std::string& text, const std::string& separator) {
  std::vector<std::string> parts;
  for (std::size_t from = 0; from < text.size();) {
    const std::size_t to = std::min(text.find(separator, from), text.size());
    parts.push_back(text.substr(from, to - from));
    from = to + separator.size();
  }
  return parts;
}

/// Applies one printed condition, as a reader would.
bool printed_condition_holds(const std::string& text, const Table& table, std::size_t row) {
  const std::vector<std::string> words = split_at(text, " ");
  const bool is_interval = words.size() == 5;
  const Column& column = table.features()[table.find_features({words[is_interval ? 2 : 0]})[0]];
  const double cell = column.cells[row];
  if (words[1] == "is" || is_missing(cell)) return words[1] == "is" && is_missing(cell);
  if (is_interval) return std::stod(words[0]) < cell && cell <= std::stod(words[4]);
  if (words[1] == ">") return cell > std::stod(words[2]);
  if (words[1] == "<=") return cell <= std::stod(words[2]);
  return (column.categories[static_cast<std::size_t>(cell)] == words[2]) == (words[1] == "=");
}

/// The line that `predict --explain` should give for a row, from the printed result alone.
std::string printed_decision(const std::vector<std::string>& lines, const Table& table,
                             std::size_t row) {
  for (const std::string& line : lines) {
    const std::size_t start = std::min(line.find("  if "), line.find("  otherwise "));
    if (start == std::string::npos) continue;
    const std::string rule = line.substr(start + 2);
    bool holds = true;
    if (rule.starts_with("if ")) {
      for (const std::string& text : split_at(rule.substr(3, rule.find(" then ") - 3), " and ")) {
        holds = holds && printed_condition_holds(text, table, row);
      }
    }
    if (holds)
      return split_at(rule, " ").back() + "," + std::to_string(std::stoi(line)) + "," + rule;
  }
  return "no default";
}

TEST(RulesCommand, ThePrintedRulesPredictAsTheSavedModelDoes) {
  const Scratch scratch;
  const std::string model = scratch.path("model.json");
  for (const std::string arguments : {"data/glass.csv", "data/vote.csv", "data/soybean.csv",
                                      "data/wine.csv --plain --evaluations 1500"}) {
    const std::string path = split_at(arguments, " ").front();
    const Outcome learnt =
        run_program(fmt::format("rules {} --seed 1 --validate none --model {}", arguments, model));
    ASSERT_EQ(learnt.status, 0) << learnt.err;
    EXPECT_NE(learnt.out.find("precision are training figures"), std::string::npos);
    const auto printed = split_at(learnt.out, "\n");
    const auto said =
        split_at(run_program(fmt::format("predict {} {} --explain", model, path)).out, "\n");
    const Table table = read_table(path);
    ASSERT_EQ(said.size(), table.row_count() + 1);
    EXPECT_EQ(said[0], "prediction,rule,reason");
    for (std::size_t row = 0; row < table.row_count(); ++row) {
      ASSERT_EQ(said[row + 1], printed_decision(printed, table, row)) << path << ", row " << row;
    }
  }
}

TEST(RulesCommand, GivesRulesAndAHeldOutScoreAsJson) {
  const Json result = run_json("rules data/iris.csv --seed 1 --max-rules 2 --max-conditions 1");
  ASSERT_EQ(result["rules"].size(), 2U);
  EXPECT_EQ(result["rules"][0]["class"], "setosa");
  EXPECT_EQ(result["rules"][0]["conditions"][0]["operator"], "<=");
  EXPECT_EQ(result["rules"][0]["rows"], 50);
  EXPECT_EQ(result["condition_count"], 2);
  EXPECT_GT(result["held_out"]["score"], 0.9);
  EXPECT_EQ(result["runs"].size(), 5U);
}

TEST(RulesCommand, GivesTheSameAnswerOnAnyNumberOfRanks) {
  for (const std::string options :
       {"", " --evaluations 7000 --validate none", " --plain --algorithm seoa --evaluations 300"}) {
    const std::string arguments = "rules data/iris.csv --seed 2" + options;
    EXPECT_EQ(answer_in(run_json(arguments, 3)), answer_in(run_json(arguments))) << options;
  }
}

TEST(RulesCommand, GivesTheBestSoFarAtTheTimeLimit) {
  const Json result = run_json(
      "rules data/iris.csv --plain --evaluations 1000000000 --time-limit 0.5 --validate none");
  EXPECT_EQ(result["stopped_early"], true);
  EXPECT_FALSE(result["rules"].empty());
}

TEST(RulesCommand, KeepsGroupsWhole) {
  const Scratch scratch;
  std::string csv = "patient,x,class\n";
  for (int row = 0; row < 60; ++row) {
    csv += "p" + std::to_string(row / 3) + "," + std::to_string(row % 7) + "," +
           (row % 7 > 3 ? "ill\n" : "well\n");
  }
  const std::string splits = scratch.path("splits.csv");
  run_json("rules " + scratch.write("t.csv", csv) + " --group patient --save-splits " + splits);
  const auto lines = split_at(read_file(splits), "\n");
  ASSERT_EQ(lines.size(), 61U);
  for (std::size_t row = 0; row < 60; ++row) {
    EXPECT_EQ(lines[1 + row].back(), lines[1 + row / 3 * 3].back());
  }
}

TEST(RulesCommand, CanBeComparedAcrossAlgorithms) {
  const Outcome outcome =
      run_program("study compare rules data/iris.csv --algorithms qpso,greedy --runs 2 --seed 1");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_NE(outcome.out.find("greedy"), std::string::npos);
}

TEST(RulesCommand, RefusesCapsOnThePublishedMethod) {
  expect_refusal("rules data/iris.csv --plain --max-rules 2", "do not go with --plain");
}

TEST(PredictCommand, RefusesToExplainAnSvm) {
  const Scratch scratch;
  const std::string model = scratch.path("svm.json");
  run_json("select data/iris.csv --evaluations 30 --validate none --model " + model);
  expect_refusal("predict " + model + " data/iris.csv --explain", "has no rules");
}

}  // namespace
}  // namespace swarmsift::testing
