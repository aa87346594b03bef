#pragma once

#include "io/raw_table.hpp"

namespace swarmsift::reading {

/// Whether most of what a column holds are the schema's classes, or it holds nothing.
bool holds_known_classes(const RawColumn& column, const Schema& schema);

/// Gives the columns of new rows with no header the names that they had in training. Throws
/// InputError if the file does not settle which column is which.
void name_as_in_training(RawTable& table, const Schema& schema, Notes& notes);

}  // namespace swarmsift::reading
