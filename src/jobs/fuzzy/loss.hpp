#pragma once

#include <cstdint>
#include <vector>

#include "jobs/fuzzy/coded_rows.hpp"

namespace swarmsift::fuzzy {

/// A rule's memberships, with its class and the certainty grade that follows from them. The rows
/// are tempered, or a rare class could only have narrow rules, which fit noise.
struct Vote {
  Vote(const CodedRows& rows, Memberships of_rows, std::uint32_t for_label);

  Memberships memberships;
  std::uint32_t label;
  float certainty;
};

/// For each row, the strength t of the strongest rule of its own class, and o of any other.
///
/// A row's loss is (o / (t + o))², a Brier score. Unlike a count of errors, it rewards wide margins
/// and ramps as soft as the classes' overlap. The default is a rule that applies fully everywhere.
class BrierLoss {
 public:
  BrierLoss(const CodedRows& rows, std::uint32_t default_label, double default_certainty);

  void add(const Vote& vote);
  /// The weighted sum over the rows.
  double loss() const;
  /// The weight of the rows that get a wrong class.
  double errors() const;
  double loss_with(const Vote& vote) const;
  /// How far each row's weighted loss would fall if a rule had these strengths.
  std::vector<float> gains(const Memberships& strengths, std::uint32_t label) const;

 private:
  const CodedRows* rows_;
  std::vector<float> own_;
  std::vector<float> other_;
};

}  // namespace swarmsift::fuzzy
