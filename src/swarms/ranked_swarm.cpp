#include "swarms/ranked_swarm.hpp"

#include <algorithm>
#include <tuple>

#include "core/hash.hpp"

namespace swarmsift {
namespace {

// At the start, mutation changes up to this share of a subset.
constexpr double mutation_share = 0.4;
// A feature is added with a chance proportional to 1 / (its rank + this).
constexpr double rank_offset = 5.0;
constexpr int attempts_at_novelty = 10;

Order set_bits(const Bits& bits) {
  Order positions;
  for (std::uint32_t d = 0; d < bits.size(); ++d) {
    if (bits[d] != 0) positions.push_back(d);
  }
  return positions;
}

class RankedRule final : public BinaryPso {
 public:
  RankedRule(const BitSpace& space, const BitSwarmOptions& options, Order ranking, Random& random)
      : BinaryPso(space, options, Mutation::chaotic, random),
        ranking_(std::move(ranking)),
        priority_(ranking_.size()) {
    for (std::size_t rank = 0; rank < ranking_.size(); ++rank)
      priority_[ranking_[rank]] = -static_cast<double>(rank);
  }

 private:
  // A ranking misses features that matter only beside others, so every second particle is dense.
  Bits start(std::size_t index, Random& random) override {
    const auto most = static_cast<double>(space().most);
    velocity(index).assign(space().width, 0.0);
    Bits bits(space().width);
    if (index % 2 == 0) {
      const double spread =
          static_cast<double>(index + 2) / static_cast<double>(options().particles);
      const auto size =
          static_cast<std::size_t>(std::min(most, std::round(std::pow(most, spread))));
      for (std::size_t rank = 0; rank < size; ++rank) bits[ranking_[rank]] = 1;
    } else {
      const double density = random.uniform(0.4, 0.9);
      for (std::size_t rank = 0; rank < space().most; ++rank) {
        bits[ranking_[rank]] = random.chance(density) ? 1 : 0;
      }
    }
    settle(bits, random);
    return bits;
  }

  // A bit takes its velocity's side with probability tanh(|v| / 2). Then, with s = (1 − t/T)² and
  // the chaotic y, about size · share · s · |y| bits mutate.
  void move(const Swarm& swarm, std::size_t index, Bits& bits, double time,
            Random& random) override {
    const Bits& personal = swarm.personal_best(index).position;
    const Bits& global = swarm.global_best().position;
    for (std::size_t d = 0; d < personal.size(); ++d) {
      const int x = bits[d];
      double& velocity = this->velocity(index)[d];
      if (velocity == 0 && personal[d] == x && global[d] == x) continue;
      const double r1 = random.uniform();
      const double r2 = random.uniform();
      velocity = options().flight.velocity(velocity, time, personal[d] - x, r1, global[d] - x, r2);
      if (random.chance(std::tanh(std::abs(velocity) / 2))) bits[d] = velocity > 0 ? 1 : 0;
    }
    const auto size = static_cast<double>(count_bits(bits));
    const double reach = size * mutation_share * (1 - time) * (1 - time) * std::abs(chaos());
    change_bits(bits, static_cast<std::size_t>(reach + random.uniform()), random);
    settle(bits, random);
  }

  void change_bits(Bits& bits, std::size_t count, Random& random) {
    Order set = set_bits(bits);
    const double span = 1 + static_cast<double>(bits.size()) / rank_offset;
    for (; count > 0 && space().most > 0; --count) {
      const bool adds = set.size() < bits.size() && (set.size() <= space().fewest || chaos() > 0);
      const bool drops = adds ? set.size() >= space().most : set.size() > space().fewest;
      if (drops) {
        std::swap(set[random.below(set.size())], set.back());
        bits[set.back()] = 0;
        set.pop_back();
      }
      if (!adds) continue;
      auto rank = static_cast<std::size_t>(rank_offset * (std::pow(span, random.uniform()) - 1));
      while (bits[ranking_[rank % bits.size()]] != 0) ++rank;
      set.push_back(ranking_[rank % bits.size()]);
      bits[set.back()] = 1;
    }
  }

  // Repairs the bits, and changes them until they are new or it has tried enough.
  void settle(Bits& bits, Random& random) {
    space().repair(bits, priority_);
    for (int attempt = 0; attempt < attempts_at_novelty && seen_.contains(hash_numbers(bits));
         ++attempt) {
      change_bits(bits, 1, random);
    }
    seen_.insert(hash_numbers(bits));
  }

  Order ranking_;
  std::vector<double> priority_;
  std::unordered_set<std::uint64_t> seen_;
};

BitSwarm ranked_population(const SubsetSpace& space, Budget budget, const BitSwarmOptions& options,
                           Order ranking, Random random) {
  auto rule = std::make_unique<RankedRule>(space.bits(), options, std::move(ranking), random);
  return {std::move(rule), options.particles, budget.evaluations, random};
}

}  // namespace

RankedSwarm::RankedSwarm(const SubsetSpace& space, Budget budget, const BitSwarmOptions& options,
                         Order ranking, Random random)
    : SubsetSwarm(space, budget,
                  ranked_population(space, budget, options, std::move(ranking), random)) {}

void RankedSwarm::learn(std::size_t ticket, const SubsetScore& score, Verdict verdict) {
  visits_.push_back({set_bits(swarm().particles()[ticket].position), score.fitness});
  SubsetSwarm::learn(ticket, score, verdict);
}

std::vector<double> RankedSwarm::votes() const {
  std::vector<Visit> visits = visits_;
  std::sort(visits.begin(), visits.end(), [](const Visit& a, const Visit& b) {
    return std::tie(b.fitness, a.bits) < std::tie(a.fitness, b.bits);
  });
  visits.erase(std::unique(visits.begin(), visits.end(),
                           [](const Visit& a, const Visit& b) { return a.bits == b.bits; }),
               visits.end());
  std::vector<double> votes(space().width());
  const std::size_t elite = (visits.size() + 4) / 5;
  std::map<std::size_t, const Visit*> best_of_size;
  for (std::size_t i = 0; i < visits.size(); ++i) {
    best_of_size.try_emplace(visits[i].bits.size(), &visits[i]);
    if (i >= elite) continue;
    for (const std::uint32_t d : visits[i].bits) votes[d] += 1 / static_cast<double>(elite);
  }
  for (const auto& [size, visit] : best_of_size) {
    for (const std::uint32_t d : visit->bits)
      votes[d] += 1 / static_cast<double>(best_of_size.size());
  }
  return votes;
}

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
