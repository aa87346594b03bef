#include "cli/compare_command.hpp"
#include "cli/learning_options.hpp"
#include "cli/session.hpp"
#include "report/fuzzy_report.hpp"
#include "swarmsift/model.hpp"

namespace swarmsift {
namespace {

void declare_fuzzy_search(Options& options, FuzzyOptions& fuzzy) {
  options.flag("--plain", fuzzy.plain, "As published: every occupied cell of one grid is a rule");
  options.number("--max-rules", fuzzy.max_rules, {1, 1e6},
                 "The most rules; auto is 15 or two for each class, and no limit with --plain");
  options.number("--max-conditions", fuzzy.max_conditions, {1, 1e6},
                 "The most features in one rule; auto is 4, and 10 with --plain");
  options.number(
      "--max-terms", fuzzy.max_terms, {2, most_fuzzy_terms},
      "The most terms of one feature; auto is 3 unless many classes need more, and 7 with --plain");
  options.number("--particles", fuzzy.particles, {1, 10'000},
                 "The population; auto is 20, and 200 with --plain");
  options.number("--evaluations", fuzzy.evaluations, {1, 1e9},
                 "Grids to propose, repeats included; auto is 300, and 16,200 with --plain");
  options.number("--overlap", fuzzy.overlap, {0.01, 1},
                 "With --plain, how far neighbouring terms overlap; auto is 0.5");
  options.number("--feature-weight", fuzzy.feature_weight, {0, 1e9},
                 "The correct rows that each feature of a grid costs");
  options.number("--rule-weight", fuzzy.rule_weight, {0, 1e9},
                 "The correct rows that each rule of a grid costs");
  declare_metric_and_group(options, fuzzy.metric, fuzzy.group);
}

class FuzzyCommand final : public Command {
 public:
  Help help() const override {
    return {"fuzzy", "Learn a few fuzzy rules with named terms",
            "data/wine.csv --seed 1 --model wine.json"};
  }

  void declare(Options& options, Session& session) override {
    files_.declare_table(options);
    options.section("Search");
    options.choice("--algorithm", fuzzy_.algorithm,
                   "What searches for grids of features and terms");
    declare_fuzzy_search(options, fuzzy_);
    files_.declare_validation(options, fuzzy_.validation);
    session.declare_runtime();
    session.declare_output();
    options.output_file("--model", model_path_, "Save the rules, for `predict`");
  }

  void run(Session& session) override {
    const Table table = files_.read({fuzzy_.group}, fuzzy_.validation, session);
    const FuzzyResult learnt = learn_fuzzy_rules(table, fuzzy_, session.start());
    session.finish(fuzzy_json(learnt, fuzzy_), describe_fuzzy);
    files_.save_splits(table, learnt.assessment);
    if (!model_path_.empty()) save_model(learnt.model, model_path_);
  }

 private:
  LearningFiles files_;
  FuzzyOptions fuzzy_;
  std::string model_path_;
};

class CompareFuzzyCommand final : public CompareCommand {
 public:
  CompareFuzzyCommand() : CompareCommand({"fuzzy", "rules", words_of<FuzzyAlgorithm>()}) {}

 private:
  void declare_job(Options& options) override { declare_fuzzy_search(options, fuzzy_); }

  std::vector<std::string> set_aside() const override { return {fuzzy_.group}; }

  Assessment run_job(std::size_t algorithm, const Table& table, const ValidationOptions& validation,
                     const Runtime& runtime) const override {
    FuzzyOptions options = fuzzy_;
    options.algorithm = static_cast<FuzzyAlgorithm>(algorithm);
    options.validation = validation;
    return learn_fuzzy_rules(table, options, runtime).assessment;
  }

  FuzzyOptions fuzzy_;
};

}  // namespace

void add_fuzzy_command(Commands& commands) {
  commands.push_back(std::make_unique<FuzzyCommand>());
  commands.push_back(std::make_unique<CompareFuzzyCommand>());
}

}  // namespace swarmsift
