#include "read/signatures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "read/messages.hpp"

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
  const auto controls = std::count_if(head.begin(), head.end(), [](unsigned char c) {
    return c < ' ' && (c < '\t' || c > '\r') && c != '\x1b';
  });
  return static_cast<std::size_t>(controls) * 20 > head.size();
}

}  // namespace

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

}  // namespace swarmsift::reading
