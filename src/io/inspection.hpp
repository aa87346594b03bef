#pragma once

#include <string>
#include <vector>

#include "io/raw_table.hpp"
#include "swarmsift/read.hpp"

namespace swarmsift {

struct LeftOut {
  std::string name;
  std::string reason;
};

/// A table, and how it came from its file.
struct Inspection {
  Table table;
  /// Such as "ARFF" or "tab-separated, no header".
  std::string form;
  std::vector<LeftOut> left_out;
};

/// Reads as `read_table` does, but also accepts a table in which no feature is left.
Inspection inspect_table(const std::string& path, const ReadOptions& options = {});

/// As `read_table`.
Inspection table_from(reading::RawTable cells, const ReadOptions& options);

/// As `read_table_as`.
Table table_from(reading::RawTable cells, const Schema& schema, const ReadOptions& options);

}  // namespace swarmsift
