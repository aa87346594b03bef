#pragma once

#include "io/messages.hpp"
#include "swarmsift/table.hpp"

namespace swarmsift::reading {

/// Points out constant columns, leaks, rows in time order, and categories or classes that look
/// alike.
void add_remarks(const TableData& table, Notes& notes);

}  // namespace swarmsift::reading
