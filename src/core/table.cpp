#include "swarmsift/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <unordered_map>

#include "core/hash.hpp"
#include "core/numbers.hpp"
#include "core/wording.hpp"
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

void check_row_numbers(const std::vector<double>& numbers, std::size_t rows, const char* what) {
  if (numbers.empty()) return;
  if (numbers.size() != rows) {
    throw InputError(fmt::format("there are {} {}, but {} labels.", numbers.size(), what, rows));
  }
  if (!std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); }))
    throw InputError(fmt::format("the {} must be finite.", what));
}

// Squares of the numbers, summed over the rows, must stay finite.
constexpr double largest_value = 1e100;

void label_by_values(TableData& data) {
  if (!data.classes.empty()) throw InputError("a table has classes or values, not both.");
  data.labels.clear();
  for (const double value : data.values) {
    if (std::abs(value) > largest_value) {
      throw InputError(fmt::format("the label cannot hold the value {}. Rescale it.", value));
    }
    data.labels.push_back(is_missing(value) ? no_label : 0);
  }
}

// An SVM's cost is multiplied by a weight, so weights such as a survey's 200,000 would switch its
// regularisation off.
double unit_of_weights(const std::vector<double>& weights) {
  constexpr double most_repeats = 10;
  if (std::ranges::all_of(weights, [](double weight) { return weight == 1; })) return 0;
  const double mean = mean_of(weights);
  if (std::ranges::min(weights) < 0 || !(mean > 0 && std::isfinite(mean)))
    throw InputError("the weights must be at least 0, and not all zero.");
  const bool are_whole =
      std::ranges::all_of(weights, [](double weight) { return weight == std::floor(weight); });
  return are_whole && mean <= most_repeats ? 1 : mean;
}

bool says_yes(std::string_view name) {
  constexpr std::array words{"true", "yes", "y", "t", "positive", "pos", "+"};
  return std::ranges::count(words, lower_case(name)) > 0;
}

std::uint32_t find_positive(const TableData& data) {
  const std::vector<std::string>& classes = data.classes;
  if (!data.positive.empty()) {
    const auto found = std::ranges::find(classes, data.positive);
    if (found != classes.end()) return static_cast<std::uint32_t>(found - classes.begin());
    throw InputError(fmt::format("--positive {} is none of the classes, which are {}.",
                                 shown(data.positive), NameList(classes).text()));
  }
  if (classes.size() != 2) return 0;
  for (const std::uint32_t label : {1U, 0U}) {
    const std::string& other = classes[1 - label];
    if (says_yes(classes[label]) || (classes[label] == "1" && (other == "0" || other == "-1")))
      return label;
  }
  return std::ranges::count(data.labels, 0U) < std::ranges::count(data.labels, 1U) ? 0 : 1;
}

}  // namespace

Table::Table() : Table(TableData{}) {}

Table::Table(TableData data) {
  if (!data.values.empty()) label_by_values(data);
  for (const std::uint32_t label : data.labels) {
    if (label != no_label && label >= data.classes.size() && data.values.empty()) {
      throw InputError(
          fmt::format("label {} is none of the {} classes.", label, data.classes.size()));
    }
  }
  check_row_numbers(data.weights, data.labels.size(), "weights");
  check_row_numbers(data.times, data.labels.size(), "times");
  weight_unit_ = unit_of_weights(data.weights);
  positive_class_ = find_positive(data);
  hash_ = hash_texts(data.classes, hash_numbers(data.labels));
  for (const auto& [name, numbers] :
       {std::pair("values", &data.values), {"weights", &data.weights}, {"times", &data.times}}) {
    if (!numbers->empty()) hash_ = hash_numbers(*numbers, hash_bytes(name, hash_));
  }
  if (!data.positive.empty()) hash_ = hash_bytes(data.positive, hash_);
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
  if (counts.empty()) return counts;
  for (const std::uint32_t row : rows) ++counts[table.labels()[row]];
  return counts;
}

}  // namespace swarmsift
