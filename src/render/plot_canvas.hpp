#pragma once

#include <optional>
#include <string>
#include <vector>

#include "render/markup.hpp"
#include "render/plot_scale.hpp"

namespace swarmsift::plot {

inline constexpr double usual_width = 480;
inline constexpr double margin = 8;
inline constexpr double right_margin = 24;
/// The room for an axis's ticks and title below a plot.
inline constexpr double x_axis_height = 52;
inline constexpr double small_font_size = 12;

struct Spot {
  double x = 0.0;
  double y = 0.0;
};

struct Frame {
  double left = 0.0;
  double top = 0.0;
  double right = 0.0;
  double bottom = 0.0;
};

/// Inks differ in dash and marker as well as in colour, so that they survive a grey print.
struct Ink {
  std::string colour;
  const char* dashes = "none";
  /// A path that starts from the marker's centre.
  const char* marker = "";
};

inline constexpr std::size_t ink_count = 8;
Ink ink(std::size_t index);
Ink guide_ink();

struct Lettering {
  /// "start", "middle" or "end".
  const char* anchor = "start";
  double size = font_size;
  const char* colour = "#222";
  /// Degrees, anticlockwise.
  double angle = 0.0;
};

/// An entry of a legend. With no stroke it shows a filled box.
struct Key {
  std::string name;
  Ink ink;
  std::optional<Stroke> stroke;
};

/// A finished plot. Its SVG needs nothing from the page around it.
struct Drawing {
  Markup svg;
  double width = 0.0;
};

/// The marks that plots are made of. Later ones cover earlier ones, and y grows downwards.
class Canvas {
 public:
  explicit Canvas(double width = usual_width) : width_(width) {}

  /// `at.y` is the middle of the line of text.
  void text(Spot at, const std::string& words, const Lettering& lettering = {});
  void rule(Spot from, Spot to, const std::string& colour);
  void boxes(const std::vector<Frame>& frames, const std::string& colour);
  /// The line and the markers that `stroke` asks for.
  void trace(const std::vector<Spot>& spots, Stroke stroke, const Ink& ink);
  void error_bar(Spot from, Spot to, const Ink& ink);

  /// Across the top, in as many lines as it takes. Returns where the room below it begins.
  double legend(const std::vector<Key>& keys);
  /// Ticks, grid lines and title, below the frame or to its left.
  void x_axis(const Scale& scale, const Frame& frame);
  void y_axis(const Scale& scale, const Frame& frame);
  void y_title(const std::string& title, const Frame& frame);
  /// Returns where it ends.
  double footnote(double top, const std::string& words);

  Drawing finish(const std::string& title, double height) const;

 private:
  void key(Spot at, const Key& key);

  double width_;
  Markup marks_;
};

/// Between white, at 0, and a "#rrggbb" colour, at 1.
std::string tint(const std::string& colour, double strength);

// Each is in a file of its own, and gives nothing if the plot has nothing to show.
std::optional<Drawing> draw(const Curves& plot, const std::string& title);
std::optional<Drawing> draw(const Chart& plot, const std::string& title);
std::optional<Drawing> draw(const Confusion& plot, const std::string& title);
std::optional<Drawing> draw(const Timelines& plot, const std::string& title);

}  // namespace swarmsift::plot
