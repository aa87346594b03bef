#include "runtime/driver.hpp"

#include <algorithm>

#include "core/hash.hpp"
#include "core/machine.hpp"

namespace swarmsift {
namespace {

// How long a waiting search may take to notice a signal or its deadline.
constexpr double stop_check_seconds = 0.02;

std::uint64_t problem_key(std::string_view name, const packed::Bytes& bytes) {
  return hash_bytes(bytes, hash_bytes(name));
}

}  // namespace

ProblemStream::ProblemStream(Master& master, const Step& step, packed::Problem problem)
    : hash(problem_key(problem.name, problem.bytes)),
      cached(problem.cached),
      id(master.pool().open(std::make_shared<LiveProblem>(std::move(problem)), master.policy(),
                            step.path())),
      pool_(master.pool()) {}

Driver::Driver(Master& master, Step& step, packed::Search& search, const ProblemStream& stream,
               bool is_search, double share)
    : master_(master),
      step_(step),
      search_(search),
      schedule_(master.schedule()),
      is_search_(is_search),
      share_(share),
      cached_(is_search && stream.cached && !master.in_trial()),
      journal_(master.journal()),
      problem_hash_(stream.hash),
      stream_(stream.id) {}

Driver::~Driver() { master_.add_width(-static_cast<std::ptrdiff_t>(width_)); }

bool Driver::run() {
  propose();
  if (is_search_) {
    width_ = waiting_.size();
    master_.add_width(static_cast<std::ptrdiff_t>(width_));
  }
  for (tell_ready(); !waiting_.empty(); tell_ready()) {
    if (must_stop()) {
      tell_all_known();
      if (!is_search_ && waiting_.empty()) break;
      master_.counts().stopped_early = true;
      return false;
    }
    exchange();
    report_progress();
  }
  step_.advance(share_ * (1.0 - progress_));
  return true;
}

void Driver::propose() {
  while (auto proposal = search_.ask()) {
    auto& [ticket, task] = *proposal;
    const Number number = proposed_++;
    Waiting& waiting = waiting_[number];
    waiting = {.ticket = ticket, .candidate = hash_bytes(task.candidate), .rival = task.rival};
    if (cached_ && !cache_.try_emplace(waiting.candidate).second) {
      waiting.turn = issued_;
      if (schedule_ == Schedule::async) repeats_.push_back(number);
      continue;
    }
    ++issued_;
    if (const auto restored = restore(task.candidate)) {
      ++master_.counts().from_checkpoint;
      accept(number, {*restored, search_.judge(*restored, task.rival)});
    } else {
      unsent_numbers_.push_back(number);
      unsent_tasks_.push_back(std::move(task));
    }
  }
}

std::optional<packed::Bytes> Driver::restore(const packed::Bytes& candidate) const {
  if (journal_ == nullptr || journal_->restored_count() == 0) return std::nullopt;
  if (const packed::Bytes* score = journal_->find({problem_hash_, hash_bytes(candidate)})) {
    return *score;
  }
  return search_.migrate(candidate, [&](auto name, const auto& problem, const auto& former) {
    return journal_->find({problem_key(name, problem), hash_bytes(former)});
  });
}

bool Driver::is_known(const Waiting& waiting) const {
  return waiting.turn ? cache_.at(waiting.candidate).has_value() : waiting.answer.has_value();
}

std::optional<Driver::Number> Driver::next_ready() {
  if (schedule_ != Schedule::async) {
    const auto& [number, oldest] = *waiting_.begin();
    const bool generation_is_in = answered_ == issued_;
    if (is_known(oldest) && (schedule_ == Schedule::ordered || generation_is_in)) return number;
    return std::nullopt;
  }
  // A repeat waits its turn, or one settled particle would spend the whole budget on the cache
  // while the others are being evaluated.
  const auto repeat = std::find_if(repeats_.begin(), repeats_.end(), [&](Number number) {
    const Waiting& waiting = waiting_.at(number);
    return waiting.turn <= answered_ && is_known(waiting);
  });
  if (repeat == repeats_.end() && arrived_.empty()) return std::nullopt;
  const Number number = repeat != repeats_.end() ? *repeat : arrived_.front();
  repeat != repeats_.end() ? void(repeats_.erase(repeat)) : arrived_.pop_front();
  return number;
}

void Driver::tell(Number number) {
  const Waiting waiting = std::move(waiting_.extract(number).mapped());
  if (waiting.answer) {
    search_.tell(waiting.ticket, waiting.answer->score, waiting.answer->verdict);
  } else {
    const packed::Bytes& score = cache_.at(waiting.candidate).value();
    search_.tell(waiting.ticket, score, search_.judge(score, waiting.rival));
    ++master_.counts().from_cache;
  }
  ++master_.counts().evaluations;
  if (++told_ == width_) master_.check_width();
}

void Driver::tell_ready() {
  while (!waiting_.empty() && !must_stop()) {
    const std::optional<Number> number = next_ready();
    if (!number) return;
    tell(*number);
    if (schedule_ != Schedule::sync || waiting_.empty()) propose();
  }
}

// A search that is cut short learns every score that is in, whatever its turn.
void Driver::tell_all_known() {
  std::vector<Number> known;
  for (const auto& [number, waiting] : waiting_) {
    if (is_known(waiting)) known.push_back(number);
  }
  for (const Number number : known) tell(number);
}

void Driver::exchange() {
  Pool& pool = master_.pool();
  const std::vector<Number> numbers = std::exchange(unsent_numbers_, {});
  std::vector<packed::Task> tasks = std::exchange(unsent_tasks_, {});
  const auto take = [&](Number number, packed::Answer& answer) {
    if (journal_ != nullptr) {
      journal_->record({problem_hash_, waiting_.at(number).candidate}, answer.score);
    }
    accept(number, std::move(answer));
  };

  turn_ = {};
  const bool here = !tasks.empty() && pool.is_trivial(stream_);
  if (here) {
    turn_ = master_.take_turn(stream_);
    for (Result& result : pool.evaluate_here(stream_, tasks))
      take(numbers[result.task], result.answer);
  } else if (!tasks.empty()) {
    TaskId task = pool.submit(stream_, std::move(tasks));
    for (const Number number : numbers) in_flight_[task++] = number;
  }
  if (in_flight_.empty()) return;
  for (Result& result : pool.collect(stream_, here ? 0.0 : stop_check_seconds)) {
    take(in_flight_.extract(result.task).mapped(), result.answer);
  }
}

void Driver::accept(Number number, packed::Answer answer) {
  Waiting& waiting = waiting_.at(number);
  if (cached_) cache_[waiting.candidate] = answer.score;
  waiting.answer = std::move(answer);
  if (schedule_ == Schedule::async) arrived_.push_back(number);
  ++answered_;
}

bool Driver::must_stop() const {
  // A search with no score yet has nothing to give, so it may overrun its share of the time.
  const double deadline = is_search_ && answered_ == 0 ? step_.job_deadline() : step_.deadline();
  return master_.is_interrupted() || step_.is_abandoned() || now() >= deadline;
}

void Driver::report_progress() {
  const double progress = std::clamp(search_.progress(), progress_, 1.0);
  step_.advance(share_ * (progress - std::exchange(progress_, progress)));
}

}  // namespace swarmsift
