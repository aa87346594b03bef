#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/numbers.hpp"
#include "render/plot_canvas.hpp"

namespace swarmsift::plot {
namespace {

constexpr std::size_t most_searches = 3;
constexpr std::size_t most_lanes = 64;
constexpr std::size_t most_slices_drawn = 512;
constexpr double shades = 4;
constexpr double search_name_height = 22;
constexpr const char* idle_colour = "#ececec";
constexpr const char* slowed_colour = "#e69f00";

using BoxesByColour = std::map<std::string, std::vector<Frame>>;

std::size_t slice_count(const std::vector<float>& busy) {
  return std::min(busy.size(), most_slices_drawn);
}

double seconds_of(const Lanes& search) {
  std::size_t slices = 0;
  for (const std::vector<float>& busy : search.busy) slices = std::max(slices, slice_count(busy));
  return search.slice_seconds * static_cast<double>(slices);
}

/// Neighbouring slices of one shade make one box. `first` is where the first slice lies.
void add_lane(const std::vector<float>& busy, const Frame& first, const std::string& colour,
              BoxesByColour& boxes) {
  const auto shade_at = [&](std::size_t i) { return std::round(shades * busy[i]) / shades; };
  const auto x_at = [&](std::size_t i) {
    return first.left + (first.right - first.left) * static_cast<double>(i);
  };
  for (std::size_t from = 0, to = 0; from < slice_count(busy); from = to) {
    while (to < slice_count(busy) && shade_at(to) == shade_at(from)) ++to;
    boxes[shade_at(from) > 0 ? tint(colour, shade_at(from)) : idle_colour].push_back(
        {x_at(from), first.top, x_at(to), first.bottom});
  }
}

double lane_height(const Lanes& search) {
  const auto lanes = static_cast<double>(std::min(search.busy.size(), most_lanes));
  return std::min(std::floor(128 / lanes), 18.0);
}

double height_of(const Lanes& search) {
  const auto lanes = static_cast<double>(std::min(search.busy.size(), most_lanes));
  return search_name_height + lanes * lane_height(search) + margin;
}

void draw_search(const Lanes& search, double top, const Scale& x, Canvas& canvas) {
  canvas.text({x.pixel(0), top + search_name_height / 2},
              fitted(search.name, usual_width - x.pixel(0)));
  const std::vector<std::size_t> workers = spaced(search.busy.size(), most_lanes);
  const double height = lane_height(search);
  const auto lanes_per_label = static_cast<std::size_t>(std::ceil(16 / height));
  BoxesByColour boxes;
  for (std::size_t lane = 0; lane < workers.size(); ++lane) {
    const std::size_t worker = workers[lane];
    const double y = top + search_name_height + height * static_cast<double>(lane);
    const bool is_slowed = search.busy.size() - worker <= search.stragglers;
    add_lane(search.busy[worker],
             {x.pixel(0), y, x.pixel(search.slice_seconds), y + height - (height > 6 ? 2 : 0)},
             is_slowed ? slowed_colour : ink(0).colour, boxes);
    if ((workers.size() - 1 - lane) % lanes_per_label != 0) continue;
    canvas.text({x.pixel(0) - 5, y + height / 2}, std::to_string(worker + 1),
                {"end", small_font_size});
  }
  for (const auto& [colour, frames] : boxes) canvas.boxes(frames, colour);
}

}  // namespace

std::optional<Drawing> draw(const Timelines& plot, const std::string& title) {
  const Axis time{.title = "Time (s)", .reaches = {0}, .is_tight = true};
  std::vector<const Lanes*> searches;
  std::vector<double> ends;
  std::vector<Key> keys{{"busy", ink(0)}, {"idle", {idle_colour}}, {"", {slowed_colour}}};
  for (const Lanes& search : plot.searches) {
    const double end = seconds_of(search);
    if (end <= 0 || !can_show(time, end) || searches.size() == most_searches) continue;
    searches.push_back(&search);
    ends.push_back(end);
    if (search.stragglers > 0) keys.back().name = "busy, on a slowed worker";
  }
  if (searches.empty()) return std::nullopt;

  Canvas canvas;
  Frame frame{.left = 60, .top = canvas.legend(keys) - margin, .right = usual_width - right_margin};
  const Scale x(time, ends, frame.left, frame.right);
  frame.bottom = frame.top;
  for (const Lanes* search : searches) {
    draw_search(*search, frame.bottom, x, canvas);
    frame.bottom += height_of(*search);
  }
  canvas.x_axis(x, {frame.left, frame.bottom, frame.right, frame.bottom});
  canvas.y_title("Worker", frame);
  double height = frame.bottom + x_axis_height;
  if (const std::size_t workers = searches.front()->busy.size(); workers > most_lanes) {
    height =
        canvas.footnote(height, fmt::format("{} of {} workers are shown.", most_lanes, workers));
  }
  return canvas.finish(title, height);
}

}  // namespace swarmsift::plot
