#include "swarms/round_search.hpp"

#include <algorithm>

namespace swarmsift {

void RoundSearch::begin(std::size_t size, std::function<Bits(std::size_t)> make) {
  make_ = std::move(make);
  scores_.assign(size, {});
  asked_ = told_ = 0;
}

void RoundSearch::begin_round(std::vector<Bits> candidates) {
  const std::size_t size = candidates.size();
  begin(size, [list = std::move(candidates)](std::size_t index) { return list[index]; });
}

bool RoundSearch::begin_flips(const Bits& base, std::uint8_t value) {
  const std::size_t count = count_bits(base);
  if (value != 0 ? count >= space().most_bits() : count <= space().fewest_bits()) return false;
  std::vector<std::size_t> flips;
  for (std::size_t d = 0; d < base.size(); ++d) {
    if (base[d] != value) flips.push_back(d);
  }
  begin(flips.size(), [base, flips, value](std::size_t index) {
    Bits bits = base;
    bits[flips[index]] = value;
    return bits;
  });
  return true;
}

ScoredPosition RoundSearch::best_result() const {
  const auto best =
      std::max_element(scores_.begin(), scores_.end(),
                       [](const auto& a, const auto& b) { return a.fitness < b.fitness; });
  return result(static_cast<std::size_t>(best - scores_.begin()));
}

std::optional<SubsetSearch::Move> RoundSearch::next_move() {
  if (asked_ == scores_.size()) return std::nullopt;
  const std::size_t index = asked_++;
  return Move{index, make_(index), std::nullopt};
}

void RoundSearch::learn(std::size_t ticket, const SubsetScore& score, Verdict /*verdict*/) {
  scores_[ticket] = score;
  if (++told_ == scores_.size()) end_round();
}

}  // namespace swarmsift
