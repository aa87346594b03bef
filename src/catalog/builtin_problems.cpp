#include "classifier/classifier.hpp"
#include "fuzzy/problems.hpp"
#include "minimize/test_functions.hpp"
#include "reduce/tasks.hpp"
#include "rules/problems.hpp"
#include "select/problems.hpp"
#include "study/problems.hpp"
#include "swarmsift/launch.hpp"
#include "tune/tune_svm.hpp"

namespace swarmsift {

Problems builtin_problems() {
  Problems problems;
  add_classifier_problems(problems);
  add_study_problems(problems);
  add_fuzzy_problems(problems);
  add_rules_problems(problems);
  add_select_problems(problems);
  add_tune_problems(problems);
  add_minimize_problems(problems);
  add_reduce_problems(problems);
  return problems;
}

}  // namespace swarmsift
