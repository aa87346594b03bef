#pragma once

#include "io/limits.hpp"
#include "io/raw_table.hpp"
#include "io/text.hpp"
#include "swarmsift/read.hpp"

namespace swarmsift::reading {

/// The file that `options.labels_file` names.
class LabelsFile {
 public:
  LabelsFile(const ReadOptions& options, Notes& notes);

  /// What may be the names of samples.
  Words samples() const;
  /// One row for each row of `data`, joined by sample name. A sample that this file lacks gets a
  /// row of missing cells. A file of one column is joined by order. In both tables, the column that
  /// was matched becomes the row names.
  RawTable join(RawTable& data, Notes& notes) &&;

 private:
  void read(std::optional<bool> header);

  ReadOptions options_;
  MemoryBudget budget_;
  Text text_;
  Notes notes_;
  RawTable labels_;
};

}  // namespace swarmsift::reading
