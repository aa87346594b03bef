#include "io/formats.hpp"

#include "io/cell.hpp"
#include "io/missing.hpp"

namespace swarmsift::reading {
namespace {

FileFormat format_of(const Text& text, const ReadOptions& options) {
  if (text.sheet()) return FileFormat::delimited;
  if (options.format != FileFormat::detect) return options.format;
  if (looks_like_arff(text.view())) return FileFormat::arff;
  return looks_like_libsvm(text.view()) ? FileFormat::libsvm : FileFormat::delimited;
}

}  // namespace

RawTable read_raw_table(const std::string& path, const ReadOptions& options,
                        const Expected& expected, Notes& notes) {
  if (options.decimal_mark.value_or('.') != '.' && options.decimal_mark != ',') {
    refuse_input("the decimal mark must be a point or a comma.");
  }
  MemoryBudget budget(file_name(path), options.memory);
  const Text text(path, options.encoding, options.sheet, budget, notes);
  return parse_raw_table(text, options, expected, budget, notes);
}

RawTable parse_raw_table(const Text& text, const ReadOptions& options, const Expected& expected,
                         MemoryBudget& budget, Notes& notes) {
  const FileFormat format = format_of(text, options);
  RawTable table = format == FileFormat::arff ? read_arff(text, budget, notes)
                   : format == FileFormat::libsvm
                       ? read_libsvm(text, budget)
                       : read_delimited(text, options, expected, budget, notes);
  table.file = text.name();
  if (options.transpose && !table.transposed) {
    refuse_input("{} is {}, which has a line for each sample. Leave out --transpose.", table.file,
                 table.form);
  }
  if (table.row_count() == 0 || table.columns.empty()) {
    refuse_input("{} has {}no rows of data. Check the step that wrote it.", table.file,
                 table.has_names ? "a header but " : "");
  }
  table.settle_names(notes);
  MissingMarks(options.missing).apply(table, notes);
  return table;
}

}  // namespace swarmsift::reading
