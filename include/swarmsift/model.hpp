#pragma once

#include <string>
#include <variant>

#include "swarmsift/explanation.hpp"
#include "swarmsift/fuzzy.hpp"
#include "swarmsift/rule_model.hpp"
#include "swarmsift/scoring.hpp"
#include "swarmsift/table.hpp"

namespace swarmsift {

/// Anything that `predict` can apply and a model file can hold.
using Model = std::variant<
    // One for each kind of model file.
    FuzzyModel, RuleModel, EstimatorModel>;

const Schema& schema_of(const Model& model);

/// Positions in the schema's classes. The table's features are matched by name.
Labels predict(const Model& model, const Table& table);

/// For a regression. Throws InputError for any other model.
std::vector<double> predict_values(const Model& model, const Table& table);

/// Row by row, one for each of the schema's classes. Throws InputError if the model has no
/// calibration.
std::vector<double> predict_probabilities(const Model& model, const Table& table);

/// The rule that decides each row. Throws InputError for an estimator, which has no rules.
Explanation explain(const Model& model, const Table& table);

/// The text of a model file: one JSON object with a format version.
std::string model_to_json(const Model& model);
/// Throws InputError, naming `source`, unless the text is a whole and consistent model.
Model model_from_json(const std::string& text, const std::string& source = "the model");

/// Replaces the file atomically.
void save_model(const Model& model, const std::string& path);
Model load_model(const std::string& path);

}  // namespace swarmsift
