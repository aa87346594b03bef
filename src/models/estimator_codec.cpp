#include <algorithm>

#include "estimators/machine.hpp"
#include "models/codecs.hpp"

namespace swarmsift {
namespace {

std::vector<std::uint32_t> indices_below(const Json& list, std::size_t limit) {
  std::vector<std::uint32_t> indices;
  for (const Json& index : list)
    indices.push_back(static_cast<std::uint32_t>(index_below(index, limit)));
  return indices;
}

std::vector<std::uint32_t> ascending_below(const Json& list, std::size_t limit) {
  std::vector<std::uint32_t> indices = indices_below(list, limit);
  require(
      std::adjacent_find(indices.begin(), indices.end(), std::greater_equal<>()) == indices.end(),
      "a list of positions does not ascend");
  return indices;
}

Json encoding_json(const Encoding& encoding) {
  if (encoding.kind == ColumnKind::categorical) return {{"levels", encoding.levels}};
  Json json{{"fill", encoding.fill}, {"offset", encoding.offset}, {"unit", encoding.unit}};
  if (!encoding.knots.empty()) json["knots"] = encoding.knots;
  return json;
}

Encoding read_encoding(const Json& json, const Column& column) {
  if (column.kind == ColumnKind::categorical) {
    return {.kind = column.kind,
            .levels = ascending_below(list_at(json, "levels"), column.categories.size())};
  }
  Encoding encoding{.fill = finite_number(json.at("fill")),
                    .offset = finite_number(json.at("offset")),
                    .unit = finite_number(json.at("unit"))};
  if (json.contains("knots")) encoding.knots = finite_numbers(json["knots"]);
  require(std::ranges::is_sorted(encoding.knots), "a feature's knots do not ascend");
  require(encoding.unit > 0, "a feature's unit is not above 0");
  return encoding;
}

Matrix read_rows(const Json& list, std::size_t width) {
  for (const Json& vector : list)
    require(vector.size() == width, "a stored row has the wrong length");
  Matrix vectors(list.size(), width);
  for (std::size_t row = 0; row < list.size(); ++row) {
    const std::vector<double> cells = finite_numbers(list[row]);
    for (std::size_t column = 0; column < width; ++column) vectors(row, column) = cells[column];
  }
  return vectors;
}

Json rows_json(const Matrix& cells) {
  std::vector<std::vector<double>> rows(cells.rows());
  for (std::size_t row = 0; row < cells.rows(); ++row) {
    for (std::size_t column = 0; column < cells.columns(); ++column)
      rows[row].push_back(cells(row, column));
  }
  return rows;
}

std::pair<std::string, Json> machine_json(const SupportVectorMachine& machine) {
  return {"svm",
          {{"kernel", name_of(machine.kernel)},
           {"gamma", machine.gamma},
           {"classes", machine.classes},
           {"support_counts", machine.support_counts},
           {"offsets", machine.offsets},
           {"coefficients", machine.coefficients},
           {"support_vectors", rows_json(machine.support_vectors)}}};
}

std::pair<std::string, Json> machine_json(const LinearMachine& machine) {
  return {"linear", {{"outputs", machine.outputs}}};
}

std::pair<std::string, Json> machine_json(const StoredNeighbours& machine) {
  const Target& target = machine.target;
  return {"knn",
          {{"neighbours", machine.neighbours},
           {"labels", target.is_numeric() ? Json(target.values()) : Json(target.labels())},
           {"weights", target.weights()},
           {"rows", rows_json(machine.rows)}}};
}

LinearMachine read_linear(const Json& json, std::size_t class_count, std::size_t width) {
  LinearMachine machine{.is_regression = class_count == 0};
  for (const Json& list : list_at(json, "outputs")) {
    machine.outputs.push_back(finite_numbers(list));
    require(list.size() == width + 1, "the coefficients do not match the features");
  }
  require(class_count != 1 && machine.outputs.size() == (class_count > 2 ? class_count : 1),
          "the coefficients do not match the classes");
  return machine;
}

StoredNeighbours read_neighbours(const Json& json, std::size_t class_count, std::size_t width) {
  const Json& labels = list_at(json, "labels");
  const std::vector<double> weights = finite_numbers(json.at("weights"));
  StoredNeighbours machine{read_rows(list_at(json, "rows"), width),
                           class_count == 0
                               ? Target::of_values(finite_numbers(labels), weights)
                               : Target(indices_below(labels, class_count), class_count, weights),
                           index_below(json.at("neighbours"), labels.size() + 1)};
  require(machine.neighbours > 0 && machine.rows.rows() == labels.size() &&
              (weights.empty() || weights.size() == labels.size()) &&
              std::ranges::all_of(weights, [](double weight) { return weight >= 0; }),
          "the neighbours' lists do not match");
  return machine;
}

SupportVectorMachine read_svm(const Json& svm, std::size_t class_count, std::size_t width) {
  const Json& vectors = list_at(svm, "support_vectors");
  SupportVectorMachine machine{
      .kernel = named_value<Kernel>(svm.at("kernel")),
      .gamma = finite_number(svm.at("gamma")),
      .classes = ascending_below(list_at(svm, "classes"), class_count),
      .support_counts = indices_below(list_at(svm, "support_counts"), vectors.size() + 1),
      .support_vectors = read_rows(vectors, width),
      .offsets = finite_numbers(svm.at("offsets")),
      .class_count = class_count};
  for (const Json& list : list_at(svm, "coefficients")) {
    machine.coefficients.push_back(finite_numbers(list));
    require(list.size() == vectors.size(), "the coefficients do not match the support vectors");
  }
  const std::size_t classes = machine.classes.size();
  std::size_t counted = 0;
  for (const std::uint32_t count : machine.support_counts) counted += count;
  require(machine.gamma > 0, "gamma is not above 0");
  if (class_count == 0) {
    require(machine.coefficients.size() == 1 && machine.offsets.size() == 1,
            "the SVM's lists do not suit a regression");
    return machine;
  }
  require(classes > 0 && machine.support_counts.size() == classes && counted == vectors.size() &&
              machine.coefficients.size() == classes - 1 &&
              machine.offsets.size() == classes * (classes - 1) / 2,
          "the SVM's lists do not match its classes");
  return machine;
}

}  // namespace

void write_model(const EstimatorModel& model, Json& file) {
  const auto& [encodings, machine, scale] = *model.fitted;
  auto [kind, json] = std::visit([](const auto& each) { return machine_json(each); }, machine.kind);
  file["model"] = kind;
  for (std::size_t f = 0; f < encodings.size(); ++f)
    file["features"][f].update(encoding_json(encodings[f]));
  // A reader of format 1 would ignore knots, and predict wrongly.
  const bool has_knots =
      std::ranges::any_of(encodings, [](const Encoding& each) { return !each.knots.empty(); });
  if (has_knots || kind != "svm" || model.schema.task() == Task::regression)
    file["format_version"] = 2;
  file[kind] = std::move(json);
  if (!scale.biases.empty()) file["score_scale"] = calibration_json(scale);
}

Model read_estimator_model(const Json& file, Schema schema) {
  require(!schema.features.empty(), "it has no features");
  FittedEstimator fitted;
  for (std::size_t f = 0; f < schema.features.size(); ++f) {
    fitted.encodings.push_back(read_encoding(file.at("features").at(f), schema.features[f]));
  }
  const std::string kind = file.at("model");
  const std::size_t classes = schema.classes.size();
  const std::size_t width = encoded_width(fitted.encodings);
  fitted.machine = kind == "svm"      ? Machine{read_svm(file.at(kind), classes, width)}
                   : kind == "linear" ? Machine{read_linear(file.at(kind), classes, width)}
                                      : Machine{read_neighbours(file.at(kind), classes, width)};
  if (file.contains("score_scale")) fitted.scale = read_calibration(file["score_scale"], schema);
  return EstimatorModel{std::move(schema),
                        std::make_shared<const FittedEstimator>(std::move(fitted))};
}

}  // namespace swarmsift
