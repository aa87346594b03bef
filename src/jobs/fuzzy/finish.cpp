#include "jobs/fuzzy/finish.hpp"

#include <algorithm>
#include <map>

#include "jobs/fuzzy/inference.hpp"

namespace swarmsift::fuzzy {
namespace {

FuzzyPartition partition_of(const Discretisation& input, const std::vector<Span>& spans,
                            double overlap) {
  FuzzyPartition partition{.fill = input.fill};
  for (const Span& span : spans) {
    const double low = input.cut_points[span.from];
    const double high = input.cut_points[span.to];
    const double margin = (high / 2 - low / 2) * (1 - overlap);
    const double tolerance = std::min(margin, (high / 2 - low / 2) * overlap) / 20;
    partition.ramps.push_back(
        {round_within(low + margin, tolerance), round_within(high - margin, tolerance)});
  }
  return partition;
}

// Removes from a condition the terms or categories that the literal rules out.
void narrow(FuzzyCondition& condition, const Literal& literal, const Discretisation& input,
            const std::vector<Span>& spans) {
  if (literal.is_numeric()) {
    const auto last_below = std::ranges::find(spans, literal.ramp) - spans.begin();
    std::erase_if(condition.terms,
                  [&](std::uint32_t term) { return (term > last_below) != literal.above; });
    return;
  }
  const auto holds = [&](std::uint8_t level) { return ((literal.levels >> level) & 1U) != 0; };
  std::erase_if(condition.terms, [&](std::uint32_t term) { return !holds(input.levels[term]); });
  condition.or_missing = holds(input.levels.back());
}

Finished name_terms(const Draft& draft, const std::vector<Discretisation>& inputs, double overlap,
                    const Table& table) {
  const std::vector<std::vector<Span>> spans = ramps_of(draft.rules, inputs.size());
  std::map<std::uint32_t, std::uint32_t> input_of_feature;
  for (const DraftRule& rule : draft.rules) {
    for (const Literal& literal : rule.literals) {
      input_of_feature[inputs[literal.input].feature] = literal.input;
    }
  }
  Finished finished{.model = {.default_label = draft.default_label,
                              .default_certainty = draft.default_certainty}};
  FuzzyModel& model = finished.model;
  for (const DraftRule& rule : draft.rules) model.rules.push_back({.label = rule.label});
  for (const auto& [feature, index] : input_of_feature) {
    const Discretisation& input = inputs[index];
    FuzzyCondition whole{.feature = static_cast<std::uint32_t>(finished.features.size())};
    const std::size_t terms =
        input.is_numeric() ? spans[index].size() + 1 : input.levels.size() - 1;
    for (std::uint32_t term = 0; term < terms; ++term) whole.terms.push_back(term);
    for (std::size_t r = 0; r < draft.rules.size(); ++r) {
      std::optional<FuzzyCondition> condition;
      for (const Literal& literal : draft.rules[r].literals) {
        if (literal.input != index) continue;
        narrow(condition ? *condition : condition.emplace(whole), literal, input, spans[index]);
      }
      if (condition) model.rules[r].conditions.push_back(std::move(*condition));
    }
    finished.features.push_back(feature);
    model.partitions.push_back(partition_of(input, spans[index], overlap));
  }
  model.schema = schema_of(table, finished.features);
  return finished;
}

void grade_rules(Finished& finished, const Evidence& evidence, bool tempers) {
  const View& training = evidence.sample;
  const Labels labels = training.labels();
  const std::vector<std::size_t> counts = training.class_counts();
  const std::size_t classes = evidence.class_count();
  std::vector<double> weights = evidence.weights;
  for (std::size_t c = 0; tempers && c < counts.size(); ++c)
    weights[c] = tempered(weights[c], counts[c]);
  const Inference inference(finished.model, training, finished.features);
  for (FuzzyRule& rule : finished.model.rules) {
    double own = 0;
    double total = 0;
    for (std::size_t row = 0; row < labels.size(); ++row) {
      const double beta = weights[labels[row]] * inference.membership(rule, row);
      total += beta;
      if (labels[row] == rule.label) own += beta;
    }
    rule.certainty = std::round(1000 * certainty_grade(own, total, classes)) / 1000;
  }
}

}  // namespace

std::vector<std::uint32_t> Finished::deciding_rules(const View& sample) const {
  return Inference(model, sample, features).deciding_rules();
}

Finished finish(const Draft& draft, const Evidence& evidence, double overlap) {
  Finished finished = name_terms(draft, evidence.inputs, overlap, evidence.sample.table);
  grade_rules(finished, evidence, draft.is_pruned());
  std::vector<FuzzyRule>& rules = finished.model.rules;
  Draft certain = draft;
  certain.rules.clear();
  for (std::size_t index = 0; index < rules.size(); ++index) {
    if (rules[index].certainty > 0) certain.rules.push_back(draft.rules[index]);
  }
  // The terms are named afresh, since a dropped rule may have been the last to use one.
  if (certain.rules.size() < rules.size()) return finish(certain, evidence, overlap);
  std::ranges::stable_sort(
      rules, {}, [](const FuzzyRule& rule) { return std::pair(rule.label, -rule.certainty); });
  return finished;
}

}  // namespace swarmsift::fuzzy
