#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "swarmsift/error.hpp"
#include "swarmsift/names.hpp"

namespace swarmsift {

using Json = nlohmann::ordered_json;

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

/// A stored file that parses but makes no sense. The reader adds the file's name.
class Damaged : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Throws Damaged, with `fault` as its message.
void require(bool holds, std::string_view fault);

// The library converts between kinds of number silently, so stored files are read through these.
double finite_number(const Json& json);
std::size_t index_below(const Json& json, std::size_t limit);
std::size_t count_in(const Json& json);
/// NaN for null, which is how a number that is not finite was saved.
double number_in(const Json& json);
const Json& list_at(const Json& object, const char* key);
std::vector<double> finite_numbers(const Json& list);

template <class Enum>
Enum named_value(const Json& json) {
  for (const auto& [name, value] : names_of(Enum{})) {
    if (json.get<std::string>() == name) return value;
  }
  throw Damaged("it names a kind that this version does not know");
}

/// Parses a stored file and checks its `format_version`. `what` is its kind, such as "model".
/// Throws InputError naming `source`.
Json parse_stored(const std::string& text, const std::string& source, std::string_view what,
                  int newest_version);

/// The error for a stored file that `parse_stored` accepted, but whose contents are wrong.
InputError damaged_file(const std::string& source, std::string_view what,
                        const std::exception& cause);

/// Text that is not UTF-8 gets replacement characters.
std::string to_text(const Json& json, int indent);

}  // namespace swarmsift
