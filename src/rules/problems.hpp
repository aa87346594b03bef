#pragma once

namespace swarmsift {

class Problems;

void add_rules_problems(Problems& problems);

}  // namespace swarmsift
