#include "jobs/rules/rule_search.hpp"

#include <algorithm>
#include <cmath>

#include "swarms/real_swarm.hpp"

namespace swarmsift::rules {
namespace {

constexpr std::size_t slots = 4;

class RuleFinder {
 public:
  RuleFinder(const Indexed& table, const Request& request, const SearchOptions& options,
             const Allowance& allowance)
      : table_(table),
        request_(request),
        options_(options),
        allowance_(allowance),
        scanner_(table),
        everything_(RowSet::range(row_count(), 0, row_count())) {}

  Found find() {
    Found found{.clauses = request_.start};
    if (request_.seed && options_.optimizer) found = fly(Random(*request_.seed));
    polish(found.clauses);
    cover(found.clauses, found.clauses.size());
    found.covered = std::move(covered_);
    return found;
  }

 private:
  std::size_t row_count() const { return request_.positives.blocks.size() * Block::rows; }

  void cover(const Clauses& clauses, std::size_t left_out) {
    allowance_.throw_if_cancelled();
    covered_ = everything_;
    for (std::size_t slot = 0; slot < clauses.size(); ++slot) {
      if (slot != left_out) table_.apply(clauses[slot], covered_);
    }
  }

  double value_of(const Clauses& clauses) {
    cover(clauses, clauses.size());
    const Counts counts{static_cast<std::uint32_t>(covered_.count_with(request_.positives)),
                        static_cast<std::uint32_t>(covered_.count_with(request_.negatives))};
    return request_.heuristic.value(counts, clauses.size());
  }

  // A slot is a feature and a reach from −1 to 1. The bound lies that share of the way from the
  // anchor's bin to the lowest or the highest, so every particle's rule covers the anchor.
  void decode(const Point& position, std::size_t anchor, Clauses& clauses) const {
    clauses.clear();
    for (std::size_t d = 0; d < position.size(); d += 2) {
      const auto feature = static_cast<std::uint32_t>(position[d]);
      const double reach = position[d + 1];
      const BinnedColumn& column = table_.columns[feature];
      const std::uint8_t bin = column.bins[anchor];
      if (bin == missing_bin || !column.numeric) {
        if (std::abs(reach) > 0.5) continue;
        if (bin == missing_bin) clauses.push_back({feature, Relation::missing});
        if (bin < column.named_bins) clauses.push_back({feature, Relation::is, bin});
        continue;
      }
      const double room = reach < 0 ? bin + 1 : column.bin_count - bin;
      const int edge = bin + static_cast<int>(reach * room);
      if (reach < 0 && edge > 0) {
        clauses.push_back({feature, Relation::above, static_cast<std::uint8_t>(edge - 1)});
      } else if (reach >= 0 && edge + 1 < static_cast<int>(column.bin_count)) {
        clauses.push_back({feature, Relation::at_most, static_cast<std::uint8_t>(edge)});
      }
    }
  }

  // Searches among the rules that cover one random positive row.
  Found fly(Random random) {
    const std::size_t anchor = request_.positives.nth(random.below(request_.positives.count()));
    Box box;
    for (std::size_t slot = 0; slot < std::min(slots, options_.max_conditions); ++slot) {
      box.push_back({0, std::nextafter(static_cast<double>(table_.columns.size()), 0.0)});
      box.push_back({-1, 1});
    }
    RealSwarm swarm(options_.optimizer.value(), std::move(box),
                    {.particles = options_.particles, .evaluations = options_.evaluations}, random);
    Found found;
    run_in_place(swarm, [&](const Point& position) {
      decode(position, anchor, found.clauses);
      return -value_of(found.clauses);
    });
    decode(swarm.global_best().position, anchor, found.clauses);
    found.evaluations = swarm.evaluations();
    return found;
  }

  // Visits each slot in turn, and then a new one, until a whole turn changes nothing.
  void polish(Clauses& clauses) {
    double value = value_of(clauses);
    for (std::size_t slot = 0, settled = 0; settled <= clauses.size(); ++slot) {
      if (slot > clauses.size()) slot = 0;
      const std::size_t size = clauses.size();
      if (!improve(clauses, slot, value)) {
        ++settled;
      } else {
        settled = clauses.size() < size ? 0 : 1;
        if (clauses.size() < size) --slot;
      }
    }
  }

  // Fills the slot with the best clause, or with none.
  bool improve(Clauses& clauses, std::size_t slot, double& value) {
    const bool is_new = slot == clauses.size();
    if (is_new && slot >= options_.max_conditions) return false;
    cover(clauses, slot);
    const std::size_t others = is_new ? clauses.size() : clauses.size() - 1;
    const double without = request_.heuristic.value(
        scanner_.focus(covered_, request_.positives, request_.negatives), others);
    const bool is_idle = !is_new && without >= value;
    if (is_idle) value = without;
    const std::optional<Clause> better =
        scanner_.best_clause(request_.heuristic, others + 1, value);
    if (better) {
      (is_new ? clauses.emplace_back() : clauses[slot]) = *better;
    } else if (is_idle) {
      clauses.erase(clauses.begin() + static_cast<std::ptrdiff_t>(slot));
    }
    return better || is_idle;
  }

  const Indexed& table_;
  const Request& request_;
  const SearchOptions& options_;
  const Allowance& allowance_;
  Scanner scanner_;
  RowSet everything_;
  RowSet covered_;
};

}  // namespace

Found find_rule(const Indexed& table, const Request& request, const SearchOptions& options,
                const Allowance& allowance) {
  return RuleFinder(table, request, options, allowance).find();
}

}  // namespace swarmsift::rules
