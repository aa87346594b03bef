#include <fmt/core.h>

#include "files.hpp"
#include "swarmsift/random.hpp"

namespace swarmsift {
namespace {

// Rows of `width` numbers with two decimals, and then one of `classes`.
std::string random_rows(int count, int width, const Texts& classes, std::uint64_t seed = 1,
                        bool indexed = false) {
  Random random(seed);
  std::string text;
  for (int r = 0; r < count; ++r) {
    if (indexed) text += fmt::format("{},", r);
    for (int c = 0; c < width; ++c) text += fmt::format("{:.2f},", 500 * random.uniform());
    text += classes[random.below(classes.size())] + "\n";
  }
  return text;
}

}  // namespace

TEST(Header, IsToldFromData) {
  EXPECT_EQ(table_in("5.1,3.5,1.4,p\n4.9,3,1.5,p\n6,3,4,q\n").row_count(), 3U);
  EXPECT_EQ(table_in("y,n,p\ny,y,q\nn,n,p\ny,n,q\n").row_count(), 4U);
  EXPECT_EQ(table_in("u,v,w\ny,y,q\nn,n,p\ny,n,q\n").row_count(), 3U);
  EXPECT_EQ(table_in("0,1,2,3,4\n.5,2,1,1,0\n.7,3,1,2,1\n").row_count(), 2U);
  EXPECT_EQ(feature_names(table_in("400,402,class\n.5,.1,p\n.7,.3,q\n")), (Texts{"400", "402"}));
  EXPECT_EQ(table_in("7,3,9\n1,2,0\n2,1,1\n", {.header = true}).row_count(), 2U);
  EXPECT_THAT(refusal_of("7,x,3,9\n1,2,2,0\n2,1,5,1\n"), HasSubstr("--header"));
}

TEST(Header, MayBePandasOwnNumbers) {
  for (const auto& [names, width] : {std::pair{"0,1,0", 2}, {"0,1,2,3,0", 4}, {"0,1,2", 2}}) {
    for (const bool indexed : {false, true}) {
      const Table table = table_in(fmt::format("{}{}\n{}", indexed ? "," : "", names,
                                               random_rows(30, width, {"0", "1"}, 1, indexed)));
      EXPECT_EQ(table.row_count(), 30U) << names;
      EXPECT_EQ(table.features().size(), width) << names;
    }
  }
}

TEST(Header, MayBeNumbersInNoOrder) {
  const std::string rows = random_rows(30, 3, {"ill", "well"});
  EXPECT_EQ(feature_names(table_in("488.6455,146.4563,312.2291,state\n" + rows)),
            (Texts{"488.6455", "146.4563", "312.2291"}));
  const std::string like_a_row = "488.64,146.45,312.22,state\n" + rows;
  EXPECT_THAT(refusal_of(like_a_row), HasSubstr("line 1: this is unlike the rows"));
  EXPECT_EQ(table_in(like_a_row, {.header = true}).row_count(), 30U);
  EXPECT_EQ(table_in(like_a_row, {.header = false}).row_count(), 31U);
  EXPECT_THAT(refusal_of("488.6455,146.4563,312.2291,7\n" + random_rows(30, 3, {"0", "1"})),
              HasSubstr("--header"));
}

TEST(Header, IsNeverSeenInRowsOfData) {
  Texts letters;
  for (char c = 'A'; c <= 'Z'; ++c) letters.emplace_back(1, c);
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    const Texts classes = seed % 3 == 0 ? Texts{"0", "1"} : letters;
    EXPECT_EQ(table_in(random_rows(400, 1 + seed % 9, classes, seed)).row_count(), 400U) << seed;
  }
}

TEST(Header, MayStandBehindACommentMark) {
  const std::string rows = random_rows(9, 2, {"p", "q"});
  EXPECT_EQ(feature_names(table_in("# of rooms,b,y\n" + rows)), (Texts{"# of rooms", "b"}));
  EXPECT_EQ(feature_names(table_in("# note\n# a,b,y\n" + rows)), (Texts{"a", "b"}));
  EXPECT_EQ(feature_names(table_in("# 400,402,class\n" + rows)), (Texts{"400", "402"}));
  EXPECT_EQ(feature_names(table_in("# u,v,w\na,b,y\n" + rows)), (Texts{"a", "b"}));
  EXPECT_EQ(table_in("# 1.50,2.25,p\n" + rows).row_count(), 9U);
  EXPECT_EQ(table_in("#N/A,2,p\n#DIV/0!,3,q\n" + rows).row_count(), 11U);
  EXPECT_EQ(table_in("#f00,1,p\n#0f0,2,q\nred,3,p\n#f00,4,q\n").row_count(), 4U);
}

TEST(Header, OfAMatrixMayStandBehindACommentMarkOrBeLacking) {
  const std::string lines = "otu1\t30\t57\t21\t39\notu2\t22\t53\t26\t46\n";
  const TextFile named(
      "#SampleID\tsite\n#q2:types\tcategorical\nd\tskin\na\tgut\nb\tskin\nc\tgut\n");
  const TextFile ordered("site\ngut\nskin\ngut\nskin\n");
  const auto expect_whole = [](const std::string& text, const TextFile& labels) {
    const Table table = table_in(text, {.transpose = true, .labels_file = labels.path()});
    EXPECT_EQ(feature_names(table), (Texts{"otu1", "otu2"}));
    EXPECT_THAT(table.labels(), ElementsAre(0, 1, 0, 1));
  };
  expect_whole("# From a biom file\n#OTU ID\ta\tb\tc\td\n" + lines, named);
  expect_whole("# From a biom file\n#OTU ID\ta\tb\tc\td\n" + lines, ordered);
  expect_whole(lines, ordered);
  expect_whole("taxon\t17\t4\t9\t12\n" + lines, TextFile("n,y\n4,q\n9,p\n12,q\n17,p\n"));
}

TEST(Header, IsSkippedWhereItComesAgain) {
  const std::string part = "a,b,y\n1,2,p\n3,4,q\n";
  EXPECT_EQ(table_in(part + part + "\xef\xbb\xbf" + part).row_count(), 6U);
  EXPECT_THAT(notes_on(part + part), HasSubstr("repeat the header were skipped, from line 4"));
  const std::string words =
      lines("sky,y", 9, [](int r) { return std::string(r % 2 ? "u,p" : "v,q"); });
  EXPECT_EQ(table_in(words + words).row_count(), 18U);
}

TEST(Declarations, OfOrangeGiveKindsAndRoles) {
  const std::string rows = "oak\t1\t5.5\t7\nelm\t2\t?\t8\noak\t1\t4.5\t9\n";
  for (const char* types : {"d\td\tc\tc", "oak elm\tdiscrete\tcontinuous\tstring"}) {
    const Table table =
        table_in(fmt::format("kind\tzone\tsize\tnote\n{}\nclass\t\t\tmeta\n{}", types, rows));
    EXPECT_EQ(table.classes(), (Texts{"elm", "oak"}));
    EXPECT_EQ(feature_names(table), (Texts{"zone", "size"}));
    EXPECT_EQ(table.features()[0].categories, (Texts{"1", "2"}));
    EXPECT_EQ(cells_of(table.features()[1]), (Texts{"5.5", "?", "4.5"}));
  }
  EXPECT_EQ(table_in("u\tv\nd\td\n\t\nx\tp\nz\tq\n").row_count(), 2U);
}

TEST(Declarations, AreNotSeenInLettersThatAreData) {
  EXPECT_EQ(table_in("p1,p2,y\nc,t,c\nc,c,c\nt,t,t\nc,t,c\n").row_count(), 4U);
  EXPECT_EQ(table_in("hue,y\ndark red,very high\nred,high\nblue,low\n").row_count(), 3U);
}

TEST(Declarations, OfQiimeGiveKinds) {
  const Table table = table_in(
      "sample-id\tplot\tph\tsite\n#q2:types\tcategorical\tnumeric\tcategorical\n"
      "a\t1\t6.5\tgut\nb\t2\t7\tskin\n");
  EXPECT_EQ(table.data().row_names, (Texts{"a", "b"}));
  EXPECT_EQ(table.features()[0].categories, (Texts{"1", "2"}));
  EXPECT_EQ(table.features()[1].kind, ColumnKind::numeric);
}

}  // namespace swarmsift
