#include "rules/sharpening.hpp"

#include <algorithm>
#include <cmath>

#include "rules/refining.hpp"

namespace swarmsift::rules {
namespace {

// A new start is worth its time for a short list on so many rows, even with no sign of boxes.
constexpr std::size_t least_rows_to_restart = 1000;
constexpr std::size_t most_rules_to_restart = 20;

/// Both count one more, so that they can be compared as ratios.
struct Standing {
  double errors;
  double conditions;

  Standing(const Draft& draft, const TrainingSet& set)
      : errors(static_cast<double>(draft.errors(set, set.exact)) / set.exact_weight + 1),
        conditions(static_cast<double>(draft.condition_count()) + 1) {}

  double burden() const { return errors * conditions; }
};

// Refines the list itself. It must be no worse in either way, and halve their product.
bool trim(Draft& draft, const TrainingSet& set, const Refiner& refiner) {
  const Standing smooth(draft, set);
  Draft trimmed = draft;
  refiner.refine(trimmed, 1);
  if (Standing(trimmed, set).burden() > 0.75 * smooth.burden()) return false;
  refiner.refine(trimmed);
  const Standing sharp(trimmed, set);
  if (sharp.errors > smooth.errors || sharp.conditions > smooth.conditions ||
      sharp.burden() > smooth.burden() / 2) {
    return false;
  }
  draft = std::move(trimmed);
  return true;
}

}  // namespace

void sharpen(Draft& draft, const TrainingSet& set, CoveringOptions covering, double penalty,
             const Finder& finder, Random& random) {
  const Refiner refiner(set, set.exact, std::max(2 * set.exact_weight, 3 * penalty), finder);
  const bool is_trimmed = set.weight > set.exact_weight && trim(draft, set, refiner);
  if (draft.rules.size() > most_rules_to_restart ||
      (!is_trimmed && set.exact.count() < least_rows_to_restart)) {
    return;
  }
  // Covering tends to start with the largest class, but boxes are simplest with it as the default.
  Draft fresh;
  covering.spared = most_frequent(set, set.exact);
  covering.enough_rules = 2 * draft.rules.size() + 4;
  cover(fresh, set, set.exact & set.skimmed, covering, finder, random);
  refiner.refine(fresh);
  const Standing old(draft, set);
  const Standing now(fresh, set);
  const double saved = old.conditions - now.conditions;
  const double chance = std::min(saved * penalty / set.exact_weight, std::sqrt(old.errors));
  if (fresh.rules.size() <= draft.rules.size() && (is_trimmed || 4 * saved >= old.conditions) &&
      now.errors < old.errors + chance) {
    draft = std::move(fresh);
  }
}

}  // namespace swarmsift::rules
