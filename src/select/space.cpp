#include "select/space.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "swarmsift/error.hpp"

namespace swarmsift {

SubsetSpace allowed_subsets(const Table& table, const SelectOptions& options) {
  SubsetSpace space{.required = table.find_features(options.include),
                    .max_size = options.max_features.value_or(SIZE_MAX)};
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
  if (space.max_size == 0) throw InputError("--max-features must be at least 1, not 0.");
  if (space.required.size() > space.max_size) {
    throw InputError(fmt::format("--include names {} features, but --max-features is {}. Raise it.",
                                 space.required.size(), space.max_size));
  }
  return space;
}

}  // namespace swarmsift
