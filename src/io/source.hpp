#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/raw_table.hpp"
#include "swarmsift/read.hpp"

namespace swarmsift::reading {

/// Finds columns by what a user or a model calls them.
class ColumnIndex {
 public:
  explicit ColumnIndex(const RawTable& table) : table_(table) {}

  /// The column with that name, else the only one that has it but for letter case or a leading #.
  std::optional<std::size_t> by_name(std::string_view name);
  std::optional<std::size_t> by_name_or_position(std::string_view text);
  /// Throws InputError, naming the option, if there is no such column.
  std::size_t require(std::string_view text, std::string_view option);
  NameList names() const;

 private:
  const RawTable& table_;
  Words exact_;
  Words folded_;
  std::vector<std::optional<std::size_t>> folded_columns_;
};

/// A column of the data file or of the labels file.
struct ColumnRef {
  RawTable* table = nullptr;
  std::size_t index = 0;

  RawColumn& column() const { return table->columns[index]; }
  bool operator==(const ColumnRef&) const = default;
};

/// The data file and, if there is one, the labels file, row for row.
class Source {
 public:
  Source(const std::string& path, const ReadOptions& options, Expected expected);
  Source(RawTable data, const ReadOptions& options);
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;

  RawTable& data() { return data_; }
  /// Where the label is looked for first.
  RawTable& label_table() { return labels_ ? *labels_ : data_; }
  ColumnIndex& data_index() { return data_index_; }
  Notes& notes() { return notes_; }

  /// By name in either file, the labels file first; else by position in `label_table`.
  std::optional<ColumnRef> find(std::string_view text);
  /// The same, but throws InputError, naming the option, if there is no such column.
  ColumnRef require(std::string_view text, std::string_view option);
  void take_rows(const Rows& rows);
  /// Sends the summary, and then the notes, to `options.on_note`.
  void tell(const ReadOptions& options, const std::string& summary) const;

 private:
  Notes notes_;
  RawTable data_;
  std::optional<RawTable> labels_;
  ColumnIndex data_index_;
  std::optional<ColumnIndex> label_index_;
};

}  // namespace swarmsift::reading
