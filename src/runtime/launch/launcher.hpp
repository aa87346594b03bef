#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace swarmsift {

/// What started this process, as far as the environment tells.
struct Launcher {
  /// For messages. Empty if there is none.
  std::string name;
  /// How many processes it started. Unset if only MPI can tell.
  std::optional<std::size_t> size = 1;
  std::size_t rank = 0;
  /// Whether it gives its processes any way to reach each other.
  bool connects = true;
  /// Whether it is Hydra, the launcher of MPICH and its descendants.
  bool is_hydra = false;
};

Launcher find_launcher();

}  // namespace swarmsift
