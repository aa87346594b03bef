#include "data/predictions.hpp"

#include <algorithm>

#include "core/numbers.hpp"

namespace swarmsift {
namespace {

template <class Cell>
std::vector<Cell> lines_at(const std::vector<Cell>& cells, std::size_t rows,
                           const Rows& positions) {
  std::vector<Cell> taken;
  if (cells.empty()) return taken;
  const std::size_t width = cells.size() / rows;
  taken.reserve(width * positions.size());
  for (const std::size_t row : positions)
    taken.insert(taken.end(), &cells[row * width], &cells[row * width] + width);
  return taken;
}

}  // namespace

Predictions Predictions::of_scores(std::vector<float> scores, std::size_t class_count) {
  Labels labels(scores.size() / class_count);
  for (std::size_t row = 0; row < labels.size(); ++row) {
    const float* first = &scores[row * class_count];
    labels[row] = static_cast<std::uint32_t>(std::max_element(first, first + class_count) - first);
  }
  return {.labels = std::move(labels), .scores = std::move(scores)};
}

Predictions Predictions::at(const Rows& positions) const {
  return {items_at(labels, positions), items_at(margins, positions), items_at(values, positions),
          lines_at(scores, size(), positions), lines_at(probabilities, size(), positions)};
}

void Predictions::append(const Predictions& more) {
  const auto join = [](auto& own, const auto& other) {
    own.insert(own.end(), other.begin(), other.end());
  };
  join(labels, more.labels);
  join(margins, more.margins);
  join(values, more.values);
  join(scores, more.scores);
  join(probabilities, more.probabilities);
}

}  // namespace swarmsift
