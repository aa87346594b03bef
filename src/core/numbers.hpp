#pragma once

#include <vector>

namespace swarmsift {

// Each gives 0 for too few values.

double mean_of(const std::vector<double>& values);
double median_of(std::vector<double> values);
/// The sample standard deviation.
double deviation_of(const std::vector<double>& values);

/// Rounds to so many significant digits. The result is exactly the number that they read back as.
double with_digits(double number, int digits);

}  // namespace swarmsift
