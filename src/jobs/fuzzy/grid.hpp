#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "jobs/fuzzy/coded_rows.hpp"
#include "jobs/fuzzy/discretisation.hpp"
#include "swarms/bit_swarm.hpp"
#include "swarmsift/allowance.hpp"

namespace swarmsift::fuzzy {

/// One feature of a grid.
struct Axis {
  /// A position in the list of inputs.
  std::uint32_t input = 0;
  /// The cut points at which its terms peak, ascending. The terms of a categorical feature are its
  /// levels.
  std::vector<std::uint8_t> peaks;

  bool operator==(const Axis&) const = default;
};

using Layout = std::vector<Axis>;

/// The same features, with so many terms spread evenly over each ladder.
Layout refined(Layout layout, std::size_t terms, const std::vector<Discretisation>& inputs);

/// The paper's encoding. Each feature has a bit that says whether the grid uses it, and then
/// `peak_places` bits that say where its terms peak.
struct GridCode {
  /// Further features that are switched on are ignored.
  std::size_t most_features = 4;
  /// Further peaks are thinned out evenly.
  std::size_t most_terms = 3;

  /// Every string is a grid: it has at least the first feature, and two terms on each.
  Layout decode(const Bits& bits, const std::vector<Discretisation>& inputs) const;
  /// For each bit, the chance of a 1 in a random start: a half, or less to stay within the caps.
  std::vector<double> start(std::size_t features) const;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, most_features, most_terms);
  }
};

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
