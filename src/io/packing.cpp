#include "io/packing.hpp"

#define ZLIB_CONST
#include <zip.h>
#include <zlib.h>

#include <algorithm>
#include <vector>

#include "io/messages.hpp"

namespace swarmsift::reading {
namespace {

constexpr std::size_t unpacked_block = std::size_t{1} << 16;

void check_unpacking(std::size_t unpacked, std::size_t packed, const std::string& name,
                     std::string_view advice) {
  if (unpacked <= std::max(unpacked_freely, packed * max_unpacking_ratio)) return;
  refuse_input("{}: unpacks to more than {} times its size, the limit. If it is a real table, {}.",
               name, max_unpacking_ratio, advice);
}

zip* open_zip(std::string_view bytes) {
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  zip* archive = zip_open_from_source(source, ZIP_RDONLY, nullptr);
  if (archive == nullptr) zip_source_free(source);
  return archive;
}

}  // namespace

std::string gunzip(std::string_view packed, const MemoryBudget& budget) {
  z_stream stream{};
  constexpr int gzip_window = 16 + MAX_WBITS;
  if (inflateInit2(&stream, gzip_window) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> ender(&stream, inflateEnd);
  std::string text;
  std::vector<char> block(unpacked_block);
  for (std::string_view rest = packed;;) {
    const auto offered = static_cast<uInt>(std::min(rest.size(), unpacked_block));
    stream.next_in = reinterpret_cast<const Bytef*>(rest.data());
    stream.avail_in = offered;
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = unpacked_block;
    const int status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END)
      refuse_input("{}: the gzip data is damaged or cut short. Copy the file again.",
                   budget.file());
    rest.remove_prefix(offered - stream.avail_in);
    text.append(block.data(), unpacked_block - stream.avail_out);
    check_unpacking(text.size(), packed.size(), budget.file(), "unpack it with gunzip first");
    budget.check_text(text.size());
    if (status != Z_STREAM_END) continue;
    if (rest.find_first_not_of('\0') == std::string_view::npos) return text;
    inflateReset(&stream);
  }
}

ZipArchive::ZipArchive(std::string_view bytes, const MemoryBudget& budget)
    : budget_(budget), packed_size_(bytes.size()), archive_(open_zip(bytes), zip_discard) {
  if (!archive_) refuse_damaged();
}

bool ZipArchive::has(const std::string& part) const {
  return zip_name_locate(archive_.get(), part.c_str(), ZIP_FL_NOCASE) >= 0;
}

void ZipArchive::read(const std::string& part, const std::function<bool(std::string_view)>& take) {
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
      zip_fopen(archive_.get(), part.c_str(), ZIP_FL_NOCASE), zip_fclose);
  if (!file) refuse_damaged();
  std::vector<char> block(unpacked_block);
  for (;;) {
    const zip_int64_t size = zip_fread(file.get(), block.data(), block.size());
    if (size < 0) refuse_damaged();
    check_growth(unpacked_size_ += size);
    if (!take({block.data(), static_cast<std::size_t>(size)}) || size == 0) return;
  }
}

void ZipArchive::check_growth(std::size_t bytes) const {
  check_unpacking(bytes, packed_size_, name(), "save it as CSV");
}

void ZipArchive::refuse_damaged() const {
  refuse_input("{}: the workbook or zip archive is damaged or cut short. Copy the file again.",
               name());
}

}  // namespace swarmsift::reading
