#include "swarmsift/model.hpp"

#include <ostream>
#include <set>

#include "core/files.hpp"
#include "evaluate/calibration.hpp"
#include "evaluate/fitting.hpp"
#include "evaluate/rule_scores.hpp"
#include "models/codecs.hpp"
#include "swarmsift/version.hpp"

namespace swarmsift {
namespace {

// A model is written in the oldest format that can hold it.
constexpr int newest_model_format = 2;
constexpr double largest_score = 1e6;

std::vector<std::string> distinct_texts(const Json& list) {
  auto texts = list.get<std::vector<std::string>>();
  require(std::set(texts.begin(), texts.end()).size() == texts.size(), "a name is listed twice");
  return texts;
}

Json file_form_json(const FileForm& form) {
  return {{"columns", form.columns},     {"other_columns", form.other_columns},
          {"label", form.label},         {"positions", form.positions},
          {"has_units", form.has_units}, {"decimal_comma", form.decimal_mark == ','},
          {"missing", form.missing}};
}

FileForm read_file_form(const Json& json, std::size_t features) {
  FileForm form{.columns = count_in(json.at("columns")),
                .has_units = json.at("has_units"),
                .decimal_mark = json.at("decimal_comma").get<bool>() ? ',' : '.',
                .missing = json.at("missing").get<std::vector<std::string>>()};
  if (form.columns == 0) return form;
  form.other_columns = index_below(json.at("other_columns"), form.columns);
  form.label = index_below(json.at("label"), form.columns + 1);
  std::set<std::size_t> taken{0, form.label};
  for (const Json& position : list_at(json, "positions")) {
    form.positions.push_back(index_below(position, form.columns + 1));
    require(taken.insert(form.positions.back()).second, "a column has two uses");
  }
  require(form.positions.size() == features, "a feature has no position");
  return form;
}

void write_schema(const Schema& schema, Json& file) {
  file["label"] = schema.label_name;
  file["classes"] = schema.classes;
  if (schema.task() == Task::regression) file["task"] = "regression";
  file["features"] = Json::array();
  for (const Column& column : schema.features) {
    Json feature{{"name", column.name}, {"kind", name_of(column.kind)}};
    if (column.kind == ColumnKind::categorical) feature["categories"] = column.categories;
    file["features"].push_back(std::move(feature));
  }
  const FileForm& form = schema.file_form;
  if (form.columns > 0 || !form.missing.empty()) file["file_form"] = file_form_json(form);
}

Schema read_schema(const Json& file) {
  Schema schema{.label_name = file.at("label"), .classes = distinct_texts(file.at("classes"))};
  require(schema.classes.empty() == (file.value("task", "") == "regression"),
          "its classes do not suit its task");
  std::set<std::string> names;
  for (const Json& feature : list_at(file, "features")) {
    Column column{.name = feature.at("name"), .kind = named_value<ColumnKind>(feature.at("kind"))};
    require(names.insert(column.name).second, "a feature is listed twice");
    if (column.kind == ColumnKind::categorical)
      column.categories = distinct_texts(feature.at("categories"));
    schema.features.push_back(std::move(column));
  }
  if (file.contains("file_form"))
    schema.file_form = read_file_form(file.at("file_form"), schema.features.size());
  return schema;
}

Model read_decisions(const Json& file) {
  require(file.contains("model"), "it has no 'model' key, which files from --model have");
  const std::string kind = file.at("model");
  if (kind == "fuzzy") return read_fuzzy_model(file, read_schema(file));
  if (kind == "rules") return read_rule_model(file, read_schema(file));
  if (kind == "svm" || kind == "linear" || kind == "knn")
    return read_estimator_model(file, read_schema(file));
  throw Damaged("its kind of model is unknown");
}

std::vector<double> number_for_each_class(const Json& list, const Schema& schema) {
  std::vector<double> numbers = finite_numbers(list);
  require(numbers.size() == schema.classes.size() &&
              std::ranges::all_of(numbers,
                                  [](double number) { return std::abs(number) < largest_score; }),
          "its probabilities do not match its classes");
  return numbers;
}

template <class Kind>
void write_probabilities(const Kind& model, Json& file) {
  if (!model.calibration) return;
  file["calibration"] = calibration_json(*model.calibration);
  if constexpr (requires { model.class_scores; }) file["class_scores"] = model.class_scores;
}

template <class Kind>
void read_probabilities(const Json& file, Kind& model) {
  if (!file.contains("calibration")) return;
  model.calibration = read_calibration(file["calibration"], model.schema);
  if constexpr (requires { model.class_scores; }) {
    for (const Json& list : list_at(file, "class_scores"))
      model.class_scores.push_back(number_for_each_class(list, model.schema));
    require(model.class_scores.size() == model.rules.size() + 1, "a rule has no scores");
  }
}

Model read_model(const Json& file) {
  Model model = read_decisions(file);
  std::visit([&](auto& kind) { read_probabilities(file, kind); }, model);
  return model;
}

Explanation explain(const EstimatorModel& /*model*/, const Table& /*table*/) {
  throw InputError(
      "this model has no rules to name. Drop --explain, or use a model from `rules` or `fuzzy`.");
}

Predictions scores_by(const EstimatorModel& model, const Table& table) {
  return apply_model(model, table, true);
}

template <class AnyRuleModel>
Predictions scores_by(const AnyRuleModel& model, const Table& table) {
  if (model.class_scores.size() != model.rules.size() + 1)
    throw InputError("the model lacks its rules' scores.");
  return predictions_by_rule(rule_labels(model), model.class_scores,
                             explain(model, table).deciding);
}

}  // namespace

Json calibration_json(const Calibration& calibration) {
  return {{"slope", calibration.slope}, {"biases", calibration.biases}};
}

Calibration read_calibration(const Json& json, const Schema& schema) {
  Calibration calibration{finite_number(json.at("slope"))};
  require(std::abs(calibration.slope) < largest_score && !schema.classes.empty(),
          "its calibration is out of range");
  if (!list_at(json, "biases").empty())
    calibration.biases = number_for_each_class(json["biases"], schema);
  return calibration;
}

const Schema& schema_of(const Model& model) {
  return std::visit([](const auto& kind) -> const Schema& { return kind.schema; }, model);
}

Labels predict(const Model& model, const Table& table) {
  return std::visit([&](const auto& kind) { return predict(kind, table); }, model);
}

std::vector<double> predict_values(const Model& model, const Table& table) {
  if (schema_of(model).task() != Task::regression)
    throw InputError("this model predicts classes, not numbers. Call predict.");
  return apply_model(std::get<EstimatorModel>(model), table, false).values;
}

std::vector<double> predict_probabilities(const Model& model, const Table& table) {
  if (schema_of(model).task() == Task::regression)
    throw InputError("this model predicts numbers, which have no probabilities.");
  return std::visit(
      [&](const auto& kind) {
        if (!kind.calibration) {
          throw InputError(
              "this model was made without calibrated probabilities. Make it again, without "
              "--no-calibrate and with enough time.");
        }
        Predictions said = scores_by(kind, table);
        calibrate(said, *kind.calibration, kind.schema.classes.size());
        return std::move(said.probabilities);
      },
      model);
}

Explanation explain(const Model& model, const Table& table) {
  return std::visit([&](const auto& kind) { return explain(kind, table); }, model);
}

std::string model_to_json(const Model& model) {
  Json file{{"format_version", 1}, {"model", nullptr}, {"version", version()}};
  write_schema(schema_of(model), file);
  std::visit(
      [&](const auto& kind) {
        write_model(kind, file);
        write_probabilities(kind, file);
      },
      model);
  return to_text(file, -1);
}

Model model_from_json(const std::string& text, const std::string& source) {
  const Json file = parse_stored(text, source, "model", newest_model_format);
  try {
    return read_model(file);
  } catch (const Json::exception& error) {
    throw damaged_file(source, "model", error);
  } catch (const Damaged& error) {
    throw damaged_file(source, "model", error);
  }
}

void save_model(const Model& model, const std::string& path) {
  write_file(path, [&](std::ostream& out) { out << model_to_json(model); });
}

Model load_model(const std::string& path) { return model_from_json(read_file(path), path); }

}  // namespace swarmsift
