#include "estimators/svm/kernel_cache.hpp"

#include <algorithm>
#include <array>

#include "estimators/svm/vector_loops.hpp"

namespace swarmsift {

void KernelCache::reset(const Points<float>& points, Kernel kernel, const Allowance& allowance) {
  points_ = &points;
  kernel_ = kernel;
  whole_ = nullptr;
  allowance_ = allowance;
  // The fewer the columns, the sooner a row is quicker to compute than to fetch from main memory.
  allowance_.memory = std::min(allowance.memory, (points.columns() + 1) << 24U);
  clear(points.count(), allowance_.memory / 4 * 3);
}

// Each part gets a quarter of its whole's memory, so all together stay within the allowance.
void KernelCache::reset(KernelCache& whole, const std::uint32_t* members, std::size_t count) {
  whole_ = &whole;
  members_ = members;
  allowance_ = whole.allowance_;
  allowance_.memory /= 4;
  clear(count, allowance_.memory / 4 * 3);
}

void KernelCache::clear(std::size_t count, std::size_t memory) {
  const std::size_t width = padded(count);
  const std::size_t affordable = std::max(memory / (width * sizeof(float)), rows_in_use);
  capacity_ = std::min(count, affordable - rows_in_use);
  made_ = 0;
  rows_.assign(count, nullptr);

  const std::size_t needed = (capacity_ + rows_in_use) * width;
  const std::size_t allowed = std::max(needed, memory / sizeof(float));
  if (store_.size() < needed || store_.size() > allowed) {
    store_ = LaneVector<float>();
    store_.resize(std::min(2 * needed, allowed));
  }
}

float* KernelCache::place_for(std::size_t index) {
  const bool stays = made_ < capacity_;
  const std::size_t slot = stays ? made_ : capacity_ + made_ % rows_in_use;
  float* place = store_.data() + slot * padded(rows_.size());
  ++made_;
  if (stays) rows_[index] = place;
  return place;
}

// Wide points are slow to read, and several rows cost little more than one. Once many rows have
// been wanted, the next ones probably will be.
std::size_t KernelCache::rows_at_once() const {
  if (capacity_ < rows_.size() || points_->columns() < 32) return 1;
  if (points_->columns() >= 512) return std::min(4 * made_, most_rows_at_once);
  return made_ > rows_.size() / 8 ? 4 : 1;
}

const float* KernelCache::make_row(std::size_t index) {
  allowance_.throw_if_cancelled();
  float* place = place_for(index);
  if (whole_ != nullptr) {
    gather(whole_->row(members_[index]), members_, rows_.size(), place);
    return place;
  }
  std::array<const float*, most_rows_at_once> queries;
  std::array<float*, most_rows_at_once> places;
  queries[0] = points_->column(0) + index;
  places[0] = place;
  std::size_t count = 1;
  const std::size_t wanted = rows_at_once();
  for (std::size_t next = index + 1; next < rows_.size() && count < wanted; ++next) {
    if (rows_[next] != nullptr) continue;
    queries[count] = points_->column(0) + next;
    places[count++] = place_for(next);
  }
  kernel_rows(*points_, kernel_, {queries.data(), count}, points_->stride(), places.data());
  return place;
}

}  // namespace swarmsift
