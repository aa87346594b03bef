#pragma once

#include <functional>
#include <map>
#include <string>

#include "swarmsift/packed.hpp"

namespace swarmsift {

class Cluster;

/// The problem types that the other ranks can be sent. `add` needs "swarmsift/problem.hpp".
class Problems {
 public:
  template <class Problem>
  void add();

  /// Null for a name that was not added.
  packed::Unpacker find(const std::string& name) const {
    const auto found = unpackers_.find(name);
    return found == unpackers_.end() ? nullptr : found->second;
  }

 private:
  std::map<std::string, packed::Unpacker> unpackers_;
};

/// The problems behind the library's own jobs.
Problems builtin_problems();

/// The body of `main`, with or without an MPI launcher. Rank 0 calls `job`, with the cluster to put
/// in RuntimeOptions, and the other ranks evaluate for it. MPI starts only if a launcher started
/// several ranks, unless the variable SWARMSIFT_MPI is "on" or "off"; without it the cluster is
/// null. Every rank returns the job's exit status. If the job throws, rank 0 prints "swarmsift: "
/// and the message, and the status is 2 for an InputError and 1 for anything else. Another MPI's
/// launcher is refused with status 2.
int launch(const Problems& problems, const std::function<int(Cluster*)>& job);

/// The MPI library's name and version, or "none" in a build without it.
std::string mpi_library();

}  // namespace swarmsift
