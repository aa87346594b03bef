#include "swarmsift/read.hpp"

#include <algorithm>

#include "core/numbers.hpp"
#include "io/inspection.hpp"
#include "io/limits.hpp"
#include "io/remarks.hpp"
#include "io/roles.hpp"
#include "io/source.hpp"
#include "io/text.hpp"
#include "io/times.hpp"

namespace swarmsift {
namespace {

using namespace reading;

Words names_in_options(const ReadOptions& options) {
  Words names;
  const auto add = [&](const std::string& name) {
    if (!name.empty() && !parse_number(name)) names.add(name);
  };
  add(options.label);
  std::ranges::for_each(options.ignore, add);
  return names;
}

std::string left_out_text(const std::vector<LeftOut>& left_out) {
  NameGroups groups;
  for (const LeftOut& column : left_out) add_under(groups, column.reason, column.name);
  std::string text;
  for (const auto& [reason, names] : groups) {
    text += fmt::format("{}{} ({})", text.empty() ? "; left out " : ", ", names.text(), reason);
  }
  return text;
}

// Gives each column of a file its part in a table to learn from.
class TrainingReader {
 public:
  TrainingReader(Source& source, const ReadOptions& options)
      : options_(options),
        source_(source),
        data_(source_.data()),
        all_categorical_(options.categorical == std::vector<std::string>{"all"}),
        ignored_(marked(options.ignore, "--ignore")),
        categorical_(marked(all_categorical_ ? std::vector<std::string>{} : options.categorical,
                            "--categorical")),
        kept_(marked(options.keep, "--keep")) {}

  Inspection read() && {
    for (const std::string& text : options_.set_aside) {
      set_aside_.push_back(source_.require(text, "an option for groups or folds"));
    }
    const std::optional<ColumnRef> weights = set_aside_for("--weights", options_.weights);
    const std::optional<ColumnRef> time = set_aside_for("--time", options_.time);
    const ColumnRef label = find_label();
    if (is_set_aside(label)) {
      refuse_input(
          "{}: {} is the label, so it cannot also give the groups, folds, weights or times.",
          label.table->file, shown(label.column().name));
    }
    width_ = data_.filled_width();
    // Before rows are dropped, which would leave gaps in a counter.
    for (const RawColumn& column : data_.columns) counters_.push_back(is_row_counter(column));
    const Task task = settle_label(label);
    drop_unlabelled_rows(label);
    take_weights(weights);
    task == Task::regression ? take_values(label) : take_classes(label);
    take_set_aside(weights, time);
    table_.features.reserve(data_.columns.size());
    for (std::size_t c = 0; c < data_.columns.size(); ++c) {
      const ColumnRef column{&data_, c};
      if (data_.columns[c].declared == Declared::row_names) take_row_names(data_.columns[c]);
      if (column != label && !is_set_aside(column)) take_feature(c);
      table_.file_form.positions.resize(table_.features.size(), c + 1);
    }
    describe_file(label);
    if (table_.row_names.empty()) table_.row_names = std::move(row_numbers_);
    if (options_.on_note) add_remarks(table_, source_.notes());
    source_.tell(options_, summary());
    data_.columns = {};
    return {Table(std::move(table_)), data_.form, std::move(left_out_)};
  }

 private:
  std::vector<bool> marked(const std::vector<std::string>& texts, std::string_view option) {
    std::vector<bool> marks(data_.columns.size());
    for (const std::string& text : texts) {
      const auto found = source_.find(text);
      if (found && found->table != &data_ && !parse_index(text)) continue;
      marks[source_.data_index().require(text, option)] = true;
    }
    return marks;
  }

  bool is_set_aside(const ColumnRef& column) const {
    return std::ranges::find(set_aside_, column) != set_aside_.end();
  }

  std::optional<ColumnRef> set_aside_for(std::string_view option, const std::string& text) {
    if (text.empty()) return {};
    return set_aside_.emplace_back(source_.require(text, option));
  }

  ColumnRef find_label() {
    RawTable& table = source_.label_table();
    if (data_.columns.size() == 1 && &table == &data_) {
      refuse_input(
          "{}: only one column was found, {}, but a table needs features and a label. If there are "
          "more, give --separator.",
          data_.file, shown(data_.columns[0].name));
    }
    if (!options_.label.empty()) return source_.require(options_.label, "--label");
    std::vector<bool> taken = &table == &data_ ? ignored_ : std::vector<bool>(table.columns.size());
    for (const ColumnRef& column : set_aside_) {
      if (column.table == &table) taken[column.index] = true;
    }
    return {&table, default_label(table, taken)};
  }

  void drop_unlabelled_rows(const ColumnRef& label) {
    const RawColumn& column = label.column();
    const std::vector<bool> missing = column.missing_cells();
    Rows rows;
    std::size_t unlabelled = 0;
    std::size_t first = 0;
    for (std::uint32_t row = 0; row < data_.row_count(); ++row) {
      if (!missing[row]) {
        rows.push_back(row);
      } else if (!data_.is_blank_row(row) && unlabelled++ == 0) {
        first = data_.origins[row];
      }
    }
    if (rows.empty()) {
      refuse_input("{}: the label {} is missing in every row. Choose another with --label.",
                   label.table->file, shown(column.name));
    }
    if (unlabelled > 0) {
      source_.notes().add(fmt::format(
          "Left out {} with no label, {}in {} {}.", counted(unlabelled, "row"),
          unlabelled > 1 ? "the first " : "", data_.transposed ? "column" : "line", first));
    }
    keep_rows(rows, unlabelled > 0);
  }

  void keep_rows(const Rows& rows, bool leaves_gaps) {
    if (rows.size() == data_.row_count()) return;
    if (leaves_gaps && row_numbers_.empty()) {
      for (const std::uint32_t row : rows) {
        const auto blanks =
            std::ranges::lower_bound(data_.blank_rows, row) - data_.blank_rows.begin();
        row_numbers_.push_back(std::to_string(row + 1 - blanks));
      }
    } else {
      row_numbers_ = items_at(row_numbers_, rows);
    }
    source_.take_rows(rows);
  }

  void take_weights(const std::optional<ColumnRef>& column) {
    if (column) data_.weights = amounts_in(column->column(), *column->table, "a weight");
    if (data_.weights.empty()) return;
    Rows rows = positions_below(data_.row_count());
    const std::size_t dropped =
        std::erase_if(rows, [&](auto row) { return data_.weights[row] == 0; });
    if (rows.empty())
      refuse_input("{}: the weights are all zero. Give some rows a weight.", data_.file);
    if (dropped > 0)
      source_.notes().add(fmt::format("Left out {} of weight 0.", counted(dropped, "row")));
    keep_rows(rows, true);
    table_.weights = data_.weights;
  }

  Task settle_label(const ColumnRef& label) {
    const RawTable& table = *label.table;
    RawColumn& column = label.column();
    const auto is_label = [&](const std::string& text) { return source_.find(text) == label; };
    if (label.table == &data_ && ignored_[label.index]) {
      refuse_input("{}: {} is both the label and in --ignore.", table.file, shown(column.name));
    }
    std::optional<Task> task = options_.task;
    if (std::ranges::any_of(options_.categorical, is_label)) {
      if (task == Task::regression) {
        refuse_input("{}: --categorical names the label {}, but --task is regression. Drop one.",
                     table.file, shown(column.name));
      }
      column.declare_categorical();
    }
    if (!task && all_categorical_ && profile_of(column).word_cells > 0) task = Task::classification;
    if ((task ? *task : task_of(column, table)) == Task::classification)
      return Task::classification;
    if (!task && options_.label.empty() && !table.declared_label && !names_label(column.name)) {
      source_.notes().remark(column.name,
                             "taken as the label because it comes last, and it holds numbers. " +
                                 advice_on_label(table));
    }
    settle_as_numbers_for("--task regression", column, table, source_.notes());
    return Task::regression;
  }

  void take_values(const ColumnRef& label) {
    const RawColumn& column = label.column();
    if (std::ranges::adjacent_find(column.cells, std::not_equal_to<>()) == column.cells.end()) {
      refuse_input(
          "{}: the label {} has only one value, {}, like one class. Choose another with --label.",
          label.table->file, shown(column.name), number_text(column.cells[0]));
    }
    table_.label_name = column.name;
    table_.values = column.cells;
    if (!options_.positive.empty())
      refuse_input("{}: --positive names a class, but the label {} is a number. Drop it.",
                   label.table->file, shown(column.name));
  }

  void take_classes(const ColumnRef& label) {
    const RawTable& table = *label.table;
    Column column = categorical_column(label.column());
    if (column.categories.size() < 2) {
      refuse_input(
          "{}: the label {} has only one class, {}, and at least two are needed. Add rows of "
          "another class, or choose the label with --label.",
          table.file, shown(column.name), shown(column.categories[0]));
    }
    if (column.categories.size() > max_classes) {
      refuse_input(
          "{}: the label {} has {} classes, but the limit is {}. Choose another with --label.",
          table.file, shown(column.name), column.categories.size(), max_classes);
    }
    table_.labels = labels_in(column);
    table_.label_name = std::move(column.name);
    table_.classes = std::move(column.categories);
    table_.positive = options_.positive;
  }

  // The weights and times are set aside too, so that --output keeps them.
  void take_set_aside(const std::optional<ColumnRef>& weights,
                      const std::optional<ColumnRef>& time) {
    for (std::size_t i = 0; i < options_.set_aside.size(); ++i) {
      const ColumnRef& column = set_aside_[i];
      add_set_aside(table_.set_aside, column.column(), *column.table, options_.set_aside[i]);
    }
    if (weights)
      table_.set_aside.push_back({.name = weights->column().name, .cells = table_.weights});
    if (!time) return;
    table_.times = times_in(time->column(), *time->table);
    add_set_aside(table_.set_aside, time->column(), *time->table, time->column().name);
  }

  void describe_file(const ColumnRef& label) {
    FileForm& form = table_.file_form;
    form.missing = options_.missing;
    form.decimal_mark = data_.decimal_mark;
    form.has_units = data_.has_units;
    if (data_.transposed) return;
    form.label = label.table == &data_ ? label.index + 1 : 0;
    form.columns = width_;
    form.other_columns = width_ - table_.features.size() - (form.label > 0 ? 1 : 0);
  }

  void take_row_names(const RawColumn& column) {
    if (table_.row_names.empty() && !column.is_empty()) table_.row_names = cell_texts(column);
  }

  // What can be told before a column's kind is known.
  std::optional<std::string_view> plain_fault(std::size_t c) const {
    const RawColumn& column = data_.columns[c];
    if (column.declared == Declared::unused) return "not in @inputs";
    if (column.declared == Declared::meta) return "declared as no feature";
    if (column.declared == Declared::date) return "dates";
    if (is_named_identifier(column, data_)) return identifier_reason;
    // A LIBSVM file has nothing but features.
    if (counters_[c] && !data_.sparse) return "row counter";
    return {};
  }

  void take_feature(std::size_t c) {
    RawColumn& column = data_.columns[c];
    if (ignored_[c]) return leave_out(column, "--ignore");
    const bool wanted = kept_[c] || categorical_[c];
    if (column.declared == Declared::row_names && !wanted) return;
    if (column.declared == Declared::nothing && column.is_empty()) {
      if (column.named) leave_out(column, "empty");
      return;
    }
    auto fault = wanted ? std::nullopt : plain_fault(c);
    if (all_categorical_ || categorical_[c]) column.declare_categorical();
    if (!fault && !all_categorical_ && !categorical_[c] && !column.is_declared_categorical() &&
        column.declared != Declared::text && settle_if_numeric(column, data_, source_.notes())) {
      return table_.features.push_back(numeric_column(std::move(column)));
    }
    if (!fault && !wanted && !column.words.empty()) {
      if (const ColumnProfile profile = profile_of(column); profile.word_cells > 0)
        fault = fault_of_text(profile);
    }
    if (fault && !all_categorical_) return leave_out(column, *fault);
    if (fault) {
      source_.notes().remark(
          column.name,
          fmt::format("kept by --categorical all, but better left out with --ignore ({}).",
                      *fault));
    }
    const Column& feature = table_.features.emplace_back(categorical_column(std::move(column)));
    if (feature.categories.size() > max_categories) {
      refuse_input(
          "{}: column {} has {} categories, but the limit is {}. Leave it out with --ignore.",
          data_.file, shown(feature.name), feature.categories.size(), max_categories);
    }
  }

  void leave_out(RawColumn& column, std::string_view reason) {
    left_out_.push_back({column.name, std::string(reason)});
    if (reason == identifier_reason) {
      take_row_names(column);
      if (const ColumnProfile profile = profile_of(column);
          profile.distinct < profile.filled && options_.set_aside.empty()) {
        source_.notes().remark(
            column.name,
            "some identifiers repeat. If such rows belong together, name the column in --group.");
      }
    }
    column.cells = std::vector<double>();
  }

  std::string summary() const {
    const auto categorical = std::ranges::count_if(table_.features, [](const Column& column) {
      return column.kind == ColumnKind::categorical;
    });
    return fmt::format("Read {} ({}): {}{}, {}{}, label {} {}{}.", data_.file, data_.form,
                       counted(data_.row_count(), "row"),
                       table_.weights.empty() ? "" : " with weights",
                       counted(table_.features.size(), "feature"),
                       categorical == 0 ? "" : fmt::format(" ({} categorical)", categorical),
                       shown(table_.label_name),
                       table_.values.empty() ? "with " + counted(table_.classes.size(), "class")
                                             : "as a number (regression)",
                       left_out_text(left_out_));
  }

  const ReadOptions& options_;
  Source& source_;
  RawTable& data_;
  bool all_categorical_;
  std::size_t width_ = 0;
  // One mark for each column of the data file.
  std::vector<bool> ignored_;
  std::vector<bool> categorical_;
  std::vector<bool> kept_;
  std::vector<bool> counters_;
  /// Once rows are dropped, the others keep their numbers as names, so that output joins to the
  /// file.
  std::vector<std::string> row_numbers_;
  std::vector<ColumnRef> set_aside_;
  TableData table_;
  std::vector<LeftOut> left_out_;
};

Inspection with_features(Inspection inspection, const std::string& file) {
  if (inspection.table.features().empty()) {
    refuse_input(
        "{}: no feature is left{}. Add columns of numbers or categories, or keep one with --keep.",
        file, left_out_text(inspection.left_out));
  }
  return inspection;
}

}  // namespace

Inspection inspect_table(const std::string& path, const ReadOptions& options) {
  Source source(path, options, {.names = names_in_options(options)});
  return TrainingReader(source, options).read();
}

Table read_table(const std::string& path, const ReadOptions& options) {
  return with_features(inspect_table(path, options), file_name(path)).table;
}

Inspection table_from(RawTable cells, const ReadOptions& options) {
  Source source(std::move(cells), options);
  return with_features(TrainingReader(source, options).read(), source.data().file);
}

}  // namespace swarmsift
