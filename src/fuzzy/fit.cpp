#include "fuzzy/fit.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "fuzzy/grid.hpp"
#include "fuzzy/tasks.hpp"
#include "swarm/bit_swarm.hpp"
#include "table/splits.hpp"

namespace swarmsift::fuzzy {
namespace {

/// What differs between the published method and ours.
struct Method {
  Spacing spacing;
  GridCode code;
  double overlap;
  std::size_t particles;
  std::size_t evaluations;
  /// The most relevant features take part in the search for a grid, and more of them in pruning.
  std::size_t grid_candidates;
  std::size_t rule_candidates;
  std::size_t grid_rows;
  std::size_t rule_rows;
};

constexpr Method plain_method{.spacing = Spacing::even,
                              .code = {.most_features = 10, .most_terms = most_fuzzy_terms},
                              .overlap = 0.5,
                              .particles = 200,
                              .evaluations = 16'200,
                              .grid_candidates = 1000,
                              .rule_candidates = 1000,
                              .grid_rows = 10'000,
                              .rule_rows = 10'000};

constexpr Method pruning_method{.spacing = Spacing::quantiles,
                                .code = {.most_features = 4, .most_terms = usual_terms},
                                .overlap = 1.0,
                                .particles = 20,
                                .evaluations = 300,
                                .grid_candidates = 12,
                                .rule_candidates = 200,
                                .grid_rows = 1000,
                                .rule_rows = 20'000};

constexpr std::size_t scale_rows = 5000;
constexpr std::size_t scale_rows_per_category = 20;
constexpr std::size_t grids_pruned = 4;
constexpr std::size_t cells_pruned = 20;
// The share of a pruned fit's time that goes to the search for grids.
constexpr double grid_share = 0.3;

const Method& method_of(const FuzzyOptions& options) {
  return options.plain ? plain_method : pruning_method;
}

// What a row of each class counts for: a mean of 1 over the rows. Macro-F1 is half way between the
// other metrics, since it also minds a rare class's false alarms.
std::vector<double> metric_weights(const Sample& training, Metric metric) {
  const double power = metric == Metric::accuracy ? 0.0 : metric == Metric::macro_f1 ? 0.5 : 1.0;
  std::vector<double> weights;
  double total = 0;
  for (const std::size_t count : training.class_counts()) {
    weights.push_back(count > 0 ? std::pow(static_cast<double>(count), -power) : 0.0);
    total += weights.back() * static_cast<double>(count);
  }
  for (double& weight : weights) weight *= static_cast<double>(training.rows.size()) / total;
  return weights;
}

// A category can be named only if the sample has some of its rows.
std::size_t rows_for_scales(const Table& table) {
  std::size_t rows = scale_rows;
  for (const Column& column : table.features()) {
    rows = std::max(rows, scale_rows_per_category * column.categories.size());
  }
  return rows;
}

std::vector<Scale> most_relevant(std::vector<Scale> scales, std::size_t count) {
  std::erase_if(scales, [](const Scale& scale) { return scale.bins < 2; });
  std::ranges::stable_sort(scales, std::greater<>(), &Scale::relevance);
  scales.resize(std::min(count, scales.size()));
  return scales;
}

// The fittest grids, but first those on features that no fitter one has.
std::vector<Layout> varied_layouts(const std::vector<Bits>& ranking, const GridProblem& problem) {
  std::vector<Layout> novel;
  std::vector<Layout> rest;
  for (const Bits& bits : ranking) {
    Layout layout = problem.code.decode(bits, problem.evidence.scales);
    const bool is_known = std::ranges::any_of(novel, [&](const Layout& known) {
      return std::ranges::equal(known, layout, {}, &Axis::scale, &Axis::scale);
    });
    (is_known ? rest : novel).push_back(std::move(layout));
    if (novel.size() == grids_pruned) break;
  }
  novel.insert(novel.end(), rest.begin(), rest.end());
  novel.resize(std::min(grids_pruned, novel.size()));
  return novel;
}

// A sample holds more than their share of rare classes, which its weights undo.
Evidence sampled(const Evidence& whole, std::size_t rows, Random random) {
  Evidence part{stratified_sample(whole.sample, rows, least_sampled_per_class, random),
                whole.weights, whole.scales};
  const std::vector<std::size_t> before = whole.sample.class_counts();
  const std::vector<std::size_t> after = part.sample.class_counts();
  for (std::size_t label = 0; label < after.size(); ++label) {
    if (after[label] == 0) continue;
    part.weights[label] *= static_cast<double>(before[label] * part.sample.rows.size()) /
                           static_cast<double>(after[label] * whole.sample.rows.size());
  }
  return part;
}

std::uint32_t heaviest_class(const Evidence& evidence) {
  std::vector<double> totals(evidence.weights.size());
  for (const std::uint32_t label : evidence.sample.labels())
    totals[label] += evidence.weights[label];
  return static_cast<std::uint32_t>(std::ranges::max_element(totals) - totals.begin());
}

RuleCaps caps_of(const FuzzyOptions& options, std::size_t classes) {
  const RuleCaps usual = options.plain ? RuleCaps{SIZE_MAX, SIZE_MAX}
                                       : RuleCaps{std::clamp<std::size_t>(2 * classes, 15, 100), 4};
  return {options.max_rules.value_or(usual.rules),
          options.max_conditions.value_or(usual.conditions)};
}

// The cells of the best grid and, for pruning, of the runners-up.
std::vector<Draft> search_grids(const Evidence& evidence, const FuzzyOptions& options,
                                const RuleCaps& caps, const Runtime& runtime) {
  const Method& method = method_of(options);
  GridProblem problem{sampled(evidence, method.grid_rows, runtime.random("rows")), method.code,
                      options.overlap.value_or(method.overlap), options.feature_weight,
                      options.rule_weight};
  std::vector<Scale>& scales = problem.evidence.scales;
  scales.resize(std::min(scales.size(), method.grid_candidates));
  problem.code.most_features = std::min(problem.code.most_features, caps.conditions);
  problem.code.most_terms = options.max_terms.value_or(problem.code.most_terms);
  BitStringSearch search(
      namesake<BitOptimizer>(options.algorithm).value(), problem.code.start(scales.size()),
      options.particles.value_or(method.particles),
      options.evaluations.value_or(method.evaluations), runtime.random("search"));
  problem.run(search, runtime);
  std::vector<Layout> layouts = varied_layouts(search.ranking(), problem);
  if (layouts.empty()) throw Stopped();
  if (options.plain) layouts.resize(1);

  problem.prepare();
  std::vector<Draft> drafts;
  for (Layout& layout : layouts) {
    std::size_t terms = problem.code.most_terms;
    // Many classes may need more terms than usual, which the last start gets.
    if (drafts.size() + 1 == grids_pruned && !options.max_terms && evidence.class_count() > terms) {
      terms = std::min(evidence.class_count(), most_fuzzy_terms);
      layout = refined(layouts.front(), terms, scales);
    }
    const CellGrid grid(problem.rows, layout, problem.overlap, {});
    drafts.push_back(
        {.rules = grid.rules(options.plain ? caps.rules : std::max(caps.rules, cells_pruned)),
         .default_label = heaviest_class(evidence),
         .most_terms = terms});
  }
  return drafts;
}

Draft draft_rules(const Evidence& evidence, const FuzzyOptions& options, const Runtime& runtime) {
  if (evidence.scales.empty()) return {.default_label = heaviest_class(evidence)};
  const RuleCaps caps = caps_of(options, evidence.class_count());
  std::vector<Draft> grids = search_grids(evidence, options, caps,
                                          runtime.step("grids", 0, options.plain ? 1 : grid_share));
  if (options.plain) return grids.front();
  // Pruning seldom gets from rules that compete only with each other to rules that compete with the
  // default, so half of the starts are of each kind.
  for (std::size_t i = 1; i < grids.size(); i += 2) grids[i].default_certainty = rival_certainty;
  Draft best =
      PruneProblem{evidence, caps}.run(std::move(grids), runtime.step("pruning", grid_share, 1));
  // A stop may leave cells that were never pruned.
  best.rules.resize(std::min(best.rules.size(), caps.rules));
  return best;
}

}  // namespace

std::size_t most_search_rows(const FuzzyOptions& options) { return method_of(options).rule_rows; }

Finished fit(const Sample& training, const FuzzyOptions& options, const Runtime& runtime) {
  const Method& method = method_of(options);
  Evidence evidence = sampled({training, metric_weights(training, options.metric)},
                              method.rule_rows, runtime.random("rows"));
  const ScaleProblem scaling{
      sampled(evidence, rows_for_scales(training.table), runtime.random("scales")).sample,
      method.spacing};
  evidence.scales =
      most_relevant(scaling.run(runtime.step("scales", 1, 1)), method.rule_candidates);
  return finish(draft_rules(evidence, options, runtime), evidence,
                options.overlap.value_or(method.overlap));
}

}  // namespace swarmsift::fuzzy
