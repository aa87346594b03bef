#include "tune/svm_search.hpp"

#include <algorithm>
#include <cmath>

namespace swarmsift {
namespace {

Point point_of(const SvmOptions& svm) {
  if (svm.kernel == Kernel::linear) return {std::log2(svm.cost)};
  return {std::log2(svm.cost), std::log2(svm.gamma.value())};
}

// A larger C seldom scores higher and takes far longer to solve, above all with the linear kernel.
Box box_around(const SvmOptions& start, double natural_gamma) {
  const double centre = std::log2(natural_gamma);
  Box box = start.kernel == Kernel::linear ? Box{{-7, 7}} : Box{{-2, 10}, {centre - 7, centre + 4}};
  const Point point = point_of(start);
  for (std::size_t d = 0; d < box.size(); ++d) {
    box[d] = {std::min(box[d].low, point[d] - 1), std::max(box[d].high, point[d] + 1)};
  }
  return box;
}

// 2^x to two significant digits: what is printed is then what was scored, and a swarm that has
// closed in repeats itself, which costs nothing.
double rounded_power(double x) {
  const double value = std::exp2(x);
  const double place = std::floor(std::log10(value)) - 1;
  const double scale = std::pow(10.0, std::abs(place));
  return place < 0 ? std::round(value * scale) / scale : std::round(value / scale) * scale;
}

}  // namespace

SvmSearch::SvmSearch(const SvmOptions& start, double natural_gamma, const TuneBudget& budget,
                     const Random& random)
    : start_(start),
      swarm_(Optimizer::qpso, box_around(start, natural_gamma),
             {.particles = budget.particles,
              .starts = {point_of(start)},
              .evaluations = budget.evaluations},
             random),
      proposed_(budget.particles),
      best_(start) {}

std::optional<Proposal<SvmOptions, double>> SvmSearch::ask() {
  const auto move = swarm_.ask();
  if (!move) return std::nullopt;
  SvmOptions svm = start_;
  if (move->ticket != 0 || proposed_[0]) {
    svm.cost = rounded_power(move->candidate[0]);
    if (move->candidate.size() > 1) svm.gamma = rounded_power(move->candidate[1]);
  }
  proposed_[move->ticket] = svm;
  return Proposal<SvmOptions, double>{move->ticket, svm, std::nullopt};
}

void SvmSearch::tell(std::size_t ticket, const double& score, Verdict verdict) {
  const bool is_start = ticket == 0 && !start_score_;
  if (is_start) start_score_ = score;
  if (score > best_score_ || (is_start && score == best_score_)) {
    best_ = proposed_[ticket].value();
    best_score_ = score;
  }
  swarm_.tell(ticket, -score, verdict);
}

}  // namespace swarmsift
