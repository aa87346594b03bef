#include "jobs/fuzzy/loss.hpp"

#include <algorithm>

#include "jobs/fuzzy/inference.hpp"

namespace swarmsift::fuzzy {
namespace {

// Keeps t + o above 0.
constexpr float least_strength = 0.001F;

inline float larger(float first, float second) { return first > second ? first : second; }

inline float row_loss(float own, float other) {
  const float share = other / (own + other);
  return share * share;
}

// Sums numbers from 0 to 1 as integers, which vectorises, and to the same result at any width.
template <class Term>
double sum_over(const CodedRows::Class& members, const Term& term) {
  constexpr std::size_t block = 1U << 14U;
  constexpr float unit = 1U << 16U;
  double total = 0;
  for (std::size_t begin = members.begin; begin < members.end; begin += block) {
    const std::size_t end = std::min(begin + block, members.end);
    std::int32_t sum = 0;
    for (std::size_t row = begin; row < end; ++row)
      sum += static_cast<std::int32_t>(term(row) * unit);
    total += sum;
  }
  return total / unit;
}

}  // namespace

Vote::Vote(const CodedRows& rows, Memberships of_rows, std::uint32_t for_label)
    : memberships(std::move(of_rows)), label(for_label) {
  double own = 0;
  double total = 0;
  for (const CodedRows::Class& members : rows.classes) {
    const double beta = tempered(members.weight, members.end - members.begin) *
                        sum_over(members, [&](std::size_t row) { return memberships[row]; });
    if (members.label == label) own = beta;
    total += beta;
  }
  certainty = static_cast<float>(certainty_grade(own, total, rows.classes.size()));
}

BrierLoss::BrierLoss(const CodedRows& rows, std::uint32_t default_label, double default_certainty)
    : rows_(&rows), own_(rows.size), other_(rows.size) {
  for (const CodedRows::Class& members : rows.classes) {
    float* side = (members.label == default_label ? own_ : other_).data();
    std::fill(side + members.begin, side + members.end,
              larger(least_strength, static_cast<float>(default_certainty)));
  }
}

void BrierLoss::add(const Vote& vote) {
  const float certainty = vote.certainty;
  for (const auto [label, begin, end, weight] : rows_->classes) {
    std::vector<float>& side = label == vote.label ? own_ : other_;
    for (std::size_t row = begin; row < end; ++row) {
      side[row] = larger(side[row], certainty * vote.memberships[row]);
    }
  }
}

double BrierLoss::loss() const {
  double loss = 0;
  for (const CodedRows::Class& members : rows_->classes) {
    loss += members.weight *
            sum_over(members, [&](std::size_t row) { return row_loss(own_[row], other_[row]); });
  }
  return loss;
}

double BrierLoss::errors() const {
  const auto is_wrong = [&](std::size_t row) { return own_[row] > other_[row] ? 0.0F : 1.0F; };
  double errors = 0;
  for (const CodedRows::Class& members : rows_->classes) {
    errors += members.weight * sum_over(members, is_wrong);
  }
  return errors;
}

double BrierLoss::loss_with(const Vote& vote) const {
  const auto helped = [&](std::size_t row) {
    return row_loss(larger(own_[row], vote.certainty * vote.memberships[row]), other_[row]);
  };
  const auto opposed = [&](std::size_t row) {
    return row_loss(own_[row], larger(other_[row], vote.certainty * vote.memberships[row]));
  };
  double loss = 0;
  for (const CodedRows::Class& members : rows_->classes) {
    loss += members.weight *
            (members.label == vote.label ? sum_over(members, helped) : sum_over(members, opposed));
  }
  return loss;
}

std::vector<float> BrierLoss::gains(const Memberships& strengths, std::uint32_t label) const {
  std::vector<float> gains(rows_->size);
  for (const CodedRows::Class& members : rows_->classes) {
    const auto weight = static_cast<float>(members.weight);
    const float helps = members.label == label ? 1 : 0;
    for (std::size_t row = members.begin; row < members.end; ++row) {
      const float own = larger(own_[row], helps * strengths[row]);
      const float other = larger(other_[row], (1 - helps) * strengths[row]);
      gains[row] = weight * (row_loss(own_[row], other_[row]) - row_loss(own, other));
    }
  }
  return gains;
}

}  // namespace swarmsift::fuzzy
