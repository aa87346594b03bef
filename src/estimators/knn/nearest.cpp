#include "estimators/knn/nearest.hpp"

#include <array>
#include <bit>

#include "core/numbers.hpp"
#include "estimators/svm/vector_loops.hpp"

namespace swarmsift {
namespace {

constexpr std::size_t block_rows = 128;
constexpr std::size_t queries_at_once = 16;

/// Rows of one fold, and for each the distance within which another may be among its nearest.
struct Block {
  std::uint32_t fold = 0;
  std::span<const std::uint32_t> rows;
  Points<float> points;
  LaneVector<float> bars;
};

/// Compares each block with those of other folds. A distance is computed once, and serves both
/// rows.
class NearestRows {
 public:
  NearestRows(const Matrix& upper, const Matrix& lower, const Folds& folds, std::size_t count)
      : count_(count),
        order_(positions_below(folds.size())),
        keys_(folds.size() * count, no_neighbour) {
    std::ranges::stable_sort(order_, {}, [&](std::uint32_t row) { return folds[row]; });
    for (std::size_t first = 0, end = 0; first < order_.size(); first = end) {
      const std::uint32_t fold = folds[order_[first]];
      while (end < std::min(first + block_rows, order_.size()) && folds[order_[end]] == fold) ++end;
      Block& block =
          blocks_.emplace_back(Block{fold, std::span(order_).subspan(first, end - first)});
      block.points.reshape(end - first, upper.columns());
      block.bars.assign(padded(end - first), is_tested(fold) ? HUGE_VALF : -1);
    }
    for (std::size_t c = 0; c < upper.columns(); ++c) {
      // Floats are finest near zero.
      const double origin = upper(0, c);
      for (Block& block : blocks_) {
        std::ranges::transform(block.rows, block.points.column(c), [&](std::uint32_t row) {
          const double cell = row < upper.rows() ? upper(row, c) : lower(row - upper.rows(), c);
          return static_cast<float>(std::min(std::max(cell - origin, -1e15), 1e15));
        });
      }
    }
    distances_.reshape(block_rows, queries_at_once);
  }

  void search(const Allowance& allowance) {
    for (auto one = blocks_.begin(); one != blocks_.end(); ++one) {
      allowance.throw_if_cancelled();
      for (auto other = one + 1; other != blocks_.end() && is_tested(one->fold); ++other) {
        if (one->fold != other->fold) compare(*one, *other);
      }
    }
  }

  void list(std::size_t row, Rows& nearest) const {
    nearest.clear();
    for (const std::uint64_t key : std::span(&keys_[row * count_], count_)) {
      if (key != no_neighbour) nearest.push_back(static_cast<std::uint32_t>(key));
    }
  }

 private:
  // A key holds a distance's bits, which are in the distances' order, above a row.
  static constexpr std::uint64_t no_neighbour =
      std::uint64_t{std::bit_cast<std::uint32_t>(HUGE_VALF)} << 32U | UINT32_MAX;

  void compare(Block& one, Block& other) {
    std::array<const float*, queries_at_once> queries{};
    std::array<float*, queries_at_once> places{};
    std::array<std::uint32_t, block_rows + lane_count<float>> found;
    for (std::size_t first = 0; first < one.rows.size(); first += queries_at_once) {
      const std::size_t count = std::min(queries_at_once, one.rows.size() - first);
      for (std::size_t q = 0; q < count; ++q) {
        queries[q] = one.points.column(0) + first + q;
        places[q] = distances_.column(q);
      }
      squared_distances(other.points, {queries.data(), count}, one.points.stride(), places.data());
      for (std::size_t q = 0; q < count; ++q) {
        const std::size_t within = find_within(places[q], other.bars.data(), one.bars[first + q],
                                               other.rows.size(), found.data());
        for (std::size_t i = 0; i < within && found[i] < other.rows.size(); ++i) {
          offer(one, first + q, places[q][found[i]], other.rows[found[i]]);
          offer(other, found[i], places[q][found[i]], one.rows[first + q]);
        }
      }
    }
  }

  // The list stays sorted with no branch: each place keeps the lower key, and passes the higher on.
  void offer(Block& block, std::size_t place, float distance, std::uint32_t neighbour) {
    if (distance > block.bars[place]) return;
    std::uint64_t key = std::uint64_t{std::bit_cast<std::uint32_t>(distance)} << 32U | neighbour;
    const std::span keys(&keys_[block.rows[place] * count_], count_);
    for (std::uint64_t& kept : keys) {
      const std::uint64_t lower = std::min(kept, key);
      key = std::max(kept, key);
      kept = lower;
    }
    block.bars[place] = std::bit_cast<float>(static_cast<std::uint32_t>(keys.back() >> 32U));
  }

  std::size_t count_;
  Rows order_;
  std::vector<Block> blocks_;
  std::vector<std::uint64_t> keys_;
  Points<float> distances_;
};

}  // namespace

void visit_nearest(const Matrix& upper, const Matrix& lower, const Folds& folds, std::size_t count,
                   const Allowance& allowance,
                   const std::function<void(std::span<const std::uint32_t>)>& visit) {
  NearestRows rows(upper, lower, folds, std::min(count, upper.rows()));
  rows.search(allowance);
  Rows nearest;
  for (const std::uint32_t row : tested_rows(folds)) {
    rows.list(row, nearest);
    visit(nearest);
  }
}

}  // namespace swarmsift
