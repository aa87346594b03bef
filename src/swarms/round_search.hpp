#pragma once

#include <functional>

#include "swarms/subset_search.hpp"

namespace swarmsift {

/// A search that proposes a round of subsets at once, and plans the next when all are scored.
class RoundSearch : public SubsetSearch {
 protected:
  using SubsetSearch::SubsetSearch;

  /// The search ends when a finished round is followed by none.
  void begin_round(std::vector<Bits> candidates);
  /// A round of `base` with one bit changed to `value`, for each bit where the space allows that.
  /// Returns false if there is none.
  bool begin_flips(const Bits& base, std::uint8_t value);
  virtual void end_round() = 0;

  std::size_t round_size() const { return scores_.size(); }
  ScoredPosition result(std::size_t index) const { return {make_(index), scores_[index]}; }
  /// The first of the fittest.
  ScoredPosition best_result() const;

 private:
  std::optional<Move> next_move() override;
  void learn(std::size_t ticket, const SubsetScore& score, Verdict verdict) override;
  void begin(std::size_t size, std::function<Bits(std::size_t)> make);

  /// Made on demand, since a round over a wide table would fill the memory.
  std::function<Bits(std::size_t)> make_;
  std::vector<SubsetScore> scores_;
  std::size_t asked_ = 0;
  std::size_t told_ = 0;
};

}  // namespace swarmsift
