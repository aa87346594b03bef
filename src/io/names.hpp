#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace swarmsift::reading {

/// For class, label, target and y in any letter case: 0 to 3, the most telling first.
std::optional<std::size_t> label_name_rank(std::string_view name);

/// Such as id, patient_id or PassengerId.
bool is_identifier_name(std::string_view name);

/// Such as name, sample or index: an identifier's only if no value is repeated.
bool may_be_identifier_name(std::string_view name);

/// Such as id, patient_id or sample: a name that says what it identifies.
bool identifies_samples(std::string_view name);

}  // namespace swarmsift::reading
