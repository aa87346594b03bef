#include <gmock/gmock.h>

#include "support/pages.hpp"
#include "support/program.hpp"

namespace swarmsift::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::HasSubstr;

constexpr const char* hostile_file = "<script>\"&\x02.csv";

// A number and a category tell the class together, and every name would break a careless page.
std::string hostile_table() {
  std::string csv = "<script>,\"</svg>\"\"&amp;'\",a\x01\x1b\xEF\xBF\xBF]]>,<script>y\n";
  for (int row = 0; row < 90; ++row) {
    const int label = row % 3;
    csv += std::to_string((label == 0 ? 50.5 : 0.5) + row % 11) +
           (label == 1 || row % 6 == 0 ? ",<script>c," : ",<!--,") +
           (row % 10 == 0 ? "" : std::to_string(row % 7)) +
           std::array{",<script>\n", ",\"a\"\" onload=\"\"b\"\n", ",&温度\n"}.at(label);
  }
  return csv;
}

struct PageCase {
  std::string name;
  /// FILE stands for the table.
  std::string call;
  std::vector<std::string> figures;
};

void PrintTo(const PageCase& job, std::ostream* out) { *out << job.name; }

class EveryPage : public ::testing::TestWithParam<PageCase> {};

TEST_P(EveryPage, KeepsNamesAsTextAndIsTheSameFromASavedResult) {
  const Scratch scratch;
  std::string call = GetParam().call;
  const std::size_t table = call.find("FILE");
  if (table != std::string::npos) {
    call.replace(table, 4, "'" + scratch.write(hostile_file, hostile_table()) + "'");
  }
  const Outcome job = run_program(call + " --json --html " + scratch.path("fresh.html"));
  ASSERT_EQ(job.status, 0) << job.err;
  const std::string page = read_file(scratch.path("fresh.html"));
  expect_sound(page);
  EXPECT_EQ(page.find("<script"), std::string::npos);
  EXPECT_THAT(figure_titles(page), ::testing::IsSupersetOf(GetParam().figures));
  if (table != std::string::npos) {
    EXPECT_THAT(texts_of(page, "td"), Contains(HasSubstr("<script>\"&\\x02.csv")));
  }
  if (table != std::string::npos && GetParam().name != "scaling") {
    EXPECT_THAT(texts_of(page, "text"), Contains(HasSubstr("<script>")));
  }

  const Outcome again = run_program("report " + scratch.write("result.json", job.out) + " --html " +
                                    scratch.path("again.html"));
  EXPECT_EQ(again.out + again.err, "");
  EXPECT_TRUE(read_file(scratch.path("again.html")) == page);
}

INSTANTIATE_TEST_SUITE_P(
    , EveryPage,
    ::testing::Values(
        PageCase{"select",
                 "select FILE --seed 1 --evaluations 60",
                 {"Accuracy against size", "Convergence", "How often each feature was chosen",
                  "Confusion matrix"}},
        PageCase{"score", "score FILE --features '<script>'", {"The subsets, best first"}},
        PageCase{
            "tune", "tune FILE --seed 1 --evaluations 8", {"Confusion matrix", "Held-out score"}},
        PageCase{"reduce", "reduce FILE --seed 1", {"Confusion matrix"}},
        PageCase{"rules", "rules FILE --seed 1", {"Coverage of each rule", "Confusion matrix"}},
        PageCase{"fuzzy",
                 "fuzzy FILE --seed 1",
                 {"Terms of <script>", "Coverage of each rule", "Confusion matrix"}},
        PageCase{"inspect", "inspect FILE", {"Rows in each class", "Features with missing cells"}},
        PageCase{"minimize",
                 "minimize sphere --evaluations 300",
                 {"Convergence", "Spread of the swarm"}},
        PageCase{"scaling",
                 "study scaling FILE --processes 1,2 --repeats 1 --evaluations 30",
                 {"Speedup", "Efficiency", "Timeline of 2 workers"}},
        PageCase{
            "straggler",
            "study straggler --simulate-ms 1 --processes 4 --repeats 1 --evaluations 30",
            {"Speedup on 4 processes, with stragglers", "Timeline of 4 workers, 1 slowed 10×"}},
        PageCase{"compare",
                 "study compare select FILE --algorithms sfs,bpso --runs 2 --evaluations 20",
                 {"Score by table", "Size by table"}}),
    ::testing::PrintToStringParamName());

TEST(Report, PrintsTheTextOfTheJobAgain) {
  const std::string call = "rules data/iris.csv --seed 1 --quiet";
  const auto without_time = [](const std::string& text) {
    return text.substr(0, text.rfind(" in "));
  };
  const Scratch scratch;
  Json result = run_json(call);
  result.erase("notes");
  const Outcome again = run_program("report - <" + scratch.write("result", result.dump()));
  EXPECT_THAT(again.out, AllOf(HasSubstr("Held-out accuracy"), HasSubstr("seed 1.")));
  EXPECT_EQ(without_time(again.out), without_time(run_program(call).out));
}

TEST(Report, RefusesWhatIsNoResultAndLeavesThePageAlone) {
  const Scratch scratch;
  const std::string page = scratch.write("page.html", "kept");
  const std::string huge = scratch.write("huge.json", "");
  std::filesystem::resize_file(huge, 300U << 20U);
  expect_refusal("report data/iris.csv --html " + page, "is no swarmsift result");
  expect_refusal("report fuzz/seeds/model/rules.json --html " + page, "is a model");
  expect_refusal("report " + scratch.path("none.json") + " --html " + page, "cannot read");
  expect_refusal("report /dev/zero --html " + page, "device");
  expect_refusal("report " + huge + " --html " + page, "256 MiB");
  EXPECT_EQ(read_file(page), "kept");
}

TEST(Html, IsCheckedBeforeTheJobAndNeverReplacesAnInput) {
  const Scratch scratch;
  const std::string table = scratch.write("table.csv", read_file("data/iris.csv"));
  expect_refusal("select " + table + " --html " + table, "would overwrite");
  expect_refusal("report " + table + " --html " + table, "would overwrite");
  expect_refusal("select " + table + " --html " + scratch.path("no/folder.html"), "cannot write");
  EXPECT_EQ(read_file(table), read_file("data/iris.csv"));
}

// Both are sums of what the workers reported. A digit is within 1/18 of its share.
TEST(Html, TimelineAddsUpToEachWorkersBusyTime) {
  const Json rows = run_json(
      "study scaling --simulate-ms 2 --processes 2,3 --repeats 2 --evaluations 60 --schedule sync")
      ["rows"];
  EXPECT_FALSE(rows[0].contains("timeline"));
  const Json& timeline = rows[1].at("timeline");
  const Json& repeat = rows[1]["repeats"][1];
  ASSERT_EQ(timeline["busy"].size(), 3U);
  for (std::size_t worker = 0; worker < 3; ++worker) {
    double busy = 0;
    for (const char digit : timeline["busy"][worker].get<std::string>()) {
      busy += (digit - '0') / 9.0 * timeline["slice_seconds"].get<double>();
    }
    EXPECT_NEAR(busy, repeat["workers"][worker]["busy_seconds"].get<double>(),
                0.07 * repeat["seconds"].get<double>());
  }
}

}  // namespace
}  // namespace swarmsift::testing
