#include "estimators/svm/duplicate_rows.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace swarmsift {
namespace {

std::vector<std::uint64_t> hash_rows(const SvmTask& task) {
  constexpr std::uint64_t odd = 0x9E3779B97F4A7C15;
  std::vector<std::uint64_t> hashes(task.rows.rows());
  for (std::size_t column = 0; column <= task.rows.columns(); ++column) {
    const std::span<const double> cells =
        column < task.rows.columns() ? task.rows.column(column) : task.values;
    for (std::size_t row = 0; row < cells.size(); ++row) {
      hashes[row] = (std::rotl(hashes[row], 29) ^ std::bit_cast<std::uint64_t>(cells[row])) * odd;
    }
  }
  return hashes;
}

bool are_equal(const SvmTask& task, std::uint32_t one, std::uint32_t other) {
  const Matrix& rows = task.rows;
  for (std::size_t column = 0; column < rows.columns(); ++column) {
    if (rows(one, column) != rows(other, column)) return false;
  }
  return task.values.empty() || task.values[one] == task.values[other];
}

}  // namespace

DuplicateRows find_duplicate_rows(const SvmTask& task, const std::vector<Rows>& by_class) {
  const Matrix& rows = task.rows;
  constexpr std::uint32_t vacant = std::numeric_limits<std::uint32_t>::max();
  const std::vector<std::uint64_t> hashes = hash_rows(task);
  DuplicateRows duplicates{.class_starts = {0}, .places = Rows(rows.rows())};
  Rows slots;
  for (const Rows& members : by_class) {
    const std::size_t start = duplicates.firsts.size();
    slots.assign(std::bit_ceil(4 * members.size() + 2), vacant);
    const int shift = 64 - std::countr_zero(slots.size());
    for (const std::uint32_t row : members) {
      std::size_t at = hashes[row] >> shift;
      while (slots[at] != vacant &&
             (hashes[slots[at]] != hashes[row] || !are_equal(task, slots[at], row))) {
        at = (at + 1) & (slots.size() - 1);
      }
      if (slots[at] == vacant) {
        slots[at] = row;
        duplicates.places[row] = static_cast<std::uint32_t>(duplicates.firsts.size() - start);
        duplicates.firsts.push_back(row);
        duplicates.counts.push_back(0);
      }
      duplicates.places[row] = duplicates.places[slots[at]];
      duplicates.counts[start + duplicates.places[row]] += task.weight(row);
    }
    duplicates.class_starts.push_back(duplicates.firsts.size());
  }
  return duplicates;
}

}  // namespace swarmsift
