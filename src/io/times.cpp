#include "io/times.hpp"

#include <algorithm>
#include <array>
#include <chrono>

#include "core/numbers.hpp"
#include "io/columns.hpp"
#include "io/written.hpp"

namespace swarmsift::reading {
namespace {

/// A number in a date, and which of 'Y', 'M' and 'D' it may be.
struct DatePart {
  int number = 0;
  std::string_view roles;
};

/// A date and a time of day as they are written.
struct Moment {
  std::vector<DatePart> parts;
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
    moment.parts.push_back({static_cast<int>(month - months.begin()) + 1, "M"});
  } else if (word == "q") {
    moment.parts.push_back(
        {3 * static_cast<int>(parse_index(take_while(text, is_digit).substr(0, 2)).value_or(0)),
         "M"});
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
      moment.has_points |= !has_clock && text[0] == '.';
      text.remove_prefix(1);
    } else if (rest.starts_with(':')) {
      moment.seconds = take_clock(text);
      has_clock = true;
    } else if (digits.size() > 4) {
      return {};
    } else {
      moment.parts.push_back(
          {static_cast<int>(parse_index(digits).value_or(0)), digits.size() > 2    ? "Y"
                                                              : digits.size() == 2 ? "YMD"
                                                                                   : "MD"});
      text = rest;
    }
  }
  if (moment.parts.empty() && !has_clock) return {};
  return moment;
}

// In seconds, or missing if the parts make no day in this order. Those that it lacks are the first.
double time_of(const Moment& moment, std::string_view order) {
  const std::vector<DatePart>& parts = moment.parts;
  if (parts.size() != order.size()) return missing_cell;
  // Some spellings tell their own order. 01.02.03 and 01-Feb-03 begin with the day.
  if (parts.size() == 3) {
    if (moment.has_points || parts[1].roles == "M") order = "DMY";
    if (parts[0].roles == "M") order = "MDY";
    if (parts[0].roles == "Y") order = "YMD";
  }
  int year = 2000;
  int month = 1;
  int day = 1;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (parts[i].roles.find(order[i]) == std::string_view::npos) return missing_cell;
    (order[i] == 'Y' ? year : order[i] == 'M' ? month : day) = parts[i].number;
  }
  if (year < 100) year += year < 69 ? 2000 : 1900;
  const auto date = std::chrono::year(year) / month / day;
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
  if (const auto gap = std::ranges::find(texts, ""); gap != texts.end()) {
    refuse_input("{}: every row needs its time. Fill it in, or remove the row.",
                 table.where(column, gap - texts.begin()));
  }
  const auto is_number = [](const std::string& text) {
    return !looks_like_date(text) && looks_like_number(text);
  };
  if (Notes unheard; std::ranges::all_of(texts, is_number)) {
    settle_as_numeric(column, table, unheard);
    return column.cells;
  }
  std::vector<std::optional<Moment>> moments(texts.size());
  std::ranges::transform(texts, moments.begin(), parse_moment);
  std::vector<double> found;
  std::size_t most_read = 0;
  for (const std::string_view order : {"YMD", "DMY", "MDY", "YM", "MY", "MD", "DM", ""}) {
    std::vector<double> times;
    for (const std::optional<Moment>& moment : moments) {
      const double time = moment ? time_of(*moment, order) : missing_cell;
      if (is_missing(time)) break;
      times.push_back(time);
    }
    most_read = std::max(most_read, times.size());
    if (times.size() < texts.size()) continue;
    if (!found.empty() && order_of(found) != order_of(times)) {
      refuse_input(
          "{}: the dates in column {} may have the day, the month or the year first. Write them as "
          "2024-03-31.",
          table.file, shown(column.name));
    }
    found = std::move(times);
  }
  if (found.empty()) {
    refuse_input(
        "{}: {} is no number, or no date like those above it. Write each row's time as 2024-03-31.",
        table.where(column, most_read), shown(texts[most_read]));
  }
  return found;
}

}  // namespace swarmsift::reading
