#pragma once

#include <cstddef>
#include <vector>

#include "swarmsift/validation.hpp"

namespace swarmsift {

/// Counts by class, from which every metric follows.
class Tally {
 public:
  explicit Tally(std::size_t classes) : truths_(classes), guesses_(classes), hits_(classes) {}

  void add(std::uint32_t truth, std::uint32_t guess, double weight = 1.0) {
    truths_[truth] += weight;
    guesses_[guess] += weight;
    if (truth == guess) hits_[truth] += weight;
  }
  /// Balanced accuracy averages over the classes that occur, and macro-F1 also over those guessed.
  double score(Metric metric) const;

 private:
  std::vector<double> truths_;
  std::vector<double> guesses_;
  std::vector<double> hits_;
};

double score_of(Metric metric, const Labels& truth, const Labels& guesses, std::size_t classes);

/// The share of the rows that are in the most frequent class.
double majority_rate(const Table& table);

/// For balanced accuracy, weights that give every class the same total. Otherwise empty.
std::vector<double> class_weights(Metric metric, const std::vector<std::size_t>& class_counts);

}  // namespace swarmsift
