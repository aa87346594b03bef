#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <utility>

namespace swarmsift {

/// How a candidate fared against its proposal's rival. `none` if it had no rival.
enum class Verdict : std::uint8_t { none, wins, ties, loses };

template <class Candidate, class Score>
struct Proposal {
  /// Comes back with the score. A swarm uses the particle's position in its list.
  std::size_t ticket = 0;
  Candidate candidate;
  /// The score to beat, such as the particle's personal best. The worker judges against it.
  std::optional<Score> rival;
};

/// An optimiser: it proposes candidates and learns from their scores. It is over when it has
/// nothing to propose and no score is outstanding. Only one thread calls it at a time.
template <class CandidateType, class ScoreType>
class Search {
 public:
  using Candidate = CandidateType;
  using Score = ScoreType;

  virtual ~Search() = default;

  /// The next candidate, or none while the search waits for scores.
  virtual std::optional<Proposal<Candidate, Score>> ask() = 0;
  /// Called at most once for each proposal, in any order.
  virtual void tell(std::size_t ticket, const Score& score, Verdict verdict) = 0;
  /// The share of its work that is done, from 0 to 1.
  virtual double progress() const = 0;
};

/// Runs a search without rivals on this thread, in the order of the `ordered` schedule. It is for
/// scores so cheap that a whole search is one task.
template <class Candidate, class Score, class Evaluate>
void run_in_place(Search<Candidate, Score>& search, const Evaluate& evaluate) {
  std::deque<Proposal<Candidate, Score>> waiting;
  while (true) {
    while (auto proposal = search.ask()) waiting.push_back(std::move(*proposal));
    if (waiting.empty()) return;
    search.tell(waiting.front().ticket, evaluate(waiting.front().candidate), Verdict::none);
    waiting.pop_front();
  }
}

}  // namespace swarmsift
