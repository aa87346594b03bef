#include "jobs/rules/list_fit.hpp"

#include <boost/serialization/array_wrapper.hpp>

#include "swarmsift/problem.hpp"

BOOST_IS_BITWISE_SERIALIZABLE(swarmsift::rules::Block)

namespace swarmsift::rules {

template <class Archive>
void serialize(Archive& archive, RowSet& set, unsigned /*version*/) {
  fields(archive, set.blocks);
}

namespace {

// From any of these on, a fit can take a second: rows, binned cells, those cells times the classes,
// and proposals for each rule times the classes.
constexpr std::size_t many_rows = 20'000;
constexpr double many_cells = 1.5e6;
constexpr double long_scanning = 16e6;
constexpr double long_flying = 2e4;
constexpr std::size_t searches_at_once = 8;

struct ListProblem {
  static constexpr std::string_view name = "rule list";
  using Candidate = std::uint64_t;
  using Score = Learnt;

  View sample;
  ListOptions options;

  Learnt evaluate(const std::uint64_t& seed, const Allowance& allowance) const {
    Learnt learnt = fit_here(sample, options, seed, allowance);
    // A list that was cut short must not pass for the task's answer.
    allowance.throw_if_cancelled();
    return learnt;
  }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, sample, options);
  }
};

/// Only the bins travel, which are an eighth of the table.
struct RuleProblem {
  static constexpr std::string_view name = "interval rule";
  static constexpr bool cached = false;
  using Candidate = Request;
  using Score = Found;

  std::vector<BinnedColumn> columns;
  SearchOptions options;
  Indexed indexed;

  void prepare() { indexed = Indexed(columns); }
  Found evaluate(const Request& request, const Allowance& allowance) const {
    return find_rule(indexed, request, options, allowance);
  }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, columns, options);
  }
};

}  // namespace

bool is_long_fit(const View& sample, const ListOptions& options) {
  const auto classes = static_cast<double>(sample.table.classes().size());
  const std::size_t features = sample.table.features().size();
  const auto cells =
      static_cast<double>(sample.rows.size() * copies_for(sample.rows.size(), features) * features);
  return sample.rows.size() >= many_rows || cells > many_cells || cells * classes > long_scanning ||
         static_cast<double>(options.search.evaluations) * classes > long_flying;
}

Learnt fit_as_task(const View& sample, const ListOptions& options, const Runtime& runtime) {
  return runtime.map(ListProblem{sample, options}, {runtime.seed()}).front();
}

Learnt fit_here(const View& sample, const ListOptions& options, std::uint64_t seed,
                const Allowance& allowance) {
  Random random(seed);
  const TrainingSet set = make_training_set(sample, options.metric, random);
  const Indexed indexed(set.columns);
  const auto find = [&](const std::vector<Request>& requests) {
    std::vector<Found> found;
    found.reserve(requests.size());
    for (const Request& request : requests) {
      found.push_back(find_rule(indexed, request, options.search, allowance));
    }
    return found;
  };
  return learn_list(sample, set, options,
                    {find, is_long_fit(sample, options) ? searches_at_once : 1}, random);
}

Learnt fit_by_rules(const View& sample, const ListOptions& options, const Runtime& runtime) {
  Random random(runtime.seed());
  const TrainingSet set = make_training_set(sample, options.metric, random);
  auto problem = runtime.open(RuleProblem{set.columns, options.search});
  // The number of batches is not known ahead, so the progress only creeps toward 1.
  const auto find = [&](const std::vector<Request>& requests) {
    return problem.map(requests, 0.02);
  };
  return learn_list(sample, set, options, {find, searches_at_once}, random);
}

void add_list_problems(Problems& problems) {
  problems.add<ListProblem>();
  problems.add<RuleProblem>();
}

}  // namespace swarmsift::rules
