#pragma once

#include <cstdint>
#include <optional>

#include "swarmsift/fields.hpp"

namespace swarmsift {

enum class Kernel : std::uint8_t { rbf, linear };
enum class Engine : std::uint8_t { fast, libsvm };
enum class Scaling : std::uint8_t { minmax, standard, none };

/// The classifier that judges a subset: a one-against-one C-SVC.
struct SvmOptions {
  Scaling scaling = Scaling::minmax;
  Kernel kernel = Kernel::rbf;
  double cost = 10.0;
  /// Unset: 1 / (sum of the scaled columns' population variances).
  std::optional<double> gamma;
  Engine engine = Engine::fast;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, scaling, kernel, cost, gamma, engine);
  }
};

}  // namespace swarmsift
