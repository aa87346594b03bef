#include "io/labels_file.hpp"

#include <algorithm>
#include <numeric>

#include "io/columns.hpp"
#include "io/formats.hpp"
#include "io/names.hpp"

namespace swarmsift::reading {
namespace {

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
    if (d > 0 && (data.transposed || (name != labels.columns[0].name && !is_identifier_name(name) &&
                                      !may_be_identifier_name(name)))) {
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
  return std::all_of(table.columns.begin(), table.columns.end(), [&](const RawColumn& column) {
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

}  // namespace

LabelsFile::LabelsFile(const ReadOptions& options, Notes& notes)
    : options_{.missing = options.missing},
      budget_(file_name(options.labels_file), options.memory),
      text_(options.labels_file, options.encoding, "", budget_, notes) {
  read({});
}

void LabelsFile::read(std::optional<bool> header) {
  notes_ = {};
  options_.header = header;
  labels_ = parse_raw_table(text_, options_, {.is_labels_file = true}, budget_, notes_);
}

Words LabelsFile::samples() const {
  return labels_.columns.size() > 1 ? distinct_texts(labels_.columns[0]) : Words();
}

RawTable LabelsFile::join(RawTable& data, Notes& notes) && {
  RawTable& labels = labels_;
  // The data tell better than the file itself whether its first line is a header.
  if (labels.columns.size() == 1) {
    const std::size_t lines = labels.row_count() + (labels.has_names ? 1 : 0);
    if (lines != data.row_count() && lines != data.row_count() + 1) {
      refuse_input(
          "{} has {} and no sample names, but {} has {}. Give one label for each row, or add a "
          "column of names.",
          labels.file, counted(labels.row_count(), "label"), data.file,
          counted(data.row_count(), "row"));
    }
    if (labels.row_count() != data.row_count()) read(!labels.has_names);
    Rows rows(data.row_count(), no_row);
    std::iota(rows.begin(), rows.begin() + std::min(rows.size(), labels.row_count()), 0U);
    labels.take_rows(rows);
    notes.add(
        fmt::format("{} has no sample names, so its labels were taken in order.", labels.file));
    return std::move(labels);
  }
  Join join = best_join(data, labels);
  if (labels.has_names && distinct_texts(data.columns[join.data_column])
                              .find(labels.columns[join.labels_column].name)) {
    read(false);
    join = best_join(data, labels);
  }
  if (join.matches == 0) {
    refuse_input("{} and {} share no sample names: the first are {} and {}.{}", data.file,
                 labels.file, shown(cell_texts(data.columns[0])[0]),
                 shown(cell_texts(labels.columns[0])[0]),
                 data.transposed ? " Make the names agree."
                                 : " If samples are in columns, give --transpose.");
  }
  for (std::string& line : notes_.lines()) notes.add(std::move(line));
  labels.take_rows(match_rows(data, labels, join, notes));
  data.columns[join.data_column].declared = Declared::row_names;
  labels.columns[join.labels_column].declared = Declared::row_names;
  return std::move(labels);
}

}  // namespace swarmsift::reading
