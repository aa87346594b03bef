#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "jobs/reduce/cuts.hpp"

namespace swarmsift {

/// A table as rough sets see it (Pawlak, 1991). Rows that agree in every attribute are one
/// *object*. An object's decision is its rows' class, or `boundary` if they have several. A subset
/// of attributes then keeps the full positive region exactly if it tells apart all objects with
/// different decisions. Copies share their cells.
class DecisionTable {
 public:
  static constexpr std::uint32_t boundary = no_label;

  /// Where an attribute's bits lie among an object's words.
  struct Place {
    std::uint32_t word = 0;
    std::uint32_t shift = 0;
    std::uint32_t mask = 0;
    std::uint32_t levels = 0;

    std::uint32_t value_in(const std::uint64_t* words) const {
      return static_cast<std::uint32_t>(words[word] >> shift) & mask;
    }

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
      fields(archive, word, shift, mask, levels);
    }
  };

  DecisionTable() = default;
  /// `cuts` has an entry for each feature. A missing cell is a value of its own.
  DecisionTable(const View& sample, const std::vector<Cuts>& cuts);

  std::size_t row_count() const { return cells_->rows; }
  std::size_t object_count() const { return cells_->decisions.size(); }
  std::size_t attribute_count() const { return cells_->places.size(); }
  /// The 64-bit words that hold one object.
  std::size_t width() const { return cells_->width; }
  Subset all_attributes() const;

  const Place& place(std::uint32_t attribute) const { return cells_->places[attribute]; }
  const std::uint64_t* words(std::uint32_t object) const {
    return &cells_->words[object * width()];
  }
  /// An attribute's values are below this.
  std::uint32_t levels(std::uint32_t attribute) const { return place(attribute).levels; }
  std::uint32_t value(std::uint32_t object, std::uint32_t attribute) const {
    return place(attribute).value_in(words(object));
  }
  std::uint32_t decision(std::uint32_t object) const { return cells_->decisions[object]; }
  /// The number of its rows.
  std::uint32_t weight(std::uint32_t object) const { return cells_->weights[object]; }

  /// For each object, the first one that agrees with it in these attributes. Linear in the objects.
  std::vector<std::uint32_t> partition(const Subset& attributes) const;
  /// The rows whose equivalence class under these attributes has one label.
  std::size_t positive_rows(const Subset& attributes) const;
  /// The same under every attribute.
  std::size_t positive_rows() const { return cells_->positive_rows; }
  /// γ: the share of the rows that are positive.
  double dependency(const Subset& attributes) const { return share(positive_rows(attributes)); }
  double full_dependency() const { return share(positive_rows()); }
  /// Whether they have the full dependency. It stops at the first conflict.
  bool suffices(const Subset& attributes) const;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    Cells& cells = *cells_;
    fields(archive, cells.places, cells.width, cells.words, cells.decisions, cells.weights,
           cells.rows, cells.positive_rows);
  }

 private:
  struct Cells {
    std::vector<Place> places;
    std::size_t width = 1;
    std::vector<std::uint64_t> words;
    std::vector<std::uint32_t> decisions;
    std::vector<std::uint32_t> weights;
    std::size_t rows = 0;
    std::size_t positive_rows = 0;
  };

  void lay_out(const Table& table, const std::vector<Cuts>& cuts);
  void pack_rows(const View& sample, const std::vector<Cuts>& cuts);
  void merge_equal_rows();
  double share(std::size_t rows) const {
    return static_cast<double>(rows) / static_cast<double>(row_count());
  }

  std::shared_ptr<Cells> cells_ = std::make_shared<Cells>();
};

}  // namespace swarmsift
