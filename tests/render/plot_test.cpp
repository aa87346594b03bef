#include <gmock/gmock.h>

#include <cmath>

#include "render/html.hpp"
#include "render/plot_canvas.hpp"
#include "support/pages.hpp"
#include "swarmsift/random.hpp"

namespace swarmsift::plot {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::vector<std::string> tick_labels(const Axis& axis, const std::vector<double>& values) {
  const Scale scale(axis, values, 0, 400);
  std::vector<std::string> labels;
  for (const Tick& tick : scale.ticks()) labels.push_back(tick.label);
  return labels;
}

std::string page_with(const Plot& plot) {
  return render_html({"page", {Figure{"plot", "", plot}}});
}

TEST(Ticks, AreRound) {
  EXPECT_THAT(tick_labels({}, {74.04, 93.7}), ElementsAre("70", "75", "80", "85", "90", "95"));
  EXPECT_THAT(tick_labels({}, {-0.1, 0.12}),
              ElementsAre("−0.10", "−0.05", "0.00", "0.05", "0.10", "0.15"));
  EXPECT_THAT(tick_labels({"", Spacing::whole_numbers}, {1, 3}), ElementsAre("1", "2", "3"));
  EXPECT_THAT(tick_labels({"", Spacing::powers_of_two}, {1, 12}),
              ElementsAre("1", "2", "4", "8", "16"));
  EXPECT_THAT(tick_labels({"", Spacing::powers_of_ten, {}, true}, {1, 60}),
              ElementsAre("1", "2", "5", "10", "20", "50"));
  EXPECT_THAT(tick_labels({"", Spacing::powers_of_ten}, {0, 3e-18, 2}),
              ElementsAre("10⁻²⁰", "10⁻¹⁵", "10⁻¹⁰", "10⁻⁵", "10⁰", "10⁵"));
}

TEST(Ticks, StopAtAPerfectScore) { EXPECT_EQ(tick_labels({}, {100, 100}).back(), "100"); }

TEST(Scale, KeepsAnyValuesBetweenItsEnds) {
  Random random(1);
  for (int trial = 0; trial < 4000; ++trial) {
    const auto any_size = [&] {
      return std::pow(10.0,
                      trial % 3 == 0 ? 620 * random.uniform() - 320 : 24 * random.uniform() - 12);
    };
    const double first = random.sign() * any_size();
    const std::vector<double> values{first, first + any_size(), absent};
    const Axis axis{"", static_cast<Spacing>(trial % 4), {}, trial % 5 == 0};
    const Scale scale(axis, values, 0, 400);
    ASSERT_LE(scale.ticks().size(), 12U);
    for (const double value : values) {
      if (!can_show(axis, value)) continue;
      ASSERT_NEAR(scale.pixel(value), 200, 201) << values[0] << " to " << values[1];
    }
  }
}

TEST(Labels, KeepBothEndsOfALongName) {
  const std::string label = fitted("温度" + std::string(500, 'x') + "_17", 150);
  EXPECT_TRUE(label.starts_with("温度") && label.ends_with("_17")) << label;
  EXPECT_LE(text_width(label), 150);
  EXPECT_EQ(fitted("petal_width", 150), "petal_width");
}

TEST(Labels, AreNumberedIfCuttingMakesThemAlike) {
  const std::string filler(50, 'x');
  const auto labels = fitted_apart({filler + "a" + filler, filler + "b" + filler}, 100);
  EXPECT_THAT(labels, ElementsAre(HasSubstr("1: x"), HasSubstr("2: x")));
  EXPECT_THAT(fitted_apart({"a", "b"}, 100), ElementsAre("a", "b"));
}

TEST(Curves, PassThroughTheTicksOfTheirValues) {
  const Curves plot{{"x"}, {"y"}, {{"a", Stroke::line, {{0, {10}}, {1, {absent}}, {4, {30}}}}}};
  std::map<std::string, std::pair<double, double>> labels;
  std::string line;
  for (auto [tag, attributes, text] : testing::elements_of(draw(plot, "").value().svg.source())) {
    if (tag == "text") labels[text] = {std::stod(attributes["x"]), std::stod(attributes["y"])};
    if (attributes["stroke"] == ink(0).colour) line = attributes["d"];
  }
  char command = 0;
  Spot from;
  Spot to;
  std::istringstream(line) >> command >> from.x >> from.y >> command >> to.x >> to.y;
  EXPECT_NEAR(from.x, labels.at("0").first, 0.11);
  EXPECT_NEAR(to.x, labels.at("4").first, 0.11);
  EXPECT_NEAR(from.y, labels.at("10").second, font_size / 2);
  EXPECT_NEAR(to.y, labels.at("30").second, font_size / 2);
}

TEST(Plots, WithoutDataAreLeftOut) {
  for (const Plot& plot :
       std::vector<Plot>{Curves{.curves = {{"a", Stroke::line, {{1, {absent}}}}}},
                         Chart{.rows = {"a"}, .series = {{"s", {{absent}}}}}, Confusion(),
                         Timelines{{Lanes()}}}) {
    EXPECT_TRUE(testing::figure_titles(page_with(plot)).empty());
  }
}

TEST(Plots, StaySmallHoweverMuchTheyAreGiven) {
  Random random(1);
  Curves curves{.curves = std::vector<Curve>(20)};
  Chart chart{.series = {Series()}};
  for (int i = 0; i < 20'000; ++i) {
    curves.curves[i % 20].vertices.push_back({1.0 * i, {random.uniform()}});
    chart.rows.push_back("gene " + std::to_string(i));
    chart.series[0].readings.push_back({random.uniform()});
  }
  const Confusion matrix{std::vector<std::string>(200, std::string(300, 'c')),
                         std::vector(200, std::vector(200, 1.0))};
  Lanes lanes{"sync", 0.01, std::vector(256, std::vector<float>(512))};
  for (auto& busy : lanes.busy) std::ranges::generate(busy, [&] { return random.uniform(); });

  for (const auto& [plot, words] :
       std::vector<std::pair<Plot, std::string>>{{curves, "20,000"},
                                                 {chart, "The first 30 of 20,000"},
                                                 {matrix, "The 50 largest of 200"},
                                                 {Timelines{{lanes}}, "64 of 256 workers"}}) {
    const std::string page = page_with(plot);
    EXPECT_LT(page.size(), 2'000'000U) << words;
    EXPECT_THAT(testing::texts_of(page, "text"), Contains(HasSubstr(words)));
  }
}

TEST(Page, CutsLongTablesAndLinesShort) {
  std::string line;
  for (int i = 0; i < 100'000; ++i) line += "温";
  const std::string page =
      render_html({line,
                   {Paragraph{{line}},
                    Grid{"", {"name"}, std::vector(20'000, std::vector{line.substr(0, 9)})}}});
  testing::expect_sound(page);
  EXPECT_LT(page.size(), 100'000U);
  EXPECT_THAT(testing::texts_of(page, "p"), Contains("The text report has 19,500 more."));
}

}  // namespace
}  // namespace swarmsift::plot
