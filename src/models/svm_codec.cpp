#include <algorithm>

#include "estimators/svm/svm.hpp"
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

Matrix read_support_vectors(const Json& list, std::size_t width) {
  for (const Json& vector : list)
    require(vector.size() == width, "a support vector has the wrong length");
  Matrix vectors(list.size(), width);
  for (std::size_t row = 0; row < list.size(); ++row) {
    const std::vector<double> cells = finite_numbers(list[row]);
    for (std::size_t column = 0; column < width; ++column) vectors(row, column) = cells[column];
  }
  return vectors;
}

SupportVectorMachine read_machine(const Json& svm, std::size_t class_count, std::size_t width) {
  const Json& vectors = list_at(svm, "support_vectors");
  SupportVectorMachine machine{
      .kernel = named_value<Kernel>(svm.at("kernel")),
      .gamma = finite_number(svm.at("gamma")),
      .classes = ascending_below(list_at(svm, "classes"), class_count),
      .support_counts = indices_below(list_at(svm, "support_counts"), vectors.size() + 1),
      .support_vectors = read_support_vectors(vectors, width),
      .offsets = finite_numbers(svm.at("offsets"))};
  for (const Json& list : list_at(svm, "coefficients")) {
    machine.coefficients.push_back(finite_numbers(list));
    require(list.size() == vectors.size(), "the coefficients do not match the support vectors");
  }
  const std::size_t classes = machine.classes.size();
  std::size_t counted = 0;
  for (const std::uint32_t count : machine.support_counts) counted += count;
  require(machine.gamma > 0, "gamma is not above 0");
  require(classes > 0 && machine.support_counts.size() == classes && counted == vectors.size() &&
              machine.coefficients.size() == classes - 1 &&
              machine.offsets.size() == classes * (classes - 1) / 2,
          "the SVM's lists do not match its classes");
  return machine;
}

}  // namespace

void write_model(const SvmModel& model, Json& file) {
  const auto& [encodings, machine] = *model.classifier;
  file["model"] = "svm";
  for (std::size_t f = 0; f < encodings.size(); ++f)
    file["features"][f].update(encoding_json(encodings[f]));
  // A reader of format 1 would ignore knots, and predict wrongly.
  if (std::ranges::any_of(encodings, [](const Encoding& each) { return !each.knots.empty(); }))
    file["format_version"] = 2;
  const Matrix& cells = machine.support_vectors;
  std::vector<std::vector<double>> vectors(cells.rows());
  for (std::size_t row = 0; row < cells.rows(); ++row) {
    for (std::size_t column = 0; column < cells.columns(); ++column)
      vectors[row].push_back(cells(row, column));
  }
  file["svm"] = {{"kernel", name_of(machine.kernel)}, {"gamma", machine.gamma},
                 {"classes", machine.classes},        {"support_counts", machine.support_counts},
                 {"offsets", machine.offsets},        {"coefficients", machine.coefficients},
                 {"support_vectors", vectors}};
}

Model read_svm_model(const Json& file, Schema schema) {
  require(!schema.features.empty(), "it has no features");
  SvmClassifier classifier;
  for (std::size_t f = 0; f < schema.features.size(); ++f) {
    classifier.encodings.push_back(read_encoding(file.at("features").at(f), schema.features[f]));
  }
  classifier.machine =
      read_machine(file.at("svm"), schema.classes.size(), encoded_width(classifier.encodings));
  return SvmModel{std::move(schema), std::make_shared<const SvmClassifier>(std::move(classifier))};
}

}  // namespace swarmsift
