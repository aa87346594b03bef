#include "tune/tune_svm.hpp"

#include "classifier/classifier.hpp"
#include "classifier/validator.hpp"
#include "swarmsift/problem.hpp"
#include "tune/svm_search.hpp"

namespace swarmsift {
namespace {

struct TuningProblem {
  static constexpr std::string_view name = "svm parameters";
  using Candidate = SvmOptions;
  using Score = double;

  Validator validator;
  Subset features;

  void prepare() { validator.prepare(); }
  double evaluate(const SvmOptions& svm, const Allowance& allowance) const {
    return validator.score(features, svm, allowance).value;
  }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, validator, features);
  }
};

}  // namespace

TunedSvm tune_svm(const Sample& training, const Subset& features, const ScoringOptions& scoring,
                  const TuneBudget& budget, const Runtime& runtime) {
  if (budget.particles == 0 || budget.evaluations == 0) {
    throw InputError("tuning needs at least one particle and one evaluation.");
  }
  const TuningProblem problem{
      {training, scoring, scoring.search_rows.value_or(default_tuning_rows), runtime}, features};
  const Sample& sample = problem.validator.sample();
  const Matrix rows =
      encode(sample, features, learn_encodings(sample, features, scoring.svm.scaling));
  const double gamma =
      parameters_for(rows, sample.class_counts(), scoring.svm, scoring.metric).gamma;
  SvmOptions start = scoring.svm;
  start.gamma = start.kernel == Kernel::rbf ? std::optional(gamma) : std::nullopt;

  SvmSearch search(start, auto_gamma(rows), budget, runtime.random("tuning"));
  runtime.run(search, problem);
  return {search.best(), search.best_score(), search.start_score(), sample.rows.size()};
}

void add_tune_problems(Problems& problems) { problems.add<TuningProblem>(); }

}  // namespace swarmsift
