#include "cli/command_line.hpp"
#include "swarmsift/launch.hpp"

int main(int argc, char** argv) {
  return swarmsift::launch(swarmsift::builtin_problems(), [&](swarmsift::Cluster* cluster) {
    swarmsift::run_command_line({argv + 1, argv + argc}, cluster);
    return 0;
  });
}
