#include "swarm/seoa.hpp"

#include <algorithm>
#include <utility>

namespace swarmsift {
namespace {

constexpr int full_emotion = 20;
constexpr double low_emotion = 0.49;
constexpr double high_emotion = 0.6;
constexpr double learning_rate = 0.4;
constexpr double avoiding_rate = 0.1;

}  // namespace

Seoa::Seoa(Box box, SwarmOptions options, const Random& random)
    : ContinuousSwarm(std::move(box), std::move(options), random), moods_(particles().size()) {}

// E becomes 1 on an improvement, and otherwise falls by 0.05. Each pull is k·rand·(target − x).
//   E < 0.49         toward its own best, and away from the worst individuals
//   0.49 ≤ E ≤ 0.6   toward its own best and the global best
//   E > 0.6          toward the global best
void Seoa::move(std::size_t index, Point& position) {
  Mood& mood = moods_[index];
  mood.emotion = std::exchange(mood.improved, false) ? full_emotion : std::max(mood.emotion - 1, 0);
  const double emotion = static_cast<double>(mood.emotion) / full_emotion;
  const Point& personal = particles()[index].best;
  for (std::size_t d = 0; d < position.size(); ++d) {
    const auto pull = [&, x = position[d]](double rate, const Point& target) {
      return rate * random().uniform() * (target[d] - x);
    };
    if (emotion <= high_emotion) position[d] += pull(learning_rate, personal);
    if (emotion >= low_emotion) {
      position[d] += pull(learning_rate, best());
    } else if (!worst_.empty()) {
      position[d] -= pull(avoiding_rate, worst_);
    }
  }
}

void Seoa::on_improvement(std::size_t index) {
  moods_[index].improved = particles()[index].scored();
}

void Seoa::on_iteration() {
  std::vector<std::pair<double, std::size_t>> ranked;
  for (std::size_t index = 0; index < particles().size(); ++index) {
    if (particles()[index].scored()) ranked.emplace_back(-particles()[index].value, index);
  }
  std::sort(ranked.begin(), ranked.end());
  ranked.resize((ranked.size() + 9) / 10);
  worst_.assign(box().size(), 0.0);
  for (const auto& [value, index] : ranked) {
    for (std::size_t d = 0; d < worst_.size(); ++d) {
      worst_[d] += particles()[index].position[d] / static_cast<double>(ranked.size());
    }
  }
}

}  // namespace swarmsift
