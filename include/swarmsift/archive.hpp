#pragma once

#include <algorithm>
#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <boost/serialization/string.hpp>
#include <boost/serialization/utility.hpp>
#include <boost/serialization/vector.hpp>
#include <sstream>
#include <stdexcept>

#include "swarmsift/packed.hpp"

namespace swarmsift {
namespace packed {

inline constexpr unsigned archive_flags = boost::archive::no_header | boost::archive::no_codecvt;

/// The tables that an archive refers to.
struct Shelf {
  std::vector<Table> tables;
};

/// Tables inside the value are stored as their hashes, and come back in `tables`.
template <class T>
Bytes pack(const T& value, std::vector<Table>* tables = nullptr) {
  std::stringbuf buffer;
  boost::archive::binary_oarchive archive(buffer, archive_flags);
  archive << value;
  if (tables != nullptr) *tables = archive.get_helper<Shelf>().tables;
  return std::move(buffer).str();
}

template <class T>
T unpack(Bytes bytes, const std::vector<Table>& tables = {}) {
  std::stringbuf buffer(std::move(bytes));
  boost::archive::binary_iarchive archive(buffer, archive_flags);
  if (!tables.empty()) archive.get_helper<Shelf>().tables = tables;
  T value{};
  archive >> value;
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
