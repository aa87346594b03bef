#include "fuzzy/reviser.hpp"

namespace swarmsift::fuzzy {

Reviser::Reviser(const CodedRows& rows, const std::vector<DraftRule>& others, Contest contest,
                 std::size_t max_conditions, std::size_t most_terms, const Allowance& allowance)
    : rows_(rows),
      contest_(std::move(contest)),
      prices_(rows),
      screen_{rows, ramps_of(others, rows.features.size()), max_conditions, most_terms},
      allowance_(allowance) {
  for (const DraftRule& rule : others) prices_.admit(rule.literals);
}

void Reviser::consider(const DraftRule& rule, Memberships memberships, Offer& best) const {
  const double cost =
      contest_.loss_with({rows_, std::move(memberships), rule.label}) + prices_.of(rule.literals);
  if (cost < best.cost - least_gain) best = {rule, cost};
}

void Reviser::consider_narrowed(const DraftRule& rule, Memberships of_stem, Offer& best) const {
  rows_.restrict(rule.literals.back(), of_stem);
  consider(rule, std::move(of_stem), best);
}

std::vector<float> Reviser::gains_of(Memberships memberships, std::uint32_t label) const {
  // The grade that a rule is hoped to reach with its next literal.
  constexpr float hoped_certainty = 0.5F;
  allowance_.throw_if_cancelled();
  for (float& membership : memberships) membership *= hoped_certainty;
  return contest_.gains(memberships, label);
}

void Reviser::consider_extensions(const DraftRule& stem, Offer& best) const {
  const Memberships of_stem = rows_.memberships(stem.literals);
  const std::vector<float> gains = gains_of(of_stem, stem.label);
  for (Literals& literals : screen_.extensions(stem.literals, gains, Aim::profit)) {
    consider_narrowed({std::move(literals), stem.label}, of_stem, best);
  }
}

Offer Reviser::improve(const DraftRule& start, bool explores) const {
  Offer best;
  consider(start, rows_.memberships(start.literals), best);
  for (DraftRule rule; rule.literals != best.rule.literals;) {
    rule = best.rule;
    for (std::size_t index = 0; index < rule.literals.size(); ++index) {
      const DraftRule stem{without(rule.literals, index), rule.label};
      if (!stem.literals.empty()) consider(stem, rows_.memberships(stem.literals), best);
      if (explores) consider_extensions(stem, best);
    }
    if (explores) consider_extensions(rule, best);
  }
  return best;
}

Offer Reviser::grow(std::uint32_t label) const {
  constexpr std::size_t patience = 2;
  Offer best;
  DraftRule rule{.label = label};
  Memberships memberships(rows_.size, 1.0F);
  while (rule.literals.size() < screen_.max_conditions &&
         rule.literals.size() <= best.rule.literals.size() + patience) {
    const auto found =
        screen_.extensions(rule.literals, gains_of(memberships, label), Aim::promise);
    if (found.empty()) break;
    // The most promising cut, at its best width.
    Offer step;
    for (const Literals& literals : found) {
      if (literals.back().scale != found.front().back().scale) break;
      consider_narrowed({literals, label}, memberships, step);
    }
    rule = step.rule;
    rows_.restrict(rule.literals.back(), memberships);
    if (step.cost < best.cost) best = step;
  }
  return best.rule.literals.empty() ? best : improve(best.rule, true);
}

}  // namespace swarmsift::fuzzy
