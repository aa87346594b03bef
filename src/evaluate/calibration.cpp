#include "evaluate/calibration.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <tuple>
#include <unordered_map>

#include "core/numbers.hpp"

namespace swarmsift {
namespace {

constexpr std::size_t most_calibrating_scores = 40'000;
constexpr std::uint32_t calibration_parts = 5;
// Normal priors, as precisions: the slope is about 1, and the shares' factor about 0.
constexpr double slope_precision = 1.0;
constexpr double factor_precision = 0.1;
// A calibration never reverses or flattens the scores' order.
constexpr double least_slope = 0.01;

/// Returns the log of the sum that it divides by.
double softmax(std::span<const float> scores, const Calibration& calibration,
               double* probabilities) {
  double highest = -HUGE_VAL;
  for (std::size_t k = 0; k < scores.size(); ++k) {
    probabilities[k] =
        calibration.slope * scores[k] + (calibration.biases.empty() ? 0 : calibration.biases[k]);
    highest = std::max(highest, probabilities[k]);
  }
  double total = 0;
  for (std::size_t k = 0; k < scores.size(); ++k)
    total += probabilities[k] = std::exp(probabilities[k] - highest);
  for (std::size_t k = 0; k < scores.size(); ++k) probabilities[k] /= total;
  return highest + std::log(total);
}

/// The log loss as a function of the slope and the factor, on some rows of each class that stand
/// for all of its rows.
class CalibrationLoss {
 public:
  using Pair = std::array<double, 2>;
  struct Value {
    double loss = 0;
    Pair gradient{};
    std::array<Pair, 2> hessian{};
  };

  CalibrationLoss(const Predictions& said, const Target& target)
      : said_(said), target_(target), width_(said.width()) {
    const std::vector<double> totals = target.class_totals();
    for (std::size_t k = 0; k < width_; ++k) log_shares_.push_back(std::log(totals[k] + 0.5));
    const double mean = mean_of(log_shares_);
    for (double& share : log_shares_) share -= mean;
    const std::size_t most = std::max<std::size_t>(most_calibrating_scores / width_ / width_, 5);
    std::vector<std::size_t> seen(width_);
    for (std::uint32_t row = 0; row < target.size(); ++row) {
      const std::uint32_t label = target.labels()[row];
      const std::size_t stride = (target.class_counts()[label] - 1) / most + 1;
      if (label < width_ && seen[label]++ % stride == 0)
        rows_.emplace_back(row, target.weight(row) * static_cast<double>(stride));
    }
  }

  Calibration calibration_at(Pair point) const {
    Calibration calibration{point[0], log_shares_};
    for (double& bias : calibration.biases) bias *= point[1];
    return calibration;
  }

  Value operator()(Pair point) const {
    Value value{
        (slope_precision * std::pow(point[0] - 1, 2) + factor_precision * point[1] * point[1]) / 2,
        {slope_precision * (point[0] - 1), factor_precision * point[1]},
        {{{slope_precision, 0}, {0, factor_precision}}}};
    const Calibration calibration = calibration_at(point);
    std::vector<double> probabilities(width_);
    for (const auto& [row, weight] : rows_) {
      const std::span scores(&said_.scores[row * width_], width_);
      const std::uint32_t label = target_.labels()[row];
      value.loss += weight * (softmax(scores, calibration, probabilities.data()) -
                              point[0] * scores[label] - calibration.biases[label]);
      Pair mean{};
      for (std::size_t k = 0; k < width_; ++k) {
        const Pair lead{scores[k] - scores[label], log_shares_[k] - log_shares_[label]};
        for (const int i : {0, 1}) {
          mean[i] += probabilities[k] * lead[i];
          for (const int j : {0, 1})
            value.hessian[i][j] += weight * probabilities[k] * lead[i] * lead[j];
        }
      }
      for (const int i : {0, 1}) {
        value.gradient[i] += weight * mean[i];
        for (const int j : {0, 1}) value.hessian[i][j] -= weight * mean[i] * mean[j];
      }
    }
    return value;
  }

 private:
  const Predictions& said_;
  const Target& target_;
  std::size_t width_;
  std::vector<double> log_shares_;
  std::vector<std::pair<std::size_t, double>> rows_;
};

}  // namespace

// Newton's method, with steps that are shortened until they gain.
Calibration fit_calibration(const Predictions& said, const Target& target) {
  if (said.scores.empty()) return {};
  const CalibrationLoss loss_at(said, target);
  CalibrationLoss::Pair point{0.5, 0};
  CalibrationLoss::Value value = loss_at(point);
  double length = 1;
  for (int tries = 0; tries < 100; ++tries) {
    const auto& [loss, g, h] = value;
    const double newton =
        (h[1][1] * g[0] - h[0][1] * g[1]) / (h[0][0] * h[1][1] - h[0][1] * h[1][0]);
    const double slope_step = std::min(newton, point[0] - least_slope);
    const double factor_step = (g[1] - h[1][0] * slope_step) / h[1][1];
    if (!(length * (slope_step * g[0] + factor_step * g[1]) > 1e-6)) break;
    const CalibrationLoss::Pair next{point[0] - length * slope_step,
                                     point[1] - length * factor_step};
    const CalibrationLoss::Value tried = loss_at(next);
    length = tried.loss < loss ? 1 : length / 3;
    if (length == 1) std::tie(point, value) = std::pair(next, tried);
  }
  return loss_at.calibration_at(point);
}

void calibrate(Predictions& said, const Calibration& calibration, std::size_t class_count) {
  const std::size_t width = said.width();
  said.probabilities.assign(said.size() * class_count, 0.0);
  for (std::size_t row = 0; row < said.size(); ++row)
    softmax({&said.scores[row * width], width}, calibration,
            &said.probabilities[row * class_count]);
}

void cross_calibrate(Predictions& said, const Target& target,
                     const std::vector<std::uint32_t>& units) {
  std::vector<std::uint32_t> dealt(target.class_count());
  std::unordered_map<std::uint32_t, std::uint32_t> part_of_unit;
  std::vector<std::uint32_t> parts;
  for (std::uint32_t row = 0; row < target.size(); ++row) {
    std::uint32_t& turn = dealt[target.labels()[row]];
    const auto [entry, is_new] = part_of_unit.try_emplace(
        units.empty() ? row : units[row], (turn + target.labels()[row]) % calibration_parts);
    turn += is_new ? 1 : 0;
    parts.push_back(entry->second);
  }
  const std::size_t width = said.width();
  std::vector<double> probabilities(said.size() * target.class_count());
  for (std::uint32_t part = 0; part < calibration_parts; ++part) {
    Rows others = positions_below(parts.size());
    std::erase_if(others, [&](std::uint32_t row) { return parts[row] == part; });
    const Calibration calibration = fit_calibration(said.at(others), target.at(others));
    for (std::size_t row = 0; row < parts.size(); ++row) {
      if (parts[row] == part)
        softmax({&said.scores[row * width], width}, calibration,
                &probabilities[row * target.class_count()]);
    }
  }
  said.probabilities = std::move(probabilities);
}

}  // namespace swarmsift
