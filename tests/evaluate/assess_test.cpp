#include "evaluate/assess.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <set>
#include <thread>

#include "evaluate/outer_splits.hpp"
#include "support/tables.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

// Right on every row whose group of `size` neighbours it was trained on, and wrong on all others.
Learner memoriser(std::size_t size) {
  return [size](const View& training, const Runtime& /*runtime*/, bool /*is_answer*/) {
    std::set<std::size_t> known;
    for (const std::uint32_t row : training.rows) known.insert(row / size);
    return Fit{.training_score = 1.0,
               .size = training.rows.size(),
               .predict = [known, size](const View& test, const Runtime& /*pool*/) {
                 Labels said = test.labels();
                 for (std::size_t i = 0; i < said.size(); ++i)
                   said[i] ^= known.contains(test.rows[i] / size) ? 0U : 1U;
                 return TestPredictions{{said}};
               }};
  };
}

Table patients(std::size_t rows) {
  TableData data = testing::noise(rows, 1, 2, 1);
  testing::add_groups(data, "patient", 4);
  return Table(data);
}

Assessment assess_with(const Learner& learn, const ValidationOptions& options,
                       const std::string& group = "", std::size_t rows = 80,
                       std::uint64_t seed = 1) {
  return assess(patients(rows), learn, options, Metric::accuracy, group, Runtime({.seed = seed}))
      .assessment;
}

TEST(Assess, NoTestRowOrGroupIsEverTrainedOn) {
  for (const Validation method : {Validation::nested, Validation::holdout}) {
    EXPECT_EQ(assess_with(memoriser(1), {.method = method, .runs = 3}).held_out.value().score.value,
              0.0);
    EXPECT_EQ(assess_with(memoriser(4), {.method = method, .runs = 3}, "patient")
                  .held_out.value()
                  .score.value,
              0.0);
    EXPECT_GT(assess_with(memoriser(4), {method}).held_out.value().score.value, 0.9);
  }
}

TEST(Assess, CopiesAreNotedAndLeftOutOfATestTable) {
  TableData data = testing::noise(75, 2, 2, 1);
  const Table test(data);
  data.labels.resize(60);
  for (Column& column : data.features) column.cells.resize(60);
  std::vector<std::string> notes;
  const Runtime runtime({.on_note = [&](const std::string& note) { notes.push_back(note); }});
  const Assessment assessment = assess(Table(testing::repeated(data, 3, 20)), memoriser(1),
                                       {.test = test}, Metric::accuracy, "", runtime)
                                    .assessment;
  EXPECT_EQ(assessment.held_out.value().rows, 15U);
  ASSERT_EQ(notes.size(), 2U);
  EXPECT_TRUE(notes[0].starts_with("Among 100 rows, 40 rows are copies"));
  EXPECT_TRUE(notes[1].starts_with("The estimate leaves out 60 test rows"));
}

TEST(Assess, RefusesATestTableWhoseClassesAreSpeltOtherwise) {
  TableData test = patients(8).data();
  test.classes = {"No", "Yes"};
  try {
    assess_with(memoriser(1), {.test = Table(test)});
    ADD_FAILURE() << "the test table was taken";
  } catch (const InputError& error) {
    EXPECT_NE(std::string(error.what()).find("spelt otherwise in the test rows ('No', 'Yes')"),
              std::string::npos);
  }
}

TEST(Assess, ALoneFitThatIsUnlikeTheAnswerWidensTheInterval) {
  // Feature 0 gets every row right, and no feature gets every other row right.
  const auto high_end = [](bool answer_has_feature) {
    const Learner learn = [&](const View& /*training*/, const Runtime& /*step*/, bool is_answer) {
      const bool has_feature = is_answer && answer_has_feature;
      return Fit{.features = Subset(has_feature ? 1 : 0),
                 .predict = [has_feature](const View& test, const Runtime& /*pool*/) {
                   return TestPredictions{{has_feature ? test.labels() : Labels(test.rows.size())},
                                          Predictions{test.labels()}};
                 }};
    };
    return assess_with(learn, {Validation::holdout}, "", 400).held_out.value().score.high;
  };
  EXPECT_LT(high_end(false), 0.62);
  EXPECT_GT(high_end(true), 0.9);
}

TEST(Assess, SmallTablesAreNestedAndLargeOnesGetAHoldout) {
  const Assessment small = assess_with(memoriser(1), {});
  EXPECT_EQ(small.held_out.value().method, "nested");
  EXPECT_EQ(small.held_out.value().rows, 80U);
  EXPECT_EQ(small.runs.size(), 5U);
  const Assessment large = assess_with(memoriser(1), {}, "", 2400);
  EXPECT_EQ(large.held_out.value().method, "holdout");
  EXPECT_EQ(large.held_out.value().rows, 600U);
}

TEST(Assess, OnlyAHoldoutOfNoGivenSizeIsBounded) {
  const auto tested_rows = [](const ValidationOptions& options) {
    const ValidationOptions bounded = with_bounded_holdout(patients(2400), options, 300);
    return assess_with(memoriser(1), bounded, "", 2400).held_out.value().rows;
  };
  EXPECT_EQ(tested_rows({}), 300U);
  EXPECT_EQ(tested_rows({.test_fraction = 0.5}), 1200U);
  EXPECT_EQ(tested_rows({.method = Validation::nested}), 2400U);
}

TEST(Assess, TheAnswerComesOnceFromAllRowsWithTheJobsSeed) {
  std::atomic<int> answers = 0;
  assess_with(
      [&](const View& training, const Runtime& runtime, bool is_answer) {
        answers += is_answer ? 1 : 0;
        EXPECT_EQ(is_answer, training.rows.size() == 80 && runtime.seed() == 1);
        return memoriser(1)(training, runtime, is_answer);
      },
      {.runs = 2});
  EXPECT_EQ(answers, 1);
}

TEST(Assess, EachRunHasTheSplitsOfItsOwnSeed) {
  const auto splits = assess_with(memoriser(1), {.runs = 2}).splits;
  EXPECT_NE(splits.at(0), splits.at(1));
  EXPECT_EQ(assess_with(memoriser(1), {}, "", 80, 2).splits.at(0), splits.at(1));
}

TEST(Assess, AnUnfinishedEstimateIsLeftOut) {
  std::atomic<bool> stopped_one = false;
  const Assessment assessment = assess_with(
      [&](const View& training, const Runtime& runtime, bool is_answer) {
        if (!is_answer && !stopped_one.exchange(true)) throw Stopped();
        return memoriser(1)(training, runtime, is_answer);
      },
      {});
  EXPECT_FALSE(assessment.held_out);
  EXPECT_FALSE(assessment.is_complete);
  EXPECT_EQ(assessment.runs.size(), 4U);
}

TEST(Assess, UnderATimeLimitTheAnswerComesFirst) {
  for (const bool takes_all_its_time : {false, true}) {
    std::atomic<bool> answered = false;
    const Learner learn = [&](const View& training, const Runtime& runtime, bool is_answer) {
      EXPECT_EQ(answered, !is_answer);
      while (takes_all_its_time && !runtime.must_stop()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      }
      answered = true;
      return memoriser(1)(training, runtime, is_answer);
    };
    const Runtime runtime({.seed = 1, .time_limit = takes_all_its_time ? 0.05 : 1000});
    const Assessment assessment =
        assess(patients(80), learn, {}, Metric::accuracy, "", runtime).assessment;
    EXPECT_EQ(assessment.held_out.has_value(), !takes_all_its_time);
    EXPECT_EQ(assessment.runs.size(), takes_all_its_time ? 0U : 5U);
  }
}

TEST(Assess, AnIncompleteFitGetsNoEstimate) {
  for (const bool of_answer : {true, false}) {
    const Learner hurried = [&](const View& training, const Runtime& runtime, bool is_answer) {
      Fit fit = memoriser(1)(training, runtime, is_answer);
      fit.is_incomplete = is_answer == of_answer;
      return fit;
    };
    EXPECT_FALSE(assess_with(hurried, {}).held_out);
  }
}

TEST(Assess, RefusesContradictoryOptionsAndSharedGroups) {
  EXPECT_THROW(assess_with(memoriser(1), {.method = Validation::none, .test = patients(8)}),
               InputError);
  EXPECT_THROW(assess_with(memoriser(1), {.test = patients(80)}), InputError);
  EXPECT_THROW(assess_with(memoriser(1), {.outer_folds = 3, .test_fraction = 0.2}), InputError);
  EXPECT_THROW(assess_with(memoriser(1), {.test = patients(8)}, "patient"), InputError);
}

}  // namespace
}  // namespace swarmsift
