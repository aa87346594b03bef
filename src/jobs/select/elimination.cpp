#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>

#include "core/numbers.hpp"
#include "estimators/algebra.hpp"
#include "jobs/select/orders.hpp"
#include "swarmsift/random.hpp"

namespace swarmsift {
namespace {

using Floats = Points<float>;

// More classes get random codes of this length, which keep their distances nearly alike.
constexpr std::size_t most_outputs = 48;
// The share of the columns that each round keeps.
constexpr double kept_of_thousands = 0.6;
constexpr double kept_of_many = 0.8;
constexpr double kept_of_few = 0.93;
constexpr std::size_t many_columns = 100;
// A strong column that has a large share of the kernel gains nothing by more, and would look
// worthless.
constexpr double least_total_variance = 8;
// Of conjugate gradients, in the first round and in each later one.
constexpr int first_steps = 20;
constexpr int later_steps = 6;

std::span<float> span_of(Floats& matrix, std::size_t column) {
  return {matrix.column(column), matrix.count()};
}
std::span<const float> span_of(const Floats& matrix, std::size_t column) {
  return {matrix.column(column), matrix.count()};
}

/// A number, or centred indicators of the classes. Two classes need only one.
Floats outputs_of(const Target& target) {
  if (target.is_numeric()) {
    Floats output = zero_points<float>(target.size(), 1);
    std::ranges::copy(standardised(target), output.column(0));
    return output;
  }
  const std::size_t classes = target.class_counts().size();
  Floats outputs =
      zero_points<float>(target.size(), classes == 2 ? 1 : std::min(classes, most_outputs));
  Random random(0);
  for (std::size_t output = 0; output < outputs.columns(); ++output) {
    std::vector<double> code(classes);
    double mean = 0;
    for (std::size_t label = 0; label < classes; ++label) {
      code[label] = classes > most_outputs ? random.normal() : label == output ? 1 : 0;
      mean += code[label] * static_cast<double>(target.class_counts()[label]) /
              static_cast<double>(target.size());
    }
    std::ranges::transform(target.labels(), outputs.column(output), [&](std::uint32_t label) {
      return static_cast<float>(code[label] - mean);
    });
  }
  return outputs;
}

/// Improves `weights` toward the solution of (gram + penalty · I) weights = outputs, by conjugate
/// gradients. Each round of an elimination starts from the last one's, and so needs few steps.
void solve_ridge(const Floats& gram, float penalty, const Floats& outputs, int most_steps,
                 Floats& weights) {
  constexpr float tolerance = 0.02F;
  const auto apply = [&](const Floats& vectors) {
    Floats product = multiply(gram, vectors);
    for (std::size_t c = 0; c < product.columns(); ++c) {
      for (std::size_t i = 0; i < product.count(); ++i)
        product.column(c)[i] += penalty * vectors.column(c)[i];
    }
    return product;
  };
  Floats residuals = apply(weights);
  std::vector<float> squares(outputs.columns());
  float enough = 0;
  for (std::size_t c = 0; c < outputs.columns(); ++c) {
    std::ranges::transform(span_of(outputs, c), span_of(residuals, c), residuals.column(c),
                           std::minus<>());
    squares[c] = dot(span_of(residuals, c), span_of(residuals, c));
    enough += tolerance * tolerance * dot(span_of(outputs, c), span_of(outputs, c));
  }
  Floats directions = residuals;
  for (int step = 0;
       step < most_steps && std::accumulate(squares.begin(), squares.end(), 0.0F) > enough;
       ++step) {
    const Floats images = apply(directions);
    for (std::size_t c = 0; c < outputs.columns(); ++c) {
      const float curvature = dot(span_of(directions, c), span_of(images, c));
      if (!(curvature > 1e-20F)) continue;
      const float length = squares[c] / curvature;
      float* direction = directions.column(c);
      float* residual = residuals.column(c);
      for (std::size_t i = 0; i < outputs.count(); ++i) {
        weights.column(c)[i] += length * direction[i];
        residual[i] -= length * images.column(c)[i];
      }
      const float square = dot(span_of(residuals, c), span_of(residuals, c));
      const float carried = square / std::exchange(squares[c], square);
      for (std::size_t i = 0; i < outputs.count(); ++i)
        direction[i] = residual[i] + carried * direction[i];
    }
  }
}

/// Gives each of the chosen columns the sum of the values of those that encode its feature.
std::vector<double> summed_by_feature(std::vector<double> values, const Columns& columns,
                                      const Order& chosen) {
  std::map<std::uint32_t, double> sums;
  for (std::size_t i = 0; i < chosen.size(); ++i) sums[columns.owners[chosen[i]]] += values[i];
  for (std::size_t i = 0; i < chosen.size(); ++i) values[i] = sums[columns.owners[chosen[i]]];
  return values;
}

/// The chosen columns as the RBF kernel takes them: each over the root of its entry in `variances`,
/// with γ = 1 / their summed variance.
Floats scaled_cells(const Columns& columns, const std::vector<double>& variances,
                    std::span<const std::uint32_t> chosen) {
  double total = 0;
  for (const std::uint32_t c : chosen)
    total += dot(columns[c], columns[c]) / static_cast<double>(columns.rows()) / variances[c];
  Floats cells;
  cells.reshape(columns.rows(), chosen.size());
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    const auto factor = static_cast<float>(
        rbf_scale(1 / std::max(total, least_total_variance) / variances[chosen[i]]));
    std::ranges::transform(columns[chosen[i]], cells.column(i),
                           [factor](float cell) { return factor * cell; });
  }
  return cells;
}

/// Fills each column of `out` with the kernel between one row, from `first` on, and all the rows.
void fill_kernel(const Floats& rows, Kernel kernel, std::size_t first, Floats& out) {
  std::vector<const float*> queries;
  std::vector<float*> places;
  for (std::size_t i = 0; i < out.columns(); ++i) {
    queries.push_back(rows.column(0) + first + i);
    places.push_back(out.column(i));
  }
  kernel_rows(rows, kernel, queries, rows.stride(), places.data());
}

// With the fit's weights a, the worth of column k is −Σᵢⱼ Gᵢⱼ (xᵢₖ − xⱼₖ)², where Gᵢⱼ = (aᵢ · aⱼ)
// Kᵢⱼ. That is twice xₖᵀ (G − diag(G·1)) xₖ, so one matrix product gives it for all k. It spoils
// `gram`.
std::vector<double> worths_of(const Floats& cells, const Floats& weights, Floats& gram) {
  const std::size_t rows = cells.count();
  constexpr std::size_t block = 8;
  Floats agreement;
  std::vector<float> sums(rows);
  for (std::size_t row = 0; row < rows; ++row) {
    if (row % block == 0) {
      agreement.reshape(rows, std::min(block, rows - row));
      fill_kernel(weights, Kernel::linear, row, agreement);
    }
    float* products = gram.column(row);
    const float* factors = agreement.column(row % block);
    for (std::size_t other = 0; other < rows; ++other) {
      products[other] *= factors[other];
      sums[other] += products[other];
    }
  }
  for (std::size_t row = 0; row < rows; ++row) gram.column(row)[row] -= sums[row];
  const Floats pulls = multiply(gram, cells);
  std::vector<double> worths(cells.columns());
  for (std::size_t c = 0; c < worths.size(); ++c)
    worths[c] = dot(span_of(pulls, c), span_of(cells, c));
  return worths;
}

}  // namespace

Order kernel_order(const Columns& columns, KernelRidge ridge, const Allowance& allowance) {
  const Floats outputs = outputs_of(columns.target);
  Floats weights = zero_points<float>(outputs.count(), outputs.columns());
  Floats gram;
  gram.reshape(columns.rows(), columns.rows());
  Order order = positions_below(columns.count());
  std::vector<double> variances;
  variances.reserve(order.size());
  for (const std::uint32_t c : order)
    variances.push_back(dot(columns[c], columns[c]) / static_cast<double>(columns.rows()) + 1e-20);
  variances = summed_by_feature(variances, columns, order);
  if (!ridge.standardises) std::ranges::fill(variances, mean_of(variances));
  for (std::size_t left = order.size(); left > columns.pinned + 1;) {
    allowance.throw_if_cancelled();
    const Order before(order.begin(), order.begin() + static_cast<std::ptrdiff_t>(left));
    const Floats cells = scaled_cells(columns, variances, before);
    fill_kernel(cells, Kernel::rbf, 0, gram);
    solve_ridge(gram, static_cast<float>(ridge.penalty), outputs,
                left == order.size() ? first_steps : later_steps, weights);
    std::vector<double> worths =
        summed_by_feature(worths_of(cells, weights, gram), columns, before);
    for (std::size_t i = 0; i < left && ridge.minds_costs; ++i)
      worths[i] = columns.per_cost(worths[i], before[i]);
    std::ranges::transform(columns.order_by(worths), order.begin(),
                           [&](auto place) { return before[place]; });
    const double kept = (left > 10 * many_columns ? kept_of_thousands
                         : left > many_columns    ? kept_of_many
                                                  : kept_of_few) *
                        static_cast<double>(left);
    left = std::min(left - 1, static_cast<std::size_t>(std::ceil(kept)));
  }
  return order;
}

}  // namespace swarmsift
