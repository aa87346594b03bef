#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <vector>

#include "swarm/subset_space.hpp"
#include "swarmsift/random.hpp"
#include "swarmsift/search.hpp"

namespace swarmsift {

struct BitSearchOptions {
  /// For each bit, the chance that it starts as 1.
  std::vector<double> start;
  std::size_t population = 200;
  /// Proposals, repeats included.
  std::size_t evaluations = 16'200;
};

struct RatedBits {
  Bits bits;
  double fitness = 0.0;
};

/// What QiPSO, QEA and the GA share: a population that maximises a fitness over free bit strings.
/// It is asynchronous: an individual makes its next string as soon as its last one is scored.
class BitSearch : public Search<Bits, double> {
 public:
  std::optional<Proposal<Bits, double>> ask() final;
  void tell(std::size_t ticket, const double& fitness, Verdict verdict) final;
  /// The share of the budget that has been proposed: the paper's g/G.
  double progress() const final;

  /// Each individual's best string, the fittest first. It is empty until a score is told.
  std::vector<RatedBits> ranking() const;

 protected:
  BitSearch(BitSearchOptions options, const Random& random);

  /// The next string of an individual that has a best one.
  virtual Bits next_bits(std::size_t index) = 0;

  const RatedBits& latest(std::size_t index) const { return latest_[index]; }
  const RatedBits& personal_best(std::size_t index) const { return best_[index]; }
  const RatedBits& global_best() const { return best_[leader_]; }
  /// The individuals that have a best string.
  const std::vector<std::size_t>& scored() const { return scored_; }
  const BitSearchOptions& options() const { return options_; }
  Random& random() { return random_; }

 private:
  Bits first_bits();

  BitSearchOptions options_;
  Random random_;
  std::vector<RatedBits> latest_;
  std::vector<RatedBits> best_;
  std::vector<std::size_t> scored_;
  std::deque<std::size_t> ready_;
  std::size_t leader_ = 0;
  std::size_t proposed_ = 0;
};

}  // namespace swarmsift
