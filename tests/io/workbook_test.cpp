#include "files.hpp"
#include "support/workbooks.hpp"

namespace swarmsift {
namespace {

std::string text_cell(const std::string& text) {
  return "<c t='inlineStr'><is><t>" + text + "</t></is></c>";
}

std::string two_columns(const std::string& name) {
  return "<row>" + text_cell(name) + text_cell("y") + "</row><row><c><v>1</v></c>" +
         text_cell("p") + "</row><row><c><v>2</v></c>" + text_cell("q") + "</row>";
}

}  // namespace

TEST(Workbook, GivesTheTableThatItsCsvGives) {
  const std::string strings =
      "<si><t>size</t></si><si><r><t>a, </t></r><r><t>\"b\"</t></r><rPh><t>hint</t></rPh></si>"
      "<si><t>ros&#233;_x005F_x0041_</t></si>";
  const std::string rows =
      "<row r='2'><c r='B2' t='inlineStr'><is><t>Cellar list</t></is></c></row>"
      "<row r='4'><c r='B4' t='s'><v>0</v></c><c t='s'><v>1</v></c>" +
      text_cell("seen") + text_cell("share") + text_cell("class") +
      "<c r='Z4' s='1'/></row>"
      "<row r='5'><c r='B5'><v>1.1000000000000001</v></c><c t='s'><v>2</v></c>"
      "<c s='1'><v>45351</v></c><c s='2'><v>0.07</v></c><c t='b'><v>1</v></c></row>"
      "<row r='7'><c r='B7' t='e'><f>1/0</f><v>#DIV/0!</v></c><c r='D7' s='1'><v>45352.5</v></c>"
      "<c s='2'><v>0.5</v></c><c t='b'><v>0</v></c></row>"
      "<row><c r='B8' s='3'><f>1+1</f><v>2</v></c><c t='str'><v>red</v></c><c "
      "s='1'><v>45353</v></c>"
      "<c s='2'><v>1</v></c><c t='b'><v>0</v></c></row>";
  const std::string csv =
      "size,\"a, \"\"b\"\"\",seen,share,class\n1.1,rosé_x0041_,2024-02-29,0.07,TRUE\n"
      ",,2024-03-01 12:00:00,0.5,FALSE\n2,red,2024-03-02,1,FALSE\n";
  const std::string book = workbook({{"Wines", rows}}, strings);
  EXPECT_EQ(table_in(book).hash(), table_in(csv).hash());
  EXPECT_EQ(table_in(book, {.keep = {"seen"}}).hash(), table_in(csv, {.keep = {"seen"}}).hash());
  EXPECT_THAT(notes_on(book), HasSubstr("(sheet 'Wines'): 3 rows, 3 features"));
  EXPECT_THAT(notes_on(book), HasSubstr("starts at line 4"));
}

TEST(Workbook, ReadsItsOnlyTableOrTheSheetThatIsNamed) {
  const std::string remark = "<row>" + text_cell("Read me") + "</row>";
  EXPECT_EQ(
      feature_names(table_in(workbook({{"Notes", remark}, {"B", two_columns("b")}, {"C", ""}}))),
      Texts{"b"});
  const std::string book = workbook({{"2023", two_columns("a")}, {"Next", two_columns("b")}});
  EXPECT_THAT(refusal_of(book), HasSubstr("sheets '2023', 'Next'. Choose one with --sheet"));
  EXPECT_EQ(feature_names(table_in(book, {.sheet = "2023"})), Texts{"a"});
  EXPECT_EQ(feature_names(table_in(book, {.sheet = "next"})), Texts{"b"});
  EXPECT_EQ(feature_names(table_in(book, {.sheet = "2"})), Texts{"b"});
  EXPECT_THAT(refusal_of(book, {.sheet = "3"}), HasSubstr("the sheets are '2023', 'Next'"));
}

TEST(Workbook, NamesItsFaults) {
  const auto refusal_with = [](const std::string& row) {
    return refusal_of(workbook({{"A", two_columns("a") + row}}));
  };
  EXPECT_THAT(refusal_with("<row><c><f>A2+1</f><v/></c></row>"),
              HasSubstr("row 4, column 1: the formula has no value"));
  EXPECT_THAT(refusal_with("<row r='9'>" + text_cell("oops") + text_cell("p") + "</row>"),
              HasSubstr("line 9, column 'a'"));
  for (const char* row : {"<row r='1'/>", "<row><c t='s'><v>7</v></c></row>", "<row><c></row>"}) {
    EXPECT_THAT(refusal_with(row), HasSubstr("damaged")) << row;
  }
  EXPECT_THAT(refusal_of(workbook({{"A", ""}})), HasSubstr("the sheet 'A' is empty"));
  EXPECT_THAT(refusal_of(zipped({{"table.csv", "a,y\n"}})), HasSubstr("Unpack it"));
  const std::string book = workbook({{"A", two_columns("a")}});
  EXPECT_THAT(refusal_of(book.substr(0, book.size() - 9)), HasSubstr("cut short"));
}

TEST(Workbook, KeepsToTheLimitsOnSize) {
  const std::string far = "<row r='1048576'><c r='XFD1048576'><v>1</v></c></row>";
  EXPECT_THAT(refusal_of(workbook({{"A", two_columns("a") + far}}), {.memory = 1'000'000'000}),
              HasSubstr("1048576 rows by 16384 columns needs"));
  std::string rows;
  for (int r = 0; r < 100; ++r) rows += "<row><c t='s'><v>0</v></c></row>";
  const std::string word = "<si><t>" + std::string(100'000, 'w') + "</t></si>";
  EXPECT_THAT(refusal_of(workbook({{"A", rows}}, word), {.memory = 1'000'000}),
              HasSubstr("of memory"));
}

}  // namespace swarmsift
