#include "render/plot_canvas.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace swarmsift::plot {
namespace {

constexpr const char* axis_colour = "#444";
constexpr const char* grid_colour = "#e4e4e4";
constexpr double tick_length = 4;
constexpr double key_width = 28;
constexpr double legend_line_height = 19;

constexpr const char* small_dot = "m-2.2 0a2.2 2.2 0 1 0 4.4 0a2.2 2.2 0 1 0-4.4 0z";
constexpr const char* ring_marker = "m-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0z";

std::string path_step(char command, Spot spot) {
  return fmt::format("{}{:.1f} {:.1f}", command, spot.x, spot.y);
}

std::string line_path(const std::vector<Spot>& spots, bool in_steps) {
  std::string path;
  for (const Spot& spot : spots) {
    path += !path.empty() && in_steps ? fmt::format("H{:.1f}V{:.1f}", spot.x, spot.y)
                                      : path_step(path.empty() ? 'M' : 'L', spot);
  }
  return path;
}

std::string markers_path(const std::vector<Spot>& spots, const char* marker) {
  std::string path;
  for (const Spot& spot : spots) path += path_step('M', spot) + marker;
  return path;
}

std::string box_path(const Frame& frame) {
  return path_step('M', {frame.left, frame.top}) +
         fmt::format("H{:.1f}V{:.1f}H{:.1f}z", frame.right, frame.bottom, frame.left);
}

Markup outline(const std::string& path, const Ink& ink, double width) {
  return Markup::leaf("path", {{"d", path},
                               {"fill", "none"},
                               {"stroke", ink.colour},
                               {"stroke-width", width},
                               {"stroke-dasharray", ink.dashes}});
}

}  // namespace

Ink ink(std::size_t index) {
  // The colours are Okabe and Ito's, which people with any common colour blindness tell apart.
  const std::array<Ink, ink_count> inks{
      {{"#0072b2", "none", "m-3.6 0a3.6 3.6 0 1 0 7.2 0a3.6 3.6 0 1 0-7.2 0z"},
       {"#d55e00", "7 3", "m-3.4-3.4h6.8v6.8h-6.8z"},
       {"#009e73", "2 2.5", "m0-5l4.8 8.4h-9.6z"},
       {"#cc79a7", "9 3 2 3", "m0-5l5 5l-5 5l-5-5z"},
       {"#e69f00", "13 4", "m0 5l4.8-8.4h-9.6z"},
       {"#56b4e9", "4 4", "m-1.5-5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5z"},
       {"#000000", "8 3 2 3 2 3", "m-5 0l8.4 4.8v-9.6z"},
       {"#888888", "2 6", "m5 0l-8.4 4.8v-9.6z"}}};
  return inks.at(index);
}

Ink guide_ink() { return {"#666", "5 4"}; }

std::string tint(const std::string& colour, double strength) {
  std::string mixed = "#";
  for (const std::size_t start : {1, 3, 5}) {
    const int full = std::stoi(colour.substr(start, 2), nullptr, 16);
    mixed += fmt::format("{:02x}", std::lround(std::lerp(255, full, strength)));
  }
  return mixed;
}

// Editors of vector graphics disagree about `dominant-baseline`, so the shift is made here.
void Canvas::text(Spot at, const std::string& words, const Lettering& lettering) {
  Attributes attributes{{"x", at.x},
                        {"y", at.y + 0.35 * lettering.size},
                        {"text-anchor", lettering.anchor},
                        {"fill", lettering.colour}};
  if (lettering.size != font_size) attributes.emplace_back("font-size", lettering.size);
  if (lettering.angle != 0) {
    attributes.emplace_back(
        "transform", fmt::format("rotate({:g} {:.1f} {:.1f})", -lettering.angle, at.x, at.y));
  }
  marks_ += Markup::element("text", attributes, Markup(words));
}

void Canvas::rule(Spot from, Spot to, const std::string& colour) {
  marks_ += Markup::leaf("path", {{"d", line_path({from, to}, false)}, {"stroke", colour}});
}

void Canvas::boxes(const std::vector<Frame>& frames, const std::string& colour) {
  if (frames.empty()) return;
  std::string path;
  for (const Frame& frame : frames) path += box_path(frame);
  marks_ +=
      Markup::leaf("path", {{"d", path}, {"fill", colour}, {"shape-rendering", "crispEdges"}});
}

void Canvas::trace(const std::vector<Spot>& spots, Stroke stroke, const Ink& ink) {
  if (stroke == Stroke::rings) {
    marks_ += outline(markers_path(spots, ring_marker), {ink.colour}, 2.2);
    return;
  }
  if (stroke == Stroke::dots) {
    marks_ += Markup::leaf(
        "path",
        {{"d", markers_path(spots, small_dot)}, {"fill", ink.colour}, {"fill-opacity", "0.6"}});
    return;
  }
  if (stroke != Stroke::markers && spots.size() > 1) {
    marks_ +=
        outline(line_path(spots, stroke == Stroke::steps), ink, stroke == Stroke::guide ? 1.3 : 2);
  }
  if (stroke == Stroke::markers || stroke == Stroke::marked_line || spots.size() == 1) {
    marks_ += Markup::leaf("path", {{"d", markers_path(spots, ink.marker)}, {"fill", ink.colour}});
  }
}

void Canvas::error_bar(Spot from, Spot to, const Ink& ink) {
  const char* cap = from.x == to.x ? "m-3 0h6" : "m0-3v6";
  marks_ +=
      outline(line_path({from, to}, false) + markers_path({from, to}, cap), {ink.colour}, 1.3);
}

void Canvas::key(Spot at, const Key& key) {
  const Spot middle{at.x + key_width / 2, at.y};
  if (!key.stroke)
    return boxes({{at.x + 10, at.y - 6, at.x + key_width, at.y + 6}}, key.ink.colour);
  const bool is_mark = key.stroke == Stroke::markers || key.stroke == Stroke::rings;
  if (!is_mark) {
    trace({at, {at.x + key_width, at.y}},
          key.stroke == Stroke::guide ? Stroke::guide : Stroke::line, key.ink);
  }
  if (is_mark || key.stroke == Stroke::marked_line) trace({middle}, *key.stroke, key.ink);
}

double Canvas::legend(const std::vector<Key>& keys) {
  Spot at{width_, margin - legend_line_height / 2};
  for (const Key& entry : keys) {
    if (entry.name.empty()) continue;
    const std::string name = fitted(entry.name, width_ - 3 * margin - key_width);
    const double width = key_width + 6 + text_width(name);
    if (at.x + width > width_ - margin) at = {margin, at.y + legend_line_height};
    key(at, entry);
    text({at.x + key_width + 6, at.y}, name);
    at.x += width + 10;
  }
  return at.y + legend_line_height / 2 + margin;
}

void Canvas::x_axis(const Scale& scale, const Frame& frame) {
  for (const auto& [value, label] : scale.ticks()) {
    const double x = scale.pixel(value);
    rule({x, frame.top}, {x, frame.bottom}, grid_colour);
    rule({x, frame.bottom}, {x, frame.bottom + tick_length}, axis_colour);
    const double half = text_width(label) / 2;
    text({std::min(x, width_ - half), frame.bottom + 15}, label, {"middle"});
  }
  rule({frame.left, frame.bottom}, {frame.right, frame.bottom}, axis_colour);
  const std::string title = fitted(scale.axis().title, width_ - 2 * margin);
  const double middle = std::min((frame.left + frame.right) / 2, width_ - text_width(title) / 2);
  text({middle, frame.bottom + 37}, title, {"middle"});
}

void Canvas::y_axis(const Scale& scale, const Frame& frame) {
  for (const auto& [value, label] : scale.ticks()) {
    const double y = scale.pixel(value);
    rule({frame.left, y}, {frame.right, y}, grid_colour);
    rule({frame.left - tick_length, y}, {frame.left, y}, axis_colour);
    text({frame.left - 2 * tick_length, y}, label, {"end"});
  }
  rule({frame.left, frame.top}, {frame.left, frame.bottom}, axis_colour);
  y_title(scale.axis().title, frame);
}

void Canvas::y_title(const std::string& title, const Frame& frame) {
  text({margin + font_size / 2, (frame.top + frame.bottom) / 2}, title,
       {.anchor = "middle", .angle = 90});
}

double Canvas::footnote(double top, const std::string& words) {
  text({margin, top + small_font_size / 2}, words, {.size = small_font_size, .colour = "#555"});
  return top + small_font_size + margin;
}

Drawing Canvas::finish(const std::string& title, double height) const {
  height = std::ceil(height);
  Markup content = Markup::element("title", {}, Markup(title));
  content += Markup::leaf("rect", {{"width", width_}, {"height", height}, {"fill", "#fff"}});
  content += marks_;
  return {Markup::element("svg",
                          {{"xmlns", "http://www.w3.org/2000/svg"},
                           {"width", width_},
                           {"height", height},
                           {"viewBox", fmt::format("0 0 {:g} {:g}", width_, height)},
                           {"role", "img"},
                           {"font-family", "Helvetica, Arial, 'Liberation Sans', sans-serif"},
                           {"font-size", font_size},
                           {"stroke-linejoin", "round"}},
                          content),
          width_};
}

}  // namespace swarmsift::plot
