#include "jobs/fuzzy/prune.hpp"

#include <algorithm>
#include <optional>

#include "jobs/fuzzy/reviser.hpp"

namespace swarmsift::fuzzy {
namespace {

// Two rules as one, if they differ only in the levels of one categorical feature.
std::optional<DraftRule> union_of(DraftRule first, const DraftRule& second) {
  if (first.label != second.label || first.literals.size() != second.literals.size()) return {};
  std::size_t differences = 0;
  for (Literal& literal : first.literals) {
    if (std::ranges::count(second.literals, literal) > 0) continue;
    const auto other = std::ranges::find(second.literals, literal.input, &Literal::input);
    if (literal.is_numeric() || other == second.literals.end() || ++differences > 1) return {};
    literal.levels |= other->levels;
  }
  return first;
}

std::vector<std::uint32_t> heaviest_labels(const CodedRows& rows, std::size_t most) {
  std::vector<CodedRows::Class> classes = rows.classes;
  std::ranges::stable_sort(classes, std::greater<>(), [](const CodedRows::Class& members) {
    return members.weight * static_cast<double>(members.end - members.begin);
  });
  std::vector<std::uint32_t> labels;
  for (std::size_t i = 0; i < std::min(most, classes.size()); ++i)
    labels.push_back(classes[i].label);
  return labels;
}

class Pruner {
 public:
  Pruner(const CodedRows& rows, const Draft& draft, const RuleCaps& caps,
         const Allowance& allowance)
      : rows_(rows),
        caps_(caps),
        allowance_(allowance),
        labels_(heaviest_labels(rows, caps.rules + 1)),
        rules_(draft.rules),
        default_label_(draft.default_label),
        default_certainty_(draft.default_certainty),
        most_terms_(draft.most_terms) {
    for (const DraftRule& rule : rules_) votes_.push_back(vote_of(rule));
  }

  Draft run(bool explores) {
    // A first rule needs a rival, or it wins wherever it applies at all.
    if (rules_.empty()) default_certainty_ = rival_certainty;
    if (explores) add_rules();
    unite_rules();
    for (std::size_t index = rules_.size(); index-- > 0;) {
      replace(index, reviser_without({index}).improve(rules_[index], explores).rule);
    }
    drop_rules();
    move_ramps();
    drop_rules();
    choose_default();
    // Errors count too, since rules that merely hedge can have a low loss.
    const double value = cost() + brier_without({}).errors() / 4;
    return {rules_, value, default_label_, default_certainty_, most_terms_};
  }

 private:
  Vote vote_of(const DraftRule& rule) const {
    return {rows_, rows_.memberships(rule.literals), rule.label};
  }

  void replace(std::size_t index, const DraftRule& rule) {
    rules_[index] = rule;
    votes_[index] = vote_of(rule);
  }

  void remove(std::size_t index) {
    rules_.erase(rules_.begin() + static_cast<std::ptrdiff_t>(index));
    votes_.erase(votes_.begin() + static_cast<std::ptrdiff_t>(index));
  }

  BrierLoss brier_without(const std::vector<std::size_t>& left_out) const {
    allowance_.throw_if_cancelled();
    BrierLoss brier(rows_, default_label_, default_certainty_);
    for (std::size_t index = 0; index < votes_.size(); ++index) {
      if (std::ranges::count(left_out, index) == 0) brier.add(votes_[index]);
    }
    return brier;
  }

  Reviser reviser_without(const std::vector<std::size_t>& left_out) const {
    std::vector<DraftRule> others = rules_;
    for (const std::size_t index : left_out) others[index].literals.clear();
    return {rows_, others, brier_without(left_out), caps_.conditions, most_terms_, allowance_};
  }

  double cost(std::size_t left_out = SIZE_MAX) const {
    double cost = brier_without({left_out}).loss();
    Prices prices(rows_);
    for (std::size_t index = 0; index < rules_.size(); ++index) {
      if (index == left_out) continue;
      cost += prices.of(rules_[index].literals);
      prices.admit(rules_[index].literals);
    }
    return cost;
  }

  // It may pass the cap, so that a new rule can displace an old one.
  void add_rules() {
    std::vector<std::uint32_t> open = labels_;
    do {
      std::erase_if(open, [&](std::uint32_t label) { return !add_rule(label); });
    } while (!open.empty() && rules_.size() <= caps_.rules);
  }

  bool add_rule(std::uint32_t label) {
    const Reviser reviser = reviser_without({});
    const Offer offer = reviser.grow(label);
    if (offer.cost > reviser.loss() - least_gain) return false;
    rules_.push_back(offer.rule);
    votes_.push_back(vote_of(offer.rule));
    return true;
  }

  void unite_rules() {
    for (std::size_t second = rules_.size(); second-- > 0;) {
      for (std::size_t first = 0; first < second; ++first) {
        const std::optional<DraftRule> united = union_of(rules_[first], rules_[second]);
        if (!united) continue;
        const DraftRule kept = rules_[first];
        const double apart = cost();
        replace(first, *united);
        if (cost(second) < apart) {
          remove(second);
          break;
        }
        replace(first, kept);
      }
    }
  }

  // A rule's worth seldom falls when another goes, so only the least is measured again.
  void drop_rules() {
    std::vector<double> worths(rules_.size(), -std::numeric_limits<double>::infinity());
    std::vector<bool> is_fresh(rules_.size());
    double with_all = cost();
    while (!rules_.empty()) {
      const auto least = std::ranges::min_element(worths) - worths.begin();
      if (!is_fresh[least]) {
        worths[least] = cost(least) - with_all;
        is_fresh[least] = true;
        continue;
      }
      if (rules_.size() <= caps_.rules && worths[least] > 0) return;
      with_all += worths[least];
      remove(least);
      worths.erase(worths.begin() + least);
      is_fresh.assign(rules_.size(), false);
    }
  }

  // A lighter class or a higher grade must save half a row.
  void choose_default() {
    std::tuple best(std::numeric_limits<double>::infinity(), default_label_, default_certainty_);
    for (const double certainty : {0.0, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3}) {
      for (const std::uint32_t label : labels_) {
        default_label_ = label;
        default_certainty_ = certainty;
        const double loss = brier_without({}).loss();
        if (loss < std::get<0>(best) - 0.5) best = {loss, label, certainty};
      }
    }
    std::tie(std::ignore, default_label_, default_certainty_) = best;
  }

  void move_ramps() {
    const auto ramps = ramps_of(rules_, rows_.features.size());
    for (std::uint32_t input = 0; input < ramps.size(); ++input) {
      const auto top = static_cast<std::uint8_t>(rows_.features[input].bin_count - 1);
      std::uint8_t floor = 0;
      for (std::size_t index = 0; index < ramps[input].size(); ++index) {
        const bool is_last = index + 1 == ramps[input].size();
        floor = move_ramp(input, ramps[input][index],
                          {floor, is_last ? top : ramps[input][index + 1].from})
                    .to;
      }
    }
  }

  Span move_ramp(std::uint32_t input, Span ramp, Span room) {
    struct User {
      std::size_t rule;
      Literal* literal;
      Memberships rest;
    };
    std::vector<User> users;
    std::vector<std::size_t> left_out;
    for (std::size_t index = 0; index < rules_.size(); ++index) {
      Literals& literals = rules_[index].literals;
      for (std::size_t i = 0; i < literals.size(); ++i) {
        if (literals[i].input != input || literals[i].ramp != ramp) continue;
        left_out.push_back(index);
        users.push_back({index, &literals[i], rows_.memberships(without(literals, i))});
      }
    }
    const BrierLoss others = brier_without(left_out);
    const Prices prices(rows_);
    const auto place = [&](Span span) {
      BrierLoss brier = others;
      for (const User& user : users) {
        user.literal->ramp = span;
        Memberships memberships = user.rest;
        rows_.restrict(*user.literal, memberships);
        votes_[user.rule] = Vote(rows_, std::move(memberships), rules_[user.rule].label);
        brier.add(votes_[user.rule]);
      }
      return brier.loss() + static_cast<double>(users.size()) * prices.of(*users.front().literal);
    };
    double least = place(ramp);
    for (const int step : {4, 2, 1}) {
      for (const auto& [lower, upper] :
           {std::pair(-step, 0), {step, 0}, {0, -step}, {0, step}, {-step, -step}, {step, step}}) {
        const int from = ramp.from + lower;
        const int to = ramp.to + upper;
        if (from < room.from || to > room.to || from >= to) continue;
        const Span moved{static_cast<std::uint8_t>(from), static_cast<std::uint8_t>(to)};
        const double loss = place(moved);
        if (loss < least - least_gain) std::tie(least, ramp) = std::pair(loss, moved);
      }
    }
    place(ramp);
    return ramp;
  }

  const CodedRows& rows_;
  RuleCaps caps_;
  const Allowance& allowance_;
  /// The classes that may get rules, or be the default.
  std::vector<std::uint32_t> labels_;
  std::vector<DraftRule> rules_;
  std::vector<Vote> votes_;
  std::uint32_t default_label_;
  double default_certainty_;
  std::size_t most_terms_;
};

}  // namespace

Draft prune(const CodedRows& rows, const Draft& draft, const RuleCaps& caps,
            const Allowance& allowance) {
  return Pruner(rows, draft, caps, allowance).run(draft.is_pruned());
}

}  // namespace swarmsift::fuzzy
