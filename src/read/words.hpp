#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace swarmsift::reading {

/// Numbers distinct texts in the order in which they are first seen. The texts share one buffer,
/// so a column of a million identifiers costs no million allocations, and an unused list none.
class Words {
 public:
  std::uint32_t add(std::string_view text);
  std::optional<std::uint32_t> find(std::string_view text) const;

  std::size_t size() const { return ends_.size(); }
  bool empty() const { return ends_.empty(); }
  std::string_view operator[](std::size_t word) const {
    const std::size_t start = word == 0 ? 0 : ends_[word - 1];
    return {letters_.data() + start, ends_[word] - start};
  }

 private:
  std::size_t slot_of(std::string_view text) const;

  std::string letters_;
  std::vector<std::size_t> ends_;
  /// A hash table with linear probing, at most half full. A slot holds a word's number plus one.
  std::vector<std::uint32_t> slots_;
};

}  // namespace swarmsift::reading
