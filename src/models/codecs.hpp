#pragma once

// Each kind of model adds its own keys to a file that already holds the schema. A reader throws
// Damaged for anything that could make `predict` crash or mislead.

#include "io/json/json.hpp"
#include "swarmsift/model.hpp"

namespace swarmsift {

void write_model(const FuzzyModel& model, Json& file);
Model read_fuzzy_model(const Json& file, Schema schema);

void write_model(const RuleModel& model, Json& file);
Model read_rule_model(const Json& file, Schema schema);

void write_model(const SvmModel& model, Json& file);
Model read_svm_model(const Json& file, Schema schema);

}  // namespace swarmsift
