// The four test functions, as an example of a problem of one's own. It takes three things: a struct
// that scores a candidate, a call of `minimize`, and a line that lets other ranks unpack it.

#include "jobs/minimize/test_functions.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "swarmsift/minimize.hpp"
#include "swarmsift/problem.hpp"

namespace swarmsift {
namespace {

/// Beyond this, the product in Schwefel's function overflows.
constexpr std::size_t most_schwefel_dimensions = 300;

// 1 − cos(2πx), without the cancellation that would turn small values into 0.
double ripple(double x) { return 2 * std::pow(std::sin(std::numbers::pi * x), 2); }

double sphere(const Point& point) {
  double sum = 0;
  for (const double x : point) sum += x * x;
  return sum;
}

// Schwefel's problem 2.22: Σ|x| + Π|x|.
double schwefel(const Point& point) {
  double sum = 0;
  double product = 1;
  for (const double x : point) {
    sum += std::abs(x);
    product *= std::abs(x);
  }
  return sum + product;
}

// Σ(x² − 10·cos(2πx) + 10)
double rastrigin(const Point& point) {
  double sum = 0;
  for (const double x : point) sum += x * x + 10 * ripple(x);
  return sum;
}

// 20 − 20·exp(−0.2·√(mean x²)) + e − exp(mean cos(2πx))
double ackley(const Point& point) {
  const auto count = static_cast<double>(point.size());
  double ripples = 0;
  for (const double x : point) ripples += ripple(x);
  return -20 * std::expm1(-0.2 * std::sqrt(sphere(point) / count)) -
         std::numbers::e * std::expm1(-ripples / count);
}

struct Formula {
  double (*value)(const Point&);
  /// Each coordinate lies within this of 0.
  double reach;
};

Formula formula_of(TestFunction function) {
  switch (function) {
    case TestFunction::sphere:
      return {sphere, 100};
    case TestFunction::schwefel:
      return {schwefel, 10};
    case TestFunction::rastrigin:
      return {rastrigin, 5.12};
    case TestFunction::ackley:
      return {ackley, 32};
  }
  throw std::invalid_argument("unknown test function");
}

struct TestProblem {
  static constexpr std::string_view name = "test function";
  static constexpr bool cached = false;
  using Candidate = Point;
  using Score = double;

  TestFunction function = TestFunction::sphere;

  double evaluate(const Point& x, const Allowance& /*allowance*/) const {
    return value_at(function, x);
  }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, function);
  }
};

}  // namespace

double value_at(TestFunction function, const Point& x) { return formula_of(function).value(x); }

Minimum minimize(TestFunction function, std::size_t dimensions, const MinimizeOptions& options,
                 const Runtime& runtime) {
  if (function == TestFunction::schwefel && dimensions > most_schwefel_dimensions) {
    throw InputError(fmt::format("schwefel overflows beyond {} dimensions. Use fewer.",
                                 most_schwefel_dimensions));
  }
  const double reach = formula_of(function).reach;
  return minimize(TestProblem{function}, Box(dimensions, {-reach, reach}), options, runtime);
}

void add_minimize_problems(Problems& problems) { problems.add<TestProblem>(); }

}  // namespace swarmsift
