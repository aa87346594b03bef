#pragma once

#include <string>
#include <vector>

#include "jobs/options.hpp"
#include "swarmsift/read.hpp"

namespace swarmsift {

class Session;

/// How a command reads its tables.
class TableOptions {
 public:
  enum class Use : std::uint8_t { predicting, classifying, any_task };

  void declare(Options& options, Use use);

  /// Reads a table to learn from. Empty names in `set_aside` are skipped.
  Table read(const std::string& path, const std::vector<std::string>& set_aside,
             Session& session) const;
  /// Reads new rows by a model's or a training table's columns.
  Table read_as(const std::string& path, const Schema& schema,
                const std::vector<std::string>& set_aside, Session& session) const;
  /// The options as the library takes them, with notes going to the session.
  ReadOptions reading(const std::vector<std::string>& set_aside, Session& session) const;

 private:
  ReadOptions options_;
};

}  // namespace swarmsift
