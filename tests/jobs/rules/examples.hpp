#pragma once

#include <cmath>
#include <string>

#include "support/tables.hpp"
#include "swarmsift/rules.hpp"

namespace swarmsift::testing {

/// Uniform features with three decimals, of which x5 is a category. The classes follow
///   if x0 > 0.6 and x1 <= 0.37 then c0;  if x2 > 0.45 and x5 = k1 then c1;  otherwise c2
/// except in the share `noise` of the rows, whose class is random.
inline TableData planted(std::size_t rows, double noise, std::uint64_t seed) {
  TableData data = testing::noise(rows, 8, 3, seed);
  Random random(seed);
  for (Column& column : data.features) {
    for (double& cell : column.cells) cell = std::round(1000 * random.uniform()) / 1000;
  }
  Column& kind = data.features[5];
  kind.kind = ColumnKind::categorical;
  kind.categories = {"k0", "k1", "k2"};
  for (std::size_t row = 0; row < rows; ++row) {
    kind.cells[row] = static_cast<double>(random.below(3));
    const auto x = [&](std::size_t feature) { return data.features[feature].cells[row]; };
    data.labels[row] = x(0) > 0.6 && x(1) <= 0.37 ? 0 : x(2) > 0.45 && x(5) == 1 ? 1 : 2;
    if (random.chance(noise)) data.labels[row] = static_cast<std::uint32_t>(random.below(3));
  }
  return data;
}

inline void punch_holes(TableData& data, double share, Random& random) {
  for (Column& column : data.features) {
    for (double& cell : column.cells) cell = random.chance(share) ? missing_cell : cell;
  }
}

inline RulesResult learn_once(const Table& table, RulesOptions options = {},
                              const RuntimeOptions& runtime = {.threads = 1, .seed = 1}) {
  options.validation.method = Validation::none;
  return learn_rules(table, options, Runtime(runtime));
}

inline double accuracy_of(const RuleModel& model, const Table& table) {
  const Labels predicted = predict(model, table);
  double right = 0;
  for (std::size_t row = 0; row < predicted.size(); ++row) {
    right += predicted[row] == table.labels()[row] ? 1 : 0;
  }
  return right / static_cast<double>(predicted.size());
}

inline std::size_t conditions_in(const RuleModel& model) {
  std::size_t count = 0;
  for (const Rule& rule : model.rules) count += rule.conditions.size();
  return count;
}

}  // namespace swarmsift::testing
