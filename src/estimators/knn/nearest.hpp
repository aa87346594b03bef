#pragma once

#include <functional>

#include "core/matrix.hpp"
#include "data/splits.hpp"
#include "swarmsift/allowance.hpp"

namespace swarmsift {

/// For each row that has a fold, in their order, calls `visit` with the `count` nearest rows
/// outside that fold, or all if they are fewer. The rows are those of `upper` and then those of
/// `lower`. Of rows equally near, the first counts.
void visit_nearest(const Matrix& upper, const Matrix& lower, const Folds& folds, std::size_t count,
                   const Allowance& allowance,
                   const std::function<void(std::span<const std::uint32_t>)>& visit);

}  // namespace swarmsift
