#include "cli/learning_options.hpp"

#include <ostream>

#include "cli/session.hpp"
#include "core/files.hpp"
#include "read/csv_writer.hpp"

namespace swarmsift {
namespace {

// For a count of rows, or an optional one.
template <class Count>
void declare_rows(Options& options, const std::string& name, Count& rows, const std::string& help) {
  options.add({.name = name,
               .placeholder = "N|all",
               .help = help,
               .set =
                   [name, &rows](const std::string& text) {
                     if (text != "auto")
                       rows = text == "all" ? SIZE_MAX : parse_whole(name, text, {10});
                   },
               .get =
                   [&rows] {
                     const std::optional<std::size_t> count = rows;
                     return !count ? "auto" : *count == SIZE_MAX ? "all" : std::to_string(*count);
                   }});
}

}  // namespace

void declare_metric_and_group(Options& options, Metric& metric, std::string& group) {
  options.choice("--metric", metric, "What to measure; balanced-accuracy also weights the classes");
  options.text("--group", "COLUMN", group,
               "Rows that agree in it are never on both sides of a split");
}

void declare_scoring(Options& options, ScoringOptions& scoring) {
  options.section("Scoring");
  declare_metric_and_group(options, scoring.metric, scoring.group);
  options.number("--folds", scoring.folds, {2, 1e6},
                 "Folds of the cross-validation that scores a candidate");
  options.text("--fold-column", "COLUMN", scoring.fold_column, "Take those folds from this column");
  options.choice("--scale", scoring.svm.scaling, "How numeric columns are scaled");
  options.choice("--kernel", scoring.svm.kernel, "The SVM's kernel");
  options.number("--cost", scoring.svm.cost, {1e-12, 1e12}, "The SVM's C");
  options.number("--gamma", scoring.svm.gamma, {0, 1e12, true},
                 "The RBF kernel's gamma; auto is 1 / the columns' summed variance");
  options.choice("--engine", scoring.svm.engine, "Our solver, or LIBSVM as the reference");
  declare_rows(options, "--search-rows", scoring.search_rows,
               "Cross-validate on a stratified sample of so many rows; on auto, only searches "
               "sample, and only tall tables");
  declare_rows(options, "--svm-rows", scoring.svm.max_rows,
               "Train the final SVMs on a stratified sample of at most so many rows");
}

void declare_validation(Options& options, ValidationOptions& validation) {
  options.section("Held-out estimate");
  options.choice("--validate", validation.method,
                 "auto is nested up to 2,000 rows, and a holdout above");
  options.add({.name = "--outer-folds",
               .placeholder = "N|COLUMN",
               .help = "Folds of the nested estimate, or a column that holds them",
               .set =
                   [&validation](const std::string& text) {
                     if (text.find_first_not_of("-0123456789") == std::string::npos) {
                       validation.outer_folds = parse_whole("--outer-folds", text, {2, 1e6});
                     } else {
                       validation.outer_fold_column = text;
                     }
                   },
               .get =
                   [&validation] {
                     return validation.outer_fold_column.empty()
                                ? std::to_string(
                                      validation.outer_folds.value_or(default_outer_folds))
                                : validation.outer_fold_column;
                   }});
  options.number("--test-fraction", validation.test_fraction, {0, 1, true},
                 "The share of rows in a holdout; auto is 0.25");
  options.number("--runs", validation.runs, {1, 10'000},
                 "Repeat the job, with a new seed and new splits each time");
}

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

void LearningFiles::save_splits(const Table& table, const Assessment& assessment) const {
  if (splits_path_.empty()) return;
  const auto& names = table.data().row_names;
  const std::size_t runs = assessment.splits.size();
  write_file(splits_path_, [&](std::ostream& out) {
    out << "row";
    for (std::size_t run = 1; run <= runs; ++run)
      out << (runs == 1 ? ",fold" : fmt::format(",fold_{}", run));
    for (std::size_t row = 0; row < table.row_count(); ++row) {
      out << '\n' << (names.empty() ? std::to_string(row + 1) : csv_cell(names[row]));
      for (const auto& folds : assessment.splits) out << ',' << folds[row];
    }
    out << '\n';
  });
}

}  // namespace swarmsift
