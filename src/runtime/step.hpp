#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace swarmsift {

/// A node in a job's tree of steps, such as run 2/fold 3/search.
class Step : public std::enable_shared_from_this<Step> {
 public:
  /// The whole job.
  Step(std::uint64_t seed, double deadline);

  /// A step with `weight` of this one's progress. Its seed comes from this one's and the name.
  std::shared_ptr<Step> child(std::string_view name, double weight, double deadline);
  std::shared_ptr<Step> reseeded(std::uint64_t seed);
  std::shared_ptr<Step> unlimited();

  const std::string& path() const { return path_; }
  std::uint64_t seed() const { return seed_; }
  double deadline() const { return deadline_; }
  double job_deadline() const { return parent_ ? parent_->job_deadline() : deadline_; }
  /// The moment when this share of the step's time has passed.
  double time_at(double share) const;

  /// Stops this step and all below it.
  void abandon() { abandoned_ = true; }
  bool is_abandoned() const { return abandoned_ || (parent_ && parent_->is_abandoned()); }

  /// Adds to this step's progress, up to 1, and so to its parents'.
  void advance(double share);
  double progress() const;

 private:
  std::shared_ptr<Step> parent_;
  std::string path_;
  std::uint64_t seed_;
  double start_;
  double deadline_;
  double weight_ = 1.0;
  std::atomic<double> progress_ = 0.0;
  std::atomic<bool> abandoned_ = false;
};

}  // namespace swarmsift
