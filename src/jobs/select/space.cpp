#include "jobs/select/space.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/wording.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

// A missing number becomes the mean, while a missing category differs from every other.
bool is_constant(const Column& column) {
  const auto known = std::find_if_not(column.cells.begin(), column.cells.end(), is_missing);
  return known == column.cells.end() ||
         std::all_of(column.cells.begin(), column.cells.end(), [&](double cell) {
           return cell == *known || (is_missing(cell) && column.kind == ColumnKind::numeric);
         });
}

template <class Value>
void check_names(const Table& table, const std::map<std::string, Value>& by_feature) {
  std::vector<std::string> names;
  names.reserve(by_feature.size());
  for (const auto& entry : by_feature) names.push_back(entry.first);
  table.find_features(names);
}

void check_limits(const Table& table, const SelectOptions& options) {
  if (options.size && options.max_features)
    throw InputError("give --size or --max-features, not both.");
  if (options.size && (options.max_cost || !options.feature_groups.empty())) {
    throw InputError(
        "with --feature-groups or --max-cost, an exact --size may be out of reach. Use "
        "--max-features.");
  }
  check_names(table, options.feature_groups);
  check_names(table, options.costs);
  for (const auto& [name, cost] : options.costs) {
    if (!(cost >= 0 && cost < 1e100))
      throw InputError(fmt::format("the cost of {} must be a number of at least 0.", shown(name)));
  }
}

std::vector<FeatureGroup> all_groups(const Table& table, const SelectOptions& options) {
  std::vector<FeatureGroup> groups;
  std::map<std::string, std::size_t> places;
  for (const std::uint32_t feature : table.all_features()) {
    const std::string& name = table.features()[feature].name;
    const auto listed = options.feature_groups.find(name);
    const std::size_t place = listed == options.feature_groups.end()
                                  ? groups.size()
                                  : places.try_emplace(listed->second, groups.size()).first->second;
    if (place == groups.size()) groups.push_back({{}, 0});
    groups[place].features.push_back(feature);
    groups[place].cost += total_cost({name}, options);
  }
  return groups;
}

// --include and --exclude take a feature's whole group.
void sort_groups(const Table& table, const SelectOptions& options, SubsetSpace& space) {
  const Subset included = table.find_features(options.include);
  const Subset excluded = table.find_features(options.exclude);
  for (FeatureGroup& group : all_groups(table, options)) {
    const auto member_in = [&](const Subset& list) {
      return std::ranges::find_if(
          group.features, [&](auto feature) { return std::ranges::binary_search(list, feature); });
    };
    const bool is_required = member_in(included) != group.features.end();
    const bool is_excluded = member_in(excluded) != group.features.end();
    if (is_required && is_excluded) {
      throw InputError(fmt::format("'{}'{} is in both --include and --exclude. Drop it from one.",
                                   table.features()[*member_in(included)].name,
                                   group.features.size() > 1 ? ", with its group," : ""));
    }
    if (is_required) std::ranges::copy(group.features, std::back_inserter(space.required));
    if (!is_required && !is_excluded) space.free.push_back(std::move(group));
  }
  std::ranges::sort(space.required);
  if (space.free.empty() && space.required.empty())
    throw InputError("--exclude leaves no feature. Exclude fewer.");
}

void drop_constants(const Table& table, SubsetSpace& space) {
  std::vector<FeatureGroup> varying = space.free;
  std::erase_if(varying, [&](const FeatureGroup& group) {
    return std::ranges::all_of(
        group.features, [&](auto feature) { return is_constant(table.features()[feature]); });
  });
  if (!varying.empty() || !space.required.empty()) space.free = std::move(varying);
}

void fit_budget(const Table& table, const SelectOptions& options, SubsetSpace& space) {
  const double spent = total_cost(table.names(space.required), options);
  // Costs such as 0.1 and 0.2 must fit a budget of 0.3.
  space.budget = options.max_cost.value_or(HUGE_VAL) * (1 + 1e-12) - spent;
  if (!(space.budget >= 0)) {
    throw InputError(fmt::format("--include costs {:g}, but --max-cost is {:g}. Raise it.", spent,
                                 options.max_cost.value_or(0)));
  }
  const auto is_too_large = [&](const FeatureGroup& group) {
    return group.cost > space.budget ||
           group.features.size() > space.max_size - space.required.size();
  };
  for (const FeatureGroup& group : space.free) {
    if (is_too_large(group))
      std::ranges::copy(group.features, std::back_inserter(space.unaffordable));
  }
  std::ranges::sort(space.unaffordable);
  std::erase_if(space.free, is_too_large);
  if (space.free.empty() && space.required.empty())
    throw InputError("no feature or group fits within --max-cost and --max-features. Raise them.");
  double cost = 0;
  for (const FeatureGroup& group : space.free) cost += group.cost;
  if (cost == 0) return;
  const double mean = cost / static_cast<double>(space.all().size() - space.required.size() -
                                                 space.unaffordable.size());
  space.budget /= mean;
  for (FeatureGroup& group : space.free) group.cost /= mean;
}

}  // namespace

double total_cost(const std::vector<std::string>& features, const SelectOptions& options) {
  double total = 0;
  for (const std::string& name : features)
    total += options.costs.contains(name) ? options.costs.at(name) : 1;
  return total;
}

SubsetSpace allowed_subsets(const Table& table, const SelectOptions& options) {
  check_limits(table, options);
  SubsetSpace space{.max_size = options.size.value_or(options.max_features.value_or(SIZE_MAX))};
  sort_groups(table, options, space);
  const char* option = options.size ? "--size" : "--max-features";
  if (space.max_size == 0) throw InputError(fmt::format("{} must be at least 1, not 0.", option));
  if (space.required.size() > space.max_size) {
    throw InputError(fmt::format("--include names {} features, but {} is {}. Raise it.",
                                 space.required.size(), option, space.max_size));
  }
  drop_constants(table, space);
  if (const std::size_t most = space.required.size() + space.width(); options.size > most) {
    throw InputError(fmt::format("--size is {}, but only {} features can be chosen. Lower it.",
                                 space.max_size, most));
  }
  // Where --include fills the cap, the others are still ranked.
  if (space.required.size() < space.max_size || options.max_cost) fit_budget(table, options, space);
  return space;
}

}  // namespace swarmsift
