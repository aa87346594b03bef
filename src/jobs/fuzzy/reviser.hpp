#pragma once

#include <limits>
#include <vector>

#include "jobs/fuzzy/coded_rows.hpp"
#include "jobs/fuzzy/loss.hpp"
#include "jobs/fuzzy/screen.hpp"
#include "swarmsift/allowance.hpp"

namespace swarmsift::fuzzy {

/// A change must lower a cost by more than rounding could.
inline constexpr double least_gain = 1e-3;

/// The loss, in rows, that a literal must save to be kept: about what it could save by chance.
class Prices {
 public:
  explicit Prices(const CodedRows& rows);

  double of(const Literal& literal) const;
  /// With a surcharge for each feature that is new to the base.
  double of(const Literals& literals) const;
  /// The base now has these literals' features.
  void admit(const Literals& literals);

 private:
  const CodedRows& rows_;
  std::vector<bool> is_admitted_;
  double for_literal_;
  double for_feature_;
  double for_detail_;
};

/// A rule, and the base's loss with it plus the price that it adds.
struct Offer {
  DraftRule rule;
  double cost = std::numeric_limits<double>::infinity();
};

/// Works on one rule, while the other rules of the base stay as they are.
class Reviser {
 public:
  /// `brier` is that of the `others`.
  Reviser(const CodedRows& rows, const std::vector<DraftRule>& others, BrierLoss brier,
          std::size_t max_conditions, std::size_t most_terms, const Allowance& allowance);

  /// The cost with no further rule.
  double loss() const { return brier_.loss(); }
  /// Drops literals while that pays. If it `explores`, it also exchanges and adds them.
  Offer improve(const DraftRule& start, bool explores) const;
  /// Adds the most promising literal again and again, and improves the rule of the best length.
  Offer grow(std::uint32_t label) const;

 private:
  void consider(const DraftRule& rule, Memberships memberships, Offer& best) const;
  /// `of_stem` are the memberships in all but the last literal.
  void consider_narrowed(const DraftRule& rule, Memberships of_stem, Offer& best) const;
  void consider_extensions(const DraftRule& stem, Offer& best) const;
  std::vector<float> gains_of(Memberships memberships, std::uint32_t label) const;

  const CodedRows& rows_;
  BrierLoss brier_;
  Prices prices_;
  Screen screen_;
  const Allowance& allowance_;
};

}  // namespace swarmsift::fuzzy
