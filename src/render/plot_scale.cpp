#include "render/plot_scale.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "core/wording.hpp"

namespace swarmsift::plot {
namespace {

double ems_of(std::string_view character) {
  const auto is_among = [&](std::string_view some) { return some.find(character) != some.npos; };
  if (is_among("⁰¹²³⁴⁵⁶⁷⁸⁹⁻ .,:;'!|()[]/-Ifijlrt")) return 0.34;
  if (is_among("%@MWmw") || character.size() > 2) return character.size() > 3 ? 1.3 : 1.0;
  if (character.size() == 2 || (character >= "A" && character <= "Z")) return 0.72;
  return 0.57;
}

// Beyond these, the arithmetic of ticks would overflow or vanish.
constexpr double largest_value = 1e200;
constexpr double smallest_value = 1e-200;
constexpr double narrowest_relative_range = 1e-9;
// In steps: a value this near to a tick counts as on it.
constexpr double tick_slack = 1e-6;
constexpr int most_intervals = 7;

bool is_logarithmic(const Axis& axis) {
  return axis.spacing == Spacing::powers_of_ten || axis.spacing == Spacing::powers_of_two;
}

/// The least of 1, 2 and 5 times a power of ten that is at least `step`.
double round_step(double step) {
  const double unit = std::pow(10.0, std::floor(std::log10(step)));
  for (const double factor : {1, 2, 5}) {
    if (factor * unit >= step * (1 - tick_slack)) return factor * unit;
  }
  return 10 * unit;
}

/// The multiples of `step` from the last at or below `low` to the first at or above `high`.
std::vector<double> multiples_around(double low, double high, double step) {
  const auto first = static_cast<std::int64_t>(std::floor(low / step + tick_slack));
  const auto last = static_cast<std::int64_t>(std::ceil(high / step - tick_slack));
  std::vector<double> values;
  for (auto i = first; i <= std::max(last, first + 1); ++i) {
    values.push_back(static_cast<double>(i) * step);
  }
  return values;
}

/// The labels of ticks that are `step` apart get equally many decimals.
std::string number_label(double value, double step = 1) {
  const std::string sign = value < 0 ? "−" : "";
  const double size = std::abs(value);
  if (step < 1 && step > 1e-5) {
    return fmt::format("{}{:.{}f}", sign, size,
                       std::lround(std::ceil(-std::log10(step) - tick_slack)));
  }
  if (size < 1e3 || size >= 1e9 || size != std::floor(size)) {
    return fmt::format("{}{:.12g}", sign, size);
  }
  return fmt::format("{}{}", sign, fmt::group_digits(static_cast<std::uint64_t>(size)));
}

std::string power_label(double exponent) {
  constexpr std::array digits{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  std::string label = "10";
  for (const char digit : std::to_string(std::lround(exponent))) {
    label += digit == '-' ? "⁻" : digits.at(static_cast<std::size_t>(digit - '0'));
  }
  return label;
}

/// 1, 2, 5, 10, 20 and so on, around a range.
std::vector<Tick> ticks_within_decades(double low, double high) {
  std::vector<Tick> ticks;
  for (const double exponent : multiples_around(std::log10(low), std::log10(high), 1)) {
    for (const double factor : {1, 2, 5}) {
      const double value = factor * std::pow(10.0, exponent);
      if (value <= low) ticks.clear();
      ticks.push_back({value, number_label(value)});
      if (value >= high && ticks.size() > 1) return ticks;
    }
  }
  return ticks;
}

std::vector<Tick> logarithmic_ticks(Spacing spacing, double low, double high, int intervals) {
  const bool is_binary = spacing == Spacing::powers_of_two;
  const double base = is_binary ? 2 : 10;
  const double from = std::log(low) / std::log(base);
  const double to = std::log(high) / std::log(base);
  if (!is_binary && 3 * (to - from) <= intervals + 1) return ticks_within_decades(low, high);

  const double least_step = std::max(1.0, (to - from) / (intervals + (is_binary ? 1 : 0)));
  const double step = is_binary ? std::ceil(least_step - tick_slack) : round_step(least_step);
  const bool as_powers = !is_binary && (from < -3 || to > 4);
  std::vector<Tick> ticks;
  for (const double exponent : multiples_around(from, to, step)) {
    const double value = std::clamp(std::pow(base, exponent), 1e-300, 1e300);
    ticks.push_back({value, as_powers ? power_label(exponent) : number_label(value)});
  }
  return ticks;
}

std::vector<Tick> linear_ticks(Spacing spacing, double low, double high, int intervals) {
  double step = round_step((high - low) / intervals);
  if (spacing == Spacing::whole_numbers) step = std::max(step, 1.0);
  std::vector<Tick> ticks;
  for (const double value : multiples_around(low, high, step)) {
    ticks.push_back({value, number_label(value, step)});
  }
  return ticks;
}

}  // namespace

double text_width(std::string_view text, double size) {
  double ems = 0;
  for (const std::string_view character : characters_of(text)) ems += ems_of(character);
  return size * ems;
}

std::string fitted(const std::string& text, double width, double size) {
  std::string shown = printable(text);
  if (text_width(shown, size) <= width) return shown;
  const std::vector<std::string_view> characters = characters_of(shown);
  std::string head;
  std::string tail;
  double left = width / size - ems_of("…");
  for (std::size_t taken = 0; taken < characters.size(); ++taken) {
    const bool from_head = taken % 2 == 0;
    const std::string_view next =
        characters[from_head ? taken / 2 : characters.size() - 1 - taken / 2];
    if ((left -= ems_of(next)) < 0) break;
    from_head ? head.append(next) : tail.insert(0, next);
  }
  return head + "…" + tail;
}

std::vector<std::string> fitted_apart(const std::vector<std::string>& names, double width,
                                      double size) {
  std::vector<std::string> labels;
  labels.reserve(names.size());
  for (const std::string& name : names) labels.push_back(fitted(name, width, size));
  const auto distinct = [](const auto& all) { return std::set(all.begin(), all.end()).size(); };
  if (distinct(labels) == distinct(names)) return labels;
  for (std::size_t i = 0; i < names.size(); ++i) {
    labels[i] = fitted(std::to_string(i + 1) + ": " + names[i], width, size);
  }
  return labels;
}

bool can_show(const Axis& axis, double value) {
  return std::abs(value) <= largest_value && (!is_logarithmic(axis) || value >= smallest_value);
}

Scale::Scale(Axis axis, std::vector<double> values, double first_pixel, double last_pixel)
    : axis_(std::move(axis)), first_pixel_(first_pixel), last_pixel_(last_pixel) {
  values.insert(values.end(), axis_.reaches.begin(), axis_.reaches.end());
  std::erase_if(values, [&](double value) { return !can_show(axis_, value); });
  if (values.empty()) values = {1};
  auto [low, high] = std::ranges::minmax(values);
  if (high - low <= std::max(narrowest_relative_range * std::abs(high), smallest_value)) {
    // Downwards, so that a score of 100% gets no ticks above it.
    std::abs(high) > smallest_value ? low -= std::abs(high) / 10 : high = 1;
  }
  for (int intervals = most_intervals; intervals > 0; --intervals) {
    choose_ticks(low, high, intervals);
    if (labels_fit()) break;
  }
}

double Scale::warped(double value) const { return is_logarithmic(axis_) ? std::log(value) : value; }

void Scale::choose_ticks(double low, double high, int intervals) {
  ticks_ = is_logarithmic(axis_) ? logarithmic_ticks(axis_.spacing, low, high, intervals)
                                 : linear_ticks(axis_.spacing, low, high, intervals);
  low_ = warped(axis_.is_tight ? low : ticks_.front().value);
  high_ = warped(axis_.is_tight ? high : ticks_.back().value);
  const double slack = tick_slack * (high_ - low_);
  std::erase_if(ticks_, [&](const Tick& tick) {
    return warped(tick.value) < low_ - slack || warped(tick.value) > high_ + slack;
  });
}

bool Scale::labels_fit() const {
  const auto touch = [&](const Tick& a, const Tick& b) {
    const double needed = first_pixel_ > last_pixel_
                              ? 2 * font_size
                              : (text_width(a.label) + text_width(b.label)) / 2 + font_size;
    return std::abs(pixel(b.value) - pixel(a.value)) < needed;
  };
  return std::ranges::adjacent_find(ticks_, touch) == ticks_.end();
}

double Scale::pixel(double value) const {
  return first_pixel_ + (last_pixel_ - first_pixel_) * ((warped(value) - low_) / (high_ - low_));
}

}  // namespace swarmsift::plot
