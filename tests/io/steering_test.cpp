// The task, and the columns of weights and times.

#include "files.hpp"
#include "io/feature_lists.hpp"
#include "swarmsift/random.hpp"

namespace swarmsift {
namespace {

template <class Label>
Task task_for(const std::string& name, Label label, const ReadOptions& options = {}) {
  return table_in(
             lines("a," + name, 2000,
                   [&](int r) { return std::to_string(r % 7) + "," + std::to_string(label(r)); }),
             options)
      .task();
}

TEST(Task, CodesAreClassesAndCountsAreNumbers) {
  Random random(1);
  const auto bell = [&](int /*row*/) {
    return static_cast<int>(std::clamp(30 + 9 * random.normal(), 10.0, 50.0));
  };
  const auto codes = [](int r) { return 1 + r % 40; };
  EXPECT_EQ(task_for("y", codes), Task::classification);
  EXPECT_EQ(task_for("y", [&](int /*row*/) { return random.below(100); }), Task::classification);
  EXPECT_EQ(task_for("y", [](int r) { return 101 + 13 * (r * r % 61); }), Task::classification);
  EXPECT_EQ(task_for("y", [](int r) { return 3 + r % 6; }), Task::classification);
  EXPECT_EQ(task_for("y", [](int r) { return 18 + r % 60; }), Task::regression);
  EXPECT_EQ(task_for("y", bell), Task::regression);
  EXPECT_EQ(task_for("y", [&](int /*row*/) { return random.normal(); }), Task::regression);
  EXPECT_EQ(task_for("class", bell), Task::classification);
  EXPECT_EQ(task_for("y", bell, {.task = Task::classification}), Task::classification);
  EXPECT_EQ(task_for("y", codes, {.task = Task::regression}), Task::regression);
}

TEST(Task, ANumberIsReadAsAFeatureWouldBeAndIsStated) {
  const std::string text = "a;y\n1;1.200,5\n2;-\n3;2,25\n4;NA\n5;7\n";
  EXPECT_THAT(table_in(text, {.task = Task::regression}).data().values,
              ElementsAre(1200.5, 2.25, 7));
  EXPECT_THAT(notes_on(text, {.task = Task::regression}),
              HasSubstr("'y' as a number (regression)"));
  EXPECT_THAT(refusal_of("a,y\n1,p\n2,q\n", {.task = Task::regression}), HasSubstr("holds words"));
  EXPECT_THAT(refusal_of("a,y\n1,2\n2,2\n", {.task = Task::regression}),
              HasSubstr("only one value"));
}

TEST(Weights, AreNoFeatureAndRowsOfZeroAreLeftOut) {
  const Table table = table_in("a,w,y\n1,2,p\n2,0,q\n3,1,q\n", {.weights = "w"});
  EXPECT_EQ(feature_names(table), Texts{"a"});
  EXPECT_THAT(table.data().weights, ElementsAre(2, 1));
  EXPECT_THAT(table.data().row_names, ElementsAre("1", "3"));
  EXPECT_THAT(refusal_of("a,w,y\n1,2,p\n2,-1,q\n", {.weights = "w"}),
              HasSubstr("line 3, column 'w'"));
  EXPECT_THAT(refusal_of("a,w,y\n1,,p\n2,1,q\n", {.weights = "w"}),
              HasSubstr("line 2, column 'w'"));
  EXPECT_THAT(refusal_of("a,w,y\n1,0,p\n2,0,q\n", {.weights = "w"}), HasSubstr("all zero"));
}

TEST(Weights, OnlySmallWholeOnesKeepTheirScale) {
  EXPECT_EQ(table_in("a,w,y\n1,3,p\n2,1,q\n", {.weights = "w"}).weight(0), 3);
  EXPECT_EQ(table_in("a,w,y\n1,3000,p\n2,1000,q\n", {.weights = "w"}).weight(0), 1.5);
  EXPECT_EQ(table_in("a,w,y\n1,0.75,p\n2,0.25,q\n", {.weights = "w"}).weight(0), 1.5);
}

TEST(Weights, AnArffFilesOwnCount) {
  const std::string head = "@relation r\n@attribute a real\n@attribute y {p,q}\n@data\n";
  EXPECT_THAT(table_in(head + "1,p\n2,q,{2.5}\n{0 3,1 q}, {4}\n4,p\n").data().weights,
              ElementsAre(1, 2.5, 4, 1));
  EXPECT_THAT(refusal_of(head + "1,p,{heavy}\n"), HasSubstr("line 5: the weight 'heavy'"));
}

std::string table_of_times(const Texts& times) {
  return lines("a;t;y", static_cast<int>(times.size()), [&](int r) {
    return std::to_string(r * r) + ";" + times[r] + (r % 2 == 0 ? ";p" : ";q");
  });
}

TEST(Times, AreInOrderHoweverTheyAreSpelt) {
  for (const Texts& ascending : std::vector<Texts>{
           {"-3", "2", "10"},
           {"2023-12-31", "2024-1-2", "2024-01-10"},
           {"2024-03-01T09:00:00Z", "2024-03-01T09:00:00.5Z", "2024-03-01T06:30:00-04:00"},
           {"31.12.2023", "2.1.2024", "1.2.2024"},
           {"2.1.2024", "1.2.2024", "3.2.2024"},
           {"12/31/23", "1/2/24 12:05 AM", "1/2/24 1:00 pm"},
           {"2/1/2024", "1/2/2024", "13/2/2024"},
           {"30-Dec-99", "Jan 5, 2000", "Tue, 1 FEBRUARY 2000"},
           {"2023Q4", "2024Q1", "2024-Q2"},
           {"2023-11", "2023-12", "2024-01"},
           {"9:05:00", "10:00:00", "23:59:59"}}) {
    const std::vector<double> times =
        table_in(table_of_times(ascending), {.time = "t"}).data().times;
    EXPECT_TRUE(times.size() == 3 && times[0] < times[1] && times[1] < times[2]) << ascending[0];
  }
}

TEST(Times, WhatIsAmbiguousOrNoTimeIsRefused) {
  EXPECT_THAT(refusal_of(table_of_times({"2/1/2024", "1/2/2024"}), {.time = "t"}),
              HasSubstr("the year first"));
  for (const Texts& times :
       std::vector<Texts>{{"20-01-31", "20-02-01"}, {"31-Jan", "01-Feb"}, {"01/31", "02/01"}})
    EXPECT_THAT(refusal_of(table_of_times(times), {.time = "t"}), HasSubstr("the year first"))
        << times[0];
  EXPECT_THAT(refusal_of(table_of_times({"2024-01-01", "soon"}), {.time = "t"}),
              HasSubstr("line 3, column 't'"));
  EXPECT_THAT(refusal_of(table_of_times({"2024-01-01", "2024-02-30"}), {.time = "t"}),
              HasSubstr("line 3"));
  EXPECT_THAT(refusal_of(table_of_times({"1", "", "3"}), {.time = "t"}), HasSubstr("line 3"));
}

TEST(PositiveClass, IsTheOneThatSaysYesElseTheRarer) {
  const auto positive = [](const std::string& common, const std::string& rare,
                           const ReadOptions& options = {}) {
    const Table table =
        table_in("a,y\n1," + common + "\n2," + common + "\n3," + rare + "\n", options);
    return table.classes()[table.positive_class()];
  };
  EXPECT_EQ(positive("1", "0"), "1");
  EXPECT_EQ(positive("Yes", "No"), "Yes");
  EXPECT_EQ(positive("ok", "fraud"), "fraud");
  EXPECT_EQ(positive("ok", "fraud", {.positive = "ok"}), "ok");
  EXPECT_THAT(refusal_of("a,y\n1,p\n2,q\n", {.positive = "r"}), HasSubstr("none of the classes"));
}

TEST(FeatureLists, AreReadWithOrWithoutAHeaderInAnyForm) {
  const Table table = table_in("age,Blood test,y\n1,2,p\n2,1,q\n");
  const std::map<std::string, double> expected{{"age", 0.5}, {"Blood test", 12}};
  for (const std::string text :
       {"feature,cost\nage,0.5\nBlood test,12\n", "age,0.5\n\"Blood test\",12",
        "\xEF\xBB\xBFName;Preis\r\nAGE;0,5\r\n;\r\nblood test;12\r\n"}) {
    EXPECT_EQ(read_feature_costs(TextFile(text).path(), table), expected) << text;
  }
  EXPECT_EQ(read_feature_groups(TextFile("feature,group\nage,1\nBlood test,\n").path(), table),
            (std::map<std::string, std::string>{{"age", "1"}}));
  const auto refusal_for = [&](const std::string& text) {
    return refusal([&] { read_feature_costs(TextFile(text).path(), table); });
  };
  EXPECT_THAT(refusal_for("aeg,1\nage,2\n"),
              HasSubstr("line 1, column 'feature': 'aeg' is no feature"));
  EXPECT_THAT(refusal_for("age,1\nage,2\n"), HasSubstr("listed twice"));
  EXPECT_THAT(refusal_for("age,-1\n"), HasSubstr("at least 0"));
}

}  // namespace
}  // namespace swarmsift
