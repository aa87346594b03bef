#pragma once

#include "fuzzy/coded_rows.hpp"

namespace swarmsift::fuzzy {

/// The loss, in rows, that a literal must save to be kept: about what it could save by chance.
class Prices {
 public:
  explicit Prices(const CodedRows& rows);

  double of(const Literal& literal) const;
  double of(const Literals& literals) const;

 private:
  const CodedRows& rows_;
  double for_feature_;
  double for_detail_;
};

}  // namespace swarmsift::fuzzy
