
#include "jobs/job.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "core/numbers.hpp"
#include "jobs/minimize/test_functions.hpp"
#include "swarmsift/minimize.hpp"

namespace swarmsift {
namespace {

constexpr std::size_t most_iterations_stored = 1000;
constexpr std::size_t most_iterations_shown = 10;

/// Each measure's median over the runs, for as long as all of them went on.
Json convergence_json(const std::vector<MinimizeRun>& runs) {
  std::size_t iterations = SIZE_MAX;
  for (const MinimizeRun& run : runs) iterations = std::min(iterations, run.history.size());
  Json list = Json::array();
  for (const std::size_t t : spaced(iterations, most_iterations_stored)) {
    const auto median = [&](double Convergence::*measure) {
      std::vector<double> values;
      values.reserve(runs.size());
      for (const MinimizeRun& run : runs) values.push_back(run.history[t].*measure);
      return median_of(values);
    };
    list.push_back({{"iteration", t + 1},
                    {"evaluations", runs.front().history[t].evaluations},
                    {"best", median(&Convergence::best)},
                    {"diversity", median(&Convergence::diversity)},
                    {"variance", median(&Convergence::variance)}});
  }
  return list;
}

std::string three_digits(const Json& number) { return fmt::format("{:.3g}", number_in(number)); }

Paragraph describe_minimum(const Json& result) {
  const std::size_t runs = result.at("runs").size();
  Paragraph lead{{fmt::format(
      "{} in {}, by {}: {} ({}the true minimum is 0)", result.at("function").get<std::string>(),
      counted(result.at("dimensions"), "dimension"), result.at("algorithm").get<std::string>(),
      three_digits(result.at("value")),
      runs > 1 ? fmt::format("the median of {}; ", counted(runs, "run")) : "")}};
  if (runs > 1) {
    lead.lines.push_back(
        fmt::format("Best {}, worst {}, mean {}, deviation {}.", three_digits(result.at("best")),
                    three_digits(result.at("worst")), three_digits(result.at("mean")),
                    three_digits(result.at("deviation"))));
  }
  std::vector<std::string> coordinates;
  for (const Json& x : result.at("position")) coordinates.push_back(three_digits(x));
  lead.lines.push_back("Best point: " + listed(coordinates, 10));
  return lead;
}

Grid describe_convergence(const Json& result) {
  Grid grid{.title = "Convergence (a swarm has stagnated once diversity and variance are near 0)",
            .header = {"iteration", "best", "diversity", "variance"}};
  const Json& convergence = result.at("convergence");
  for (const std::size_t t : spaced(convergence.size(), most_iterations_shown)) {
    const Json& entry = convergence.at(t);
    grid.rows.push_back({entry.at("iteration").dump(), three_digits(entry.at("best")),
                         three_digits(entry.at("diversity")), three_digits(entry.at("variance"))});
  }
  return grid;
}

plot::Curve measure_curve(const Json& result, const char* key, const std::string& name) {
  plot::Curve curve{name, plot::Stroke::line};
  for (const Json& entry : result.at("convergence")) {
    curve.vertices.push_back({number_in(entry.at("evaluations")), {number_in(entry.at(key))}});
  }
  return curve;
}

Figure plot_measures(const Json& result, const std::string& title, const std::string& y_title,
                     std::vector<plot::Curve> curves) {
  const std::size_t runs = result.at("runs").size();
  return {title,
          (runs > 1 ? fmt::format("The median of {}. ", counted(runs, "run")) : "") +
              "A value of 0 is off the logarithmic scale, so a curve ends there.",
          plot::Curves{plot::Axis{"Evaluations", plot::Spacing::whole_numbers, {0}, true},
                       plot::Axis{y_title + " (log scale)", plot::Spacing::powers_of_ten},
                       std::move(curves)}};
}

Json minimize_json(const Minimum& minimum, TestFunction function, Optimizer algorithm) {
  std::vector<double> values;
  Json records = Json::array();
  for (const MinimizeRun& run : minimum.runs) {
    values.push_back(run.value);
    records.push_back({{"run", run.run + 1},
                       {"seed", run.seed},
                       {"score", run.value},
                       {"value", run.value},
                       {"size", nullptr},
                       {"features", Json::array()},
                       {"diversity", run.history.back().diversity},
                       {"variance", run.history.back().variance},
                       {"seconds", run.seconds}});
  }
  const MinimizeRun& best = *std::ranges::min_element(minimum.runs, {}, &MinimizeRun::value);
  return {{"function", name_of(function)},
          {"dimensions", best.position.size()},
          {"algorithm", name_of(algorithm)},
          {"value", minimum.value},
          {"best", best.value},
          {"worst", std::ranges::max(values)},
          {"mean", mean_of(values)},
          {"deviation", deviation_of(values)},
          {"position", best.position},
          {"convergence", convergence_json(minimum.runs)},
          {"runs", records}};
}

Document describe_minimize(const Json& result) {
  return {describe_minimum(result),
          plot_measures(result, "Convergence", "Best value so far",
                        {measure_curve(result, "best", "")}),
          plot_measures(result, "Spread of the swarm", "Spread",
                        {measure_curve(result, "diversity", "diversity of the positions"),
                         measure_curve(result, "variance", "variance of the values")}),
          describe_convergence(result)};
}

void write_convergence(std::ostream& out, const Minimum& minimum) {
  out << "run,iteration,evaluations,best,diversity,variance\n";
  for (const MinimizeRun& run : minimum.runs) {
    std::size_t iteration = 0;
    for (const auto& [evaluations, best, diversity, variance] : run.history) {
      out << fmt::format("{},{},{},{},{},{}\n", run.run + 1, ++iteration, evaluations, best,
                         diversity, variance);
    }
  }
}

class MinimizeJob final : public Job {
 public:
  void declare(Options& options) override {
    options.positional("NAME", name_, "sphere, schwefel, rastrigin or ackley", Option::File::none);
    options.section("Search");
    options.choice("--algorithm", minimize_.algorithm, "The swarm");
    options.number("--dimensions", dimensions_, {1, 1e6}, "The function's variables");
    options.number("--particles", minimize_.particles, {1, 100'000}, "The swarm's size");
    options.number("--iterations", minimize_.iterations, {1, 5e6}, "Proposals for each particle");
    options.number("--evaluations", minimize_.evaluations, {1, 1e9},
                   "Proposals for each run; auto is particles x iterations");
    options.number("--runs", minimize_.runs, {1, 10'000},
                   "Repeat the job, with a new seed each time");
  }

  void declare_files(Options& options) override {
    options.output_file("--convergence", convergence_path_,
                        "Write each iteration's best value and stagnation measures as CSV");
  }

  void prepare(RuntimeOptions& /*runtime*/) override {
    function_ = parse_named<TestFunction>("NAME", name_);
  }

  Outcome run(const Inputs& /*inputs*/, const Runtime& runtime) override {
    const Minimum minimum = minimize(function_, dimensions_, minimize_, runtime);
    const Writer convergence = [minimum](std::ostream& out) { write_convergence(out, minimum); };
    return {.result = minimize_json(minimum, function_, minimize_.algorithm),
            .files = {{convergence_path_, convergence}}};
  }

 private:
  std::string name_;
  TestFunction function_ = TestFunction::sphere;
  std::size_t dimensions_ = 10;
  MinimizeOptions minimize_;
  std::string convergence_path_;
};

}  // namespace

JobKind minimize_job() {
  return {.help = {"minimize", "Run a swarm on a test function", "rastrigin --runs 11 --seed 1"},
          .title = "Minimisation",
          .describe = describe_minimize,
          .make = make_job<MinimizeJob>,
          .add_problems = add_minimize_problems,
          .tables = JobKind::Tables::none};
}

}  // namespace swarmsift
