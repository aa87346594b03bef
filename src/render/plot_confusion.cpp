#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "render/plot_canvas.hpp"

namespace swarmsift::plot {
namespace {

constexpr std::size_t most_confused_classes = 50;
constexpr double widest_class_name = 150;
constexpr double smallest_cell = 17;
constexpr double largest_cell = 84;
constexpr double smallest_count_size = 8;
// Even one stray row among thousands must be seen.
constexpr double faintest_cell = 0.1;

double total_of(const std::vector<double>& counts) {
  return std::accumulate(counts.begin(), counts.end(), 0.0);
}

/// The largest classes, in their own order.
std::vector<std::size_t> classes_shown(const Confusion& plot) {
  std::vector<double> totals;
  std::ranges::transform(plot.counts, std::back_inserter(totals), total_of);
  std::vector<std::size_t> shown(totals.size());
  std::iota(shown.begin(), shown.end(), 0);
  std::ranges::stable_sort(shown, std::greater(), [&](std::size_t c) { return totals[c]; });
  shown.resize(std::min(shown.size(), most_confused_classes));
  std::ranges::sort(shown);
  return shown;
}

void draw_cell(const Frame& cell, double count, double total, Canvas& canvas) {
  if (count == 0) return;
  const double strength = std::lerp(faintest_cell, 1.0, count / total);
  canvas.boxes({cell}, tint(ink(0).colour, strength));
  const std::string label = fmt::format("{:.0f}", count);
  const double size = std::min(font_size, (cell.right - cell.left - 3) / text_width(label, 1));
  if (size < smallest_count_size) return;
  canvas.text({(cell.left + cell.right) / 2, (cell.top + cell.bottom) / 2}, label,
              {"middle", std::min(size, 0.62 * (cell.bottom - cell.top)),
               strength > 0.7 ? "#fff" : "#000"});
}

double draw_shades(Canvas& canvas) {
  const std::vector<std::pair<double, std::string>> shares{
      {0.1, "10%"}, {0.5, "50%"}, {1.0, "100% of the true class"}};
  std::vector<Key> keys;
  keys.reserve(shares.size());
  for (const auto& [share, name] : shares) {
    keys.push_back({name, {tint(ink(0).colour, std::lerp(faintest_cell, 1.0, share))}});
  }
  return canvas.legend(keys);
}

}  // namespace

std::optional<Drawing> draw(const Confusion& plot, const std::string& title) {
  const std::vector<std::size_t> shown = classes_shown(plot);
  if (shown.empty()) return std::nullopt;
  const auto count = static_cast<double>(shown.size());
  const double size = count > 10 ? small_font_size : font_size;
  std::vector<std::string> names;
  names.reserve(shown.size());
  for (const std::size_t c : shown) names.push_back(plot.classes[c]);
  names = fitted_apart(names, widest_class_name, size);
  double name_width = 0;
  for (const std::string& name : names) name_width = std::max(name_width, text_width(name, size));

  Frame frame{.left = 3 * margin + font_size + name_width};
  const double cell =
      std::clamp((usual_width - margin - frame.left) / count, smallest_cell, largest_cell);
  frame.right = frame.left + cell * count;
  Canvas canvas(std::max(usual_width, std::ceil(frame.right + margin)));
  frame.top = draw_shades(canvas);
  frame.bottom = frame.top + cell * count;
  const auto x_at = [&](std::size_t i) { return frame.left + cell * static_cast<double>(i); };
  const auto y_at = [&](std::size_t i) { return frame.top + cell * static_cast<double>(i); };

  const bool is_upright = name_width + 4 > cell;
  for (std::size_t i = 0; i < shown.size(); ++i) {
    canvas.text({frame.left - 6, y_at(i) + cell / 2}, names[i], {"end", size});
    canvas.text(
        {x_at(i) + cell / 2, frame.bottom + (is_upright ? 6 : 13)}, names[i],
        {.anchor = is_upright ? "end" : "middle", .size = size, .angle = is_upright ? 90. : 0.});
    const std::vector<double>& counts = plot.counts[shown[i]];
    const double total = total_of(counts);
    for (std::size_t j = 0; j < shown.size(); ++j) {
      draw_cell({x_at(j), y_at(i), x_at(j + 1), y_at(i + 1)}, counts[shown[j]], total, canvas);
    }
  }
  for (std::size_t i = 0; i <= shown.size(); ++i) {
    canvas.rule({x_at(i), frame.top}, {x_at(i), frame.bottom}, "#ddd");
    canvas.rule({frame.left, y_at(i)}, {frame.right, y_at(i)}, "#ddd");
  }

  canvas.y_title("True class", frame);
  double height = frame.bottom + (is_upright ? name_width : size) + 2 * margin + font_size + margin;
  canvas.text({(frame.left + frame.right) / 2, height - font_size}, "Predicted class", {"middle"});
  if (shown.size() < plot.classes.size()) {
    height = canvas.footnote(height, fmt::format("The {} largest of {} classes are shown.",
                                                 shown.size(), plot.classes.size()));
  }
  return canvas.finish(title, height);
}

}  // namespace swarmsift::plot
