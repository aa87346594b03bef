#include "jobs/rules/covering.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "core/numbers.hpp"

namespace swarmsift::rules {
namespace {

// A class is given up after so many searches in a row that found nothing for it.
constexpr std::size_t most_misses = 2;

class Covering {
 public:
  Covering(Draft& draft, const TrainingSet& set, RowSet rows, const CoveringOptions& options)
      : draft_(draft),
        set_(set),
        options_(options),
        left_(std::move(rows)),
        classes_(set.classes.size()) {
    recount();
  }

  // Each round searches for the classes that last did best. Its rules join those of earlier rounds
  // in a pool, from which the list takes the best, and any others as good as the round's median.
  void run(const Finder& finder, Random& random) {
    for (bool first = true; !is_explained() && draft_.rules.size() < options_.enough_rules;
         first = false) {
      const Labels open = open_classes();
      if (open.empty() && pool_.empty()) return;
      const std::size_t size = open.empty() ? 0 : std::max(finder.width, first ? open.size() : 0);
      std::vector<Request> requests;
      for (std::size_t i = 0; i < size; ++i) {
        const RowSet& members = set_.classes[open[i % open.size()]];
        requests.push_back({left_ & members,
                            left_ - members,
                            heuristic(open[i % open.size()]),
                            {},
                            random.bits()});
      }
      std::vector<double> values;
      for (Found& found : finder.find(std::move(requests))) {
        const std::uint32_t label = open[values.size() % open.size()];
        values.push_back(admit({std::move(found.clauses), label, std::move(found.covered)}));
      }
      take_best(0);
      const double median = median_of(values);
      for (std::size_t taken = 1; taken < finder.width && take_best(median);) ++taken;
      forget_oldest(2 * (classes_.size() + finder.width));
    }
  }

 private:
  struct Class {
    std::size_t left = 0;
    double last_value = std::numeric_limits<double>::infinity();
    std::size_t misses = 0;
  };

  void recount() {
    left_count_ = 0;
    for (std::size_t label = 0; label < classes_.size(); ++label) {
      left_count_ += classes_[label].left = left_.count_with(set_.classes[label]);
    }
    draft_.default_label = most_frequent(set_, left_);
  }

  bool is_enough(std::size_t rows) const { return static_cast<double>(rows) > options_.least_rows; }

  bool is_explained() const {
    return !is_enough(left_count_ - classes_[draft_.default_label].left);
  }

  Labels open_classes() const {
    Labels open = positions_below(classes_.size());
    std::erase_if(open, [&](std::uint32_t label) {
      return label == options_.spared || !is_enough(classes_[label].left) ||
             classes_[label].misses >= most_misses;
    });
    std::stable_sort(open.begin(), open.end(), [&](std::uint32_t a, std::uint32_t b) {
      return classes_[a].last_value > classes_[b].last_value;
    });
    return open;
  }

  Heuristic heuristic(std::uint32_t label) const {
    const double share =
        static_cast<double>(classes_[label].left) / static_cast<double>(left_count_);
    return Heuristic::precision(options_.prior_rows, share, options_.condition_cost);
  }

  // 0 for a rule that is not worth having.
  double value_of(const DraftRule& rule) const {
    const RowSet covered = left_ & rule.covered;
    const auto right = static_cast<std::uint32_t>(covered.count_with(set_.classes[rule.label]));
    if (rule.clauses.empty() || !is_enough(right)) return 0;
    const Counts counts{right, static_cast<std::uint32_t>(covered.count()) - right};
    return std::max(0.0, heuristic(rule.label).value(counts, rule.clauses.size()));
  }

  double admit(DraftRule rule) {
    Class& own = classes_[rule.label];
    own.last_value = value_of(rule);
    own.misses = own.last_value > 0 ? 0 : own.misses + 1;
    pool_.push_back(std::move(rule));
    return own.last_value;
  }

  bool take_best(double least_value) {
    if (is_explained()) return false;
    std::vector<double> values;
    std::vector<DraftRule> alive;
    for (DraftRule& rule : pool_) {
      const double value = value_of(rule);
      if (value == 0) continue;
      values.push_back(value);
      alive.push_back(std::move(rule));
    }
    pool_ = std::move(alive);
    const auto best = std::max_element(values.begin(), values.end());
    if (best == values.end() || *best < least_value) return false;
    const auto taken = pool_.begin() + (best - values.begin());
    left_ -= taken->covered;
    draft_.rules.push_back(std::move(*taken));
    pool_.erase(taken);
    recount();
    return true;
  }

  void forget_oldest(std::size_t kept) {
    if (pool_.size() <= kept) return;
    pool_.erase(pool_.begin(), pool_.end() - static_cast<std::ptrdiff_t>(kept));
  }

  Draft& draft_;
  const TrainingSet& set_;
  CoveringOptions options_;
  RowSet left_;
  std::size_t left_count_ = 0;
  std::vector<Class> classes_;
  std::vector<DraftRule> pool_;
};

}  // namespace

void cover(Draft& draft, const TrainingSet& set, RowSet rows, const CoveringOptions& options,
           const Finder& finder, Random& random) {
  Covering(draft, set, std::move(rows), options).run(finder, random);
}

}  // namespace swarmsift::rules
