#include "cli/command.hpp"
#include "cli/session.hpp"
#include "report/minimize_report.hpp"

namespace swarmsift {
namespace {

class MinimizeCommand final : public Command {
 public:
  Help help() const override {
    return {"minimize", "Run a swarm on a test function", "rastrigin --runs 11 --seed 1"};
  }

  void declare(Options& options, Session& session) override {
    options.positional("NAME", name_, "sphere, schwefel, rastrigin or ackley", Option::File::none);
    options.section("Search");
    options.choice("--algorithm", minimize_.algorithm, "The swarm");
    options.number("--dimensions", dimensions_, {1, 1e6}, "The function's variables");
    options.number("--particles", minimize_.particles, {1, 100'000}, "The swarm's size");
    options.number("--iterations", minimize_.iterations, {1, 5e6}, "Proposals for each particle");
    options.number("--evaluations", minimize_.evaluations, {1, 1e9},
                   "Proposals for each run; auto is particles x iterations");
    options.number("--runs", minimize_.runs, {1, 10'000},
                   "Repeat the job, with a new seed each time");
    session.declare_runtime();
    session.declare_output();
    options.output_file("--convergence", convergence_path_,
                        "Write each iteration's best value and stagnation measures as CSV");
  }

  void run(Session& session) override {
    const auto function = parse_named<TestFunction>("NAME", name_);
    const Minimum minimum = minimize(function, dimensions_, minimize_, session.start());
    session.finish(minimize_json(minimum, function, minimize_.algorithm));
    session.save(convergence_path_, [&](std::ostream& out) { write_convergence(out, minimum); });
  }

 private:
  std::string name_;
  std::size_t dimensions_ = 10;
  MinimizeOptions minimize_;
  std::string convergence_path_;
};

}  // namespace

std::unique_ptr<Command> minimize_command() { return std::make_unique<MinimizeCommand>(); }

}  // namespace swarmsift
