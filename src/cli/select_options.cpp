#include "cli/select_options.hpp"

namespace swarmsift {

void declare_select_search(Options& options, SelectOptions& select) {
  options.number("--max-features", select.max_features, {1},
                 "The largest subset allowed; auto is 250 for ap-pso, else no limit");
  options.list("--include", select.include, "Features that must be chosen");
  options.list("--exclude", select.exclude, "Features that must not be chosen");
  options.number("--particles", select.particles, {1, 100'000},
                 "The swarm's size; auto is 60 for ap-pso, 20 for hga, else 30");
  options.number("--evaluations", select.evaluations, {1, 1e9},
                 "Proposals for each search, repeats included; auto is 500 to 1,500 by width for "
                 "ap-pso, else 3,000");
  options.number("--epsilon", select.epsilon, fraction,
                 "The score that a smaller subset may give up; auto is up to 0.08 / features for "
                 "ap-pso, 0.01 for ap-pso-plain, else 0");
  options.flag("--no-early-stop", select.early_stop, "Go on even when nothing new is proposed");
  options.flag("--tune", select.tune,
               "Tune C and gamma for the chosen subset, inside the held-out estimate");
  options.number("--first-inertia", select.flight.first_inertia, {0, 10},
                 "The inertia at the start");
  options.number("--last-inertia", select.flight.last_inertia, {0, 10}, "The inertia at the end");
  options.number("--c1", select.flight.c1, {0, 100}, "The pull of the personal best");
  options.number("--c2", select.flight.c2, {0, 100}, "The pull of the global best");
  options.number("--max-velocity", select.flight.max_velocity, {0, 100, true},
                 "The bound on a bit's velocity");
}

}  // namespace swarmsift
