#pragma once

#include "fuzzy/coded_rows.hpp"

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

}  // namespace swarmsift::fuzzy
