#pragma once

#include <cstdint>
#include <vector>

#include "swarmsift/table.hpp"

namespace swarmsift::rules {

inline constexpr std::uint8_t missing_bin = 255;
inline constexpr std::size_t most_bins = 255;

/// One feature with its cells replaced by bins: ranges of numbers in ascending order, or
/// categories. Those that it does not name share the last bin.
struct BinnedColumn {
  bool numeric = true;
  /// The bins below this number stand for something that a condition can name.
  std::uint32_t named_bins = 0;
  std::uint32_t bin_count = 0;
  std::vector<std::uint8_t> bins;
  /// The highest value of each numeric bin but the last, or each named bin's category.
  std::vector<double> values;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, numeric, named_bins, bin_count, bins, values);
  }
};

/// Bins the cells of `rows`. The bins, at most `limit` for numbers, hold like shares of `guide`.
/// A feature with more than 254 categories gets several columns, which each name some of them.
std::vector<BinnedColumn> bin_column(const Column& column, const Rows& rows, const Rows& guide,
                                     std::size_t limit);

}  // namespace swarmsift::rules
