#include "core/files.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "core/hash.hpp"
#include "swarmsift/error.hpp"

namespace swarmsift {
namespace {

namespace fs = std::filesystem;

InputError file_error(const std::string& path, const char* action, int code = errno) {
  return InputError{fmt::format("{}: cannot {} it: {}.", path, action, std::strerror(code))};
}

bool is_stream(const std::string& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored) || path.starts_with("/dev/std") ||
         path.starts_with("/dev/fd/");
}

fs::path real_path(const std::string& path) {
  std::error_code error;
  fs::path real = fs::weakly_canonical(fs::absolute(path), error);
  if (error) throw file_error(path, "write", error.value());
  return real;
}

// Writers in one folder must not share a draft: threads of one process, or jobs on two hosts that
// have one process id. The target's own name might be too long to add to.
fs::path draft_of(const fs::path& target) {
  return target.parent_path() /
         fmt::format(".swarmsift-{}-{:x}.part", gettid(), hash_bytes(target.filename().native()));
}

// A container may be given one file to write, in a folder that it cannot change.
bool is_in_locked_folder(const fs::path& target) {
  return access(target.c_str(), W_OK) == 0 && access(target.parent_path().c_str(), W_OK) != 0;
}

void write_in_place(const fs::path& destination, std::ios::openmode mode, const Writer& write,
                    const std::string& path) {
  std::ofstream file(destination, std::ios::binary | mode);
  if (file) write(file);
  file.close();
  if (!file) throw file_error(path, "write");
}

}  // namespace

std::string read_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw file_error(path, "read");
  if (fs::is_directory(path)) throw file_error(path, "read", EISDIR);
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return std::move(bytes).str();
}

void check_writable(const std::string& path) {
  if (access(path.c_str(), W_OK) != 0 && errno != ENOENT) throw file_error(path, "write");
  if (is_stream(path)) return;
  const fs::path target = real_path(path);
  if (fs::is_directory(target)) throw file_error(path, "write", EISDIR);
  if (is_in_locked_folder(target)) return;
  if (!std::ofstream(draft_of(target))) throw file_error(path, "write");
  fs::remove(draft_of(target));
}

void write_file(const std::string& path, const Writer& write) {
  if (is_stream(path)) return write_in_place(path, std::ios::app, write, path);
  const fs::path target = real_path(path);
  if (is_in_locked_folder(target)) return write_in_place(target, std::ios::trunc, write, path);
  const fs::path draft = draft_of(target);
  std::error_code error;
  try {
    write_in_place(draft, std::ios::trunc, write, path);
    if (fs::exists(target)) fs::permissions(draft, fs::status(target).permissions(), error);
    fs::rename(draft, target, error);
    if (!error) return;
    // A bind mount cannot be replaced, nor can another user's file in a sticky folder.
    write_in_place(
        target, std::ios::trunc, [bytes = read_file(draft)](std::ostream& out) { out << bytes; },
        path);
  } catch (...) {
    fs::remove(draft, error);
    throw;
  }
  fs::remove(draft, error);
}

}  // namespace swarmsift
