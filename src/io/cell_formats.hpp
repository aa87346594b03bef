#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "io/packing.hpp"

namespace swarmsift::reading {

/// A workbook stores dates as plain numbers, and tells them by the cell's style.
class CellFormats {
 public:
  CellFormats() = default;
  CellFormats(ZipArchive& archive, const std::string& styles_part, bool counts_from_1904);

  /// The number as a CSV file would have it, but with all of its digits.
  std::string text_of(std::string_view number, std::size_t style) const;

 private:
  enum class Kind : std::uint8_t { number, date };

  static Kind kind_of_built_in(std::size_t format);
  static Kind kind_of_code(std::string_view code);

  std::vector<Kind> styles_;
  bool counts_from_1904_ = false;
};

}  // namespace swarmsift::reading
