#include "reduce/greedy.hpp"

#include <algorithm>
#include <numeric>
#include <span>

namespace swarmsift {
namespace {

using Objects = std::vector<std::uint32_t>;

/// The equivalence classes that still hold several decisions. Only they can gain from another
/// attribute (Qian et al., 2010). Within each, objects with one decision stand together.
class MixedClasses {
 public:
  MixedClasses(const DecisionTable& table, const Subset& attributes) : table_(table) {
    Objects objects(table.object_count());
    std::iota(objects.begin(), objects.end(), 0U);
    const std::vector<std::uint32_t> first = table.partition(attributes);
    std::vector<bool> mixed(first.size());
    for (const std::uint32_t object : objects) {
      if (table.decision(object) != table.decision(first[object])) mixed[first[object]] = true;
    }
    std::erase_if(objects, [&](std::uint32_t object) { return !mixed[first[object]]; });
    std::ranges::stable_sort(objects, {}, [&](std::uint32_t one) { return table.decision(one); });
    keep_mixed(objects, [&](std::uint32_t object) { return first[object]; });
  }

  std::size_t size() const { return starts_.size() - 1; }
  std::span<const std::uint32_t> operator[](std::size_t index) const {
    return {objects_.data() + starts_[index], objects_.data() + starts_[index + 1]};
  }

  void split_by(std::uint32_t attribute) {
    Objects objects = std::exchange(objects_, {});
    const std::vector<std::size_t> starts = std::exchange(starts_, {0});
    for (std::size_t index = 0; index + 1 < starts.size(); ++index) {
      keep_mixed({objects.data() + starts[index], objects.data() + starts[index + 1]},
                 [&](std::uint32_t object) { return table_.value(object, attribute); });
    }
  }

 private:
  template <class Key>
  void keep_mixed(std::span<std::uint32_t> objects, const Key& key) {
    std::ranges::stable_sort(objects, {}, key);
    for (auto begin = objects.begin(); begin != objects.end();) {
      const auto end = std::find_if(begin, objects.end(),
                                    [&](std::uint32_t one) { return key(one) != key(*begin); });
      if (table_.decision(*begin) != table_.decision(*(end - 1))) {
        objects_.insert(objects_.end(), begin, end);
        starts_.push_back(objects_.size());
      }
      begin = end;
    }
  }

  const DecisionTable& table_;
  Objects objects_;
  std::vector<std::size_t> starts_{0};
};

/// What splitting the mixed classes by one attribute would do.
struct Gain {
  std::size_t positive_rows = 0;
  std::size_t conflicts_left = 0;

  bool beats(const Gain& other) const {
    return positive_rows != other.positive_rows ? positive_rows > other.positive_rows
                                                : conflicts_left < other.conflicts_left;
  }
};

/// The objects of one class that share a value.
struct Part {
  std::uint32_t objects = 0;
  /// Those whose decision is not the latest one.
  std::uint32_t others = 0;
  std::uint32_t decision = 0;
  std::uint32_t rows = 0;
};

/// `parts` has an entry for each value, which is empty before and after.
void add_gain(const DecisionTable& table, std::span<const std::uint32_t> objects,
              std::uint32_t attribute, std::vector<Part>& parts, Gain& gain) {
  std::size_t conflicts = 0;
  for (const std::uint32_t object : objects) {
    Part& part = parts[table.value(object, attribute)];
    part.others = part.decision == table.decision(object) ? part.others : part.objects;
    part.decision = table.decision(object);
    part.rows += table.weight(object);
    ++part.objects;
    conflicts += part.others;
  }
  gain.conflicts_left += conflicts;
  const auto collect = [&](Part& part) {
    if (part.others == 0 && part.decision != DecisionTable::boundary) {
      gain.positive_rows += part.rows;
    }
    part = {};
  };
  if (table.levels(attribute) < objects.size()) {
    std::for_each_n(parts.begin(), table.levels(attribute), collect);
  } else {
    for (const std::uint32_t object : objects) collect(parts[table.value(object, attribute)]);
  }
}

std::uint32_t best_addition(const DecisionTable& table, const MixedClasses& classes,
                            const Subset& chosen, const Allowance& allowance) {
  Subset open;
  std::ranges::set_difference(table.all_attributes(), chosen, std::back_inserter(open));
  std::uint32_t most_levels = 0;
  for (const std::uint32_t attribute : open) {
    most_levels = std::max(most_levels, table.levels(attribute));
  }
  std::vector<Part> parts(most_levels);
  std::vector<Gain> gains(open.size());
  for (std::size_t index = 0; index < classes.size(); ++index) {
    for (std::size_t i = 0; i < open.size(); ++i) {
      allowance.throw_if_cancelled();
      add_gain(table, classes[index], open[i], parts, gains[i]);
    }
  }
  return open[std::ranges::min_element(gains, &Gain::beats) - gains.begin()];
}

Subset without(Subset attributes, std::uint32_t attribute) {
  std::erase(attributes, attribute);
  return attributes;
}

}  // namespace

Subset complete(const DecisionTable& table, Subset attributes, const Allowance& allowance) {
  MixedClasses classes(table, attributes);
  while (classes.size() > 0) {
    const std::uint32_t attribute = best_addition(table, classes, attributes, allowance);
    attributes.insert(std::ranges::lower_bound(attributes, attribute), attribute);
    classes.split_by(attribute);
  }
  return attributes;
}

Subset prune(const DecisionTable& table, Subset attributes, const Allowance& allowance) {
  // An attribute that cannot go now cannot go from a smaller subset either, so one pass is enough.
  // Runs of attributes are tried together for as long as they go.
  std::size_t run = 1;
  for (std::size_t kept = 0; kept < attributes.size();) {
    allowance.throw_if_cancelled();
    run = std::min(run, attributes.size() - kept);
    Subset fewer(attributes.begin(), attributes.begin() + kept);
    fewer.insert(fewer.end(), attributes.begin() + kept + run, attributes.end());
    if (table.suffices(fewer)) {
      attributes = std::move(fewer);
      run *= 2;
    } else if (run > 1) {
      run /= 2;
    } else {
      ++kept;
    }
  }
  return attributes;
}

Subset core_of(const DecisionTable& table, const Subset& reduct, const Allowance& allowance) {
  Subset core;
  for (const std::uint32_t attribute : reduct) {
    allowance.throw_if_cancelled();
    if (!table.suffices(without(table.all_attributes(), attribute))) core.push_back(attribute);
  }
  return core;
}

}  // namespace swarmsift
