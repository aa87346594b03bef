#include "cli/session.hpp"

#include <cstdio>
#include <ostream>

#include "cli/paths.hpp"
#include "cli/signals.hpp"
#include "core/files.hpp"
#include "options/common_options.hpp"
#include "report/result.hpp"
#include "report/usage_report.hpp"
#include "runtime/clock.hpp"
#include "swarmsift/version.hpp"
#include "validate/metrics.hpp"

namespace swarmsift {

Session::Session(std::string command, Cluster* cluster)
    : command_(std::move(command)),
      runtime_options_{.cluster = cluster},
      console_(cluster != nullptr) {}

void Session::declare_runtime() { swarmsift::declare_runtime(options_, runtime_options_); }

void Session::declare_output() {
  options_.section("Output", false);
  options_.flag("--json", json_, "Print the result as one JSON object");
  options_.flag("--quiet", quiet_, "Print no notes and no progress");
  if (has_report(family())) {
    options_.output_file("--html", html_path_, "Write the report with its plots as one web page");
  }
}

void Session::accept_arguments() {
  for (Option& option : options_.all()) {
    for (const std::string& text : option.given) option.set(text);
  }
  check_paths(options_);
}

void Session::note(const std::string& text) {
  const std::lock_guard lock(notes_mutex_);
  notes_.push_back(text);
  if (!quiet_) console_.note(text);
}

void Session::announce(const std::string& text) {
  if (!quiet_) console_.note(text);
}

void Session::identify(const std::string& role, const Table& table) {
  table_hashes_[role] = fmt::format("{:016x}", table.hash());
  if (role == "data") main_table_ = table;
}

std::map<std::string, std::string> Session::option_values(bool only_shaping) const {
  std::map<std::string, std::string> values;
  for (const Option& option : options_.all()) {
    if (option.shapes_result || !only_shaping) values[option.name] = option.get();
  }
  return values;
}

const Runtime& Session::start() {
  RuntimeOptions& runtime = runtime_options_;
  runtime.identity = option_values(true);
  runtime.identity["the command"] = command_;
  runtime.identity["the test hash"] = "none";
  for (const auto& [role, hash] : table_hashes_) runtime.identity["the " + role + " hash"] = hash;
  runtime.interrupt = &catch_stop_signals();
  runtime.on_note = [this](const std::string& text) { note(text); };
  if (!quiet_) runtime.on_progress = [this](const Progress& progress) { console_.show(progress); };
  start_time_ = now();
  return runtime_.emplace(runtime);
}

void Session::finish(const Json& body) {
  console_.end_progress();
  Json result{{"format_version", result_format},
              {"command", family()},
              {"version", version()},
              {"seconds", 0.0}};
  if (main_table_) result["rows"] = main_table_->row_count();
  if (main_table_ && runtime_) result["majority_rate"] = majority_rate(*main_table_);
  for (const auto& [role, hash] : table_hashes_) result[role + "_hash"] = hash;
  runtime_ ? add_job(body, *runtime_, result) : result.update(body);
  {
    const std::lock_guard lock(notes_mutex_);
    result["notes"] = notes_;
  }
  result["options"] = option_values(false);
  print_result(json_ ? to_text(result, 2) : result_text(result));
  if (!html_path_.empty())
    write_file(html_path_, [&](std::ostream& out) { out << result_page(result); });
}

void print_result(const std::string& text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::runtime_error("cannot write to standard output. Is the disk full?");
  }
}

}  // namespace swarmsift
