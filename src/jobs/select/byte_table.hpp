#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "swarmsift/table.hpp"

namespace swarmsift {

/// Encoded features at one byte a cell, which is fine enough to rank them and quick to compare.
class ByteTable {
 public:
  ByteTable(const View& sample, const Subset& features);

  std::size_t rows() const { return labels_.size(); }
  std::size_t columns() const { return owners_.size(); }
  std::span<const std::uint8_t> column(std::size_t index) const {
    return {cells_.data() + index * rows(), rows()};
  }
  /// The position in `features` that a column encodes. A categorical feature has several columns.
  std::uint32_t owner(std::size_t column) const { return owners_[column]; }
  const Labels& labels() const { return labels_; }
  const std::vector<std::size_t>& class_counts() const { return class_counts_; }

  /// These columns' cells, row by row.
  std::vector<std::uint8_t> by_rows(std::span<const std::uint32_t> chosen) const;

 private:
  Labels labels_;
  std::vector<std::size_t> class_counts_;
  std::vector<std::uint32_t> owners_;
  std::vector<std::uint8_t> cells_;
};

}  // namespace swarmsift
