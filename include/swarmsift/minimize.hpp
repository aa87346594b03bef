#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "swarmsift/names.hpp"
#include "swarmsift/optimizer.hpp"
#include "swarmsift/runtime.hpp"

namespace swarmsift {

struct MinimizeOptions {
  Optimizer algorithm = Optimizer::cqpso;
  std::size_t particles = 30;
  /// Each run has particles × iterations evaluations, unless `evaluations` is set.
  std::size_t iterations = 500;
  std::optional<std::size_t> evaluations;
  /// Run r has the runtime's seed plus r.
  std::size_t runs = 1;
};

struct MinimizeRun {
  std::size_t run = 0;
  std::uint64_t seed = 0;
  double value = 0.0;
  Point position;
  /// After each iteration, and at the end.
  std::vector<Convergence> history;
  /// Runs share the workers, so these times overlap.
  double seconds = 0.0;
};

struct Minimum {
  /// The median over the runs.
  double value = 0.0;
  /// Without those that were stopped before their first value.
  std::vector<MinimizeRun> runs;
};

/// Scores a search's points. It is how `minimize` reaches a problem of any type.
using RunSearch = std::function<void(Search<Point, double>&, const Runtime&)>;
Minimum minimize_with(const RunSearch& run_search, const Box& box, const MinimizeOptions& options,
                      const Runtime& runtime);

/// Minimises a problem whose Candidate is a Point and whose Score is a double. It needs
/// "swarmsift/problem.hpp".
template <class Problem>
Minimum minimize(const Problem& problem, const Box& box, const MinimizeOptions& options,
                 const Runtime& runtime) {
  return minimize_with(
      [&](Search<Point, double>& search, const Runtime& run) { run.run(search, problem); }, box,
      options, runtime);
}

/// Each has its minimum, 0, at the origin.
enum class TestFunction : std::uint8_t { sphere, schwefel, rastrigin, ackley };

inline Names<TestFunction> names_of(TestFunction /*tag*/) {
  return {{"sphere", TestFunction::sphere},
          {"schwefel", TestFunction::schwefel},
          {"rastrigin", TestFunction::rastrigin},
          {"ackley", TestFunction::ackley}};
}

double value_at(TestFunction function, const Point& x);

/// Searches the function's usual box.
Minimum minimize(TestFunction function, std::size_t dimensions, const MinimizeOptions& options,
                 const Runtime& runtime);

}  // namespace swarmsift
