#include "swarms/subset_search.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "core/hash.hpp"
#include "core/numbers.hpp"

namespace swarmsift {

SubsetSpace SubsetSpace::of_width(std::size_t features) {
  SubsetSpace space;
  for (std::uint32_t feature = 0; feature < features; ++feature) space.free.push_back({{feature}});
  return space;
}

std::size_t SubsetSpace::most_bits() const {
  const auto most_within = [&](double room, auto measure) {
    std::vector<double> needs(width());
    std::ranges::transform(free, needs.begin(), measure);
    if (!std::ranges::is_sorted(needs)) std::ranges::sort(needs);
    std::size_t count = 0;
    while (count < width() && (room -= needs[count]) >= 0) ++count;
    return count;
  };
  return std::min(
      most_within(budget, &FeatureGroup::cost),
      most_within(static_cast<double>(max_size - required.size()), [](const FeatureGroup& group) {
        return static_cast<double>(group.features.size());
      }));
}

Order SubsetSpace::affordable(const Order& order, std::size_t count) const {
  Order taken;
  std::size_t room = max_size - required.size();
  double money = budget;
  for (auto next = order.begin(); next != order.end() && taken.size() < count && room > 0; ++next) {
    const auto& [features, cost] = free[*next];
    if (features.size() > room || cost > money) continue;
    room -= features.size();
    money -= cost;
    taken.push_back(*next);
  }
  return taken;
}

Order SubsetSpace::affordable(const Bits& bits) const {
  Order set;
  for (std::uint32_t d = 0; d < bits.size(); ++d) {
    if (bits[d] != 0) set.push_back(d);
  }
  return affordable(set);
}

double SubsetSpace::cost_of(const Order& groups) const {
  constexpr double least_cost = 0.5;
  double cost = 0;
  for (const std::uint32_t group : groups)
    cost +=
        std::max(free[group].cost, least_cost * static_cast<double>(free[group].features.size()));
  return cost;
}

Subset SubsetSpace::features_of(const Order& groups) const {
  Subset features = required;
  for (const std::uint32_t group : groups)
    std::ranges::copy(free[group].features, std::back_inserter(features));
  std::ranges::sort(features);
  return features;
}

Subset SubsetSpace::all() const {
  Subset features;
  std::ranges::merge(features_of(positions_below(width())), unaffordable,
                     std::back_inserter(features));
  return features;
}

SubsetSpace SubsetSpace::part(const Order& groups) const {
  return {items_at(free, groups), required, max_size, budget};
}

Order order_by(const std::vector<double>& values) {
  Order order = positions_below(values.size());
  std::stable_sort(order.begin(), order.end(),
                   [&](auto a, auto b) { return values[a] > values[b]; });
  return order;
}

bool is_fitter(const ScoredPosition& a, const ScoredPosition& b) {
  return a.score.fitness != b.score.fitness ? a.score.fitness > b.score.fitness
                                            : a.score.size < b.score.size;
}

std::optional<Proposal<Subset, SubsetScore>> SubsetSearch::ask() {
  const bool stale = budget_.patience > 0 && repeats_in_a_row_ >= budget_.patience;
  if (proposed_ >= budget_.evaluations || stale) return std::nullopt;
  const std::optional<Move> move = next_move();
  if (!move) return std::nullopt;
  ++proposed_;
  repeats_in_a_row_ =
      seen_.insert(hash_numbers(move->candidate)).second ? 0 : repeats_in_a_row_ + 1;
  const Subset& features = in_flight_[move->ticket] = space_.subset(move->candidate);
  return Proposal<Subset, SubsetScore>{move->ticket, features, move->rival};
}

void SubsetSearch::tell(std::size_t ticket, const SubsetScore& score, Verdict verdict) {
  Judged told{std::move(in_flight_.extract(ticket).mapped()), score};
  const auto best = archive_.find(score.size);
  if (best == archive_.end() || score.fitness > best->second.score.fitness) {
    archive_[score.size] = std::move(told);
  }
  ++scored_;
  if (rises_.empty() || score.fitness > best_fitness_) {
    rises_.push_back({scored_, score.value});
    best_fitness_ = score.fitness;
  }
  learn(ticket, score, verdict);
}

double SubsetSearch::progress() const {
  return static_cast<double>(proposed_) / static_cast<double>(budget_.evaluations);
}

std::vector<Judged> SubsetSearch::front() const {
  std::vector<Judged> subsets;
  subsets.reserve(archive_.size());
  for (const auto& [size, best] : archive_) subsets.push_back(best);
  return subsets;
}

std::vector<Milestone> SubsetSearch::convergence() const {
  std::vector<Milestone> milestones = rises_;
  if (!rises_.empty() && rises_.back().evaluations < scored_) {
    milestones.push_back({scored_, rises_.back().score});
  }
  return milestones;
}

const Judged& SubsetSearch::smallest_within(double epsilon) const {
  double highest = -std::numeric_limits<double>::infinity();
  for (const auto& [size, best] : archive_) highest = std::max(highest, best.score.fitness);
  return std::find_if(archive_.begin(), archive_.end(),
                      [&](const auto& entry) {
                        return entry.second.score.fitness >= highest - epsilon - 1e-12;
                      })
      ->second;
}

Judged SubsetSwarm::answer() const {
  return {space().subset(swarm_.global_best().position), swarm_.global_best().score};
}

}  // namespace swarmsift
