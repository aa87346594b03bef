#include "jobs/reduce/proof.hpp"

#include <algorithm>
#include <bit>
#include <span>

namespace swarmsift {
namespace {

constexpr std::size_t pairs_examined = 256;
constexpr std::size_t sets_learnt = 16;
/// One object of a partition, in words of the branch and bound that take as long.
constexpr std::size_t work_per_object = 4;
constexpr std::uint64_t work_for_alternatives = 2'000'000;

/// A set of attributes, one bit for each.
using Words = std::vector<std::uint64_t>;
using WordSpan = std::span<const std::uint64_t>;

bool has(WordSpan set, std::uint32_t attribute) {
  return ((set[attribute / 64] >> (attribute % 64)) & 1U) != 0;
}

void flip(Words& set, std::uint32_t attribute) {
  set[attribute / 64] ^= std::uint64_t{1} << (attribute % 64);
}

std::size_t count_shared(WordSpan one, WordSpan other) {
  std::size_t count = 0;
  for (std::size_t w = 0; w < one.size(); ++w) count += std::popcount(one[w] & other[w]);
  return count;
}

bool meet(WordSpan one, WordSpan other) {
  for (std::size_t w = 0; w < one.size(); ++w) {
    if ((one[w] & other[w]) != 0) return true;
  }
  return false;
}

Subset shared_members(WordSpan one, WordSpan other) {
  Subset members;
  for (std::size_t w = 0; w < one.size(); ++w) {
    for (std::uint64_t bits = one[w] & other[w]; bits != 0; bits &= bits - 1) {
      members.push_back(static_cast<std::uint32_t>(64 * w + std::countr_zero(bits)));
    }
  }
  return members;
}

class ExactSearch {
 public:
  ExactSearch(const DecisionTable& table, const Subset& core, std::uint64_t work,
              const Allowance& allowance)
      : table_(table),
        allowance_(allowance),
        limit_(work),
        width_((table.attribute_count() + 63) / 64),
        chosen_(width_),
        allowed_(width_, UINT64_MAX),
        scratch_(width_) {
    for (const std::uint32_t attribute : core) flip(chosen_, attribute);
  }

  /// Subsets that suffice, of the core and `more` attributes. No smaller one may suffice. Finding
  /// none means nothing once the search `is_spent`.
  std::vector<Subset> find(std::size_t more) {
    extend({}, 0, more);
    return found_;
  }
  bool is_spent() const { return spent_ > limit_; }
  /// The lower bound is settled, and more reducts are only worth a little more work.
  void wind_down() { limit_ = std::min(limit_, 2 * spent_ + work_for_alternatives); }

 private:
  /// Positions among the known sets.
  using Unmet = std::vector<std::uint32_t>;

  Subset chosen() const { return shared_members(chosen_, chosen_); }
  std::size_t set_count() const { return sets_.size() / width_; }
  WordSpan set(std::size_t index) const { return {sets_.data() + index * width_, width_}; }

  /// `unmet` covers the first `seen` of the known sets.
  void extend(Unmet unmet, std::size_t seen, std::size_t more) {
    allowance_.throw_if_cancelled();
    catch_up(unmet, seen);
    if (unmet.empty()) {
      if (!learn_sets()) {
        if (found_.empty()) wind_down();
        found_.push_back(chosen());
        return;
      }
      catch_up(unmet, seen);
    }
    if (more == 0) return;

    Subset tried;
    for (const std::uint32_t attribute : branches(unmet, more)) {
      flip(chosen_, attribute);
      extend(missed_by(attribute, unmet), seen, more - 1);
      flip(chosen_, attribute);
      if (found_.size() == most_reducts || is_spent()) break;
      // Every subset with this attribute has been tried.
      flip(allowed_, attribute);
      tried.push_back(attribute);
      catch_up(unmet, seen);
    }
    for (const std::uint32_t attribute : tried) flip(allowed_, attribute);
  }

  void catch_up(Unmet& unmet, std::size_t& seen) {
    spent_ += (set_count() - seen) * width_;
    for (; seen < set_count(); ++seen) {
      if (!meet(set(seen), chosen_)) unmet.push_back(static_cast<std::uint32_t>(seen));
    }
  }

  Unmet missed_by(std::uint32_t attribute, const Unmet& unmet) {
    spent_ += unmet.size() + 32;
    Unmet missed(unmet.size());
    std::size_t count = 0;
    for (const std::uint32_t index : unmet) {
      missed[count] = index;
      count += has(set(index), attribute) ? 0 : 1;
    }
    missed.resize(count);
    return missed;
  }

  /// Attributes of which any answer holds one: those of the narrowest unmet set, the most useful
  /// first. None if `more` attributes cannot be enough.
  Subset branches(const Unmet& unmet, std::size_t more) {
    if (more == 1) return in_all(unmet);
    spent_ += 4 * unmet.size() * width_;
    std::uint32_t narrowest = 0;
    std::size_t fewest = SIZE_MAX;
    for (const std::uint32_t index : unmet) {
      const std::size_t count = count_shared(set(index), allowed_);
      if (count < fewest) std::tie(fewest, narrowest) = std::pair(count, index);
    }
    if (fewest == 0 || disjoint_sets(narrowest, unmet) > more) return {};

    std::vector<std::pair<std::size_t, std::uint32_t>> by_misses;
    for (const std::uint32_t attribute : shared_members(set(narrowest), allowed_)) {
      const auto misses = [&](std::uint32_t index) { return !has(set(index), attribute); };
      by_misses.emplace_back(std::ranges::count_if(unmet, misses), attribute);
      spent_ += unmet.size();
    }
    std::ranges::sort(by_misses);
    Subset attributes;
    for (const auto& [misses, attribute] : by_misses) attributes.push_back(attribute);
    return attributes;
  }

  Subset in_all(const Unmet& unmet) {
    scratch_ = allowed_;
    for (const std::uint32_t index : unmet) {
      spent_ += width_;
      if (!meet(scratch_, set(index))) return {};
      for (std::size_t w = 0; w < width_; ++w) scratch_[w] &= set(index)[w];
    }
    return shared_members(scratch_, scratch_);
  }

  /// Sets that share no allowed attribute each need one of their own.
  std::size_t disjoint_sets(std::uint32_t first, const Unmet& unmet) {
    for (std::size_t w = 0; w < width_; ++w) scratch_[w] = set(first)[w] & allowed_[w];
    std::size_t count = 1;
    for (const std::uint32_t index : unmet) {
      if (meet(scratch_, set(index))) continue;
      for (std::size_t w = 0; w < width_; ++w) scratch_[w] |= set(index)[w] & allowed_[w];
      ++count;
    }
    return count;
  }

  /// Adds the narrowest sets among some of the pairs that the chosen attributes confuse. Returns
  /// false if there is no such pair.
  bool learn_sets() {
    const std::vector<std::uint32_t> first = table_.partition(chosen());
    std::vector<std::uint32_t> confused;
    for (std::uint32_t object = 0; object < first.size(); ++object) {
      if (table_.decision(object) != table_.decision(first[object])) confused.push_back(object);
    }
    std::vector<std::pair<std::size_t, Words>> found;
    for (std::size_t i = 0; i < confused.size(); i += confused.size() / pairs_examined + 1) {
      Words differing = discernibility_set(confused[i], first[confused[i]]);
      const std::size_t size = count_shared(differing, differing);
      found.emplace_back(size, std::move(differing));
    }
    spent_ += work_per_object * first.size() + found.size() * table_.attribute_count();
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    found.resize(std::min(found.size(), sets_learnt));
    for (const auto& [size, words] : found) sets_.insert(sets_.end(), words.begin(), words.end());
    return !confused.empty();
  }

  Words discernibility_set(std::uint32_t one, std::uint32_t other) const {
    Words differing(width_);
    for (std::uint32_t attribute = 0; attribute < table_.attribute_count(); ++attribute) {
      const bool differs = table_.value(one, attribute) != table_.value(other, attribute);
      differing[attribute / 64] |= static_cast<std::uint64_t>(differs) << (attribute % 64);
    }
    return differing;
  }

  const DecisionTable& table_;
  const Allowance& allowance_;
  std::uint64_t limit_;
  std::uint64_t spent_ = 0;
  std::size_t width_;
  /// The known discernibility sets, one after another.
  Words sets_;
  Words chosen_;
  Words allowed_;
  Words scratch_;
  std::vector<Subset> found_;
};

}  // namespace

Proof prove(const DecisionTable& table, const Subset& core, std::size_t known_size,
            std::uint64_t work, const Allowance& allowance) {
  ExactSearch search(table, core, work, allowance);
  for (std::size_t size = core.size(); size < known_size; ++size) {
    std::vector<Subset> reducts = search.find(size - core.size());
    if (!reducts.empty() || search.is_spent()) return {size, std::move(reducts)};
  }
  search.wind_down();
  return {known_size, search.find(known_size - core.size())};
}

}  // namespace swarmsift
