#pragma once

#include <functional>
#include <string>
#include <vector>

#include "swarmsift/table.hpp"

namespace swarmsift {

/// Columns are given by name, or by position from 1.
struct ReadOptions {
  /// Empty: the file's own declaration, else a column named like a label, else the last.
  std::string label;
  std::vector<std::string> ignore;
  /// Columns to take as categories although they hold numbers, or {"all"}.
  std::vector<std::string> categorical;
  /// Columns that steer the splits. `Table::set_aside` finds each by the text given here.
  std::vector<std::string> set_aside;
  /// Receives one line on what was read, and one for each thing that the user should know.
  std::function<void(const std::string&)> on_note;
};

/// Reads a table to learn from. Every row has a label, and there are at least two classes.
Table read_table(const std::string& path, const ReadOptions& options = {});

/// Reads new rows by a schema: its features in its order, with its kinds and category positions.
/// Categories and classes that it lacks come after its own. A row with no label has `no_label`.
Table read_table_as(const std::string& path, const Schema& schema, const ReadOptions& options = {});

}  // namespace swarmsift
