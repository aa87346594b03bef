#include "swarmsift/tune.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "evaluate/tuning.hpp"
#include "support/tables.hpp"
#include "swarmsift/read.hpp"

namespace swarmsift {
namespace {

const ValidationOptions no_estimate{.method = Validation::none};

TEST(Tune, RecoversFromAHopelessStartAndSaysSoOnHeldOutRows) {
  const Tuning tuning =
      tune(read_table("data/iris.csv"),
           {.scoring = {.svm = {.gamma = 1e5}, .folds = 3}, .validation = {.outer_folds = 3}},
           Runtime({.threads = 2, .seed = 1}));
  const HeldOut held_out = tuning.assessment.held_out.value();
  EXPECT_LT(held_out.all_features_score, 0.6);
  EXPECT_GT(held_out.score.value, 0.9);
  EXPECT_GT(held_out.gain.value().low, 0);
}

TEST(Tune, IsNeverWorseThanItsStartOnTheRowsItSearched) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const Tuning tuning =
        tune(Table(testing::noise(30, 3, 2, seed)), {.budget = {3, 6}, .validation = no_estimate},
             Runtime({.threads = 2, .seed = seed, .schedule = Schedule::async}));
    EXPECT_GE(tuning.cv_score, tuning.untuned_cv_score.value());
  }
}

TEST(Tune, TheLinearKernelHasOnlyACost) {
  const Tuning tuning = tune(
      read_table("data/iris.csv"),
      {.scoring = {.svm = {.kernel = Kernel::linear, .cost = 0.001}}, .validation = no_estimate},
      Runtime({.threads = 1, .seed = 1}));
  EXPECT_FALSE(tuning.svm.gamma);
  EXPECT_GT(tuning.svm.cost, 0.1);
  EXPECT_GT(tuning.cv_score, 0.93);
}

TEST(Tune, SearchesATallTableOnASample) {
  TableData data = testing::noise(2600, 1, 2, 1);
  testing::add_signal(data, 0, 20);
  const Runtime runtime({.threads = 1, .seed = 1});
  const View all = testing::whole(data);
  EXPECT_EQ(tune_recipe(all, {0}, {.metric = Metric::accuracy, .folds = 2}, {1, 1}, runtime).rows,
            2000U);
  EXPECT_EQ(tune_recipe(all, {0}, {.metric = Metric::accuracy, .folds = 2, .search_rows = 100},
                        {1, 1}, runtime)
                .rows,
            100U);
}

TEST(Tune, GivesBackItsStartWhenThereIsNoTime) {
  const std::atomic<bool> interrupt = true;
  const TunedRecipe tuned =
      tune_recipe(testing::whole(testing::noise(30, 2, 2, 1)), {0, 1}, {.metric = Metric::accuracy},
                  {}, Runtime({.threads = 1, .interrupt = &interrupt}));
  EXPECT_FALSE(tuned.cv_score);
  EXPECT_EQ(tuned.recipe.parameters.at(0), SvmOptions().cost);
}

}  // namespace
}  // namespace swarmsift
