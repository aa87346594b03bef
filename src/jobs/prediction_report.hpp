#pragma once

#include "jobs/report.hpp"
#include "swarmsift/validation.hpp"

// What the held-out predictions show beyond the job's own metric.

namespace swarmsift {

/// Adds `scores` to a `held_out`, with the curves of two classes or some of a regression's rows.
void add_predictions(const HeldOut& held_out, Json& json);

// These add nothing to a result that lacks the keys.

void append_other_scores(const Json& held_out, Document& document);
void append_prediction_plots(const Json& held_out, Document& document);

}  // namespace swarmsift
