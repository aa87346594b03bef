#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "swarmsift/names.hpp"

namespace swarmsift {

struct Range {
  double low = 0.0;
  double high = std::numeric_limits<double>::max();
  /// The bounds themselves are not allowed.
  bool open = false;
};

inline constexpr Range fraction{.high = 1.0};

std::uint64_t parse_whole(std::string_view option, const std::string& text, const Range& range);
double parse_number(std::string_view option, const std::string& text, const Range& range);
/// Such as 512M or 2.5GB, in powers of 1024.
std::size_t parse_bytes(std::string_view option, const std::string& text);
/// The position of the word, in any letter case.
std::size_t parse_word(std::string_view option, const std::string& text,
                       const std::vector<std::string>& words);

/// The words of an enum that has `names_of`, in its order.
template <class Enum>
std::vector<std::string> words_of() {
  std::vector<std::string> words;
  for (const auto& [word, named] : names_of(Enum{})) words.emplace_back(word);
  return words;
}

template <class Enum>
Enum parse_named(std::string_view option, const std::string& text) {
  return names_of(Enum{})[parse_word(option, text, words_of<Enum>())].second;
}

/// Splits at commas outside double quotes, and trims each item.
std::vector<std::string> split_list(std::string_view text);
/// The list on each line of a file that has one.
std::vector<std::vector<std::string>> read_lists(const std::string& path);

/// One argument of a command. The command line is built from a list of these.
struct Option {
  enum class Form { value, repeatable, flag, positional, positionals };
  enum class File { none, input, output };

  std::string name;
  std::string placeholder;
  std::string help;
  std::function<void(const std::string&)> set;
  /// The current value as text. Before parsing, that is the default.
  std::function<std::string()> get;
  Form form = Form::value;
  File file = File::none;
  /// Whether it can change the answer, so that a checkpoint must match it.
  bool shapes_result = true;
  bool required = false;
  std::string heading;
  /// What a checkpoint records for "auto", if checkpoints were made while that was the default.
  std::string former_default;
  /// The words that it takes, if it is a choice.
  std::vector<std::string> choices;
  /// For a list: sets its items as they are, whatever commas and quotes they hold.
  std::function<void(const std::vector<std::string>&)> set_items;
  /// What the user typed for it.
  std::vector<std::string> given;
};

/// Declares a command's arguments, each bound to the variable that receives it. An optional that is
/// unset shows as "auto", and takes that word too.
class Options {
 public:
  /// Later options are listed under this heading in the help.
  void section(std::string heading, bool shapes_result = true);
  void add(Option option);

  void positional(std::string name, std::string& value, std::string help,
                  Option::File file = Option::File::input);
  void positionals(std::string name, std::vector<std::string>& paths, std::string help);
  /// Giving the flag flips the variable from its default.
  void flag(std::string name, bool& value, std::string help);
  void text(std::string name, std::string placeholder, std::string& value, std::string help);
  void input_file(std::string name, std::string& path, std::string help);
  void output_file(std::string name, std::string& path, std::string help);
  /// A,B or @FILE, and the option may be repeated.
  void list(std::string name, std::vector<std::string>& items, std::string help);

  /// For an integer or a double, or an optional one. The help calls them N and X, unless it is
  /// given a `placeholder`.
  template <class T>
  void number(const std::string& name, T& value, Range range, std::string help,
              const char* placeholder = nullptr) {
    using Number = decltype(unwrap(value));
    constexpr bool whole = std::is_integral_v<Number>;
    if (placeholder == nullptr) placeholder = whole ? "N" : "X";
    bind(
        name, placeholder, value, std::move(help),
        [=](const std::string& text) {
          if constexpr (whole) {
            return static_cast<Number>(parse_whole(name, text, range));
          } else {
            return parse_number(name, text, range);
          }
        },
        [](Number number) { return fmt::format("{}", number); });
  }

  /// For an enum that has `names_of`, or an optional one.
  template <class T>
  void choice(const std::string& name, T& value, std::string help) {
    using Enum = decltype(unwrap(value));
    std::string placeholder;
    for (const std::string& word : words_of<Enum>()) {
      placeholder += (placeholder.empty() ? "" : "|") + word;
    }
    bind(
        name, placeholder, value, std::move(help),
        [=](const std::string& text) { return parse_named<Enum>(name, text); },
        [](Enum named) { return std::string(name_of(named)); });
    options_.back().choices = words_of<Enum>();
  }

  /// One that has been declared. Throws std::invalid_argument for any other name.
  Option& named(const std::string& name);
  /// Withdraws it, so that users cannot give it.
  Option take(const std::string& name);

  std::vector<Option>& all() { return options_; }
  const std::vector<Option>& all() const { return options_; }

 private:
  template <class T>
  static T unwrap(const T&);
  template <class T>
  static T unwrap(const std::optional<T>&);

  template <class T, class Parse, class Show>
  void bind(const std::string& name, std::string placeholder, T& value, std::string help,
            Parse parse, Show show) {
    Option option{name, std::move(placeholder), std::move(help)};
    if constexpr (std::is_same_v<T, decltype(unwrap(value))>) {
      option.set = [&value, parse](const std::string& text) { value = parse(text); };
      option.get = [&value, show] { return show(value); };
    } else {
      option.set = [&value, parse](const std::string& text) {
        value = text == "auto" ? T() : T(parse(text));
      };
      option.get = [&value, show] { return value ? show(*value) : "auto"; };
    }
    add(std::move(option));
  }

  std::vector<Option> options_;
  std::string heading_ = "Options";
  bool shapes_result_ = true;
};

}  // namespace swarmsift
