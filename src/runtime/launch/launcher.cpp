#include "runtime/launch/launcher.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <utility>

#include "core/machine.hpp"

namespace swarmsift {
namespace {

bool is_set(const char* variable) { return std::getenv(variable) != nullptr; }

Launcher launcher_from(std::string name, const char* size, const char* rank) {
  return {std::move(name), count_in_environment(size), count_in_environment(rank).value_or(0)};
}

// A command that is typed into `srun --pty bash` inherits the marks of a step whose other tasks
// will never run it. A later srun from that shell hands on the terminal's mark too, but its task is
// either this process or a wrapper that reads from a pipe.
bool is_in_slurm_shell() {
  if (!is_set("SLURM_PTY_PORT")) return false;
  const std::size_t task = count_in_environment("SLURM_TASK_PID").value_or(0);
  std::error_code unknown;
  return std::cmp_not_equal(task, getpid()) &&
         !std::filesystem::is_fifo(fmt::format("/proc/{}/fd/0", task), unknown);
}

}  // namespace

// The launchers of MPI libraries come first, since they also run inside Slurm's steps.
Launcher find_launcher() {
  if (is_set("OMPI_COMM_WORLD_SIZE")) {
    const char* version = std::getenv("OMPI_VERSION");
    return launcher_from(version == nullptr ? "Open MPI's mpirun"
                                            : fmt::format("the mpirun of Open MPI {}", version),
                         "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_RANK");
  }
  const bool is_slurm_step = is_set("SLURM_STEP_NUM_TASKS");
  if (is_set("PMI_RANK") && (is_set("MPI_LOCALNRANKS") || !is_slurm_step)) {
    Launcher hydra = launcher_from("MPICH's or Intel MPI's mpiexec", "PMI_SIZE", "PMI_RANK");
    hydra.is_hydra = true;
    return hydra;
  }
  if (is_in_slurm_shell()) return {};
  if (is_slurm_step) {
    Launcher srun = launcher_from("srun", "SLURM_STEP_NUM_TASKS", "SLURM_PROCID");
    srun.connects = is_set("PMIX_RANK") || is_set("PMI_RANK");
    return srun;
  }
  if (const auto rank = count_in_environment("PMIX_RANK")) {
    return {"a PMIx launcher", std::nullopt, *rank};
  }
  return {};
}

}  // namespace swarmsift
