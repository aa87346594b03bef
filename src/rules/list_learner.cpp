#include "rules/list_learner.hpp"

#include <algorithm>
#include <cmath>

#include "rules/bounds.hpp"
#include "rules/covering.hpp"
#include "rules/refining.hpp"
#include "rules/sharpening.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift::rules {
namespace {

/// The amounts of evidence that the method asks for, in rows of the sample. They grow slowly with
/// the table, and past `full_size` in proportion, so that the list's length and the time for each
/// row stay bounded.
class Evidence {
 public:
  explicit Evidence(std::size_t rows)
      : stretch_(std::max(1.0, static_cast<double>(rows) / full_size)),
        size_(static_cast<double>(rows) / stretch_ / small_size) {}

  double prior_rows() const { return stretch_ * 5 * std::sqrt(size_); }
  double condition_cost() const { return stretch_ * 0.3; }
  double least_penalty() const { return stretch_ * 0.6 * std::pow(size_, 0.35); }
  /// What a condition can gain by chance grows as the root of the errors between two classes.
  double penalty(double errors, std::size_t classes) const {
    const auto rivals = static_cast<double>(std::max<std::size_t>(classes, 2) - 1);
    return std::max(least_penalty(), 0.17 * std::sqrt(errors / rivals));
  }

 private:
  static constexpr double small_size = 300;
  static constexpr double full_size = 50'000;

  double stretch_;
  double size_;
};

// The rules that stay are refined as the others go, so that they take over their rows.
void shorten(Draft& draft, std::size_t max_rules, const Refiner& refiner) {
  while (draft.rules.size() > max_rules) {
    refiner.drop_weakest(draft, (draft.rules.size() - max_rules + 2) / 3);
    refiner.refine(draft);
  }
}

}  // namespace

Learnt learn_list(const Sample& sample, const TrainingSet& set, const ListOptions& options,
                  const Finder& finder, Random& random) {
  Learnt learnt;
  const Finder counting{[&](std::vector<Request> requests) {
                          std::vector<Found> found = finder.find(std::move(requests));
                          for (const Found& one : found) learnt.evaluations += one.evaluations;
                          return found;
                        },
                        finder.width};
  const Evidence evidence(sample.rows.size());
  const auto classes = static_cast<std::size_t>(std::count_if(
      set.classes.begin(), set.classes.end(), [](const RowSet& rows) { return rows.count() > 0; }));
  const RowSet all = set.all();
  double penalty = options.penalty.value_or(evidence.least_penalty());
  const double share = static_cast<double>(set.skimmed.count()) / static_cast<double>(all.count());
  const auto covering = [&](double whole_weight, double least_rows) {
    const double weight = share * whole_weight;
    return CoveringOptions{.prior_rows = evidence.prior_rows() * weight,
                           .condition_cost = evidence.condition_cost() * weight,
                           .least_rows = least_rows * weight};
  };
  Draft draft;
  try {
    cover(draft, set, set.skimmed,
          covering(set.weight, std::min(penalty, evidence.least_penalty())), counting, random);
    const double errors = static_cast<double>(draft.errors(set, all)) / set.weight;
    penalty = options.penalty.value_or(evidence.penalty(errors, classes));
    const Refiner refiner(set, all, penalty * set.weight, counting);
    refiner.refine(draft);
    shorten(draft, options.max_rules, refiner);
    sharpen(draft, set, covering(set.exact_weight, std::max(2.0, penalty)),
            penalty * set.exact_weight, counting, random);
  } catch (const Stopped&) {
    const Refiner refiner(set, all, penalty * set.weight, counting);
    refiner.prune(draft);
    refiner.drop_weakest(draft,
                         draft.rules.size() - std::min(draft.rules.size(), options.max_rules));
  }
  learnt.rules = settle_bounds(draft, set, sample.table);
  learnt.default_label = draft.default_label;
  return learnt;
}

}  // namespace swarmsift::rules
