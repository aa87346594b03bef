#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "cli/console.hpp"
#include "core/files.hpp"
#include "io/json/json.hpp"
#include "jobs/options.hpp"
#include "jobs/result.hpp"
#include "swarmsift/runtime.hpp"

namespace swarmsift {

/// What every command shares: its arguments, the runtime, and the output of its result.
class Session {
 public:
  explicit Session(std::string command) : command_(std::move(command)) {}

  Options& options() { return options_; }
  /// --threads, --seed, --schedule, --checkpoint and the like.
  void declare_runtime();
  /// --json and --quiet. Output files that are declared next are listed with them.
  void declare_printing();
  /// The same, with --result and, if the command has a report, --html.
  void declare_output();
  /// Sets the bound variables from what the user typed, and checks the paths.
  void accept_arguments(Cluster* cluster);

  /// A command may adjust these before `start`.
  RuntimeOptions& runtime_options() { return runtime_options_; }
  bool wants_json() const { return json_; }
  /// Prints a note, unless the job is quiet, and keeps it for the result.
  void note(const std::string& text);
  /// Says what the job is busy with. Like progress, that is no part of the result.
  void announce(const std::string& text);
  /// Ties the result and the checkpoint to a table's contents. `role` is "data" for the main one.
  void identify(const std::string& role, const Table& table);

  /// Starts the workers and the clock, and from then on catches the signals that stop a job.
  const Runtime& start();
  double start_time() const { return start_time_; }
  /// Adds the keys that all results have, prints the JSON or the text, and saves the result and the
  /// page.
  void finish(const Json& body,
              const std::function<std::string(const Json&)>& text_of = result_text);

  /// One output that fails must not cost the others, so these report a failure and return.
  void attempt(const std::function<void()>& output);
  void print(const std::string& text);
  /// Does nothing if `path` is empty.
  void save(const std::string& path, const Writer& write);
  /// Whether some output failed.
  bool has_failed() const { return has_failed_; }

 private:
  void fail(const std::string& cause);
  Json result_of(const Json& body);
  /// "study" for "study scaling".
  std::string family() const { return command_.substr(0, command_.find(' ')); }
  std::map<std::string, std::string> option_values(bool only_shaping) const;

  std::string command_;
  Options options_;
  RuntimeOptions runtime_options_;
  std::map<std::string, std::string> table_hashes_;
  std::optional<Table> main_table_;
  double start_time_ = 0.0;
  std::string result_path_;
  std::string html_path_;
  bool json_ = false;
  bool quiet_ = false;
  std::atomic<bool> has_failed_ = false;
  std::mutex notes_mutex_;
  std::vector<std::string> notes_;
  Console console_;
  std::optional<Runtime> runtime_;
};

}  // namespace swarmsift
