#pragma once

// Searches and problems as the runtime sees them: bytes, whatever their types. The templates in
// problem.hpp do the packing, so programs have no need of these names.

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "swarmsift/allowance.hpp"
#include "swarmsift/search.hpp"
#include "swarmsift/table.hpp"

namespace swarmsift::packed {

using Bytes = std::string;

struct Task {
  Bytes candidate;
  /// Empty if there is none.
  Bytes rival;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, candidate, rival);
  }
};

struct Answer {
  Bytes score;
  Verdict verdict = Verdict::none;
  /// The score as one number, for the trace.
  std::optional<double> value;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    fields(archive, score, verdict, value);
  }
};

struct Problem;
using Evaluator = std::function<Answer(const Task&, const Allowance&)>;
using Unpacker = Evaluator (*)(const Problem&);

struct Problem {
  std::string name;
  /// Holds tables by their hashes.
  Bytes bytes;
  std::vector<Table> tables;
  Unpacker unpack = nullptr;
  bool cached = true;
};

/// The score that a checkpoint holds under a problem's name and bytes and a candidate, or null.
using StoredScores = std::function<const Bytes*(std::string_view name, const Bytes& problem,
                                                const Bytes& candidate)>;

class Search {
 public:
  virtual ~Search() = default;
  virtual std::optional<std::pair<std::size_t, Task>> ask() = 0;
  virtual void tell(std::size_t ticket, const Bytes& score, Verdict verdict) = 0;
  virtual Verdict judge(const Bytes& score, const Bytes& rival) const = 0;
  virtual double progress() const = 0;
  virtual std::optional<Bytes> migrate(const Bytes& candidate, const StoredScores&) const = 0;
};

}  // namespace swarmsift::packed
