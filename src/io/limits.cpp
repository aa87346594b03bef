#include "io/limits.hpp"

#include <utility>

#include "core/machine.hpp"
#include "io/messages.hpp"

namespace swarmsift::reading {

std::string size_text(double bytes) {
  if (bytes >= 1e9) return fmt::format("{:.1f} GB", bytes / 1e9);
  return bytes >= 1e6 ? fmt::format("{:.0f} MB", bytes / 1e6)
                      : fmt::format("{:.0f} kB", bytes / 1e3);
}

MemoryBudget::MemoryBudget(std::string file, std::size_t limit)
    : file_(std::move(file)), limit_(limit) {}

void MemoryBudget::check_text(std::size_t bytes) const {
  if (bytes > max_unpacked_bytes) {
    refuse_input(
        "{}: more than {} of text, the limit for a pipe or a packed file. Save it as plain CSV.",
        file_, size_text(max_unpacked_bytes));
  }
  // A growing buffer is held twice while it moves.
  const double need = 2 * static_cast<double>(bytes);
  if (!fits(need)) refuse("its text", need);
}

void MemoryBudget::check_table(std::size_t rows, std::size_t columns) const {
  if (columns > max_columns) {
    refuse_input("{}: {} columns, but the limit is {}.", file_, columns, max_columns);
  }
  constexpr double column_overhead = 320;
  const double need =
      static_cast<double>(columns) * (static_cast<double>(rows) * sizeof(double) + column_overhead);
  if (!fits(need)) refuse(fmt::format("a table of {} rows by {} columns", rows, columns), need);
}

bool MemoryBudget::fits(double bytes) const {
  constexpr double always_fits = 16e6;
  if (limit_ == 0) {
    if (bytes < always_fits) return true;
    limit_ = memory_limit();
  }
  return bytes <= static_cast<double>(limit_);
}

void MemoryBudget::refuse(std::string_view what, double bytes) const {
  refuse_input(
      "{}: {} needs at least {} of memory, but the limit is {}. Use fewer rows or columns, or "
      "give it more memory.",
      file_, what, size_text(bytes), size_text(static_cast<double>(limit_)));
}

}  // namespace swarmsift::reading
