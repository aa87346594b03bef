#pragma once

#include <memory>
#include <set>
#include <tuple>
#include <vector>

#include "swarms/real_swarm.hpp"
#include "swarmsift/table.hpp"

namespace swarmsift {

/// Ordered from best to worst: by dependency, then by size.
struct RatedSubset {
  /// Rows of the full positive region that are not in the subset's.
  std::size_t lost_rows = 0;
  std::size_t size = 0;
  Subset attributes;

  bool operator<(const RatedSubset& other) const {
    return std::tie(lost_rows, size, attributes) <
           std::tie(other.lost_rows, other.size, other.attributes);
  }
};

struct ReductSearchOptions {
  Optimizer optimizer = Optimizer::cqpso;
  std::size_t particles = 30;
  std::size_t evaluations = 0;
  /// A fresh swarm takes over after so many proposals.
  std::size_t flight = 0;
  /// An attribute is chosen when its coordinate, from 0 to 1, is above this.
  double threshold = 0.5;
  /// The search ends once a subset of this size loses no row.
  std::size_t target_size = 0;

  /// Every subset holds the core. The others, of which there must be one, are the dimensions.
  Subset core;
  Subset others;
  std::size_t full_positive_rows = 0;
};

/// Chang et al.'s swarm over subsets of attributes. A subset's score is its positive rows.
class ReductSearch final : public Search<Subset, std::size_t> {
 public:
  ReductSearch(ReductSearchOptions options, const Random& random);

  std::optional<Proposal<Subset, std::size_t>> ask() override;
  void tell(std::size_t ticket, const std::size_t& positive_rows, Verdict verdict) override;
  double progress() const override;

  /// The few best subsets that were scored.
  const std::set<RatedSubset>& best() const { return best_; }

 private:
  struct Particle {
    Subset proposed;
    std::optional<RatedSubset> best;
  };

  void start_flight();
  Subset subset_at(const Point& position) const;
  double cost(const RatedSubset& subset) const;
  void adapt_weights();

  ReductSearchOptions options_;
  Random random_;
  std::optional<RealSwarm> swarm_;
  std::vector<Particle> particles_;
  double cost_of_a_row_ = 0.0;
  std::size_t proposed_ = 0;
  std::size_t told_ = 0;
  std::set<RatedSubset> best_;
};

}  // namespace swarmsift
