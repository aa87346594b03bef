#include "cli/paths.hpp"

#include <filesystem>

#include "core/files.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

bool same_file(const std::string& a, const std::string& b) {
  namespace fs = std::filesystem;
  std::error_code unknown;
  if (fs::is_other(a, unknown)) return false;
  return fs::equivalent(a, b, unknown) || fs::weakly_canonical(fs::absolute(a), unknown) ==
                                              fs::weakly_canonical(fs::absolute(b), unknown);
}

std::vector<std::string> paths_of(const Option& option) {
  std::vector<std::string> paths;
  for (const std::string& text : option.given) {
    if (option.file == Option::File::input && text == "-") {
      paths.emplace_back("/dev/stdin");
    } else if (option.file != Option::File::none) {
      if (text.empty()) throw InputError(fmt::format("{} is empty. Name a file.", option.name));
      paths.push_back(text);
    } else if (option.form == Option::Form::repeatable && text.size() > 1 && text.front() == '@') {
      paths.push_back(text.substr(1));
    }
  }
  return paths;
}

void check_is_unshared(const Option& output, const std::string& path, const Options& options) {
  for (const Option& other : options.all()) {
    if (&other == &output) continue;
    for (const std::string& other_path : paths_of(other)) {
      if (!same_file(path, other_path)) continue;
      throw InputError(fmt::format("{} {} would overwrite the file given as {}. Name another file.",
                                   output.name, path, other.name));
    }
  }
}

}  // namespace

void check_paths(const Options& options) {
  for (const Option& output : options.all()) {
    if (output.file != Option::File::output) continue;
    for (const std::string& path : paths_of(output)) {
      check_writable(path);
      check_is_unshared(output, path, options);
    }
  }
}

}  // namespace swarmsift
