#pragma once

namespace swarmsift {

/// A binary particle's velocity: v ← w·v + c1·r1·(pbest − x) + c2·r2·(gbest − x), within ±Vmax.
struct Flight {
  /// The inertia w falls linearly between these over the run.
  double first_inertia = 0.9;
  double last_inertia = 0.4;
  double c1 = 2.0;
  double c2 = 2.0;
  double max_velocity = 4.0;

  /// `time` is t/T, and the pulls are pbest − x and gbest − x.
  double velocity(double v, double time, int to_personal, double r1, int to_global,
                  double r2) const;
  double clamp(double v) const;
};

}  // namespace swarmsift
