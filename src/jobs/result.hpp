#pragma once

#include <string>

#include "io/json/json.hpp"

namespace swarmsift {

inline constexpr int newest_result_format = 2;

/// The oldest format that can hold the result.
int format_of(const Json& result);

/// A job's own report, for a terminal. It leaves out the notes, which the job has printed.
std::string result_text(const Json& result);
/// The report with notes and plots, as an HTML page. A saved result gives the same page.
std::string result_page(const Json& result);

struct SavedResult {
  Json json;
  /// With the notes.
  std::string text;
  std::string page;
};

/// Takes what `--json` printed. Throws InputError naming `source` if it is anything else.
SavedResult open_result(const std::string& text, const std::string& source);

}  // namespace swarmsift
