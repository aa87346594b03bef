#include "reduce/svm_check.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "classifier/classifier.hpp"
#include "table/splits.hpp"
#include "tune/tune_svm.hpp"

namespace swarmsift {
namespace {

// An SVM's time grows with the square of its rows, while a reduct's grows with their number.
Sample rows_for_svm(const Sample& training, const ReduceOptions& options, const Runtime& runtime) {
  constexpr std::size_t least_per_class = 20;
  if (training.rows.size() > options.svm_rows) {
    runtime.note(fmt::format(
        "SVMs are trained on a sample of about {} rows, and the reduct is found on all of them. "
        "--svm-rows changes that.",
        options.svm_rows));
  }
  Random random = runtime.random("svm rows");
  return stratified_sample(training, options.svm_rows, least_per_class, random);
}

Table table_of(const Sample& sample, const Subset& features) {
  Schema schema = schema_of(sample.table, features);
  for (std::size_t i = 0; i < features.size(); ++i) {
    const std::vector<double>& cells = sample.table.features()[features[i]].cells;
    for (const std::uint32_t row : sample.rows) schema.features[i].cells.push_back(cells[row]);
  }
  return Table({std::move(schema.features), schema.label_name, schema.classes, sample.labels()});
}

}  // namespace

Predictions check_reduct(const Sample& training, const Sample& test, const Subset& reduct,
                         const ReduceOptions& options, const Runtime& runtime) {
  const ScoringOptions& scoring = options.scoring;
  const Sample rows = rows_for_svm(training, options, runtime);
  const auto tuned = [&](const Subset& features, const Runtime& step) {
    return SvmRecipe{features, tune_svm(rows, features, scoring, options.tuning, step).svm};
  };
  // Both searches have one seed, and so the same rows and folds.
  const SvmRecipe all =
      tuned(rows.table.all_features(), runtime.step("tune all", 0, 0.3).with_seed(runtime.seed()));
  const SvmRecipe chosen =
      reduct.empty() || reduct == all.features
          ? all
          : tuned(reduct, runtime.step("tune reduct", 0.3, 0.6).with_seed(runtime.seed()));
  Predictions said = predict_held_out(rows, test, chosen, all.options, scoring.metric,
                                      runtime.step("predict", 0.6, 1));
  if (reduct.empty()) {
    const std::vector<std::size_t> counts = training.class_counts();
    const auto majority = std::ranges::max_element(counts) - counts.begin();
    std::ranges::fill(said.predicted, static_cast<std::uint32_t>(majority));
  }
  return said;
}

SvmModel train_reduct_svm(const Table& table, const Reduction& reduction,
                          const ReduceOptions& options, const Runtime& runtime) {
  if (reduction.features.empty()) {
    throw InputError(
        "no attribute settles the class of any row, so the reduct is empty and there is no model "
        "to save. Try `select` instead.");
  }
  const Sample rows = rows_for_svm({table, table.all_rows()}, options, runtime);
  return train_svm(table_of(rows, table.find_features(reduction.features)), reduction.features,
                   reduction.svm.value_or(options.scoring.svm), options.scoring.metric);
}

}  // namespace swarmsift
