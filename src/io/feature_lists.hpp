#pragma once

#include <map>
#include <string>

#include "swarmsift/table.hpp"

// Files of two columns, a feature of the table and something about it, with or without a header.
// They may have any form that a table may. A feature that is unknown or listed twice throws
// InputError.

namespace swarmsift {

std::map<std::string, std::string> read_feature_groups(const std::string& path, const Table& table);
std::map<std::string, double> read_feature_costs(const std::string& path, const Table& table);

}  // namespace swarmsift
