#include "io/times.hpp"

#include <algorithm>
#include <array>
#include <chrono>

#include "core/numbers.hpp"
#include "io/columns.hpp"
#include "io/written.hpp"

namespace swarmsift::reading {
namespace {

/// A date and a time of day as they are written, before it is known which number is the day.
struct Moment {
  std::vector<int> numbers;
  /// From a name or a quarter.
  std::optional<int> month;
  bool has_year_first = false;
  bool has_points = false;
  double seconds = 0;
};

std::string_view take_while(std::string_view& text, bool (*test)(char)) {
  const std::string_view run(text.begin(), std::ranges::find_if_not(text, test));
  text.remove_prefix(run.size());
  return run;
}

// Such as 09:30, 9:30:15.25 or, for an offset, 0100.
double take_clock(std::string_view& text) {
  const auto is_part = [](char c) { return is_digit(c) || c == '.'; };
  const std::string_view first = take_while(text, is_digit);
  const double number = parse_number(first).value_or(0);
  if (first.size() == 4) return 3600 * std::floor(number / 100) + 60 * std::fmod(number, 100);
  double seconds = 3600 * number;
  for (double unit = 60; text.starts_with(':'); unit /= 60) {
    text.remove_prefix(1);
    seconds += unit * parse_number(take_while(text, is_part)).value_or(0);
  }
  return seconds;
}

// Returns false for a word that no date has.
bool take_word(std::string_view& text, Moment& moment) {
  constexpr std::array months{"jan", "feb", "mar", "apr", "may", "jun",
                              "jul", "aug", "sep", "oct", "nov", "dec"};
  constexpr double half_day = 12 * 3600;
  const std::string word = lower_case(take_while(text, is_letter).substr(0, 3));
  if (const auto* month = std::ranges::find(months, word); month != months.end()) {
    moment.month = static_cast<int>(month - months.begin()) + 1;
  } else if (word == "q") {
    moment.month =
        3 * static_cast<int>(parse_index(take_while(text, is_digit).substr(0, 2)).value_or(0));
  } else if (word == "am" || word == "pm") {
    moment.seconds = std::fmod(moment.seconds, half_day) + (word == "pm" ? half_day : 0);
  } else {
    return is_one_of(word, {"t", "z", "utc", "gmt", "st", "nd", "rd", "th", "mon", "tue", "wed",
                            "thu", "fri", "sat", "sun"});
  }
  return true;
}

std::optional<Moment> parse_moment(std::string_view text) {
  Moment moment;
  bool has_clock = false;
  while (!text.empty()) {
    std::string_view rest = text;
    const std::string_view digits = take_while(rest, is_digit);
    if (is_letter(text[0])) {
      if (!take_word(text, moment)) return {};
    } else if (has_clock && (text[0] == '+' || text[0] == '-')) {
      const double sign = text[0] == '+' ? -1 : 1;
      text.remove_prefix(1);
      moment.seconds += sign * take_clock(text);
    } else if (digits.empty()) {
      moment.has_points |= text[0] == '.';
      text.remove_prefix(1);
    } else if (rest.starts_with(':')) {
      moment.seconds = take_clock(text);
      has_clock = true;
    } else if (digits.size() > 4) {
      return {};
    } else {
      if (moment.numbers.empty()) moment.has_year_first = digits.size() == 4;
      moment.numbers.push_back(static_cast<int>(parse_index(digits).value_or(0)));
      text = rest;
    }
  }
  if (moment.numbers.size() + (moment.month ? 1 : 0) > 3 || (moment.numbers.empty() && !has_clock))
    return {};
  return moment;
}

// In seconds, or missing if there is no such day.
double time_of(Moment moment, bool has_day_first) {
  std::vector<int>& numbers = moment.numbers;
  if (numbers.empty()) return moment.seconds;
  int year = moment.has_year_first ? numbers.front() : numbers.back();
  numbers.erase(moment.has_year_first ? numbers.begin() : numbers.end() - 1);
  if (year < 100) year += year < 69 ? 2000 : 1900;
  if (moment.month) {
    numbers.insert(numbers.begin(), *moment.month);
  } else if (!moment.has_year_first && (has_day_first || moment.has_points)) {
    std::ranges::reverse(numbers);
  }
  numbers.resize(2, 1);
  if (numbers[0] > 12 || numbers[1] > 31) return missing_cell;
  const auto date = std::chrono::year(year) / numbers[0] / numbers[1];
  if (!date.ok()) return missing_cell;
  return 86'400.0 * static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count()) +
         moment.seconds;
}

Rows order_of(const std::vector<double>& times) {
  Rows order = positions_below(times.size());
  std::ranges::stable_sort(order, {}, [&](std::uint32_t row) { return times[row]; });
  return order;
}

}  // namespace

std::vector<double> times_in(RawColumn column, const RawTable& table) {
  const std::vector<std::string> texts = cell_texts(column);
  const auto is_number = [](const std::string& text) {
    return !looks_like_date(text) && looks_like_number(text);
  };
  if (Notes unheard; std::ranges::all_of(texts, is_number)) {
    settle_as_numeric(column, table, unheard);
    return column.cells;
  }
  std::array<std::vector<double>, 2> readings;
  for (const std::string& text : texts) {
    const std::optional<Moment> moment = parse_moment(text);
    for (const bool has_day_first : {false, true})
      readings[has_day_first].push_back(moment ? time_of(*moment, has_day_first) : missing_cell);
  }
  const auto rows_read = [](const std::vector<double>& times) {
    return static_cast<std::size_t>(std::ranges::find_if(times, is_missing) - times.begin());
  };
  const auto& [worse, better] = std::ranges::minmax(readings[0], readings[1], {}, rows_read);
  if (const std::size_t row = rows_read(better); row < texts.size()) {
    refuse_input(
        "{}: {} is no number or date, but every row needs its time. Write it as 2024-03-31.",
        table.where(column, row), shown(texts[row]));
  }
  if (rows_read(worse) == texts.size() && order_of(worse) != order_of(better)) {
    refuse_input(
        "{}: the dates in column {} may have the day or the month first. Write them as 2024-03-31.",
        table.file, shown(column.name));
  }
  return better;
}

}  // namespace swarmsift::reading
