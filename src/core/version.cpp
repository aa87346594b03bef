#include "swarmsift/version.hpp"

namespace swarmsift {

std::string_view version() { return SWARMSIFT_VERSION; }

}  // namespace swarmsift
