// Any bytes must give a checkpoint's whole records, or an InputError.
//
// A fuzzer cannot guess checksums, so each line of the input is also tried as a record's payload.

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "core/hash.hpp"
#include "runtime/journal.hpp"

namespace swarmsift {
namespace {

std::string as_records(std::string_view lines) {
  std::string file = "swarmsift checkpoint 1\n";
  while (!lines.empty()) {
    const std::string_view payload = lines.substr(0, lines.find('\n'));
    lines.remove_prefix(std::min(payload.size() + 1, lines.size()));
    const auto length = static_cast<std::uint32_t>(payload.size());
    const std::uint64_t checksum = hash_bytes(payload);
    file.append(reinterpret_cast<const char*>(&length), sizeof length)
        .append(reinterpret_cast<const char*>(&checksum), sizeof checksum)
        .append(payload);
  }
  return file;
}

// Resuming cuts the file after its last whole record, which must lose nothing.
void read_twice(std::string_view bytes) {
  try {
    const JournalContents all = parse_journal(bytes, "input");
    const JournalContents kept = parse_journal(bytes.substr(0, all.whole_size), "input");
    if (all.whole_size > bytes.size() || kept.whole_size != all.whole_size ||
        kept.seed != all.seed || kept.identity != all.identity || kept.scores != all.scores) {
      std::abort();
    }
  } catch (const InputError&) {
    // The right answer to another kind of file.
  }
}

}  // namespace
}  // namespace swarmsift

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  swarmsift::read_twice(bytes);
  swarmsift::read_twice(swarmsift::as_records(bytes));
  return 0;
}
