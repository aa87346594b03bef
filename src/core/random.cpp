#include "swarmsift/random.hpp"

#include <boost/random/normal_distribution.hpp>
#include <boost/random/uniform_int_distribution.hpp>

namespace swarmsift {

double Random::normal(double mean, double deviation) {
  return mean + deviation * boost::random::normal_distribution<double>()(engine_);
}

std::size_t Random::below(std::size_t count) {
  return boost::random::uniform_int_distribution<std::size_t>(0, count - 1)(engine_);
}

}  // namespace swarmsift
