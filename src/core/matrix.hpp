#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace swarmsift {

/// Dense numbers with no missing cell, stored column by column.
class Matrix {
 public:
  Matrix() = default;
  Matrix(std::size_t rows, std::size_t columns)
      : rows_(rows), columns_(columns), cells_(rows * columns) {}

  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  double& operator()(std::size_t row, std::size_t column) { return cells_[column * rows_ + row]; }
  double operator()(std::size_t row, std::size_t column) const {
    return cells_[column * rows_ + row];
  }
  std::span<double> column(std::size_t index) { return {cells_.data() + index * rows_, rows_}; }
  std::span<const double> column(std::size_t index) const {
    return {cells_.data() + index * rows_, rows_};
  }

  Matrix at(std::span<const std::uint32_t> positions) const {
    Matrix part(positions.size(), columns_);
    for (std::size_t index = 0; index < columns_; ++index) {
      for (std::size_t i = 0; i < positions.size(); ++i)
        part(i, index) = (*this)(positions[i], index);
    }
    return part;
  }

 private:
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  std::vector<double> cells_;
};

}  // namespace swarmsift
