#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "evaluate/cross_validation.hpp"
#include "swarms/subset_search.hpp"
#include "swarmsift/select.hpp"

namespace swarmsift {

/// A start orders the features, and is known by the algorithm that uses it alone.
using Start = SelectAlgorithm;

bool is_start(SelectAlgorithm algorithm);

/// Orders of a space's free groups, with those that fit together first. Each has at least as many
/// as a subset may.
struct StartOrders {
  /// For each split, made without the rows that it tests.
  std::vector<Order> by_split;
  /// Made on all the rows, with every feature.
  Order whole;
};

struct StartOptions {
  Scaling scaling = Scaling::automatic;
  /// Whether a near copy gives way to the features behind it.
  bool avoids_copies = true;
};

/// Runs each start on the pool, for every split and for all the rows. The kernel's eliminations
/// begin with the best features of the other starts. Throws Stopped if it is cut short.
std::map<Start, StartOrders> run_starts(const std::vector<Start>& starts, const Subsample& rows,
                                        const SubsetSpace& space, const StartOptions& options,
                                        const Runtime& runtime);

/// These free features in the order of the kernel's elimination.
Order eliminate_among(const Order& features, const View& view, const SubsetSpace& space,
                      const StartOptions& options, const Runtime& runtime);

struct QuickRanking {
  Start start = Start::f_test;
  Order order;
  /// So many of its features stand out from chance.
  std::size_t clear = 0;
};

/// By the F-test or, if that finds nothing, by the scan. It runs on the calling thread.
QuickRanking quick_ranking(const View& view, const SubsetSpace& space, Scaling scaling);

/// How many of the order's first `count` features come before the first near copy among them.
std::size_t count_before_copy(const View& view, const SubsetSpace& space, const Order& order,
                              std::size_t count, Scaling scaling);

/// The first of each order, then the second of each, and so on to `depth`, with no repeats.
Order interleaved(const std::vector<Order>& orders, std::size_t depth);

/// `head`, then the rest of `tail`.
Order followed_by(Order head, const Order& tail);

class Problems;
void add_select_problems(Problems& problems);

}  // namespace swarmsift
