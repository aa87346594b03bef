#include "jobs/fuzzy/draft.hpp"

#include <algorithm>

namespace swarmsift::fuzzy {

Literals without(Literals literals, std::size_t index) {
  literals.erase(literals.begin() + static_cast<std::ptrdiff_t>(index));
  return literals;
}

std::size_t condition_count(const Literals& literals) {
  std::size_t count = 0;
  for (auto literal = literals.begin(); literal != literals.end(); ++literal) {
    if (std::ranges::find(literals, literal->input, &Literal::input) == literal) ++count;
  }
  return count;
}

std::vector<std::vector<Span>> ramps_of(const std::vector<DraftRule>& rules, std::size_t inputs) {
  std::vector<std::vector<Span>> ramps(inputs);
  for (const DraftRule& rule : rules) {
    for (const Literal& literal : rule.literals) {
      if (!literal.is_numeric()) continue;
      std::vector<Span>& spans = ramps[literal.input];
      const auto place = std::lower_bound(spans.begin(), spans.end(), literal.ramp);
      if (place == spans.end() || *place != literal.ramp) spans.insert(place, literal.ramp);
    }
  }
  return ramps;
}

}  // namespace swarmsift::fuzzy
