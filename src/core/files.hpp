#pragma once

#include <functional>
#include <iosfwd>
#include <string>

namespace swarmsift {

/// Throws InputError if the file cannot be read.
std::string read_file(const std::string& path);

/// Throws InputError unless `write_file` could write there. It changes nothing.
void check_writable(const std::string& path);

using Writer = std::function<void(std::ostream&)>;

/// Replaces the file atomically, so that a failure leaves the old one whole. What cannot be
/// replaced, such as a pipe, a device or a bind mount, is written in place.
void write_file(const std::string& path, const Writer& write);

}  // namespace swarmsift
