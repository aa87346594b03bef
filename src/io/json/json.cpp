#include "io/json/json.hpp"

#include <fmt/core.h>

#include <cmath>

namespace swarmsift {
namespace {

// The library copies nested values recursively.
constexpr std::size_t deepest_nesting = 32;
// It also looks each key up among all those before it. No table has more classes than this.
constexpr std::size_t most_keys = 10'000;

/// Goes through a file without keeping anything, and throws if it would be too costly to load.
class ShapeCheck final : public Json::json_sax_t {
 public:
  bool start_object(std::size_t /*size*/) override { return enter(); }
  bool start_array(std::size_t /*size*/) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }
  bool key(std::string& /*name*/) override {
    require(++keys_.back() <= most_keys, "an object has too many keys");
    return true;
  }
  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    throw Damaged(error.what());
  }

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(std::int64_t /*value*/) override { return true; }
  bool number_unsigned(std::uint64_t /*value*/) override { return true; }
  bool number_float(double /*value*/, const std::string& /*text*/) override { return true; }
  bool string(std::string& /*value*/) override { return true; }
  bool binary(Json::binary_t& /*value*/) override { return true; }

 private:
  bool enter() {
    keys_.push_back(0);
    require(keys_.size() <= deepest_nesting, "its lists are nested too deeply");
    return true;
  }
  bool leave() {
    keys_.pop_back();
    return true;
  }

  /// For each list or object that is open.
  std::vector<std::size_t> keys_;
};

}  // namespace

void require(bool holds, std::string_view fault) {
  if (!holds) throw Damaged(std::string(fault));
}

double finite_number(const Json& json) {
  require(json.is_number() && std::isfinite(json.get<double>()), "a number is missing");
  return json.get<double>();
}

std::size_t index_below(const Json& json, std::size_t limit) {
  require(json.is_number_unsigned() && json.get<std::size_t>() < limit,
          "a position or a count is out of range");
  return json.get<std::size_t>();
}

std::size_t count_in(const Json& json) {
  require(json.is_number_integer() && json.get<std::int64_t>() >= 0, "a count is missing");
  return json.get<std::size_t>();
}

double number_in(const Json& json) { return json.is_null() ? std::nan("") : json.get<double>(); }

const Json& list_at(const Json& object, const char* key) {
  require(object.at(key).is_array(), fmt::format("'{}' is not a list", key));
  return object.at(key);
}

std::vector<double> finite_numbers(const Json& list) {
  require(list.is_array(), "a list of numbers is missing");
  std::vector<double> numbers;
  numbers.reserve(list.size());
  for (const Json& number : list) numbers.push_back(finite_number(number));
  return numbers;
}

Json parse_stored(const std::string& text, const std::string& source, std::string_view what,
                  int newest_version) {
  try {
    ShapeCheck shape;
    Json::sax_parse(text, &shape);
    Json json = Json::parse(text);
    require(json.is_object() && json.contains("format_version"), "it has no format version");
    const double version = finite_number(json["format_version"]);
    if (version > newest_version) {
      throw InputError(fmt::format(
          "{}: this {} has format {}, but this version reads up to {}. Upgrade swarmsift.", source,
          what, version, newest_version));
    }
    require(version >= 1 && version == std::floor(version), "its format version never existed");
    return json;
  } catch (const Json::exception& error) {
    throw damaged_file(source, what, error);
  } catch (const Damaged& error) {
    throw damaged_file(source, what, error);
  }
}

InputError damaged_file(const std::string& source, std::string_view what,
                        const std::exception& cause) {
  std::string_view reason = cause.what();
  if (reason.starts_with("[json")) reason.remove_prefix(reason.find(' ') + 1);
  reason = reason.substr(0, reason.find("; last read"));
  return InputError{fmt::format(
      "{}: this is no swarmsift {}, or it is damaged: {}. Check the path, or make it again.",
      source, what, reason.substr(0, 200))};
}

std::string to_text(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace swarmsift
