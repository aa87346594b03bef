#include "runtime/mpi/transport.hpp"

#include <algorithm>

#include "core/machine.hpp"

namespace swarmsift {
namespace {

constexpr std::size_t longest_send = std::size_t{1} << 30U;
// The pause between probes is a share of the silence so far, within these bounds.
constexpr double shortest_pause = 20e-6;
constexpr double longest_pause = 1e-3;
constexpr double pause_share = 0.5;

}  // namespace

void Transport::post(int rank, Tag tag, packed::Bytes bytes) {
  post(rank, tag, std::make_shared<const packed::Bytes>(std::move(bytes)));
}

void Transport::post(int rank, Tag tag, Payload payload) {
  {
    const std::lock_guard lock(mutex_);
    outbox_.push_back({rank, tag, std::move(payload)});
  }
  posted_.notify_one();
}

bool Transport::send_posted() {
  std::unique_lock lock(mutex_);
  const std::vector<Outgoing> posted = std::exchange(outbox_, {});
  lock.unlock();
  for (const auto& [rank, tag, payload] : posted) {
    std::string_view rest = *payload;
    do {
      const std::string_view part = rest.substr(0, longest_send);
      rest.remove_prefix(part.size());
      const int part_tag = static_cast<int>(rest.empty() ? tag : Tag::part);
      sending_.emplace_back(
          world_.isend(rank, part_tag, part.data(), static_cast<int>(part.size())), payload);
    } while (!rest.empty());
  }
  sending_.remove_if([](auto& send) { return send.first.test().has_value(); });
  return !posted.empty();
}

// Even a message that a probe has found is received without blocking, because its sender may
// freeze before the rest of it has left.
bool Transport::receive(const Handler& handle) {
  // Open MPI's probe looks before it makes progress, so a first miss proves nothing.
  for (int misses = 0; misses < 2;) {
    const auto status = world_.iprobe();
    if (!status) {
      ++misses;
      continue;
    }
    const int size = status->count<char>().value_or(0);
    Incoming& message = receiving_[status->source()].emplace_back();
    message.tag = static_cast<Tag>(status->tag());
    message.bytes.resize(static_cast<std::size_t>(size));
    message.request = world_.irecv(status->source(), status->tag(), message.bytes.data(), size);
  }

  bool any = false;
  for (auto& [rank, messages] : receiving_) {
    for (; !messages.empty() && messages.front().request.test(); messages.pop_front()) {
      any = true;
      packed::Bytes& whole = parts_[rank];
      whole.empty() ? whole = std::move(messages.front().bytes) : whole += messages.front().bytes;
      if (messages.front().tag != Tag::part)
        handle(rank, messages.front().tag, std::exchange(whole, {}));
    }
  }
  std::erase_if(receiving_, [](const auto& entry) { return entry.second.empty(); });
  return any;
}

void Transport::pump(const Handler& handle, double patience) {
  const bool sent = send_posted();
  if (receive(handle) || sent) {
    last_traffic_ = now();
    return;
  }
  const double backed_off =
      std::clamp(pause_share * (now() - last_traffic_), shortest_pause, longest_pause);
  const double pause =
      sending_.empty() && receiving_.empty() ? std::max(backed_off, patience) : backed_off;
  std::unique_lock lock(mutex_);
  posted_.wait_for(lock, Seconds(pause),
                   [&] { return std::exchange(woken_, false) || !outbox_.empty(); });
}

void Transport::wake() {
  {
    const std::lock_guard lock(mutex_);
    woken_ = true;
  }
  posted_.notify_one();
}

bool Transport::is_drained() {
  const std::lock_guard lock(mutex_);
  return outbox_.empty() && sending_.empty();
}

}  // namespace swarmsift
