#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "data/rounds.hpp"
#include "estimators/estimator.hpp"
#include "swarms/bit_swarm.hpp"
#include "swarmsift/packed.hpp"
#include "swarmsift/scoring.hpp"

namespace swarmsift {

class Problems;

/// A model that is yet to be fitted.
struct Recipe {
  Subset features;
  Parameters parameters;
  /// Whether the parameters are factors on the estimator's own, which may depend on the features.
  bool is_relative = false;
  /// Which of a problem's splits it is scored on.
  std::uint32_t split = 0;

  bool operator==(const Recipe&) const = default;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, features, parameters, is_relative, split);
  }
};

struct CvScore : SubsetScore {
  /// If they are asked for, a smooth score for each tested row, times its weight. Their mean is the
  /// fitness.
  std::vector<float> row_scores;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, value, fitness, size, row_scores);
  }
};

/// Rows, and ways to cross-validate on them.
struct Subsample {
  View view;
  std::vector<Rounds> splits;
  /// Before equal rows were merged.
  std::size_t row_count = 0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, view, splits);
  }
};

inline EstimatorSettings settings_of(const ScoringOptions& options) {
  return {options.estimator, options.svm};
}

/// The folds or the splits that the options name, or else `count` of them: in time if the table has
/// times, and else stratified.
Rounds rounds_for(const View& view, const ScoringOptions& options, std::size_t count,
                  Random& random);

/// A stratified sample of at most `rows` of the training rows, with one split. Both depend only on
/// those rows, the options and the runtime's seed.
Subsample draw_subsample(const View& training, const ScoringOptions& options, std::size_t rows,
                         const Runtime& runtime);

/// The paper's worker: it cross-validates a recipe, and judges it against the personal best.
class CrossValidationProblem {
 public:
  static constexpr std::string_view name = "cross-validation";
  using Candidate = Recipe;
  using Score = CvScore;

  /// What a search ranks by. The mean of the row scores tells apart subsets that get the same rows
  /// right, and one lucky row moves it less.
  enum class Fitness : std::uint8_t { metric, row_scores };

  CrossValidationProblem() = default;
  /// A recipe may have only those `features`.
  CrossValidationProblem(Subsample rows, Subset features, const ScoringOptions& options,
                         Dominance dominance = {}, Fitness fitness = Fitness::metric);

  /// Throws Stopped if it is cut short.
  std::vector<CvScore> score(const std::vector<Recipe>& recipes, const Runtime& runtime) const;
  /// Returns false if the search was cut short.
  bool run(Search<Recipe, CvScore>& search, const Runtime& runtime) const;
  /// The same for a search whose candidates, such as subsets, are only a part of a recipe.
  template <class Part, class Complete>
  bool run(Search<Part, SubsetScore>& search, Complete recipe_of, const Runtime& runtime) const;

  // What the runtime calls.
  void prepare();
  CvScore evaluate(const Recipe& recipe, const Allowance& allowance) const;
  Verdict judge(const CvScore& score, const CvScore& rival) const {
    return dominance_.judge(score, rival);
  }
  std::optional<CvScore> migrate(const Recipe& recipe, const packed::StoredScores& stored) const;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, rows_, features_, settings_, metric_, dominance_, fitness_);
  }

 private:
  Subsample rows_;
  Subset features_;
  EstimatorSettings settings_;
  Metric metric_ = Metric::accuracy;
  Dominance dominance_;
  Fitness fitness_ = Fitness::metric;

  std::shared_ptr<const Estimator> estimator_;
  std::optional<TrainingRows> training_;
};

/// The recipe's parameters as the estimator takes them.
Parameters parameters_of(const Recipe& recipe, const Estimator& estimator,
                         const Examples& examples);

void add_evaluation_problems(Problems& problems);

template <class Part, class Complete>
bool CrossValidationProblem::run(Search<Part, SubsetScore>& search, Complete recipe_of,
                                 const Runtime& runtime) const {
  struct OverRecipes final : Search<Recipe, CvScore> {
    OverRecipes(Search<Part, SubsetScore>& inner, Complete complete)
        : parts(inner), completed(complete) {}

    std::optional<Proposal<Recipe, CvScore>> ask() override {
      auto part = parts.ask();
      if (!part) return std::nullopt;
      Proposal<Recipe, CvScore> whole{part->ticket, completed(std::move(part->candidate))};
      if (part->rival) whole.rival = CvScore{*part->rival};
      return whole;
    }
    void tell(std::size_t ticket, const CvScore& score, Verdict verdict) override {
      parts.tell(ticket, score, verdict);
    }
    double progress() const override { return parts.progress(); }

    Search<Part, SubsetScore>& parts;
    Complete completed;
  } recipes(search, recipe_of);
  return run(recipes, runtime);
}

/// With the estimator's own parameters.
inline Recipe recipe_of_subset(Subset features) { return {std::move(features)}; }

}  // namespace swarmsift
