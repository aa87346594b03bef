#include "estimators/command/command.hpp"

#include <fmt/format.h>

#include <charconv>

#include "core/child.hpp"
#include "core/wording.hpp"
#include "estimators/machine.hpp"

namespace swarmsift {
namespace {

// A probability of 0 would have no logarithm, and a forest's 0 only means "under one tree in all".
constexpr double least_probability = 1e-4;
// The score of a class that is merely named. Calibration finds what that is worth.
constexpr float score_of_named_class = 2;

Child& child_of_this_thread(const std::string& command) {
  thread_local std::optional<Child> child;
  if (!child || child->command() != command) child.emplace(command);
  return *child;
}

/// The new rows follow the examples, and have no labels.
std::string request_for(const Examples& examples, const Matrix& new_rows, const Folds& folds) {
  const Target& target = examples.target;
  fmt::memory_buffer text;
  const auto out = std::back_inserter(text);
  const auto list = [&](std::string_view key, const auto& write) {
    fmt::format_to(out, ",\"{}\":[", key);
    for (std::size_t row = 0; row < folds.size(); ++row) {
      if (row > 0) text.push_back(',');
      row < target.size() || key == "x" || key == "folds" ? write(row)
                                                          : text.append(std::string_view("null"));
    }
    text.push_back(']');
  };
  fmt::format_to(out, "{{\"classes\":{}", target.class_count());
  list("x", [&](std::size_t row) {
    const Matrix& rows = row < target.size() ? examples.rows : new_rows;
    for (std::size_t c = 0; c < rows.columns(); ++c)
      fmt::format_to(out, "{}{:.9g}", c == 0 ? '[' : ',',
                     rows(row < target.size() ? row : row - target.size(), c));
    text.push_back(']');
  });
  list("y", [&](std::size_t row) {
    fmt::format_to(out, "{}", target.is_numeric() ? target.values()[row] : target.labels()[row]);
  });
  if (!target.weights().empty())
    list("weights", [&](std::size_t row) { fmt::format_to(out, "{}", target.weight(row)); });
  list("folds", [&](std::size_t row) {
    fmt::format_to(out, "{}", is_tested(folds[row]) ? folds[row] + 1 : 0);
  });
  text.append(std::string_view("}\n"));
  return fmt::to_string(text);
}

/// Nothing if the line holds anything but finite numbers, spaces, commas and brackets.
std::optional<std::vector<double>> numbers_in(std::string_view line) {
  std::vector<double> numbers;
  while (true) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t\r\n,[]"), line.size()));
    if (line.empty()) return numbers;
    const auto [end, error] = std::from_chars(line.begin(), line.end(), numbers.emplace_back());
    if (error != std::errc() || !(std::abs(numbers.back()) < 1e100)) return {};
    line = {end, line.end()};
  }
}

std::optional<Predictions> predictions_in(std::string_view line, std::size_t rows,
                                          std::size_t classes) {
  const std::optional<std::vector<double>> numbers = numbers_in(line);
  if (!numbers) return {};
  if (classes == 0)
    return numbers->size() == rows ? std::optional(Predictions{.values = *numbers}) : std::nullopt;
  std::vector<float> scores(rows * classes);
  const bool are_labels = numbers->size() == rows;
  if (!are_labels && numbers->size() != scores.size()) return {};
  for (std::size_t i = 0; i < numbers->size(); ++i) {
    const double number = (*numbers)[i];
    if (number < 0 ||
        (are_labels ? number >= static_cast<double>(classes) || number != std::floor(number)
                    : number > 1.001))
      return {};
    if (are_labels) {
      scores[i * classes + static_cast<std::size_t>(number)] = score_of_named_class;
    } else {
      scores[i] = static_cast<float>(std::log(number + least_probability));
    }
  }
  return Predictions::of_scores(std::move(scores), classes);
}

class CommandEstimator final : public Estimator {
 public:
  explicit CommandEstimator(std::string command) : command_(std::move(command)) {}

  Predictor fit(const Examples& examples, const Parameters& /*parameters*/,
                const Allowance& allowance) const override {
    return [this, &examples, &allowance](const Matrix& rows) {
      return ask(examples, rows, folds_for_new_rows(examples.target.size(), rows.rows()),
                 allowance);
    };
  }

  Machine train(const Examples& /*examples*/, const Parameters& /*parameters*/,
                const Allowance& /*allowance*/) const override {
    throw InputError(
        "a model file never names a command to run. Train your own model on the chosen features.");
  }

  Predictions cross_val_predict(const Examples& examples, const Parameters& /*parameters*/,
                                const Folds& folds, const Allowance& allowance) const override {
    return ask(examples, {}, folds, allowance);
  }

 private:
  Predictions ask(const Examples& examples, const Matrix& new_rows, const Folds& folds,
                  const Allowance& allowance) const {
    Child& child = child_of_this_thread(command_);
    const std::string answer = child.ask(request_for(examples, new_rows, folds), allowance);
    const std::size_t rows = tested_rows(folds).size();
    const std::size_t classes = examples.target.class_count();
    if (auto said = predictions_in(answer, rows, classes)) return std::move(*said);
    child.stop();
    throw InputError(fmt::format(
        "the command {} printed {}, but its answer must be one line with {} for each of {}. Send "
        "all "
        "else to standard error.",
        shown(command_), shown(answer.substr(0, answer.find('\n'))),
        classes == 0
            ? "a number"
            : fmt::format("a class from 0 to {}, or {} probabilities,", classes - 1, classes),
        counted(rows, "row")));
  }

  std::string command_;
};

}  // namespace

std::shared_ptr<const Estimator> command_estimator(std::string command) {
  words_of_command(command);
  return std::make_shared<CommandEstimator>(std::move(command));
}

}  // namespace swarmsift
