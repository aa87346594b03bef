#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "estimators/svm/svm.hpp"
#include "swarmsift/random.hpp"

namespace swarmsift {

/// Each class is a normal cloud of unit spread, around a random centre.
struct Clouds {
  std::size_t rows = 120;
  std::size_t columns = 4;
  std::size_t classes = 2;
  /// The spread of the centres. At 0 the labels are random.
  double separation = 1.0;
  /// If not 0, cells are rounded to multiples of this, which makes duplicate rows.
  double grain = 0.0;
  std::size_t folds = 5;
  std::uint64_t seed = 1;
};

struct Example {
  Matrix rows;
  Labels labels;
  std::vector<std::uint32_t> folds;
  std::size_t class_count = 0;
  SvmParameters parameters;

  SvmTask task() const { return {rows, labels, class_count, parameters}; }
  Predictions validate(Engine engine, const Allowance& allowance = {}) const {
    return cross_validate(task(), folds, engine, allowance);
  }
};

inline Example make_example(const Clouds& clouds, Kernel kernel = Kernel::rbf, double cost = 10.0) {
  Random random(clouds.seed);
  std::vector<double> centres(clouds.classes * clouds.columns);
  for (double& centre : centres) centre = clouds.separation * random.normal();
  Example example{.rows = Matrix(clouds.rows, clouds.columns),
                  .class_count = clouds.classes,
                  .parameters = {kernel, cost, 0.5 / static_cast<double>(clouds.columns)}};
  for (std::size_t row = 0; row < clouds.rows; ++row) {
    const std::size_t label = random.below(clouds.classes);
    example.labels.push_back(static_cast<std::uint32_t>(label));
    example.folds.push_back(static_cast<std::uint32_t>(row % clouds.folds));
    for (std::size_t column = 0; column < clouds.columns; ++column) {
      const double cell = random.normal(centres[label * clouds.columns + column]);
      example.rows(row, column) =
          clouds.grain > 0.0 ? clouds.grain * std::round(cell / clouds.grain) : cell;
    }
  }
  return example;
}

/// One column, with the given cells and labels.
inline Example line_example(const std::vector<double>& cells, const Labels& labels,
                            const std::vector<std::uint32_t>& folds, std::size_t class_count) {
  Example example{Matrix(cells.size(), 1), labels, folds, class_count, {Kernel::linear, 100.0}};
  std::ranges::copy(cells, example.rows.column(0).begin());
  return example;
}

inline void change_units(Matrix& rows, double factor, double shift = 0.0) {
  for (std::size_t column = 0; column < rows.columns(); ++column) {
    for (double& cell : rows.column(column)) cell = factor * cell + shift;
  }
}

inline std::size_t count_differences(const Labels& left, const Labels& right) {
  std::size_t count = 0;
  for (std::size_t row = 0; row < left.size(); ++row) count += left[row] != right.at(row) ? 1 : 0;
  return count;
}

inline double accuracy_of(const Labels& predicted, const Labels& truth) {
  return 1.0 - static_cast<double>(count_differences(predicted, truth)) /
                   static_cast<double>(truth.size());
}

}  // namespace swarmsift
