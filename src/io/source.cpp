#include "io/source.hpp"

#include <algorithm>
#include <numeric>

#include "io/formats.hpp"
#include "io/roles.hpp"

namespace swarmsift::reading {
namespace {

FileFormat format_of(const Text& text, const ReadOptions& options) {
  if (text.sheet()) return FileFormat::delimited;
  if (options.format != FileFormat::detect) return options.format;
  if (looks_like_arff(text.view())) return FileFormat::arff;
  return looks_like_libsvm(text.view()) ? FileFormat::libsvm : FileFormat::delimited;
}

// The table has at least one row and one column, and its names are distinct.
RawTable parse_raw_table(const Text& text, const ReadOptions& options, const Expected& expected,
                         Notes& notes) {
  const FileFormat format = format_of(text, options);
  RawTable table = format == FileFormat::arff     ? read_arff(text, notes)
                   : format == FileFormat::libsvm ? read_libsvm(text)
                                                  : read_delimited(text, options, expected, notes);
  table.file = text.name();
  if (options.transpose && !table.transposed) {
    refuse_input("{} is {}, which has a line for each sample. Leave out --transpose.", table.file,
                 table.form);
  }
  if (table.row_count() == 0 || table.columns.empty()) {
    refuse_input("{} has {}no rows of data. Check the step that wrote it.", table.file,
                 table.has_names ? "a header but " : "");
  }
  table.settle_names(notes);
  MissingMarks(options.missing).apply(table, notes);
  return table;
}

struct Join {
  std::size_t data_column = 0;
  std::size_t labels_column = 0;
  std::size_t matches = 0;
};

Words distinct_texts(const RawColumn& column) {
  Words texts;
  for (const std::string& text : cell_texts(column)) {
    if (!text.empty()) texts.add(text);
  }
  return texts;
}

// The pair of columns that share the most names. In the data, the names are in the first column or
// in one that is named like an identifier or like the first column of the labels.
Join best_join(const RawTable& data, const RawTable& labels) {
  constexpr std::size_t most_candidates = 4;
  Join best;
  std::size_t candidates = 0;
  for (std::size_t d = 0; d < data.columns.size() && candidates < most_candidates; ++d) {
    const std::string& name = data.columns[d].name;
    if (d > 0 && (data.transposed || (name != labels.columns[0].name && !names_identifier(name)))) {
      continue;
    }
    ++candidates;
    const Words samples = distinct_texts(data.columns[d]);
    for (std::size_t l = 0; l < labels.columns.size(); ++l) {
      const Words names = distinct_texts(labels.columns[l]);
      // A column of few values, such as the label, may match a few samples by chance.
      if (l > 0 && names.size() * 2 <= labels.row_count()) continue;
      Join join{d, l};
      for (std::size_t n = 0; n < names.size(); ++n) join.matches += samples.find(names[n]) ? 1 : 0;
      if (join.matches > best.matches) best = join;
    }
  }
  return best;
}

bool same_row(const RawTable& table, std::size_t a, std::size_t b) {
  return std::ranges::all_of(table.columns, [&](const RawColumn& column) {
    return column.text_of(column.cells[a]) == column.text_of(column.cells[b]);
  });
}

Rows match_rows(const RawTable& data, const RawTable& labels, const Join& join, Notes& notes) {
  const RawColumn& key = labels.columns[join.labels_column];
  const std::vector<std::string> texts = cell_texts(key);
  Words names;
  Rows row_of_name;
  for (std::uint32_t row = 0; row < texts.size(); ++row) {
    if (texts[row].empty()) continue;
    const std::uint32_t name = names.add(texts[row]);
    if (name == row_of_name.size()) {
      row_of_name.push_back(row);
    } else if (!same_row(labels, row_of_name[name], row)) {
      refuse_input("{}: sample {} is also in line {}, with other values. Keep one of the two.",
                   labels.where(key, row), shown(texts[row]), labels.origins[row_of_name[name]]);
    }
  }
  Rows rows;
  std::vector<bool> used(names.size());
  NameList unlabelled;
  for (const std::string& sample : cell_texts(data.columns[join.data_column])) {
    const auto name = names.find(sample);
    rows.push_back(name ? row_of_name[*name] : no_row);
    if (name) used[*name] = true;
    if (!name && !sample.empty()) unlabelled.add(sample);
  }
  NameList absent;
  for (std::size_t name = 0; name < names.size(); ++name) {
    if (!used[name]) absent.add(names[name]);
  }
  const auto report = [&](const NameList& list, const RawTable& from, const RawTable& other) {
    if (list.empty()) return;
    notes.add(fmt::format("{} of {} had no match in {}: {}.", counted(list.size(), "sample"),
                          from.file, other.file, list.text()));
  };
  report(unlabelled, data, labels);
  report(absent, labels, data);
  return rows;
}

// The file that `options.labels_file` names.
class LabelsFile {
 public:
  LabelsFile(const ReadOptions& options, Notes& notes)
      : options_{.missing = options.missing},
        text_(options.labels_file, options.encoding, "", options.memory, notes) {
    read({});
  }

  // What may be the names of samples.
  Words samples() const {
    return labels_.columns.size() > 1 ? distinct_texts(labels_.columns[0]) : Words();
  }

  // One row for each row of `data`. A sample that this file lacks gets a row of missing cells.
  // The data tell better than the file itself whether its first line is a header.
  RawTable join(RawTable& data, Notes& notes) && {
    if (labels_.columns.size() == 1) {
      join_by_order(data, notes);
    } else {
      join_by_name(data, notes);
    }
    return std::move(labels_);
  }

 private:
  void read(std::optional<bool> header) {
    notes_ = {};
    options_.header = header;
    labels_ = parse_raw_table(text_, options_, {.is_labels_file = true}, notes_);
  }

  void join_by_order(const RawTable& data, Notes& notes) {
    const std::size_t lines = labels_.row_count() + (labels_.has_names ? 1 : 0);
    if (lines != data.row_count() && lines != data.row_count() + 1) {
      refuse_input(
          "{} has {} and no sample names, but {} has {}. Give one label for each row, or add a "
          "column of names.",
          labels_.file, counted(labels_.row_count(), "label"), data.file,
          counted(data.row_count(), "row"));
    }
    if (labels_.row_count() != data.row_count()) read(!labels_.has_names);
    Rows rows(data.row_count(), no_row);
    std::iota(rows.begin(), rows.begin() + std::min(rows.size(), labels_.row_count()), 0U);
    labels_.take_rows(rows);
    notes.add(
        fmt::format("{} has no sample names, so its labels were taken in order.", labels_.file));
  }

  // In both tables, the column that was matched becomes the row names.
  void join_by_name(RawTable& data, Notes& notes) {
    Join join = best_join(data, labels_);
    if (labels_.has_names && distinct_texts(data.columns[join.data_column])
                                 .find(labels_.columns[join.labels_column].name)) {
      read(false);
      join = best_join(data, labels_);
    }
    if (join.matches == 0) {
      refuse_input("{} and {} share no sample names: the first are {} and {}.{}", data.file,
                   labels_.file, shown(cell_texts(data.columns[0])[0]),
                   shown(cell_texts(labels_.columns[0])[0]),
                   data.transposed ? " Make the names agree."
                                   : " If samples are in columns, give --transpose.");
    }
    for (std::string& line : notes_.lines()) notes.add(std::move(line));
    labels_.take_rows(match_rows(data, labels_, join, notes));
    data.columns[join.data_column].declared = Declared::row_names;
    labels_.columns[join.labels_column].declared = Declared::row_names;
  }

  ReadOptions options_;
  Text text_;
  Notes notes_;
  RawTable labels_;
};

// A name as it is when letter case and a comment's mark do not count.
std::string folded_name(std::string_view name) {
  return lower_case(name.size() > 1 && name.starts_with('#') ? trimmed(name.substr(1)) : name);
}

}  // namespace

std::optional<std::size_t> ColumnIndex::by_name(std::string_view name) {
  if (exact_.empty()) {
    for (const RawColumn& column : table_.columns) exact_.add(column.name);
  }
  const std::string wanted = tidy(name);
  if (const auto column = exact_.find(wanted)) return *column;
  if (folded_.empty()) {
    for (std::size_t c = 0; c < table_.columns.size(); ++c) {
      const std::uint32_t word = folded_.add(folded_name(table_.columns[c].name));
      if (word < folded_columns_.size()) {
        folded_columns_[word].reset();
      } else {
        folded_columns_.emplace_back(c);
      }
    }
  }
  const auto word = folded_.find(folded_name(wanted));
  return word ? folded_columns_[*word] : std::nullopt;
}

std::optional<std::size_t> ColumnIndex::by_name_or_position(std::string_view text) {
  if (const auto column = by_name(text)) return column;
  const auto position = parse_index(text);
  if (!position) return {};
  const auto& columns = table_.columns;
  const auto found = std::ranges::partition_point(
      columns, [&](const RawColumn& column) { return column.position < *position; });
  if (found == columns.end() || found->position != *position || *position == 0) return {};
  return found - columns.begin();
}

std::size_t ColumnIndex::require(std::string_view text, std::string_view option) {
  if (const auto column = by_name_or_position(text)) return *column;
  refuse_input(
      "{}: {} names {}, but there is no such column. Give a position from 1 to {}, or a name: {}.",
      table_.file, option, shown(text), table_.columns.back().position, names().text());
}

NameList ColumnIndex::names() const {
  NameList list;
  for (const RawColumn& column : table_.columns) list.add(column.name);
  return list;
}

Source::Source(const std::string& path, const ReadOptions& options, Expected expected)
    : data_index_(data_) {
  std::optional<LabelsFile> labels;
  if (!options.labels_file.empty()) expected.samples = labels.emplace(options, notes_).samples();
  if (options.decimal_mark.value_or('.') != '.' && options.decimal_mark != ',') {
    refuse_input("the decimal mark must be a point or a comma.");
  }
  data_ = parse_raw_table(Text(path, options.encoding, options.sheet, options.memory, notes_),
                          options, expected, notes_);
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
