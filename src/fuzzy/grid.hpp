#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "fuzzy/coded_rows.hpp"
#include "fuzzy/layout.hpp"
#include "swarmsift/allowance.hpp"

namespace swarmsift::fuzzy {

/// The occupied cells of a grid, each with its class and certainty grade. A row occupies the cell
/// in which its membership is highest, so there are never more cells than rows.
class CellGrid {
 public:
  /// Neighbouring terms both apply in the middle share `overlap` of the gap between their peaks.
  CellGrid(const CodedRows& rows, Layout layout, double overlap, const Allowance& allowance);

  /// The cells that have a certainty above 0.
  std::size_t rule_count() const;
  /// The weight of the rows whose strongest rule has their class.
  double correct() const;
  /// At most so many rules: first the weightiest of each class, then the weightiest of the rest.
  std::vector<DraftRule> rules(std::size_t most) const;

 private:
  /// A row's membership in a cell of the axes so far.
  struct Share {
    std::uint32_t row;
    std::uint32_t cell;
    float membership;
  };
  /// How a cell continues one of the previous axis.
  struct Link {
    std::uint32_t parent;
    std::uint32_t term;
  };
  struct Consequent {
    /// A position in the rows' classes.
    std::uint32_t group = 0;
    float certainty = 0;
    double own = 0;
    double total = 0;
  };

  void divide(const Axis& axis, double overlap, std::vector<std::uint32_t>& homes);
  void grade();
  Literals literals_of(std::uint32_t cell) const;

  const CodedRows& rows_;
  Layout layout_;
  /// By row, ascending.
  std::vector<Share> shares_;
  /// For each axis and each cell of the grid up to it.
  std::vector<std::vector<Link>> links_;
  std::vector<Consequent> cells_;
};

}  // namespace swarmsift::fuzzy
