#pragma once

#include <algorithm>
#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <boost/serialization/string.hpp>
#include <boost/serialization/utility.hpp>
#include <boost/serialization/vector.hpp>
#include <sstream>
#include <stdexcept>
#include <type_traits>

#include "swarmsift/packed.hpp"

namespace swarmsift {
namespace packed {

inline constexpr unsigned archive_flags = boost::archive::no_header | boost::archive::no_codecvt;

/// The tables that an archive refers to.
struct Shelf {
  std::vector<Table> tables;
};

/// Opening a Boost archive takes a microsecond, which is more than some evaluations do. So lists of
/// numbers, and structs that own no memory, are copied field by field instead.
template <class T>
inline constexpr bool is_flat = std::is_trivially_copyable_v<T>;
template <class T>
inline constexpr bool is_flat<std::vector<T>> = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;

/// Passes the address and size of each of a flat value's fields to `copy`.
template <class Copy>
struct FlatArchive {
  Copy copy;

  template <class T>
  FlatArchive& operator&(T& value) {
    if constexpr (requires { value.serialize(*this, 0U); }) {
      value.serialize(*this, 0U);
    } else if constexpr (std::is_trivially_copyable_v<T>) {
      copy(reinterpret_cast<char*>(&value), sizeof value);
    } else {
      std::uint64_t count = value.size();
      *this& count;
      value.resize(count);
      copy(reinterpret_cast<char*>(value.data()), count * sizeof(typename T::value_type));
    }
    return *this;
  }
};

/// Tables inside the value are stored as their hashes, and come back in `tables`.
template <class T>
Bytes pack(const T& value, [[maybe_unused]] std::vector<Table>* tables = nullptr) {
  if constexpr (is_flat<T>) {
    Bytes bytes;
    const auto append = [&](const char* field, std::size_t size) { bytes.append(field, size); };
    T copy = value;
    FlatArchive<decltype(append)>{append} & copy;
    return bytes;
  } else {
    std::stringbuf buffer;
    boost::archive::binary_oarchive archive(buffer, archive_flags);
    archive << value;
    if (tables != nullptr) *tables = archive.get_helper<Shelf>().tables;
    return std::move(buffer).str();
  }
}

template <class T>
T unpack(Bytes bytes, [[maybe_unused]] const std::vector<Table>& tables = {}) {
  T value{};
  if constexpr (is_flat<T>) {
    std::size_t offset = 0;
    const auto take = [&](char* field, std::size_t size) {
      offset += bytes.copy(field, size, offset);
    };
    FlatArchive<decltype(take)>{take} & value;
  } else {
    std::stringbuf buffer(std::move(bytes));
    boost::archive::binary_iarchive archive(buffer, archive_flags);
    if (!tables.empty()) archive.get_helper<Shelf>().tables = tables;
    archive >> value;
  }
  return value;
}

}  // namespace packed

template <class Archive>
void serialize(Archive& archive, Table& table, unsigned /*version*/) {
  std::uint64_t hash = table.hash();
  fields(archive, hash);
  auto& tables = archive.template get_helper<packed::Shelf>().tables;
  if constexpr (Archive::is_saving::value) {
    tables.push_back(table);
  } else {
    const auto found = std::find_if(tables.begin(), tables.end(),
                                    [&](const Table& held) { return held.hash() == hash; });
    if (found == tables.end()) {
      throw std::logic_error("a table can travel in a problem, but not in a candidate or a score");
    }
    table = *found;
  }
}

}  // namespace swarmsift
