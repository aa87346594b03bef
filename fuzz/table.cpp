// Any bytes must give a table that keeps the readers' promises, or an InputError.
//
// The input is the file. Its size chooses the options, so that seeds stay ordinary files, and a
// form feed starts a labels file.

#include <algorithm>
#include <cstdint>
#include <sstream>

#include "io/csv_writer.hpp"
#include "memory_file.hpp"
#include "swarmsift/error.hpp"
#include "swarmsift/read.hpp"

namespace swarmsift {
namespace {

void promise(bool kept) {
  if (!kept) std::abort();
}

ReadOptions options_for(std::size_t size) {
  ReadOptions options{.memory = 2'000'000, .on_note = [](const std::string&) {}};
  options.transpose = size % 5 == 0;
  if (size % 7 == 0) options.categorical = {"all"};
  if (size % 11 == 0) options.label = "1";
  if (size % 13 == 0) options.set_aside = {"2"};
  if (size % 17 == 0) options.header = size % 2 == 0;
  if (size % 19 == 0) options.format = static_cast<FileFormat>(size % 4);
  if (size % 23 == 0) options.ignore = {"a"};
  if (size % 29 == 0) options.keep = {"1"};
  if (size % 31 == 0) options.skip_lines = size % 3;
  if (size % 37 == 0) options.missing = {"a", "1"};
  return options;
}

void read_to_learn(const std::string& path, const ReadOptions& options) {
  const Table table = read_table(path, options);
  promise(table.classes().size() >= 2 && !table.features().empty());
  promise(std::count(table.labels().begin(), table.labels().end(), no_label) == 0);
  promise(table.data().row_names.empty() || table.data().row_names.size() == table.row_count());
  std::ostringstream written;
  write_table(written, table, table.all_features());
  read_table_as(path, schema_of(table, table.all_features()), options);
}

void read_to_predict(const std::string& path, const ReadOptions& options, bool named) {
  const Schema schema{.features = {{.name = named ? "a" : "V2"},
                                   {.name = named ? "b" : "V3",
                                    .kind = ColumnKind::categorical,
                                    .categories = {"1", "x"}}},
                      .label_name = named ? "class" : "V1",
                      .classes = {"1", "p"}};
  promise(read_table_as(path, schema, options).features().size() == 2);
}

}  // namespace
}  // namespace swarmsift

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace swarmsift;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  const std::size_t cut = std::min(bytes.find('\f'), size);
  const MemoryFile file(bytes.substr(0, cut));
  const MemoryFile labels(bytes.substr(std::min(cut + 1, size)));
  ReadOptions options = options_for(size);
  if (cut < size) options.labels_file = labels.path();
  try {
    if (size % 3 == 0) {
      read_to_predict(file.path(), options, size % 2 == 0);
    } else {
      read_to_learn(file.path(), options);
    }
  } catch (const InputError&) {
    // The right answer to a bad file.
  }
  return 0;
}
