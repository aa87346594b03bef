#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "swarmsift/fields.hpp"
#include "swarmsift/names.hpp"

namespace swarmsift {

/// Positions of rows in a table.
using Rows = std::vector<std::uint32_t>;
/// Positions of features in a table, ascending.
using Subset = std::vector<std::uint32_t>;
/// Positions in a table's list of classes, one for each row.
using Labels = std::vector<std::uint32_t>;

inline constexpr double missing_cell = std::numeric_limits<double>::quiet_NaN();
inline bool is_missing(double cell) { return std::isnan(cell); }

/// The label of a row that has none. Only tables read for prediction hold it.
inline constexpr std::uint32_t no_label = std::numeric_limits<std::uint32_t>::max();

enum class ColumnKind : std::uint8_t { numeric, categorical };

inline Names<ColumnKind> names_of(ColumnKind /*tag*/) {
  return {{"numeric", ColumnKind::numeric}, {"categorical", ColumnKind::categorical}};
}

enum class Task : std::uint8_t { classification, regression };

inline Names<Task> names_of(Task /*tag*/) {
  return {{"classification", Task::classification}, {"regression", Task::regression}};
}

struct Column {
  std::string name;
  ColumnKind kind = ColumnKind::numeric;
  /// A number, or a position in `categories`, or `missing_cell`.
  std::vector<double> cells;
  std::vector<std::string> categories;
};

/// How a table's file was written, as far as files of new rows need to know.
struct FileForm {
  /// The file's columns, used or not. Zero if unknown, and then so is all but `missing`.
  std::size_t columns = 0;
  /// The columns that are neither a feature of the table nor its label.
  std::size_t other_columns = 0;
  /// The label's column, from 1. Zero if it was in a second file.
  std::size_t label = 0;
  /// Each feature's column, from 1.
  std::vector<std::size_t> positions;
  /// Whether a line of units stood under the header.
  bool has_units = false;
  char decimal_mark = '.';
  /// The user's own marks of a missing cell.
  std::vector<std::string> missing;
};

struct TableData {
  std::vector<Column> features;
  std::string label_name;
  std::vector<std::string> classes;
  Labels labels;
  /// Columns that are not features but steer the splits, such as a patient's id.
  std::vector<Column> set_aside;
  /// Empty, or one name for each row.
  std::vector<std::string> row_names;
  FileForm file_form;
  /// For regression, each row's number, in place of `classes` and `labels`.
  std::vector<double> values;
  /// Empty, or what each row counts for in learning and in every score. Whole numbers with a mean
  /// of at most 10 count as repeats of the row. Other weights are scaled to a mean of 1.
  std::vector<double> weights;
  /// Empty, or each row's time. Every split then trains on earlier rows than it tests.
  std::vector<double> times;
  /// Of two classes, the one that is to be detected. Empty: the second of a pair such as 0 and 1 or
  /// "no" and "yes", and else the rarer one.
  std::string positive;
};

/// A labelled table. It never changes, and copies share their cells.
class Table {
 public:
  Table();
  /// Throws InputError if the columns' lengths, cells or labels do not agree with each other.
  explicit Table(TableData data);

  const TableData& data() const { return *data_; }
  std::size_t row_count() const { return data_->labels.size(); }
  const std::vector<Column>& features() const { return data_->features; }
  const std::vector<std::string>& classes() const { return data_->classes; }
  /// In regression, 0 for each row that has a number.
  const Labels& labels() const { return data_->labels; }
  Task task() const { return data_->values.empty() ? Task::classification : Task::regression; }
  std::uint32_t positive_class() const { return positive_class_; }
  bool is_weighted() const { return weight_unit_ > 0; }
  /// As it counts, which may be on another scale than it was given.
  double weight(std::size_t row) const {
    return is_weighted() ? data_->weights[row] / weight_unit_ : 1;
  }
  /// A hash of the contents, the same whatever file they were read from.
  std::uint64_t hash() const { return hash_; }

  Rows all_rows() const;
  Subset all_features() const;
  /// Throws InputError for a name that is no feature's.
  Subset find_features(const std::vector<std::string>& names) const;
  std::vector<std::string> names(const Subset& subset) const;
  /// Throws InputError if no column of that name was set aside.
  const Column& set_aside(const std::string& name) const;

 private:
  /// Which rows are copies of which. Every split needs that, so the first one keeps it here.
  struct Originals {
    std::once_flag once;
    Rows rows;
  };
  friend const Rows& originals_of(const Table& table);

  std::shared_ptr<const TableData> data_;
  std::uint64_t hash_ = 0;
  std::uint32_t positive_class_ = 0;
  /// Zero if all rows count once.
  double weight_unit_ = 0;
  std::shared_ptr<Originals> originals_ = std::make_shared<Originals>();
};

/// Some rows of a table: what one step of a job may look at.
struct View {
  Table table;
  Rows rows;

  Labels labels() const;
  /// The number of rows in each of the table's classes.
  std::vector<std::size_t> class_counts() const;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, table, rows);
  }
};

/// What a model remembers of its table, so that new files are read the same way.
struct Schema {
  /// Names, kinds and categories, with no cells.
  std::vector<Column> features;
  std::string label_name;
  /// None for regression.
  std::vector<std::string> classes;
  FileForm file_form;

  Task task() const { return classes.empty() ? Task::regression : Task::classification; }
};

Schema schema_of(const Table& table, const Subset& features);

/// The table with the schema's features, in its order and with its positions for categories and
/// classes. Those that the schema lacks come after its own. Throws InputError for a missing
/// feature.
Table conform(const Table& table, const Schema& schema);

}  // namespace swarmsift
