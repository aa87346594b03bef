#include "jobs/select/choice.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "jobs/select/refinement.hpp"
#include "jobs/select/sizing.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

using Fitness = CrossValidationProblem::Fitness;

// An SVM's cost grows faster than its rows, so on a tall table a search sees only so many.
constexpr std::size_t default_search_rows = 3000;
constexpr std::size_t rows_to_tune_baseline = 1000;
constexpr std::size_t split_count = 5;
constexpr std::size_t enough_tested_rows = 600;
// Without --max-features no subset is larger, and a wider table counts as this wide.
constexpr std::size_t default_most_features = 250;
// The score that keeping every feature must gain, up to so many rows. More rows can tell smaller
// differences from noise, so above that it falls with their square root.
constexpr double price_of_all_features = 0.065;
constexpr double rows_at_full_price = 500;
// As a factor on the SVM's own γ.
constexpr double nearly_linear_gamma = 1.0 / 32;

/// Each split tests another fifth of the rows, and trains on the rest. A larger table needs only
/// three.
Subsample with_holdouts(const View& view, const ScoringOptions& scoring, const Runtime& runtime) {
  Random random = runtime.random("holdouts");
  const Folds folds = scoring.fold_column.empty()
                          ? stratified_folds(view, split_count, scoring.group, random)
                          : folds_from_column(view, scoring.fold_column, scoring.group);
  Subsample rows{view};
  const std::size_t enough = std::max(enough_tested_rows, folds.size() / 2);
  std::size_t tested = 0;
  for (std::uint32_t split = 0; split < std::min(fold_count(folds), split_count) && tested < enough;
       ++split) {
    Folds& holdout = rows.splits.emplace_back();
    for (const std::uint32_t fold : folds)
      holdout.push_back(fold % split_count == split ? 0 : no_fold);
    tested += static_cast<std::size_t>(std::ranges::count(holdout, 0U));
  }
  return rows;
}

// A one-vs-one SVM's time grows with the square of the classes, so from here on a search takes
// fewer sizes and folds, and only the sharp kernel's start.
bool has_many_classes(const View& view) { return view.table.classes().size() >= 20; }

Subsample for_swarm(Subsample rows) {
  if (!has_many_classes(rows.view)) return rows;
  for (std::uint32_t& fold : rows.splits.front()) fold %= 3;
  return rows;
}

/// A step that is worth nothing unless it ends, and so may take all the time that is left. It is
/// `share` of the progress.
Runtime needed(const Runtime& runtime, std::string_view name, double share) {
  return runtime.step(name, 1 - share, 1);
}

bool may_be_nearly_linear(const SelectOptions& options) {
  return options.scoring.svm.kernel == Kernel::rbf && !options.scoring.svm.gamma;
}

double default_epsilon(const View& view, const SubsetSpace& space) {
  const auto rows = static_cast<double>(view.rows.size());
  return price_of_all_features * std::sqrt(std::min(1.0, rows_at_full_price / rows)) /
         static_cast<double>(std::clamp<std::size_t>(space.width(), 1, default_most_features));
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
        folded_(draw_subsample(training, options.scoring,
                               options.scoring.search_rows.value_or(default_search_rows), runtime)),
        holdouts_(with_holdouts(folded_.view, options.scoring, runtime)),
        epsilon_(options.size ? 0.0
                              : options.epsilon.value_or(default_epsilon(folded_.view, space_))),
        start_options_{options.scoring.svm.scaling, epsilon_ > 0},
        choice_{.cv_score = std::nan(""), .search_rows = folded_.view, .is_incomplete = true} {
    if (has_many_classes(training) && starts_.size() > 1) std::erase(starts_, Start::kernel_rfe);
    if (space_.max_size == SIZE_MAX)
      space_.max_size = space_.required.size() + default_most_features;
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
    for (const auto& [orders, factors] : contenders) {
      for (const std::size_t size : sizes) {
        for (std::uint32_t split = 0; split < orders.size(); ++split) {
          recipes.push_back({space_.top_of(orders[split], size), factors, true, split});
        }
      }
    }
    const std::vector<CvScore> scores = score(rows, recipes, Fitness::row_scores, step);
    std::vector<SizeCurve> curves(contenders.size(), {sizes});
    auto next = scores.begin();
    for (SizeCurve& curve : curves) {
      while (curve.values.size() < sizes.size()) {
        std::vector<float>& all = curve.row_scores.emplace_back();
        double& value = curve.values.emplace_back();
        for (const auto end = next + std::ssize(rows.splits); next != end; ++next) {
          all.insert(all.end(), next->row_scores.begin(), next->row_scores.end());
          value += next->value / static_cast<double>(rows.splits.size());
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
    // On noisy rows, a bending SVM loses more by a weak feature than it gains. A nearly linear one
    // does not, but the swarm cannot see that among the few features that are left.
    if (pipeline_.has_swarm && orders_.contains(Start::ridge) && may_be_nearly_linear(options_)) {
      starts.push_back(Start::ridge);
      contenders.push_back({orders_.at(Start::ridge).by_split, {1, nearly_linear_gamma}});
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
    SubsetSpace near{.required = space_.required, .max_size = space_.max_size};
    for (const std::uint32_t position : shortlist) near.free.push_back(space_.free[position]);
    std::vector<Bits> starts;
    for (const Order& order : orders) {
      Bits& bits = starts.emplace_back(shortlist.size());
      for (std::size_t i = 0; i < size_; ++i)
        bits[std::ranges::find(shortlist, order[i]) - shortlist.begin()] = 1;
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
    Order found;
    for (std::size_t i = 0; i < shortlist.size(); ++i) {
      if (refined.bits[i] != 0) found.push_back(shortlist[i]);
    }
    adopt_swarms_subset(found, again);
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
    std::vector<Recipe> recipes;
    for (const std::size_t size : sizes_) {
      if (pipeline_.is_answer || size == size_)
        recipes.push_back({space_.top_of(choice_.ranking, size), choice_.factors, true});
    }
    const std::vector<CvScore> scores = score(folded_, recipes, Fitness::metric, step);
    for (const std::size_t size : sizes_)
      choice_.front.push_back({space_.top_of(choice_.ranking, size), {std::nan("")}});
    for (const CvScore& scored : scores) {
      const std::size_t size = scored.size - space_.required.size();
      choice_.front[std::ranges::find(sizes_, size) - sizes_.begin()].score = scored;
      if (size == size_) choice_.cv_score = scored.value;
    }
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
  /// These sizes count only the free features.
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
  std::vector<Recipe> recipes{{features}};
  if (may_be_nearly_linear(options)) recipes.push_back({features, {1, nearly_linear_gamma}, true});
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
