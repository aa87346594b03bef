#include "jobs/select/byte_table.hpp"

#include "data/encoding.hpp"

namespace swarmsift {

ByteTable::ByteTable(const View& sample, const Subset& features)
    : labels_(sample.labels()), class_counts_(sample.class_counts()) {
  for (std::uint32_t position = 0; position < features.size(); ++position) {
    const Subset one{features[position]};
    const std::vector<Encoding> encoding = learn_encodings(sample, one, Scaling::minmax);
    const Matrix encoded = encode(sample, one, encoding);
    // Two categories differ in two columns, so each counts half.
    const double top = encoding.front().kind == ColumnKind::numeric ? 255.999 : 127.999;
    for (std::size_t c = 0; c < encoded.columns(); ++c) {
      owners_.push_back(position);
      for (const double cell : encoded.column(c))
        cells_.push_back(static_cast<std::uint8_t>(cell * top));
    }
  }
}

std::vector<std::uint8_t> ByteTable::by_rows(std::span<const std::uint32_t> chosen) const {
  std::vector<std::uint8_t> cells(rows() * chosen.size());
  for (std::size_t c = 0; c < chosen.size(); ++c) {
    const auto source = column(chosen[c]);
    for (std::size_t row = 0; row < rows(); ++row) cells[row * chosen.size() + c] = source[row];
  }
  return cells;
}

}  // namespace swarmsift
