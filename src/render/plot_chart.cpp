#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "render/plot_canvas.hpp"

namespace swarmsift::plot {
namespace {

constexpr std::size_t most_chart_rows = 30;
constexpr double widest_row_name = 190;
constexpr double least_row_height = 19;
constexpr double dot_pitch = 10;
// Dark and light, so that the parts of a bar differ in a grey print too.
constexpr std::array bar_colours{"#0072b2", "#f0b95c"};

/// A reading that can be shown. For a part of a bar, `low` and `high` are its ends.
struct ChartMark {
  std::size_t row = 0;
  std::size_t series = 0;
  Reading reading;
};

std::vector<ChartMark> marks_of(const Chart& plot, std::size_t rows, std::size_t series_count) {
  std::vector<ChartMark> marks;
  for (std::size_t row = 0; row < rows; ++row) {
    double stacked = 0;
    for (std::size_t series = 0; series < series_count; ++series) {
      Reading reading = plot.series[series].readings.at(row);
      if (plot.kind == Chart::Kind::bars) {
        reading = {stacked + reading.value, stacked, stacked + reading.value};
      }
      if (!can_show(plot.x, reading.value)) continue;
      stacked = reading.value;
      marks.push_back({row, series, reading});
    }
  }
  return marks;
}

/// A series with no mark gets no name, and so no place in the legend.
std::vector<Key> keys_of(const Chart& plot, const std::vector<ChartMark>& marks) {
  std::vector<Key> keys;
  for (const ChartMark& mark : marks) {
    keys.resize(std::max(keys.size(), mark.series + 1));
    const std::string& name = plot.series[mark.series].name;
    keys[mark.series] = plot.kind == Chart::Kind::bars
                            ? Key{name, {bar_colours.at(mark.series)}}
                            : Key{name, ink(mark.series), Stroke::markers};
  }
  return keys;
}

void draw_dot(const Reading& reading, double y, const Ink& ink, const Scale& x, Canvas& canvas) {
  if (can_show(x.axis(), reading.low) && can_show(x.axis(), reading.high)) {
    canvas.error_bar({x.pixel(reading.low), y}, {x.pixel(reading.high), y}, ink);
  }
  canvas.trace({{x.pixel(reading.value), y}}, Stroke::markers, ink);
}

}  // namespace

std::optional<Drawing> draw(const Chart& plot, const std::string& title) {
  const bool has_bars = plot.kind == Chart::Kind::bars;
  const std::size_t rows = std::min(plot.rows.size(), most_chart_rows);
  const std::vector<ChartMark> marks =
      marks_of(plot, rows, std::min(plot.series.size(), has_bars ? bar_colours.size() : ink_count));
  if (marks.empty()) return std::nullopt;
  std::vector<double> values;
  for (const ChartMark& mark : marks) {
    values.insert(values.end(), {mark.reading.value, mark.reading.low, mark.reading.high});
  }

  Canvas canvas;
  const std::vector<Key> keys = keys_of(plot, marks);
  const auto dots = static_cast<double>(keys.size());
  const double row_height = has_bars ? least_row_height : dot_pitch * dots + 14;
  Frame frame{.top = canvas.legend(keys), .right = usual_width - right_margin};
  frame.bottom = frame.top + row_height * static_cast<double>(rows);
  const auto middle_of = [&](std::size_t row) {
    return frame.top + row_height * (static_cast<double>(row) + 0.5);
  };
  const std::vector<std::string> names = fitted_apart(
      {plot.rows.begin(), plot.rows.begin() + static_cast<std::ptrdiff_t>(rows)}, widest_row_name);
  for (const std::string& name : names) {
    frame.left = std::max(frame.left, 2 * margin + text_width(name));
  }
  for (std::size_t row = 0; row < rows; ++row) {
    const double y = middle_of(row);
    canvas.text({frame.left - margin, y}, names[row], {"end"});
    if (has_bars || row % 2 != 0) continue;
    canvas.boxes({{frame.left, y - row_height / 2, frame.right, y + row_height / 2}}, "#f5f5f5");
  }

  const double inset = has_bars ? 0 : margin;
  const Scale x(plot.x, values, frame.left + inset, frame.right - inset);
  canvas.x_axis(x, frame);
  for (const auto& [row, series, reading] : marks) {
    const double y = middle_of(row);
    const Ink& its_ink = keys[series].ink;
    if (has_bars) {
      canvas.boxes({{x.pixel(reading.low), y - 7, x.pixel(reading.high), y + 7}}, its_ink.colour);
    } else {
      const double shift = dot_pitch * (static_cast<double>(series) - (dots - 1) / 2);
      draw_dot(reading, y + shift, its_ink, x, canvas);
    }
  }
  double height = frame.bottom + x_axis_height;
  if (rows < plot.rows.size()) {
    height = canvas.footnote(height, fmt::format("The first {} of {} are shown.", rows,
                                                 fmt::group_digits(plot.rows.size())));
  }
  return canvas.finish(title, height);
}

}  // namespace swarmsift::plot
