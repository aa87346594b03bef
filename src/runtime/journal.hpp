#pragma once

#include <atomic>
#include <cstdint>
#include <cstdio>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "swarmsift/packed.hpp"

namespace swarmsift {

/// A checkpoint is the line "swarmsift checkpoint 1", where 1 is the format version, and then
/// records: a 32-bit length, a 64-bit checksum and that many bytes, all little-endian. The first
/// record is the seed (64 bits) and the job's identity (names and values, each ended by a zero
/// byte). Every other is a problem's hash, a candidate's hash and the packed score.
struct JournalContents {
  using Key = std::pair<std::uint64_t, std::uint64_t>;

  /// Unset if the file ends before its first record does.
  std::optional<std::uint64_t> seed;
  std::map<std::string, std::string> identity;
  std::map<Key, packed::Bytes> scores;
  /// The bytes up to the end of the last whole record.
  std::size_t whole_size = 0;
};

/// The name in an identity for how the machine rounds.
inline constexpr const char* arithmetic_key = "the arithmetic";

/// Throws InputError if these bytes are no checkpoint, nor the start of one.
JournalContents parse_journal(std::string_view bytes, const std::string& path);

/// An append-only file of finished evaluations. Resuming replays a job against it.
class Journal {
 public:
  /// Opens or creates the file and locks it. Throws InputError if it was made for another identity
  /// or seed. A new file stores `seed`, or else `fresh_seed`.
  Journal(std::string path, const std::map<std::string, std::string>& identity,
          std::optional<std::uint64_t> seed, std::uint64_t fresh_seed);

  std::uint64_t seed() const { return seed_; }
  std::size_t restored_count() const { return contents_.scores.size(); }
  /// Looks among the scores that the file held when it was opened.
  const packed::Bytes* find(JournalContents::Key key) const;
  /// Does nothing once a write has failed.
  void record(JournalContents::Key key, const packed::Bytes& score);
  /// Forces the records onto the disk. Returns false if some could not be written.
  bool flush();

 private:
  void check_identity(const std::map<std::string, std::string>& identity,
                      std::optional<std::uint64_t> seed) const;
  void append(const std::string& payload);

  std::string path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  JournalContents contents_;
  std::uint64_t seed_ = 0;
  std::atomic<bool> unflushed_ = false;
};

}  // namespace swarmsift
