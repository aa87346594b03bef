#include "jobs/select/choice.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/numbers.hpp"
#include "evaluate/metrics.hpp"
#include "jobs/select/refinement.hpp"
#include "jobs/select/sizing.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

using Fitness = CrossValidationProblem::Fitness;

// An SVM's cost grows faster than its rows, so on a tall table a search sees only so many.
constexpr std::size_t default_search_rows = 3000;
// A number tells more than a class does, and makes most rows support vectors.
constexpr std::size_t default_regression_rows = 2000;
constexpr std::size_t most_regression_rows_in_all_folds = 1000;
constexpr std::size_t rows_to_tune_baseline = 1000;
constexpr std::size_t split_count = 5;
constexpr std::size_t enough_tested_rows = 600;
// Without --max-features no subset is larger, and a wider table counts as this wide.
constexpr std::size_t default_most_features = 250;
// The score that keeping every feature must gain, up to so many rows. More rows can tell smaller
// differences from noise, so above that it falls with their square root.
constexpr double price_of_all_features = 0.065;
constexpr double rows_at_full_price = 500;

/// Each split tests another fifth of the rows, and trains on the rest. A larger table needs only
/// three. Where the folds are in time or the user's own, they are the splits, the last ones first.
Subsample with_holdouts(const View& view, const ScoringOptions& scoring, const Runtime& runtime) {
  Random random = runtime.random("holdouts");
  Rounds holdouts = rounds_for(view, scoring, split_count, random);
  std::ranges::reverse(holdouts);
  if (const Folds folds = holdouts.front(); fold_count(folds) > 1) {
    holdouts.assign(std::min(fold_count(folds), split_count), Folds(folds.size(), no_fold));
    for (std::size_t row = 0; row < folds.size(); ++row)
      holdouts[folds[row] % split_count][row] = 0;
  }
  Subsample rows{view};
  const std::size_t enough = std::max(enough_tested_rows, view.rows.size() / 2);
  for (std::size_t split = 0, tested = 0;
       split < std::min(holdouts.size(), split_count) && tested < enough; ++split) {
    rows.splits.push_back({holdouts[split]});
    tested += tested_rows(holdouts[split]).size();
  }
  return rows;
}

// A one-vs-one SVM's time grows with the square of the classes, so from here on a search takes
// fewer sizes and folds, and only the sharp kernel's start.
bool has_many_classes(const View& view) { return view.table.classes().size() >= 20; }

Subsample for_swarm(Subsample rows) {
  const bool is_tall_regression = rows.view.table.task() == Task::regression &&
                                  rows.view.rows.size() > most_regression_rows_in_all_folds;
  if (!has_many_classes(rows.view) && !is_tall_regression) return rows;
  for (std::uint32_t& fold : rows.splits.front().front()) {
    if (is_tested(fold)) fold %= 3;
  }
  return rows;
}

/// A step that is worth nothing unless it ends, and so may take all the time that is left. It is
/// `share` of the progress.
Runtime needed(const Runtime& runtime, std::string_view name, double share) {
  return runtime.step(name, 1 - share, 1);
}

std::optional<Parameters> smoother_factors(const View& view, const SelectOptions& options) {
  auto factors = make_estimator(settings_of(options.scoring))->smoother(view.table.task());
  if (factors && is_cost_fixed(options)) factors->front() = 1;
  return factors;
}

double default_epsilon(const View& view, const SubsetSpace& space) {
  const auto rows = static_cast<double>(view.rows.size());
  return price_of_all_features * std::sqrt(std::min(1.0, rows_at_full_price / rows)) /
         static_cast<double>(std::clamp<std::size_t>(space.all().size() - space.required.size(), 1,
                                                     default_most_features));
}

/// An order for each split of some rows, and the factors on the estimator's parameters.
struct Contender {
  std::vector<Order> orders;
  Parameters factors;
};

class Selector {
 public:
  Selector(const View& training, SubsetSpace space, const SelectOptions& options,
           const Pipeline& pipeline, const Runtime& runtime)
      : space_(std::move(space)),
        options_(options),
        pipeline_(pipeline),
        runtime_(runtime),
        starts_(pipeline.starts),
        folded_(draw_subsample(
            training, options.scoring,
            options.scoring.search_rows.value_or(training.table.task() == Task::regression
                                                     ? default_regression_rows
                                                     : default_search_rows),
            runtime)),
        holdouts_(with_holdouts(folded_.view, options.scoring, runtime)),
        epsilon_(options.size ? 0.0
                              : options.epsilon.value_or(default_epsilon(folded_.view, space_))),
        start_options_{options.scoring.svm.scaling, epsilon_ > 0},
        choice_{.cv_score = std::nan(""),
                .search_rows = folded_.view,
                .search_row_count = folded_.row_count,
                .is_incomplete = true} {
    if (has_many_classes(training) && starts_.size() > 1) std::erase(starts_, Start::kernel_rfe);
    if (space_.max_size == SIZE_MAX) {
      std::size_t most = default_most_features;
      for (const FeatureGroup& group : space_.free) most = std::max(most, group.features.size());
      space_.max_size = space_.required.size() + most;
    }
    sizes_ =
        size_ladder(space_.fewest_bits(), space_.most_bits(), has_many_classes(training) ? 2 : 4);
  }

  Choice run() && {
    try {
      orders_ =
          run_starts(starts_, holdouts_, space_, start_options_, needed(runtime_, "starts", 0.4));
      choose_start_and_size(needed(runtime_, "size", 0.2));
      const Runtime swarm = runtime_.step("swarm", 0.55, 0.8);
      if (pipeline_.has_swarm && !swarm.must_stop()) run_swarm(swarm);
      score_front(needed(runtime_, "front", 0.05));
    } catch (const Stopped&) {
      if (choice_.is_incomplete && !pipeline_.is_answer) throw;
      if (choice_.is_incomplete) rank_quickly();
    }
    choice_.features = space_.top_of(choice_.ranking, size_);
    return std::move(choice_);
  }

 private:
  void rank_quickly() {
    QuickRanking quick = quick_ranking(folded_.view, space_, start_options_.scaling);
    size_ = std::clamp(quick.clear, options_.size ? sizes_.back() : sizes_.front(), sizes_.back());
    choice_.ranking = std::move(quick.order);
    choice_.found_by = name_of(quick.start);
  }

  std::vector<CvScore> score(const Subsample& rows, const std::vector<Recipe>& recipes,
                             Fitness fitness, const Runtime& step) const {
    std::set<std::uint32_t> used;
    for (const Recipe& recipe : recipes)
      used.insert(recipe.features.begin(), recipe.features.end());
    return CrossValidationProblem(rows, {used.begin(), used.end()}, options_.scoring, {}, fitness)
        .score(recipes, step);
  }

  std::vector<SizeCurve> curves_of(const std::vector<Contender>& contenders,
                                   const std::vector<std::size_t>& sizes, const Subsample& rows,
                                   const Runtime& step) const {
    std::vector<Recipe> recipes;
    std::vector<SizeCurve> curves;
    for (const auto& [orders, factors] : contenders) {
      SizeCurve& curve = curves.emplace_back(SizeCurve{sizes});
      for (const std::size_t size : sizes) {
        double& cost = curve.costs.emplace_back();
        for (std::uint32_t split = 0; split < orders.size(); ++split) {
          recipes.push_back({space_.top_of(orders[split], size), factors, true, split});
          cost += space_.cost_of(space_.affordable(orders[split], size));
        }
        cost /= static_cast<double>(orders.size());
      }
    }
    const std::vector<CvScore> scores = score(rows, recipes, Fitness::row_scores, step);
    const double sign = definition_of(options_.scoring.metric).sign();
    auto next = scores.begin();
    for (SizeCurve& curve : curves) {
      while (curve.values.size() < sizes.size()) {
        std::vector<float>& all = curve.row_scores.emplace_back();
        double& value = curve.values.emplace_back();
        for (const auto end = next + std::ssize(rows.splits); next != end; ++next) {
          all.insert(all.end(), next->row_scores.begin(), next->row_scores.end());
          value += sign * next->value / static_cast<double>(rows.splits.size());
        }
      }
    }
    return curves;
  }

  // Near copies widen the margins, but are worth having only if they get more rows right.
  std::size_t size_on(const SizeCurve& curve) const {
    if (options_.size) return sizes_.back();
    Random random = runtime_.random("size");
    const std::size_t size = best_size(curve, epsilon_, random);
    if (epsilon_ == 0) return size;
    const auto place_of = [&](std::size_t count) {
      return std::ranges::lower_bound(curve.sizes, count) - curve.sizes.begin();
    };
    const auto distinct = place_of(
        count_before_copy(folded_.view, space_, choice_.ranking, size, start_options_.scaling));
    return curve.values[distinct] + 1e-9 >= curve.values[place_of(size)] ? curve.sizes[distinct]
                                                                         : size;
  }

  // A coarse curve places the size roughly. So only the sizes near that place, and the cheap ones
  // below it, are added.
  void refine_size(const Contender& contender, SizeCurve curve, const Runtime& step) {
    if (options_.size) return;
    std::vector<std::size_t> sizes = sizes_;
    std::erase_if(sizes, [&](std::size_t size) {
      return size > 2 * size_ || std::ranges::binary_search(curve.sizes, size);
    });
    curve.merge(curves_of({contender}, sizes, holdouts_, step).front());
    size_ = size_on(curve);
  }

  void choose_start_and_size(const Runtime& step) {
    std::vector<Start> starts = starts_;
    std::vector<Contender> contenders;
    contenders.reserve(starts.size() + 1);
    for (const Start start : starts)
      contenders.push_back({orders_.at(start).by_split, choice_.factors});
    const std::optional<Parameters> smoother = smoother_factors(folded_.view, options_);
    if (pipeline_.has_swarm && orders_.contains(Start::ridge) && smoother) {
      starts.push_back(Start::ridge);
      contenders.push_back({orders_.at(Start::ridge).by_split, *smoother});
    }
    // Every second size is enough to compare them, or the largest two if the size is given.
    std::vector<std::size_t> sizes;
    for (std::size_t i = (sizes_.size() - 1) % 2; i < sizes_.size(); i += 2) {
      if (!options_.size || i + 3 >= sizes_.size()) sizes.push_back(sizes_[i]);
    }
    const std::vector<SizeCurve> curves =
        curves_of(contenders, sizes, holdouts_, needed(step, "starts", 0.7));
    const std::size_t best = best_curve(curves, epsilon_);
    choice_.factors = contenders[best].factors;
    choice_.ranking = orders_.at(starts[best]).whole;
    choice_.found_by = name_of(starts[best]);
    size_ = size_on(curves[best]);
    choice_.is_incomplete = false;
    refine_size(contenders[best], curves[best], needed(step, "sizes", 0.3));
  }

  void run_swarm(const Runtime& step) {
    std::vector<Order> orders{choice_.ranking};
    for (const auto& [start, of_start] : orders_) {
      if (name_of(start) != choice_.found_by) orders.push_back(of_start.whole);
    }
    const Order shortlist = interleaved(orders, 2 * size_ + 20);
    const SubsetSpace near = space_.part(shortlist);
    std::vector<Bits> starts;
    for (const Order& order : orders) {
      Bits& bits = starts.emplace_back(shortlist.size());
      for (const std::uint32_t group : space_.affordable(order, size_))
        bits[std::ranges::find(shortlist, group) - shortlist.begin()] = 1;
    }
    Refined refined =
        refine(starts, choice_.factors, near, for_swarm(folded_), options_, epsilon_, step);
    choice_.convergence = std::move(refined.convergence);
    const bool is_retuned = std::exchange(choice_.factors, refined.factors) != refined.factors;
    const Runtime again = needed(runtime_, "size again", 0.1);
    if (refined.bits == starts.front()) {
      if (is_retuned) choose_start_and_size(again);
      return;
    }
    adopt_swarms_subset(items_at(shortlist, near.affordable(refined.bits)), again);
  }

  // No rows are left that the swarm did not see. But its gain stood out, so they are many enough.
  void adopt_swarms_subset(const Order& found, const Runtime& step) {
    size_ = *std::ranges::lower_bound(sizes_, found.size());
    const std::vector<std::size_t> sizes(sizes_.begin(), std::ranges::upper_bound(sizes_, size_));
    choice_.found_by = "swarm";
    choice_.ranking = followed_by(found, choice_.ranking);
    choice_.ranking = followed_by(
        eliminate_among(found, folded_.view, space_, start_options_, needed(step, "order", 0.5)),
        choice_.ranking);
    if (options_.size) return;
    size_ = size_on(curves_of({{{choice_.ranking}, choice_.factors}}, sizes, folded_,
                              needed(step, "sizes", 0.5))
                        .front());
  }

  void score_front(const Runtime& step) {
    const Subset chosen = space_.top_of(choice_.ranking, size_);
    std::vector<Judged> front;
    std::vector<Recipe> recipes;
    for (const std::size_t size : sizes_) {
      const Subset features = space_.top_of(choice_.ranking, size);
      if (!front.empty() && front.back().features == features) continue;
      front.push_back({features, {std::nan("")}});
      if (pipeline_.is_answer || features == chosen)
        recipes.push_back({features, choice_.factors, true});
    }
    const std::vector<CvScore> scores = score(folded_, recipes, Fitness::metric, step);
    for (std::size_t i = 0; i < recipes.size(); ++i) {
      std::ranges::find(front, recipes[i].features, &Judged::features)->score = scores[i];
      if (recipes[i].features == chosen) choice_.cv_score = scores[i].value;
    }
    choice_.front = std::move(front);
  }

  SubsetSpace space_;
  const SelectOptions& options_;
  const Pipeline& pipeline_;
  const Runtime& runtime_;
  std::vector<Start> starts_;
  /// The same rows, with the folds that `score` uses and with holdouts.
  Subsample folded_;
  Subsample holdouts_;
  double epsilon_;
  StartOptions start_options_;
  /// These sizes count only the free groups.
  std::vector<std::size_t> sizes_;
  std::size_t size_ = 0;
  std::map<Start, StartOrders> orders_;
  Choice choice_;
};

}  // namespace

Choice choose_from_starts(const View& training, const SubsetSpace& space,
                          const SelectOptions& options, const Pipeline& pipeline,
                          const Runtime& runtime) {
  return Selector(training, space, options, pipeline, runtime).run();
}

Parameters factors_for(const View& training, const Subset& features, const SelectOptions& options,
                       const Runtime& runtime) {
  const Subsample rows = for_swarm(
      draw_subsample(training, options.scoring,
                     options.scoring.search_rows.value_or(rows_to_tune_baseline), runtime));
  if (!options.scoring.estimator.command.empty()) return {};
  std::vector<Recipe> recipes{{features}};
  if (const auto smoother = smoother_factors(training, options))
    recipes.push_back({features, *smoother, true});
  std::vector<SizeCurve> curves;
  for (const CvScore& score :
       CrossValidationProblem(rows, features, options.scoring, {}, Fitness::row_scores)
           .score(recipes, needed(runtime, "start", 0.2))) {
    curves.push_back({{features.size()}, {score.row_scores}});
  }
  const Parameters& first = recipes[best_curve(curves, 0.0)].parameters;
  return refine({Bits()}, first, {.required = features}, rows, options, 0.0, runtime).factors;
}

}  // namespace swarmsift
