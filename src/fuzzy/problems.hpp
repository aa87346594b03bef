#pragma once

namespace swarmsift {

class Problems;

void add_fuzzy_problems(Problems& problems);

}  // namespace swarmsift
