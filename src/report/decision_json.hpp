#pragma once

#include <string>

#include "json/json.hpp"
#include "swarmsift/coverage.hpp"

namespace swarmsift {

/// The keys that every kind of rule has in a result, and its default class too.
inline Json decision_json(const std::string& label, const std::string& text,
                          const Coverage& coverage) {
  const auto rows = static_cast<double>(coverage.rows);
  return {{"class", label},
          {"text", text},
          {"rows", coverage.rows},
          {"precision", rows > 0 ? Json(static_cast<double>(coverage.correct) / rows) : Json()}};
}

}  // namespace swarmsift
