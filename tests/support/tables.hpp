#pragma once

#include <string>
#include <vector>

#include "swarmsift/random.hpp"
#include "swarmsift/table.hpp"

namespace swarmsift::testing {

/// Numeric features named x0, x1, … of standard normal noise, and classes c0, c1, … in turn.
inline TableData noise(std::size_t rows, std::size_t features, std::size_t classes,
                       std::uint64_t seed) {
  Random random(seed);
  TableData data{.label_name = "class"};
  for (std::size_t c = 0; c < classes; ++c) data.classes.push_back("c" + std::to_string(c));
  for (std::size_t row = 0; row < rows; ++row) {
    data.labels.push_back(static_cast<std::uint32_t>(row % classes));
  }
  for (std::size_t f = 0; f < features; ++f) {
    Column column{.name = "x" + std::to_string(f)};
    for (std::size_t row = 0; row < rows; ++row) column.cells.push_back(random.normal());
    data.features.push_back(std::move(column));
  }
  return data;
}

/// Moves a feature by `distance` deviations from each class to the next.
inline void add_signal(TableData& data, std::size_t feature, double distance) {
  for (std::size_t row = 0; row < data.labels.size(); ++row) {
    data.features[feature].cells[row] += distance * data.labels[row];
  }
}

/// The table with a number as its label: `value(cells of the row)`, plus normal noise of that
/// deviation.
template <class Value>
TableData with_values(TableData data, double deviation, Value value) {
  Random random(data.labels.size() + 1000);
  for (std::size_t row = 0; row < data.labels.size(); ++row) {
    std::vector<double> cells;
    cells.reserve(data.features.size());
    for (const Column& column : data.features) cells.push_back(column.cells[row]);
    data.values.push_back(value(cells) + deviation * random.normal());
  }
  data.classes.clear();
  return data;
}

/// Relabels two classes by the parity of these features' signs, so that none tells anything alone.
inline void label_by_parity(TableData& data, const Subset& features) {
  for (std::size_t row = 0; row < data.labels.size(); ++row) {
    data.labels[row] = 0;
    for (const std::uint32_t f : features)
      data.labels[row] ^= data.features[f].cells[row] > 0 ? 1U : 0U;
  }
}

/// Sets aside a column that puts each `size` neighbouring rows in one group.
inline void add_groups(TableData& data, const std::string& name, std::size_t size) {
  Column column{.name = name, .kind = ColumnKind::categorical};
  for (std::size_t row = 0; row < data.labels.size(); ++row) {
    if (row % size == 0) column.categories.push_back("g" + std::to_string(row / size));
    column.cells.push_back(static_cast<double>(column.categories.size() - 1));
  }
  data.set_aside.push_back(std::move(column));
}

/// The table with its first `rows` rows there `times` times, their copies at the end.
inline TableData repeated(TableData data, std::size_t times, std::size_t rows) {
  for (std::size_t i = 0; i < (times - 1) * rows; ++i) {
    data.labels.push_back(data.labels[i % rows]);
    for (Column& column : data.features) column.cells.push_back(column.cells[i % rows]);
  }
  return data;
}

/// Adds a feature `code` whose categories, in turn, each have a random one of two classes.
inline void label_by_code(TableData& data, std::size_t categories) {
  Random random(categories);
  Column column{.name = "code", .kind = ColumnKind::categorical};
  Labels class_of;
  for (std::size_t c = 0; c < categories; ++c) {
    column.categories.push_back("k" + std::to_string(c));
    class_of.push_back(random.chance(0.5) ? 1 : 0);
  }
  for (std::size_t row = 0; row < data.labels.size(); ++row) {
    column.cells.push_back(static_cast<double>(row % categories));
    data.labels[row] = class_of[row % categories];
  }
  data.features.push_back(std::move(column));
}

inline View whole(const TableData& data) {
  const Table table(data);
  return {table, table.all_rows()};
}

}  // namespace swarmsift::testing
