#pragma once

#include <string>
#include <vector>

namespace swarmsift {

class Cluster;

/// Parses the arguments after the program's name, and runs their command. Throws InputError for a
/// wrong call.
void run_command_line(const std::vector<std::string>& arguments, Cluster* cluster);

}  // namespace swarmsift
