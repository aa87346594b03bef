#include "jobs/options.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <charconv>

#include "core/files.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

InputError wrong_value(std::string_view option, std::string_view wanted, const std::string& text) {
  return InputError{fmt::format("{} must be {}, not '{}'.", option, wanted, text)};
}

std::string range_words(const Range& range) {
  if (range.high == Range().high)
    return fmt::format("{} {}", range.open ? "above" : "of at least", range.low);
  return range.open ? fmt::format("between {} and {}", range.low, range.high)
                    : fmt::format("from {} to {}", range.low, range.high);
}

template <class Number>
Number parse_in(std::string_view option, const std::string& text, const Range& range,
                std::string_view kind) {
  Number value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const auto real = static_cast<double>(value);
  const bool inside =
      range.open ? real > range.low && real < range.high : real >= range.low && real <= range.high;
  if (error != std::errc() || end != text.data() + text.size() || !inside) {
    throw wrong_value(option, fmt::format("a {} {}", kind, range_words(range)), text);
  }
  return value;
}

}  // namespace

std::uint64_t parse_whole(std::string_view option, const std::string& text, const Range& range) {
  return parse_in<std::uint64_t>(option, text, range, "whole number");
}

double parse_number(std::string_view option, const std::string& text, const Range& range) {
  return parse_in<double>(option, text, range, "number");
}

std::size_t parse_bytes(std::string_view option, const std::string& text) {
  double count = 0;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), count).ptr;
  const std::string unit = boost::trim_copy(boost::to_lower_copy(std::string(end)));
  for (const std::string prefix : {"", "k", "m", "g", "t"}) {
    const bool named = unit == prefix || unit == prefix + "b" || unit == prefix + "ib";
    if (named && count >= 0x1p20 && count < 0x1p60) return static_cast<std::size_t>(count);
    count *= 1024;
  }
  throw wrong_value(option, "a size of at least 1M, such as 512M or 4G", text);
}

std::size_t parse_word(std::string_view option, const std::string& text,
                       const std::vector<std::string>& words) {
  const auto found = std::find(words.begin(), words.end(), boost::to_lower_copy(text));
  if (found == words.end())
    throw wrong_value(option, fmt::format("one of {}", fmt::join(words, ", ")), text);
  return static_cast<std::size_t>(found - words.begin());
}

std::vector<std::string> split_list(std::string_view text) {
  std::vector<std::string> items(1);
  bool quoted = false;
  for (const char character : text) {
    if (character == '"') quoted = !quoted;
    character == ',' && !quoted ? void(items.emplace_back()) : items.back().push_back(character);
  }
  for (std::string& item : items) {
    boost::trim(item);
    if (item.size() > 1 && item.front() == '"' && item.back() == '"')
      item = item.substr(1, item.size() - 2);
  }
  std::erase(items, "");
  return items;
}

std::vector<std::vector<std::string>> read_lists(const std::string& path) {
  const std::string text = read_file(path);
  std::vector<std::vector<std::string>> lists;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
    std::vector<std::string> list = split_list(std::string_view(text).substr(start, end - start));
    if (!list.empty()) lists.push_back(std::move(list));
    start = end + 1;
  }
  return lists;
}

void Options::section(std::string heading, bool shapes_result) {
  heading_ = std::move(heading);
  shapes_result_ = shapes_result;
}

void Options::add(Option option) {
  option.heading = heading_;
  // A file counts by its contents, which the session adds.
  option.shapes_result = shapes_result_ && option.file == Option::File::none;
  options_.push_back(std::move(option));
}

Option& Options::named(const std::string& name) {
  const auto found = std::ranges::find(options_, name, &Option::name);
  if (found == options_.end()) throw std::invalid_argument("there is no option " + name);
  return *found;
}

Option Options::take(const std::string& name) {
  Option option = named(name);
  std::erase_if(options_, [&](const Option& other) { return other.name == name; });
  return option;
}

void Options::positional(std::string name, std::string& value, std::string help,
                         Option::File file) {
  text(std::move(name), "", value, std::move(help));
  Option& option = options_.back();
  option.form = Option::Form::positional;
  option.file = file;
  option.shapes_result = file == Option::File::none;
  option.required = true;
}

void Options::positionals(std::string name, std::vector<std::string>& paths, std::string help) {
  add({.name = std::move(name),
       .help = std::move(help),
       .set = [&paths](const std::string& path) { paths.push_back(path); },
       .get = [&paths] { return fmt::format("{}", fmt::join(paths, ",")); },
       .form = Option::Form::positionals,
       .file = Option::File::input,
       .required = true});
}

void Options::flag(std::string name, bool& value, std::string help) {
  add({.name = std::move(name),
       .help = std::move(help),
       .set = [&value, unset = value](const std::string& /*text*/) { value = !unset; },
       .get = [&value, unset = value] { return value == unset ? "off" : "on"; },
       .form = Option::Form::flag});
}

void Options::text(std::string name, std::string placeholder, std::string& value,
                   std::string help) {
  add({.name = std::move(name),
       .placeholder = std::move(placeholder),
       .help = std::move(help),
       .set = [&value](const std::string& text) { value = text; },
       .get = [&value] { return value; }});
}

void Options::input_file(std::string name, std::string& path, std::string help) {
  text(std::move(name), "FILE", path, std::move(help));
  options_.back().file = Option::File::input;
  options_.back().shapes_result = false;
}

void Options::output_file(std::string name, std::string& path, std::string help) {
  input_file(std::move(name), path, std::move(help));
  options_.back().file = Option::File::output;
}

void Options::list(std::string name, std::vector<std::string>& items, std::string help) {
  // The first use replaces the default, and later ones add to it.
  const auto append = [&items, name, first = true](const std::string& text) mutable {
    if (std::exchange(first, false)) items.clear();
    const auto lists = text.starts_with('@')
                           ? read_lists(text.substr(1))
                           : std::vector<std::vector<std::string>>{split_list(text)};
    for (const auto& list : lists) items.insert(items.end(), list.begin(), list.end());
    if (items.empty())
      throw InputError(fmt::format("{} '{}' names nothing. Give A,B or @FILE.", name, text));
  };
  add({.name = std::move(name),
       .placeholder = "A,B|@FILE",
       .help = std::move(help),
       .set = append,
       .get = [&items] { return fmt::format("{}", fmt::join(items, ",")); },
       .form = Option::Form::repeatable,
       .set_items = [&items](const std::vector<std::string>& given) { items = given; }});
}

}  // namespace swarmsift
