#pragma once

#include "jobs/rules/matching.hpp"
#include "swarmsift/optimizer.hpp"
#include "swarmsift/rules.hpp"

namespace swarmsift::rules {

/// The published methods: one box for each class (Liu, Yin, Chen and He, 2009), or with SEOA as
/// many as cover the class (Wang). The most precise rule comes first. If time is up before
/// a class has a box, the job's answer makes do with a sketch, and other fits throw Stopped.
Learnt learn_plain(const View& sample, Optimizer optimizer, const RulesOptions& options,
                   const Runtime& runtime, bool is_answer);

/// The papers' measure: how often a class's rules, taken alone, tell rightly whether a row has the
/// class. It is the mean over the table's classes.
double per_rule_accuracy(const std::vector<Rule>& rules, const View& sample);

}  // namespace swarmsift::rules
