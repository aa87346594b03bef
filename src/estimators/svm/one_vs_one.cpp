#include "estimators/svm/one_vs_one.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "core/numbers.hpp"
#include "estimators/svm/engines.hpp"
#include "estimators/svm/vector_loops.hpp"

namespace swarmsift {
namespace {

/// The points that a model compares rows with, each once, and the binary classifiers' terms over
/// them.
struct Basis {
  std::size_t count = 0;
  /// Point by point.
  std::vector<double> cells;
  OneVsOne terms;
};

Basis shared_support_vectors(const OneVsOne& model, const Matrix& source, double scale) {
  constexpr std::uint32_t unseen = std::numeric_limits<std::uint32_t>::max();
  Basis basis{.terms = model};
  Rows places(source.rows(), unseen);
  Rows distinct;
  for (std::uint32_t& support : basis.terms.supports) {
    if (places[support] == unseen) {
      places[support] = static_cast<std::uint32_t>(distinct.size());
      distinct.push_back(support);
    }
    support = places[support];
  }
  basis.count = distinct.size();
  basis.cells.resize(basis.count * source.columns());
  double* cell = basis.cells.data();
  for (const std::uint32_t row : distinct) {
    for (std::size_t column = 0; column < source.columns(); ++column) {
      *cell++ = scale * source(row, column);
    }
  }
  return basis;
}

/// With the linear kernel, each binary classifier's support vectors add up to one normal vector.
Basis normal_vectors(const OneVsOne& model, const Matrix& source) {
  Basis basis{.count = model.pairs.size()};
  std::size_t begin = 0;
  for (const BinaryClassifier& pair : model.pairs) {
    for (std::size_t column = 0; column < source.columns(); ++column) {
      double sum = 0.0;
      for (std::size_t term = begin; term < pair.end; ++term) {
        sum += model.weights[term] * source(model.supports[term], column);
      }
      basis.cells.push_back(sum);
    }
    begin = pair.end;
    basis.terms.supports.push_back(static_cast<std::uint32_t>(basis.terms.pairs.size()));
    basis.terms.weights.push_back(1.0);
    basis.terms.pairs.push_back({pair.first, pair.second, pair.bias, basis.terms.supports.size()});
  }
  return basis;
}

/// Counts the votes of a block of rows, small enough for its kernel values to stay in the cache.
class BlockCount {
 public:
  BlockCount(const OneVsOne& model, const Voting& voting, std::size_t voter_count)
      : kernel_(voting.kernel),
        scale_(kernel_ == Kernel::rbf ? rbf_scale(voting.gamma) : 1.0),
        basis_(kernel_ == Kernel::rbf
                   ? shared_support_vectors(model, voting.support_vectors, scale_)
                   : normal_vectors(model, voting.support_vectors)),
        class_count_(voting.class_count) {
    const std::size_t columns = voting.support_vectors.columns();
    constexpr std::size_t cached_numbers = 1U << 16U;
    width_ = padded<double>(std::clamp<std::size_t>(cached_numbers / (basis_.count + columns + 1),
                                                    1, std::min<std::size_t>(voter_count, 128)));
    kernel_values_.resize(basis_.count * width_);
    decisions_.resize(width_);
    for (std::size_t point = 0; point < basis_.count; ++point) {
      basis_points_.push_back(basis_.cells.data() + point * columns);
      kernel_rows_.push_back(&kernel_values_[point * width_]);
    }
    for (const std::uint32_t point : basis_.terms.supports) {
      term_rows_.push_back(kernel_rows_[point]);
    }
  }

  std::size_t width() const { return width_; }

  void compute_kernel(const Matrix& rows, std::span<const std::uint32_t> voters) {
    block_.reshape(voters.size(), rows.columns());
    for (std::size_t column = 0; column < rows.columns(); ++column) {
      std::ranges::transform(voters, block_.column(column),
                             [&](std::uint32_t row) { return scale_ * rows(row, column); });
    }
    kernel_rows(block_, kernel_, basis_points_, 1, kernel_rows_.data());
  }

  void count_votes(std::size_t first_voter, const Overrule& overrule) {
    const std::size_t count = block_.count();
    votes_.assign(class_count_ * width_, 0.0);
    lowest_.assign(class_count_ * width_, HUGE_VAL);
    std::size_t begin = 0;
    for (const BinaryClassifier& pair : basis_.terms.pairs) {
      std::ranges::fill(decisions_, pair.bias);
      add_rows({term_rows_.data() + begin, pair.end - begin}, basis_.terms.weights.data() + begin,
               count, decisions_.data());
      begin = pair.end;
      if (class_count_ == 0) return;
      double* const first_scores = &lowest_[pair.first * width_];
      double* const second_scores = &lowest_[pair.second * width_];
      for (std::size_t voter = 0; voter < count; ++voter) {
        first_scores[voter] = std::min(first_scores[voter], decisions_[voter]);
        second_scores[voter] = std::min(second_scores[voter], -decisions_[voter]);
      }
      if (overrule) overrule(pair, first_voter, {decisions_.data(), count});
      double* const firsts = &votes_[pair.first * width_];
      double* const seconds = &votes_[pair.second * width_];
      for (std::size_t voter = 0; voter < count; ++voter) {
        const double won = decisions_[voter] > 0.0 ? 1.0 : 0.0;
        firsts[voter] += won;
        seconds[voter] += 1.0 - won;
      }
    }
  }

  void add_verdict(std::size_t voter, Predictions& said) const {
    if (class_count_ == 0) return said.values.push_back(decisions_[voter]);
    std::uint32_t best = 0;
    for (std::uint32_t label = 0; label < class_count_; ++label) {
      if (votes_[label * width_ + voter] > votes_[best * width_ + voter]) best = label;
      const double score = lowest_[label * width_ + voter];
      said.scores.push_back(score < HUGE_VAL ? static_cast<float>(std::clamp(score, -1e6, 1e6))
                                             : score_of_unknown_class);
    }
    said.labels.push_back(best);
  }

 private:
  Kernel kernel_;
  double scale_;
  Basis basis_;
  std::size_t class_count_;
  std::size_t width_ = 0;
  Points<double> block_;
  LaneVector<double> kernel_values_;
  LaneVector<double> decisions_;
  std::vector<const double*> basis_points_;
  std::vector<double*> kernel_rows_;
  std::vector<const double*> term_rows_;
  /// Class by class, and as wide as the decisions, so that counting is a vector loop.
  std::vector<double> votes_;
  std::vector<double> lowest_;
};

OneVsOne one_vs_one_of(const SupportVectorMachine& machine) {
  if (machine.classes.empty()) {
    const std::size_t count = machine.support_vectors.rows();
    return {{{0, 1, -machine.offsets[0], count}}, positions_below(count), machine.coefficients[0]};
  }
  Rows starts(machine.classes.size() + 1);
  std::partial_sum(machine.support_counts.begin(), machine.support_counts.end(), &starts[1]);
  OneVsOne model;
  const auto add_terms = [&](std::size_t group, std::size_t list) {
    for (std::uint32_t support = starts[group]; support < starts[group + 1]; ++support) {
      if (machine.coefficients[list][support] == 0.0) continue;
      model.supports.push_back(support);
      model.weights.push_back(machine.coefficients[list][support]);
    }
  };
  for (std::size_t first = 0; first < machine.classes.size(); ++first) {
    for (std::size_t second = first + 1; second < machine.classes.size(); ++second) {
      add_terms(first, second - 1);
      add_terms(second, first);
      model.pairs.push_back({machine.classes[first], machine.classes[second],
                             -machine.offsets[model.pairs.size()], model.supports.size()});
    }
  }
  return model;
}

}  // namespace

Predictions vote(const OneVsOne& model, const Voting& voting, const Matrix& rows,
                 std::span<const std::uint32_t> voters, const Allowance& allowance,
                 const Overrule& overrule) {
  Predictions said;
  if (voters.empty()) return said;
  BlockCount block(model, voting, voters.size());
  for (std::size_t first = 0; first < voters.size(); first += block.width()) {
    allowance.throw_if_cancelled();
    const std::size_t count = std::min(block.width(), voters.size() - first);
    block.compute_kernel(rows, voters.subspan(first, count));
    block.count_votes(first, overrule);
    for (std::size_t voter = 0; voter < count; ++voter) block.add_verdict(voter, said);
  }
  return said;
}

Predictions vote(const OneVsOne& model, const Voting& voting, const Matrix& rows,
                 const Allowance& allowance) {
  return vote(model, voting, rows, positions_below(rows.rows()), allowance);
}

Predictions always(std::uint32_t label, std::size_t class_count, std::size_t rows) {
  std::vector<float> scores(rows * class_count, score_of_unknown_class);
  for (std::size_t row = 0; row < rows; ++row) scores[row * class_count + label] = 0;
  return Predictions::of_scores(std::move(scores), class_count);
}

Predictions apply_machine(const SupportVectorMachine& machine, const Matrix& rows,
                          const Allowance& allowance) {
  if (machine.classes.size() == 1)
    return always(machine.classes[0], machine.class_count, rows.rows());
  const Voting voting{machine.support_vectors, machine.kernel, machine.gamma, machine.class_count};
  return vote(one_vs_one_of(machine), voting, rows, allowance);
}

SupportVectorMachine machine_of(const OneVsOne& model, const SvmTask& task) {
  SupportVectorMachine machine{.kernel = task.parameters.kernel,
                               .gamma = task.parameters.gamma,
                               .class_count = task.class_count};
  std::vector<bool> is_support(task.labels.size());
  for (const std::uint32_t row : model.supports) is_support[row] = true;
  Rows supports;
  Rows places(task.labels.size());
  Labels ranks;
  for (const Rows& members : rows_by_class(task)) {
    ranks.push_back(static_cast<std::uint32_t>(machine.classes.size()));
    const std::size_t before = supports.size();
    for (const std::uint32_t row : members) {
      places[row] = static_cast<std::uint32_t>(supports.size());
      if (is_support[row]) supports.push_back(row);
    }
    if (members.empty() || task.class_count == 0) continue;
    machine.classes.push_back(task.labels[members[0]]);
    machine.support_counts.push_back(static_cast<std::uint32_t>(supports.size() - before));
  }
  machine.support_vectors = task.rows.at(supports);
  machine.coefficients.assign(task.class_count == 0 ? 1 : machine.classes.size() - 1,
                              std::vector<double>(supports.size()));
  std::size_t term = 0;
  for (const BinaryClassifier& pair : model.pairs) {
    machine.offsets.push_back(-pair.bias);
    for (; term < pair.end; ++term) {
      const std::uint32_t row = model.supports[term];
      const bool is_first = task.class_count > 0 && task.labels[row] == pair.first;
      machine.coefficients[is_first ? ranks[pair.second] - 1 : ranks[pair.first]][places[row]] =
          model.weights[term];
    }
  }
  return machine;
}

}  // namespace swarmsift
