#include "jobs/common_options.hpp"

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
  options.choice("--metric", metric,
                 "What to measure; auto is r2 for a number, balanced-accuracy if about nine rows "
                 "in ten have one class, else accuracy");
  options.named("--metric").former_default = "accuracy";
  options.text("--group", "COLUMN", group,
               "Rows that agree in it are never on both sides of a split");
}

void declare_scoring(Options& options, ScoringOptions& scoring) {
  options.section("Scoring");
  declare_metric_and_group(options, scoring.metric, scoring.group);
  options.number("--folds", scoring.folds, {2, 1e6},
                 "Folds of the cross-validation that scores a candidate");
  options.text("--fold-column", "COLUMN", scoring.fold_column, "Take those folds from this column");
  options.list("--splits", scoring.split_columns,
               "In place of folds, columns that each mark rows train or test");
  options.choice(
      "--scale", scoring.svm.scaling,
      "How numeric columns are scaled; auto is minmax, or quantiles where values are wild");
  options.named("--scale").former_default = "minmax";
  options.choice("--kernel", scoring.svm.kernel, "The SVM's kernel");
  options.number("--cost", scoring.svm.cost, {1e-12, 1e12}, "The C of the SVM or the linear model",
                 "C");
  options.number("--gamma", scoring.svm.gamma, {0, 1e12, true},
                 "The RBF kernel's gamma; auto is 1 / the columns' summed variance", "G");
  options.choice("--engine", scoring.svm.engine, "Our solver, or LIBSVM as the reference");
  declare_rows(options, "--search-rows", scoring.search_rows,
               "Cross-validate on a stratified sample of so many rows; auto is all, but a search "
               "samples a tall table");
  declare_rows(options, "--svm-rows", scoring.svm.max_rows,
               "Train the final models on a stratified sample of at most so many rows");
}

void declare_estimator(Options& options, EstimatorOptions& estimator) {
  options.choice("--estimator", estimator.kind,
                 "What scores a subset; linear is logistic or ridge regression");
  options.number("--neighbours", estimator.neighbours, {1, 1000},
                 "The neighbours of knn; auto is 5", "K");
  options.text("--estimator-command", "CMD", estimator.command,
               "Your own program as the estimator, which each worker starts without a shell");
}

void declare_calibration(Options& options, ValidationOptions& validation) {
  validation.calibrate = true;
  options.flag("--no-calibrate", validation.calibrate,
               "With --validate none, skip the extra fits that give a model its probabilities");
}

void declare_validation(Options& options, ValidationOptions& validation) {
  options.section("Held-out estimate");
  options.choice("--validate", validation.method,
                 "How rows are held out; auto is nested up to 2,000 rows, and a holdout above");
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
                 "The share of rows in a holdout; auto is 0.25", "F");
  options.number("--runs", validation.runs, {1, 10'000},
                 "Repeat the job, with a new seed and new splits each time");
}

void declare_runtime(Options& options, RuntimeOptions& runtime) {
  options.section("Runtime", false);
  options.number("--seed", runtime.seed, {0, 0x1p53},
                 "Repeats a result on any number of ranks and threads; auto is a random one");
  options.number(
      "--threads", runtime.threads, {1, 4096},
      "Evaluating threads on each rank; auto is the cores it was given, or 1 under mpirun");
  options.choice(
      "--schedule", runtime.schedule,
      "When scores are applied; auto is ordered with --seed or --checkpoint, else async");
  options.flag("--no-reissue", runtime.reissue,
               "Never hand an overdue evaluation to a second worker");
  options.number("--time-limit", runtime.time_limit, {0, 1e9, true},
                 "For the whole job, which then gives its best so far; auto is no limit",
                 "SECONDS");
  options.output_file("--checkpoint", runtime.checkpoint,
                      "Record finished work here; the same command resumes it");
  options.output_file("--trace", runtime.trace,
                      "Write each evaluation's time, rank and score as CSV");
  options.add(
      {.name = "--memory",
       .placeholder = "SIZE",
       .help = "Cache on each node, such as 4G; auto is half of what the node allows",
       .set =
           [&runtime](const std::string& text) {
             if (text != "auto") runtime.memory = parse_bytes("--memory", text);
           },
       .get = [&runtime] { return runtime.memory ? std::to_string(*runtime.memory) : "auto"; }});
}

}  // namespace swarmsift
