#pragma once

#include <string>
#include <vector>

namespace swarmsift {

/// Parses the arguments after the program's name, launches their command, and returns the exit
/// status.
int run_command_line(const std::vector<std::string>& arguments);

}  // namespace swarmsift
