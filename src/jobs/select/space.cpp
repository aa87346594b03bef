#include "jobs/select/space.hpp"

#include <fmt/core.h>

#include <algorithm>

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

void drop_constants(const Table& table, SubsetSpace& space) {
  Subset varying = space.free;
  std::erase_if(varying,
                [&](std::uint32_t feature) { return is_constant(table.features()[feature]); });
  if (!varying.empty() || !space.required.empty()) space.free = std::move(varying);
}

}  // namespace

SubsetSpace allowed_subsets(const Table& table, const SelectOptions& options) {
  SubsetSpace space{.required = table.find_features(options.include),
                    .max_size = options.size.value_or(options.max_features.value_or(SIZE_MAX))};
  if (options.size && options.max_features)
    throw InputError("give --size or --max-features, not both.");
  const char* option = options.size ? "--size" : "--max-features";
  const Subset excluded = table.find_features(options.exclude);
  for (const std::uint32_t feature : table.all_features()) {
    const bool is_required =
        std::binary_search(space.required.begin(), space.required.end(), feature);
    const bool is_excluded = std::binary_search(excluded.begin(), excluded.end(), feature);
    if (is_required && is_excluded) {
      throw InputError(fmt::format("'{}' is in both --include and --exclude. Drop it from one.",
                                   table.features()[feature].name));
    }
    if (!is_required && !is_excluded) space.free.push_back(feature);
  }
  if (space.free.empty() && space.required.empty()) {
    throw InputError("--exclude leaves no feature. Exclude fewer.");
  }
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
  return space;
}

}  // namespace swarmsift
