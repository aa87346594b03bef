// Any bytes must be refused as a model, or else give one that predicts, and saves and loads again.

#include "swarmsift/model.hpp"

#include <cstdint>
#include <cstdlib>

#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

Table awkward_rows(const Schema& schema) {
  TableData data{
      .features = schema.features, .classes = schema.classes, .labels = Labels(3, no_label)};
  for (Column& column : data.features) {
    column.cells = {missing_cell, -1e308, 0.5};
    if (column.kind == ColumnKind::numeric) continue;
    column.categories.emplace_back("unseen");
    column.cells = {missing_cell, 0, static_cast<double>(column.categories.size() - 1)};
  }
  return Table(std::move(data));
}

void try_model(const std::string& text) {
  Model model;
  try {
    model = model_from_json(text);
  } catch (const InputError&) {
    return;
  }
  const Table rows = awkward_rows(schema_of(model));
  const Labels predicted = predict(model, rows);
  for (const std::uint32_t label : predicted) {
    if (label >= schema_of(model).classes.size()) std::abort();
  }
  if (predict(model_from_json(model_to_json(model)), rows) != predicted) std::abort();
}

}  // namespace
}  // namespace swarmsift

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  swarmsift::try_model({reinterpret_cast<const char*>(data), size});
  return 0;
}
