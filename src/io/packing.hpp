#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "io/limits.hpp"

struct zip;

namespace swarmsift::reading {

/// Unpacks every member of a gzip file. Zeros after the last are padding.
std::string gunzip(std::string_view packed, const MemoryBudget& budget);

/// A zip archive in memory. Its parts together may grow only as much as a gzip file may.
class ZipArchive {
 public:
  /// Both must outlive the archive.
  ZipArchive(std::string_view bytes, const MemoryBudget& budget);

  const std::string& name() const { return budget_.file(); }
  const MemoryBudget& budget() const { return budget_; }
  bool has(const std::string& part) const;
  /// Passes a part to `take` block by block, for as long as that returns true.
  void read(const std::string& part, const std::function<bool(std::string_view)>& take);
  /// Refuses what is made of the archive, if that is so many bytes.
  void check_growth(std::size_t bytes) const;

 private:
  [[noreturn]] void refuse_damaged() const;

  const MemoryBudget& budget_;
  std::size_t packed_size_;
  std::size_t unpacked_size_ = 0;
  std::unique_ptr<zip, void (*)(zip*)> archive_;
};

}  // namespace swarmsift::reading
