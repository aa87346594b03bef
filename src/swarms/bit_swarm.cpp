#include "swarms/bit_swarm.hpp"

#include <algorithm>
#include <stdexcept>

#include "swarms/binary_pso.hpp"
#include "swarms/quantum.hpp"

namespace swarmsift {
namespace {

std::unique_ptr<BitRule> rule_of(BitOptimizer method, const BitSpace& space,
                                 const BitSwarmOptions& options, Random& random) {
  switch (method) {
    case BitOptimizer::ap_pso_plain:
      return std::make_unique<BinaryPso>(space, options, Mutation::chaotic, random);
    case BitOptimizer::bpso:
      return std::make_unique<BinaryPso>(space, options, Mutation::none, random);
    case BitOptimizer::qipso:
      return std::make_unique<Qipso>(space, options);
    case BitOptimizer::qea:
      return std::make_unique<Qea>(space, options);
    case BitOptimizer::ga:
      return ga_rule(space, options);
  }
  throw std::invalid_argument("unknown optimizer");
}

}  // namespace

std::size_t count_bits(const Bits& bits) {
  return static_cast<std::size_t>(std::count(bits.begin(), bits.end(), 1));
}

void BitSpace::repair(Bits& bits, const std::vector<double>& priority) const {
  const std::size_t count = count_bits(bits);
  if (count < fewest) {
    bits[static_cast<std::size_t>(std::max_element(priority.begin(), priority.end()) -
                                  priority.begin())] = 1;
  }
  if (count <= most) return;
  std::vector<std::pair<double, std::size_t>> set;
  for (std::size_t d = 0; d < bits.size(); ++d) {
    if (bits[d] != 0) set.emplace_back(priority[d], d);
  }
  const auto kept = set.end() - static_cast<std::ptrdiff_t>(most);
  std::nth_element(set.begin(), kept, set.end());
  std::for_each(set.begin(), kept, [&](const auto& bit) { bits[bit.second] = 0; });
}

Verdict Dominance::judge(const SubsetScore& challenger, const SubsetScore& rival) const {
  // A difference of exactly ε, such as one row in a hundred, must not hang on rounding.
  const double tolerance = epsilon + 1e-12;
  const double gain = challenger.fitness - rival.fitness;
  if (challenger.size == rival.size && gain == 0) return Verdict::ties;
  const bool wins = challenger.size < rival.size    ? gain >= -tolerance
                    : challenger.size == rival.size ? gain > 0
                                                    : larger_may_win && gain > tolerance;
  return wins ? Verdict::wins : Verdict::loses;
}

Dominance dominance_of(BitOptimizer method, std::optional<double> epsilon) {
  if (method == BitOptimizer::ap_pso_plain) return {epsilon.value_or(Dominance().epsilon)};
  return {epsilon.value_or(0.0), true};
}

BitSwarm make_bit_swarm(BitOptimizer method, const BitSpace& space, const BitSwarmOptions& options,
                        std::size_t budget, Random random) {
  auto rule = rule_of(method, space, options, random);
  return {std::move(rule), options.particles, budget, random};
}

EvolutionaryRule::EvolutionaryRule(const BitSpace& space, const BitSwarmOptions& options)
    : space_(space), chances_(options.start) {
  chances_.resize(space.width, 0.5);
}

Bits EvolutionaryRule::start(std::size_t /*index*/, Random& random) {
  Bits bits;
  bits.reserve(chances_.size());
  for (const double chance : chances_) bits.push_back(random.chance(chance) ? 1 : 0);
  return allowed(std::move(bits), random);
}

void EvolutionaryRule::move(const Swarm& swarm, std::size_t index, Bits& bits, double time,
                            Random& random) {
  bits = allowed(next_bits(swarm, index, time, random), random);
}

Bits EvolutionaryRule::allowed(Bits bits, Random& random) const {
  if (const std::size_t count = count_bits(bits); count < space_.fewest || count > space_.most) {
    std::vector<double> priority(bits.size());
    for (double& value : priority) value = random.uniform();
    space_.repair(bits, priority);
  }
  return bits;
}

BitStringSearch::BitStringSearch(BitOptimizer method, const std::vector<double>& start,
                                 std::size_t particles, std::size_t budget, const Random& random)
    : swarm_(make_bit_swarm(method, {start.size()},
                            {particles, {}, dominance_of(method, {}), start}, budget, random)) {}

std::optional<Proposal<Bits, double>> BitStringSearch::ask() {
  auto proposal = swarm_.ask();
  if (!proposal) return std::nullopt;
  return Proposal<Bits, double>{proposal->ticket, std::move(proposal->candidate), std::nullopt};
}

void BitStringSearch::tell(std::size_t ticket, const double& fitness, Verdict /*verdict*/) {
  if (!swarm_.particles()[ticket].best) scored_.push_back(ticket);
  swarm_.tell(ticket, {fitness, fitness}, Verdict::none);
}

std::vector<Bits> BitStringSearch::ranking() const {
  std::vector<std::size_t> order = scored_;
  std::ranges::stable_sort(order, std::greater<>(), [&](std::size_t index) {
    return swarm_.personal_best(index).score.fitness;
  });
  std::vector<Bits> ranked;
  ranked.reserve(order.size());
  for (const std::size_t index : order) ranked.push_back(swarm_.personal_best(index).position);
  return ranked;
}

}  // namespace swarmsift
