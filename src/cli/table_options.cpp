#include "cli/table_options.hpp"

#include <algorithm>

#include "cli/session.hpp"

namespace swarmsift {

void TableOptions::declare(Options& options) {
  options.section("Table");
  options.text("--label", "COLUMN", options_.label, "The class column, by name or position");
  options.list("--ignore", options_.ignore, "Columns to leave out");
  options.list("--categorical", options_.categorical,
               "Columns whose numbers are categories, or all");
}

ReadOptions TableOptions::reading(const std::vector<std::string>& set_aside,
                                  Session& session) const {
  ReadOptions options = options_;
  for (const std::string& name : set_aside) {
    auto& names = options.set_aside;
    if (!name.empty() && std::count(names.begin(), names.end(), name) == 0) names.push_back(name);
  }
  options.on_note = [&session](const std::string& text) { session.note(text); };
  return options;
}

Table TableOptions::read(const std::string& path, const std::vector<std::string>& set_aside,
                         Session& session) const {
  return read_table(path, reading(set_aside, session));
}

Table TableOptions::read_as(const std::string& path, const Schema& schema,
                            const std::vector<std::string>& set_aside, Session& session) const {
  return read_table_as(path, schema, reading(set_aside, session));
}

}  // namespace swarmsift
