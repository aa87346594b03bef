#include "data/rounds.hpp"

#include <algorithm>
#include <cmath>

#include "core/numbers.hpp"
#include "core/wording.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

void add_round(Folds folds, const std::vector<std::uint32_t>& units, Rounds& rounds) {
  std::vector<bool> is_trained(std::size_t{1} + std::ranges::max(units));
  for (std::size_t i = 0; i < folds.size(); ++i) {
    if (folds[i] == no_fold) is_trained[units[i]] = true;
  }
  for (std::size_t i = 0; i < folds.size(); ++i) {
    if (folds[i] == 0 && is_trained[units[i]]) folds[i] = unused_row;
  }
  if (fold_count(folds) > 0 && std::ranges::count(folds, no_fold) > 0)
    rounds.push_back(std::move(folds));
}

}  // namespace

Rounds forward_rounds(const View& sample, std::size_t count, double first,
                      const std::string& group) {
  const std::vector<double> times = items_at(sample.table.data().times, sample.rows);
  std::vector<double> sorted = times;
  std::ranges::sort(sorted);
  const auto second = std::ranges::upper_bound(sorted, sorted.front());
  if (second == sorted.end()) {
    throw InputError(
        "--time has too few different times: some rows that are to be split all have one. Give "
        "finer times, or --validate holdout.");
  }
  count = std::min(count, sorted.size());
  std::vector<double> starts;
  for (std::size_t period = 0; period < count; ++period) {
    const double share =
        first + (1 - first) * static_cast<double>(period) / static_cast<double>(count);
    const auto place = static_cast<std::size_t>(share * static_cast<double>(sorted.size()) + 1e-9);
    starts.push_back(std::max(sorted[std::min(place, sorted.size() - 1)], *second));
  }
  starts.push_back(HUGE_VAL);

  const std::vector<std::uint32_t> units = units_of(sample, group);
  Rounds rounds;
  for (std::size_t period = 0; period < count; ++period) {
    Folds folds;
    for (const double time : times)
      folds.push_back(time < starts[period] ? no_fold : time < starts[period + 1] ? 0 : unused_row);
    add_round(std::move(folds), units, rounds);
  }
  if (rounds.empty()) {
    throw InputError(
        group.empty()
            ? "every later row is a copy of an earlier one, so --time leaves none to test."
            : "every later row's group has earlier rows too, so none is left to test. Drop "
              "--group or --time.");
  }
  return rounds;
}

Rounds rounds_from_columns(const View& sample, const std::vector<std::string>& columns,
                           const std::string& group) {
  const std::vector<std::uint32_t> units = units_of(sample, group);
  Rounds rounds;
  for (const std::string& name : columns) {
    const Column& column = sample.table.set_aside(name);
    Folds roles;
    for (const std::string& category : column.categories) {
      const std::string word = lower_case(category);
      roles.push_back(word == "train" ? no_fold : word == "test" ? 0 : unused_row);
    }
    Folds folds;
    for (const std::uint32_t row : sample.rows)
      folds.push_back(roles.at(static_cast<std::size_t>(column.cells[row])));
    add_round(std::move(folds), units, rounds);
  }
  if (rounds.empty()) {
    throw InputError(
        "none of --splits has both rows to train on and rows to test. Mark them 'train' and "
        "'test'.");
  }
  return rounds;
}

}  // namespace swarmsift
