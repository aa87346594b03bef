#include "cli/learning_files.hpp"

#include <ostream>

#include "cli/session.hpp"
#include "read/csv_writer.hpp"

namespace swarmsift {
namespace {

void write_splits(std::ostream& out, const Table& table, const Assessment& assessment) {
  const auto& names = table.data().row_names;
  const std::size_t runs = assessment.splits.size();
  out << "row";
  for (std::size_t run = 1; run <= runs; ++run)
    out << (runs == 1 ? ",fold" : fmt::format(",fold_{}", run));
  for (std::size_t row = 0; row < table.row_count(); ++row) {
    out << '\n' << (names.empty() ? std::to_string(row + 1) : csv_cell(names[row]));
    for (const auto& folds : assessment.splits) out << ',' << folds[row];
  }
  out << '\n';
}

}  // namespace

void LearningFiles::declare_table(Options& options) {
  options.positional("FILE", path_, "The labelled table");
  table_options_.declare(options);
}

void LearningFiles::declare_validation(Options& options, ValidationOptions& validation) {
  swarmsift::declare_validation(options, validation);
  options.input_file("--test", test_path_, "Estimate on these rows instead");
  options.output_file("--save-splits", splits_path_,
                      "Write each row's outer fold as CSV (0: never tested)");
}

Table LearningFiles::read(std::vector<std::string> set_aside, ValidationOptions& validation,
                          Session& session) const {
  if (!splits_path_.empty() && (!test_path_.empty() || validation.method == Validation::none)) {
    throw InputError(
        "--save-splits has no splits to save with --test or --validate none. Drop it.");
  }
  set_aside.push_back(validation.outer_fold_column);
  Table table = table_options_.read(path_, set_aside, session);
  session.identify("data", table);
  if (!test_path_.empty()) {
    validation.test = table_options_.read_as(test_path_, schema_of(table, table.all_features()),
                                             set_aside, session);
    session.identify("test", *validation.test);
  }
  return table;
}

void LearningFiles::declare_model(Options& options, const std::string& what) {
  options.output_file("--model", model_path_, fmt::format("Save {}, for `predict`", what));
}

void LearningFiles::declare_chosen_columns(Options& options) {
  options.output_file("--output", chosen_columns_path_,
                      "Write the table with only the chosen columns, as CSV");
}

void LearningFiles::save_splits(const Table& table, const Assessment& assessment,
                                Session& session) const {
  session.save(splits_path_, [&](std::ostream& out) { write_splits(out, table, assessment); });
}

void LearningFiles::finish(const Json& result, const Assessment& assessment, const Table& table,
                           const Model& model, Session& session) const {
  session.finish(result);
  if (wants_model()) session.attempt([&] { save_model(model, model_path_); });
  save_splits(table, assessment, session);
}

void LearningFiles::finish(const Json& result, const Assessment& assessment, const FinalSvm& svm,
                           Session& session) const {
  // Training may take long, so the result goes first. Under a time limit it may not, and the result
  // should tell how far it got.
  const RuntimeOptions& runtime = session.runtime_options();
  const bool trains_first =
      wants_model() && !svm.features.empty() && runtime.time_limit && !*runtime.interrupt;
  if (trains_first) {
    session.attempt([&] { save_model(train_within_time_limit(svm, session), model_path_); });
  }
  session.finish(result);
  save_splits(svm.table, assessment, session);
  session.save(chosen_columns_path_, [&](std::ostream& out) {
    write_table(out, svm.table, svm.table.find_features(svm.features));
  });
  if (!wants_model() || trains_first) return;
  if (svm.features.empty()) {
    throw InputError(
        fmt::format("no feature was chosen, so there is no model to save in {}.", model_path_));
  }
  session.attempt([&] { save_model(train_to_the_end(svm, session), model_path_); });
}

}  // namespace swarmsift
