#pragma once

// Cells that come from no file, such as a data frame's, become a table by the same steps as a
// file's. The columns' names must have been settled.

#include "io/inspection.hpp"
#include "io/raw_table.hpp"

namespace swarmsift {

/// As `read_table`.
Inspection table_from(reading::RawTable cells, const ReadOptions& options);

/// As `read_table_as`.
Table table_from(reading::RawTable cells, const Schema& schema, const ReadOptions& options);

}  // namespace swarmsift
