#include "fuzzy/prune.hpp"

#include <algorithm>
#include <optional>

#include "fuzzy/contest.hpp"
#include "fuzzy/prices.hpp"
#include "fuzzy/screen.hpp"

namespace swarmsift::fuzzy {
namespace {

// The certainty that a rule is hoped to reach with its next literal.
constexpr float hoped_certainty = 0.5F;
// A change must lower the cost by more than rounding could.
constexpr double least_gain = 1e-3;

Literals without(Literals literals, std::size_t index) {
  literals.erase(literals.begin() + static_cast<std::ptrdiff_t>(index));
  return literals;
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

/// A rule, and the loss and prices of the base with it, less the prices of the other rules.
struct Offer {
  DraftRule rule;
  double cost = std::numeric_limits<double>::infinity();
};

class Pruner {
 public:
  Pruner(const CodedRows& rows, const Draft& draft, const RuleCaps& caps,
         const Allowance& allowance)
      : rows_(rows),
        caps_(caps),
        allowance_(allowance),
        prices_(rows),
        labels_(heaviest_labels(rows, caps.rules + 1)),
        rules_(draft.rules),
        default_label_(draft.default_label) {
    for (const DraftRule& rule : rules_) votes_.push_back(vote_of(rule));
  }

  Draft run(bool explores) {
    if (explores) add_rules();
    for (std::size_t index = rules_.size(); index-- > 0;) revise(index, explores);
    drop_rules();
    move_ramps();
    drop_rules();
    choose_default();
    double cost = contest_without().loss();
    for (const DraftRule& rule : rules_) cost += prices_.of(rule.literals);
    return {rules_, cost, default_label_};
  }

 private:
  Vote vote_of(const DraftRule& rule) const {
    return {rows_, rows_.memberships(rule.literals), rule.label};
  }

  template <class Predicate>
  Contest contest_of(const Predicate& takes_part) const {
    allowance_.throw_if_cancelled();
    Contest contest(rows_, default_label_);
    for (std::size_t index = 0; index < votes_.size(); ++index) {
      if (takes_part(index)) contest.add(votes_[index]);
    }
    return contest;
  }

  Contest contest_without(std::size_t left_out = SIZE_MAX) const {
    return contest_of([&](std::size_t index) { return index != left_out; });
  }

  Screen screen_without(std::size_t left_out = SIZE_MAX) const {
    std::vector<DraftRule> others = rules_;
    if (left_out < others.size()) others[left_out].literals.clear();
    return {rows_, ramps_of(others, rows_.features.size()), caps_.conditions};
  }

  void consider(const DraftRule& rule, Memberships memberships, const Contest& others,
                Offer& best) const {
    const double cost =
        others.loss_with({rows_, std::move(memberships), rule.label}) + prices_.of(rule.literals);
    if (cost < best.cost - least_gain) best = {rule, cost};
  }

  std::vector<float> gains_of(Memberships memberships, std::uint32_t label,
                              const Contest& others) const {
    allowance_.throw_if_cancelled();
    for (float& membership : memberships) membership *= hoped_certainty;
    return others.gains(memberships, label);
  }

  void consider_extensions(const DraftRule& stem, const Contest& others, const Screen& screen,
                           Offer& best) const {
    const Memberships of_stem = rows_.memberships(stem.literals);
    for (Literals& literals :
         screen.extensions(stem.literals, gains_of(of_stem, stem.label, others), Aim::profit)) {
      Memberships memberships = of_stem;
      rows_.restrict(literals.back(), memberships);
      consider({std::move(literals), stem.label}, std::move(memberships), others, best);
    }
  }

  // Drops literals while that pays. With a screen it also exchanges and adds them.
  Offer improve(const DraftRule& start, const Contest& others,
                const std::optional<Screen>& screen) const {
    Offer best;
    consider(start, rows_.memberships(start.literals), others, best);
    for (DraftRule rule; rule.literals != best.rule.literals;) {
      rule = best.rule;
      for (std::size_t index = 0; index < rule.literals.size(); ++index) {
        const DraftRule stem{without(rule.literals, index), rule.label};
        if (!stem.literals.empty()) consider(stem, rows_.memberships(stem.literals), others, best);
        if (screen) consider_extensions(stem, others, *screen, best);
      }
      if (screen) consider_extensions(rule, others, *screen, best);
    }
    return best;
  }

  void revise(std::size_t index, bool with_screen) {
    const auto screen = with_screen ? std::optional(screen_without(index)) : std::nullopt;
    rules_[index] = improve(rules_[index], contest_without(index), screen).rule;
    votes_[index] = vote_of(rules_[index]);
  }

  // Adds the most promising literal, again and again, and keeps the best length.
  Offer grow(std::uint32_t label, const Contest& others, const Screen& screen) const {
    Offer best;
    DraftRule rule{.label = label};
    Memberships memberships(rows_.size, 1.0F);
    while (rule.literals.size() < caps_.conditions &&
           rule.literals.size() <= best.rule.literals.size() + 2) {
      const auto found =
          screen.extensions(rule.literals, gains_of(memberships, label, others), Aim::promise);
      if (found.empty()) break;
      rule.literals = found.front();
      rows_.restrict(rule.literals.back(), memberships);
      consider(rule, memberships, others, best);
    }
    return best.rule.literals.empty() ? best : improve(best.rule, others, screen);
  }

  // It may pass the cap, so that a new rule can displace an old one.
  void add_rules() {
    std::vector<std::uint32_t> open = labels_;
    do {
      std::erase_if(open, [&](std::uint32_t label) { return !add_rule(label); });
    } while (!open.empty() && rules_.size() <= caps_.rules);
  }

  bool add_rule(std::uint32_t label) {
    const Contest others = contest_without();
    const Offer offer = grow(label, others, screen_without());
    if (offer.cost > others.loss() - least_gain) return false;
    rules_.push_back(offer.rule);
    votes_.push_back(vote_of(offer.rule));
    return true;
  }

  // A rule's worth seldom falls when another goes, so only the least is measured again.
  void drop_rules() {
    std::vector<double> worths(rules_.size(), -std::numeric_limits<double>::infinity());
    std::vector<bool> is_fresh(rules_.size());
    double loss = contest_without().loss();
    while (!rules_.empty()) {
      const auto least = std::ranges::min_element(worths) - worths.begin();
      if (!is_fresh[least]) {
        worths[least] = contest_without(least).loss() - loss - prices_.of(rules_[least].literals);
        is_fresh[least] = true;
        continue;
      }
      if (rules_.size() <= caps_.rules && worths[least] > 0) return;
      rules_.erase(rules_.begin() + least);
      votes_.erase(votes_.begin() + least);
      worths.erase(worths.begin() + least);
      is_fresh.assign(rules_.size(), false);
      loss = contest_without().loss();
    }
  }

  // A lighter class must save half a row, so the heaviest is the default when every row is covered.
  void choose_default() {
    std::pair best(std::numeric_limits<double>::infinity(), default_label_);
    for (const std::uint32_t label : labels_) {
      default_label_ = label;
      const double loss = contest_without().loss();
      if (loss < best.first - 0.5) best = {loss, label};
    }
    default_label_ = best.second;
  }

  void move_ramps() {
    const auto ramps = ramps_of(rules_, rows_.features.size());
    for (std::uint32_t scale = 0; scale < ramps.size(); ++scale) {
      const auto top = static_cast<std::uint8_t>(rows_.features[scale].bin_count - 1);
      std::uint8_t floor = 0;
      for (std::size_t index = 0; index < ramps[scale].size(); ++index) {
        const bool is_last = index + 1 == ramps[scale].size();
        floor = move_ramp(scale, ramps[scale][index],
                          {floor, is_last ? top : ramps[scale][index + 1].from})
                    .to;
      }
    }
  }

  Span move_ramp(std::uint32_t scale, Span ramp, Span room) {
    struct User {
      std::size_t rule;
      Literal* literal;
      Memberships rest;
    };
    std::vector<User> users;
    for (std::size_t index = 0; index < rules_.size(); ++index) {
      Literals& literals = rules_[index].literals;
      for (std::size_t i = 0; i < literals.size(); ++i) {
        if (literals[i].scale != scale || literals[i].ramp != ramp) continue;
        users.push_back({index, &literals[i], rows_.memberships(without(literals, i))});
      }
    }
    const Contest others = contest_of([&](std::size_t index) {
      return std::ranges::find(users, index, &User::rule) == users.end();
    });
    const auto place = [&](Span span) {
      Contest contest = others;
      for (const User& user : users) {
        user.literal->ramp = span;
        Memberships memberships = user.rest;
        rows_.restrict(*user.literal, memberships);
        votes_[user.rule] = Vote(rows_, std::move(memberships), rules_[user.rule].label);
        contest.add(votes_[user.rule]);
      }
      return contest.loss() +
             static_cast<double>(users.size()) * prices_.of(*users.front().literal);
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
  Prices prices_;
  /// The classes that may get rules, or be the default.
  std::vector<std::uint32_t> labels_;
  std::vector<DraftRule> rules_;
  std::vector<Vote> votes_;
  std::uint32_t default_label_;
};

}  // namespace

Draft prune(const CodedRows& rows, const Draft& draft, const RuleCaps& caps,
            const Allowance& allowance) {
  return Pruner(rows, draft, caps, allowance).run(draft.is_pruned());
}

}  // namespace swarmsift::fuzzy
