#pragma once

#include <concepts>
#include <memory>
#include <string_view>
#include <type_traits>

#include "swarmsift/archive.hpp"
#include "swarmsift/launch.hpp"
#include "swarmsift/runtime.hpp"

namespace swarmsift {

/// A problem scores candidates. The score depends on the problem and the candidate alone, and many
/// threads call `evaluate` at once. The problem, its Candidate and its Score travel through
/// Boost.Serialization; a Table inside the problem is sent to each rank only once.
///
/// A checkpoint files scores under the problem's name and bytes. So a problem needs a new name once
/// its scores are laid out differently, or mean something else.
///
/// It may also have:
///   void prepare();  called once on each rank, to fill members that do not travel
///   Verdict judge(const Score& score, const Score& rival) const;  if proposals have rivals
///   static constexpr bool cached = false;  if candidates never repeat
///   std::optional<Score> migrate(const Candidate&, const packed::StoredScores&) const;
///     to find a score that a checkpoint holds under the problem's former name or layout
/// The trace shows a Score that is a number, or its member `value`.
template <class P>
concept ProblemType = requires(const P& problem, const typename P::Candidate& candidate,
                               const Allowance& allowance) {
  { P::name } -> std::convertible_to<std::string_view>;
  { problem.evaluate(candidate, allowance) } -> std::same_as<typename P::Score>;
};

namespace packed {

template <class P>
Verdict verdict_of(const P& problem, const typename P::Score& score, const Bytes& rival) {
  if constexpr (requires { problem.judge(score, score); }) {
    if (!rival.empty()) return problem.judge(score, unpack<typename P::Score>(rival));
  }
  return Verdict::none;
}

template <class Score>
std::optional<double> value_of(const Score& score) {
  if constexpr (std::is_arithmetic_v<Score>) {
    return static_cast<double>(score);
  } else if constexpr (requires { static_cast<double>(score.value); }) {
    return static_cast<double>(score.value);
  } else {
    return std::nullopt;
  }
}

template <ProblemType P>
Evaluator unpack_problem(const Problem& packed) {
  auto problem = std::make_shared<P>(unpack<P>(packed.bytes, packed.tables));
  if constexpr (requires { problem->prepare(); }) problem->prepare();
  return [problem](const Task& task, const Allowance& allowance) {
    const typename P::Score score =
        problem->evaluate(unpack<typename P::Candidate>(task.candidate), allowance);
    return Answer{pack(score), verdict_of(*problem, score, task.rival), value_of(score)};
  };
}

template <ProblemType P>
Problem pack_problem(const P& problem) {
  Problem packed{.name = std::string(P::name), .unpack = &unpack_problem<P>};
  packed.bytes = pack(problem, &packed.tables);
  if constexpr (requires { P::cached; }) packed.cached = P::cached;
  return packed;
}

template <class P>
class SearchOn final : public Search {
 public:
  using Typed = swarmsift::Search<typename P::Candidate, typename P::Score>;

  SearchOn(Typed& search, const P& problem) : search_(search), problem_(problem) {}

  std::optional<std::pair<std::size_t, Task>> ask() override {
    const auto proposal = search_.ask();
    if (!proposal) return std::nullopt;
    Task task{pack(proposal->candidate), proposal->rival ? pack(*proposal->rival) : Bytes()};
    return std::pair(proposal->ticket, std::move(task));
  }
  void tell(std::size_t ticket, const Bytes& score, Verdict verdict) override {
    search_.tell(ticket, unpack<typename P::Score>(score), verdict);
  }
  Verdict judge(const Bytes& score, const Bytes& rival) const override {
    return verdict_of(problem_, unpack<typename P::Score>(score), rival);
  }
  double progress() const override { return search_.progress(); }
  std::optional<Bytes> migrate([[maybe_unused]] const Bytes& candidate,
                               [[maybe_unused]] const StoredScores& stored) const override {
    if constexpr (requires { &P::migrate; }) {
      const auto score = problem_.migrate(unpack<typename P::Candidate>(candidate), stored);
      if (score) return pack(*score);
    }
    return std::nullopt;
  }

 private:
  Typed& search_;
  const P& problem_;
};

/// Proposes a list once.
template <class Candidate, class Score>
class ListSearch final : public swarmsift::Search<Candidate, Score> {
 public:
  explicit ListSearch(const std::vector<Candidate>& candidates)
      : candidates_(candidates), scores_(candidates.size()) {}

  std::optional<Proposal<Candidate, Score>> ask() override {
    if (asked_ == candidates_.size()) return std::nullopt;
    const std::size_t ticket = asked_++;
    return Proposal<Candidate, Score>{ticket, candidates_[ticket], std::nullopt};
  }
  void tell(std::size_t ticket, const Score& score, Verdict /*verdict*/) override {
    scores_[ticket] = score;
    ++told_;
  }
  double progress() const override {
    return scores_.empty() ? 1.0 : static_cast<double>(told_) / static_cast<double>(scores_.size());
  }
  std::vector<Score> take_scores() { return std::move(scores_); }

 private:
  const std::vector<Candidate>& candidates_;
  std::vector<Score> scores_;
  std::size_t asked_ = 0;
  std::size_t told_ = 0;
};

}  // namespace packed

/// A problem that stays on the workers, prepared, for one batch of candidates after another.
template <class Problem>
class OpenProblem {
 public:
  using Candidate = typename Problem::Candidate;
  using Score = typename Problem::Score;

  /// As `Runtime::map`. The batch stands for `share` of the progress that is left of the step.
  std::vector<Score> map(const std::vector<Candidate>& candidates, double share) {
    return runtime_.map_on(problem_, *stream_, candidates,
                           share * std::exchange(left_, left_ * (1 - share)));
  }

 private:
  friend class Runtime;
  OpenProblem(Runtime runtime, Problem problem)
      : runtime_(std::move(runtime)),
        problem_(std::move(problem)),
        stream_(runtime_.open_stream(packed::pack_problem(problem_))) {}

  Runtime runtime_;
  Problem problem_;
  std::shared_ptr<ProblemStream> stream_;
  double left_ = 1.0;
};

template <class Problem>
bool Runtime::run(Search<typename Problem::Candidate, typename Problem::Score>& search,
                  const Problem& problem) const {
  packed::SearchOn<Problem> packed_search(search, problem);
  return drive(packed_search, *open_stream(packed::pack_problem(problem)), true, 1.0);
}

template <class Problem>
std::vector<typename Problem::Score> Runtime::map(
    const Problem& problem, const std::vector<typename Problem::Candidate>& candidates) const {
  return map_on(problem, *open_stream(packed::pack_problem(problem)), candidates, 1.0);
}

template <class Problem>
std::vector<typename Problem::Score> Runtime::map_on(
    const Problem& problem, ProblemStream& stream,
    const std::vector<typename Problem::Candidate>& candidates, double share) const {
  packed::ListSearch<typename Problem::Candidate, typename Problem::Score> list(candidates);
  packed::SearchOn<Problem> search(list, problem);
  if (!drive(search, stream, false, share)) throw Stopped();
  return list.take_scores();
}

template <class Problem>
OpenProblem<Problem> Runtime::open(Problem problem) const {
  return {*this, std::move(problem)};
}

template <class Problem>
void Problems::add() {
  unpackers_[std::string(Problem::name)] = &packed::unpack_problem<Problem>;
}

}  // namespace swarmsift
