#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <cstdio>
#include <list>
#include <map>
#include <optional>
#include <sstream>

#include "cli/command.hpp"
#include "cli/session.hpp"
#include "estimators/svm/svm.hpp"
#include "runtime/launch/launcher.hpp"
#include "swarmsift/error.hpp"
#include "swarmsift/launch.hpp"
#include "swarmsift/version.hpp"

namespace swarmsift {
namespace {

// The commands that only hold others.
const std::map<std::string, Help> families{
    {"study",
     {"study", "Measure speedup and stragglers, or compare algorithms",
      "scaling data/vehicle.csv --processes 1,2"}},
    {"compare",
     {"study compare", "Compare a job's algorithms over several tables",
      "select data/glass.csv data/wine.csv --seed 1"}}};

void declare_to(CLI::App& app, Option& option) {
  using Form = Option::Form;
  const std::string fallback = option.form == Form::flag ? "" : option.get();
  const std::string help =
      fallback.empty() ? option.help : fmt::format("{} [{}]", option.help, fallback);
  if (option.form == Form::flag) {
    app.add_flag_callback(
           option.name, [&option] { option.given = {""}; }, help)
        ->group(option.heading);
    return;
  }
  const auto keep = [&option](const CLI::results_t& texts) {
    option.given = texts;
    return true;
  };
  CLI::Option* declared = app.add_option(option.name, keep, help)->type_name(option.placeholder);
  declared->required(option.required);
  if (option.name.starts_with('-')) declared->group(option.heading);
  if (option.form == Form::positionals) declared->expected(1, -1)->allow_extra_args();
  declared->multi_option_policy(option.form == Form::value || option.form == Form::positional
                                    ? CLI::MultiOptionPolicy::TakeLast
                                    : CLI::MultiOptionPolicy::TakeAll);
}

CLI::App* add_under(CLI::App& parent, const Help& help, std::string_view remark) {
  return parent.add_subcommand(help.name.substr(help.name.rfind(' ') + 1), help.summary)
      ->footer(fmt::format("{}Example: swarmsift {} {}", remark, help.name, help.example));
}

CLI::App* add_command(CLI::App& program, const Help& help) {
  CLI::App* parent = &program;
  std::istringstream words(help.name);
  for (std::string word; words >> word && !words.eof();) {
    const auto known =
        parent->get_subcommands([&](CLI::App* app) { return app->get_name() == word; });
    parent = known.empty() ? add_under(*parent, families.at(word), "") : known.front();
  }
  return add_under(*parent, help, "Defaults are in brackets.\n");
}

using Commands = std::vector<std::unique_ptr<Command>>;

Commands all_commands() {
  Commands commands;
  for (const JobKind& kind : job_kinds()) {
    if (kind.make) commands.push_back(job_command(kind));
  }
  for (const auto make : {predict_command, inspect_command, report_command})
    commands.push_back(make());
  return commands;
}

InputError wrong_call(const CLI::App& program, const std::string& fault) {
  std::string name = "swarmsift";
  const CLI::App* app = &program;
  while (!app->get_subcommands().empty()) {
    app = app->get_subcommands().front();
    name += " " + app->get_name();
  }
  return InputError{fmt::format("{}. See `{} --help`.", fault, name)};
}

int run_command_line(const std::vector<std::string>& arguments) {
  CLI::App program(
      "Finds the few columns and rules that matter in a labelled table.\n"
      "Every command runs on threads, or across ranks under mpirun.",
      "swarmsift");
  program.require_subcommand(0, 1);
  program.footer("Example: mpirun -np 4 swarmsift select data/sonar.csv");
  program.get_formatter()->column_width(30);
  program.set_version_flag("--version", [] {
    return fmt::format("swarmsift {}\nMPI: {}\nVector target: {}", version(), mpi_library(),
                       vector_target());
  });

  const Commands commands = all_commands();
  std::list<Session> sessions;
  std::vector<CLI::App*> apps;
  for (const auto& command : commands) {
    Session& session = sessions.emplace_back(command->help().name);
    command->declare(session.options(), session);
    apps.push_back(add_command(program, command->help()));
    for (Option& option : session.options().all()) declare_to(*apps.back(), option);
  }

  std::optional<std::string> fault;
  try {
    program.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::Success& request) {
    // Help and the version must work even where MPI would not start.
    return find_launcher().rank == 0 ? program.exit(request) : 0;
  } catch (const CLI::ExtrasError&) {
    fault = fmt::format("'{}' is not expected here", program.remaining(true).at(0));
  } catch (const CLI::ParseError& error) {
    fault = error.what();
  }

  return launch(builtin_problems(), [&](Cluster* cluster) {
    if (fault) throw wrong_call(program, *fault);
    // A session's runtime must end before its cluster does.
    std::list<Session> owned = std::move(sessions);
    auto session = owned.begin();
    for (std::size_t i = 0; i < commands.size(); ++i, ++session) {
      if (!apps[i]->parsed()) continue;
      session->accept_arguments(cluster);
      commands[i]->run(*session);
      return session->has_failed() ? 1 : 0;
    }
    throw wrong_call(program, "name a command");
  });
}

}  // namespace
}  // namespace swarmsift

int main(int argc, char** argv) try {
  return swarmsift::run_command_line({argv + 1, argv + argc});
} catch (const std::exception& error) {
  std::fprintf(stderr, "swarmsift: %s\n", error.what());
  return 1;
}
