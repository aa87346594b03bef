#pragma once

// A problem and a search so small that the runtime is all that a test exercises.

#include <algorithm>
#include <deque>
#include <vector>

#include "runtime/thread_pool.hpp"
#include "swarmsift/problem.hpp"

namespace swarmsift::testing {

/// Scores a number after a pause that depends on it, so that answers overtake each other.
struct Terrain {
  static constexpr std::string_view name = "terrain";
  using Candidate = int;
  using Score = double;

  double pause = 50e-6;

  static double height(int place) { return place * 7919 % 1009; }
  double evaluate(int place, const Allowance& allowance) const {
    sleep_unless_cancelled(pause * (place % 5), allowance);
    return height(place);
  }
  static Verdict judge(double score, double rival) {
    return score > rival ? Verdict::wins : score == rival ? Verdict::ties : Verdict::loses;
  }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, pause);
  }
};

struct Told {
  std::size_t ticket = 0;
  int place = 0;
  double score = 0.0;
  Verdict verdict = Verdict::none;
  /// How many proposals had been made by then.
  std::size_t asked = 0;

  bool operator==(const Told&) const = default;
};

/// Each proposal depends on every score told before it, and on their order.
class Climbers : public Search<int, double> {
 public:
  Climbers(std::size_t count, std::size_t budget, Random random, std::size_t places = 200)
      : budget_(budget), places_(places), random_(random), at_(count), best_(count) {
    for (std::size_t ticket = 0; ticket < count; ++ticket) ready_.push_back(ticket);
  }

  std::optional<Proposal<int, double>> ask() override {
    if (ready_.empty() || asked_ == budget_) return std::nullopt;
    const std::size_t ticket = ready_.front();
    ready_.pop_front();
    ++asked_;
    at_[ticket] = static_cast<int>((memory_ + random_.below(places_)) % places_);
    return Proposal<int, double>{ticket, at_[ticket], best_[ticket]};
  }
  void tell(std::size_t ticket, const double& score, Verdict verdict) override {
    log.push_back({ticket, at_[ticket], score, verdict, asked_});
    best_[ticket] = std::max(score, best_[ticket].value_or(score));
    memory_ = (31 * memory_ + static_cast<std::size_t>(score)) % places_;
    ready_.push_back(ticket);
  }
  double progress() const override {
    return static_cast<double>(asked_) / static_cast<double>(budget_);
  }

  std::vector<Told> log;

 private:
  std::size_t budget_;
  std::size_t places_;
  Random random_;
  std::vector<int> at_;
  std::vector<std::optional<double>> best_;
  std::deque<std::size_t> ready_;
  std::size_t asked_ = 0;
  std::size_t memory_ = 0;
};

/// What eight climbers are told in one search.
inline std::vector<Told> climb(const Runtime& runtime, std::size_t budget = 120,
                               const Terrain& terrain = {}) {
  Climbers climbers(8, budget, runtime.random("climb"));
  runtime.run(climbers, terrain);
  return climbers.log;
}

/// Throws on every candidate from `first_bad` up.
struct Faulty {
  static constexpr std::string_view name = "faulty";
  using Candidate = int;
  using Score = int;

  int first_bad = 0;
  bool is_input_error = false;

  int evaluate(int number, const Allowance& /*allowance*/) const {
    if (number < first_bad) return number;
    if (is_input_error) throw InputError("the number is too high.");
    throw std::runtime_error("the gears jammed");
  }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, first_bad, is_input_error);
  }
};

}  // namespace swarmsift::testing
