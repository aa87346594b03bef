#pragma once

namespace swarmsift {

class Problems;

void add_select_problems(Problems& problems);

}  // namespace swarmsift
