#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace swarmsift {

/// The same on every machine and in every version: seeds and stored files depend on it.
std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed = 0);

template <class Number>
std::uint64_t hash_numbers(const std::vector<Number>& numbers, std::uint64_t seed = 0) {
  return hash_bytes(
      {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)}, seed);
}

}  // namespace swarmsift
