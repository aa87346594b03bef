#pragma once

// Small categorical tables, and rough-set definitions applied to them literally.

#include <algorithm>
#include <map>
#include <set>

#include "jobs/reduce/decision_table.hpp"
#include "support/tables.hpp"

namespace swarmsift::testing {

/// One text for each row: a digit for each attribute, or ? for a missing cell, then the class.
inline Table table_from(const std::vector<std::string>& rows) {
  TableData data = noise(rows.size(), rows.front().size() - 1, 4, 0);
  for (std::size_t f = 0; f < data.features.size(); ++f) {
    Column& column = data.features[f];
    column.kind = ColumnKind::categorical;
    for (int digit = 0; digit < 10; ++digit) column.categories.push_back(std::to_string(digit));
    for (std::size_t row = 0; row < rows.size(); ++row) {
      column.cells[row] = rows[row][f] == '?' ? missing_cell : rows[row][f] - '0';
    }
  }
  for (std::size_t row = 0; row < rows.size(); ++row) data.labels[row] = rows[row].back() - '0';
  return Table(std::move(data));
}

/// It has two classes or more. Some rows repeat another's cells, which often makes it inconsistent.
inline Table random_table(std::size_t attributes, Random& random) {
  const std::string values = std::string("01?2").substr(0, 2 + random.below(3));
  const std::size_t classes = 2 + random.below(3);
  const double repeats = random.chance(0.5) ? 0.0 : 0.2;
  std::vector<std::string> rows(2 + random.below(30));
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t f = 0; f < attributes; ++f) rows[row] += values[random.below(values.size())];
    if (random.chance(repeats)) rows[row] = rows[random.below(row + 1)].substr(0, attributes);
    rows[row] += std::to_string(row < 2 ? row : random.below(classes));
  }
  return table_from(rows);
}

inline DecisionTable decisions_of(const Table& table) {
  return {{table, table.all_rows()}, std::vector<Cuts>(table.features().size())};
}

inline std::size_t positive_by_definition(const Table& table, const Subset& attributes) {
  std::map<std::vector<double>, Labels> classes;
  for (const std::uint32_t row : table.all_rows()) {
    std::vector<double> key;
    for (const std::uint32_t attribute : attributes) {
      const double cell = table.features()[attribute].cells[row];
      key.push_back(is_missing(cell) ? -1 : cell);
    }
    classes[key].push_back(table.labels()[row]);
  }
  std::size_t rows = 0;
  for (const auto& [key, labels] : classes) {
    if (std::ranges::min(labels) == std::ranges::max(labels)) rows += labels.size();
  }
  return rows;
}

inline bool is_reduct(const Table& table, const Subset& attributes) {
  const std::size_t full = positive_by_definition(table, table.all_features());
  return positive_by_definition(table, attributes) == full &&
         std::ranges::none_of(attributes, [&](std::uint32_t attribute) {
           Subset fewer = attributes;
           std::erase(fewer, attribute);
           return positive_by_definition(table, fewer) == full;
         });
}

inline std::vector<Subset> every_subset(std::size_t attributes) {
  std::vector<Subset> subsets(std::size_t{1} << attributes);
  for (std::size_t bits = 0; bits < subsets.size(); ++bits) {
    for (std::uint32_t attribute = 0; attribute < attributes; ++attribute) {
      if (((bits >> attribute) & 1U) != 0) subsets[bits].push_back(attribute);
    }
  }
  return subsets;
}

struct BruteForce {
  std::set<Subset> smallest;
  Subset core;

  explicit BruteForce(const Table& table) : core(table.all_features()) {
    const std::size_t full = positive_by_definition(table, core);
    for (const Subset& subset : every_subset(table.features().size())) {
      if (positive_by_definition(table, subset) != full) continue;
      std::erase_if(core, [&](std::uint32_t a) { return !std::ranges::binary_search(subset, a); });
      if (!smallest.empty() && subset.size() < size()) smallest.clear();
      if (smallest.empty() || subset.size() == size()) smallest.insert(subset);
    }
  }
  std::size_t size() const { return smallest.begin()->size(); }
};

}  // namespace swarmsift::testing
