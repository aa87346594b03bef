#include "fuzzy/prices.hpp"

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
  const double bins = rows_.features[literal.scale].bin_count;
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
    const bool is_new = !is_admitted_[literal->scale] &&
                        std::ranges::find(literals, literal->scale, &Literal::scale) == literal;
    price += of(*literal) + (is_new ? for_feature_ : 0);
  }
  return price;
}

void Prices::admit(const Literals& literals) {
  for (const Literal& literal : literals) is_admitted_[literal.scale] = true;
}

}  // namespace swarmsift::fuzzy
