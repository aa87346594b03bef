#include "jobs/select/starts.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_set>

#include "core/numbers.hpp"
#include "data/weights.hpp"
#include "jobs/select/orders.hpp"
#include "swarmsift/launch.hpp"
#include "swarmsift/problem.hpp"

namespace swarmsift {
namespace {

// On a wide table, each other start passes so many features on to the kernel's. That is steadier
// than an elimination from thousands, but may miss features that tell only beside others. So the
// sharp kernel begins with them all, if rows² × columns allows.
constexpr std::size_t shortlist_depth = 100;
constexpr std::size_t most_kernel_work = 400'000'000;
constexpr std::size_t most_kernel_rows = 1500;
constexpr KernelRidge sharp_ridge{.penalty = 0.3, .standardises = false, .minds_costs = false};

std::size_t affordable_columns(std::size_t rows) {
  return std::max(4 * shortlist_depth, most_kernel_work / (rows * rows + 1));
}

bool eliminates(Start start) {
  return start == Start::kernel_rfe || start == Start::sharp_kernel_rfe;
}

Columns columns_of(const View& view, const SubsetSpace& space, Scaling scaling) {
  Subset features = space.required;
  // An owner is a position among the free groups. Those of pinned columns lie beyond.
  Order owners = positions_below(features.size());
  for (std::uint32_t& owner : owners) owner += static_cast<std::uint32_t>(space.width());
  for (std::uint32_t group = 0; group < space.width(); ++group) {
    std::ranges::copy(space.free[group].features, std::back_inserter(features));
    owners.resize(features.size(), group);
  }
  Columns columns(view, features, scaling);
  columns.pinned = static_cast<std::size_t>(
      std::ranges::lower_bound(columns.owners, space.required.size()) - columns.owners.begin());
  columns.owners = items_at(owners, columns.owners);
  if (std::ranges::any_of(space.free, [](const FeatureGroup& group) { return group.cost != 1; })) {
    for (const std::uint32_t owner : columns.owners)
      columns.costs.push_back(owner < space.width() ? space.free[owner].cost : 1);
  }
  return columns;
}

// A feature ranks as its best column does.
Order features_in(const Columns& columns, const Order& order) {
  Order owners;
  for (const std::uint32_t column : order) {
    if (column >= columns.pinned) owners.push_back(columns.owners[column]);
  }
  return followed_by({}, owners);
}

struct StartTask {
  Start start = Start::f_test;
  /// Past the last split: all the rows.
  std::size_t split = 0;
  /// The free features that an elimination begins with.
  Order shortlist;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, start, split, shortlist);
  }
};

struct StartProblem {
  static constexpr std::string_view name = "feature order";
  using Candidate = StartTask;
  using Score = Order;

  Subsample rows;
  SubsetSpace space;
  StartOptions options;
  std::uint64_t seed = 0;
  std::shared_ptr<const Columns> all;

  void prepare() { all = std::make_shared<Columns>(columns_of(rows.view, space, options.scaling)); }

  Order evaluate(const StartTask& task, const Allowance& allowance) const {
    const bool is_whole = task.split == rows.splits.size();
    Rows positions = repeated_positions(all->target);
    std::erase_if(positions, [&](auto row) {
      return !is_whole && rows.splits[task.split].front()[row] != no_fold;
    });
    if (positions.empty()) positions = {0};
    const Columns columns = eliminates(task.start)
                                ? for_kernel(positions, task.shortlist)
                                : all->at(positions, positions_below(all->count()));
    Order order = order_of(task.start, columns, allowance);
    if (options.avoids_copies && task.start != Start::f_test && task.start != Start::random) {
      order = without_near_copies(columns, std::move(order), 2 * shortlist_depth);
    }
    order = features_in(columns, order);
    order = followed_by(space.affordable(order), order);
    if (!is_whole)
      order.resize(std::min(order.size(), std::max(space.most_bits(), shortlist_depth)));
    return order;
  }

  Order order_of(Start start, const Columns& columns, const Allowance& allowance) const {
    switch (start) {
      case Start::mrmr:
        return mrmr_order(columns, shortlist_depth, allowance);
      case Start::ridge:
        return ridge_order(columns, shortlist_depth, allowance);
      case Start::scan:
        return columns.order_by(scan_evidence(columns, allowance));
      case Start::kernel_rfe:
        return kernel_order(columns, {}, allowance);
      case Start::sharp_kernel_rfe:
        return kernel_order(columns, sharp_ridge, allowance);
      case Start::random: {
        Order order = positions_below(columns.count());
        Random(seed).shuffle(order);
        return order;
      }
      default:
        return order_by(f_test_evidence(columns));
    }
  }

  Columns for_kernel(Rows positions, const Order& shortlist) const {
    const std::unordered_set<std::uint32_t> listed(shortlist.begin(), shortlist.end());
    Order chosen = positions_below(all->count());
    std::erase_if(chosen,
                  [&](auto c) { return c >= all->pinned && !listed.contains(all->owners[c]); });
    // Categories may have many columns each.
    const std::size_t most = all->pinned + affordable_columns(positions.size());
    if (chosen.size() > most) {
      Order best = all->order_by(f_test_evidence(all->at(positions, chosen)));
      best.resize(most);
      for (std::uint32_t& place : best) place = chosen[place];
      chosen = std::move(best);
    }
    if (positions.size() > most_kernel_rows) {
      Random(seed).shuffle(positions);
      positions.resize(most_kernel_rows);
    }
    return all->at(positions, chosen);
  }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, rows, space, options.scaling, options.avoids_copies, seed);
  }
};

}  // namespace

std::map<Start, StartOrders> run_starts(const std::vector<Start>& starts, const Subsample& rows,
                                        const SubsetSpace& space, const StartOptions& options,
                                        const Runtime& runtime) {
  std::vector<Start> filters = starts;
  std::vector<Start> kernels = starts;
  std::erase_if(filters, eliminates);
  std::erase_if(kernels, std::not_fn(eliminates));
  if (filters.empty()) filters = {Start::ridge, Start::scan};

  auto problem = runtime.open(StartProblem{rows, space, options, runtime.seed()});
  const std::size_t parts = rows.splits.size() + 1;
  std::map<Start, std::vector<Order>> found;
  const auto shortlist_for = [&](Start start, std::size_t split) {
    const std::size_t most = start == Start::sharp_kernel_rfe
                                 ? affordable_columns(rows.view.rows.size())
                                 : 2 * shortlist_depth;
    if (space.width() <= most) return positions_below(space.width());
    std::vector<Order> orders;
    orders.reserve(filters.size());
    for (const Start filter : filters) orders.push_back(found[filter][split]);
    return interleaved(orders, shortlist_depth);
  };
  for (const auto& [wave, share] : {std::pair(filters, 0.3), {kernels, 1.0}}) {
    std::vector<StartTask> tasks;
    for (const Start start : wave) {
      for (std::size_t split = 0; split < parts; ++split) {
        tasks.push_back({start, split, eliminates(start) ? shortlist_for(start, split) : Order()});
      }
    }
    const std::vector<Order> orders = problem.map(tasks, share);
    for (std::size_t i = 0; i < tasks.size(); ++i) found[tasks[i].start].push_back(orders[i]);
  }

  std::map<Start, StartOrders> result;
  for (const Start start : starts) {
    std::vector<Order> orders = found[start];
    for (std::size_t split = 0; split < parts; ++split) {
      orders[split] = followed_by(std::move(orders[split]), found[filters.back()][split]);
    }
    result[start] = {{orders.begin(), orders.end() - 1}, orders.back()};
  }
  return result;
}

Order eliminate_among(const Order& features, const View& view, const SubsetSpace& space,
                      const StartOptions& options, const Runtime& runtime) {
  const StartProblem problem{{view}, space, options, runtime.seed()};
  return followed_by(runtime.map(problem, {{Start::sharp_kernel_rfe, 0, features}}).front(),
                     features);
}

QuickRanking quick_ranking(const View& view, const SubsetSpace& space, Scaling scaling) {
  const Columns columns = columns_of(view, space, scaling);
  // The highest of n scores is about √(2 ln n) by chance, and seldom 1 more.
  const double chance = std::sqrt(2 * std::log(static_cast<double>(columns.count()) + 1));
  std::vector<double> evidence = f_test_evidence(columns);
  const bool is_clear = std::ranges::max(evidence) > chance + 1;
  if (!is_clear) evidence = scan_evidence(columns, {});
  Order order = order_by(evidence);
  const Order all = features_in(columns, order);
  std::erase_if(order, [&](std::uint32_t column) { return evidence[column] < chance + 0.5; });
  return {is_clear ? Start::f_test : Start::scan, all, features_in(columns, order).size()};
}

std::size_t count_before_copy(const View& view, const SubsetSpace& space, const Order& order,
                              std::size_t count, Scaling scaling) {
  const Columns columns = columns_of(view, space.part(space.affordable(order, count)), scaling);
  const std::size_t copy = first_near_copy(columns);
  return copy < columns.count() ? columns.owners[copy] : count;
}

bool is_start(SelectAlgorithm algorithm) {
  constexpr std::array starts{Start::kernel_rfe, Start::sharp_kernel_rfe, Start::ridge, Start::mrmr,
                              Start::scan,       Start::f_test,           Start::random};
  return std::ranges::count(starts, algorithm) > 0;
}

Order interleaved(const std::vector<Order>& orders, std::size_t depth) {
  Order all;
  for (std::size_t place = 0; place < depth; ++place) {
    for (const Order& order : orders) {
      if (place < order.size()) all.push_back(order[place]);
    }
  }
  return followed_by({}, all);
}

Order followed_by(Order head, const Order& tail) {
  std::unordered_set<std::uint32_t> taken(head.begin(), head.end());
  std::ranges::copy_if(tail, std::back_inserter(head),
                       [&](auto item) { return taken.insert(item).second; });
  return head;
}

void add_select_problems(Problems& problems) { problems.add<StartProblem>(); }

}  // namespace swarmsift
