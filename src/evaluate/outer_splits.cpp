#include "evaluate/outer_splits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/hash.hpp"
#include "core/wording.hpp"
#include "data/copies.hpp"
#include "data/weights.hpp"
#include "evaluate/metrics.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

constexpr double default_test_fraction = 0.25;
constexpr std::size_t calibrating_folds = 3;

std::string method_of(const Table& table, const ValidationOptions& options) {
  std::vector<std::pair<std::string, std::string>> wishes;
  if (options.method != Validation::automatic) {
    const std::string name(name_of(options.method));
    wishes.emplace_back(options.method == Validation::none ? "" : name, "--validate " + name);
  }
  if (options.test) wishes.emplace_back("test", "--test");
  if (options.outer_folds || !options.outer_fold_column.empty()) {
    wishes.emplace_back("nested", "--outer-folds");
  }
  if (options.test_fraction) wishes.emplace_back("holdout", "--test-fraction");
  if (wishes.empty()) return table.row_count() <= most_rows_nested ? "nested" : "holdout";
  for (const auto& [method, option] : wishes) {
    if (method == wishes.front().first) continue;
    throw InputError(fmt::format("{} and {} ask for different estimates. Drop one of them.",
                                 wishes.front().second, option));
  }
  return wishes.front().first;
}

void check_groups_are_new(const Table& training, const Table& test, const std::string& group,
                          const Runtime& runtime) {
  if (group.empty()) return;
  const auto& aside = test.data().set_aside;
  const auto tested = std::ranges::find(aside, group, &Column::name);
  if (tested == aside.end()) {
    return runtime.note(
        fmt::format("The test rows have no column '{}'. Make sure that their groups are not in the "
                    "training rows.",
                    group));
  }
  const auto& names = training.set_aside(group).categories;
  const std::set<std::string> trained(names.begin(), names.end());
  for (const std::string& name : tested->categories) {
    if (!trained.contains(name)) continue;
    throw InputError(
        fmt::format("{} '{}' has both training and test rows, which would inflate the estimate. "
                    "Keep each group in one file.",
                    group, name));
  }
}

bool same_cells(const Column& a, const Column& b) {
  return hash_numbers(a.cells) == hash_numbers(b.cells);
}

void check_classes_are_known(const Table& training, const Table& test) {
  if (test.task() != training.task())
    throw InputError(
        "the label is a number in only one of the training and the test rows. Read them alike.");
  if (test.task() == Task::regression) return;
  std::set<std::uint32_t> labels(test.labels().begin(), test.labels().end());
  labels.erase(no_label);
  NameList unknown;
  for (const std::uint32_t label : labels) {
    if (std::ranges::count(training.classes(), test.classes()[label]) > 0) return;
    unknown.add(test.classes()[label]);
  }
  if (unknown.empty()) return;
  throw InputError(fmt::format(
      "the classes are spelt otherwise in the test rows ({}) than in the training rows ({}). Spell "
      "them alike.",
      unknown.text(), NameList(training.classes()).text()));
}

View labelled_test_rows(const Table& table, const Table& given, const std::string& group,
                        const Runtime& runtime) {
  check_groups_are_new(table, given, group, runtime);
  check_classes_are_known(table, given);
  View test{conform(given, schema_of(table, table.all_features())), given.all_rows()};
  if (table.classes().size() == 2 && test.table.positive_class() != table.positive_class()) {
    TableData data = test.table.data();
    data.positive = table.classes()[table.positive_class()];
    test.table = Table(std::move(data));
  }
  test.rows = without_copies_of(table, test);
  if (test.rows.empty() ||
      (test.table.labels() == table.labels() &&
       std::ranges::equal(test.table.features(), table.features(), same_cells))) {
    throw InputError(
        "the test rows are the training rows, so they would inflate the estimate. Give other rows, "
        "or drop --test.");
  }
  if (test.rows.size() < given.row_count()) {
    runtime.note(fmt::format("The estimate leaves out {} that the training rows have too.",
                             counted(given.row_count() - test.rows.size(), "test row")));
  }
  const auto dropped =
      std::erase_if(test.rows, [&](std::uint32_t row) { return given.labels()[row] == no_label; });
  if (test.rows.empty()) {
    throw InputError(
        fmt::format("the test rows have no labels. Add the column '{}'.", table.data().label_name));
  }
  std::erase_if(test.rows, [&](std::uint32_t row) { return given.weight(row) == 0; });
  if (test.rows.empty()) throw InputError("the labelled test rows all have the weight 0.");
  if (dropped > 0)
    runtime.note(fmt::format("{} test rows have no label and are left out.", dropped));
  return test;
}

void check_test(const Table& table, const View& test, Metric metric, const Runtime& runtime) {
  const Target target(test);
  if ((definition_of(metric).output == Output::ranking && target.present_classes() < 2) ||
      (metric == Metric::r2 && target.deviation() == 0)) {
    throw InputError(fmt::format(
        "the test rows all have one label, so they have no {}. Choose another --metric.",
        definition_of(metric).words));
  }
  if (table.is_weighted() && test.table.data().weights.empty())
    runtime.note("The test rows have no weights, so each counts once.");
  if (!table.data().times.empty())
    runtime.note("--time does not choose the test rows. Make sure that they are the later ones.");
}

std::vector<Split> outer_splits(const View& all, const std::string& method,
                                const ValidationOptions& options, const std::string& group,
                                const Runtime& run) {
  Random random = run.random("outer splits");
  const double fraction = options.test_fraction.value_or(default_test_fraction);
  std::vector<Split> splits;
  if (!all.table.data().times.empty()) {
    if (!options.outer_fold_column.empty())
      throw InputError(
          "--time and a column of --outer-folds each settle the folds. Give one of them.");
    const std::size_t count =
        method == "holdout" ? 1 : options.outer_folds.value_or(default_outer_folds);
    for (const Folds& round :
         forward_rounds(all, count, count == 1 ? 1 - fraction : first_training_share, group))
      splits.push_back(split_at_fold(all, round, 0));
    return splits;
  }
  if (method == "holdout") return {stratified_split(all, fraction, group, random)};
  const Folds folds =
      options.outer_fold_column.empty()
          ? stratified_folds(all, options.outer_folds.value_or(default_outer_folds), group, random)
          : folds_from_column(all, options.outer_fold_column, group);
  const std::size_t count = fold_count(folds);
  if (options.outer_folds > count) {
    run.note(fmt::format("There are only enough {} for {} outer folds.",
                         group.empty() ? "rows" : "groups", count));
  }
  for (std::uint32_t fold = 0; fold < count; ++fold)
    splits.push_back(split_at_fold(all, folds, fold));
  return splits;
}

void add_calibrating_fits(const View& given, const std::string& group, const Runtime& runtime,
                          Plan& plan) {
  const Runtime step = runtime.step("calibration");
  const View all = merged_rows(given);
  std::vector<Split> splits;
  try {
    splits = outer_splits(all, all.rows.size() > most_rows_nested ? "holdout" : "nested",
                          {.outer_folds = calibrating_folds}, group, step);
  } catch (const InputError& error) {
    runtime.note(fmt::format("No probabilities can be calibrated: {}", error.what()));
  }
  for (Split& split : splits) {
    // Not every estimator takes weights.
    if (!given.table.is_weighted()) split.training = repeated_rows(split.training);
    const std::uint64_t seed = step.step(fmt::format("fold {}", &split - splits.data())).seed();
    plan.fits.push_back(
        {.seed = seed, .split = std::move(split), .recorded = false, .only_calibrates = true});
  }
}

void note_rare_classes(const View& all, const Runtime& runtime) {
  const std::vector<std::size_t> counts = Target(all).class_counts();
  const auto is_rare = [](std::size_t count) { return count > 0 && count < 5; };
  const auto first = std::find_if(counts.begin(), counts.end(), is_rare);
  if (first == counts.end()) return;
  const auto others = std::count_if(first + 1, counts.end(), is_rare);
  runtime.note(fmt::format(
      "Class '{}' has only {}{}, too few to learn it or to measure its recall well.",
      all.table.classes()[static_cast<std::size_t>(first - counts.begin())], counted(*first, "row"),
      others > 0 ? fmt::format(" (and {} more under 5)", others) : ""));
}

}  // namespace

void check_learnable(const Table& table) {
  const Labels& labels = table.labels();
  if (table.features().empty()) throw InputError("the table has no features to learn from.");
  if (std::count(labels.begin(), labels.end(), no_label) > 0) {
    throw InputError("some training rows have no label. Leave them out.");
  }
  if (table.task() == Task::regression) {
    if (Target({table, table.all_rows()}).deviation() > 0) return;
    throw InputError("the label has only one value. It needs at least two.");
  }
  if (std::adjacent_find(labels.begin(), labels.end(), std::not_equal_to<>()) == labels.end()) {
    throw InputError("the table has only one class. It needs at least two.");
  }
}

void check_own_splits(const ScoringOptions& scoring, const ValidationOptions& options) {
  if (scoring.split_columns.empty() || !scoring.group.empty() ||
      options.method == Validation::none || options.test || options.outer_folds ||
      !options.outer_fold_column.empty() || options.test_fraction) {
    return;
  }
  throw InputError(
      "--splits is for the search alone, and a random estimate would not keep apart what it does. "
      "Use "
      "--time or --group in its place, or ask for an estimate with --outer-folds, or for none with "
      "--validate.");
}

void note_copies(const Table& table, const Runtime& runtime) {
  const std::size_t copies = copy_count(table);
  if (copies == 0) return;
  runtime.note(fmt::format(
      "Among {}, {} {}. Copies stay on one side of every split, and count as one row in the "
      "interval.",
      counted(table.row_count(), "row"), counted(copies, "row"),
      copies > 1 ? "are copies of others" : "is a copy of another"));
}

bool has_many_fits(const Table& table, const ValidationOptions& options) {
  return options.runs > 1 || method_of(table, options) == "nested";
}

ValidationOptions with_bounded_holdout(const Table& table, ValidationOptions options,
                                       std::size_t most_rows) {
  const double fraction = static_cast<double>(most_rows) / static_cast<double>(table.row_count());
  if (fraction < default_test_fraction && !options.test_fraction &&
      method_of(table, options) == "holdout") {
    options.test_fraction = fraction;
  }
  return options;
}

Plan plan_fits(const Table& table, const ValidationOptions& options, Metric metric,
               const std::string& group, const Runtime& runtime) {
  check_learnable(table);
  if (options.runs == 0 || options.outer_folds.value_or(2) < 2) {
    throw InputError("there must be at least one run, and at least two outer folds.");
  }
  const View all{table, table.all_rows()};
  note_rare_classes(all, runtime);
  note_copies(table, runtime);
  Plan plan{.method = method_of(table, options)};
  if (plan.method.empty() || options.test) {
    const View test =
        options.test ? labelled_test_rows(table, *options.test, group, runtime) : View{};
    if (options.test) check_test(table, test, metric, runtime);
    for (std::size_t run = 0; run < options.runs; ++run) {
      plan.fits.push_back({.run = run, .seed = runtime.seed() + run, .split = {all, test}});
    }
    // A test reports on the probabilities of two classes, whatever its metric.
    const bool tests_them =
        options.test && (definition_of(metric).needs_scores() || table.classes().size() == 2);
    if ((options.calibrate || tests_them) && has_probabilities(table))
      add_calibrating_fits(all, group, runtime, plan);
    return plan;
  }

  plan.fits.push_back({.seed = runtime.seed(), .split = {all}, .recorded = false});
  for (std::size_t run = 0; run < options.runs; ++run) {
    const Runtime seeded = runtime.with_seed(runtime.seed() + run);
    auto& tested_in = plan.splits.emplace_back(table.row_count());
    std::uint32_t fold = 0;
    for (Split& split : outer_splits(all, plan.method, options, group, seeded)) {
      for (const std::uint32_t row : split.test.rows) tested_in[row] = fold + 1;
      const std::uint64_t seed = seeded.step(fmt::format("fold {}", fold + 1)).seed();
      plan.fits.push_back({.run = run, .fold = fold++, .seed = seed, .split = std::move(split)});
    }
  }
  return plan;
}

}  // namespace swarmsift
