#include "estimators/estimator.hpp"

#include <gtest/gtest.h>

#include "support/tables.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

// An SVM that has only `fit`, as a new estimator may.
class Looping final : public Estimator {
 public:
  Predictor fit(const Examples& examples, const Parameters& parameters,
                const Allowance& allowance) const override {
    return svm_->fit(examples, parameters, allowance);
  }
  std::vector<Tunable> tunables(const Examples& /*examples*/) const override { return {}; }

 private:
  std::shared_ptr<const Estimator> svm_ = make_estimator({"svm", {.engine = Engine::libsvm}});
};

TEST(Estimator, TheDefaultLoopAgreesWithTheSvmsOwnCrossValidation) {
  TableData data = testing::noise(90, 3, 3, 1);
  testing::add_signal(data, 0, 1.5);
  const View all = testing::whole(data);
  const Examples examples =
      TrainingRows(all, {0, 1, 2}, Scaling::minmax, {1, 1, 1}).examples({0, 2});
  Random random(1);
  const Folds folds = stratified_folds(all, 5, "", random);
  const Predictions looped = Looping().cross_val_predict(examples, {3, 2}, folds, {});
  EXPECT_EQ(looped.labels,
            make_estimator({})->cross_val_predict(examples, {3, 2}, folds, {}).labels);
  for (std::size_t row = 0; row < 90; ++row) {
    EXPECT_EQ(looped.margins[row] > 0, looped.labels[row] == data.labels[row]);
  }
}

TEST(Estimator, AnUnknownNameIsRefused) { EXPECT_THROW(make_estimator({"oracle"}), InputError); }

}  // namespace
}  // namespace swarmsift
