#include "swarmsift/read.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/iostreams/filter/gzip.hpp>
#include <boost/iostreams/filtering_stream.hpp>
#include <fstream>
#include <map>

#include "read/cell.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

using Texts = std::vector<std::string>;

// Each column starts with its name.
std::vector<Texts> read_columns(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw InputError(fmt::format("{}: no such file.", path));
  boost::iostreams::filtering_istream in;
  if (file.peek() == 0x1f) in.push(boost::iostreams::gzip_decompressor());
  in.push(file);
  std::vector<Texts> columns;
  std::size_t number = 0;
  for (std::string line; std::getline(in, line);) {
    Texts cells(1);
    bool quoted = false;
    for (const char c : line) {
      if (c == '"') {
        quoted = !quoted;
      } else if (c == ',' && !quoted) {
        cells.emplace_back();
      } else if (c != '\r') {
        cells.back() += c;
      }
    }
    if (++number == 1) columns.resize(cells.size());
    if (cells.size() != columns.size()) {
      throw InputError(fmt::format("{}, line {}: {} cells, but the header has {}.", path, number,
                                   cells.size(), columns.size()));
    }
    for (std::size_t c = 0; c < cells.size(); ++c) columns[c].push_back(std::move(cells[c]));
  }
  if (number < 2) throw InputError(fmt::format("{}: the file has no rows.", path));
  return columns;
}

Column make_column(const Texts& texts, bool categorical) {
  Column column{.name = texts[0]};
  const auto word = [](const std::string& t) { return !means_missing(t) && !parse_number(t); };
  if (!categorical && std::none_of(texts.begin() + 1, texts.end(), word)) {
    for (std::size_t r = 1; r < texts.size(); ++r) {
      column.cells.push_back(parse_number(texts[r]).value_or(missing_cell));
    }
    return column;
  }
  column.kind = ColumnKind::categorical;
  const auto key = [](const std::string& t) {
    return std::pair(parse_number(t).value_or(1e308), t);
  };
  std::map<std::pair<double, std::string>, double> positions;
  for (std::size_t r = 1; r < texts.size(); ++r) {
    if (!means_missing(texts[r])) positions[key(texts[r])];
  }
  for (auto& [category, position] : positions) {
    position = static_cast<double>(column.categories.size());
    column.categories.push_back(category.second);
  }
  for (std::size_t r = 1; r < texts.size(); ++r) {
    column.cells.push_back(means_missing(texts[r]) ? missing_cell : positions[key(texts[r])]);
  }
  return column;
}

}  // namespace

Table read_table(const std::string& path, const ReadOptions& options) {
  const std::vector<Texts> columns = read_columns(path);
  TableData data{.label_name = options.label.empty() ? columns.back()[0] : options.label};
  for (const Texts& texts : columns) {
    const auto in = [&](const Texts& names) {
      return std::count(names.begin(), names.end(), texts[0]) > 0;
    };
    if (texts[0] == data.label_name) {
      const Column label = make_column(texts, true);
      data.classes = label.categories;
      for (const double cell : label.cells) {
        data.labels.push_back(is_missing(cell) ? no_label : static_cast<std::uint32_t>(cell));
      }
    } else if (in(options.set_aside)) {
      data.set_aside.push_back(make_column(texts, true));
    } else if (!in(options.ignore)) {
      data.features.push_back(
          make_column(texts, in(options.categorical) || options.categorical == Texts{"all"}));
    }
  }
  if (data.classes.size() < 2) {
    throw InputError(
        fmt::format("{}: the label '{}' needs at least two classes.", path, data.label_name));
  }
  return Table(std::move(data));
}

}  // namespace swarmsift
