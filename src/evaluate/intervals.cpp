#include "evaluate/intervals.hpp"

#include <algorithm>
#include <array>
#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>

#include "core/numbers.hpp"
#include "data/copies.hpp"
#include "evaluate/metrics.hpp"

namespace swarmsift {

/// What one fit scored or gained, and its test rows as a share of all that were tested.
struct FitScore {
  double value = 0.0;
  double weight = 0.0;
};

namespace {

constexpr std::size_t resamples = 200;
constexpr std::size_t most_blocks = 2000;

// Of Nadeau and Bengio's term for the training rows. All of it is more than any job needs.
constexpr double training_luck = 0.75;
// Fits count as unlike by as much as their scores spread beyond this quantile of chance.
constexpr double spread_by_chance = 0.9;

// Resampling random blocks of the units finds the same variance as resampling the units, in a time
// that does not grow with them.
std::vector<std::uint32_t> draw_blocks(std::size_t units, Random& random) {
  std::vector<std::uint32_t> blocks(units);
  for (std::size_t unit = 0; unit < units; ++unit) blocks[unit] = unit % most_blocks;
  if (units > most_blocks) random.shuffle(blocks);
  return blocks;
}

double student(double degrees) {
  return boost::math::quantile(boost::math::students_t(degrees), 0.975);
}

// Student's t for a variance that was estimated from so many units, with the bootstrap's bias
// undone.
double critical_value(std::size_t units) {
  if (units < 2) return 1e3;
  const auto count = static_cast<double>(units);
  return student(count - 1) * std::sqrt(count / (count - 1));
}

// How far the answer may lie from fits that are unlike each other: the variance between them from
// Cochran's Q, as in a random-effects prediction interval. For a lone fit, its shift from the
// answer.
double reach_between(const std::vector<FitScore>& fits, double variance,
                     const std::optional<StandIns>& stand_ins) {
  if (!stand_ins || variance == 0) return 0;
  if (fits.size() == 1) return 2 * std::abs(stand_ins->shift);
  double weights = 0;
  double sum = 0;
  for (const auto& [value, weight] : fits) {
    weights += weight;
    sum += weight * value;
  }
  double q = 0;
  for (const auto& [value, weight] : fits) {
    q += weight * (value - sum / weights) * (value - sum / weights) / variance;
  }
  const auto degrees = static_cast<double>(fits.size() - 1);
  const double excess =
      q - boost::math::quantile(boost::math::chi_squared(degrees), spread_by_chance);
  // Only a few fits tell that variance, so it gets their t.
  return student(degrees) *
         std::sqrt(variance * std::max(excess, 0.0) / weights * (degrees + 2) / degrees);
}

// Wilson's interval is for a share, so the metric's range is taken as 0 to 1.
Estimate bounded_interval(const MetricDefinition& metric, double score, double rows, double z,
                          double between) {
  const double range = metric.perfect - metric.worst;
  const Estimate share = wilson(std::clamp((score - metric.worst) / range, 0.0, 1.0), rows, z);
  const double below = std::hypot(range * (share.value - share.low), between);
  const double above = std::hypot(range * (share.high - share.value), between);
  return {score, std::max(score - below, metric.worst), std::min(score + above, metric.perfect)};
}

// A mean of losses is skewed, and its logarithm far less so.
Estimate unbounded_interval(const MetricDefinition& metric, double score, double reach) {
  const double loss = score - metric.perfect;
  const double factor = std::exp(std::min(reach / std::max(std::abs(loss), 1e-300), 5.0));
  const auto [low, high] =
      std::minmax({metric.perfect + loss / factor, metric.perfect + loss * factor});
  return {score, low, high};
}

}  // namespace

/// Scores the rows under a weight for each block. Rows of a block with the same class and
/// prediction are one row of their summed weight. With pseudo-values, all of a block's rows are.
class Resampling::Scorer {
 public:
  Scorer(const Resampling& rows, const MetricDefinition& metric, const Predictions& said)
      : metric_(metric) {
    const Target& target = rows.target_;
    std::vector<Rows> members(rows.fits_.back() + 1);
    for (std::uint32_t i = 0; i < target.size(); ++i) members[rows.fits_[i]].push_back(i);
    const std::vector<double> values =
        metric.score == nullptr ? metric.pseudo_values(target, said) : std::vector<double>();
    for (const Rows& fit : members) {
      if (fit.empty()) continue;
      const Target part = target.at(fit);
      fits_.push_back({values.empty() ? score_of(metric.metric, part, said.at(fit))
                                      : part.mean_of(items_at(values, fit)),
                       static_cast<double>(fit.size()) / static_cast<double>(rows.rows_)});
    }

    using Case = std::array<std::uint32_t, 4>;
    std::vector<Case> cases;
    for (std::uint32_t i = 0; i < target.size(); ++i)
      cases.push_back({rows.blocks_[i], values.empty() ? target.labels()[i] : 0,
                       values.empty() ? said.labels[i] : 0, i});
    std::ranges::sort(cases);
    Labels truth;
    for (std::size_t i = 0; i < cases.size(); ++i) {
      const auto [block, label, predicted, row] = cases[i];
      if (i == 0 || !std::equal(cases[i].begin(), cases[i].end() - 1, cases[i - 1].begin())) {
        blocks_.push_back(block);
        truth.push_back(label);
        predictions_.labels.push_back(predicted);
        weights_.push_back(0);
        sums_.push_back(0);
      }
      weights_.back() += target.weight(row);
      sums_.back() += values.empty() ? 0 : target.weight(row) * values[row];
    }
    if (values.empty()) target_ = {std::move(truth), target.class_count()};
  }

  const std::vector<FitScore>& fits() const { return fits_; }

  double operator()(const std::vector<double>& block_weights) const {
    std::vector<double> weights = weights_;
    double sum = 0;
    double total = 1e-300;
    for (std::size_t i = 0; i < weights.size(); ++i) {
      total += weights[i] *= block_weights[blocks_[i]];
      sum += block_weights[blocks_[i]] * sums_[i];
    }
    return metric_.score != nullptr ? metric_.score(target_, predictions_, weights) : sum / total;
  }

 private:
  const MetricDefinition& metric_;
  std::vector<FitScore> fits_;
  Target target_;
  Predictions predictions_;
  std::vector<std::uint32_t> blocks_;
  std::vector<double> weights_;
  std::vector<double> sums_;
};

Resampling::Resampling(const View& tested, const std::vector<std::uint32_t>& units,
                       std::vector<std::uint32_t> fits, const std::optional<StandIns>& stand_ins,
                       Random& random)
    : target_(tested),
      fits_(std::move(fits)),
      stand_ins_(stand_ins),
      class_rows_(std::max<std::size_t>(target_.class_count(), 1)) {
  constexpr std::uint32_t unseen = UINT32_MAX;
  const Rows& originals = originals_of(tested.table);
  std::vector<std::uint32_t> numbers(std::size_t{1} + std::ranges::max(units), unseen);
  std::vector<bool> is_seen(originals.size());
  std::vector<bool> is_counted(originals.size());
  std::vector<double> squares(class_rows_.size());
  for (std::size_t i = 0; i < units.size(); ++i) {
    const std::uint32_t row = tested.rows[i];
    if (numbers[units[i]] == unseen) numbers[units[i]] = static_cast<std::uint32_t>(units_++);
    rows_ += is_seen[row] ? 0 : 1;
    if (!is_counted[originals[row]]) {
      class_rows_[target_.labels()[i]] += target_.weight(i);
      squares[target_.labels()[i]] += target_.weight(i) * target_.weight(i);
    }
    is_seen[row] = is_counted[originals[row]] = true;
  }
  // Unequal weights make rows worth fewer (Kish, 1965).
  for (std::size_t k = 0; k < squares.size(); ++k)
    class_rows_[k] *= class_rows_[k] / std::max(squares[k], 1e-300);
  blocks_ = items_at(draw_blocks(units_, random), items_at(numbers, units));
}

// A metric that weighs the classes alike is only as sure as its rarest class allows, even if every
// resample agrees: k classes are worth k² / Σ(1 / rows in the class) rows.
double Resampling::rows_worth(Metric metric) const {
  double present = 0;
  double total = 0;
  double inverses = 0;
  for (const double rows : class_rows_) {
    present += rows > 0 ? 1 : 0;
    total += rows;
    inverses += rows > 0 ? 1 / rows : 0;
  }
  return definition_of(metric).balance == 0 ? total : present * present / inverses;
}

Resampling::Estimates Resampling::estimate(Metric metric, const Predictions& own,
                                           const Predictions* baseline, Random& random) const {
  const MetricDefinition& definition = definition_of(metric);
  const Scorer score_by(*this, definition, own);
  const std::optional<Scorer> baseline_by =
      baseline != nullptr ? std::optional(Scorer(*this, definition, *baseline)) : std::nullopt;
  std::vector<double> weights(std::min(units_, most_blocks), 1.0);
  const double score = score_by(weights);
  const double other = baseline_by ? (*baseline_by)(weights) : 0;
  double variance = 0;
  double gain_variance = 0;
  for (std::size_t resample = 0; resample < resamples; ++resample) {
    std::ranges::fill(weights, 0.0);
    for (std::size_t draw = 0; draw < weights.size(); ++draw)
      ++weights[random.below(weights.size())];
    const double shift = score_by(weights) - score;
    variance += shift * shift / resamples;
    if (baseline_by)
      gain_variance += std::pow(shift - ((*baseline_by)(weights)-other), 2) / resamples;
  }

  // The bootstrap's variance is the luck of the test rows, for the fits as they are. But the answer
  // is another fit, and the folds test each other's training rows. This is the factor on the
  // variance for that, after Nadeau and Bengio (2003).
  const double factor =
      stand_ins_ ? 1 + training_luck * static_cast<double>(rows_) / stand_ins_->training_rows : 1;
  const double z = critical_value(units_);
  const double most_rows = rows_worth(metric);
  const bool is_bounded = std::isfinite(definition.worst);
  Estimates found;
  if (is_bounded) {
    const double spread = std::max((score - definition.worst) * (definition.perfect - score), 0.0);
    const double rows =
        std::min(variance > 1e-20 ? spread / variance : static_cast<double>(units_), most_rows);
    found.score =
        bounded_interval(definition, score, rows / factor, z,
                         reach_between(score_by.fits(), spread / std::max(rows, 1.0), stand_ins_));
  } else {
    const double reach = std::hypot(z * std::sqrt(variance * factor),
                                    reach_between(score_by.fits(), variance, stand_ins_));
    found.score = unbounded_interval(definition, score, units_ < 2 ? HUGE_VAL : reach);
  }
  if (!baseline_by) return found;

  std::vector<FitScore> gains = score_by.fits();
  for (std::size_t fit = 0; fit < gains.size(); ++fit)
    gains[fit].value -= baseline_by->fits()[fit].value;
  const double range = is_bounded ? definition.perfect - definition.worst
                                  : std::max(std::abs(score - definition.perfect),
                                             std::abs(other - definition.perfect));
  // As if the two differed on one more row (Agresti and Min, 2005), since they may on none.
  const double padded = gain_variance + range * range / (most_rows * most_rows);
  const double reach = units_ < 2 ? 2 * range
                                  : std::hypot(z * std::sqrt(padded * factor),
                                               reach_between(gains, padded, stand_ins_));
  const double gain = definition.sign() * (score - other);
  const double limit = is_bounded ? range : HUGE_VAL;
  found.baseline = other;
  found.gain = {gain, std::max(gain - reach, -limit), std::min(gain + reach, limit)};
  return found;
}

Estimate wilson(double share, double rows, double z) {
  const double weight = z * z / std::max(rows, 1.0);
  const double centre = (share + weight / 2) / (1 + weight);
  const double reach = std::sqrt(weight * share * (1 - share) + weight * weight / 4) / (1 + weight);
  return {share, std::max(0.0, centre - reach), std::min(1.0, centre + reach)};
}

}  // namespace swarmsift
