#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/matrix.hpp"
#include "swarmsift/svm.hpp"
#include "swarmsift/table.hpp"

namespace swarmsift {

/// The most columns that one feature gets.
inline constexpr std::size_t most_encoded_columns = 1024;

/// How one feature becomes columns of numbers, as learnt from the training rows.
struct Encoding {
  ColumnKind kind = ColumnKind::numeric;
  /// A number x becomes (x − offset) / unit, and a missing one counts as `fill`, the mean.
  double fill = 0.0;
  double offset = 0.0;
  double unit = 1.0;
  /// Each of these categories, ascending, gets a column of 0 and 1 or, if they are too many for
  /// that, ½ in four columns that no other has all of. Any other category, and a missing cell, is 0
  /// in all of them.
  std::vector<std::uint32_t> levels;
  /// If there are any, a number is first replaced by its position among these ascending values.
  std::vector<double> knots;

  std::size_t width() const {
    return kind == ColumnKind::numeric ? 1 : std::min(levels.size(), most_encoded_columns);
  }
};

std::vector<Encoding> learn_encodings(const View& training, const Subset& features,
                                      Scaling scaling);

/// Those in which a few values lie so far out that scaling by the range would squash the rest.
Subset wild_features(const View& view, const Subset& features);

std::size_t encoded_width(const std::vector<Encoding>& encodings);

/// Throws InputError if the features' categories make so many rows too large for the memory.
void check_encoding_fits(const Table& table, const Subset& features, std::size_t rows);

/// `encodings[i]` belongs to `features[i]`.
Matrix encode(const View& sample, const Subset& features, const std::vector<Encoding>& encodings);

/// 1 / (sum of the columns' population variances), or 1 if nothing varies.
double auto_gamma(const Matrix& rows, std::span<const double> weights = {});

}  // namespace swarmsift
