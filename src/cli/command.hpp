#pragma once

#include <memory>
#include <string>
#include <vector>

#include "jobs/job.hpp"

namespace swarmsift {

class Session;

class Command {
 public:
  virtual ~Command() = default;

  virtual Help help() const = 0;
  /// The options bind to members of the command and of the session.
  virtual void declare(Options& options, Session& session) = 0;
  virtual void run(Session& session) = 0;
};

/// Reads a job's tables, runs it, and saves its files.
std::unique_ptr<Command> job_command(const JobKind& kind);
std::unique_ptr<Command> predict_command();
std::unique_ptr<Command> inspect_command();
std::unique_ptr<Command> report_command();

}  // namespace swarmsift
