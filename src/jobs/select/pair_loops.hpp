#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace swarmsift {

/// Columns of bits, with one bit for each row. Each class's rows start on a new word.
struct BitColumns {
  /// The loops work on so many columns at a time.
  static constexpr std::size_t block = 16;

  struct Class {
    std::size_t end_word = 0;
    float per_row = 0.0F;
  };

  std::vector<Class> classes;
  std::size_t rows = 0;
  /// Word by word, with room in each for `stride` columns, a multiple of the block.
  std::vector<std::uint32_t> words;
  std::size_t stride = 0;
};

/// For each of the first `count` columns, Pearson's χ² between the class and that column XOR
/// `other`, which has one entry for each word. `out` needs room for whole blocks. Every instruction
/// set gives the same bits.
void chi_squares(const BitColumns& columns, const std::uint32_t* other, std::size_t count,
                 float* out);

/// Raises the `best` of both columns in each pair of `column` and an earlier one, to what the
/// pair's χ² adds to those of its columns alone. Whole numbers, in sixteenths, let the loop be
/// vectorised.
void credit_pairs(std::size_t column, const float* joint, const float* alone, std::int32_t* best);

}  // namespace swarmsift
