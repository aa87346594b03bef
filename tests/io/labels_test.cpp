#include "files.hpp"

namespace swarmsift {

TEST(Label, IsTheOneGivenElseDeclaredElseNamedElseLast) {
  const auto label_of = [](const std::string& header, const ReadOptions& options = {}) {
    return table_in(header + "\n1,2,3\n2,1,4\n", options).data().label_name;
  };
  EXPECT_EQ(label_of("a,b,c"), "c");
  EXPECT_EQ(label_of("a,b,c", {.ignore = {"c"}}), "b");
  EXPECT_EQ(label_of("a,Target,y"), "Target");
  EXPECT_EQ(label_of("a,class,c", {.label = "a"}), "a");
  EXPECT_EQ(label_of("a,class,c", {.label = "3"}), "c");
  EXPECT_EQ(label_of("@relation r\n@attribute a {1,2}\n@attribute b real\n@attribute class "
                     "real\n@outputs a\n@data"),
            "a");
  EXPECT_THAT(refusal_of("a,b\n1,2\n", {.label = "z"}), HasSubstr("--label names 'z'"));
}

TEST(Label, EqualNumbersAreOneClassAndLetterCasesTwo) {
  EXPECT_EQ(table_in("a,y\n1,1\n2,1.0\n3,+1\n4,10\n5,2\n").classes(), (Texts{"1", "2", "10"}));
  EXPECT_EQ(table_in("a,y\n1,hid\n2,hId\n").classes(), (Texts{"hId", "hid"}));
}

TEST(Label, RowsWithoutOneAreLeftOutWithANote) {
  const std::string text = "a,y\n1,p\n2,?\n3,q\n4,\n";
  EXPECT_THAT(table_in(text).features()[0].cells, ElementsAre(1, 3));
  EXPECT_THAT(notes_on(text), HasSubstr("2 rows with no label, the first in line 3"));
}

TEST(Label, OneClassIsRefused) {
  EXPECT_THAT(refusal_of("a,y\n1,p\n2,p\n"), HasSubstr("only one class, 'p'"));
}

TEST(Label, AContinuousLastColumnGetsANoteUnlessCalledCategorical) {
  const std::string text = lines(
      "kind,price", 30, [](int r) { return (r % 2 ? "p," : "q,") + std::to_string(r * 1.5); });
  EXPECT_EQ(table_in(text).task(), Task::regression);
  EXPECT_THAT(notes_on(text), HasSubstr("perhaps 'kind'"));
  EXPECT_EQ(table_in(text, {.categorical = {"price"}}).classes().size(), 30U);
  const auto many = [](int r) { return std::to_string(r % 7) + "," + std::to_string(r % 40); };
  EXPECT_EQ(table_in(lines("a,b", 400, many)).classes().size(), 40U);
}

TEST(SetAside, IsCategoricalAndNamedAsGiven) {
  const Table table = table_in("a,y,fold\n1,p,10\n2,q,9\n", {.set_aside = {"3"}});
  EXPECT_EQ(feature_names(table), Texts{"a"});
  EXPECT_EQ(table.set_aside("3").categories, (Texts{"9", "10"}));
  EXPECT_THAT(refusal_of("a,g,y\n1,u,p\n2,,q\n", {.set_aside = {"g"}}),
              HasSubstr("line 3, column 'g'"));
  EXPECT_THAT(refusal_of("a,y\n1,p\n2,q\n", {.label = "y", .set_aside = {"y"}}),
              HasSubstr("is the label"));
}

TEST(LabelsFile, GivesLabelsAndGroupsAndReportsUnmatchedSamples) {
  const TextFile labels("sample,status,patient\ns3,ill,u\ns1,well,v\ns9,ill,w\n");
  const ReadOptions options{
      .set_aside = {"patient"}, .transpose = true, .labels_file = labels.path()};
  const std::string matrix = "gene,s1,s2,s3\nTP53,1,2,3\nTP53,4,5,6\n";
  const Table table = table_in(matrix, options);
  EXPECT_EQ(feature_names(table), (Texts{"TP53", "TP53.1"}));
  EXPECT_EQ(table.data().row_names, (Texts{"s1", "s3"}));
  EXPECT_THAT(table.labels(), ElementsAre(1, 0));
  EXPECT_EQ(cells_of(table.set_aside("patient")), (Texts{"v", "u"}));
  EXPECT_THAT(notes_on(matrix, options), HasSubstr(": 's2'."));
  EXPECT_THAT(notes_on(matrix, options), HasSubstr(": 's9'."));
  EXPECT_THAT(refusal_of(matrix, {.labels_file = labels.path()}), HasSubstr("--transpose"));
}

TEST(LabelsFile, ASampleWithTwoLabelsIsRefused) {
  const TextFile labels("id,y\n1,p\n2,q\n1,q\n");
  EXPECT_THAT(refusal_of("id,a\n1,5\n2,6\n", {.labels_file = labels.path()}),
              HasSubstr("is also in line 2"));
}

TEST(LabelsFile, OneColumnIsJoinedByOrder) {
  const TextFile labels("1\n-1\n1\n");
  EXPECT_THAT(table_in("4 5\n6 2\n8 9\n", {.labels_file = labels.path()}).labels(),
              ElementsAre(1, 0, 1));
}

}  // namespace swarmsift
