#include "swarm/make_swarm.hpp"

#include <stdexcept>
#include <utility>

#include "swarm/pso.hpp"
#include "swarm/qpso.hpp"
#include "swarm/seoa.hpp"

namespace swarmsift {

std::unique_ptr<ContinuousSwarm> make_swarm(Optimizer optimizer, Box box, SwarmOptions options,
                                            const Random& random) {
  switch (optimizer) {
    case Optimizer::pso:
      return std::make_unique<Pso>(std::move(box), std::move(options), random);
    case Optimizer::qpso:
      return std::make_unique<Qpso>(std::move(box), std::move(options), random);
    case Optimizer::cqpso:
      return std::make_unique<Qpso>(std::move(box), std::move(options), random, BetaRule::cloud);
    case Optimizer::seoa:
      return std::make_unique<Seoa>(std::move(box), std::move(options), random);
  }
  throw std::invalid_argument("unknown optimizer");
}

}  // namespace swarmsift
