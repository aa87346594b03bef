#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <sstream>

#include "support/program.hpp"
#include "swarmsift/read.hpp"

namespace swarmsift::testing {
namespace {

/// Applies the rules and terms of a printed result, as a reader with a calculator would.
class PrintedFuzzyRules {
 public:
  explicit PrintedFuzzyRules(const std::string& text) {
    std::istringstream lines(text);
    bool in_terms = false;
    for (std::string line; std::getline(lines, line);) {
      std::istringstream stream(line);
      const Words words{std::istream_iterator<std::string>(stream), {}};
      in_terms = in_terms && !words.empty();
      if (in_terms) read_term(line, words);
      if (line.ends_with("if missing")) {
        in_terms = true;
        header_ = line;
      }
      if (words.size() > 4 && words[4] == "if" && !in_terms) rules_.push_back(words);
      if (words.size() == 6 && words[4] == "otherwise") default_ = {std::stod(words[1]), words[5]};
    }
  }

  std::string predict(const Table& table, std::size_t row) const {
    auto best = default_;
    for (const Words& rule : rules_) {
      double product = 1;
      for (std::size_t at = 4; rule[at] != "then";) product *= condition(rule, at, table, row);
      const double strength = std::stod(rule[1]) * product;
      if (strength > best.first) best = {strength, rule.back()};
    }
    return best.second;
  }

 private:
  using Words = std::vector<std::string>;
  using Range = std::pair<double, double>;

  std::string field(const std::string& line, const char* title, const char* next) const {
    const std::size_t begin = header_.find(title);
    const std::string text = line.substr(begin, header_.find(next) - begin);
    return text.substr(0, text.find_last_not_of(' ') + 1);
  }

  static Range range_in(const std::string& text) {
    const double last = std::stod(text.substr(text.rfind(' ')));
    if (text.starts_with("up") || text.starts_with("below")) return {-1e300, last};
    if (text.starts_with("from") || text.starts_with("above")) return {last, 1e300};
    return {text.starts_with("at") ? last : std::stod(text), last};
  }

  void read_term(const std::string& line, const Words& words) {
    if (line[2] != ' ') feature_ = words[0];
    terms_[feature_ + " " + field(line, "term", "fully")] = {
        range_in(field(line, "fully", "at all")), range_in(field(line, "at all", "if missing"))};
  }

  double term(const Column& column, const std::string& name, double value) const {
    if (column.kind == ColumnKind::categorical) {
      return name ==
             (is_missing(value) ? "(missing)" : column.categories[static_cast<std::size_t>(value)]);
    }
    const auto [core, reach] = terms_.at(column.name + " " + name);
    if (value < core.first)
      return std::max(0.0, (value - reach.first) / (core.first - reach.first));
    if (value > core.second)
      return std::max(0.0, (reach.second - value) / (reach.second - core.second));
    return 1;
  }

  // Reads "if|and FEATURE is TERM or TERM", and leaves `at` on the next word.
  double condition(const Words& rule, std::size_t& at, const Table& table, std::size_t row) const {
    const Column& column = table.features()[table.find_features({rule[at + 1]})[0]];
    double sum = 0;
    for (at += 2; rule[at] == "is" || rule[at] == "or"; ++at) {
      std::string name = rule[++at];
      if (name == "very" || name == "extremely") name += " " + rule[++at];
      sum += term(column, name, column.cells[row]);
    }
    return sum;
  }

  std::vector<Words> rules_;
  std::map<std::string, std::pair<Range, Range>> terms_;
  std::pair<double, std::string> default_;
  std::string header_;
  std::string feature_;
};

TEST(FuzzyCommand, PrintedRulesPredictAsTheSavedModelDoes) {
  const Scratch scratch;
  const std::string model = scratch.path("model.json");
  for (const std::string file : {"data/vehicle.csv", "data/glass.csv", "data/vote.csv"}) {
    for (const std::string method : {"", " --plain --evaluations 400"}) {
      const PrintedFuzzyRules printed(
          run_program(
              fmt::format("fuzzy {}{} --seed 1 --validate none --model {}", file, method, model))
              .out);
      const Json predictions =
          run_json(fmt::format("predict {} {}", model, file)).at("predictions");
      const Table table = read_table(file);
      for (std::size_t row = 0; row < table.row_count(); ++row) {
        ASSERT_EQ(printed.predict(table, row), predictions.at(row)) << file << method << " " << row;
      }
    }
  }
}

TEST(FuzzyCommand, ExplainsEachRowWithARuleOfTheResult) {
  const Scratch scratch;
  const std::string model = scratch.path("model.json");
  const Json result = run_json("fuzzy data/wine.csv --seed 1 --model " + model);
  EXPECT_GT(result.at("held_out").at("score"), 0.85);
  const Json explained = run_json("predict --explain " + model + " data/wine.csv");
  const Json& deciding = explained.at("deciding_rules");
  std::size_t number = 0;
  for (const Json& rule : result.at("rules")) {
    EXPECT_EQ(explained.at("rules").at(number), rule.at("text"));
    EXPECT_EQ(std::count(deciding.begin(), deciding.end(), ++number), rule.at("rows"));
  }
  EXPECT_EQ(explained.at("rules").back(), result.at("default").at("text"));
  EXPECT_EQ(result.at("partitions").size(), result.at("features").size());
}

TEST(FuzzyCommand, SavesAndAppliesAModelWithNoRule) {
  const Scratch scratch;
  const std::string file = scratch.write("flat.csv", "x,class\n1,a\n1,b\n1,b\n");
  const std::string model = scratch.path("model.json");
  EXPECT_EQ(run_json("fuzzy " + file + " --validate none --model " + model).at("rules").size(), 0U);
  EXPECT_EQ(run_program("predict " + model + " " + file).out, "prediction\nb\nb\nb\n");
}

TEST(FuzzyCommand, GivesOneAnswerOnAnyNumberOfRanks) {
  for (const std::string method : {"", " --plain --algorithm qea --evaluations 600"}) {
    const std::string call = "fuzzy data/glass.csv --seed 5 --outer-folds 2" + method;
    EXPECT_EQ(answer_in(run_json(call + " --threads 1")), answer_in(run_json(call, 3)));
  }
}

TEST(FuzzyCommand, PrunesItsBestGridWhenTimeIsShort) {
  const Json result =
      run_json("fuzzy data/iris.csv --evaluations 1000000000 --time-limit 1 --validate none");
  EXPECT_TRUE(result.at("stopped_early"));
  EXPECT_GT(result.at("training_score"), 0.9);
}

TEST(FuzzyCommand, RefusesAnOverlapThatItWouldIgnore) {
  expect_refusal("fuzzy data/iris.csv --overlap 0.3", "--plain");
}

TEST(FuzzyCommand, ComparesItsAlgorithms) {
  const Outcome outcome =
      run_program("study compare fuzzy data/iris.csv --runs 2 --evaluations 40");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  for (const char* name : {"qipso", "qea", "ga"})
    EXPECT_NE(outcome.out.find(name), std::string::npos);
}

}  // namespace
}  // namespace swarmsift::testing
