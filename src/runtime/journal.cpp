#include "runtime/journal.hpp"

#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <bit>
#include <cerrno>
#include <cstring>
#include <filesystem>

#include "core/hash.hpp"
#include "core/machine.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view journal_kind = "swarmsift checkpoint ";
constexpr std::string_view journal_first_line = "swarmsift checkpoint 1\n";

template <class Number>
std::string bytes_of(Number number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

template <class Number>
Number take_number(std::string_view& bytes) {
  Number number = 0;
  std::memcpy(&number, bytes.data(), sizeof number);
  bytes.remove_prefix(sizeof number);
  return number;
}

std::string take_text(std::string_view& bytes) {
  std::string text(bytes.substr(0, bytes.find('\0')));
  bytes.remove_prefix(std::min(text.size() + 1, bytes.size()));
  return text;
}

// The next record's payload, unless it is cut off, damaged or shorter than `least`.
std::optional<std::string_view> take_record(std::string_view& bytes, std::size_t least) {
  if (bytes.size() < 12) return std::nullopt;
  const auto length = take_number<std::uint32_t>(bytes);
  const auto checksum = take_number<std::uint64_t>(bytes);
  if (length < least || length > bytes.size()) return std::nullopt;
  const std::string_view payload = bytes.substr(0, length);
  bytes.remove_prefix(length);
  if (hash_bytes(payload) != checksum) return std::nullopt;
  return payload;
}

InputError journal_error(const std::string& path) {
  return InputError{
      fmt::format("{}: cannot use it as a checkpoint: {}.", path, std::strerror(errno))};
}

}  // namespace

JournalContents parse_journal(std::string_view bytes, const std::string& path) {
  JournalContents contents;
  if (journal_first_line.starts_with(bytes)) return contents;
  if (!bytes.starts_with(journal_first_line)) {
    throw InputError(
        bytes.starts_with(journal_kind)
            ? fmt::format("{}: this checkpoint has a newer format. Upgrade swarmsift.", path)
            : fmt::format("{}: this file exists and is no checkpoint. Name another file.", path));
  }
  std::string_view rest = bytes.substr(journal_first_line.size());
  std::optional<std::string_view> payload = take_record(rest, 8);
  if (!payload) return contents;
  contents.seed = take_number<std::uint64_t>(*payload);
  while (!payload->empty()) {
    const std::string name = take_text(*payload);
    contents.identity[name] = take_text(*payload);
  }
  while (true) {
    contents.whole_size = bytes.size() - rest.size();
    payload = take_record(rest, 16);
    if (!payload) return contents;
    const auto problem = take_number<std::uint64_t>(*payload);
    const auto candidate = take_number<std::uint64_t>(*payload);
    contents.scores[{problem, candidate}] = *payload;
  }
}

Journal::Journal(std::string path, const std::map<std::string, std::string>& identity,
                 std::optional<std::uint64_t> seed, std::uint64_t fresh_seed)
    : path_(std::move(path)), file_(std::fopen(path_.c_str(), "a+be"), &std::fclose) {
  if (!file_) throw journal_error(path_);
  // Some cluster file systems have no locks, so only a lock that is held counts against us.
  if (flock(fileno(file_.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw InputError(fmt::format(
        "{}: another run is using this checkpoint. Wait for it, or name another file.", path_));
  }
  // A pipe cannot seek, so it is refused here.
  if (std::fseek(file_.get(), 0, SEEK_END) != 0) throw journal_error(path_);
  std::string bytes(static_cast<std::size_t>(std::ftell(file_.get())), '\0');
  std::rewind(file_.get());
  if (std::fread(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) {
    throw journal_error(path_);
  }
  contents_ = parse_journal(bytes, path_);
  // A file with no work in it, as a refused call leaves, binds the next call to nothing.
  if (contents_.scores.empty()) contents_ = {};
  if (contents_.seed) check_identity(identity, seed);
  seed_ = contents_.seed.value_or(seed.value_or(fresh_seed));

  if (contents_.whole_size < bytes.size())
    std::filesystem::resize_file(path_, contents_.whole_size);
  std::fseek(file_.get(), 0, SEEK_END);
  if (contents_.seed) return;
  std::fputs(std::string(journal_first_line).c_str(), file_.get());
  std::string header = bytes_of(seed_);
  for (const auto& [name, value] : identity) {
    header.append(name.c_str(), name.size() + 1).append(value.c_str(), value.size() + 1);
  }
  append(header);
}

void Journal::check_identity(const std::map<std::string, std::string>& identity,
                             std::optional<std::uint64_t> seed) const {
  const auto check = [&](const std::string& name, const std::string& stored,
                         const std::string& given) {
    if (stored == given) return;
    if (name == arithmetic_key) {
      throw InputError(fmt::format(
          "{}: this checkpoint was computed with {}, but {} computes with {}. Resume it on the "
          "first kind of node, or name another file.",
          path_, stored, host_name(), given));
    }
    throw InputError(fmt::format(
        "{}: this checkpoint was made with {} '{}', not '{}'. Repeat the first command, or name "
        "another file.",
        path_, name, stored, given));
  };
  // A name that only one side knows is an option of another version, or of another command.
  for (const auto& [name, value] : identity) {
    const auto stored = contents_.identity.find(name);
    if (stored != contents_.identity.end()) check(name, stored->second, value);
  }
  if (seed) check("--seed", std::to_string(contents_.seed.value_or(0)), std::to_string(*seed));
}

const packed::Bytes* Journal::find(JournalContents::Key key) const {
  const auto found = contents_.scores.find(key);
  return found == contents_.scores.end() ? nullptr : &found->second;
}

void Journal::record(JournalContents::Key key, const packed::Bytes& score) {
  append(bytes_of(key.first) + bytes_of(key.second) + score);
}

// One fwrite holds the stream's lock, so records from several threads never mix.
void Journal::append(const std::string& payload) {
  // Records after a gap could never be read.
  if (std::ferror(file_.get()) != 0) return;
  const std::string record = bytes_of(static_cast<std::uint32_t>(payload.size())) +
                             bytes_of(hash_bytes(payload)) + payload;
  std::fwrite(record.data(), 1, record.size(), file_.get());
  unflushed_ = true;
}

bool Journal::flush() {
  // A network file system may report a full disk only when it is told to sync.
  if (unflushed_.exchange(false) && std::fflush(file_.get()) == 0 &&
      fdatasync(fileno(file_.get())) != 0 && errno != EINVAL) {
    return false;
  }
  return std::ferror(file_.get()) == 0;
}

}  // namespace swarmsift
