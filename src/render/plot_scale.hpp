#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "render/plot.hpp"

namespace swarmsift::plot {

/// About 7 points when a plot fills one column of a paper, and 10 pixels on a phone.
inline constexpr double font_size = 14;

/// An estimate for Helvetica that errs on the wide side.
double text_width(std::string_view text, double size = font_size);

/// The text, without its middle if it is wider than `width`. Long names often differ only at their
/// ends.
std::string fitted(const std::string& text, double width, double size = font_size);

/// The same for names on one axis. If cutting makes two alike, they are all numbered.
std::vector<std::string> fitted_apart(const std::vector<std::string>& names, double width,
                                      double size = font_size);

struct Tick {
  double value = 0.0;
  std::string label;
};

/// False for what is not finite, and on a logarithmic axis for what is not positive.
bool can_show(const Axis& axis, double value);

/// Places values between two pixels, and picks round ticks whose labels do not touch.
class Scale {
 public:
  /// It is a vertical one if `first_pixel` is the larger.
  Scale(Axis axis, std::vector<double> values, double first_pixel, double last_pixel);

  /// For a value that the axis can show.
  double pixel(double value) const;
  const std::vector<Tick>& ticks() const { return ticks_; }
  const Axis& axis() const { return axis_; }

 private:
  double warped(double value) const;
  void choose_ticks(double low, double high, int intervals);
  bool labels_fit() const;

  Axis axis_;
  double first_pixel_;
  double last_pixel_;
  /// The ends, warped.
  double low_ = 0.0;
  double high_ = 1.0;
  std::vector<Tick> ticks_;
};

}  // namespace swarmsift::plot
