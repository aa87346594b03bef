#pragma once

#include "jobs/report.hpp"
#include "swarmsift/validation.hpp"

namespace swarmsift {

inline std::string seen_rows_warning(const ScoreFormat& format) {
  return "(" + format.flattery() + " for new rows, since the search saw these)";
}

/// The keys for a baseline's score and for the gain over it.
struct BaselineKeys {
  std::string score = "all_features_score";
  std::string gain = "gain";
};

/// Adds `held_out` and `runs` to a result.
void add_assessment(const Assessment& assessment, Json& result, const BaselineKeys& keys = {});

/// The lines that lead a result: the held-out figure, what it is beside, and whether it is any
/// good. Without an estimate they say that there is none.
Paragraph describe_held_out(const Json& result);

/// Appends the classes if there is an estimate, and the runs if there are several. `unit` is what a
/// record's size counts, such as "features".
void append_assessment(const Json& result, const std::string& unit, Document& document);

/// Appends the plots of the predictions and the scores by split, if the result has a held-out
/// estimate.
void append_held_out_plots(const Json& result, Document& document);

/// The held-out score and its interval, as a plot shows them.
plot::Reading held_out_reading(const Json& held_out);

}  // namespace swarmsift
