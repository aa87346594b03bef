#include "jobs/rules/plain.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "jobs/rules/bounds.hpp"
#include "jobs/rules/boxes.hpp"
#include "jobs/rules/matching.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift::rules {
namespace {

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
