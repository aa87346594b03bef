#include "jobs/rules/draft.hpp"

namespace swarmsift::rules {

std::size_t Draft::condition_count() const {
  std::size_t count = 0;
  for (const DraftRule& rule : rules) count += rule.clauses.size();
  return count;
}

std::size_t Draft::errors(const TrainingSet& set, const RowSet& rows) const {
  RowSet left = rows;
  std::size_t right = 0;
  for (const DraftRule& rule : rules) {
    right += (left & rule.covered).count_with(set.classes[rule.label]);
    left -= rule.covered;
  }
  return rows.count() - right - left.count_with(set.classes[default_label]);
}

Walk::Walk(const Draft& draft, const TrainingSet& set, RowSet rows)
    : set_(&set), reaching_(std::move(rows)) {
  std::vector<RowSet> right(draft.rules.size() + 1);
  right.back() = set.classes[draft.default_label];
  for (std::size_t position = draft.rules.size(); position-- > 0;) {
    const DraftRule& rule = draft.rules[position];
    right[position] =
        (right[position + 1] - rule.covered) | (set.classes[rule.label] & rule.covered);
  }
  right_ = std::make_shared<const std::vector<RowSet>>(std::move(right));
}

Request Walk::examples(std::uint32_t label, std::size_t next) const {
  const RowSet& right = (*right_)[next];
  const RowSet& members = set_->classes[label];
  return {.positives = (reaching_ & members) - right, .negatives = (reaching_ & right) - members};
}

double Walk::gain(const DraftRule& rule, std::size_t next) const {
  const RowSet decided = reaching_ & rule.covered;
  return static_cast<double>(decided.count_with(set_->classes[rule.label])) -
         static_cast<double>(decided.count_with((*right_)[next]));
}

std::uint32_t most_frequent(const TrainingSet& set, const RowSet& rows) {
  std::uint32_t best = 0;
  std::pair<std::size_t, std::size_t> most;
  for (std::uint32_t label = 0; label < set.classes.size(); ++label) {
    const std::pair count(rows.count_with(set.classes[label]), set.classes[label].count());
    if (count <= most) continue;
    most = count;
    best = label;
  }
  return best;
}

}  // namespace swarmsift::rules
