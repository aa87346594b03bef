#include "swarm/bit_search.hpp"

#include <algorithm>

namespace swarmsift {

BitSearch::BitSearch(BitSearchOptions options, const Random& random)
    : options_(std::move(options)),
      random_(random),
      latest_(options_.population),
      best_(options_.population) {
  for (std::size_t index = 0; index < options_.population; ++index) ready_.push_back(index);
}

std::optional<Proposal<Bits, double>> BitSearch::ask() {
  if (ready_.empty() || proposed_ == options_.evaluations) return std::nullopt;
  const std::size_t index = ready_.front();
  ready_.pop_front();
  latest_[index].bits = best_[index].bits.empty() ? first_bits() : next_bits(index);
  ++proposed_;
  return Proposal<Bits, double>{index, latest_[index].bits, std::nullopt};
}

void BitSearch::tell(std::size_t ticket, const double& fitness, Verdict /*verdict*/) {
  latest_[ticket].fitness = fitness;
  const bool is_first = best_[ticket].bits.empty();
  if (is_first || fitness >= best_[ticket].fitness) best_[ticket] = latest_[ticket];
  if (scored_.empty() || fitness > global_best().fitness) leader_ = ticket;
  if (is_first) scored_.push_back(ticket);
  ready_.push_back(ticket);
}

double BitSearch::progress() const {
  return static_cast<double>(proposed_) / static_cast<double>(options_.evaluations);
}

std::vector<RatedBits> BitSearch::ranking() const {
  std::vector<RatedBits> ranked;
  ranked.reserve(scored_.size());
  for (const std::size_t index : scored_) ranked.push_back(best_[index]);
  std::ranges::stable_sort(ranked, std::greater<>(), &RatedBits::fitness);
  return ranked;
}

Bits BitSearch::first_bits() {
  Bits bits;
  bits.reserve(options_.start.size());
  for (const double chance : options_.start) bits.push_back(random_.chance(chance) ? 1 : 0);
  return bits;
}

}  // namespace swarmsift
