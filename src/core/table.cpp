#include "swarmsift/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>
#include <unordered_map>

#include "core/hash.hpp"
#include "core/numbers.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

// Also gives zero and the missing cell one bit pattern each, so that equal tables hash alike.
void check_cells(Column& column, std::size_t row_count) {
  if (column.cells.size() != row_count) {
    throw InputError(fmt::format("column '{}' has {} cells, but there are {} labels.", column.name,
                                 column.cells.size(), row_count));
  }
  const auto categories = static_cast<double>(column.categories.size());
  for (double& cell : column.cells) {
    if (is_missing(cell)) {
      cell = missing_cell;
      continue;
    }
    const bool valid = column.kind == ColumnKind::numeric
                           ? std::isfinite(cell)
                           : cell >= 0 && cell < categories && cell == std::floor(cell);
    if (!valid) {
      throw InputError(fmt::format("column '{}' cannot hold the value {}.", column.name, cell));
    }
    cell += 0.0;
  }
}

std::uint64_t hash_texts(const std::vector<std::string>& texts, std::uint64_t hash) {
  for (const std::string& text : texts) hash = hash_bytes(text, hash);
  return hash;
}

}  // namespace

Table::Table() : Table(TableData{}) {}

Table::Table(TableData data) {
  for (const std::uint32_t label : data.labels) {
    if (label != no_label && label >= data.classes.size()) {
      throw InputError(
          fmt::format("label {} is none of the {} classes.", label, data.classes.size()));
    }
  }
  hash_ = hash_texts(data.classes, hash_numbers(data.labels));
  for (auto* columns : {&data.features, &data.set_aside}) {
    for (Column& column : *columns) {
      check_cells(column, data.labels.size());
      hash_ = hash_numbers(column.cells, hash_bytes(column.name, hash_));
      hash_ = hash_texts(column.categories, hash_);
    }
    hash_ = hash_bytes("end of columns", hash_);
  }
  data_ = std::make_shared<const TableData>(std::move(data));
}

Rows Table::all_rows() const { return positions_below(row_count()); }

Subset Table::all_features() const { return positions_below(features().size()); }

Subset Table::find_features(const std::vector<std::string>& names) const {
  std::unordered_map<std::string_view, std::uint32_t> positions;
  for (std::uint32_t f = 0; f < features().size(); ++f) positions.emplace(features()[f].name, f);
  Subset subset;
  for (const std::string& name : names) {
    const auto found = positions.find(name);
    if (found == positions.end()) {
      throw InputError(fmt::format(
          "no feature is named '{}'. `swarmsift inspect` lists the features of a file.", name));
    }
    subset.push_back(found->second);
  }
  std::sort(subset.begin(), subset.end());
  subset.erase(std::unique(subset.begin(), subset.end()), subset.end());
  return subset;
}

std::vector<std::string> Table::names(const Subset& subset) const {
  std::vector<std::string> found;
  found.reserve(subset.size());
  for (const std::uint32_t feature : subset) found.push_back(features()[feature].name);
  return found;
}

const Column& Table::set_aside(const std::string& name) const {
  for (const Column& column : data_->set_aside) {
    if (column.name == name) return column;
  }
  throw InputError(fmt::format("column '{}' was not set aside when the table was read.", name));
}

Labels View::labels() const {
  Labels found;
  found.reserve(rows.size());
  for (const std::uint32_t row : rows) found.push_back(table.labels()[row]);
  return found;
}

std::vector<std::size_t> View::class_counts() const {
  std::vector<std::size_t> counts(table.classes().size());
  for (const std::uint32_t row : rows) ++counts[table.labels()[row]];
  return counts;
}

}  // namespace swarmsift
