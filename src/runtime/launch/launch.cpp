#include "swarmsift/launch.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <new>
#include <string_view>

#include "core/wording.hpp"
#include "runtime/cluster.hpp"
#include "runtime/launch/launcher.hpp"

#ifdef SWARMSIFT_MPI
#include "runtime/mpi/ranks.hpp"
#endif

namespace swarmsift {
namespace {

// The next file to be opened would take a closed stream's number, and receive what is printed. A
// stand-in that is open the wrong way round fails just as the closed stream does.
void occupy_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

bool needs_mpi(const Launcher& launcher) {
  const char* given = std::getenv("SWARMSIFT_MPI");
  const std::string_view choice = given == nullptr || *given == '\0' ? "auto" : given;
  if (choice == "on" || choice == "off") return choice == "on";
  if (choice != "auto") {
    throw InputError(fmt::format("SWARMSIFT_MPI must be auto, on or off, not '{}'.", choice));
  }
  if (launcher.size == 1U) return false;
  if (launcher.connects) return true;
  // Each task would be its own rank 0, and do the whole job.
  throw InputError(fmt::format(
      "srun started {} tasks that cannot reach each other. Use mpirun, or srun --mpi=pmix.",
      launcher.size.value_or(0)));
}

int fail(const char* message, int status) {
  std::fputs(fmt::format("swarmsift: {}\n", printable(message)).c_str(), stderr);
  return status;
}

int run_guarded(const std::function<int()>& job) {
  try {
    return job();
  } catch (const InputError& error) {
    return fail(error.what(), 2);
  } catch (const std::bad_alloc&) {
    return fail("out of memory. Lower --memory or --threads.", 1);
  } catch (const std::exception& error) {
    return fail(error.what(), 1);
  }
}

#ifdef SWARMSIFT_MPI
InputError foreign_error(const Launcher& launcher) {
  return InputError{fmt::format(
      "{} started several processes, but this build's MPI, {}, cannot connect them. Use the mpirun "
      "of that MPI, or build swarmsift with the launcher's.",
      launcher.name, mpi_library())};
}

// Under another MPI's launcher, each process takes itself for the only one.
int run_with_mpi(const Launcher& launcher, const Problems& problems,
                 const std::function<int(Cluster*)>& job) {
  const bool has_peers = launcher.size > 1U || launcher.rank > 0;
  // Inside a Slurm job, this pair would abort before it got so far.
  if (has_peers && launcher.is_hydra && mpi_library().starts_with("Open MPI")) {
    throw foreign_error(launcher);
  }
  return run_on_ranks(problems, [&](Cluster* cluster) {
    return run_guarded([&] {
      if (has_peers && cluster->places().size() == 1) throw foreign_error(launcher);
      return job(cluster);
    });
  });
}
#endif

}  // namespace

int launch([[maybe_unused]] const Problems& problems, const std::function<int(Cluster*)>& job) {
  occupy_closed_streams();
  return run_guarded([&] {
    const Launcher launcher = find_launcher();
    if (!needs_mpi(launcher)) return job(nullptr);
#ifdef SWARMSIFT_MPI
    return run_with_mpi(launcher, problems, job);
#else
    return fail("this build has no MPI. Run it without a launcher, and it uses threads.", 2);
#endif
  });
}

#ifndef SWARMSIFT_MPI
std::string mpi_library() { return "none"; }
#endif

}  // namespace swarmsift
