#pragma once

#include <functional>
#include <iosfwd>
#include <string>

namespace swarmsift {

/// Throws InputError if the file cannot be read.
std::string read_file(const std::string& path);

/// Throws InputError unless `write_file` could write there. It changes nothing.
void check_writable(const std::string& path);

/// Replaces the file atomically, so that a failure leaves the old one whole. A pipe or a device is
/// written in place.
void write_file(const std::string& path, const std::function<void(std::ostream&)>& write);

}  // namespace swarmsift
