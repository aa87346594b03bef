#pragma once

#include <optional>
#include <string_view>

namespace swarmsift {

/// A finite number that fills the whole text.
std::optional<double> parse_number(std::string_view text);
bool means_missing(std::string_view text);
/// Whether CSV needs an apostrophe before this text for it to stay text.
bool needs_text_mark(std::string_view text);

}  // namespace swarmsift
