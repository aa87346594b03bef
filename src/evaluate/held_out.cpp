#include "evaluate/held_out.hpp"

#include <algorithm>
#include <array>
#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

#include "data/copies.hpp"
#include "data/splits.hpp"
#include "evaluate/metrics.hpp"

namespace swarmsift {
namespace {

constexpr std::size_t resamples = 200;
constexpr std::size_t most_blocks = 2000;

// Of Nadeau and Bengio's term for the training rows. All of it is more than any job needs.
constexpr double training_luck = 0.75;
// Fits count as unlike by as much as their scores spread beyond this quantile of chance.
constexpr double spread_by_chance = 0.9;

/// What is drawn together in a resample: a group, or else a row with its copies, with their
/// predictions from every run.
struct Units {
  std::vector<std::size_t> of_row;
  std::size_t count = 0;
  std::size_t rows = 0;
  /// Without copies.
  std::vector<double> class_rows;
};

Units units_tested(const Table& table, const std::vector<TestedRows>& tested,
                   const std::string& group) {
  const auto& aside = table.data().set_aside;
  const bool has_groups = std::ranges::find(aside, group, &Column::name) != aside.end();
  const std::vector<std::uint32_t> keys =
      units_of({table, table.all_rows()}, has_groups ? group : "");
  const Rows& originals = originals_of(table);
  constexpr std::size_t unseen = SIZE_MAX;
  Units units{.of_row = std::vector<std::size_t>(table.row_count(), unseen),
              .class_rows = std::vector<double>(table.classes().size())};
  std::vector<std::size_t> of_key(std::size_t{1} + std::ranges::max(keys), unseen);
  std::vector<bool> is_counted(table.row_count());
  for (const TestedRows& part : tested) {
    for (const std::uint32_t row : part.rows) {
      if (units.of_row[row] != unseen) continue;
      if (of_key[keys[row]] == unseen) of_key[keys[row]] = units.count++;
      units.of_row[row] = of_key[keys[row]];
      ++units.rows;
      if (!is_counted[originals[row]]) ++units.class_rows[table.labels()[row]];
      is_counted[originals[row]] = true;
    }
  }
  return units;
}

// Resampling random blocks of the units finds the same variance as resampling the units, in a time
// that does not grow with them.
std::vector<std::uint32_t> draw_blocks(std::size_t units, Random& random) {
  std::vector<std::uint32_t> blocks(units);
  for (std::size_t unit = 0; unit < units; ++unit) blocks[unit] = unit % most_blocks;
  if (units > most_blocks) random.shuffle(blocks);
  return blocks;
}

/// A block, a true class and a prediction.
using Case = std::array<std::uint32_t, 3>;

/// Tested rows, where those that are the same case are one row with their count as its weight.
class BlockedRows {
 public:
  BlockedRows(std::vector<Case> cases, std::size_t classes) {
    std::ranges::sort(cases);
    Labels truth;
    for (std::size_t i = 0; i < cases.size(); ++i) {
      if (i == 0 || cases[i] != cases[i - 1]) {
        blocks_.push_back(cases[i][0]);
        truth.push_back(cases[i][1]);
        predictions_.labels.push_back(cases[i][2]);
        counts_.push_back(0);
      }
      ++counts_.back();
    }
    target_ = {std::move(truth), classes};
  }

  double score(Metric metric, const std::vector<double>& block_weights) const {
    std::vector<double> weights = counts_;
    for (std::size_t i = 0; i < weights.size(); ++i) weights[i] *= block_weights[blocks_[i]];
    return score_of(metric, target_, predictions_, weights);
  }

 private:
  Target target_;
  Predictions predictions_;
  std::vector<std::uint32_t> blocks_;
  std::vector<double> counts_;
};

/// The scores with the chosen features and with all, and the variances of the first and of its
/// gain.
struct Bootstrap {
  double score = 0.0;
  double baseline = 0.0;
  double variance = 0.0;
  double gain_variance = 0.0;
};

Bootstrap bootstrap(const BlockedRows& chosen, const BlockedRows& all_features, std::size_t blocks,
                    Metric metric, Random& random) {
  std::vector<double> weights(blocks, 1.0);
  Bootstrap found{chosen.score(metric, weights), all_features.score(metric, weights)};
  for (std::size_t resample = 0; resample < resamples; ++resample) {
    std::ranges::fill(weights, 0.0);
    for (std::size_t draw = 0; draw < blocks; ++draw) ++weights[random.below(blocks)];
    const double shift = chosen.score(metric, weights) - found.score;
    const double gain_shift = shift - (all_features.score(metric, weights) - found.baseline);
    found.variance += shift * shift / resamples;
    found.gain_variance += gain_shift * gain_shift / resamples;
  }
  return found;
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

// A metric that weighs the classes alike is only as sure as its rarest class allows, even if every
// resample agrees: k classes are worth k² / Σ(1 / rows in the class) rows.
double rows_worth(const Units& units, Metric metric) {
  double present = 0;
  double total = 0;
  double inverses = 0;
  for (const double rows : units.class_rows) {
    present += rows > 0 ? 1 : 0;
    total += rows;
    inverses += rows > 0 ? 1 / rows : 0;
  }
  return definition_of(metric).balance == 0 ? total : present * present / inverses;
}

/// What one fit scored or gained, and its test rows as a share of all that were tested.
struct FitScore {
  double value = 0.0;
  double weight = 0.0;
};

// The bootstrap's variance is the luck of the test rows, for the fits as they are. But the answer
// is another fit, and the folds test each other's training rows. This is the factor on the variance
// for that, after Nadeau and Bengio (2003).
double training_factor(const Units& units, const std::optional<StandIns>& stand_ins) {
  if (!stand_ins) return 1;
  return 1 + training_luck * static_cast<double>(units.rows) / stand_ins->training_rows;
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

// Wilson's interval, for a score that is worth so many independent rows.
Estimate wilson(double share, double rows, double z) {
  const double weight = z * z / std::max(rows, 1.0);
  const double centre = (share + weight / 2) / (1 + weight);
  const double reach = std::sqrt(weight * share * (1 - share) + weight * weight / 4) / (1 + weight);
  return {share, std::max(0.0, centre - reach), std::min(1.0, centre + reach)};
}

/// The parts from one run, or from all, as one.
std::pair<Target, Predictions> pooled(const Table& table, const std::vector<TestedRows>& tested,
                                      std::optional<std::size_t> run) {
  View view{table};
  Labels said;
  for (const TestedRows& part : tested) {
    if (run && part.run != *run) continue;
    view.rows.insert(view.rows.end(), part.rows.begin(), part.rows.end());
    said.insert(said.end(), part.said.own.labels.begin(), part.said.own.labels.end());
  }
  return {Target(view), Predictions{std::move(said)}};
}

/// Fills in the confusion matrix, the chance level and each run's score.
void add_counts(const Table& table, const std::vector<TestedRows>& tested, HeldOut& held_out) {
  const std::size_t classes = table.classes().size();
  const auto [target, said] = pooled(table, tested, std::nullopt);
  held_out.confusion.assign(classes, std::vector<std::size_t>(classes));
  for (std::size_t i = 0; i < target.size(); ++i) {
    ++held_out.confusion[target.labels()[i]][said.labels[i]];
  }
  held_out.majority_rate = target.majority_rate();
  held_out.chance = definition_of(held_out.metric).chance(target);
  for (std::size_t run = 0; run <= tested.back().run; ++run) {
    const auto [truth, predictions] = pooled(table, tested, run);
    held_out.run_scores.push_back(score_of(held_out.metric, truth, predictions));
  }
}

std::map<std::size_t, double> mean_size_scores(const std::vector<TestedRows>& tested) {
  double rows = 0;
  for (const TestedRows& part : tested) rows += static_cast<double>(part.rows.size());
  std::map<std::size_t, double> means;
  for (const auto& entry : tested.front().said.size_scores) {
    const std::size_t size = entry.first;
    if (!std::ranges::all_of(
            tested, [&](const TestedRows& part) { return part.said.size_scores.contains(size); }))
      continue;
    for (const TestedRows& part : tested)
      means[size] += part.said.size_scores.at(size) * static_cast<double>(part.rows.size());
    means[size] /= rows;
  }
  return means;
}

}  // namespace

HeldOut summarise(const Table& table, const std::vector<TestedRows>& tested, Metric metric,
                  const std::string& group, const std::optional<StandIns>& stand_ins,
                  Random& random) {
  const Units units = units_tested(table, tested, group);
  const std::vector<std::uint32_t> block_of_unit = draw_blocks(units.count, random);
  std::vector<Case> own_cases;
  std::vector<Case> baseline_cases;
  std::vector<FitScore> scores;
  std::vector<FitScore> gains;
  for (const auto& [run, rows, said] : tested) {
    const Target target({table, rows});
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const std::uint32_t block = block_of_unit[units.of_row[rows[i]]];
      own_cases.push_back({block, target.labels()[i], said.own.labels[i]});
      if (said.baseline)
        baseline_cases.push_back({block, target.labels()[i], said.baseline->labels[i]});
    }
    const double weight = static_cast<double>(rows.size()) / static_cast<double>(units.rows);
    scores.push_back({score_of(metric, target, said.own), weight});
    if (said.baseline)
      gains.push_back({scores.back().value - score_of(metric, target, *said.baseline), weight});
  }
  const std::size_t classes = table.classes().size();
  const auto [score, baseline, variance, gain_variance] =
      bootstrap({std::move(own_cases), classes}, {std::move(baseline_cases), classes},
                std::min(units.count, most_blocks), metric, random);

  // Wilson's interval is for a share, so the metric's range is taken as 0 to 1.
  const double lowest = definition_of(metric).lowest;
  const double range = 1 - lowest;
  const double spread = (score - lowest) * (1 - score);
  const double z = critical_value(units.count);
  const double most_rows = rows_worth(units, metric);
  const double rows =
      std::min(variance > 0 ? spread / variance : static_cast<double>(units.count), most_rows);
  const double factor = training_factor(units, stand_ins);
  const Estimate share = wilson((score - lowest) / range, rows / factor, z);
  const double between = reach_between(scores, spread / std::max(rows, 1.0), stand_ins);
  const double below = std::hypot(range * (share.value - share.low), between);
  const double above = std::hypot(range * (share.high - share.value), between);
  HeldOut held_out{.metric = metric,
                   .rows = units.rows,
                   .score = {score, std::max(score - below, lowest), std::min(score + above, 1.0)},
                   .classes = table.classes(),
                   .size_scores = mean_size_scores(tested)};
  if (!gains.empty()) {
    const double gain = score - baseline;
    // As if the two differed on one more row (Agresti and Min, 2005), since they may on none.
    const double padded = gain_variance + range * range / (most_rows * most_rows);
    const double reach = units.count < 2 ? 2 * range
                                         : std::hypot(z * std::sqrt(padded * factor),
                                                      reach_between(gains, padded, stand_ins));
    held_out.all_features_score = baseline;
    held_out.gain = {gain, std::max(gain - reach, -range), std::min(gain + reach, range)};
  }
  add_counts(table, tested, held_out);
  return held_out;
}

}  // namespace swarmsift
