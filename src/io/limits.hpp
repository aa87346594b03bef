#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace swarmsift::reading {

inline constexpr std::size_t max_columns = 5'000'000;
inline constexpr std::size_t max_lines = 2'000'000'000;
inline constexpr std::size_t max_cell_bytes = 1'000'000;
inline constexpr std::size_t max_categories = 100'000;
inline constexpr std::size_t max_classes = 10'000;
/// For text that has to be held whole: packed, or from a pipe.
inline constexpr std::size_t max_unpacked_bytes = 16'000'000'000;
/// Beyond `unpacked_freely` bytes, a file may grow only this many times as it is unpacked.
inline constexpr std::size_t max_unpacking_ratio = 400;
inline constexpr std::size_t unpacked_freely = 128'000'000;
/// For text that is not UTF-8. ICU's strings hold 2^31 bytes.
inline constexpr std::size_t max_recoded_bytes = 1'000'000'000;

std::string size_text(double bytes);

/// Refuses what cannot fit in memory, before it is allocated.
class MemoryBudget {
 public:
  /// With no limit, the machine's is looked up once there is something large to hold.
  MemoryBudget(std::string file, std::size_t limit);

  const std::string& file() const { return file_; }
  void check_text(std::size_t bytes) const;
  void check_table(std::size_t rows, std::size_t columns) const;

 private:
  bool fits(double bytes) const;
  [[noreturn]] void refuse(std::string_view what, double bytes) const;

  std::string file_;
  mutable std::size_t limit_;
};

}  // namespace swarmsift::reading
