#include "io/text.hpp"

#include <fmt/format.h>
#include <sys/mman.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

#include "io/cell.hpp"
#include "io/messages.hpp"
#include "io/packing.hpp"
#include "io/workbook.hpp"

namespace swarmsift::reading {
namespace {

struct Signature {
  std::string_view start;
  std::string_view kind;
  std::string_view advice = "Export the table as CSV.";
  /// A line of Python that reads the file at {} into the data frame `table`.
  std::string_view python;
};

constexpr std::string_view unpack_first = "Unpack it first: only gzip is read directly.";
constexpr std::string_view convert = "This line of Python converts it:";
constexpr std::string_view convert_matlab =
    "With the names of its features and labels for X and Y, this line of Python converts it:";
constexpr std::string_view give_text = "Give a table in text, such as a CSV file.";

constexpr auto signatures = std::to_array<Signature>({
    {"\xd0\xcf\x11\xe0", "an old or password-protected Excel workbook, or another Office file",
     "Save the sheet as .xlsx with no password, or as CSV."},
    {"\x89PNG", "a PNG image", give_text},
    {"\xff\xd8\xff", "a JPEG image", give_text},
    {"GIF87a", "a GIF image", give_text},
    {"GIF89a", "a GIF image", give_text},
    {"%PDF-", "a PDF document", give_text},
    {"\177ELF", "a program", give_text},
    {"\x1f\x8b", "gzipped twice", "Unpack it once with gunzip."},
    {"BZh91AY", "packed with bzip2", unpack_first},
    {"\3757zXZ", "packed with xz", unpack_first},
    {"\x28\xb5\x2f\xfd", "packed with zstd", unpack_first},
    {"7z\xbc\xaf", "a 7-Zip archive", unpack_first},
    {"PAR1\x15", "a Parquet file", convert, "table = pandas.read_parquet({})"},
    {"ARROW1", "an Arrow file", convert, "table = pandas.read_feather({})"},
    {"\x89HDF", "an HDF5 file"},
    {"\x93NUMPY", "a NumPy array"},
    {"MATLAB 5.0", "a MATLAB file", convert_matlab,
     "import scipy.io; m = scipy.io.loadmat({}); "
     "table = pandas.DataFrame(m['X']).add_prefix('x').assign(label=m['Y'].ravel())"},
    {"MATLAB 7.3", "a MATLAB file", convert_matlab,
     "import h5py; m = h5py.File({}); "
     "table = pandas.DataFrame(m['X'][:].T).add_prefix('x').assign(label=m['Y'][:].ravel())"},
    {"SQLite format 3", "an SQLite database"},
    {"RDX2\n", "an R data file"},
    {"RDX3\n", "an R data file"},
    {"$FL2", "an SPSS file"},
    {"{\\rtf", "rich text", "Save it as plain text."},
    {"<?xml", "XML"},
    {"<!DOCTYPE", "a web page", "If it was downloaded, fetch the raw file instead."},
    {"<!doctype", "a web page", "If it was downloaded, fetch the raw file instead."},
    {"<html", "a web page", "If it was downloaded, fetch the raw file instead."},
    {"version https://git-lfs", "a Git LFS pointer", "Fetch the table with `git lfs pull`."},
});

bool is_json(std::string_view text) {
  if (!text.starts_with('{') && !text.starts_with('[')) return false;
  const std::size_t next = text.find_first_not_of(" \t\r\n", 1);
  return next != std::string_view::npos && std::string_view("\"{[").find(text[next]) < 3;
}

// A few control characters may stray into text. In binary data they are one byte in ten or more.
bool is_binary(std::string_view bytes) {
  const std::string_view head = bytes.substr(0, 4096);
  const auto controls = std::ranges::count_if(
      head, [](unsigned char c) { return c < ' ' && (c < '\t' || c > '\r') && c != '\x1b'; });
  return static_cast<std::size_t>(controls) * 20 > head.size();
}

/// Throws InputError, saying what the file is and what to do, unless it could be a table in text.
void refuse_other_kinds(std::string_view bytes, const std::string& name) {
  const std::size_t first = bytes.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) {
    refuse_input("{} is empty. Check the step that was meant to write it.", name);
  }
  const std::string_view start = bytes.substr(first);
  for (const auto& [signature, kind, advice, python] : signatures) {
    if (!start.starts_with(signature)) continue;
    if (python.empty()) refuse_input("{} is {}. {}", name, kind, advice);
    // fmt escapes a string as Python does.
    refuse_input("{} is {}. {} import pandas; {}; table.to_csv({:?}, index=False)", name, kind,
                 advice, fmt::format(fmt::runtime(python), fmt::format("{:?}", name)),
                 name + ".csv");
  }
  if (is_json(start)) refuse_input("{} is JSON, not a table. {}", name, give_text);
  if (bytes.size() > 262 && bytes.substr(257, 5) == "ustar" && is_binary(bytes)) {
    refuse_input("{} is a tar archive. Unpack it first.", name);
  }
  if (is_binary(bytes)) {
    refuse_input(
        "{} is binary data, not text. Export the table as CSV or, if it is UTF-16 with no "
        "byte-order mark, give --encoding utf-16le.",
        name);
  }
}

constexpr std::size_t text_block = std::size_t{1} << 20;

std::string read_stream(std::FILE* stream, const MemoryBudget& budget) {
  std::string bytes;
  while (std::feof(stream) == 0) {
    const std::size_t size = bytes.size();
    const std::size_t step = std::clamp<std::size_t>(size, 16384, text_block);
    bytes.resize(size + step);
    bytes.resize(size + std::fread(bytes.data() + size, 1, step, stream));
    if (std::ferror(stream) != 0) {
      refuse_input("{}: cannot be read: {}.", budget.file(),
                   std::generic_category().message(errno));
    }
    budget.check_text(bytes.size());
  }
  return bytes;
}

bool is_utf8(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), static_cast<std::int32_t>(bytes.size()),
                &status);
  return status != U_INVALID_CHAR_FOUND;
}

}  // namespace

Text::Text(const std::string& path, const std::string& encoding, const std::string& sheet,
           std::size_t memory, Notes& notes)
    : budget_(file_name(path), memory) {
  load(path);
  if (view_.starts_with("\x1f\x8b")) hold(gunzip(view_, budget_));
  if (view_.starts_with("PK\x03\x04")) {
    SheetText text = read_workbook(view_, sheet, budget_);
    sheet_ = std::move(text.name);
    hold(std::move(text.csv));
    count_lines();
    return;
  }

  UErrorCode status = U_ZERO_ERROR;
  const char* marked = ucnv_detectUnicodeSignature(
      view_.data(), static_cast<std::int32_t>(std::min<std::size_t>(view_.size(), 4)), nullptr,
      &status);
  const std::string stated = marked != nullptr ? marked : encoding;
  if (!stated.empty() && ucnv_compareNames(stated.c_str(), "UTF-8") != 0) decode(stated.c_str());
  if (view_.starts_with("\xef\xbb\xbf")) view_.remove_prefix(3);
  if (view_.ends_with('\x1a')) view_.remove_suffix(1);  // DOS marks the end of a file so.
  refuse_other_kinds(view_, name());
  if (!count_lines()) {
    decode(stated.empty() ? "windows-1252" : "UTF-8");
    count_lines();
    notes.add(fmt::format("{} is not valid UTF-8{}. If names look wrong, give --encoding.", name(),
                          stated.empty() ? ", so it was read as Windows-1252" : ""));
  }
  if (line_count_ > max_lines)
    refuse_input("{}: more than {} lines, the limit.", name(), max_lines);
}

void Text::load(const std::string& path) {
  if (path == "-") return hold(read_stream(stdin, budget_));
  std::error_code error;
  if (std::filesystem::is_directory(path, error)) {
    refuse_input("{} is a folder. Give the path of a table in it.", name());
  }
  const auto close = [](std::FILE* stream) { std::fclose(stream); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"));
  if (!file) {
    if (errno == ENOENT) refuse_input("{}: no such file. Check the path.", name());
    refuse_input("{}: cannot be opened: {}.", name(), std::generic_category().message(errno));
  }
  const std::size_t size = std::filesystem::file_size(path, error);
  void* start = error || size < text_block
                    ? MAP_FAILED
                    : mmap(nullptr, size, PROT_READ, MAP_PRIVATE, fileno(file.get()), 0);
  if (start == MAP_FAILED) return hold(read_stream(file.get(), budget_));
  mapped_.reset(static_cast<char*>(start), [size](char* bytes) { munmap(bytes, size); });
  view_ = {mapped_.get(), size};
}

void Text::hold(std::string bytes) {
  held_ = std::move(bytes);
  view_ = held_;
  mapped_.reset();
}

void Text::decode(const char* encoding) {
  if (view_.size() > max_recoded_bytes) {
    refuse_input("{}: text in {} is limited to {}. Save it as UTF-8.", name(), encoding,
                 size_text(max_recoded_bytes));
  }
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer converter(ucnv_open(encoding, &status));
  const icu::UnicodeString decoded(view_.data(), static_cast<std::int32_t>(view_.size()),
                                   converter.getAlias(), status);
  if (U_FAILURE(status) != 0) {
    refuse_input(
        "{}: cannot be read as {}. Give --encoding a name such as utf-8, utf-16le or windows-1251.",
        name(), shown(encoding));
  }
  std::string utf8;
  hold(std::move(decoded.toUTF8String(utf8)));
}

bool Text::count_lines() {
  std::size_t feeds = 0;
  std::size_t returns = 0;
  for (std::size_t start = 0; start < view_.size();) {
    std::size_t end = std::min(start + text_block, view_.size());
    for (int i = 0; i < 3 && end < view_.size() && U8_IS_TRAIL(view_[end]); ++i) ++end;
    const std::string_view block = view_.substr(start, end - start);
    std::uint32_t block_feeds = 0;
    std::uint32_t block_returns = 0;
    unsigned char bits = 0;
    for (const unsigned char c : block) {
      block_feeds += c == '\n' ? 1 : 0;
      block_returns += c == '\r' ? 1 : 0;
      bits |= c;
    }
    if (bits >= 0x80 && !is_utf8(block)) return false;
    feeds += block_feeds;
    returns += block_returns;
    passed(start = end);
  }
  line_count_ = std::max(feeds, returns) + (view_.ends_with('\n') || view_.ends_with('\r') ? 0 : 1);
  return true;
}

void Text::passed(std::size_t offset) const {
  if (!mapped_) return;
  offset -= offset % text_block;
  if (offset > released_) {
    madvise(const_cast<char*>(mapped_.get()) + released_, offset - released_, MADV_DONTNEED);
  }
  released_ = offset;
}

std::string file_name(const std::string& path) { return path == "-" ? "standard input" : path; }

std::string_view take_line(std::string_view text, Place& place) {
  const std::string_view rest = text.substr(place.offset);
  const std::string_view line(rest.begin(),
                              std::ranges::find_if(rest, [](char c) { return is_line_end(c); }));
  const std::size_t line_end = rest.substr(line.size()).starts_with("\r\n") ? 2 : 1;
  place = {std::min(place.offset + line.size() + line_end, text.size()), place.line + 1};
  return line;
}

}  // namespace swarmsift::reading
