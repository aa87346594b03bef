#pragma once

#include "read/raw_table.hpp"
#include "swarmsift/read.hpp"

namespace swarmsift::reading {

/// Reads `options.labels_file`, and gives it one row for each row of `data`, joined by sample name.
/// A sample that it lacks gets a row of missing cells. A file of one column is joined by order.
/// In both tables, the column that was matched becomes the row names.
RawTable read_labels_for(RawTable& data, const ReadOptions& options, Notes& notes);

}  // namespace swarmsift::reading
