#include "validate/held_out.hpp"

#include <algorithm>
#include <array>
#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

#include "table/copies.hpp"
#include "table/splits.hpp"
#include "validate/metrics.hpp"

namespace swarmsift {
namespace {

constexpr std::size_t resamples = 200;
constexpr std::size_t most_lots = 2000;

// Of Nadeau and Bengio's term for the training rows. All of it is more than any job needs.
constexpr double training_luck = 0.75;
// Fits count as unlike by as much as their scores spread beyond this quantile of chance.
constexpr double spread_by_chance = 0.9;

/// What is drawn together in a resample: a group, or else a row with its copies, with their guesses
/// from every run.
struct Units {
  std::vector<std::size_t> of_row;
  std::size_t count = 0;
  std::size_t rows = 0;
  /// Without copies.
  std::vector<double> class_rows;
};

Units units_tested(const Table& table, const std::vector<Guesses>& guesses,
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
  for (const Guesses& part : guesses) {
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

// Resampling random lots of the units finds the same variance as resampling the units, in a time
// that does not grow with them.
std::vector<std::uint32_t> draw_lots(std::size_t units, Random& random) {
  std::vector<std::uint32_t> lots(units);
  for (std::size_t unit = 0; unit < units; ++unit) lots[unit] = unit % most_lots;
  if (units > most_lots) random.shuffle(lots);
  return lots;
}

/// A lot, a true class and a guess.
using Guess = std::array<std::uint32_t, 3>;

/// How often each lot has each pair of a true class and a guess.
class LotTallies {
 public:
  LotTallies(std::vector<Guess> guesses, std::size_t classes) : classes_(classes) {
    std::ranges::sort(guesses);
    for (const Guess& guess : guesses) {
      if (counts_.empty() || counts_.back().first != guess) counts_.emplace_back(guess, 0);
      ++counts_.back().second;
    }
  }

  double score(Metric metric, const std::vector<double>& lot_weights) const {
    Tally tally(classes_);
    for (const auto& [guess, count] : counts_) {
      const auto [lot, truth, said] = guess;
      tally.add(truth, said, count * lot_weights[lot]);
    }
    return tally.score(metric);
  }

 private:
  std::size_t classes_;
  std::vector<std::pair<Guess, double>> counts_;
};

/// The scores with the chosen features and with all, and the variances of the first and of its
/// gain.
struct Bootstrap {
  double score = 0.0;
  double baseline = 0.0;
  double variance = 0.0;
  double gain_variance = 0.0;
};

Bootstrap bootstrap(const LotTallies& chosen, const LotTallies& all_features, std::size_t lots,
                    Metric metric, Random& random) {
  std::vector<double> weights(lots, 1.0);
  Bootstrap found{chosen.score(metric, weights), all_features.score(metric, weights)};
  for (std::size_t resample = 0; resample < resamples; ++resample) {
    std::ranges::fill(weights, 0.0);
    for (std::size_t draw = 0; draw < lots; ++draw) ++weights[random.below(lots)];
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
  return metric == Metric::accuracy ? total : present * present / inverses;
}

/// What one fit scored or gained, and its test rows as a share of all that were tested.
struct FitScore {
  double value = 0.0;
  double weight = 0.0;
};

// The bootstrap's `variance` is the luck of the test rows, for the fits as they are. But the answer
// is another fit, and the folds test each other's training rows. This is the factor on the squared
// reach for both:
//   1 + c · tested rows / training rows, after Nadeau and Bengio (2003),
//   + the variance between fits from Cochran's Q, as in a random-effects prediction interval,
//     or for a lone fit its squared shift from the answer.
double widening(const std::vector<FitScore>& fits, double variance, const Units& units,
                const std::optional<StandIns>& stand_ins) {
  if (!stand_ins) return 1;
  const double factor =
      1 + training_luck * static_cast<double>(units.rows) / stand_ins->training_rows;
  if (variance == 0) return factor;
  if (fits.size() == 1) return factor + stand_ins->shift * stand_ins->shift / variance;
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
  const double few = student(degrees) / critical_value(units.count);
  return factor + std::max(excess, 0.0) / weights * (degrees + 2) / degrees * few * few;
}

// Wilson's interval, for a score that is worth so many independent rows.
Estimate wilson(double share, double rows, double z) {
  const double weight = z * z / std::max(rows, 1.0);
  const double centre = (share + weight / 2) / (1 + weight);
  const double reach = std::sqrt(weight * share * (1 - share) + weight * weight / 4) / (1 + weight);
  return {share, std::max(0.0, centre - reach), std::min(1.0, centre + reach)};
}

/// Fills in the confusion matrix and each run's score.
void add_counts(const Table& table, const std::vector<Guesses>& guesses, HeldOut& held_out) {
  const std::size_t classes = table.classes().size();
  held_out.confusion.assign(classes, std::vector<std::size_t>(classes));
  std::vector<Tally> runs(guesses.back().run + 1, Tally(classes));
  for (const Guesses& part : guesses) {
    for (std::size_t i = 0; i < part.rows.size(); ++i) {
      const std::uint32_t truth = table.labels()[part.rows[i]];
      ++held_out.confusion[truth][part.predicted[i]];
      runs[part.run].add(truth, part.predicted[i]);
    }
  }
  for (const Tally& run : runs) held_out.run_scores.push_back(run.score(held_out.metric));
}

void add_chance(HeldOut& held_out) {
  double rows = 0;
  double largest = 0;
  double present = 0;
  for (const auto& counts : held_out.confusion) {
    const double count = std::accumulate(counts.begin(), counts.end(), 0.0);
    rows += count;
    largest = std::max(largest, count);
    present += count > 0 ? 1 : 0;
  }
  held_out.majority_rate = largest / rows;
  held_out.chance = held_out.metric == Metric::accuracy ? held_out.majority_rate : 1 / present;
}

}  // namespace

HeldOut summarise(const Table& table, const std::vector<Guesses>& guesses, Metric metric,
                  const std::string& group, const std::optional<StandIns>& stand_ins,
                  Random& random) {
  const std::size_t classes = table.classes().size();
  const Units units = units_tested(table, guesses, group);
  const std::vector<std::uint32_t> lot_of_unit = draw_lots(units.count, random);
  const auto tallied = [&](Labels Guesses::*source) {
    std::vector<Guess> outcomes;
    for (const Guesses& part : guesses) {
      for (std::size_t i = 0; i < (part.*source).size(); ++i) {
        const std::uint32_t row = part.rows[i];
        outcomes.push_back(
            {lot_of_unit[units.of_row[row]], table.labels()[row], (part.*source)[i]});
      }
    }
    return LotTallies(std::move(outcomes), classes);
  };
  const auto [score, baseline, variance, gain_variance] =
      bootstrap(tallied(&Guesses::predicted), tallied(&Guesses::with_all_features),
                std::min(units.count, most_lots), metric, random);

  std::vector<FitScore> scores;
  std::vector<FitScore> gains;
  for (const Guesses& part : guesses) {
    const Labels truth = Sample{table, part.rows}.labels();
    const double weight = static_cast<double>(truth.size()) / static_cast<double>(units.rows);
    scores.push_back({score_of(metric, truth, part.predicted, classes), weight});
    if (part.with_all_features.empty()) continue;
    gains.push_back(
        {scores.back().value - score_of(metric, truth, part.with_all_features, classes), weight});
  }
  const double z = critical_value(units.count);
  const double most_rows = rows_worth(units, metric);
  const double spread = score * (1 - score);
  const double rows =
      std::min(variance > 0 ? spread / variance : static_cast<double>(units.count), most_rows);
  HeldOut held_out{
      .metric = metric,
      .rows = units.rows,
      .score =
          wilson(score, rows / widening(scores, spread / std::max(rows, 1.0), units, stand_ins), z),
      .classes = table.classes()};
  if (!gains.empty()) {
    const double gain = score - baseline;
    // As if the two differed on one more row (Agresti and Min, 2005), since they may on none.
    const double padded = gain_variance + 1 / (most_rows * most_rows);
    const double reach =
        units.count < 2 ? 2.0 : z * std::sqrt(padded * widening(gains, padded, units, stand_ins));
    held_out.all_features_score = baseline;
    held_out.gain = {gain, std::max(gain - reach, -1.0), std::min(gain + reach, 1.0)};
  }
  add_counts(table, guesses, held_out);
  add_chance(held_out);
  return held_out;
}

}  // namespace swarmsift
