#pragma once

#include <iosfwd>

#include "swarmsift/validation.hpp"

// CSV files with a line for each row. A row goes by its name, or else by its number from 1.

namespace swarmsift {

void write_splits(std::ostream& out, const Table& table, const Assessment& assessment);

/// `table` holds the rows that were tested.
void write_predictions(std::ostream& out, const Table& table, const Assessment& assessment);

}  // namespace swarmsift
