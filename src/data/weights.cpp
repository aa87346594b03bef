#include "data/weights.hpp"

#include <algorithm>
#include <bit>
#include <compare>

#include "core/numbers.hpp"
#include "data/copies.hpp"

namespace swarmsift {
namespace {

// Among more rows, their order and their copies matter less than the time to sort them.
constexpr std::size_t most_merged_rows = 3000;

View table_of(const Table& table, const Rows& rows, std::vector<double> weights) {
  const TableData& all = table.data();
  const auto parts_of = [&](const std::vector<Column>& columns) {
    std::vector<Column> parts;
    parts.reserve(columns.size());
    for (const Column& column : columns)
      parts.push_back({column.name, column.kind, items_at(column.cells, rows), column.categories});
    return parts;
  };
  const Table part({.features = parts_of(all.features),
                    .label_name = all.label_name,
                    .classes = all.classes,
                    .labels = items_at(all.labels, rows),
                    .set_aside = parts_of(all.set_aside),
                    .file_form = all.file_form,
                    .values = items_at(all.values, rows),
                    .weights = std::move(weights),
                    .times = items_at(all.times, rows),
                    .positive = all.classes.empty() ? "" : all.classes[table.positive_class()]});
  return {part, part.all_rows()};
}

// By bits, so that missing cells are equal.
std::strong_ordering compare_rows(const TableData& table, std::uint32_t a, std::uint32_t b) {
  const auto compare = [&](const std::vector<double>& cells) {
    return cells.empty()
               ? std::strong_ordering::equal
               : std::bit_cast<std::uint64_t>(cells[a]) <=> std::bit_cast<std::uint64_t>(cells[b]);
  };
  for (const auto* columns : {&table.features, &table.set_aside}) {
    for (const Column& column : *columns) {
      if (const auto order = compare(column.cells); std::is_neq(order)) return order;
    }
  }
  for (const auto* cells : {&table.values, &table.times}) {
    if (const auto order = compare(*cells); std::is_neq(order)) return order;
  }
  return table.labels[a] <=> table.labels[b];
}

}  // namespace

View merged_rows(const View& view) {
  const Table& table = view.table;
  if (view.rows.size() > most_merged_rows ||
      (!table.is_weighted() && 10 * copy_count(table) < table.row_count()))
    return view;
  Rows sorted = view.rows;
  std::ranges::stable_sort(
      sorted, [&](auto a, auto b) { return std::is_lt(compare_rows(table.data(), a, b)); });
  Rows distinct;
  std::vector<double> weights;
  for (const std::uint32_t row : sorted) {
    if (distinct.empty() || std::is_neq(compare_rows(table.data(), distinct.back(), row))) {
      distinct.push_back(row);
      weights.push_back(0);
    }
    weights.back() += table.weight(row);
  }
  return table_of(table, distinct, std::move(weights));
}

// Each class carries its rounding from one row to the next, and keeps at least one.
Rows repeated_positions(const Target& target) {
  Rows positions;
  std::vector<double> owed(std::max<std::size_t>(target.class_count(), 1), 1 - 1e-9);
  for (std::uint32_t row = 0; row < target.size(); ++row) {
    double& debt = owed[target.labels()[row]];
    for (debt += target.weight(row); debt >= 1; --debt) positions.push_back(row);
  }
  return positions;
}

View repeated_rows(const View& view) {
  View merged = merged_rows(view);
  if (!merged.table.is_weighted()) return merged;
  return table_of(merged.table, items_at(merged.rows, repeated_positions(Target(merged))), {});
}

}  // namespace swarmsift
