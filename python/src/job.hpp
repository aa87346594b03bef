#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "jobs/job.hpp"

namespace swarmsift::python {

struct Outcome {
  /// JSON, with the keys of the program's result.
  std::string result;
  /// The same in the program's words.
  std::string report;
  std::vector<std::string> notes;
  std::optional<Model> model;
  bool has_probabilities = false;
};

/// One of the program's jobs that learn, with the program's options.
class Job {
 public:
  explicit Job(const std::string& command);
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  /// Each option's value as the program's help shows it.
  std::map<std::string, std::string> options() const;
  /// Takes the text that would follow the option on the command line, or "on" for a flag.
  void set(const std::string& option, const std::string& text) { options_.named(option).set(text); }
  void set_items(const std::string& option, const std::vector<std::string>& items) {
    options_.named(option).set_items(items);
  }

  Outcome run(const Table& table, const std::atomic<bool>& interrupt) const;

 private:
  const JobKind* kind_;
  std::unique_ptr<swarmsift::Job> job_;
  Options options_;
  ValidationOptions validation_;
  RuntimeOptions runtime_options_;
};

}  // namespace swarmsift::python
