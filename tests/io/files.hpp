#pragma once

#include <gmock/gmock.h>

#include <cstdio>
#include <memory>
#include <string>
#include <vector>

#include "swarmsift/error.hpp"
#include "swarmsift/read.hpp"

namespace swarmsift {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using Texts = std::vector<std::string>;

/// A file that holds the given bytes for as long as the object lives.
class TextFile {
 public:
  explicit TextFile(const std::string& bytes) : file_(std::tmpfile(), &std::fclose) {
    EXPECT_EQ(std::fwrite(bytes.data(), 1, bytes.size(), file_.get()), bytes.size());
    std::fflush(file_.get());
  }
  std::string path() const { return "/proc/self/fd/" + std::to_string(fileno(file_.get())); }

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

inline Table table_in(const std::string& bytes, const ReadOptions& options = {}) {
  return read_table(TextFile(bytes).path(), options);
}

inline std::string notes_on(const std::string& bytes, ReadOptions options = {}) {
  std::string notes;
  options.on_note = [&](const std::string& note) { notes += note + "\n"; };
  table_in(bytes, options);
  return notes;
}

template <class Action>
std::string refusal(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "nothing was refused";
}

inline std::string refusal_of(const std::string& bytes, const ReadOptions& options = {}) {
  return refusal([&] { table_in(bytes, options); });
}

inline Texts feature_names(const Table& table) { return table.names(table.all_features()); }

/// A column's cells as text, with "?" for a missing one.
inline Texts cells_of(const Column& column) {
  Texts texts;
  for (const double cell : column.cells) {
    if (is_missing(cell)) {
      texts.emplace_back("?");
    } else if (column.kind == ColumnKind::numeric) {
      texts.push_back(::testing::PrintToString(cell));
    } else {
      texts.push_back(column.categories[static_cast<std::size_t>(cell)]);
    }
  }
  return texts;
}

/// A header, and `count` rows made by `row`.
template <class Row>
std::string lines(std::string header, int count, Row row) {
  for (int r = 0; r < count; ++r) header += "\n" + row(r);
  return header + "\n";
}

}  // namespace swarmsift
