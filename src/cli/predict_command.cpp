#include <algorithm>

#include "cli/command.hpp"
#include "cli/session.hpp"
#include "cli/table_options.hpp"
#include "core/machine.hpp"
#include "core/numbers.hpp"
#include "evaluate/metrics.hpp"
#include "io/csv_writer.hpp"
#include "jobs/report.hpp"
#include "swarmsift/model.hpp"

namespace swarmsift {
namespace {

Json predictions_json(const Table& table, const Model& model) {
  const Schema& schema = schema_of(model);
  const bool is_numeric = schema.task() == Task::regression;
  const Predictions said = is_numeric ? Predictions{.values = predict_values(model, table)}
                                      : Predictions{predict(model, table)};
  Json result{
      {"task", name_of(schema.task())},
      {"predictions", is_numeric ? Json(said.values) : Json(items_at(schema.classes, said.labels))},
      {"row_names", table.data().row_names}};
  View labelled{table, table.all_rows()};
  std::erase_if(labelled.rows, [&](std::uint32_t row) { return table.labels()[row] == no_label; });
  // A label column with none of the model's classes, or with one number, is a placeholder.
  const bool has_labels = is_numeric ? Target(labelled).deviation() > 0
                                     : std::ranges::any_of(table.labels(), [&](auto label) {
                                         return label < schema.classes.size();
                                       });
  const auto score = [&](Metric metric) {
    return has_labels ? Json(score_of(metric, Target(labelled), said.at(labelled.rows))) : Json();
  };
  result["labelled_rows"] = has_labels ? labelled.rows.size() : 0;
  result.update(is_numeric ? Json{{"r2", score(Metric::r2)},
                                  {"rmse", score(Metric::rmse)},
                                  {"mae", score(Metric::mae)}}
                           : Json{{"accuracy", score(Metric::accuracy)},
                                  {"balanced_accuracy", score(Metric::balanced_accuracy)}});
  return result;
}

void add_probabilities(const std::vector<double>& probabilities, const Schema& schema,
                       Json& result) {
  result["classes"] = schema.classes;
  Json& rows = result["probabilities"] = Json::array();
  for (auto first = probabilities.begin(); first != probabilities.end();
       first += std::ssize(schema.classes))
    rows.push_back(std::vector(first, first + std::ssize(schema.classes)));
}

// Rules are numbered from 1, as a result prints them, and the default is the last.
void add_explanation(const Explanation& explanation, Json& result) {
  result["rules"] = explanation.rules;
  Json& numbers = result["deciding_rules"] = Json::array();
  for (const std::uint32_t position : explanation.deciding) numbers.push_back(position + 1);
}

std::string predictions_csv(const Json& result) {
  const auto cell = [](const Json& text) { return csv_cell(text.get_ref<const std::string&>()); };
  const Json& names = result.at("row_names");
  const Json& predictions = result.at("predictions");
  const bool explained = result.contains("rules");
  std::string csv = names.empty() ? "prediction" : "row,prediction";
  for (const Json& name : result.value("classes", Json::array()))
    csv += "," + csv_cell("p_" + name.get<std::string>());
  csv += explained ? ",rule,reason\n" : "\n";
  for (std::size_t row = 0; row < predictions.size(); ++row) {
    if (!names.empty()) csv += cell(names[row]) + ",";
    csv += predictions[row].is_string() ? cell(predictions[row])
                                        : fmt::format("{}", number_in(predictions[row]));
    if (result.contains("probabilities")) {
      for (const Json& probability : result["probabilities"][row])
        csv += fmt::format(",{}", number_in(probability));
    }
    if (explained) {
      const std::size_t number = result.at("deciding_rules")[row];
      csv += fmt::format(",{},{}", number, cell(result.at("rules")[number - 1]));
    }
    csv += "\n";
  }
  return csv;
}

void note_marked_class(const Schema& schema, Session& session) {
  const auto marked = std::ranges::find_if(schema.classes, [](const std::string& name) {
    return csv_cell(name).starts_with("\"'") && !name.starts_with('\'');
  });
  if (marked == schema.classes.end()) return;
  session.note(
      fmt::format("Class '{}' has an apostrophe in front, or a spreadsheet would run or "
                  "misread it. --json gives names as they are.",
                  *marked));
}

void note_unlikely_predictions(const Json& result, Session& session) {
  std::size_t others = 0;
  for (std::size_t row = 0; row < result.at("predictions").size(); ++row) {
    const Json& shares = result.at("probabilities")[row];
    const auto likeliest = std::max_element(shares.begin(), shares.end()) - shares.begin();
    others += result.at("classes")[likeliest] != result.at("predictions")[row] ? 1 : 0;
  }
  if (20 * others <= result.at("predictions").size()) return;
  session.note(
      fmt::format("In {}, the prediction is not the likeliest class. It follows the model's "
                  "metric, which may favour rare classes.",
                  counted(others, "row")));
}

void note_scores(const Json& result, Session& session) {
  if (result.at("labelled_rows") == 0) return;
  if (result.contains("r2")) {
    return session.note(
        fmt::format("R² on the {}: {} (RMSE {}). That is too high if the model learnt from them.",
                    counted(result.at("labelled_rows"), "labelled row"),
                    ScoreFormat(Metric::r2).text(result["r2"]),
                    ScoreFormat(Metric::rmse).text(result["rmse"])));
  }
  session.note(
      fmt::format("Accuracy on the {}: {} (balanced accuracy {}). That is too high if the model "
                  "learnt from them.",
                  counted(result.at("labelled_rows"), "labelled row"),
                  percent(result.at("accuracy")), percent(result.at("balanced_accuracy"))));
}

class PredictCommand final : public Command {
 public:
  Help help() const override {
    return {"predict", "Apply a saved model to new rows, as CSV", "wine.json new-rows.csv"};
  }

  void declare(Options& options, Session& session) override {
    options.positional("MODEL", model_path_, "A file from --model");
    options.positional("FILE", path_,
                       "The new rows; columns are matched by name, and the label is optional");
    table_options_.declare(options, TableOptions::Use::predicting);
    session.declare_output();
    options.flag("--explain", explain_, "Add the number and the words of each row's deciding rule");
    options.flag("--probabilities", has_probabilities_, "Add a column p_CLASS for each class");
  }

  void run(Session& session) override {
    const Model model = load_model(model_path_);
    const Table table = table_options_.read_as(path_, schema_of(model), {}, session);
    const double start = now();
    Json result = predictions_json(table, model);
    if (has_probabilities_)
      add_probabilities(predict_probabilities(model, table), schema_of(model), result);
    if (explain_) add_explanation(explain(model, table), result);
    result["seconds"] = now() - start;
    session.identify("data", table);
    note_scores(result, session);
    if (has_probabilities_) note_unlikely_predictions(result, session);
    if (!session.wants_json()) note_marked_class(schema_of(model), session);
    session.finish(result, predictions_csv);
  }

 private:
  std::string model_path_;
  std::string path_;
  TableOptions table_options_;
  bool explain_ = false;
  bool has_probabilities_ = false;
};

}  // namespace

std::unique_ptr<Command> predict_command() { return std::make_unique<PredictCommand>(); }

}  // namespace swarmsift
