#include "io/source.hpp"

#include "io/cell.hpp"
#include "io/formats.hpp"
#include "io/labels_file.hpp"
#include "io/missing.hpp"

namespace swarmsift::reading {

Source::Source(const std::string& path, const ReadOptions& options, Expected expected)
    : data_index_(data_) {
  std::optional<LabelsFile> labels;
  if (!options.labels_file.empty()) expected.samples = labels.emplace(options, notes_).samples();
  data_ = read_raw_table(path, options, expected, notes_);
  if (labels) labels_ = std::move(*labels).join(data_, notes_);
  label_index_.emplace(label_table());
}

Source::Source(RawTable data, const ReadOptions& options)
    : data_(std::move(data)), data_index_(data_), label_index_(data_) {
  MissingMarks(options.missing).apply(data_, notes_);
}

std::optional<ColumnRef> Source::find(std::string_view text) {
  if (labels_) {
    if (const auto column = label_index_->by_name(text)) return ColumnRef{&*labels_, *column};
  }
  if (const auto column = data_index_.by_name(text)) return ColumnRef{&data_, *column};
  const auto column = label_index_->by_name_or_position(text);
  if (!column) return {};
  return ColumnRef{&label_table(), *column};
}

ColumnRef Source::require(std::string_view text, std::string_view option) {
  if (const auto found = find(text)) return *found;
  return {&label_table(), label_index_->require(text, option)};
}

void Source::take_rows(const Rows& rows) {
  data_.take_rows(rows);
  if (labels_) labels_->take_rows(rows);
}

void Source::tell(const ReadOptions& options, const std::string& summary) const {
  if (!options.on_note) return;
  options.on_note(summary);
  for (const std::string& line : notes_.lines()) options.on_note(line);
}

}  // namespace swarmsift::reading
