#pragma once

#include <cstdint>
#include <vector>

#include "swarmsift/table.hpp"

namespace swarmsift {

/// How a feature may tell the label of these rows, though it would not tell that of new ones.
enum class Leak : std::uint8_t {
  none,
  /// It numbers the rows.
  counter,
  /// Whether its cell is missing tells one class from the rest.
  gaps,
  /// Its values tell the class of nearly every row.
  values,
};

/// One for each feature. A number's quartiles count as its classes. It looks at a bounded number of
/// rows.
std::vector<Leak> find_leaks(const TableData& table);

/// Whether neighbouring rows share their class and are far more alike than that class's rows are,
/// as in a time series. A random split then tests on near copies of training rows.
bool has_alike_neighbours(const TableData& table);

}  // namespace swarmsift
