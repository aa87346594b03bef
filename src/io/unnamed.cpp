#include "io/unnamed.hpp"

#include <algorithm>

#include "io/columns.hpp"

namespace swarmsift::reading {
namespace {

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
  Words names;
  for (const Column& feature : schema.features) names.add(feature.name);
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

}  // namespace

bool holds_known_classes(const RawColumn& column, const Schema& schema) {
  std::size_t known = 0;
  std::size_t filled = 0;
  for (const double cell : categorical_column(column, schema.classes).cells) {
    filled += is_missing(cell) ? 0 : 1;
    known += cell < static_cast<double>(schema.classes.size()) ? 1 : 0;
  }
  return known * 2 > filled || filled == 0;
}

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

}  // namespace swarmsift::reading
