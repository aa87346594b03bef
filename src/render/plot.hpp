#pragma once

// What a plot shows, apart from how it is drawn. Any amount of any numbers may be given: what is
// not finite is left out, and what would not fit is thinned or counted.

#include <cstdint>
#include <limits>
#include <string>
#include <variant>
#include <vector>

namespace swarmsift::plot {

inline constexpr double absent = std::numeric_limits<double>::quiet_NaN();

enum class Spacing : std::uint8_t { linear, whole_numbers, powers_of_ten, powers_of_two };

/// Inside another aggregate, write `Axis{…}` and not bare braces. With those, GCC 12 destroys it
/// twice if a later member throws, as one that is read from a damaged file does.
struct Axis {
  std::string title;
  Spacing spacing = Spacing::linear;
  /// Values that it reaches even if the data do not.
  std::vector<double> reaches;
  /// It ends where the data do, not at the next tick.
  bool is_tight = false;
};

/// A value with an optional error bar.
struct Reading {
  double value = absent;
  double low = absent;
  double high = absent;
};

struct Vertex {
  double x = 0.0;
  Reading y;
};

enum class Stroke : std::uint8_t {
  line,
  marked_line,
  /// Level until the next vertex.
  steps,
  markers,
  /// Small and translucent, for many points.
  dots,
  /// A ring around a point of another curve.
  rings,
  /// A grey line to compare the others with.
  guide,
};

struct Curve {
  /// A curve without one is not in the legend.
  std::string name;
  Stroke stroke = Stroke::marked_line;
  std::vector<Vertex> vertices;
};

struct Curves {
  Axis x;
  Axis y;
  std::vector<Curve> curves;
  /// Half as high as usual.
  bool is_low = false;
};

struct Series {
  std::string name;
  /// One for each row.
  std::vector<Reading> readings;
};

/// Named rows, each with a stacked bar or with a dot for each series.
struct Chart {
  enum class Kind : std::uint8_t { bars, dots };

  Kind kind = Kind::bars;
  Axis x;
  std::vector<std::string> rows;
  std::vector<Series> series;
};

/// Counts by true class, then by predicted class. It must be square.
struct Confusion {
  std::vector<std::string> classes;
  std::vector<std::vector<double>> counts;
};

/// The workers of one timed search.
struct Lanes {
  std::string name;
  double slice_seconds = 0.0;
  /// By worker, then by slice of time: the share of it that the worker was busy for.
  std::vector<std::vector<float>> busy;
  /// So many of the last workers were slowed.
  std::size_t stragglers = 0;
};

/// Searches one above the other, on one axis of time.
struct Timelines {
  std::vector<Lanes> searches;
};

using Plot = std::variant<Curves, Chart, Confusion, Timelines>;

}  // namespace swarmsift::plot
