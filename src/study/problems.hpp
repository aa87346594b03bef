#pragma once

namespace swarmsift {

class Problems;

void add_study_problems(Problems& problems);

}  // namespace swarmsift
