#include "files.hpp"

namespace swarmsift {
namespace {

Table read_like(const std::string& training, const std::string& text,
                const ReadOptions& options = {}) {
  const Table table = table_in(training, options);
  return read_table_as(TextFile(text).path(), schema_of(table, table.all_features()), options);
}

const std::string training_csv = "size,colour,class\n1,red,p\n2,green,q\n";

}  // namespace

TEST(Schema, MatchesColumnsByNameAndAppendsWhatIsNew) {
  const Table table =
      read_like(training_csv, "class;extra;COLOUR;size\nq;x;red;1,5\n;y;blue;\na;z;green;3\n");
  EXPECT_EQ(feature_names(table), (Texts{"size", "colour"}));
  EXPECT_EQ(cells_of(table.features()[0]), (Texts{"1.5", "?", "3"}));
  EXPECT_EQ(table.features()[1].categories, (Texts{"green", "red", "blue"}));
  EXPECT_THAT(table.features()[1].cells, ElementsAre(1, 2, 0));
  EXPECT_THAT(table.labels(), ElementsAre(1, no_label, 2));
}

TEST(Schema, KnowsACategoryInAnotherSpelling) {
  const std::string training = "ok,colour,class\ntrue,red,p\nfalse,green,q\n";
  for (const std::string rows : {"TRUE,Red,P\nFalse,GREEN,Q\n", "1,red,p\n0.0,green,q\n"}) {
    const Table table = read_like(training, "ok,colour,class\n" + rows);
    EXPECT_THAT(table.features()[0].cells, ElementsAre(1, 0));
    EXPECT_THAT(table.features()[1].cells, ElementsAre(1, 0));
    EXPECT_THAT(table.labels(), ElementsAre(0, 1));
  }
}

TEST(Schema, KeepsApartSpellingsThatEitherFileTellsApart) {
  EXPECT_THAT(read_like("v,y\nhid,p\nhId,q\n", "v\nHID\nhid\n").features()[0].cells,
              ElementsAre(2, 1));
  EXPECT_THAT(read_like("v,y\nhid,p\nhad,q\n", "v\nhId\nhid\n").features()[0].cells,
              ElementsAre(2, 1));
}

TEST(Schema, KeepsEveryRowAndItsNameWithoutALabel) {
  const Table table = read_like(training_csv, "id,colour,size\n007,red,1\n,,\nx,red,2\n");
  EXPECT_THAT(table.labels(), ElementsAre(no_label, no_label, no_label));
  EXPECT_EQ(table.data().row_names, (Texts{"007", "", "x"}));
  EXPECT_EQ(read_like(training_csv, "size,colour\n,red\n").row_count(), 1U);
  EXPECT_EQ(read_like(training_csv, "size,colour\n,\n").row_count(), 1U);
  EXPECT_EQ(read_like("a,y\n1,p\n2,q\n", "a\n1\n\"\"\n3\n").row_count(), 3U);
}

TEST(Schema, NamesAMissingColumnOrAWordInANumericOne) {
  EXPECT_THAT(refusal([] { read_like(training_csv, "size,class\n1,p\n"); }),
              HasSubstr("lacks the column 'colour'"));
  EXPECT_THAT(refusal([] { read_like(training_csv, "size,colour\nbig,red\n"); }),
              HasSubstr("line 2, column 'size'"));
}

TEST(Schema, FillsANarrowLibsvmFileWithZeros) {
  const Table table = read_like("1 1:1 3:1\n2 2:1\n", "2 1:5\n");
  EXPECT_THAT(table.features()[0].cells, ElementsAre(5));
  EXPECT_THAT(table.features()[2].cells, ElementsAre(0));
  EXPECT_THAT(table.labels(), ElementsAre(1));
}

TEST(Schema, TellsByItsWidthWhetherAFileWithNoHeaderHasTheLabel) {
  const Table training = table_in("1,5,6,2.5\n1,7,8,3.5\n2,9,1,4.5\n", {.label = "1"});
  const auto first_cell = [&](const std::string& text) {
    return read_table_as(TextFile(text).path(), schema_of(training, {1})).features()[0].cells[0];
  };
  for (const char* text : {"2,3,4,5\n", "0,3,4,5\n", ",3,4,5\n", "1,4,5\n", "1,3,4,5,\n"}) {
    EXPECT_EQ(first_cell(text), 4) << text;
  }
  for (const char* text : {"3,4\n", "1,2,3,4,7\n", "7,4,5,\n", "5,3,4,1\n6,3,4,2\n7,3,4,1\n"}) {
    EXPECT_THAT(refusal([&] { first_cell(text); }), HasSubstr("Add a header")) << text;
  }
}

TEST(Schema, RefusesRowsWithNoHeaderThatLackOrGainAnIdentifier) {
  std::string training = "id,a,b,class\n";
  for (int row = 0; row < 12; ++row) {
    training += fmt::format("s{0},{0}.5,{1}.25,{2}\n", row, row % 5, row % 2);
  }
  EXPECT_THAT(refusal([&] { read_like(training, "1.5,2.25,0\n3.5,1.25,1\n"); }),
              HasSubstr("column 3 looks like the label"));
  EXPECT_THAT(refusal([] { read_like("a,b,y\n1.5,2,p\n3,4,q\n", "0,1.5,2.5\n1,3,4.5\n"); }),
              HasSubstr("column 3 does not hold the label"));
}

TEST(Schema, FindsAFewNamedFeaturesInAFileWithNoHeader) {
  const Table training = table_in("id,a,class,b\nu,1,p,2\nv,3,q,4\n");
  const auto read = [&](const std::string& text) {
    return read_table_as(TextFile(text).path(), schema_of(training, {1}));
  };
  EXPECT_THAT(read("w,5,q,6\nx,7,p,8\n").features()[0].cells, ElementsAre(6, 8));
  EXPECT_THAT(read("w,5,6\nx,7,8\n").features()[0].cells, ElementsAre(6, 8));
  EXPECT_THAT(refusal([&] { read("5,q,6\n7,p,8\n"); }), HasSubstr("looks like the label"));
}

TEST(Schema, WithNoFileFormRefusesAPlaceholderThatMayBeAFeature) {
  const Schema schema{.features = {{"V2"}}, .label_name = "V1", .classes = {"1", "2"}};
  const auto cells = [&](const std::string& text) {
    return read_table_as(TextFile(text).path(), schema).features()[0].cells;
  };
  EXPECT_THAT(cells("1,7,8\n2,9,3\n"), ElementsAre(7, 9));
  EXPECT_THAT(cells("7,8\n9,3\n4,5\n"), ElementsAre(7, 9, 4));
  EXPECT_THAT(refusal([&] { cells("0,7,8\n0,9,3\n"); }), HasSubstr("placeholder"));
}

TEST(Schema, GivesARowForEveryLineOfData) {
  const std::string training = "1,2,u,p\n3,4,total,q\n5,6,u,p\n";
  EXPECT_EQ(read_like(training, "#N/A,2,u\n#N/A,#N/A,u\n3,4,u\n").row_count(), 3U);
  EXPECT_EQ(read_like(training, ",,v\n1,2,u\n3,4,u\n").row_count(), 3U);
  EXPECT_EQ(read_like("c,a,y\nsum,1,p\nmax,2,q\n", "c,a\nmax,1\nmax,2\nmax,3\nsum,4\n").row_count(),
            4U);
  EXPECT_THAT(refusal([] { read_like("a,b,y\n1,2,p\n3,4,q\n", "a,b\nND,ND\n1,2\n3,4\n"); }),
              HasSubstr("line 2, column 'a'"));
  const std::string narrow = "a,y\n1,p\n2,q\n";
  EXPECT_EQ(cells_of(read_like(narrow, "a\n\n1\n\n3\n").features()[0]),
            (Texts{"?", "1", "?", "3"}));
  EXPECT_EQ(read_like(narrow, "a\r\r\n1\r\r\n2\r\r\n3\r\r\n").row_count(), 3U);
}

TEST(Schema, ReadsCellsAsTrainingDid) {
  const auto cells = [](const Table& training, const std::string& text) {
    return cells_of(read_table_as(TextFile(text).path(), schema_of(training, {0})).features()[0]);
  };
  EXPECT_EQ(cells(table_in("a,y\n1,p\n2,q\n", {.missing = {"-999"}}), "a\n-999\n5\n"),
            (Texts{"?", "5"}));
  EXPECT_EQ(cells(table_in("a;y\n1,5;p\n1.200;q\n"), "a;b\n1.300;u\n"), Texts{"1300"});
  const Table codes = table_in("a,y\n\"1.1\",p\n\"1.10\",q\n", {.categorical = {"a"}});
  EXPECT_EQ(cells(codes, "a\n1.10\n1.1\n"), (Texts{"1.10", "1.1"}));
  EXPECT_EQ(cells(table_in("of a,y\n1,p\n2,q\n"), "# of a,b\n4,5\n"), Texts{"4"});
}

TEST(Schema, SetsAsideOnlyTheColumnsThatTheFileHas) {
  const Table table =
      read_like("a,g,f,y\n1,u,1,p\n2,v,2,q\n", "g,a\nw,3\n", {.set_aside = {"g", "f"}});
  ASSERT_EQ(table.data().set_aside.size(), 1U);
  EXPECT_EQ(cells_of(table.set_aside("g")), Texts{"w"});
}

}  // namespace swarmsift
