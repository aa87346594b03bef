#include "runtime/step.hpp"

#include <algorithm>

#include "core/hash.hpp"
#include "core/machine.hpp"

namespace swarmsift {

Step::Step(std::uint64_t seed, double deadline) : seed_(seed), start_(now()), deadline_(deadline) {}

std::shared_ptr<Step> Step::child(std::string_view name, double weight, double deadline) {
  // 48 bits, so that every JSON reader keeps a seed whole.
  auto step = reseeded(hash_bytes(name, seed_) >> 16U);
  step->path_ += (path_.empty() ? "" : "/") + std::string(name);
  step->weight_ = weight;
  step->deadline_ = std::min(deadline, deadline_);
  return step;
}

std::shared_ptr<Step> Step::reseeded(std::uint64_t seed) {
  auto step = std::make_shared<Step>(seed, deadline_);
  step->parent_ = shared_from_this();
  step->path_ = path_;
  return step;
}

std::shared_ptr<Step> Step::unlimited() {
  auto step = reseeded(seed_);
  step->deadline_ = never;
  return step;
}

double Step::time_at(double share) const {
  return deadline_ == never ? never : start_ + share * (deadline_ - start_);
}

void Step::advance(double share) {
  const double gain = std::min(share, 1.0 - progress_.fetch_add(share));
  if (gain > 0 && parent_) parent_->advance(gain * weight_);
}

double Step::progress() const { return std::min(1.0, progress_.load()); }

}  // namespace swarmsift
