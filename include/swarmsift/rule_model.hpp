#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "swarmsift/explanation.hpp"
#include "swarmsift/fields.hpp"
#include "swarmsift/names.hpp"
#include "swarmsift/table.hpp"
#include "swarmsift/validation.hpp"

namespace swarmsift {

/// The first two are for numeric features, the next two for categorical ones. A missing cell meets
/// `missing` and nothing else, and a category that training never saw meets `is_not`.
enum class Relation : std::uint8_t { above, at_most, is, is_not, missing };

inline Names<Relation> names_of(Relation /*tag*/) {
  return {{">", Relation::above},
          {"<=", Relation::at_most},
          {"=", Relation::is},
          {"!=", Relation::is_not},
          {"is missing", Relation::missing}};
}

struct Condition {
  /// A position in the schema's features.
  std::uint32_t feature = 0;
  Relation relation = Relation::missing;
  /// A bound in the file's own units, or a position in the feature's categories.
  double value = 0.0;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the generated comparison.
  auto operator<=>(const Condition&) const = default;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, feature, relation, value);
  }
};

struct Rule {
  /// It covers the rows that meet all of them.
  std::vector<Condition> conditions;
  /// A position in the schema's classes.
  std::uint32_t label = 0;

  bool operator==(const Rule&) const = default;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, conditions, label);
  }
};

/// An ordered list: the first rule that covers a row decides its class.
struct RuleModel {
  /// Only the features that the rules use.
  Schema schema;
  std::vector<Rule> rules;
  /// For the rows that no rule covers.
  std::uint32_t default_label = 0;
  /// It has probabilities if it has both.
  RuleScores class_scores;
  std::optional<Calibration> calibration;
};

/// Positions in the schema's classes. The table's features are matched by name.
Labels predict(const RuleModel& model, const Table& table);
Explanation explain(const RuleModel& model, const Table& table);

/// Each rule in words, and then the default. The numbers read back as the model's exact bounds.
std::vector<std::string> rule_texts(const RuleModel& model);

}  // namespace swarmsift
