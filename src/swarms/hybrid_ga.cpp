#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "swarms/round_search.hpp"

namespace swarmsift {
namespace {

constexpr double selection_pressure = 0.25;
constexpr std::size_t crossover_points = 3;
constexpr double mutation_rate = 0.1;

std::size_t hamming_distance(const Bits& a, const Bits& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), std::size_t{0}, std::plus<>(),
                            std::not_equal_to<>());
}

class HybridGa final : public RoundSearch {
 public:
  HybridGa(SubsetSpace space, Budget budget, std::size_t population, double epsilon, Random random);

  Judged answer() const override { return smallest_within(epsilon_); }

 private:
  enum class Phase { founding, born, adding, removing };

  void end_round() override;
  Bits allowed(Bits bits);
  std::size_t pick_parent();
  void breed();
  void admit_child();

  double epsilon_;
  Random random_;
  Phase phase_ = Phase::founding;
  /// Fittest first.
  std::vector<ScoredPosition> population_;
  std::array<std::size_t, 2> parents_{};
  /// The fittest form of the child so far.
  ScoredPosition child_;
};

HybridGa::HybridGa(SubsetSpace space, Budget budget, std::size_t population, double epsilon,
                   Random random)
    : RoundSearch(std::move(space), budget), epsilon_(epsilon), random_(random) {
  std::vector<Bits> founders(population, Bits(this->space().width()));
  for (Bits& bits : founders) {
    for (std::uint8_t& bit : bits) bit = random_.chance(0.5) ? 1 : 0;
    bits = allowed(std::move(bits));
  }
  begin_round(std::move(founders));
}

Bits HybridGa::allowed(Bits bits) {
  std::vector<double> priority(bits.size());
  for (double& value : priority) value = random_.uniform();
  space().bits().repair(bits, priority);
  return bits;
}

// Rank i is picked with a probability proportional to (1 − q)^i.
std::size_t HybridGa::pick_parent() {
  std::size_t rank = 0;
  while (!random_.chance(selection_pressure)) ++rank;
  return rank % population_.size();
}

void HybridGa::breed() {
  parents_ = {pick_parent(), pick_parent()};
  std::array<std::size_t, crossover_points> cuts{};
  for (std::size_t& cut : cuts) cut = random_.below(space().width() + 1);
  Bits bits(space().width());
  for (std::size_t d = 0; d < bits.size(); ++d) {
    const auto passed = std::count_if(cuts.begin(), cuts.end(), [&](auto cut) { return cut <= d; });
    bits[d] = population_[parents_[passed % 2]].position[d];
  }
  // As many bits are set as cleared, on average, so that mutation keeps the size.
  const auto set = static_cast<double>(count_bits(bits));
  const double rate_of_setting =
      mutation_rate * set / std::max(1.0, static_cast<double>(bits.size()) - set);
  for (std::uint8_t& bit : bits) {
    if (random_.chance(bit != 0 ? mutation_rate : rate_of_setting)) bit ^= 1U;
  }
  phase_ = Phase::born;
  begin_round({allowed(std::move(bits))});
}

// A child that beats both parents replaces the more similar, one that beats one parent replaces
// that, and any other replaces the least fit member.
void HybridGa::admit_child() {
  const auto [better, worse] = std::minmax(parents_[0], parents_[1]);
  std::size_t replaced = population_.size() - 1;
  if (is_fitter(child_, population_[worse])) replaced = worse;
  if (is_fitter(child_, population_[better]) &&
      hamming_distance(child_.position, population_[better].position) <
          hamming_distance(child_.position, population_[worse].position)) {
    replaced = better;
  }
  population_[replaced] = child_;
}

void HybridGa::end_round() {
  if (phase_ == Phase::founding) {
    for (std::size_t index = 0; index < round_size(); ++index) population_.push_back(result(index));
  } else {
    const ScoredPosition best = best_result();
    if (phase_ == Phase::born || is_fitter(best, child_)) child_ = best;
    if (phase_ == Phase::born) {
      phase_ = Phase::adding;
      if (begin_flips(best.position, 1)) return;
    }
    if (phase_ == Phase::adding) {
      phase_ = Phase::removing;
      if (begin_flips(best.position, 0)) return;
    }
    admit_child();
  }
  std::stable_sort(population_.begin(), population_.end(), is_fitter);
  breed();
}

}  // namespace

std::unique_ptr<SubsetSearch> hybrid_ga(const SubsetSpace& space, Budget budget,
                                        std::size_t population, double epsilon,
                                        const Random& random) {
  return std::make_unique<HybridGa>(space, budget, population, epsilon, random);
}

}  // namespace swarmsift
