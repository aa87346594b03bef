#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "estimators/svm/dual.hpp"
#include "estimators/svm/inverse.hpp"
#include "estimators/svm/kernel_cache.hpp"

namespace swarmsift {

/// Newton's method on the free rows, those whose weight is on neither bound. SMO soon finds which
/// rows these are, but then needs many steps to balance them. The inverse of their kernel matrix
/// does that at once, and is cheap to keep up while the set changes little.
class Newton {
 public:
  /// The most free rows that it takes, which holds the inverse to about 10 MB.
  static constexpr std::size_t most_rows = 1000;

  /// `scale` is a typical K(t, t).
  void reset(std::size_t row_count, double scale);

  std::size_t size() const { return members_.size(); }

  /// How many rows must enter or leave the inverse for it to match `free_rows`.
  std::size_t changes_for(const Dual& dual, std::span<const std::uint32_t> free_rows) const;
  /// Makes those changes. `dual` may be any part of the problem that holds all the free rows.
  void match(const Dual& dual, KernelCache& kernel, std::span<const std::uint32_t> free_rows,
             const Allowance& allowance);

  /// Moves the matched rows to their best weights, and leaves each that meets a bound there.
  /// Returns how many did.
  std::size_t balance(Dual& dual, KernelCache& kernel, const Allowance& allowance);

 private:
  static constexpr std::uint32_t absent = ~std::uint32_t{0};

  struct Member {
    /// Its row in the whole problem, and in the part last matched.
    std::uint32_t origin;
    std::uint32_t row;
  };

  void append(const Dual& dual, KernelCache& kernel, std::uint32_t row);
  void remove(std::size_t slot);
  void aim(const Dual& dual);
  bool keep_sum();
  void pin(std::size_t slot);

  double scale_ = 1.0;
  Inverse inverse_;
  std::vector<Member> members_;
  /// For each row of the whole problem, its place among the members.
  std::vector<std::uint32_t> slots_;

  // For each member: the step still to take, H·1, and how far its weight may yet rise and fall.
  LaneVector<double> direction_;
  LaneVector<double> row_sums_;
  LaneVector<double> rise_room_;
  LaneVector<double> fall_room_;
  LaneVector<double> moved_;
  LaneVector<double> input_;
  LaneVector<double> removed_row_;
};

}  // namespace swarmsift
