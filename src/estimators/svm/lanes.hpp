#pragma once

#include <algorithm>
#include <cstddef>
#include <new>
#include <vector>

namespace swarmsift {

/// Arrays are padded to a cache line, whatever the machine's vectors hold.
template <class T>
inline constexpr std::size_t lane_count = 64 / sizeof(T);

template <class T = float>
constexpr std::size_t padded(std::size_t count) {
  return (count + lane_count<T> - 1) / lane_count<T> * lane_count<T>;
}

/// Aligns to a cache line, and leaves new numbers unset so that pages not used are never touched.
template <class T>
struct LaneAllocator {
  using value_type = T;
  static constexpr std::align_val_t alignment{64};

  LaneAllocator() = default;
  template <class Other>
  explicit LaneAllocator(const LaneAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) {
    return static_cast<T*>(::operator new(count * sizeof(T), alignment));
  }
  void deallocate(T* items, std::size_t /*count*/) { ::operator delete(items, alignment); }
  template <class Item>
  void construct(Item* /*item*/) {}
  bool operator==(const LaneAllocator&) const = default;
};

template <class T>
using LaneVector = std::vector<T, LaneAllocator<T>>;

/// Points stored column by column, each column aligned and padded with zeros.
template <class T>
class Points {
 public:
  /// The caller then sets every cell.
  void reshape(std::size_t count, std::size_t columns) {
    count_ = count;
    columns_ = columns;
    // An odd multiple spreads the columns over the cache's sets.
    stride_ = padded<T>(count) | lane_count<T>;
    cells_.resize(stride_ * columns);
    for (std::size_t index = 0; index < columns; ++index) {
      std::fill(column(index) + count, column(index) + padded<T>(count), T{0});
    }
  }

  std::size_t count() const { return count_; }
  std::size_t columns() const { return columns_; }
  std::size_t stride() const { return stride_; }
  T* column(std::size_t index) { return cells_.data() + index * stride_; }
  const T* column(std::size_t index) const { return cells_.data() + index * stride_; }

 private:
  std::size_t count_ = 0;
  std::size_t columns_ = 0;
  std::size_t stride_ = 0;
  LaneVector<T> cells_;
};

}  // namespace swarmsift
