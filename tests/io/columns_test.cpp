#include "files.hpp"

namespace swarmsift {
namespace {

// A column x with the given cells, beside a label.
std::string with_cells(const Texts& cells, const std::string& name = "x") {
  return lines(name + ";z;class", static_cast<int>(cells.size()), [&](int r) {
    return cells[r] + ";" + std::to_string(r / 2 % 3) + (r % 2 ? ";a" : ";b");
  });
}

template <class Cell>
Texts twenty(Cell cell) {
  Texts cells;
  for (int r = 0; r < 20; ++r) cells.push_back(cell(r));
  return cells;
}

Texts first_column(const std::string& text, const ReadOptions& options = {}) {
  return cells_of(table_in(text, options).features()[0]);
}

}  // namespace

TEST(Columns, CommonWordsForMissingAreMissing) {
  EXPECT_EQ(first_column(with_cells({"1.5", "", "?", "NA", "N/A", "NaN", "null", "None", "2"})),
            (Texts{"1.5", "?", "?", "?", "?", "?", "?", "?", "2"}));
  EXPECT_EQ(first_column(with_cells({"None", "NA", "Na", "-"})), (Texts{"None", "?", "Na", "-"}));
}

TEST(Columns, AStrayWordAmongNumbersIsRefusedWithItsPlace) {
  for (const std::string word : {"oops", "<0.05", "ND", "1e999", "3 kg", "1,5"}) {
    EXPECT_THAT(refusal_of(with_cells({"1.5", "2", word, "4", "5"})),
                HasSubstr("line 4, column 'x': '" + word + "'"));
  }
  EXPECT_EQ(first_column(with_cells({"10", "2", "oops"}), {.categorical = {"x"}}),
            (Texts{"10", "2", "oops"}));
}

TEST(Columns, InfinityAndASpreadsheetsErrorsAreMissingWithANote) {
  for (const std::string word : {"inf", "-Infinity", "#DIV/0!", "#VALUE!"}) {
    const std::string text = with_cells({word, "2", "1e-400", "4.5"});
    EXPECT_EQ(first_column(text), (Texts{"?", "2", "0", "4.5"}));
    EXPECT_THAT(notes_on(text), HasSubstr("'" + word + "' was read as"));
  }
  EXPECT_EQ(first_column(with_cells({"INF", "#REF!", "SUP"})), (Texts{"INF", "?", "SUP"}));
}

TEST(Columns, TheUsersOwnMarksAreMissing) {
  const std::string text = with_cells({"ND", "2.5", "-999.0", "<0.05", "4"});
  EXPECT_THAT(refusal_of(text), HasSubstr("--missing"));
  EXPECT_EQ(first_column(text, {.missing = {"ND", "<0.05", "-999"}}),
            (Texts{"?", "2.5", "?", "?", "4"}));
  EXPECT_EQ(table_in("a,b,y\nND,ND,p\n1,2,q\n3,4,r\n", {.missing = {"ND"}}).row_count(), 3U);
  EXPECT_THAT(refusal_of("a,b,y\n<1,<1,p\n1.5,2.5,q\n3,4,r\n"), HasSubstr("line 2, column 'a'"));
}

TEST(Columns, DeclaredAndQuotedCodesStayApart) {
  const Texts codes{"250", "250.0", "250.1", "250.10"};
  const auto categories = [](const std::string& text, const ReadOptions& options = {}) {
    return table_in(text, options).features()[0].categories;
  };
  EXPECT_EQ(categories("@relation r\n@attribute a {250.10,250,250.0,250.1}\n@attribute y {p,q}\n"
                       "@data\n250,p\n250.0,q\n250.1,p\n250.10,q\n"),
            codes);
  const std::string quoted = with_cells({"\"250\"", "\"250.0\"", "\"250.1\"", "\"250.10\""});
  EXPECT_EQ(categories(quoted, {.categorical = {"x"}}), codes);
  EXPECT_EQ(first_column(quoted), (Texts{"250", "250", "250.1", "250.1"}));
  EXPECT_THAT(notes_on(quoted), Not(HasSubstr("read as numbers")));
  EXPECT_EQ(categories(with_cells(codes), {.categorical = {"x"}}), (Texts{"250", "250.1"}));
  EXPECT_EQ(
      table_in("a,y\n1,\"1.1\"\n2,\"1.10\"\n3,\"2.0\"\n4,2\n5,1.1\n6,2\n7,2\n8,2\n").classes(),
      (Texts{"1.1", "1.10", "2"}));
}

TEST(Columns, APointThatMayPartThousandsNamesTheOptionThatSettlesIt) {
  const std::string text = with_cells({"970", "1.001", "12.500"});
  EXPECT_THAT(refusal_of(text), HasSubstr("line 3, column 'x': '1.001' may be 1.001 or 1001"));
  EXPECT_EQ(first_column(text, {.decimal_mark = ','}), (Texts{"970", "1001", "12500"}));
  EXPECT_EQ(first_column(with_cells({"7.000", "1.001", "0"})), (Texts{"7", "1.001", "0"}));
  EXPECT_EQ(first_column(with_cells({"970", "1.001", "2.5"})), (Texts{"970", "1.001", "2.5"}));
  Texts late(100, "970");
  late.back() = "1.001";
  EXPECT_THAT(refusal_of(with_cells(late)), HasSubstr("--decimal"));
}

TEST(Columns, ALineOfAMatrixIsNoIdentifierForEndingInId) {
  const std::string matrix =
      "gene,a,b,c,d\nfactor-id,31,52,28,53\npatient_id,7,8,9,6\nclass,p,q,p,q\n";
  EXPECT_EQ(feature_names(table_in(matrix, {.transpose = true})), Texts{"factor-id"});
}

TEST(Columns, CodesMayMixNumbersAndWords) {
  const std::string text = with_cells(twenty([](int r) {
    return Texts{"10", "2", "4", "5more"}[r % 4];
  }));
  EXPECT_EQ(table_in(text).features()[0].categories, (Texts{"2", "4", "10", "5more"}));
  EXPECT_THAT(notes_on(text), HasSubstr("numbers and words are mixed"));
}

TEST(Columns, AUnitInEveryCellIsDropped) {
  EXPECT_EQ(first_column(with_cells({"12 kg", "1.5 kg", ""})), (Texts{"12", "1.5", "?"}));
  EXPECT_EQ(first_column(with_cells({"$12", "-$3"})), (Texts{"12", "-3"}));
  EXPECT_EQ(first_column(with_cells({"3G", "4G"})), (Texts{"3G", "4G"}));
}

TEST(Columns, AnAmbiguousCommaNamesTheOptionThatSettlesIt) {
  const std::string text = with_cells({"1,234", "7", "12,500"});
  EXPECT_THAT(refusal_of(text), HasSubstr("may be 1234 or 1.234. Give --decimal"));
  EXPECT_EQ(first_column(text, {.decimal_mark = ','}), (Texts{"1.234", "7", "12.5"}));
  EXPECT_EQ(first_column(text, {.decimal_mark = '.'}), (Texts{"1234", "7", "12500"}));
}

TEST(Columns, SpacesAroundCategoriesDoNotCountButCaseDoes) {
  const std::string text = with_cells({"red", " red ", "\" red\"", "Red"});
  EXPECT_EQ(table_in(text).features()[0].categories, (Texts{"Red", "red"}));
  EXPECT_THAT(notes_on(text), HasSubstr("letter case"));
  for (const char* alike : {"red.", "ｒｅｄ"}) {
    EXPECT_THAT(notes_on(with_cells({"red", alike})), HasSubstr("were kept apart"));
  }
}

TEST(Columns, QuotesKeepSeparatorsAndLineEnds) {
  EXPECT_EQ(first_column(with_cells({"\"a;\"\"b\"\"\"", "\"c\nd\"", "5\" nail", "'90s"})),
            (Texts{"a;\"b\"", "c\nd", "5\" nail", "'90s"}));
}

TEST(Columns, IdentifiersDatesAndFreeTextAreLeftOut) {
  const auto expect_left_out = [](const std::string& name, const std::string& reason, auto cell) {
    const std::string text = with_cells(twenty(cell), name);
    EXPECT_THAT(notes_on(text), HasSubstr("left out '" + name + "' (" + reason + ")"));
    EXPECT_EQ(feature_names(table_in(text)), Texts{"z"});
    EXPECT_EQ(feature_names(table_in(text, {.keep = {name}})), (Texts{name, "z"}));
    EXPECT_EQ(feature_names(table_in(text, {.categorical = {"all"}})), (Texts{name, "z"}));
  };
  expect_left_out("PatientId", "identifier", [](int r) { return std::to_string(r * 7 % 15); });
  expect_left_out("n", "row counter", [](int r) { return std::to_string(r + 1); });
  expect_left_out("who", "identifier", [](int r) { return "p" + std::to_string(r); });
  expect_left_out("when", "dates",
                  [](int r) { return "1/" + std::to_string(r % 3 + 1) + "/2024"; });
  expect_left_out("story", "free text", [](int r) { return std::string(50 + r, 'w'); });
}

TEST(Columns, AMeasurementWithDistinctValuesIsKept) {
  for (const std::string name : {"lipid", "GRID", "weight"}) {
    const std::string text =
        with_cells(twenty([](int r) { return std::to_string(100 + r); }), name);
    EXPECT_EQ(feature_names(table_in(text)), (Texts{name, "z"}));
  }
}

TEST(Columns, ConstantsAndCopiesOfTheLabelStayWithANote) {
  EXPECT_THAT(notes_on(with_cells({"1", "1", "1"})), HasSubstr("Column 'x': constant"));
  for (const Texts& copy : {Texts{"u", "v"}, Texts{"7", "3"}}) {
    EXPECT_THAT(notes_on(with_cells(twenty([&](int r) { return copy[r % 2]; }))),
                HasSubstr("Column 'x': alone gives away the label"));
  }
  EXPECT_THAT(notes_on(with_cells(twenty([](int r) { return std::to_string(r % 5); }))),
              Not(HasSubstr("gives away")));
}

TEST(Columns, RepeatedNamesAreNumbered) {
  EXPECT_EQ(feature_names(table_in("a,a,a.1,,y\n1,2,3,4,p\n2,3,4,5,q\n")),
            (Texts{"a", "a.2", "a.1", "V4"}));
}

TEST(Columns, AQuotedQuestionMarkInArffIsAValue) {
  const Column column = table_in(
                            "@relation r\n@attribute a {'?','b, \\'c',NA}\n@attribute y "
                            "{p,q}\n@data\n'?',p\n?,q\n'b, \\'c',p\nNA,q\n")
                            .features()[0];
  EXPECT_EQ(column.categories, (Texts{"?", "NA", "b, 'c"}));
  EXPECT_EQ(column.cells[0], 0);
  EXPECT_TRUE(is_missing(column.cells[1]));
}

}  // namespace swarmsift
