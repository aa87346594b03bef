#include "swarms/guided_pso.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace swarmsift {
namespace {

// At the start, a mutation changes up to these shares of a subset and of a real's range.
constexpr double mutated_bits = 0.3;
constexpr double mutated_range = 0.25;
// A bit is set with a chance proportional to 1 / (its place + this).
constexpr double place_offset = 5.0;

class GuidedPso final : public MoveRule<MixedPosition, GuidedScore> {
 public:
  GuidedPso(GuidedOptions options, Random& random)
      : options_(std::move(options)), chaos_(random.uniform()) {}

  MixedPosition start(std::size_t index, Random& random) override {
    if (index < options_.starts.size()) return options_.starts[index];
    MixedPosition position = options_.starts.front();
    mutate(position.bits, 1.0, random);
    return position;
  }

  void move(const Swarm& swarm, std::size_t index, MixedPosition& position, double time,
            Random& random) override {
    const MixedPosition& personal = swarm.personal_best(index).position;
    const MixedPosition& global = swarm.global_best().position;
    const double strength = (1 - time) * (1 - time);
    std::vector<double>& velocity = velocities_[index];
    const auto accelerate = [&](std::size_t d, double x, double own, double best) {
      const double r1 = random.uniform();
      const double r2 = random.uniform();
      return velocity[d] = options_.flight.velocity(velocity[d], time, own - x, r1, best - x, r2);
    };
    if (index < options_.tuners) {
      position.bits = global.bits;
      velocity.resize(position.reals.size());
      for (std::size_t d = 0; d < velocity.size(); ++d) {
        double& x = position.reals[d];
        const Bounds& bounds = options_.box[d];
        x += accelerate(d, x, personal.reals[d], global.reals[d]);
        x = bounds.clamp(std::round(x + strength * mutated_range * bounds.width() * chaos_.next()));
      }
      return;
    }
    position.reals = global.reals;
    velocity.resize(position.bits.size());
    // A bit takes its velocity's side with probability |v| / (1 + |v|).
    for (std::size_t d = 0; d < velocity.size(); ++d) {
      const double v = accelerate(d, position.bits[d], personal.bits[d], global.bits[d]);
      if (random.chance(std::abs(v) / (1 + std::abs(v)))) position.bits[d] = v > 0 ? 1 : 0;
    }
    mutate(position.bits, strength, random);
  }

  bool improves(const GuidedScore& score, const GuidedScore& best, Verdict verdict,
                Random& /*random*/) override {
    return verdict == Verdict::wins || score.assured_gain > std::max(best.assured_gain, 0.0);
  }
  bool leads(const GuidedScore& score, const GuidedScore& best, bool /*is_leader*/,
             Random& /*random*/) override {
    return score.assured_gain > best.assured_gain;
  }
  bool has_rivals() const override { return true; }

 private:
  // The chaotic variable says how many bits change, and whether each is set or cleared.
  void mutate(Bits& bits, double strength, Random& random) {
    std::size_t count = count_bits(bits);
    const double reach =
        static_cast<double>(count) * mutated_bits * strength * std::abs(chaos_.next());
    for (auto changes = 1 + static_cast<std::size_t>(reach); changes > 0; --changes) {
      if (chaos_.next() > 0 ? count < bits.size() : count == 0 && !bits.empty()) {
        set_one(bits, random);
        ++count;
      } else if (count > 0) {
        clear_one(bits, count--, random);
      }
    }
    for (; count < options_.fewest; ++count) set_one(bits, random);
    while (count > options_.most) clear_one(bits, count--, random);
  }

  static void set_one(Bits& bits, Random& random) {
    const double span = 1 + static_cast<double>(bits.size()) / place_offset;
    auto place = static_cast<std::size_t>(place_offset * (std::pow(span, random.uniform()) - 1));
    while (bits[place % bits.size()] != 0) ++place;
    bits[place % bits.size()] = 1;
  }

  static void clear_one(Bits& bits, std::size_t count, Random& random) {
    auto bit = std::ranges::find(bits, 1);
    for (std::size_t skipped = random.below(count); skipped > 0; --skipped)
      bit = std::find(bit + 1, bits.end(), 1);
    *bit = 0;
  }

  GuidedOptions options_;
  Zaslavskii chaos_;
  std::map<std::size_t, std::vector<double>> velocities_;
};

}  // namespace

std::unique_ptr<MoveRule<MixedPosition, GuidedScore>> guided_rule(GuidedOptions options,
                                                                  Random& random) {
  return std::make_unique<GuidedPso>(std::move(options), random);
}

}  // namespace swarmsift
