#include "jobs/rules/boxes.hpp"

#include <algorithm>
#include <cmath>

#include "jobs/rules/matching.hpp"
#include "swarms/real_swarm.hpp"
#include "swarmsift/problem.hpp"

namespace swarmsift::rules {
namespace {

// Up to so many cells, a move costs more than a score and its messages, so the search is one task.
// Yet a task has no best so far to give, so a search with far more work than the papers' is not.
constexpr double most_cells_in_task = 1e5;
constexpr double most_evaluations_in_task = 2e5;
constexpr std::size_t cells_in_sketch = 20'000'000;
constexpr double bounded_at_start = 4;

/// A box's coordinates are shares of each feature's range, from 0 to 1.
struct BoxProblem {
  static constexpr std::string_view name = "rule box";
  static constexpr bool cached = false;
  using Candidate = Point;
  using Score = double;

  View sample;
  std::uint32_t label = 0;
  BoxOptions options;
  /// These follow from the others.
  std::vector<Bounds> ranges;
  Rows members;

  void prepare() {
    const Labels& labels = sample.table.labels();
    std::copy_if(sample.rows.begin(), sample.rows.end(), std::back_inserter(members),
                 [&](std::uint32_t row) { return labels[row] == label; });
    for (const Column& column : sample.table.features()) {
      Bounds range{missing_cell, missing_cell};
      for (const std::uint32_t row : sample.rows) {
        range = {std::fmin(range.low, column.cells[row]), std::fmax(range.high, column.cells[row])};
      }
      ranges.push_back(range);
    }
  }

  // A bound at the edge of the data is no condition. Categories have no order, so a narrow interval
  // names the one at its middle and a wide one allows any.
  std::vector<Condition> decode(const Point& box) const {
    std::vector<Condition> conditions;
    conditions.reserve(box.size());
    for (std::uint32_t feature = 0; feature < ranges.size(); ++feature) {
      const Bounds& range = ranges[feature];
      if (!(range.low < range.high)) continue;
      const auto [low, high] = std::minmax(box[2 * feature], box[2 * feature + 1]);
      const auto at = [&](double share) { return std::lerp(range.low, range.high, share); };
      if (sample.table.features()[feature].kind == ColumnKind::numeric) {
        if (low > 0) conditions.push_back({feature, Relation::above, at(low)});
        if (high < 1) conditions.push_back({feature, Relation::at_most, at(high)});
      } else if (high - low < 0.5) {
        conditions.push_back({feature, Relation::is, std::round(at((low + high) / 2))});
      }
    }
    return conditions;
  }

  /// Minus the fitness, since swarms minimise.
  double evaluate(const Point& box, const Allowance& allowance) const {
    allowance.throw_if_cancelled();
    const Rows covered = rows_meeting(decode(box), sample.table, sample.rows);
    const auto all = static_cast<double>(sample.rows.size());
    const auto positives = static_cast<double>(covered.size());
    const auto hits =
        static_cast<double>(std::count_if(covered.begin(), covered.end(), [&](std::uint32_t row) {
          return sample.table.labels()[row] == label;
        }));
    const double errors = (positives - hits) + (static_cast<double>(members.size()) - hits);
    return -std::lerp(1 - errors / all, hits / std::max(positives, 1.0), options.precision_weight);
  }

  // With many features a box drawn blindly is empty, and so are all its neighbours. So each starts
  // around a random row of the class, with about four features bounded and the rest open.
  Point start(Random& random) const {
    const std::uint32_t row = members[random.below(members.size())];
    const double bounded = bounded_at_start / static_cast<double>(ranges.size());
    Point box;
    for (std::size_t feature = 0; feature < ranges.size(); ++feature) {
      const Column& column = sample.table.features()[feature];
      const auto [low, high] = ranges[feature];
      const double share = (column.cells[row] / 2 - low / 2) / (high / 2 - low / 2);
      if (std::isnan(share) || !random.chance(bounded)) {
        box.insert(box.end(), {0.0, 1.0});
      } else if (column.kind == ColumnKind::categorical) {
        box.insert(box.end(), {share, share});
      } else {
        box.insert(box.end(), {random.uniform(0, share), random.uniform(share, 1)});
      }
    }
    return box;
  }

  RealSwarm swarm(Random random) const {
    SwarmOptions flight{.particles = options.particles, .evaluations = options.evaluations};
    while (flight.starts.size() < flight.particles) flight.starts.push_back(start(random));
    return {options.optimizer, Box(2 * ranges.size()), flight, random};
  }

  FoundBox best_of(const RealSwarm& flown) const {
    if (flown.evaluations() == 0) throw Stopped();
    return {decode(flown.global_best().position), flown.evaluations()};
  }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, sample, label, options);
  }
};

struct BoxSearchProblem {
  static constexpr std::string_view name = "rule box search";
  using Candidate = std::uint64_t;
  using Score = FoundBox;

  BoxProblem boxes;

  void prepare() { boxes.prepare(); }
  FoundBox evaluate(const std::uint64_t& seed, const Allowance& allowance) const {
    RealSwarm swarm = boxes.swarm(Random(seed));
    run_in_place(swarm, [&](const Point& box) { return boxes.evaluate(box, allowance); });
    return boxes.best_of(swarm);
  }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, boxes);
  }
};

}  // namespace

FoundBox find_box(const View& sample, std::uint32_t label, const BoxOptions& options,
                  const Runtime& runtime) {
  BoxProblem problem{sample, label, options};
  const auto cells = static_cast<double>(sample.rows.size() * sample.table.features().size());
  if (cells <= most_cells_in_task &&
      static_cast<double>(options.evaluations) <= most_evaluations_in_task) {
    return runtime.map(BoxSearchProblem{problem}, {runtime.seed()}).front();
  }
  problem.prepare();
  RealSwarm swarm = problem.swarm(Random(runtime.seed()));
  runtime.run(swarm, problem);
  return problem.best_of(swarm);
}

FoundBox sketch_box(const View& sample, std::uint32_t label, BoxOptions options,
                    std::uint64_t seed) {
  const std::size_t cells = sample.rows.size() * sample.table.features().size();
  options.particles = 20;
  options.evaluations = std::clamp<std::size_t>(cells_in_sketch / cells, 1, 2000);
  BoxSearchProblem search{{sample, label, options}};
  search.prepare();
  return search.evaluate(seed, {});
}

void add_box_problems(Problems& problems) {
  problems.add<BoxProblem>();
  problems.add<BoxSearchProblem>();
}

}  // namespace swarmsift::rules
