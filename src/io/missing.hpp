#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/raw_table.hpp"

namespace swarmsift::reading {

/// The user's own marks of a missing cell. A number matches by value, so -999 covers -999.0.
class MissingMarks {
 public:
  explicit MissingMarks(const std::vector<std::string>& marks);

  bool has(std::string_view text, char decimal_mark = '.') const;
  /// Empties the cells that hold a mark or, with a note, a spreadsheet's error.
  void apply(RawTable& table, Notes& notes) const;

 private:
  bool has(double number) const;

  Words words_;
  std::vector<double> numbers_;
};

}  // namespace swarmsift::reading
