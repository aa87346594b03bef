#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "swarmsift/table.hpp"

namespace swarmsift {

/// KEEL files are read as `arff`.
enum class FileFormat : std::uint8_t { detect, delimited, arff, libsvm };

/// Columns are given by name, or by position from 1. What is left unset is found from the file.
struct ReadOptions {
  /// Empty: the file's own declaration, else a column named like a label, else the last.
  std::string label;
  std::vector<std::string> ignore;
  /// Columns to take as categories although they hold numbers, or {"all"}.
  std::vector<std::string> categorical;
  /// Columns to keep as features although they look like identifiers, dates or free text.
  std::vector<std::string> keep;
  /// Columns that steer the splits. `Table::set_aside` finds each by the text given here.
  std::vector<std::string> set_aside;
  /// The file has a line for each feature and a column for each sample.
  bool transpose = false;
  /// A second file with the label, and perhaps set-aside columns, for each sample name.
  std::string labels_file;

  FileFormat format = FileFormat::detect;
  /// A space stands for any run of spaces and tabs.
  std::optional<char> separator;
  /// '.' or ','.
  std::optional<char> decimal_mark;
  std::optional<bool> header;
  /// The number of lines above the table.
  std::optional<std::size_t> skip_lines;
  /// Any name that ICU knows, such as "windows-1251".
  std::string encoding;
  /// The bytes that the table may take. Zero: as many as the machine allows.
  std::size_t memory = 0;

  /// Receives one line on what was read, and one for each thing that the user should know.
  std::function<void(const std::string&)> on_note;

  /// More marks of a missing cell, such as "ND" or "-999". A model remembers them.
  std::vector<std::string> missing;
  /// A workbook's sheet. Needed if several hold a table.
  std::string sheet;
  /// Unset: regression if the label's values look like measurements or counts.
  std::optional<Task> task;
  /// The columns of `TableData`'s weights and times. Without the first, an ARFF file's own weights
  /// count. Rows of weight 0 are left out.
  std::string weights;
  std::string time;
  /// As in `TableData`.
  std::string positive;
};

/// Reads a table to learn from. Every row has a label, and there are at least two classes or
/// values. The path "-" is standard input.
Table read_table(const std::string& path, const ReadOptions& options = {});

/// Reads new rows by a schema: its features in its order, with its kinds and category positions.
/// Categories and classes that it lacks come after its own. A row with no label has `no_label`.
/// Set-aside columns that the file lacks are passed over.
Table read_table_as(const std::string& path, const Schema& schema, const ReadOptions& options = {});

}  // namespace swarmsift
