#include "jobs/rules/plain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "jobs/rules/bounds.hpp"
#include "jobs/rules/matching.hpp"
#include "swarms/real_swarm.hpp"
#include "swarmsift/error.hpp"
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

// SEOA's covering ends when so small a share of the class is left, or after so many rules.
constexpr double share_left = 0.1;
constexpr std::size_t most_boxes = 10;

BoxOptions box_options(Optimizer optimizer, const RulesOptions& options) {
  const bool is_seoa = optimizer == Optimizer::seoa;
  const std::size_t particles = options.particles.value_or(is_seoa ? 30 : 300);
  return {.optimizer = optimizer,
          .particles = particles,
          .evaluations = options.evaluations.value_or(particles * (is_seoa ? 1000 : 400)),
          .precision_weight = is_seoa ? 0.5 : 0.0};
}

// Fitness does not steer a bound that keeps no row out, so it has drifted to wherever it is. It
// goes to the edge of the data, as do those that only repeat the others' work, the weakest first.
void drop_idle_bounds(std::vector<Condition>& conditions, const View& sample) {
  const auto count = [&](const std::vector<Condition>& some) {
    return rows_meeting(some, sample.table, sample.rows).size();
  };
  std::vector<std::pair<std::size_t, Condition>> ranked;
  ranked.reserve(conditions.size());
  for (const Condition& condition : conditions) ranked.emplace_back(count({condition}), condition);
  std::sort(ranked.rbegin(), ranked.rend());
  const std::size_t covered = count(conditions);
  for (const auto& [rows, condition] : ranked) {
    std::vector<Condition> others = conditions;
    std::erase(others, condition);
    if (rows == sample.rows.size() || count(others) == covered) conditions = std::move(others);
  }
}

// Moves each bound to the roundest number with the same rows on each side.
void round_bounds(std::vector<Condition>& conditions, const View& sample) {
  for (Condition& condition : conditions) {
    const Column& column = sample.table.features()[condition.feature];
    if (column.kind == ColumnKind::categorical) continue;
    Bounds gap{missing_cell, missing_cell};
    for (const std::uint32_t row : sample.rows) {
      const double cell = column.cells[row];
      if (cell <= condition.value) gap.low = std::fmax(gap.low, cell);
      if (cell > condition.value) gap.high = std::fmin(gap.high, cell);
    }
    if (gap.low < gap.high) condition.value = roundest_between(gap.low, gap.high);
  }
}

std::size_t count_class(const Rows& rows, const Table& table, std::uint32_t label) {
  return static_cast<std::size_t>(std::count_if(
      rows.begin(), rows.end(), [&](std::uint32_t row) { return table.labels()[row] == label; }));
}

// Finds a box, removes the class's rows inside it, and goes on while enough are left.
Learnt cover_class(const View& sample, std::uint32_t label, const BoxOptions& options,
                   const Runtime& runtime, bool is_answer) {
  const Table& table = sample.table;
  const std::size_t boxes = options.optimizer == Optimizer::seoa ? most_boxes : 1;
  const double few = share_left * static_cast<double>(count_class(sample.rows, table, label));
  Learnt learnt;
  View left = sample;
  while (learnt.rules.size() < boxes &&
         static_cast<double>(count_class(left.rows, table, label)) > few) {
    FoundBox box;
    try {
      box =
          find_box(left, label, options, runtime.step(fmt::format("box {}", learnt.rules.size())));
    } catch (const Stopped&) {
      if (!learnt.rules.empty()) break;
      if (!is_answer) throw;
      box = sketch_box(left, label, options, runtime.seed());
    }
    learnt.evaluations += box.evaluations;
    drop_idle_bounds(box.conditions, sample);
    round_bounds(box.conditions, sample);
    const std::vector<Rule> rule{{std::move(box.conditions), label}};
    const std::vector<std::uint32_t> deciding = deciding_rules(rule, left);
    Rows rest;
    for (std::size_t i = 0; i < deciding.size(); ++i) {
      if (deciding[i] != 0 || table.labels()[left.rows[i]] != label) rest.push_back(left.rows[i]);
    }
    if (rule.front().conditions.empty() || rest.size() == left.rows.size()) break;
    learnt.rules.push_back(rule.front());
    left.rows = std::move(rest);
  }
  return learnt;
}

void sort_by_precision(std::vector<Rule>& rules, const View& sample) {
  std::vector<std::pair<double, Rule>> ranked;
  for (Rule& rule : rules) {
    const Rows covered = rows_meeting(rule.conditions, sample.table, sample.rows);
    ranked.emplace_back(static_cast<double>(count_class(covered, sample.table, rule.label)) /
                            static_cast<double>(covered.size()),
                        std::move(rule));
  }
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const auto& a, const auto& b) { return a.first > b.first; });
  for (std::size_t i = 0; i < rules.size(); ++i) rules[i] = std::move(ranked[i].second);
}

// The most frequent class among the uncovered rows, and among equals that of all rows.
std::uint32_t default_for(const std::vector<Rule>& rules, const View& sample) {
  std::vector<std::pair<std::size_t, std::size_t>> counts(sample.table.classes().size());
  const std::vector<std::uint32_t> deciding = deciding_rules(rules, sample);
  for (std::size_t i = 0; i < deciding.size(); ++i) {
    auto& [uncovered, all] = counts[sample.table.labels()[sample.rows[i]]];
    uncovered += deciding[i] == rules.size() ? 1 : 0;
    ++all;
  }
  return static_cast<std::uint32_t>(std::max_element(counts.begin(), counts.end()) -
                                    counts.begin());
}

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

Learnt learn_plain(const View& sample, Optimizer optimizer, const RulesOptions& options,
                   const Runtime& runtime, bool is_answer) {
  std::vector<Learnt> by_class(sample.table.classes().size());
  runtime.for_each("class", by_class.size(), [&](std::size_t label, const Runtime& step) {
    by_class[label] = cover_class(sample, static_cast<std::uint32_t>(label),
                                  box_options(optimizer, options), step, is_answer);
  });
  Learnt learnt;
  for (const Learnt& part : by_class) {
    learnt.rules.insert(learnt.rules.end(), part.rules.begin(), part.rules.end());
    learnt.evaluations += part.evaluations;
  }
  sort_by_precision(learnt.rules, sample);
  learnt.default_label = default_for(learnt.rules, sample);
  return learnt;
}

double per_rule_accuracy(const std::vector<Rule>& rules, const View& sample) {
  const Labels labels = sample.labels();
  const std::size_t classes = sample.table.classes().size();
  std::size_t right = 0;
  for (std::uint32_t label = 0; label < classes; ++label) {
    std::vector<Rule> own = rules;
    std::erase_if(own, [&](const Rule& rule) { return rule.label != label; });
    const std::vector<std::uint32_t> deciding = deciding_rules(own, sample);
    for (std::size_t i = 0; i < labels.size(); ++i) {
      right += (deciding[i] < own.size()) == (labels[i] == label) ? 1 : 0;
    }
  }
  return static_cast<double>(right) / static_cast<double>(classes * labels.size());
}

}  // namespace swarmsift::rules
