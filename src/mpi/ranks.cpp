#include "mpi/ranks.hpp"

#include <fmt/core.h>

#include <array>
#include <boost/mpi/collectives/gather.hpp>
#include <boost/mpi/environment.hpp>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "mpi/mpi_cluster.hpp"
#include "mpi/serve.hpp"

namespace swarmsift {
namespace {

int lead(std::vector<Place> places, const std::function<int(Cluster*)>& job) {
  MpiCluster cluster(std::move(places));
  const int status = job(&cluster);
  std::fflush(nullptr);
  // MPI_Finalize would wait for the lost rank, while an abort makes the launcher end it.
  if (!cluster.stop(status)) boost::mpi::environment::abort(status);
  return status;
}

int follow(const Problems& problems, int rank) {
  // The launcher forwards these to every rank, but only rank 0 decides when the job is over.
  for (const int signal : {SIGINT, SIGTERM, SIGUSR1}) std::signal(signal, SIG_IGN);
  try {
    const StopMessage stop = serve(problems);
    if (stop.finalize) return stop.status;
    // Leaving before rank 0's abort would make the launcher report a failure.
    std::this_thread::sleep_for(std::chrono::seconds(2));
    std::_Exit(stop.status);
  } catch (const std::exception& error) {
    std::fputs(fmt::format("swarmsift: rank {}: {}\n", rank, error.what()).c_str(), stderr);
    boost::mpi::environment::abort(1);
    return 1;
  }
}

}  // namespace

int run_on_ranks(const Problems& problems, const std::function<int(Cluster*)>& job) {
  const boost::mpi::environment environment(boost::mpi::threading::serialized);
  const boost::mpi::communicator world;
  std::vector<Place> places;
  boost::mpi::gather(world, Place::here(), places, 0);
  return world.rank() == 0 ? lead(std::move(places), job) : follow(problems, world.rank());
}

std::string mpi_library() {
  std::array<char, MPI_MAX_LIBRARY_VERSION_STRING> text{};
  int length = 0;
  MPI_Get_library_version(text.data(), &length);
  const std::string description = text.data();
  return description.substr(0, description.find_first_of(",\n"));
}

}  // namespace swarmsift
