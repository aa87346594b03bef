#include "estimators/knn/knn.hpp"

#include <array>

#include "estimators/machine.hpp"
#include "estimators/svm/vector_loops.hpp"

namespace swarmsift {
namespace {

constexpr std::size_t queries_at_once = 16;

// Floats are finest near zero, so cells are measured from the first training row.
Points<float> points_of(const Matrix& rows, const Matrix& training) {
  Points<float> points;
  points.reshape(rows.rows(), rows.columns());
  for (std::size_t c = 0; c < rows.columns(); ++c) {
    std::ranges::transform(rows.column(c), points.column(c),
                           [origin = training(0, c)](double cell) {
                             return static_cast<float>(std::clamp(cell - origin, -1e15, 1e15));
                           });
  }
  return points;
}

void add_vote(const Target& target, const Rows& nearest, std::vector<double>& votes,
              Predictions& said) {
  double total = 1e-300;
  std::ranges::fill(votes, 0.0);
  for (const std::uint32_t row : nearest) {
    total += target.weight(row);
    votes[target.labels()[row]] +=
        target.weight(row) * (target.is_numeric() ? target.values()[row] : 1);
  }
  if (target.is_numeric()) return said.values.push_back(votes[0] / total);
  // A score is the log of the votes, with one more that all the classes share.
  const double unit = static_cast<double>(nearest.size() * votes.size()) / total;
  for (const double vote : votes)
    said.scores.push_back(vote > 0 ? static_cast<float>(std::log(1 + unit * vote)) : 0);
  said.labels.push_back(
      static_cast<std::uint32_t>(std::ranges::max_element(votes) - votes.begin()));
}

class KnnEstimator final : public Estimator {
 public:
  explicit KnnEstimator(std::optional<std::size_t> neighbours) : neighbours_(neighbours) {}

  Machine train(const Examples& examples, const Parameters& parameters,
                const Allowance& /*allowance*/) const override {
    const Target& given = examples.target;
    std::vector<double> weights(given.size());
    for (std::size_t row = 0; row < weights.size(); ++row) weights[row] = examples.weight(row);
    const Target target =
        given.is_numeric() ? given : Target(given.labels(), given.class_count(), weights);
    return {StoredNeighbours{examples.rows, target, std::min(count_of(parameters), given.size())}};
  }

  std::vector<Tunable> tunables(const Examples& /*examples*/) const override {
    return {{static_cast<double>(count_of({})), {0, 5}, neighbours_.has_value()}};
  }

  void set(const Parameters& parameters, EstimatorSettings& settings) const override {
    settings.estimator.neighbours = count_of(parameters);
  }

 private:
  std::size_t count_of(const Parameters& parameters) const {
    if (parameters.empty()) return neighbours_.value_or(default_neighbours);
    return static_cast<std::size_t>(std::max(std::round(parameters[0]), 1.0));
  }

  std::optional<std::size_t> neighbours_;
};

}  // namespace

Predictions apply_machine(const StoredNeighbours& machine, const Matrix& rows,
                          const Allowance& allowance) {
  const Points<float> points = points_of(machine.rows, machine.rows);
  const Points<float> queries = points_of(rows, machine.rows);
  Points<float> distances;
  distances.reshape(points.count(), queries_at_once);
  Rows nearest(machine.neighbours);
  std::vector<double> votes(std::max<std::size_t>(machine.target.class_count(), 1));
  Predictions said;
  for (std::size_t first = 0; first < rows.rows(); first += queries_at_once) {
    allowance.throw_if_cancelled();
    const std::size_t count = std::min(queries_at_once, rows.rows() - first);
    std::array<const float*, queries_at_once> block{};
    std::array<float*, queries_at_once> places{};
    for (std::size_t i = 0; i < count; ++i) {
      block[i] = queries.column(0) + first + i;
      places[i] = distances.column(i);
    }
    squared_distances(points, {block.data(), count}, queries.stride(), places.data());
    for (std::size_t i = 0; i < count; ++i) {
      find_lowest(places[i], points.count(), nearest);
      add_vote(machine.target, nearest, votes, said);
    }
  }
  return said;
}

std::shared_ptr<const Estimator> knn_estimator(std::optional<std::size_t> neighbours) {
  return std::make_shared<KnnEstimator>(neighbours);
}

}  // namespace swarmsift
