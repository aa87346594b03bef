#include "estimators/knn/knn.hpp"

#include "estimators/knn/nearest.hpp"
#include "estimators/machine.hpp"

namespace swarmsift {
namespace {

Target with_class_weights(const Examples& examples) {
  const Target& given = examples.target;
  if (given.is_numeric()) return given;
  std::vector<double> weights(given.size());
  for (std::size_t row = 0; row < weights.size(); ++row) weights[row] = examples.weight(row);
  return {given.labels(), given.class_count(), std::move(weights)};
}

Predictions vote_of_nearest(const Matrix& known, const Target& target, const Matrix& new_rows,
                            const Folds& folds, std::size_t neighbours,
                            const Allowance& allowance) {
  Predictions said;
  std::vector<double> votes(std::max<std::size_t>(target.class_count(), 1));
  visit_nearest(
      known, new_rows, folds, neighbours, allowance, [&](std::span<const std::uint32_t> nearest) {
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
      });
  return said;
}

class KnnEstimator final : public Estimator {
 public:
  explicit KnnEstimator(std::optional<std::size_t> neighbours) : neighbours_(neighbours) {}

  Machine train(const Examples& examples, const Parameters& parameters,
                const Allowance& /*allowance*/) const override {
    return {StoredNeighbours{examples.rows, with_class_weights(examples),
                             std::min(count_of(parameters), examples.target.size())}};
  }

  Predictions cross_val_predict(const Examples& examples, const Parameters& parameters,
                                const Folds& folds, const Allowance& allowance) const override {
    return vote_of_nearest(examples.rows, with_class_weights(examples), {}, folds,
                           count_of(parameters), allowance);
  }

  std::vector<Tunable> tunables(const Examples& /*examples*/) const override {
    return {{static_cast<double>(count_of({})), {0, 4}, neighbours_.has_value()}};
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
  return vote_of_nearest(machine.rows, machine.target, rows,
                         folds_for_new_rows(machine.rows.rows(), rows.rows()), machine.neighbours,
                         allowance);
}

std::shared_ptr<const Estimator> knn_estimator(std::optional<std::size_t> neighbours) {
  return std::make_shared<KnnEstimator>(neighbours);
}

}  // namespace swarmsift
