#include "jobs/reduce/greedy.hpp"

#include <algorithm>
#include <numeric>
#include <span>

namespace swarmsift {
namespace {

using Objects = std::vector<std::uint32_t>;

/// Stable. It counts where the keys are few, which they mostly are.
template <class Key>
void sort_by(std::span<std::uint32_t> objects, const Key& key) {
  if (objects.empty()) return;
  const std::size_t highest = key(std::ranges::max(objects, {}, key));
  if (highest > 4 * objects.size()) {
    std::ranges::stable_sort(objects, {}, key);
    return;
  }
  std::vector<std::uint32_t> next(highest + 2);
  for (const std::uint32_t object : objects) ++next[key(object) + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  const Objects unsorted(objects.begin(), objects.end());
  for (const std::uint32_t object : unsorted) objects[next[key(object)]++] = object;
}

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
    // The boundary wraps round to 0.
    sort_by(objects, [&](std::uint32_t object) { return table.decision(object) + 1U; });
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
    sort_by(objects, key);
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

/// Sums the gain of every attribute that is not yet chosen, class by class.
class Gains {
 public:
  Gains(const DecisionTable& table, const Subset& chosen, const MixedClasses& classes,
        const Allowance& allowance)
      : table_(table) {
    std::size_t parts = 0;
    for (std::uint32_t attribute = 0; attribute < table.attribute_count(); ++attribute) {
      if (std::ranges::binary_search(chosen, attribute)) continue;
      open_.push_back({attribute, table.place(attribute), parts});
      parts += table.levels(attribute);
    }
    parts_.resize(parts);
    for (std::size_t index = 0; index < classes.size(); ++index) {
      allowance.throw_if_cancelled();
      add(classes[index]);
    }
  }

  std::uint32_t best() const {
    return std::ranges::min_element(open_, &Gain::beats, &Open::gain)->attribute;
  }

  Subset leaving_fewest_conflicts(std::size_t count) {
    std::ranges::stable_sort(open_, {}, [](const Open& open) { return open.gain.conflicts_left; });
    Subset attributes(std::min(count, open_.size()));
    for (std::size_t i = 0; i < attributes.size(); ++i) attributes[i] = open_[i].attribute;
    std::ranges::sort(attributes);
    return attributes;
  }

 private:
  struct Open {
    std::uint32_t attribute = 0;
    DecisionTable::Place place;
    std::size_t first_part = 0;
    Gain gain;
  };
  /// The objects of one class that share a value.
  struct Part {
    std::uint64_t conflicts = 0;
    std::uint32_t objects = 0;
    /// Those whose decision is not the latest one.
    std::uint32_t others = 0;
    std::uint32_t decision = 0;
    std::uint32_t rows = 0;
  };

  std::uint32_t settled_rows(std::uint32_t object) const {
    return table_.decision(object) == DecisionTable::boundary ? 0 : table_.weight(object);
  }

  void add(std::span<const std::uint32_t> objects) {
    if (objects.size() == 2) return add_pair(objects[0], objects[1]);
    for (const std::uint32_t object : objects) count(object);
    for (Open& open : open_) {
      Part* const parts = &parts_[open.first_part];
      if (open.place.levels <= objects.size()) {
        for (std::uint32_t value = 0; value < open.place.levels; ++value) {
          collect(parts[value], open.gain);
        }
      } else {
        for (const std::uint32_t object : objects) {
          collect(parts[open.place.value_in(table_.words(object))], open.gain);
        }
      }
    }
  }

  void count(std::uint32_t object) {
    const std::uint64_t* const words = table_.words(object);
    const std::uint32_t decision = table_.decision(object);
    const std::uint32_t rows = settled_rows(object);
    Part* const parts = parts_.data();
    for (const Open& open : open_) {
      Part& part = parts[open.first_part + open.place.value_in(words)];
      part.others = std::max(part.others, part.objects * (part.decision != decision ? 1U : 0U));
      part.decision = decision;
      part.conflicts += part.others;
      part.rows += rows;
      ++part.objects;
    }
  }

  static void collect(Part& part, Gain& gain) {
    gain.positive_rows += part.rows * (part.others == 0 ? 1U : 0U);
    gain.conflicts_left += part.conflicts;
    part = {};
  }

  // Most mixed classes of the later steps are pairs.
  void add_pair(std::uint32_t one, std::uint32_t other) {
    const std::size_t rows = settled_rows(one) + settled_rows(other);
    const std::uint64_t* const first = table_.words(one);
    const std::uint64_t* const second = table_.words(other);
    for (Open& open : open_) {
      const std::size_t parted = open.place.value_in(first) != open.place.value_in(second) ? 1 : 0;
      open.gain.positive_rows += parted * rows;
      open.gain.conflicts_left += 1 - parted;
    }
  }

  const DecisionTable& table_;
  std::vector<Open> open_;
  std::vector<Part> parts_;
};

Subset without(Subset attributes, std::uint32_t attribute) {
  std::erase(attributes, attribute);
  return attributes;
}

}  // namespace

Subset complete(const DecisionTable& table, Subset attributes, const Allowance& allowance) {
  MixedClasses classes(table, attributes);
  while (classes.size() > 0) {
    const std::uint32_t attribute = Gains(table, attributes, classes, allowance).best();
    attributes.insert(std::ranges::lower_bound(attributes, attribute), attribute);
    classes.split_by(attribute);
  }
  return attributes;
}

Subset most_discerning(const DecisionTable& table, const Subset& chosen, std::size_t count,
                       const Allowance& allowance) {
  return Gains(table, chosen, MixedClasses(table, chosen), allowance)
      .leaving_fewest_conflicts(count);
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
