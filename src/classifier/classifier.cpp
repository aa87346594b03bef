#include "classifier/classifier.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "classifier/validator.hpp"
#include "core/machine.hpp"
#include "swarmsift/problem.hpp"
#include "validate/metrics.hpp"
#include "validate/plan.hpp"

namespace swarmsift {
namespace {

constexpr std::size_t rows_per_block = 16'384;

// The sample is the same for any seed, so that a model follows from its table and options alone.
Sample rows_to_train_on(const Sample& training, const SvmOptions& options) {
  Random random(0);
  return stratified_sample(training, options.max_rows, least_sampled_per_class, random);
}

// The workers' caches may still hold half of what the node allows.
Allowance allowance_for_model(std::optional<std::size_t> memory) {
  return {std::min(Allowance().memory, memory.value_or(memory_limit() / 4))};
}

// In blocks, since encoding widens categorical columns many times over.
Labels classify_in_blocks(const Sample& sample, const Subset& features,
                          const std::vector<Encoding>& encodings, const TrainedSvm& svm) {
  Labels predicted;
  for (auto first = sample.rows.begin(); first != sample.rows.end();) {
    const auto last = first + std::min<std::ptrdiff_t>(rows_per_block, sample.rows.end() - first);
    const Labels block = svm(encode({sample.table, {first, last}}, features, encodings));
    predicted.insert(predicted.end(), block.begin(), block.end());
    first = last;
  }
  return predicted;
}

struct HeldOutProblem {
  static constexpr std::string_view name = "held-out svm";
  using Candidate = SvmRecipe;
  using Score = Labels;

  Sample training;
  Sample test;
  Metric metric = Metric::accuracy;

  Labels evaluate(const SvmRecipe& recipe, const Allowance& allowance) const {
    const auto encodings = learn_encodings(training, recipe.features, recipe.options.scaling);
    const Matrix rows = encode(training, recipe.features, encodings);
    const Labels labels = training.labels();
    const SvmTask task{rows, labels, training.table.classes().size(),
                       parameters_for(rows, training.class_counts(), recipe.options, metric)};
    return classify_in_blocks(test, recipe.features, encodings,
                              train(task, recipe.options.engine, allowance));
  }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, training, test, metric);
  }
};

}  // namespace

SvmParameters parameters_for(const Matrix& rows, const std::vector<std::size_t>& class_counts,
                             const SvmOptions& options, Metric metric) {
  const double gamma = options.gamma ? *options.gamma : auto_gamma(rows);
  if (!(options.cost > 0 && gamma > 0 && std::isfinite(options.cost + gamma))) {
    throw InputError("the SVM's cost and gamma must be finite and above 0.");
  }
  return {options.kernel, options.cost, gamma, class_weights(metric, class_counts)};
}

Predictions predict_held_out(const Sample& training, const Sample& test, const SvmRecipe& chosen,
                             const SvmRecipe& baseline, Metric metric, const Runtime& runtime) {
  std::vector<SvmRecipe> recipes{chosen};
  if (baseline != chosen) recipes.push_back(baseline);
  const std::vector<Labels> said = runtime.map(
      HeldOutProblem{rows_to_train_on(training, baseline.options), test, metric}, recipes);
  return {said.front(), said.back()};
}

SvmModel train_svm(const Table& table, const std::vector<std::string>& features,
                   const SvmOptions& options, Metric metric, std::optional<std::size_t> memory) {
  check_learnable(table);
  const Subset subset = table.find_features(features);
  const Sample all = rows_to_train_on({table, table.all_rows()}, options);
  const Labels labels = all.labels();
  SvmClassifier classifier{.encodings = learn_encodings(all, subset, options.scaling)};
  const Matrix rows = encode(all, subset, classifier.encodings);
  const SvmTask task{rows, labels, table.classes().size(),
                     parameters_for(rows, all.class_counts(), options, metric)};
  classifier.machine = train_machine(task, allowance_for_model(memory));
  return {schema_of(table, subset), std::make_shared<const SvmClassifier>(std::move(classifier))};
}

Labels predict(const SvmModel& model, const Table& table) {
  const Table rows = conform(table, model.schema);
  const SvmClassifier& svm = *model.classifier;
  return classify_in_blocks({rows, rows.all_rows()}, rows.all_features(), svm.encodings,
                            [&](const Matrix& block) { return classify(svm.machine, block); });
}

void note_svm_rows(const Table& table, const SvmOptions& options, const Runtime& runtime) {
  if (table.row_count() <= options.max_rows) return;
  runtime.note(
      fmt::format("The SVMs of the estimate and the model are trained on at most {} of the {} "
                  "rows. --svm-rows changes that.",
                  options.max_rows, table.row_count()));
}

void add_classifier_problems(Problems& problems) { problems.add<HeldOutProblem>(); }

}  // namespace swarmsift
