#include "core/schema.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>
#include <unordered_map>

#include "swarmsift/error.hpp"
#include "swarmsift/table.hpp"

namespace swarmsift {
namespace {

using Texts = std::vector<std::string>;

bool begins_with(const Texts& texts, const Texts& known) {
  return texts.size() >= known.size() && std::equal(known.begin(), known.end(), texts.begin());
}

bool conforms(const Table& table, const Schema& schema) {
  const auto same = [](const Column& column, const Column& known) {
    return column.name == known.name && column.kind == known.kind &&
           begins_with(column.categories, known.categories);
  };
  return table.task() == schema.task() && begins_with(table.classes(), schema.classes) &&
         std::equal(table.features().begin(), table.features().end(), schema.features.begin(),
                    schema.features.end(), same);
}

void fill_from(Column& column, const Column& source) {
  if (source.kind != column.kind) {
    throw InputError(fmt::format("column '{}' must be {}, as it was in training.", column.name,
                                 column.kind == ColumnKind::numeric ? "numeric" : "categorical"));
  }
  column.cells = source.cells;
  if (column.kind == ColumnKind::numeric) return;
  const auto positions = merge_into(column.categories, source.categories);
  for (double& cell : column.cells) {
    if (!is_missing(cell)) cell = positions[static_cast<std::size_t>(cell)];
  }
}

}  // namespace

std::vector<std::uint32_t> merge_into(Texts& known, const Texts& texts) {
  // The keys are views, so `known` must not move its texts as it grows.
  known.reserve(known.size() + texts.size());
  std::unordered_map<std::string_view, std::uint32_t> positions(known.capacity());
  for (std::uint32_t k = 0; k < known.size(); ++k) positions.emplace(known[k], k);
  std::vector<std::uint32_t> merged;
  for (const std::string& text : texts) {
    const auto [entry, is_new] = positions.try_emplace(text, known.size());
    if (is_new) known.push_back(text);
    merged.push_back(entry->second);
  }
  return merged;
}

Schema schema_of(const Table& table, const Subset& features) {
  const FileForm& form = table.data().file_form;
  Schema schema{
      .label_name = table.data().label_name, .classes = table.classes(), .file_form = form};
  // A program may have added or removed features since the table was read.
  const bool is_placed = form.positions.size() == table.features().size();
  if (!is_placed) schema.file_form.columns = 0;
  schema.file_form.positions.clear();
  for (const std::uint32_t feature : features) {
    if (is_placed) schema.file_form.positions.push_back(form.positions[feature]);
    const Column& column = table.features()[feature];
    schema.features.push_back(
        {.name = column.name, .kind = column.kind, .categories = column.categories});
  }
  return schema;
}

Table conform(const Table& table, const Schema& schema) {
  if (conforms(table, schema)) return table;
  const TableData& source_data = table.data();
  TableData data{.features = schema.features,
                 .label_name = schema.label_name,
                 .classes = schema.classes,
                 .labels = table.labels(),
                 .set_aside = source_data.set_aside,
                 .row_names = source_data.row_names,
                 .values = source_data.values,
                 .weights = source_data.weights,
                 .times = source_data.times,
                 .positive = source_data.positive};
  // A model of the other task has no use for these labels.
  if (table.task() != schema.task()) {
    data.labels.assign(table.row_count(), no_label);
    data.values.assign(schema.task() == Task::regression ? table.row_count() : 0, missing_cell);
    data.positive.clear();
  }
  std::unordered_map<std::string_view, const Column*> sources;
  for (const Column& column : table.features()) sources.emplace(column.name, &column);
  for (Column& column : data.features) {
    const auto source = sources.find(column.name);
    if (source == sources.end()) {
      throw InputError(fmt::format("the new rows have no column '{}'. Add it.", column.name));
    }
    fill_from(column, *source->second);
  }
  if (schema.task() == Task::regression) return Table(std::move(data));
  const auto positions = merge_into(data.classes, table.classes());
  for (std::uint32_t& label : data.labels) {
    if (label != no_label) label = positions[label];
  }
  return Table(std::move(data));
}

}  // namespace swarmsift
