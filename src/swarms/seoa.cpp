#include <algorithm>
#include <utility>

#include "swarms/real_swarm.hpp"

namespace swarmsift {
namespace {

constexpr int full_emotion = 20;
constexpr double low_emotion = 0.49;
constexpr double high_emotion = 0.6;
constexpr double learning_rate = 0.4;
constexpr double avoiding_rate = 0.1;

/// The social emotional optimisation algorithm, as Wang uses it for rules. An individual's emotion
/// decides whom it learns from.
class Seoa final : public RealRule {
 public:
  Seoa(Box bounds, const SwarmOptions& options)
      : RealRule(std::move(bounds), options), moods_(options.particles) {}

 private:
  struct Mood {
    /// The emotion in twentieths, so that it meets the thresholds exactly.
    int emotion = 0;
    bool improved = false;
  };

  // E becomes 1 on an improvement, and otherwise falls by 0.05. Each pull is k·rand·(target − x).
  //   E < 0.49         toward its own best, and away from the worst individuals
  //   0.49 ≤ E ≤ 0.6   toward its own best and the global best
  //   E > 0.6          toward the global best
  void fly(const Swarm& swarm, std::size_t index, Point& position, double /*time*/,
           Random& random) override {
    Mood& mood = moods_[index];
    mood.emotion =
        std::exchange(mood.improved, false) ? full_emotion : std::max(mood.emotion - 1, 0);
    const double emotion = static_cast<double>(mood.emotion) / full_emotion;
    const Point& personal = swarm.personal_best(index).position;
    for (std::size_t d = 0; d < position.size(); ++d) {
      const auto pull = [&, x = position[d]](double rate, const Point& target) {
        return rate * random.uniform() * (target[d] - x);
      };
      if (emotion <= high_emotion) position[d] += pull(learning_rate, personal);
      if (emotion >= low_emotion) {
        position[d] += pull(learning_rate, swarm.global_best().position);
      } else if (!worst_.empty()) {
        position[d] -= pull(avoiding_rate, worst_);
      }
    }
  }

  void on_score(const Swarm& swarm, std::size_t index, bool improves) override {
    moods_[index].improved = improves && swarm.particles()[index].best;
  }

  void on_iteration(const Swarm& swarm) override {
    const auto& particles = swarm.particles();
    std::vector<std::pair<double, std::size_t>> ranked;
    for (std::size_t index = 0; index < particles.size(); ++index) {
      if (particles[index].best) ranked.emplace_back(-particles[index].score, index);
    }
    std::sort(ranked.begin(), ranked.end());
    ranked.resize((ranked.size() + 9) / 10);
    worst_.assign(box().size(), 0.0);
    for (const auto& [value, index] : ranked) {
      for (std::size_t d = 0; d < worst_.size(); ++d) {
        worst_[d] += particles[index].position[d] / static_cast<double>(ranked.size());
      }
    }
  }

  std::vector<Mood> moods_;
  /// The centroid of the worst tenth at the end of the latest iteration.
  Point worst_;
};

}  // namespace

std::unique_ptr<RealRule> seoa_rule(Box box, const SwarmOptions& options) {
  return std::make_unique<Seoa>(std::move(box), options);
}

}  // namespace swarmsift
