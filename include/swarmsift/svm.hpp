#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "swarmsift/fields.hpp"
#include "swarmsift/names.hpp"

namespace swarmsift {

enum class Kernel : std::uint8_t { rbf, linear };
enum class Engine : std::uint8_t { fast, libsvm };
enum class Scaling : std::uint8_t {
  minmax,
  standard,
  none,
  /// `minmax`, but a column with wild values or a heavy tail is scaled by its quantiles.
  automatic,
};

inline Names<Kernel> names_of(Kernel /*tag*/) {
  return {{"rbf", Kernel::rbf}, {"linear", Kernel::linear}};
}

inline Names<Engine> names_of(Engine /*tag*/) {
  return {{"fast", Engine::fast}, {"libsvm", Engine::libsvm}};
}

inline Names<Scaling> names_of(Scaling /*tag*/) {
  return {{"auto", Scaling::automatic},
          {"minmax", Scaling::minmax},
          {"standard", Scaling::standard},
          {"none", Scaling::none}};
}

/// The SVM that judges a subset: a one-against-one C-SVC, or an ε-SVR.
struct SvmOptions {
  Scaling scaling = Scaling::automatic;
  Kernel kernel = Kernel::rbf;
  double cost = 10.0;
  /// Unset: 1 / (sum of the scaled columns' population variances).
  std::optional<double> gamma;
  Engine engine = Engine::fast;
  /// An SVM's time grows faster than its rows. So the final model, and each that stands for it in
  /// the held-out estimate, is trained on a stratified sample of about so many.
  std::size_t max_rows = 20'000;

  bool operator==(const SvmOptions&) const = default;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, scaling, kernel, cost, gamma, engine, max_rows);
  }
};

}  // namespace swarmsift
