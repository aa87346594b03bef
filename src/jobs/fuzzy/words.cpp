#include "swarmsift/fuzzy.hpp"

namespace swarmsift {
namespace {

std::string condition_text(const FuzzyModel& model, const FuzzyCondition& condition) {
  std::vector<std::string> names = term_names(model, condition);
  if (condition.or_missing) names.emplace_back("(missing)");
  std::string text = model.schema.features[condition.feature].name;
  for (std::size_t i = 0; i < names.size(); ++i) text += (i == 0 ? " is " : " or ") + names[i];
  return text;
}

}  // namespace

std::vector<std::string> FuzzyPartition::term_names() const {
  const std::size_t terms = ramps.size() + 1;
  std::vector<std::string> names;
  if (terms % 2 == 1) names.emplace_back("medium");
  const std::vector<std::string> degrees{"", "very ", "extremely "};
  for (std::size_t pair = 0; pair < terms / 2; ++pair) {
    names.insert(names.begin(), degrees.at(pair) + "low");
    names.push_back(degrees.at(pair) + "high");
  }
  return names;
}

std::vector<std::string> term_names(const FuzzyModel& model, const FuzzyCondition& condition) {
  const Column& column = model.schema.features[condition.feature];
  const std::vector<std::string> numeric = model.partitions[condition.feature].term_names();
  const std::vector<std::string>& all =
      column.kind == ColumnKind::numeric ? numeric : column.categories;
  std::vector<std::string> names;
  names.reserve(condition.terms.size());
  for (const std::uint32_t term : condition.terms) names.push_back(all[term]);
  return names;
}

std::vector<std::string> rule_texts(const FuzzyModel& model) {
  std::vector<std::string> texts;
  for (const FuzzyRule& rule : model.rules) {
    std::string text;
    for (const FuzzyCondition& condition : rule.conditions) {
      text += (text.empty() ? "if " : " and ") + condition_text(model, condition);
    }
    texts.push_back(text + " then " + model.schema.classes[rule.label]);
  }
  texts.push_back("otherwise " + model.schema.classes[model.default_label]);
  return texts;
}

}  // namespace swarmsift
