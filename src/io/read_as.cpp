#include <algorithm>
#include <span>

#include "io/inspection.hpp"
#include "io/roles.hpp"
#include "io/source.hpp"
#include "swarmsift/read.hpp"

namespace swarmsift {
namespace {

using namespace reading;

Words names_in_schema(const Schema& schema) {
  Words names;
  for (const Column& feature : schema.features) names.add(feature.name);
  return names;
}

// The marks of missing cells that training was given hold for new rows too.
ReadOptions with_marks_of(const Schema& schema, ReadOptions options) {
  const auto& marks = schema.file_form.missing;
  options.missing.insert(options.missing.end(), marks.begin(), marks.end());
  return options;
}

// Whether most of what a column holds are the schema's classes, or it holds nothing. Any numbers
// might be a regression's label.
bool holds_known_classes(const RawColumn& column, const Schema& schema) {
  if (schema.task() == Task::regression) return profile_of(column).word_cells == 0;
  std::size_t known = 0;
  std::size_t filled = 0;
  for (const double cell : categorical_column(column, schema.classes).cells) {
    filled += is_missing(cell) ? 0 : 1;
    known += cell < static_cast<double>(schema.classes.size()) ? 1 : 0;
  }
  return known * 2 > filled || filled == 0;
}

constexpr std::string_view add_header = "Add a header with the columns' names in training.";

// Classes, in any spelling, or a placeholder. Measurements have fractions, or more values.
bool may_be_label(const RawColumn& column, const Schema& schema) {
  const ColumnProfile profile = profile_of(column);
  const bool recurs = profile.word_cells > 0 || profile.distinct == 1 ||
                      2 * profile.distinct <= column.cells.size();
  return holds_known_classes(column, schema) ||
         (profile.distinct <= schema.classes.size() && recurs && !profile.fractions);
}

// `form` tells where the columns were in training.
void give_names(RawTable& table, const Schema& schema, const FileForm& form, bool has_label) {
  Words names = names_in_schema(schema);
  names.add(schema.label_name);
  for (RawColumn& column : table.columns) {
    column.name = fmt::format("column {}", column.position);
    while (names.find(column.name)) column.name += '_';
  }
  for (std::size_t f = 0; f < schema.features.size(); ++f) {
    const std::size_t position = form.positions[f];
    const bool moves_up = !has_label && form.label > 0 && position > form.label;
    table.columns[position - (moves_up ? 2 : 1)].name = schema.features[f].name;
  }
  if (has_label && form.label > 0 && names.size() > schema.features.size())
    table.columns[form.label - 1].name = schema.label_name;
}

// A file as wide as the training file has the label, and one that is a column narrower lacks it.
bool has_label_by_width(const RawTable& table, std::size_t width, const Schema& schema,
                        const FileForm& form) {
  const auto& columns = table.columns;
  if (form.label == 0) return false;
  if (width == form.columns) {
    const RawColumn& label = columns[form.label - 1];
    // An empty last column may be no more than a separator at the end of each line.
    if (holds_known_classes(label, schema) ||
        (may_be_label(label, schema) && !columns[width - 1].is_empty()))
      return true;
    refuse_input(
        "{} has no header and {}, as in training, but column {} does not hold the label. {}",
        table.file, counted(width, "column"), form.label, add_header);
  }
  // It may instead lack a column that was no feature, such as an identifier.
  for (const std::size_t position : {form.label - 1, form.label}) {
    if (form.other_columns == 0 || position == 0 || position > width) continue;
    if (!holds_known_classes(columns[position - 1], schema)) continue;
    refuse_input(
        "{} has no header and one column fewer than in training, but column {} looks like the "
        "label. {}",
        table.file, position, add_header);
  }
  return false;
}

// Where the columns were, if nothing but the names V1, V2, ... tells.
std::optional<FileForm> form_from_names(const Schema& schema) {
  FileForm form{.label = position_in_name(schema.label_name).value_or(0)};
  for (const Column& feature : schema.features) {
    const auto position = position_in_name(feature.name);
    if (!position) return {};
    form.positions.push_back(*position);
  }
  return form;
}

void name_by_numbers(RawTable& table, const Schema& schema, const FileForm& form) {
  const std::size_t width = table.columns.size();
  const std::size_t last = form.positions.empty() ? 0 : std::ranges::max(form.positions);
  if (form.label == 0 || form.label >= last || last > width + 1 ||
      std::ranges::count(form.positions, 0U) > 0)
    return;
  const RawColumn& label = table.columns[form.label - 1];
  const bool has_label = last <= width && holds_known_classes(label, schema);
  if (!has_label && last <= width && may_be_label(label, schema)) {
    refuse_input(
        "{} has no header, and column {} may be a placeholder for the label or a feature. {}",
        table.file, form.label, add_header);
  }
  give_names(table, schema, form, has_label);
}

// The schema's features alone, and perhaps the label.
std::optional<FileForm> form_of_features(const RawTable& table, const Schema& schema) {
  const std::size_t count = schema.features.size();
  const std::size_t label = table.declared_label.value_or(count);
  const std::size_t width = table.columns.size();
  const bool has_label = width == count + 1 && holds_known_classes(table.columns[label], schema);
  if (!has_label && (width != count || table.sparse)) return {};
  FileForm form{.columns = width, .label = has_label ? label + 1 : 0};
  for (std::size_t f = 0; f < count; ++f) form.positions.push_back(f < label ? f + 1 : f + 2);
  return form;
}

// Gives the columns of new rows with no header the names that they had in training. Throws
// InputError if the file does not settle which column is which.
void name_as_in_training(RawTable& table, const Schema& schema, Notes& notes) {
  const FileForm& form = schema.file_form;
  const std::optional<FileForm> numbered = form_from_names(schema);
  // LIBSVM's indices are names.
  if (table.sparse && numbered) return;
  const std::size_t width = std::clamp(form.columns, table.filled_width(), table.columns.size());
  if (!table.sparse && (width == form.columns || (form.label > 0 && width + 1 == form.columns))) {
    give_names(table, schema, form, has_label_by_width(table, width, schema, form));
  } else if (numbered && form.columns == 0) {
    name_by_numbers(table, schema, *numbered);
  } else if (const auto own = numbered ? std::nullopt : form_of_features(table, schema)) {
    give_names(table, schema, *own, true);
  } else if (form.columns > 0) {
    refuse_input("{} has no header and {}, but the training file had {}{}. {}", table.file,
                 counted(width, "column"), form.columns, form.label > 0 ? " with the label" : "",
                 add_header);
  } else {
    return;
  }
  if (!numbered) {
    notes.add(fmt::format(
        "{} has no column names, so its columns were taken in the order of training.", table.file));
  }
}

// Finds a schema's columns in a file, and reads them as they were read in training.
class SchemaReader {
 public:
  SchemaReader(Source& source, const Schema& schema, const ReadOptions& options)
      : schema_(schema), options_(options), source_(source), data_(source_.data()) {}

  Table read() && {
    if (data_.columns.size() == 1 && options_.labels_file.empty()) keep_blank_lines();
    if (!data_.has_names) name_as_in_training(data_, schema_, source_.notes());
    const std::vector<std::optional<std::size_t>> features = find_features();
    const std::optional<ColumnRef> label = find_label();
    drop_spacer_rows(label.has_value());

    TableData table{.label_name = schema_.label_name, .classes = schema_.classes};
    table.labels.assign(data_.row_count(), no_label);
    if (label && label->table == &data_) used_[label->index] = true;
    if (schema_.task() == Task::regression) {
      if (label) settle_as_numeric(label->column(), *label->table, source_.notes());
      table.values = label ? label->column().cells : std::vector(data_.row_count(), missing_cell);
    } else if (label) {
      Column column = categorical_column(label->column(), schema_.classes);
      note_unseen_classes(column);
      table.labels = labels_in(column);
      table.classes = std::move(column.categories);
    }
    take_set_aside(table);
    const auto weights = options_.weights.empty() ? std::nullopt : source_.find(options_.weights);
    table.weights =
        weights ? amounts_in(weights->column(), *weights->table, "a weight") : data_.weights;
    table.row_names = row_names();
    for (std::size_t f = 0; f < features.size(); ++f) {
      table.features.push_back(take_feature(schema_.features[f], features[f]));
    }
    source_.tell(options_, fmt::format("Read {} ({}): {}, {}, {}.", data_.file, data_.form,
                                       counted(table.labels.size(), "row"),
                                       counted(features.size(), "feature"),
                                       label ? "with labels" : "no labels"));
    return Table(std::move(table));
  }

 private:
  // Nothing for a feature that a sparse file never mentions.
  std::vector<std::optional<std::size_t>> find_features() {
    const Words names = names_in_schema(schema_);
    std::vector<std::optional<std::size_t>> found;
    used_.resize(data_.columns.size());
    NameList lacking;
    for (const Column& feature : schema_.features) {
      auto column = source_.data_index().by_name(feature.name);
      if (column) {
        // A match in another letter case does not count if that name has a use of its own.
        const std::string& name = data_.columns[*column].name;
        if (used_[*column] ||
            (name != feature.name && (names.find(name) || name == schema_.label_name)))
          column.reset();
      }
      if (column) used_[*column] = true;
      if (!column && !(data_.sparse && position_in_name(feature.name))) lacking.add(feature.name);
      found.push_back(column);
    }
    if (!lacking.empty()) {
      refuse_input("{} lacks the column{} {}, used in training. {}", data_.file,
                   lacking.size() > 1 ? "s" : "", lacking.text(),
                   data_.has_names
                       ? fmt::format("Its columns are {}.", source_.data_index().names().text())
                       : "It has no header: add one, or give --header yes.");
    }
    return found;
  }

  std::optional<ColumnRef> find_label() {
    RawTable& table = source_.label_table();
    const auto is_free = [&](const std::optional<ColumnRef>& column) {
      return column && (column->table != &data_ || !used_[column->index]);
    };
    if (const auto named = source_.find(schema_.label_name);
        is_free(named) && lower_case(named->column().name) == lower_case(schema_.label_name)) {
      return named;
    }
    if (const auto given = source_.find(options_.label); is_free(given)) return given;
    // A label under another name is taken only if it holds the same classes.
    const std::vector<bool> taken =
        &table == &data_ ? used_ : std::vector<bool>(table.columns.size());
    auto column = named_label(table, taken);
    if (!column && &table != &data_) column = default_label(table, taken);
    if (!column ||
        (column != table.declared_label && !holds_known_classes(table.columns[*column], schema_)))
      return {};
    return ColumnRef{&table, *column};
  }

  // In a file of one column, an empty line is a missing cell, unless one follows every row.
  void keep_blank_lines() {
    const auto& lines = data_.origins;
    const auto is_no_pair = [](std::uint32_t a, std::uint32_t b) { return b != a + 2; };
    if (data_.first_line == 0 ||
        (lines.size() > 2 && std::ranges::adjacent_find(lines, is_no_pair) == lines.end()))
      return;
    Rows rows;
    for (std::uint32_t row = 0; row < lines.size(); ++row) {
      rows.resize(lines[row] - data_.first_line, no_row);
      rows.push_back(row);
    }
    if (rows.size() > lines.size()) data_.take_rows(rows);
  }

  // With no label to tell them apart, a row of bare separators may be a sample with nothing known,
  // and to drop it would shift every prediction after it.
  void drop_spacer_rows(bool labelled) {
    if (data_.blank_rows.empty() || (!labelled && !data_.transposed)) return;
    Rows rows;
    for (std::uint32_t row = 0; row < data_.row_count(); ++row) {
      if (!data_.is_blank_row(row)) rows.push_back(row);
    }
    if (rows.empty()) refuse_input("{} has a header but no rows of data.", data_.file);
    source_.take_rows(rows);
  }

  void take_set_aside(TableData& table) {
    for (const std::string& text : options_.set_aside) {
      const auto found = source_.find(text);
      if (!found || (found->table == &data_ && used_[found->index])) continue;
      add_set_aside(table.set_aside, found->column(), *found->table, text);
    }
  }

  std::vector<std::string> row_names() const {
    for (std::size_t c = 0; c < data_.columns.size(); ++c) {
      const RawColumn& column = data_.columns[c];
      if (used_[c] || column.is_empty()) continue;
      if (column.declared == Declared::row_names || is_named_identifier(column, data_) ||
          (c == 0 && !column.words.empty() &&
           fault_of_text(profile_of(column)) == identifier_reason)) {
        return cell_texts(column);
      }
    }
    return {};
  }

  Column take_feature(const Column& wanted, std::optional<std::size_t> position) {
    RawColumn raw = position ? std::move(data_.columns[*position])
                             : RawColumn{.cells = std::vector<double>(data_.row_count())};
    raw.name = wanted.name;
    if (wanted.kind == ColumnKind::numeric) {
      settle_as_numeric(raw, data_, source_.notes());
      return numeric_column(std::move(raw));
    }
    raw.declare_categorical();
    Column column = categorical_column(std::move(raw), wanted.categories);
    if (column.categories.size() > wanted.categories.size())
      source_.notes().remark(column.name, "some categories were not seen in training.");
    return column;
  }

  void note_unseen_classes(const Column& label) {
    const auto unseen = std::span(label.categories).subspan(schema_.classes.size());
    if (unseen.empty()) return;
    source_.notes().remark(label.name,
                           fmt::format("it has {}, but the classes in training were {}.",
                                       NameList(unseen).text(), NameList(schema_.classes).text()));
  }

  const Schema& schema_;
  const ReadOptions& options_;
  Source& source_;
  RawTable& data_;
  // The columns of the data file that are features or the label.
  std::vector<bool> used_;
};

}  // namespace

Table read_table_as(const std::string& path, const Schema& schema, const ReadOptions& options) {
  Source source(path, with_marks_of(schema, options),
                {.names = names_in_schema(schema), .schema = &schema});
  return SchemaReader(source, schema, options).read();
}

Table table_from(RawTable cells, const Schema& schema, const ReadOptions& options) {
  Source source(std::move(cells), with_marks_of(schema, options));
  return SchemaReader(source, schema, options).read();
}

}  // namespace swarmsift
