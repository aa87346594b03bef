#include "read/words.hpp"

#include <algorithm>

#include "core/hash.hpp"

namespace swarmsift::reading {

std::uint32_t Words::add(std::string_view text) {
  if (size() * 2 >= slots_.size()) {
    slots_.assign(std::max<std::size_t>(slots_.size() * 4, 16), 0);
    for (std::uint32_t word = 0; word < size(); ++word) slots_[slot_of((*this)[word])] = word + 1;
  }
  std::uint32_t& slot = slots_[slot_of(text)];
  if (slot == 0) {
    letters_ += text;
    ends_.push_back(letters_.size());
    slot = static_cast<std::uint32_t>(size());
  }
  return slot - 1;
}

std::optional<std::uint32_t> Words::find(std::string_view text) const {
  const std::uint32_t slot = empty() ? 0 : slots_[slot_of(text)];
  if (slot == 0) return {};
  return slot - 1;
}

std::size_t Words::slot_of(std::string_view text) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = hash_bytes(text) & mask;
  while (slots_[slot] != 0 && (*this)[slots_[slot] - 1] != text) slot = (slot + 1) & mask;
  return slot;
}

}  // namespace swarmsift::reading
