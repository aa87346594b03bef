#include <filesystem>
#include <ostream>

#include "cli/command.hpp"
#include "cli/session.hpp"
#include "core/files.hpp"
#include "jobs/result.hpp"

namespace swarmsift {
namespace {

constexpr std::uintmax_t largest_result_mib = 256;

std::string read_result_file(const std::string& path) {
  namespace fs = std::filesystem;
  std::error_code unknown;
  if (fs::is_character_file(path, unknown) || fs::is_block_file(path, unknown)) {
    throw InputError(path + ": this is a device. Name a file with what a job printed with --json.");
  }
  if (fs::is_regular_file(path, unknown) && fs::file_size(path) > largest_result_mib << 20U) {
    throw InputError(
        fmt::format("{}: `report` reads results of up to {} MiB. Check the path, or give --html "
                    "to the job itself.",
                    path, largest_result_mib));
  }
  return read_file(path);
}

class ReportCommand final : public Command {
 public:
  Help help() const override {
    return {"report", "Show a saved result again, as text or as a web page",
            "result.json --html result.html"};
  }

  void declare(Options& options, Session& session) override {
    options.positional("RESULT", path_,
                       "A job's JSON, from --result or --json; - is standard input");
    session.declare_printing();
    options.output_file("--html", html_path_, "Write a web page with plots, in place of the text");
  }

  void run(Session& session) override {
    const SavedResult saved =
        open_result(read_result_file(path_ == "-" ? "/dev/stdin" : path_), path_);
    if (session.wants_json()) {
      session.print(to_text(saved.json, 2));
    } else if (html_path_.empty()) {
      session.print(saved.text);
    }
    session.save(html_path_, [&](std::ostream& out) { out << saved.page; });
  }

 private:
  std::string path_;
  std::string html_path_;
};

}  // namespace

std::unique_ptr<Command> report_command() { return std::make_unique<ReportCommand>(); }

}  // namespace swarmsift
