#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "io/columns.hpp"

namespace swarmsift::reading {

/// Class, label, target or y, in any letter case.
bool names_label(std::string_view name);
/// Such as id, patient_id, name or index.
bool names_identifier(std::string_view name);

/// The file's own declaration, else a column named like a label. Columns marked in `taken` have
/// another use.
std::optional<std::size_t> named_label(const RawTable& table, const std::vector<bool>& taken);

/// The same, or else the last column that holds anything. Throws InputError if none is left.
std::size_t default_label(const RawTable& table, const std::vector<bool>& taken);

/// Whether the column holds classes or measurements. Throws InputError for identifiers.
Task task_of(const RawColumn& label, const RawTable& table);

/// What to do if the label may be the wrong column.
std::string advice_on_label(const RawTable& table);

/// Whether the column's name and values both say that it identifies rows or groups of them.
bool is_named_identifier(const RawColumn& column, const RawTable& table);

/// 1, 2, 3, ... or 0, 1, 2, ...
bool is_row_counter(const RawColumn& column);

inline constexpr std::string_view identifier_reason = "identifier";

/// Why a column of words cannot be a feature, if it cannot.
std::optional<std::string_view> fault_of_text(const ColumnProfile& profile);

}  // namespace swarmsift::reading
