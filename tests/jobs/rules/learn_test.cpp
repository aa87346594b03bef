#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "jobs/rules/examples.hpp"
#include "jobs/rules/list_fit.hpp"
#include "jobs/rules/plain.hpp"
#include "swarmsift/read.hpp"

namespace swarmsift::testing {
namespace {

using ::testing::ElementsAre;

/// So many proposals make a fit long, and each of its rule searches a task.
const RulesOptions long_fit{.evaluations = 7000};

TEST(Rules, RecoverAPlantedListFromNoisyLabelsWithEveryAlgorithm) {
  const Table noisy(planted(2000, 0.1, 1));
  const Table clean(planted(3000, 0, 2));
  for (const auto& [name, algorithm] : names_of(RulesAlgorithm{})) {
    const RuleModel model = learn_once(noisy, {.algorithm = algorithm}).model;
    EXPECT_GT(accuracy_of(model, clean), 0.99) << name;
    EXPECT_EQ(conditions_in(model), 4U) << name;
    std::vector<std::string> used;
    for (const Column& column : model.schema.features) used.push_back(column.name);
    EXPECT_THAT(used, ElementsAre("x0", "x1", "x2", "x5")) << name;
  }
}

TEST(Rules, FindTheExactBoundsOnATallTable) {
  const RuleModel model = learn_once(Table(planted(160'000, 0.05, 3))).model;
  EXPECT_EQ(accuracy_of(model, Table(planted(20'000, 0, 4))), 1.0);
}

TEST(Rules, NameAnyOfManyCategories) {
  TableData data = noise(3000, 1, 2, 1);
  label_by_code(data, 600);
  // Only the last categories, which are no more frequent than the others, are of the second class.
  for (std::size_t row = 0; row < 3000; ++row) data.labels[row] = row % 600 >= 590 ? 1 : 0;
  std::swap(data.features[0], data.features[1]);
  const Table table(data);
  const RuleModel model = learn_once(table).model;
  EXPECT_EQ(accuracy_of(model, table), 1.0);
  EXPECT_EQ(conditions_in(model), 10U);
}

TEST(Rules, TheIntervalHoldsTheAnswersScoreOnFreshRows) {
  const auto draw = [](std::size_t rows, std::uint64_t seed) {
    TableData data = noise(rows, 4, 2, seed);
    for (std::size_t feature = 0; feature < 3; ++feature) add_signal(data, feature, 1.0);
    return Table(data);
  };
  const Table fresh = draw(4000, 0);
  int held = 0;
  double widths = 0;
  for (std::uint64_t seed = 1; seed <= 150; ++seed) {
    const RulesResult result =
        learn_rules(draw(100, seed), {}, Runtime({.threads = 1, .seed = seed}));
    const Estimate score = result.assessment.held_out.value().score;
    const double truth = accuracy_of(result.model, fresh);
    held += score.low <= truth && truth <= score.high ? 1 : 0;
    widths += score.high - score.low;
  }
  EXPECT_GE(held, 140);
  EXPECT_LT(widths / 150, 0.27);
}

TEST(Rules, CountTheRowsThatEachRuleDecides) {
  const Table table = read_table("data/glass.csv");
  const RulesResult result = learn_once(table);
  const Labels predicted = predict(result.model, table);
  const Explanation explanation = explain(result.model, table);
  ASSERT_EQ(result.coverage.size(), explanation.rules.size());
  std::vector<Coverage> counted(result.coverage.size());
  for (std::size_t row = 0; row < table.row_count(); ++row) {
    ++counted[explanation.deciding[row]].rows;
    counted[explanation.deciding[row]].correct += predicted[row] == table.labels()[row] ? 1 : 0;
  }
  for (std::size_t rule = 0; rule < counted.size(); ++rule) {
    EXPECT_EQ(result.coverage[rule].rows, counted[rule].rows);
    EXPECT_EQ(result.coverage[rule].correct, counted[rule].correct);
    EXPECT_TRUE(counted[rule].rows > 0 || rule + 1 == counted.size());
  }
  EXPECT_DOUBLE_EQ(result.training_score, accuracy_of(result.model, table));
}

TEST(Rules, ObeyTheCapsAndThePenalty) {
  const Table table = read_table("data/vehicle.csv");
  const RulesResult capped = learn_once(table, {.max_rules = 4, .max_conditions = 2});
  EXPECT_EQ(capped.model.rules.size(), 4U);
  for (const Rule& rule : capped.model.rules) EXPECT_LE(rule.conditions.size(), 2U);
  EXPECT_GT(capped.training_score, 0.55);
  EXPECT_LT(conditions_in(learn_once(table, {.penalty = 8}).model),
            conditions_in(learn_once(table, {.penalty = 0.5}).model) / 3);
  EXPECT_TRUE(learn_once(table, {.penalty = 1000}).model.rules.empty());
}

TEST(Rules, UseACellThatIsMissingForAReason) {
  TableData data = noise(200, 3, 2, 1);
  for (std::size_t row = 1; row < 200; row += 2) data.features[1].cells[row] = missing_cell;
  EXPECT_THAT(rule_texts(learn_once(Table(data)).model),
              ElementsAre("if x1 is missing then c1", "otherwise c0"));
}

TEST(Rules, NameOneOfHundredsOfCategories) {
  TableData data = noise(3000, 2, 2, 1);
  Column& city = data.features[0];
  city.kind = ColumnKind::categorical;
  for (int name = 0; name < 600; ++name) city.categories.push_back(std::to_string(name));
  for (std::size_t row = 0; row < 3000; ++row) {
    city.cells[row] = static_cast<double>(row % 10 == 0 ? 599 : row % 599);
    data.labels[row] = row % 10 == 0 ? 1 : 0;
  }
  const RulesResult result = learn_once(Table(data));
  EXPECT_EQ(result.training_score, 1.0);
  EXPECT_EQ(conditions_in(result.model), 1U);
}

TEST(Rules, FindTwoColumnsAmongHundreds) {
  TableData data = noise(200, 300, 2, 1);
  for (std::size_t row = 0; row < 200; ++row) {
    data.labels[row] = data.features[7].cells[row] > 0 && data.features[250].cells[row] > -0.5;
  }
  const Schema schema = learn_once(Table(data)).model.schema;
  ASSERT_EQ(schema.features.size(), 2U);
  EXPECT_EQ(schema.features[0].name + schema.features[1].name, "x7x250");
}

TEST(Rules, CatchARareClassUnderAMetricThatWeightsIt) {
  TableData data = noise(2000, 2, 2, 1);
  for (std::size_t row = 0; row < 2000; ++row) data.labels[row] = row % 100 == 0 ? 1 : 0;
  add_signal(data, 0, 2);
  const auto recall = [table = Table(data)](Metric metric) {
    const Runtime runtime({.threads = 1, .seed = 1});
    const auto counts =
        learn_rules(table, {.metric = metric}, runtime).assessment.held_out.value().confusion[1];
    return static_cast<double>(counts[1]) / 20;
  };
  const double plain = recall(Metric::accuracy);
  EXPECT_LT(plain, 0.3);
  EXPECT_GT(recall(Metric::balanced_accuracy), 0.55);
  EXPECT_GT(recall(Metric::macro_f1), plain);
}

TEST(Rules, AreNoBetterThanChanceOnRandomLabels) {
  const RulesResult result =
      learn_rules(Table(noise(100, 200, 2, 1)), {}, Runtime({.threads = 2, .seed = 1}));
  EXPECT_FALSE(result.assessment.held_out.value().beats_chance());
}

TEST(Rules, GiveAConsistentListForOddLittleTables) {
  Random random(1);
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    TableData data = noise(2 + random.below(60), 1 + random.below(4), 2 + random.below(4), seed);
    add_signal(data, 0, random.uniform(0, 3));
    for (Column& column : data.features) {
      const double scale = std::array{0.0, 1.0, 1e-320, 5e306}[random.below(4)];
      const bool whole = random.chance(0.3);
      for (double& cell : column.cells) cell = scale * (whole ? std::round(cell) : cell);
    }
    punch_holes(data, std::array{0.0, 0.0, 0.3, 1.0}[random.below(4)], random);
    RulesOptions options{.algorithm = static_cast<RulesAlgorithm>(seed % 3),
                         .plain = seed % 4 == 0,
                         .particles = 1 + random.below(5),
                         .evaluations = 1 + random.below(30),
                         .metric = static_cast<Metric>(random.below(3))};
    if (seed % 4 == 1) options.penalty = 0;
    const Table table(data);
    const RulesResult result = learn_once(table, options);
    std::size_t correct = 0;
    for (const Coverage& coverage : result.coverage) correct += coverage.correct;
    EXPECT_NEAR(accuracy_of(result.model, table) * table.row_count(), correct, 1e-9) << seed;
    for (const Rule& rule : result.model.rules) {
      EXPECT_FALSE(rule.conditions.empty()) << seed;
      for (const Condition& condition : rule.conditions)
        EXPECT_TRUE(std::isfinite(condition.value));
    }
  }
}

TEST(Rules, AreTheSameOnAnyNumberOfThreadsUnderEverySchedule) {
  const Table table(planted(100, 0, 1));
  for (const RulesOptions& options :
       {RulesOptions{}, long_fit, RulesOptions{.plain = true, .evaluations = 900}}) {
    const RuleModel alone = learn_once(table, options).model;
    EXPECT_FALSE(alone.rules.empty());
    for (const auto& [name, schedule] : names_of(Schedule{})) {
      EXPECT_EQ(
          learn_once(table, options, {.threads = 3, .seed = 1, .schedule = schedule}).model.rules,
          alone.rules)
          << name;
    }
  }
}

TEST(Rules, GiveTheListSoFarWhenTheSearchesAreStopped) {
  const Table table = read_table("data/vehicle.csv");
  const View sample{table, table.all_rows()};
  const rules::ListOptions options{.search = {.max_conditions = 9}, .max_rules = 6};
  for (const int allowed : {0, 5, 40}) {
    Random random(1);
    const rules::TrainingSet set = rules::make_training_set(sample, Metric::accuracy, random);
    const rules::Indexed indexed(set.columns);
    int rounds = 0;
    const rules::Finder finder{[&](const std::vector<rules::Request>& requests) {
      if (rounds++ == allowed) throw Stopped();
      std::vector<rules::Found> found;
      found.reserve(requests.size());
      for (const auto& request : requests)
        found.push_back(find_rule(indexed, request, options.search, {}));
      return found;
    }};
    const rules::Learnt learnt = learn_list(sample, set, options, finder, random);
    const RuleModel model{schema_of(table, table.all_features()), learnt.rules,
                          learnt.default_label};
    EXPECT_EQ(rounds, allowed + 1);
    EXPECT_LE(model.rules.size(), 6U);
    EXPECT_GT(accuracy_of(model, table), allowed == 0 ? 0.25 : 0.45);
  }
}

TEST(Rules, StillAnswerWhenInterruptedAtOnce) {
  const std::atomic<bool> interrupt = true;
  const Table table(planted(300, 0, 1));
  for (const RulesOptions& options : {RulesOptions{}, long_fit, RulesOptions{.plain = true}}) {
    const Runtime runtime({.threads = 2, .seed = 1, .interrupt = &interrupt});
    const RulesResult result = learn_rules(table, options, runtime);
    EXPECT_FALSE(result.assessment.held_out);
    EXPECT_GT(result.training_score, options.evaluations ? 0.6 : 0.8);
    EXPECT_TRUE(runtime.usage().stopped_early);
  }
}

TEST(Rules, RefuseOptionsThatMakeNoSense) {
  const Table table(planted(50, 0, 1));
  EXPECT_THROW(learn_once(table, {.max_rules = 0}), InputError);
  EXPECT_THROW(learn_once(table, {.penalty = -1}), InputError);
  EXPECT_THROW(learn_once(table, {.plain = true, .max_conditions = 2}), InputError);
  EXPECT_THROW(learn_once(table, {.algorithm = RulesAlgorithm::greedy, .plain = true}), InputError);
}

TEST(PlainRules, HaveOneBoxForEachClassOfIris) {
  const Table table = read_table("data/iris.csv");
  for (const RulesAlgorithm algorithm : {RulesAlgorithm::qpso, RulesAlgorithm::pso}) {
    const RulesResult result = learn_once(
        table, {.algorithm = algorithm, .plain = true, .particles = 30, .evaluations = 1500});
    Labels classes;
    for (const Rule& rule : result.model.rules) classes.push_back(rule.label);
    EXPECT_THAT(classes, ::testing::UnorderedElementsAre(0, 1, 2));
    EXPECT_GT(result.training_score, 0.95);
    EXPECT_EQ(result.evaluations, 3 * 1500U);
  }
}

TEST(PlainRules, CoverAClassOfTwoPartsWithSeoa) {
  TableData data = noise(200, 1, 2, 1);
  for (std::size_t row = 0; row < 200; ++row)
    data.labels[row] = std::abs(data.features[0].cells[row]) > 0.7;
  const RulesResult result = learn_once(
      Table(data), {.algorithm = RulesAlgorithm::seoa, .plain = true, .evaluations = 1500});
  EXPECT_GE(std::ranges::count(result.model.rules, 1U, &Rule::label), 2);
  EXPECT_GT(result.training_score, 0.95);
}

TEST(PlainRules, AreMeasuredOneClassAgainstTheRest) {
  const View sample = whole({.features = {{.name = "x", .cells = {1, 2, 3, 4}}},
                             .classes = {"a", "b", "c"},
                             .labels = {0, 0, 1, 2}});
  // The rule for a errs on the third row, that for b on the fourth, and c has no rule for its row.
  const std::vector<Rule> list{{{{0, Relation::at_most, 3}}, 0}, {{{0, Relation::above, 2}}, 1}};
  EXPECT_DOUBLE_EQ(rules::per_rule_accuracy(list, sample), 9.0 / 12);
}

}  // namespace
}  // namespace swarmsift::testing
