#pragma once

// Each kind of model adds its own keys to a file that already holds the schema. A reader throws
// Damaged for anything that could make `predict` crash or mislead.

#include "io/json/json.hpp"
#include "swarmsift/model.hpp"

namespace swarmsift {

Json calibration_json(const Calibration& calibration);
Calibration read_calibration(const Json& json, const Schema& schema);

void write_model(const FuzzyModel& model, Json& file);
Model read_fuzzy_model(const Json& file, Schema schema);

void write_model(const RuleModel& model, Json& file);
Model read_rule_model(const Json& file, Schema schema);

void write_model(const EstimatorModel& model, Json& file);
Model read_estimator_model(const Json& file, Schema schema);

}  // namespace swarmsift
