#include <algorithm>

#include "cli/command.hpp"
#include "cli/session.hpp"
#include "cli/table_options.hpp"
#include "core/machine.hpp"
#include "evaluate/metrics.hpp"
#include "io/csv_writer.hpp"
#include "jobs/report.hpp"
#include "swarmsift/model.hpp"

namespace swarmsift {
namespace {

Json predictions_json(const Table& table, const Labels& predicted, const Schema& schema) {
  Json result{{"predictions", Json::array()}, {"row_names", table.data().row_names}};
  View labelled{table};
  Predictions said;
  for (std::uint32_t row = 0; row < predicted.size(); ++row) {
    result["predictions"].push_back(table.classes()[predicted[row]]);
    if (table.labels()[row] == no_label) continue;
    labelled.rows.push_back(row);
    said.labels.push_back(predicted[row]);
  }
  // A label column with none of the model's classes is a placeholder.
  const bool has_labels = std::ranges::any_of(
      table.labels(), [&](auto label) { return label < schema.classes.size(); });
  const auto score = [&](Metric metric) {
    return has_labels ? Json(score_of(metric, Target(labelled), said)) : Json();
  };
  result["labelled_rows"] = has_labels ? labelled.rows.size() : 0;
  result["accuracy"] = score(Metric::accuracy);
  result["balanced_accuracy"] = score(Metric::balanced_accuracy);
  return result;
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
  csv += explained ? ",rule,reason\n" : "\n";
  for (std::size_t row = 0; row < predictions.size(); ++row) {
    if (!names.empty()) csv += cell(names[row]) + ",";
    csv += cell(predictions[row]);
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

void note_accuracy(const Json& result, Session& session) {
  if (result.at("accuracy").is_null()) return;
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
    table_options_.declare(options);
    session.declare_output();
    options.flag("--explain", explain_, "Add the number and the words of each row's deciding rule");
  }

  void run(Session& session) override {
    const Model model = load_model(model_path_);
    const Table table = table_options_.read_as(path_, schema_of(model), {}, session);
    const double start = now();
    Json result = predictions_json(table, predict(model, table), schema_of(model));
    if (explain_) add_explanation(explain(model, table), result);
    result["seconds"] = now() - start;
    session.identify("data", table);
    note_accuracy(result, session);
    if (!session.wants_json()) note_marked_class(schema_of(model), session);
    session.finish(result, predictions_csv);
  }

 private:
  std::string model_path_;
  std::string path_;
  TableOptions table_options_;
  bool explain_ = false;
};

}  // namespace

std::unique_ptr<Command> predict_command() { return std::make_unique<PredictCommand>(); }

}  // namespace swarmsift
