#pragma once

#include <cmath>
#include <numbers>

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

}  // namespace swarmsift
