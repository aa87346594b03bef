#pragma once

#include <cmath>
#include <numbers>

#include "swarms/bit_swarm.hpp"

namespace swarmsift {

/// The Zaslavskii map, with the constants that make it fully chaotic (Hu, 2017):
/// y ← cos(2πx) + e^−r·y, then x ← (x + v + a·y) mod 1, with r = 3, v = 400 and a = 12.6695.
class Zaslavskii {
 public:
  explicit Zaslavskii(double x) : x_(x) {}

  /// The next y, scaled by its bound of 1.0524 to lie in [−1, 1].
  double next() {
    // Chaos would amplify the last bit of cos, which differs between machines.
    const double cosine = std::round(std::cos(2 * std::numbers::pi * x_) * 0x1p24) * 0x1p-24;
    y_ = cosine + 0.049787068367863944 * y_;
    x_ += 400 + 12.6695 * y_;
    x_ -= std::floor(x_);
    return y_ / 1.0524;
  }

 private:
  double x_;
  double y_ = 0.0;
};

enum class Mutation : bool { none, chaotic };

/// Kennedy and Eberhart's binary swarm. With ε-dominance and chaotic mutation it is AP-PSO (Hu,
/// 2017). With ε = 0, the third clause and no mutation it is BPSO on accuracy.
class BinaryPso : public BitRule {
 public:
  BinaryPso(const BitSpace& space, const BitSwarmOptions& options, Mutation mutation,
            Random& random);

  Bits start(std::size_t index, Random& random) override;
  void move(const Swarm& swarm, std::size_t index, Bits& bits, double time,
            Random& random) override;
  /// By the worker's verdict, if it gave one. A coin decides a tie.
  bool improves(const SubsetScore& score, const SubsetScore& best, Verdict verdict,
                Random& random) final;
  bool leads(const SubsetScore& score, const SubsetScore& best, bool is_leader,
             Random& random) final;
  bool has_rivals() const final { return true; }

  const std::vector<double>& velocity(std::size_t index) const { return velocities_[index]; }

 protected:
  void accelerate(const Swarm& swarm, std::size_t index, double time, Random& random);
  /// Sets each bit with probability 1/(1 + e^−v).
  Bits draw_position(std::size_t index, Random& random) const;

  const BitSpace& space() const { return space_; }
  const BitSwarmOptions& options() const { return options_; }
  std::vector<double>& velocity(std::size_t index) { return velocities_[index]; }

 private:
  void mutate(std::vector<double>& velocity, double time, Random& random);

  BitSpace space_;
  BitSwarmOptions options_;
  Mutation mutation_;
  Zaslavskii chaos_;
  std::vector<std::vector<double>> velocities_;
};

}  // namespace swarmsift
