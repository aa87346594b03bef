#include "jobs/rules/list_fit.hpp"

#include <algorithm>
#include <boost/serialization/array_wrapper.hpp>
#include <cmath>

#include "jobs/rules/bounds.hpp"
#include "jobs/rules/covering.hpp"
#include "jobs/rules/refining.hpp"
#include "swarmsift/error.hpp"
#include "swarmsift/problem.hpp"

BOOST_IS_BITWISE_SERIALIZABLE(swarmsift::rules::Block)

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

/// Where classes truly are boxes, noise rounds their corners and a list spends conditions on the
/// rounding. So simpler lists are tried on the exact rows alone. One replaces the draft only if it
/// is far better, since otherwise it has merely fitted those rows more closely. `penalty` counts
/// exact positions, and `covering` the skimmed ones among them.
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

Learnt learn_list(const View& sample, const TrainingSet& set, const ListOptions& options,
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

template <class Archive>
void serialize(Archive& archive, RowSet& set, unsigned /*version*/) {
  fields(archive, set.blocks);
}

namespace {

// From any of these on, a fit can take a second: rows, binned cells, those cells times the classes,
// and proposals for each rule times the classes.
constexpr std::size_t many_rows = 20'000;
constexpr double many_cells = 1.5e6;
constexpr double long_scanning = 16e6;
constexpr double long_flying = 2e4;
constexpr std::size_t searches_at_once = 8;

struct ListProblem {
  static constexpr std::string_view name = "rule list";
  using Candidate = std::uint64_t;
  using Score = Learnt;

  View sample;
  ListOptions options;

  Learnt evaluate(const std::uint64_t& seed, const Allowance& allowance) const {
    Learnt learnt = fit_here(sample, options, seed, allowance);
    // A list that was cut short must not pass for the task's answer.
    allowance.throw_if_cancelled();
    return learnt;
  }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, sample, options);
  }
};

/// Only the bins travel, which are an eighth of the table.
struct RuleProblem {
  static constexpr std::string_view name = "interval rule";
  static constexpr bool cached = false;
  using Candidate = Request;
  using Score = Found;

  std::vector<BinnedColumn> columns;
  SearchOptions options;
  Indexed indexed;

  void prepare() { indexed = Indexed(columns); }
  Found evaluate(const Request& request, const Allowance& allowance) const {
    return find_rule(indexed, request, options, allowance);
  }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, columns, options);
  }
};

}  // namespace

bool is_long_fit(const View& sample, const ListOptions& options) {
  const auto classes = static_cast<double>(sample.table.classes().size());
  const std::size_t features = sample.table.features().size();
  const auto cells =
      static_cast<double>(sample.rows.size() * copies_for(sample.rows.size(), features) * features);
  return sample.rows.size() >= many_rows || cells > many_cells || cells * classes > long_scanning ||
         static_cast<double>(options.search.evaluations) * classes > long_flying;
}

Learnt fit_as_task(const View& sample, const ListOptions& options, const Runtime& runtime) {
  return runtime.map(ListProblem{sample, options}, {runtime.seed()}).front();
}

Learnt fit_here(const View& sample, const ListOptions& options, std::uint64_t seed,
                const Allowance& allowance) {
  Random random(seed);
  const TrainingSet set = make_training_set(sample, options.metric, random);
  const Indexed indexed(set.columns);
  const auto find = [&](const std::vector<Request>& requests) {
    std::vector<Found> found;
    found.reserve(requests.size());
    for (const Request& request : requests) {
      found.push_back(find_rule(indexed, request, options.search, allowance));
    }
    return found;
  };
  return learn_list(sample, set, options,
                    {find, is_long_fit(sample, options) ? searches_at_once : 1}, random);
}

Learnt fit_by_rules(const View& sample, const ListOptions& options, const Runtime& runtime) {
  Random random(runtime.seed());
  const TrainingSet set = make_training_set(sample, options.metric, random);
  auto problem = runtime.open(RuleProblem{set.columns, options.search});
  // The number of batches is not known ahead, so the progress only creeps toward 1.
  const auto find = [&](const std::vector<Request>& requests) {
    return problem.map(requests, 0.02);
  };
  return learn_list(sample, set, options, {find, searches_at_once}, random);
}

void add_list_problems(Problems& problems) {
  problems.add<ListProblem>();
  problems.add<RuleProblem>();
}

}  // namespace swarmsift::rules
