#include "jobs/fuzzy/fit.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "data/splits.hpp"
#include "evaluate/metrics.hpp"
#include "jobs/fuzzy/grid.hpp"
#include "jobs/fuzzy/tasks.hpp"
#include "swarms/bit_swarm.hpp"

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

constexpr std::size_t discretised_rows = 5000;
constexpr std::size_t rows_per_category = 20;
constexpr std::size_t grids_pruned = 4;
constexpr std::size_t cells_pruned = 20;
// The share of a pruned fit's time that goes to the search for grids.
constexpr double grid_share = 0.3;

const Method& method_of(const FuzzyOptions& options) {
  return options.plain ? plain_method : pruning_method;
}

// A category can be named only if the sample has some of its rows.
std::size_t rows_to_discretise(const Table& table) {
  std::size_t rows = discretised_rows;
  for (const Column& column : table.features()) {
    rows = std::max(rows, rows_per_category * column.categories.size());
  }
  return rows;
}

std::vector<Discretisation> most_relevant(std::vector<Discretisation> inputs, std::size_t count) {
  std::erase_if(inputs, [](const Discretisation& input) { return input.bins < 2; });
  std::ranges::stable_sort(inputs, std::greater<>(), &Discretisation::relevance);
  inputs.resize(std::min(count, inputs.size()));
  return inputs;
}

// The fittest grids, but first those on features that no fitter one has.
std::vector<Layout> varied_layouts(const std::vector<Bits>& ranking, const GridProblem& problem) {
  std::vector<Layout> novel;
  std::vector<Layout> rest;
  for (const Bits& bits : ranking) {
    Layout layout = problem.code.decode(bits, problem.evidence.inputs);
    const bool is_known = std::ranges::any_of(novel, [&](const Layout& known) {
      return std::ranges::equal(known, layout, {}, &Axis::input, &Axis::input);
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
                whole.weights, whole.inputs};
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
  std::vector<Discretisation>& inputs = problem.evidence.inputs;
  inputs.resize(std::min(inputs.size(), method.grid_candidates));
  problem.code.most_features = std::min(problem.code.most_features, caps.conditions);
  problem.code.most_terms = options.max_terms.value_or(problem.code.most_terms);
  BitStringSearch search(
      namesake<BitOptimizer>(options.algorithm).value(), problem.code.start(inputs.size()),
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
      layout = refined(layouts.front(), terms, inputs);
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
  if (evidence.inputs.empty()) return {.default_label = heaviest_class(evidence)};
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

Finished fit(const View& training, const FuzzyOptions& options, const Runtime& runtime) {
  const Method& method = method_of(options);
  Evidence evidence = sampled({training, class_weights(options.metric, Target(training))},
                              method.rule_rows, runtime.random("rows"));
  const DiscretisationProblem discretising{
      sampled(evidence, rows_to_discretise(training.table), runtime.random("scales")).sample,
      method.spacing};
  evidence.inputs =
      most_relevant(discretising.run(runtime.step("scales", 1, 1)), method.rule_candidates);
  return finish(draft_rules(evidence, options, runtime), evidence,
                options.overlap.value_or(method.overlap));
}

}  // namespace swarmsift::fuzzy
