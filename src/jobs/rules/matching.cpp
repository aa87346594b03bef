#include "jobs/rules/matching.hpp"

#include <algorithm>

namespace swarmsift::rules {
namespace {

// It has no branch, since whether a row stays is as good as random.
template <class Test>
void keep_rows(Rows& rows, const Test& test) {
  std::size_t kept = 0;
  for (const std::uint32_t row : rows) {
    rows[kept] = row;
    kept += static_cast<std::size_t>(test(row));
  }
  rows.resize(kept);
}

// Every comparison with a missing cell is false.
void keep_meeting(Rows& rows, const Condition& condition, const double* cells) {
  const double value = condition.value;
  switch (condition.relation) {
    case Relation::above:
      return keep_rows(rows, [=](std::uint32_t row) { return cells[row] > value; });
    case Relation::at_most:
      return keep_rows(rows, [=](std::uint32_t row) { return cells[row] <= value; });
    case Relation::is:
      return keep_rows(rows, [=](std::uint32_t row) { return cells[row] == value; });
    case Relation::is_not:
      return keep_rows(rows,
                       [=](std::uint32_t row) { return std::islessgreater(cells[row], value); });
    case Relation::missing:
      return keep_rows(rows, [=](std::uint32_t row) { return is_missing(cells[row]); });
  }
}

}  // namespace

Rows rows_meeting(const std::vector<Condition>& conditions, const Table& table, Rows rows) {
  for (const Condition& condition : conditions) {
    keep_meeting(rows, condition, table.features()[condition.feature].cells.data());
  }
  return rows;
}

std::vector<std::uint32_t> deciding_rules(const std::vector<Rule>& rules, const View& sample) {
  // So many rows at a time keep their cells in the cache from one rule to the next.
  constexpr std::size_t batch = 2048;
  const auto none = static_cast<std::uint32_t>(rules.size());
  std::vector<std::uint32_t> by_row(sample.table.row_count(), none);
  for (std::size_t first = 0; first < sample.rows.size(); first += batch) {
    const std::uint32_t* rows = &sample.rows[first];
    Rows left(rows, rows + std::min(batch, sample.rows.size() - first));
    for (std::uint32_t position = 0; position < none && !left.empty(); ++position) {
      const Rows covered = rows_meeting(rules[position].conditions, sample.table, left);
      for (const std::uint32_t row : covered) by_row[row] = position;
      keep_rows(left, [&](std::uint32_t row) { return by_row[row] == none; });
    }
  }
  std::vector<std::uint32_t> deciding = sample.rows;
  for (std::uint32_t& row : deciding) row = by_row[row];
  return deciding;
}

Labels labels_of(const std::vector<Rule>& rules, std::uint32_t default_label,
                 std::vector<std::uint32_t> deciding) {
  for (std::uint32_t& rule : deciding)
    rule = rule < rules.size() ? rules[rule].label : default_label;
  return deciding;
}

}  // namespace swarmsift::rules
