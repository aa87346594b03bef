#include <unicode/unistr.h>
#include <zlib.h>

#include "files.hpp"

namespace swarmsift {
namespace {

const std::string plain_rows =
    "1.5,1200,rosé,yes\n-2.25,7,dark red,no\n,30,rosé,no\n0.125,0,,yes\n4,15000,dark red,yes\n";
const std::string plain_csv = "size,price,colour,class\n" + plain_rows;

Table plain_table() {
  return Table(
      {.features =
           {{"size", ColumnKind::numeric, {1.5, -2.25, missing_cell, 0.125, 4}},
            {"price", ColumnKind::numeric, {1200, 7, 30, 0, 15000}},
            {"colour", ColumnKind::categorical, {1, 0, 1, missing_cell, 0}, {"dark red", "rosé"}}},
       .label_name = "class",
       .classes = {"no", "yes"},
       .labels = {1, 0, 0, 1, 1}});
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string gzipped(std::string text) {
  z_stream stream{};
  deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, text.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(text.data());
  stream.avail_in = text.size();
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = packed.size();
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

std::string encoded(const std::string& text, const char* encoding) {
  const auto unicode = icu::UnicodeString::fromUTF8(text);
  std::string bytes(text.size() * 4, '\0');
  bytes.resize(unicode.extract(0, unicode.length(), bytes.data(), bytes.size(), encoding));
  return bytes;
}

void expect_plain(const std::string& bytes, const ReadOptions& options = {}) {
  SCOPED_TRACE(bytes);
  const Table expected = plain_table();
  try {
    EXPECT_EQ(table_in(bytes, options).hash(), expected.hash());
    const Schema schema = schema_of(expected, expected.all_features());
    const Table again = read_table_as(TextFile(bytes).path(), schema, options);
    EXPECT_EQ(again.hash(), expected.hash());
  } catch (const InputError& error) {
    ADD_FAILURE() << error.what();
  }
}

}  // namespace

TEST(Forms, AnySeparatorGivesTheSameTable) {
  for (const char* separator : {",", ";", "\t", "|", " , ", "; "}) {
    expect_plain(replaced(plain_csv, ",", separator));
  }
  expect_plain("sep=:\n" + replaced(plain_csv, ",", ":"));
  expect_plain(
      "  size price colour class\n 1.5  1200 rosé yes\n-2.25\t7 \"dark red\" no\n"
      "NA 30 rosé no\n.125 0 ? yes\n4 1.5e4 'dark red' yes \n");
}

TEST(Forms, AnyLineEndsGiveTheSameTable) {
  for (const char* end : {"\r\n", "\r", "\n\n", "\n \n", ",\n", "\n,,,\n"}) {
    expect_plain(replaced(plain_csv, "\n", end));
  }
  expect_plain(plain_csv.substr(0, plain_csv.size() - 1));
}

TEST(Forms, AnyEncodingGivesTheSameTable) {
  expect_plain("\xef\xbb\xbf" + plain_csv);
  expect_plain("\xff\xfe" + encoded(plain_csv, "UTF-16LE"));
  expect_plain("\xfe\xff" + encoded(plain_csv, "UTF-16BE"));
  expect_plain(encoded(plain_csv, "windows-1252"));
  expect_plain(encoded(plain_csv, "macintosh"), {.encoding = "macintosh"});
  expect_plain(replaced(plain_csv, "é,no", "e\u0301\u00a0,no"));
  EXPECT_THAT(refusal_of(plain_csv, {.encoding = "klingon"}), HasSubstr("--encoding"));
}

TEST(Forms, GzipIsUnpackedAlsoInSeveralParts) {
  expect_plain(gzipped(plain_csv));
  expect_plain(gzipped(plain_csv.substr(0, 30)) + gzipped(plain_csv.substr(30)));
  expect_plain(gzipped(plain_csv) + std::string(512, '\0'));
}

TEST(Forms, GzipThatIsCutShortIsRefused) {
  const std::string packed = gzipped(plain_csv);
  for (std::size_t size = 2; size < packed.size(); ++size) {
    EXPECT_THAT(refusal_of(packed.substr(0, size)), HasSubstr("cut short")) << size;
  }
}

TEST(Forms, UnpackingStopsAtTheMemoryLimit) {
  const std::string packed = gzipped(std::string(3'000'000, '1'));
  EXPECT_THAT(refusal_of(packed, {.memory = 1'000'000}), HasSubstr("of memory"));
}

TEST(Forms, NumbersMayBeWrittenForPeople) {
  const std::string european = replaced(replaced(plain_csv, ",", ";"), ".", ",");
  expect_plain(european);
  expect_plain(replaced(replaced(european, "1200", "1.200"), "15000", "15.000"));
  expect_plain(replaced(european, "15000", "15\u00a0000,0"));
  expect_plain(replaced(plain_csv, "15000", "\"15,000\""));
  expect_plain(replaced(plain_csv, "-2.25", "\u22122.25"));
  expect_plain(replaced(plain_csv, "-2.25", "(2.25)"));
}

TEST(Forms, LinesAroundTheTableAreSkipped) {
  expect_plain("Wine list\n\n" + plain_csv);
  expect_plain("Wine list,,,\nRows:,5,,\n,,,\n" + plain_csv);
  expect_plain("# made by hand, twice\n" + plain_csv + "# end\n");
  expect_plain("# " + plain_csv);
  expect_plain("amounts,amounts,looks,looks\n" + plain_csv);
  expect_plain("size,price,colour,class\ncm,EUR,,\n" + plain_rows);
  expect_plain(plain_csv + "Total,16237,,\n");
  expect_plain(plain_csv + "\nSource: the cellar\n");
  expect_plain("a,b,c,d\n1,2,3,4\n" + plain_csv, {.skip_lines = 2});
}

TEST(Forms, RowNamesAreNoFeature) {
  const std::string rows =
      "a,1.5,1200,rosé,yes\n007,-2.25,7,dark red,no\n1E5,NA,30,rosé,no\n"
      "2.10,0.125,0,NA,yes\n5,4,15000,dark red,yes\n";
  const std::string body = "size,price,colour,class\n" + rows;
  for (const std::string corner : {",", "\"\",", ""}) {
    const std::string text = corner + body;
    expect_plain(text);
    EXPECT_EQ(table_in(text).data().row_names, (Texts{"a", "007", "1E5", "2.10", "5"}));
  }
}

TEST(Forms, ArffAndKeelGiveTheSameTable) {
  const std::string header =
      "% wines\n@RELATION w\n@attribute size REAL\n@attribute 'price'\tinteger [0, 9]\n"
      "@attribute colour{rosé, 'dark red', white}\n@attribute class {yes,no,maybe}\n";
  expect_plain(header + "@data\n" + replaced(plain_rows, ",,", ",?,") + "% end\n");
  expect_plain(header +
               "@data\n{0 1.5,1 1200}\n{0 -2.25, 1 7, 2 'dark red', 3 no}\n"
               "{0 ?,1 30,3 no}\n{0 0.125,2 ?}\n4 15000 \"dark red\" yes\n");
  expect_plain(header + "@inputs size, price, colour\n@outputs class\n@data\n" +
               replaced(plain_rows, ",,", ", <null>, "));
}

TEST(Forms, SamplesMayBeInColumns) {
  const std::string matrix =
      "size,1.5,-2.25,,0.125,4\nprice,1200,7,30,0,15000\ncolour,rosé,dark red,rosé,,dark red\n";
  const std::string label = "class,yes,no,no,yes,yes\n";
  expect_plain(matrix + label, {.transpose = true});
  expect_plain(",0,1,2,3,4\n" + label + matrix, {.transpose = true});
  expect_plain("a,b,c,d,e\n" + matrix + label, {.transpose = true});
  const std::string geo =
      replaced("!Series_title,\"x\"\n!Sample_title,1,2,3,4,5\nID_REF,a,b,c,d,e\n" + matrix, ",",
               "\t") +
      "!series_matrix_table_end\n";
  for (const std::string header : {"", "sample;tumour\n"}) {
    const TextFile labels(header + "e;yes\nd;yes\nc;no\nb;no\na;yes\n");
    expect_plain(geo, {.transpose = true, .labels_file = labels.path()});
  }
}

TEST(Forms, LibsvmEqualsDelimitedTextWithNoHeader) {
  const Table table = table_in("# note\n+1 qid:3 3:2 1:0.5 # first\n-1\n1.0 2:-1 \n");
  EXPECT_EQ(table.hash(), table_in("0.5,0,2,1\n0,0,0,-1\n0,-1,0,1\n").hash());
  EXPECT_EQ(table.classes(), (Texts{"-1", "1"}));
  EXPECT_EQ(feature_names(table_in("1 0:1\n2 1:1\n")), (Texts{"V0", "V1"}));
}

TEST(Forms, AFileLargeEnoughToBeMappedIsReadWhole) {
  const Table table = table_in(lines(
      "é,class", 250'000, [](int r) { return std::to_string(2 * r) + (r % 3 ? ",é" : ",b"); }));
  ASSERT_EQ(table.row_count(), 250'000U);
  EXPECT_EQ(table.features()[0].cells.back(), 499'998);
  EXPECT_EQ(table.classes(), (Texts{"b", "é"}));
}

}  // namespace swarmsift
