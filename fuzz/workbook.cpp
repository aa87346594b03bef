// Any workbook must give a table or an InputError.
//
// An input that starts as a zip archive does is the file. Any other is zipped here, since a changed
// byte in an archive only fails its checksum: form feeds part the rows of a sheet, the shared
// strings, the styles and the rows of a second sheet.

#include <array>
#include <cstdint>

#include "memory_file.hpp"
#include "support/workbooks.hpp"
#include "swarmsift/error.hpp"
#include "swarmsift/read.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace swarmsift;
  const std::string bytes(reinterpret_cast<const char*>(data), size);
  std::array<std::string, 4> parts;
  std::size_t part = 0;
  for (const char c : bytes) {
    if (c == '\f' && part + 1 < parts.size()) {
      ++part;
    } else {
      parts[part] += c;
    }
  }
  const MemoryFile file(bytes.starts_with("PK")
                            ? bytes
                            : workbook({{"A", parts[0]}, {"B", parts[3]}}, parts[1], parts[2]));
  try {
    read_table(file.path(), {.transpose = size % 5 == 0,
                             .memory = 2'000'000,
                             .on_note = [](const std::string&) {},
                             .sheet = size % 3 == 0 ? "1" : ""});
  } catch (const InputError&) {
    // The right answer to a bad file.
  }
  return 0;
}
