#include <algorithm>

#include "core/numbers.hpp"
#include "render/plot_canvas.hpp"

namespace swarmsift::plot {
namespace {

constexpr std::size_t most_vertices = 500;
// More markers than this would hide their line.
constexpr std::size_t most_marked_vertices = 60;
constexpr double curves_height = 260;
// Between the axes and the data, so that no marker sits on an axis.
constexpr double curves_inset = 10;

std::vector<Curve> showable_curves(const Curves& plot) {
  std::vector<Curve> curves;
  for (const Curve& curve : plot.curves) {
    std::vector<Vertex> vertices = curve.vertices;
    std::erase_if(vertices, [&](const Vertex& vertex) {
      return !can_show(plot.x, vertex.x) || !can_show(plot.y, vertex.y.value);
    });
    if (vertices.empty() || curves.size() == ink_count) continue;
    Curve& shown = curves.emplace_back(Curve{curve.name, curve.stroke, {vertices.front()}});
    for (const std::size_t i : spaced(vertices.size() - 1, most_vertices)) {
      shown.vertices.push_back(vertices[i + 1]);
    }
    if (shown.stroke == Stroke::marked_line && vertices.size() > most_marked_vertices) {
      shown.stroke = Stroke::line;
    }
  }
  return curves;
}

std::vector<Key> keys_of(const std::vector<Curve>& curves) {
  std::vector<Key> keys;
  keys.reserve(curves.size());
  std::size_t inks_used = 0;
  for (const Curve& curve : curves) {
    keys.push_back(
        {curve.name, curve.stroke == Stroke::guide ? guide_ink() : ink(inks_used++), curve.stroke});
  }
  return keys;
}

void draw_curve(const Curve& curve, const Ink& ink, const Scale& x, const Scale& y,
                Canvas& canvas) {
  std::vector<Spot> spots;
  for (const auto& [position, reading] : curve.vertices) {
    const Spot& spot = spots.emplace_back(Spot{x.pixel(position), y.pixel(reading.value)});
    if (can_show(y.axis(), reading.low) && can_show(y.axis(), reading.high)) {
      canvas.error_bar({spot.x, y.pixel(reading.low)}, {spot.x, y.pixel(reading.high)}, ink);
    }
  }
  canvas.trace(spots, curve.stroke, ink);
}

}  // namespace

std::optional<Drawing> draw(const Curves& plot, const std::string& title) {
  const std::vector<Curve> curves = showable_curves(plot);
  const auto is_guide = [](const Curve& curve) { return curve.stroke == Stroke::guide; };
  if (std::ranges::all_of(curves, is_guide)) return std::nullopt;
  std::vector<double> xs;
  std::vector<double> ys;
  for (const Curve& curve : curves) {
    for (const auto& [x, y] : curve.vertices) {
      xs.push_back(x);
      ys.insert(ys.end(), {y.value, y.low, y.high});
    }
  }

  Canvas canvas;
  const std::vector<Key> keys = keys_of(curves);
  Frame frame{.top = canvas.legend(keys), .right = usual_width - right_margin + curves_inset};
  frame.bottom = frame.top + (plot.is_low ? curves_height / 2 : curves_height);
  const Scale y(plot.y, ys, frame.bottom - curves_inset, frame.top + curves_inset);
  for (const Tick& tick : y.ticks()) {
    frame.left = std::max(frame.left, 3 * margin + font_size + text_width(tick.label));
  }
  const Scale x(plot.x, xs, frame.left + curves_inset, frame.right - curves_inset);
  canvas.y_axis(y, frame);
  canvas.x_axis(x, frame);
  for (std::size_t i = 0; i < curves.size(); ++i) draw_curve(curves[i], keys[i].ink, x, y, canvas);
  return canvas.finish(title, frame.bottom + x_axis_height);
}

}  // namespace swarmsift::plot
