#include "jobs/rules/refining.hpp"

#include <algorithm>

namespace swarmsift::rules {

void Refiner::refine(Draft& draft, int most_sweeps) const {
  for (int sweeps = 0; sweeps < most_sweeps; ++sweeps) {
    const bool changed = sweep(draft);
    if (!prune(draft) && !changed) return;
  }
}

double Refiner::profit(const Walk& walk, const DraftRule& rule, std::size_t position) const {
  return walk.gain(rule, position + 1) - penalty_ * static_cast<double>(rule.clauses.size());
}

// The rules of one batch are searched as if the others had not changed, so each result is checked
// against the list as it then stands.
bool Refiner::sweep(Draft& draft) const {
  Walk walk(draft, set_, rows_);
  bool changed = false;
  for (std::size_t position = 0; position < draft.rules.size();) {
    const std::size_t end = std::min(position + finder_.width, draft.rules.size());
    std::vector<Request> requests;
    Walk ahead = walk;
    for (std::size_t next = position; next < end; ++next) {
      const DraftRule& rule = draft.rules[next];
      Request& request = requests.emplace_back(ahead.examples(rule.label, next + 1));
      request.heuristic = Heuristic::gain(penalty_);
      request.start = rule.clauses;
      ahead.pass(rule);
    }
    for (Found& found : finder_.find(std::move(requests))) {
      DraftRule& rule = draft.rules[position];
      DraftRule rival{std::move(found.clauses), rule.label, std::move(found.covered)};
      if (rival.clauses != rule.clauses &&
          profit(walk, rival, position) >= profit(walk, rule, position)) {
        rule = std::move(rival);
        changed = true;
      }
      walk.pass(rule);
      ++position;
    }
  }
  return changed;
}

bool Refiner::prune(Draft& draft) const {
  const std::size_t before = draft.rules.size();
  for (std::size_t size = before + 1; draft.rules.size() < size;) {
    size = draft.rules.size();
    Walk walk(draft, set_, rows_);
    std::vector<DraftRule> kept;
    for (std::size_t position = 0; position < size; ++position) {
      DraftRule& rule = draft.rules[position];
      if (profit(walk, rule, position) <= 0) continue;
      // A rule with no condition left ends the list, and the default takes over from it.
      if (rule.clauses.empty()) break;
      walk.pass(rule);
      kept.push_back(std::move(rule));
    }
    draft.rules = std::move(kept);
    choose_default(draft);
  }
  return draft.rules.size() < before;
}

void Refiner::drop_weakest(Draft& draft, std::size_t count) const {
  for (; count > 0 && !draft.rules.empty(); --count) {
    Walk walk(draft, set_, rows_);
    std::vector<double> profits;
    for (const DraftRule& rule : draft.rules) {
      profits.push_back(profit(walk, rule, profits.size()));
      walk.pass(rule);
    }
    draft.rules.erase(draft.rules.begin() +
                      (std::min_element(profits.begin(), profits.end()) - profits.begin()));
    choose_default(draft);
  }
}

void Refiner::choose_default(Draft& draft) const {
  RowSet left = rows_;
  for (const DraftRule& rule : draft.rules) left -= rule.covered;
  draft.default_label = most_frequent(set_, left);
}

}  // namespace swarmsift::rules
