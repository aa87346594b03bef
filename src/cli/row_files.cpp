#include "cli/row_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "core/numbers.hpp"
#include "io/csv_writer.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

std::string row_cell(const Table& table, std::size_t row) {
  const auto& names = table.data().row_names;
  return names.empty() ? std::to_string(row + 1) : csv_cell(names[row]);
}

}  // namespace

void write_splits(std::ostream& out, const Table& table, const Assessment& assessment) {
  const std::size_t runs = assessment.splits.size();
  out << "row";
  for (std::size_t run = 1; run <= runs; ++run)
    out << (runs == 1 ? ",fold" : fmt::format(",fold_{}", run));
  for (std::size_t row = 0; row < table.row_count(); ++row) {
    out << '\n' << row_cell(table, row);
    for (const auto& folds : assessment.splits) out << ',' << folds[row];
  }
  out << '\n';
}

void write_predictions(std::ostream& out, const Table& table, const Assessment& assessment) {
  if (!assessment.held_out)
    throw InputError("the job was stopped before it had held-out predictions to save.");
  const HeldOutRows& said = assessment.held_out->predictions;
  const std::vector<std::string>& classes = assessment.held_out->classes;
  const bool has_runs = said.runs.back() > 0;
  const std::size_t width = said.probabilities.size() / said.rows.size();
  out << (has_runs ? "row,run,label,prediction" : "row,label,prediction");
  for (std::size_t k = 0; k < width; ++k) out << ',' << csv_cell("p_" + classes[k]);
  Rows order = positions_below(said.rows.size());
  std::ranges::sort(order, {},
                    [&](std::uint32_t i) { return std::pair(said.runs[i], said.rows[i]); });
  for (const std::size_t i : order) {
    out << '\n' << row_cell(table, said.rows[i]) << ',';
    if (has_runs) out << said.runs[i] + 1 << ',';
    out << (classes.empty() ? fmt::format("{},{}", said.values[i], said.predicted_values[i])
                            : csv_cell(classes[said.labels[i]]) + ',' +
                                  csv_cell(classes[said.predicted_labels[i]]));
    for (std::size_t k = 0; k < width; ++k)
      out << fmt::format(",{}", said.probabilities[i * width + k]);
  }
  out << '\n';
}

}  // namespace swarmsift
