#include "swarm/islands.hpp"

namespace swarmsift {

std::optional<Proposal<IslandSubset, SubsetScore>> Islands::ask() {
  for (std::size_t asked = 0; asked < swarms_.size(); ++asked) {
    const auto island = static_cast<std::uint32_t>(turn_++ % swarms_.size());
    if (auto proposal = swarms_[island].ask()) {
      return Proposal<IslandSubset, SubsetScore>{proposal->ticket * swarms_.size() + island,
                                                 {island, std::move(proposal->candidate)},
                                                 proposal->rival};
    }
  }
  return std::nullopt;
}

void Islands::tell(std::size_t ticket, const SubsetScore& score, Verdict verdict) {
  swarms_[ticket % swarms_.size()].tell(ticket / swarms_.size(), score, verdict);
}

double Islands::progress() const {
  double sum = 0;
  for (const RankedSwarm& swarm : swarms_) sum += swarm.progress();
  return sum / static_cast<double>(swarms_.size());
}

}  // namespace swarmsift
