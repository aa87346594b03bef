#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "jobs/rules/binning.hpp"
#include "swarmsift/random.hpp"

namespace swarmsift::rules {

/// Makes noisy copies of binned columns whose rows are in order of class. In a copy, a measurement
/// moves by a fraction of its spread within the class, and a few cells of any kind are taken from
/// another row of the class.
class Noise {
 public:
  Noise(std::vector<std::size_t> class_sizes, std::size_t copies, Random& random);

  /// Class by class: the bins as they are, and then `copies` − 1 times with noise.
  std::vector<std::uint8_t> with_copies(const BinnedColumn& column, Random& random) const;

 private:
  void blur(const BinnedColumn& column, Random& random, std::uint8_t* out) const;

  std::vector<std::size_t> class_sizes_;
  std::size_t copies_;
  /// Each copy reads a stretch of these, which is far cheaper than drawing its own.
  std::vector<float> normals_;
};

}  // namespace swarmsift::rules
