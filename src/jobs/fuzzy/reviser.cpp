#include "jobs/fuzzy/reviser.hpp"

#include <bit>
#include <cmath>

namespace swarmsift::fuzzy {

// Chance gains grow with the root of a class's rows, and with the logarithm of the features to pick
// from. With many classes a rule concerns few of the rows, and has less noise to fit.
Prices::Prices(const CodedRows& rows) : rows_(rows), is_admitted_(rows.features.size()) {
  const auto classes = static_cast<double>(std::max<std::size_t>(rows.classes.size(), 2));
  const auto features = static_cast<double>(rows.features.size());
  for_literal_ = std::sqrt(static_cast<double>(rows.size) / classes) * std::log(8 * features) / 300;
  for_feature_ = for_literal_ + std::log1p(features / 8) / 5;
  for_detail_ = 2 / std::pow(classes - 1, 0.7);
}

// A literal's detail is the information in it: a ramp over a small share of the ladder, or a long
// list of levels, had many alternatives. So a ramp is only as sharp as the rows prove it to be.
double Prices::of(const Literal& literal) const {
  constexpr double least_detail = 0.2;
  const double bins = rows_.features[literal.input].bin_count;
  const double named = std::popcount(literal.levels);
  const double detail =
      literal.is_numeric()
          ? std::max(least_detail, std::log((bins - 1) / (literal.ramp.to - literal.ramp.from)))
          : least_detail * std::min(named, bins - named);
  return for_literal_ + for_detail_ * detail;
}

double Prices::of(const Literals& literals) const {
  double price = 0;
  for (auto literal = literals.begin(); literal != literals.end(); ++literal) {
    const bool is_new = !is_admitted_[literal->input] &&
                        std::ranges::find(literals, literal->input, &Literal::input) == literal;
    price += of(*literal) + (is_new ? for_feature_ : 0);
  }
  return price;
}

void Prices::admit(const Literals& literals) {
  for (const Literal& literal : literals) is_admitted_[literal.input] = true;
}

Reviser::Reviser(const CodedRows& rows, const std::vector<DraftRule>& others, BrierLoss brier,
                 std::size_t max_conditions, std::size_t most_terms, const Allowance& allowance)
    : rows_(rows),
      brier_(std::move(brier)),
      prices_(rows),
      screen_{rows, ramps_of(others, rows.features.size()), max_conditions, most_terms},
      allowance_(allowance) {
  for (const DraftRule& rule : others) prices_.admit(rule.literals);
}

void Reviser::consider(const DraftRule& rule, Memberships memberships, Offer& best) const {
  const double cost =
      brier_.loss_with({rows_, std::move(memberships), rule.label}) + prices_.of(rule.literals);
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
  return brier_.gains(memberships, label);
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
      if (literals.back().input != found.front().back().input) break;
      consider_narrowed({literals, label}, memberships, step);
    }
    rule = step.rule;
    rows_.restrict(rule.literals.back(), memberships);
    if (step.cost < best.cost) best = step;
  }
  return best.rule.literals.empty() ? best : improve(best.rule, true);
}

}  // namespace swarmsift::fuzzy
