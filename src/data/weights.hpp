#pragma once

#include "data/target.hpp"

// Weights and repeats of a row are two forms of one thing. These turn each into the other.

namespace swarmsift {

/// If the table has weights or a tenth of it are copies, and the rows are few: the rows as a table
/// of their own, with equal ones as one of their summed weight, in an order that depends on their
/// cells alone. So a copy is no further evidence, and whole weights give exactly what repeated rows
/// give.
View merged_rows(const View& view);

/// Each position about as often as its weight says, and exactly so for whole weights.
Rows repeated_positions(const Target& target);

/// The merged rows, each repeated so, as a table with no weights. It serves methods that only count
/// rows.
View repeated_rows(const View& view);

}  // namespace swarmsift
