#include "jobs/inspect/job.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "jobs/job.hpp"

namespace swarmsift {
namespace {

Json column_facts(const Column& column) {
  const auto missing = std::count_if(column.cells.begin(), column.cells.end(), is_missing);
  Json facts{{"name", column.name}, {"kind", name_of(column.kind)}, {"missing", missing}};
  if (column.kind == ColumnKind::categorical) {
    facts["categories"] = column.categories;
    return facts;
  }
  // The wider type keeps a sum of large numbers finite.
  long double sum = 0;
  double low = missing_cell;
  double high = missing_cell;
  for (const double cell : column.cells) {
    if (is_missing(cell)) continue;
    sum += cell;
    if (is_missing(low) || cell < low) low = cell;
    if (is_missing(high) || cell > high) high = cell;
  }
  const auto filled = std::ssize(column.cells) - missing;
  facts["mean"] = filled > 0 ? Json(static_cast<double>(sum / filled)) : Json();
  facts["min"] = filled > 0 ? Json(low) : Json();
  facts["max"] = filled > 0 ? Json(high) : Json();
  return facts;
}

std::string values_in_words(const Json& column) {
  if (column.contains("categories")) {
    const auto categories = column.at("categories").get<std::vector<std::string>>();
    return listed(categories, 5);
  }
  if (column.at("mean").is_null()) return "";
  return fmt::format("{:g} to {:g}, mean {:.4g}", number_in(column.at("min")),
                     number_in(column.at("max")), number_in(column.at("mean")));
}

Figure plot_classes(const Json& result) {
  plot::Chart chart{.x = plot::Axis{"Rows", plot::Spacing::whole_numbers},
                    .series = {plot::Series()}};
  for (const auto& [name, count] : result.at("classes").items()) {
    chart.rows.push_back(name);
    chart.series[0].readings.push_back({number_in(count)});
  }
  return {"Rows in each class", "", chart};
}

Figure plot_missing(const Json& result) {
  plot::Chart chart{.x = plot::Axis{"Missing cells (% of the rows)"}, .series = {plot::Series()}};
  const double rows = number_in(result.at("rows"));
  std::multimap<std::size_t, std::string, std::greater<>> by_missing;
  for (const Json& column : result.at("columns")) {
    const std::size_t missing = count_in(column.at("missing"));
    if (missing > 0) by_missing.emplace(missing, column.at("name").get<std::string>());
  }
  for (const auto& [missing, name] : by_missing) {
    chart.rows.push_back(name);
    chart.series[0].readings.push_back({100 * static_cast<double>(missing) / rows});
  }
  return {"Features with missing cells", "", chart};
}

Document describe_inspect(const Json& result) {
  const std::size_t rows = count_in(result.at("rows"));
  Grid classes{.title = "Classes of " + result.at("label").get<std::string>(),
               .header = {"class", "rows", "share"}};
  for (const auto& [name, count] : result.at("classes").items()) {
    classes.rows.push_back(
        {name, count.dump(), percent(number_in(count) / static_cast<double>(rows))});
  }
  Grid features{.title = "Features", .header = {"name", "kind", "missing", "values"}};
  for (const Json& column : result.at("columns")) {
    features.rows.push_back({column.at("name"), column.at("kind"), column.at("missing").dump(),
                             values_in_words(column)});
  }
  Grid left_out{.title = "Left out", .header = {"name", "reason"}};
  for (const Json& column : result.at("left_out")) {
    left_out.rows.push_back({column.at("name"), column.at("reason")});
  }
  Paragraph lead{{fmt::format("{} and {} ({}).", counted(rows, "row"),
                              counted(features.rows.size(), "feature"),
                              result.at("form").get<std::string>())}};
  if (result.contains("label_values")) {
    lead.lines.push_back(fmt::format("The label, {}, is a number: {}. The task is regression.",
                                     result.at("label").get<std::string>(),
                                     values_in_words(result["label_values"])));
  }
  Document document{lead, plot_classes(result), plot_missing(result)};
  for (Grid* grid : {&classes, &features, &left_out}) {
    if (!grid->rows.empty()) document.emplace_back(std::move(*grid));
  }
  return document;
}

}  // namespace

Json inspect_json(const Inspection& inspection) {
  const Table& table = inspection.table;
  Json classes = Json::object();
  const std::vector<std::size_t> counts = Target({table, table.all_rows()}).class_counts();
  for (std::size_t k = 0; k < counts.size(); ++k) classes[table.classes()[k]] = counts[k];
  Json columns = Json::array();
  for (const Column& column : table.features()) columns.push_back(column_facts(column));
  Json left_out = Json::array();
  for (const auto& [name, reason] : inspection.left_out) {
    left_out.push_back({{"name", name}, {"reason", reason}});
  }
  Json result{
      {"rows", table.row_count()}, {"form", inspection.form}, {"label", table.data().label_name}};
  result["task"] = name_of(table.task());
  if (table.task() == Task::regression)
    result["label_values"] =
        column_facts({table.data().label_name, ColumnKind::numeric, table.data().values});
  result["classes"] = std::move(classes);
  result["left_out"] = std::move(left_out);
  result["columns"] = std::move(columns);
  return result;
}

JobKind inspect_job() {
  return {.help = {"inspect", "Show how a table was read", "data/vote.csv"},
          .title = "Table",
          .describe = describe_inspect};
}

}  // namespace swarmsift
