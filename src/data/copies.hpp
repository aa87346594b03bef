#pragma once

#include <cstddef>

#include "swarmsift/table.hpp"

namespace swarmsift {

// Rows are copies if they agree in every feature that is no counter, unless the table is so coarse
// that its rows repeat by chance.

/// For each row, the first row that it is a copy of, or else itself. It is worked out once for each
/// table, in linear time.
const Rows& originals_of(const Table& table);

/// The rows that are copies of an earlier one.
std::size_t copy_count(const Table& table);

/// The test rows that are no copies of training rows. Their table must conform to the other.
Rows without_copies_of(const Table& training, const View& test);

/// Whether the cells are many whole numbers that each stand once: in order, or with few gaps.
bool is_counter(const Column& column);

}  // namespace swarmsift
