#include "swarmsift/select.hpp"

#include <algorithm>

#include "evaluate/fitting.hpp"
#include "evaluate/metrics.hpp"
#include "evaluate/outer_splits.hpp"
#include "evaluate/tuning.hpp"
#include "jobs/select/choice.hpp"
#include "jobs/select/space.hpp"
#include "jobs/select/stability.hpp"

namespace swarmsift {
namespace {

// The published methods have a subset of every size, which on a wide table are too many to test.
constexpr std::size_t most_sizes_tested = 40;

/// What one fit settled on.
struct Found {
  Choice choice;
  /// The chosen features with the final parameters.
  Recipe recipe;
};

class SelectLearner {
 public:
  SelectLearner(const SubsetSpace& space, const SelectOptions& options)
      : space_(space), options_(options) {}

  Fit operator()(const View& training, const Runtime& step, bool is_answer) const {
    const double search_share = options_.tune ? 0.8 : 1.0;
    const Choice choice =
        choose(training, step.step("select", 0, search_share).with_seed(step.seed()), is_answer);
    const Found found{choice, tuned(training, {choice.features, choice.factors, true},
                                    step.step("tune", search_share, 1))};
    return {.training_score = choice.cv_score,
            .size = choice.features.size(),
            .features = choice.features,
            .is_incomplete = choice.is_incomplete,
            .predict = std::bind_front(&SelectLearner::test, this, training, found),
            .detail = found,
            .predict_alone = [this, training, found](const View& test, const Runtime& pool) {
              return predict_held_out(training, test, found.recipe, {}, options_.scoring, pool);
            }};
  }

  /// The settings that give the recipe's fit on these rows. γ stays unset unless it was changed.
  EstimatorSettings settings_for(const Recipe& recipe, const View& view) const {
    EstimatorSettings given = settings_of(options_.scoring);
    if (recipe.parameters.empty()) return given;
    const TrainingRows rows =
        training_rows(view, recipe.features, given.svm, options_.scoring.metric);
    EstimatorSettings settings = with_parameters(
        given, parameters_of(recipe, *make_estimator(given), rows.examples(recipe.features)));
    if (recipe.is_relative && recipe.parameters.back() == 1) settings.svm.gamma = given.svm.gamma;
    return settings;
  }

 private:
  Choice choose(const View& training, const Runtime& step, bool is_answer) const {
    const SelectAlgorithm algorithm = options_.algorithm;
    if (algorithm == SelectAlgorithm::ap_pso) {
      return choose_from_starts(training, space_, options_, {.is_answer = is_answer}, step);
    }
    if (is_start(algorithm)) {
      return choose_from_starts(training, space_, options_, {{algorithm}, false, is_answer}, step);
    }
    return choose_as_published(training, space_, options_, step);
  }

  Recipe tuned(const View& training, const Recipe& recipe, const Runtime& step) const {
    if (!options_.tune) return recipe;
    ScoringOptions scoring = options_.scoring;
    const EstimatorSettings settings = settings_for(recipe, training);
    scoring.svm = settings.svm;
    scoring.estimator = settings.estimator;
    return tune_recipe(training, recipe.features, scoring, {}, step).recipe;
  }

  // All the features get whatever tuning the chosen ones had.
  TestPredictions test(const View& training, const Found& found, const View& rows,
                       const Runtime& step) const {
    Recipe baseline{space_.all(), {}, true};
    if (baseline.features == found.recipe.features) {
      baseline = found.recipe;
    } else {
      if (options_.algorithm == SelectAlgorithm::ap_pso) {
        baseline.parameters =
            factors_for(training, baseline.features, options_, step.step("baseline", 0, 0.4));
      }
      baseline = tuned(training, baseline, step.step("tune baseline", 0.4, 0.7));
    }
    TestPredictions said =
        predict_held_out(training, rows, found.recipe, baseline, options_.scoring, step);
    std::vector<Recipe> recipes;
    for (const Judged& subset : found.choice.front)
      recipes.push_back({subset.features, found.choice.factors, true});
    recipes.resize(std::min(recipes.size(), most_sizes_tested));
    said.sizes = predict_sizes(training, rows, recipes, options_.scoring, step);
    return said;
  }

  const SubsetSpace& space_;
  const SelectOptions& options_;
};

// The chosen features, then the other free ones, then those that could not be chosen.
Subset ranking_of(const Choice& choice, const SubsetSpace& space, Scaling scaling) {
  Order free;
  for (const std::uint32_t group : choice.ranking.empty()
                                       ? quick_ranking(choice.search_rows, space, scaling).order
                                       : choice.ranking)
    std::ranges::copy(space.free[group].features, std::back_inserter(free));
  std::stable_partition(free.begin(), free.end(), [&](auto feature) {
    return std::ranges::binary_search(choice.features, feature);
  });
  return followed_by(followed_by(space.required, free), choice.search_rows.table.all_features());
}

}  // namespace

Selection select_features(const Table& table, const SelectOptions& given, const Runtime& runtime) {
  check_learnable(table);
  SelectOptions options = given;
  ScoringOptions& scoring = options.scoring;
  scoring.metric = settle_metric(table, scoring.metric, runtime);
  make_estimator(settings_of(scoring));
  check_own_splits(options.scoring, options.validation);
  const SubsetSpace space = allowed_subsets(table, options);
  const Subset allowed = space.all();
  check_encoding_fits(table, allowed, std::min(table.row_count(), scoring.svm.max_rows));
  note_wild_values(table, allowed, scoring.svm, runtime);
  note_svm_rows(table, scoring.svm, runtime);

  const SelectLearner learner(space, options);
  const Assessed assessed =
      assess(table, std::cref(learner), options.validation, scoring.metric, scoring.group, runtime);
  const auto& [choice, recipe] = std::any_cast<const Found&>(assessed.answer.detail);
  const EstimatorSettings settings = learner.settings_for(recipe, choice.search_rows);
  const auto cost_of = [&](const Subset& features) {
    return options.max_cost || !options.costs.empty()
               ? std::optional(total_cost(table.names(features), options))
               : std::nullopt;
  };
  Selection selection{.features = table.names(choice.features),
                      .feature_count = table.features().size(),
                      .cv_score = choice.cv_score,
                      .search_rows = choice.search_row_count,
                      .swarm_rows = choice.search_row_count,
                      .svm = settings.svm,
                      .assessment = assessed.assessment,
                      .ranking = table.names(ranking_of(choice, space, scoring.svm.scaling)),
                      .found_by = choice.found_by,
                      .estimator = settings.estimator,
                      .total_cost = cost_of(choice.features)};
  if (!choice.convergence.empty()) selection.convergence = {choice.convergence};
  const std::optional<HeldOut>& held_out = selection.assessment.held_out;
  for (const auto& [features, score] : choice.front) {
    ScoredSubset& subset = selection.front.emplace_back(
        ScoredSubset{table.names(features), score.value, {}, cost_of(features)});
    if (held_out && held_out->size_scores.contains(features.size())) {
      subset.held_out_score = held_out->size_scores.at(features.size());
    }
  }
  const std::vector<RunRecord>& records = selection.assessment.runs;
  if (records.size() > 1) {
    selection.frequencies = feature_frequencies(table, records);
    selection.stability =
        stability_index(selection.frequencies, table.features().size(), records.size());
  }
  return selection;
}

}  // namespace swarmsift
