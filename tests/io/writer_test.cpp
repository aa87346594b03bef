#include <random>
#include <sstream>

#include "files.hpp"
#include "io/csv_writer.hpp"

namespace swarmsift {

TEST(CsvCell, NeverGivesAFormula) {
  for (const std::string text : {"=1+1", "+A1", "-x", "@SUM(A1)", "\t=1"}) {
    EXPECT_EQ(csv_cell(text), "\"'" + text + "\"");
  }
  for (const std::string text : {"-1", "+1", "-2.5e3", "plain text"})
    EXPECT_EQ(csv_cell(text), text);
  EXPECT_EQ(csv_cell("a,\"b\""), "\"a,\"\"b\"\"\"");
}

TEST(WriteTable, IsReadBackAsTheSameTable) {
  const Texts awkward{"!x",  "\"", "#a", "'",    "'=x", "'a'", "-", "-x",
                      "=A1", "?",  "NA", "a\nb", "a,b", "a;b", "é"};
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 40; ++trial) {
    TableData data{
        .features = {{.name = awkward[trial % awkward.size()]},
                     {.name = "kind", .kind = ColumnKind::categorical, .categories = awkward}},
        .label_name = "class",
        .classes = {"-1", "=no"}};
    for (std::size_t row = 0; row < 2 * awkward.size(); ++row) {
      const double number = std::ldexp(static_cast<double>(random() >> 11) - 0x1p52,
                                       static_cast<int>(random() % 200) - 150);
      data.features[0].cells.push_back(random() % 8 == 0 ? missing_cell : number);
      data.features[1].cells.push_back(static_cast<double>((row + trial) % awkward.size()));
      data.labels.push_back(row % 2);
      if (trial % 2 == 0) data.row_names.push_back("=r" + std::to_string(row));
    }
    const Table table(std::move(data));
    std::ostringstream out;
    write_table(out, table, table.all_features());
    SCOPED_TRACE(out.str().substr(0, 100));
    const Table again = table_in(out.str());
    EXPECT_EQ(again.hash(), table.hash());
    EXPECT_EQ(again.data().row_names, table.data().row_names);
  }
}

}  // namespace swarmsift
