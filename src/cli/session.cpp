#include "cli/session.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <ostream>

#include "cli/console.hpp"
#include "core/files.hpp"
#include "core/machine.hpp"
#include "evaluate/metrics.hpp"
#include "jobs/common_options.hpp"
#include "jobs/job.hpp"
#include "jobs/options.hpp"
#include "jobs/report.hpp"
#include "swarmsift/error.hpp"
#include "swarmsift/version.hpp"

namespace swarmsift {
namespace {

bool same_file(const std::string& a, const std::string& b) {
  namespace fs = std::filesystem;
  std::error_code unknown;
  if (fs::is_other(a, unknown)) return false;
  return fs::equivalent(a, b, unknown) || fs::weakly_canonical(fs::absolute(a), unknown) ==
                                              fs::weakly_canonical(fs::absolute(b), unknown);
}

std::vector<std::string> paths_of(const Option& option) {
  std::vector<std::string> paths;
  for (const std::string& text : option.given) {
    if (option.file == Option::File::input && text == "-") {
      paths.emplace_back("/dev/stdin");
    } else if (option.file != Option::File::none) {
      if (text.empty()) throw InputError(fmt::format("{} is empty. Name a file.", option.name));
      paths.push_back(text);
    } else if (option.form == Option::Form::repeatable && text.size() > 1 && text.front() == '@') {
      paths.push_back(text.substr(1));
    }
  }
  return paths;
}

void check_is_unshared(const Option& output, const std::string& path, const Options& options) {
  for (const Option& other : options.all()) {
    if (&other == &output) continue;
    for (const std::string& other_path : paths_of(other)) {
      if (!same_file(path, other_path)) continue;
      throw InputError(fmt::format("{} {} would overwrite the file given as {}. Name another file.",
                                   output.name, path, other.name));
    }
  }
}

/// Throws InputError if an output file cannot be written, or is also an input or another output.
void check_paths(const Options& options) {
  for (const Option& output : options.all()) {
    if (output.file != Option::File::output) continue;
    for (const std::string& path : paths_of(output)) {
      check_writable(path);
      check_is_unshared(output, path, options);
    }
  }
}

}  // namespace

void Session::declare_runtime() { swarmsift::declare_runtime(options_, runtime_options_); }

void Session::declare_printing() {
  options_.section("Output", false);
  options_.flag("--json", json_, "Print the result as one JSON object");
  options_.flag("--quiet", quiet_, "Print no notes and no progress");
}

void Session::declare_output() {
  declare_printing();
  options_.output_file("--result", result_path_, "Also write that JSON object to a file");
  if (find_job_kind(command_) != nullptr) {
    options_.output_file("--html", html_path_, "Write the report with its plots as one web page");
  }
}

void Session::accept_arguments(Cluster* cluster) {
  runtime_options_.cluster = cluster;
  console_.set_launched(cluster != nullptr);
  for (Option& option : options_.all()) {
    for (const std::string& text : option.given) option.set(text);
    // With files to write, the job is still of use when nobody reads what it prints.
    if (option.file == Option::File::output && !option.given.empty()) outlive_closed_pipes();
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
  for (const Option& option : options_.all()) {
    if (!option.former_default.empty() && option.get() == "auto")
      runtime.identity[option.name] = option.former_default;
  }
  runtime.identity["the command"] = command_;
  runtime.identity["the test hash"] = "none";
  for (const auto& [role, hash] : table_hashes_) runtime.identity["the " + role + " hash"] = hash;
  runtime.interrupt = &catch_stop_signals();
  runtime.on_note = [this](const std::string& text) { note(text); };
  runtime.on_failed_file = [this](const std::string& text) { fail(text); };
  if (!quiet_) runtime.on_progress = [this](const Progress& progress) { console_.show(progress); };
  start_time_ = now();
  return runtime_.emplace(runtime);
}

Json Session::result_of(const Json& body) {
  Json result{
      {"format_version", 1}, {"command", family()}, {"version", version()}, {"seconds", 0.0}};
  if (main_table_) result["rows"] = main_table_->row_count();
  if (main_table_ && runtime_) add_table(*main_table_, result);
  for (const auto& [role, hash] : table_hashes_) result[role + "_hash"] = hash;
  runtime_ ? add_job(body, *runtime_, result) : result.update(body);
  {
    const std::lock_guard lock(notes_mutex_);
    result["notes"] = notes_;
  }
  result["options"] = option_values(false);
  result["format_version"] = format_of(result);
  return result;
}

void Session::finish(const Json& body, const std::function<std::string(const Json&)>& text_of) {
  console_.end_progress();
  const Json result = result_of(body);
  save(result_path_, [&](std::ostream& out) { out << to_text(result, 2); });
  attempt([&] { print(json_ ? to_text(result, 2) : text_of(result)); });
  save(html_path_, [&](std::ostream& out) { out << result_page(result); });
}

void Session::attempt(const std::function<void()>& output) {
  try {
    output();
  } catch (const std::exception& error) {
    fail(error.what());
  }
}

void Session::fail(const std::string& cause) {
  console_.note("swarmsift: " + cause);
  has_failed_ = true;
}

void Session::save(const std::string& path, const Writer& write) {
  if (!path.empty()) attempt([&] { write_file(path, write); });
}

void Session::print(const std::string& text) {
  attempt([&] {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() ||
        std::fflush(stdout) != 0) {
      throw std::runtime_error(
          fmt::format("cannot write to standard output: {}.", std::strerror(errno)));
    }
  });
}

}  // namespace swarmsift
