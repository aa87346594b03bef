#include "files.hpp"
#include "io/limits.hpp"

namespace swarmsift {

TEST(Refusals, SayWhatTheFileIs) {
  EXPECT_THAT(refusal([] { read_table("data/none.csv"); }), HasSubstr("no such file"));
  EXPECT_THAT(refusal([] { read_table("data"); }), HasSubstr("is a folder"));
  EXPECT_THAT(refusal_of(""), HasSubstr("is empty"));
  EXPECT_THAT(refusal_of("a,b,c\n"), HasSubstr("no rows"));
  EXPECT_THAT(refusal_of("PK\x03\x04...."), HasSubstr("damaged"));
  EXPECT_THAT(refusal_of("\xd0\xcf\x11\xe0"), HasSubstr("Save the sheet as .xlsx"));
  EXPECT_THAT(refusal_of("PAR1\x15"), HasSubstr("pandas.read_parquet(\"/proc/self/fd/"));
  EXPECT_THAT(refusal_of("MATLAB 5.0 MAT-file"), HasSubstr("scipy.io.loadmat("));
  EXPECT_THAT(refusal_of("\x89PNG\r\n"), HasSubstr("image"));
  EXPECT_THAT(refusal_of("[{\"a\": 1}]"), HasSubstr("JSON"));
  EXPECT_THAT(refusal_of(std::string(100, '\x01')), HasSubstr("binary"));
  EXPECT_THAT(refusal_of("a\n1\n2\n"), HasSubstr("only one column"));
  EXPECT_THAT(refusal_of("id,y\n1,p\n2,q\n"), HasSubstr("no feature is left; left out 'id'"));
}

TEST(Refusals, NameTheLineOfARaggedRow) {
  EXPECT_THAT(refusal_of("a,b,y\n1,2,p\n3,4,q,7\n5,6,p,8\n"), HasSubstr("line 3: 4 cells"));
  EXPECT_THAT(refusal_of("a,b,y\n1,2,p\n\n3,q\n4,5,q\n"),
              HasSubstr("line 4: 2 cells, but the header has 3"));
  EXPECT_THAT(refusal_of("a,b,y\r\n1,\"2\r\n\",p\r\n3,4,5,q\r\n4,5,q\r\n5,6,p\r\n"),
              HasSubstr("line 4: 4 cells"));
  EXPECT_THAT(refusal_of("a,b,y\n1,2,p\n3,4,q\n5"), HasSubstr("line 4: 1 cell"));
  EXPECT_THAT(refusal_of("a,b,y\n1,2,p\n3,\"4,q\n5,6,p\n"),
              HasSubstr("line 3: a quote is left open"));
  EXPECT_THAT(refusal_of("a,\"b,y\n1,2,p\n3,4,q\n"), HasSubstr("line 1: a quote is left open"));
}

TEST(Refusals, NameTheLineOfAFaultInArffOrLibsvm) {
  const std::string header = "@relation r\n@attribute a real\n@attribute y {p,q}\n@data\n1,p\n";
  for (const char* row : {"2,r", "2", "2,q,3", "x,q", "{2 1}", "{0 1,0 2}", "{0 1", "2,'q"}) {
    EXPECT_THAT(refusal_of(header + row), HasSubstr("line 6")) << row;
  }
  EXPECT_THAT(refusal_of("@relation r\n@attribute a real\n@inputs b\n"), HasSubstr("line 3: 'b'"));
  for (const char* row : {"2 1:1 1:2", "2 1:x", "2 1", "2,3 1:1", "2 99999999999:1"}) {
    EXPECT_THAT(refusal_of(std::string("1 1:1\n") + row), HasSubstr("line 2")) << row;
  }
}

TEST(Refusals, GiveTheSizeOfATableThatCannotFit) {
  const std::string text = lines("1 1:1", 99'999, [](int) { return std::string("2 4000000:1"); });
  EXPECT_THAT(refusal_of(text),
              HasSubstr("100000 rows by 4000001 columns needs at least 3201.3 GB"));
}

TEST(Refusals, StateTheLimitOnACell) {
  const std::string cell(reading::max_cell_bytes + 1, 'w');
  EXPECT_THAT(refusal_of("a,y\nw,p\n" + cell + ",q\n"), HasSubstr("line 3: past the limit"));
}

}  // namespace swarmsift
