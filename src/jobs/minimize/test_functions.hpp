#pragma once

namespace swarmsift {

class Problems;

void add_minimize_problems(Problems& problems);

}  // namespace swarmsift
