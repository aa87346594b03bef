#include "estimators/svm/newton.hpp"

#include <algorithm>
#include <cmath>

#include "estimators/svm/gradient_update.hpp"
#include "estimators/svm/vector_loops.hpp"

namespace swarmsift {
namespace {

/// The matrix inverted is K + scale × 11ᵀ + ridge. The second term changes nothing while Σ β stays
/// put, and the ridge only shortens steps. Together they outweigh the rounding of a float K, so the
/// matrix is positive definite even for duplicate rows.
constexpr double relative_ridge = 2e-6;

}  // namespace

void Newton::reset(std::size_t row_count, double scale) {
  scale_ = scale;
  inverse_.clear();
  members_.clear();
  slots_.assign(row_count, absent);
}

std::size_t Newton::changes_for(const Dual& dual, std::span<const std::uint32_t> free_rows) const {
  const auto kept = std::ranges::count_if(
      free_rows, [&](std::uint32_t row) { return slots_[dual.origins[row]] != absent; });
  return free_rows.size() + members_.size() - 2 * static_cast<std::size_t>(kept);
}

void Newton::match(const Dual& dual, KernelCache& kernel, std::span<const std::uint32_t> free_rows,
                   const Allowance& allowance) {
  for (Member& member : members_) member.row = absent;
  for (const std::uint32_t row : free_rows) {
    const std::uint32_t slot = slots_[dual.origins[row]];
    if (slot != absent) members_[slot].row = row;
  }
  for (std::size_t slot = members_.size(); slot-- > 0;) {
    allowance.throw_if_cancelled();
    if (members_[slot].row == absent) remove(slot);
  }
  input_.assign(padded<double>(free_rows.size()), 0.0);
  for (const std::uint32_t row : free_rows) {
    allowance.throw_if_cancelled();
    if (slots_[dual.origins[row]] == absent) append(dual, kernel, row);
  }
}

void Newton::append(const Dual& dual, KernelCache& kernel, std::uint32_t row) {
  const float* kernel_row = kernel.row(row);
  for (std::size_t slot = 0; slot < members_.size(); ++slot) {
    input_[slot] = kernel_row[members_[slot].row] + scale_;
  }
  const double diagonal = kernel_row[row] + scale_;
  const double ridge = relative_ridge * diagonal;
  inverse_.append(input_.data(), diagonal + ridge, ridge);
  slots_[dual.origins[row]] = static_cast<std::uint32_t>(members_.size());
  members_.push_back({dual.origins[row], row});
}

void Newton::remove(std::size_t slot) {
  removed_row_.resize(padded<double>(members_.size()));
  inverse_.remove(slot, removed_row_.data());
  slots_[members_.back().origin] = static_cast<std::uint32_t>(slot);
  slots_[members_[slot].origin] = absent;
  members_[slot] = members_.back();
  members_.pop_back();
}

std::size_t Newton::balance(Dual& dual, KernelCache& kernel, const Allowance& allowance) {
  const std::size_t first_count = members_.size();
  if (first_count < 2) return 0;
  aim(dual);
  GradientUpdate gradient(dual, kernel);
  const auto settle = [&](std::size_t slot) {
    dual.add_weight(members_[slot].row, moved_[slot]);
    gradient.add(members_[slot].row, moved_[slot]);
  };
  while (members_.size() > 1 && keep_sum()) {
    allowance.throw_if_cancelled();
    const std::size_t stopped = advance(
        {direction_.data(), rise_room_.data(), fall_room_.data(), moved_.data(), members_.size()});
    if (stopped == members_.size()) break;
    settle(stopped);
    pin(stopped);
  }
  for (std::size_t slot = 0; slot < members_.size(); ++slot) settle(slot);
  gradient.finish();
  return first_count - members_.size();
}

// d = Hg. Any constant may be taken from g, because `keep_sum` finds the right one.
void Newton::aim(const Dual& dual) {
  const std::size_t count = members_.size();
  for (auto* values : {&direction_, &row_sums_, &rise_room_, &fall_room_, &moved_, &input_}) {
    values->assign(padded<double>(count), 0.0);
  }
  const auto slope_of = [&](std::size_t slot) -> double {
    return dual.gradient[members_[slot].row] - dual.rise_bar[members_[slot].row];
  };
  const double level = slope_of(0);
  for (std::size_t slot = 0; slot < count; ++slot) {
    const Dual::Variable& variable = dual.variables[members_[slot].row];
    rise_room_[slot] = variable.rise_room();
    fall_room_[slot] = variable.fall_room();
    input_[slot] = slope_of(slot) - level;
  }
  inverse_.multiply(input_.data(), direction_.data());
  std::fill_n(input_.begin(), count, 1.0);
  inverse_.multiply(input_.data(), row_sums_.data());
}

// d −= b H·1, with the bias b that makes Σ d = 0. It fails only if rounding has spoilt the inverse.
bool Newton::keep_sum() {
  const std::size_t count = members_.size();
  const double total = dot(row_sums_.data(), input_.data(), count);
  const double bias = dot(direction_.data(), input_.data(), count) / total;
  if (!(total > 0.0) || !std::isfinite(bias)) return false;
  add_scaled(row_sums_.data(), -bias, count, direction_.data());
  return true;
}

// Without row k, any x = Hy becomes x − H_k x_k / H_kk.
void Newton::pin(std::size_t slot) {
  const std::size_t count = members_.size();
  remove(slot);
  const double* row = removed_row_.data();
  add_scaled(row, -direction_[slot] / row[slot], count, direction_.data());
  add_scaled(row, -row_sums_[slot] / row[slot], count, row_sums_.data());
  for (auto* values : {&direction_, &row_sums_, &rise_room_, &fall_room_, &moved_}) {
    (*values)[slot] = (*values)[count - 1];
    (*values)[count - 1] = 0.0;
  }
}

}  // namespace swarmsift
