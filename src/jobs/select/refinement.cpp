#include "jobs/select/refinement.hpp"

#include <algorithm>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>

#include "evaluate/fitting.hpp"
#include "jobs/select/sizing.hpp"
#include "swarms/guided_pso.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

constexpr std::size_t default_particles = 20;
constexpr std::size_t default_evaluations = 1000;
// Generations without an assured gain, after which a search ends.
constexpr std::size_t patience = 2;
// In standard errors: the gain that other parameters must show.
constexpr double bar_for_parameters = 2.0;
// The swarm may go this many doublings above a tunable's usual range, which nearly linear fits
// need.
constexpr double extra_doublings = 3;

double log_ways(std::size_t among, std::size_t chosen) {
  const auto log_factorial = [](std::size_t n) {
    return boost::math::lgamma(static_cast<double>(n) + 1);
  };
  return log_factorial(among) - log_factorial(chosen) - log_factorial(among - chosen);
}

Parameters factors_at(Point exponents) {
  if (exponents == Point(exponents.size())) return {};
  for (double& exponent : exponents) exponent = std::exp2(exponent);
  return exponents;
}

/// For each tunable, the doublings from its own value that the swarm may try. None if it is fixed.
Box box_of(const Subset& features, const Subsample& rows, const SelectOptions& options) {
  Box box;
  for (const auto& [value, exponents, is_given, is_cost] :
       tunables_for(rows.view, features, options.scoring)) {
    const bool is_fixed = is_given || (is_cost && is_cost_fixed(options));
    const double own = std::log2(value);
    box.push_back(is_fixed ? Bounds{0, 0}
                           : Bounds{std::round(exponents.low - own),
                                    std::round(exponents.high + extra_doublings - own)});
  }
  return box;
}

/// These factors, and then the other points of a grid of three steps along each side.
std::vector<Point> grid_around(const Parameters& factors, const Box& box) {
  std::vector<Point> grid{Point(box.size())};
  std::ranges::transform(factors, grid.front().begin(),
                         [](double factor) { return std::log2(factor); });
  for (std::size_t d = 0; d < box.size(); ++d) {
    const double step = std::round(box[d].width() / 6);
    for (std::size_t i = 0, count = grid.size(); i < count && step > 0; ++i) {
      for (const double shift : {-step, step}) {
        Point point = grid[i];
        point[d] = box[d].clamp(point[d] + shift);
        grid.push_back(point);
      }
    }
  }
  return grid;
}

class Refinement final : public Search<Recipe, CvScore> {
 public:
  Refinement(const SubsetSpace& space, GuidedOptions guided, CvScore start_score,
             std::size_t particles, Budget budget, double epsilon, Random random)
      : space_(space),
        budget_(budget),
        epsilon_(epsilon),
        start_(guided.starts.front()),
        start_score_(std::move(start_score)),
        swarm_(guided_rule(std::move(guided), random), particles, budget.evaluations,
               Random(random.bits())) {}

  std::optional<Proposal<Recipe, CvScore>> ask() override {
    if (budget_.patience > 0 && asked_ >= last_gain_ + budget_.patience) return std::nullopt;
    const auto move = swarm_.ask();
    if (!move) return std::nullopt;
    ++asked_;
    Proposal<Recipe, CvScore> proposal{
        move->ticket,
        {space_.subset(move->candidate.bits), factors_at(move->candidate.reals), true}};
    if (move->rival) proposal.rival = CvScore{SubsetScore{*move->rival}};
    return proposal;
  }

  void tell(std::size_t ticket, const CvScore& score, Verdict verdict) override {
    const GuidedScore guided{score, assured_gain(swarm_.particles()[ticket].position, score)};
    swarm_.tell(ticket, guided, verdict);
    if (guided.assured_gain <= best_gain_) return;
    best_gain_ = guided.assured_gain;
    last_gain_ = swarm_.evaluations();
    rises_.push_back({last_gain_, score.value});
  }

  double progress() const override { return swarm_.progress(); }

  Refined result() const {
    const MixedPosition& best = best_gain_ > 0 ? swarm_.global_best().position : start_;
    Refined refined{best.bits, factors_at(best.reals), rises_};
    if (rises_.back().evaluations < swarm_.evaluations()) {
      refined.convergence.push_back({swarm_.evaluations(), rises_.back().score});
    }
    return refined;
  }

 private:
  // The best of n independent tries gains about √(2 ln n) standard errors by luck. Subsets overlap,
  // so √(ln n) will do. Here n is all those that lie as far from the start, not those that were
  // tried, so the bar holds however long the search.
  double assured_gain(const MixedPosition& position, const CvScore& score) const {
    std::size_t added = 0;
    std::size_t removed = 0;
    for (std::size_t d = 0; d < position.bits.size(); ++d) {
      added += position.bits[d] > start_.bits[d] ? 1 : 0;
      removed += position.bits[d] < start_.bits[d] ? 1 : 0;
    }
    const std::size_t size = count_bits(start_.bits);
    const double ways = log_ways(start_.bits.size() - size, added) + log_ways(size, removed);
    const double bar =
        std::hypot(std::sqrt(ways), position.reals == start_.reals ? 0.0 : bar_for_parameters);
    const auto cost_of = [&](const Bits& bits) { return space_.cost_of(space_.affordable(bits)); };
    const double growth = std::max(cost_of(position.bits) - cost_of(start_.bits), 0.0);
    return lowest_gain(score.row_scores, start_score_.row_scores, bar) - epsilon_ * growth;
  }

  const SubsetSpace& space_;
  Budget budget_;
  double epsilon_;
  MixedPosition start_;
  CvScore start_score_;
  GuidedSwarm swarm_;
  double best_gain_ = 0;
  std::size_t asked_ = 0;
  std::size_t last_gain_ = 0;
  std::vector<Milestone> rises_{{1, start_score_.value}};
};

}  // namespace

Refined refine(const std::vector<Bits>& starts, const Parameters& factors, const SubsetSpace& space,
               const Subsample& rows, const SelectOptions& options, double epsilon,
               const Runtime& runtime) {
  GuidedOptions guided{.fewest = options.size ? count_bits(starts.front()) : space.fewest_bits(),
                       .most = space.most_bits(),
                       .box = box_of(space.subset(starts.front()), rows, options),
                       .flight = options.flight};
  for (const Point& point : grid_around(factors, guided.box))
    guided.starts.push_back({starts.front(), point});
  const bool only_tunes = space.width() == 0;
  const std::size_t particles =
      only_tunes ? guided.starts.size() : options.particles.value_or(default_particles);
  // At least half of a swarm searches the features.
  if (!only_tunes) guided.starts.resize(std::min(guided.starts.size(), (particles + 1) / 2));
  guided.tuners = guided.starts.size() > 1 ? guided.starts.size() : 0;
  for (std::size_t i = 1; i < starts.size(); ++i)
    guided.starts.push_back({starts[i], guided.starts.front().reals});

  const std::size_t generations = options.early_stop || only_tunes ? patience : 0;
  const Budget budget{options.evaluations.value_or(default_evaluations), generations * particles};
  const CrossValidationProblem problem(rows, space.all(), options.scoring, {epsilon, true},
                                       CrossValidationProblem::Fitness::row_scores);
  CvScore start =
      problem.score({{space.subset(starts.front()), factors, true}}, runtime.step("start", 1, 1))
          .front();
  Refinement search(space, std::move(guided), std::move(start), particles, budget, epsilon,
                    runtime.random("swarm"));
  problem.run(search, runtime);
  return search.result();
}

}  // namespace swarmsift
