// A random partition of a square grid into connected regions, for makers that plant a solution first.
//
// Regions grow by joining across edges in random order, as in Kruskal's algorithm. Whatever happens to an
// edge happens to all its images, so the partition keeps a symmetry. The result is not uniform.
#pragma once

#include <numeric>
#include <stdexcept>
#include <vector>

#include "src/tilery/system/native/random.hpp"

namespace tilery {

// A group of symmetries, each as the image of every cell. The identity is among them.
using Maps = std::vector<std::vector<int>>;

inline void check_maps(const Maps& maps, int cells) {
  bool sound = !maps.empty();
  for (const auto& images : maps) {
    sound &= std::ssize(images) == cells;
    for (int image : images) sound &= 0 <= image && image < cells;
  }
  if (!sound) throw std::invalid_argument("the symmetries do not fit the grid");
}

template <class Visit>
void for_each_beside(int cell, int side, Visit&& visit) {
  if (cell >= side) visit(cell - side);
  if (cell % side > 0) visit(cell - 1);
  if (cell % side < side - 1) visit(cell + 1);
  if (cell + side < side * side) visit(cell + side);
}

// What a rule may know of a region: the number of its cells, and the sum of their weights.
struct Tally {
  int size;
  std::uint64_t weight;
};

// A rule has these methods:
//   fits(tally)                    whether a region may have these cells, or come to have more;
//   is_complete(tally)             whether it may stay as it is;
//   wants(one, other, pass)        whether two neighbours should join, in one of kPasses over the edges.
class Partition {
 public:
  static constexpr int kPasses = 3;

  // At first each cell is loose, and a region by itself.
  Partition(int side, const Maps& maps, const std::vector<std::uint64_t>& weights)
      : side_(side), maps_(&maps), weights_(&weights), cells_(weights.size()) {
    for (int cell = 0; cell < std::ssize(cells_); ++cell) loosen(cell);
  }

  int label(int cell) const { return cells_[cell].label; }  // one cell of its region
  int next(int cell) const { return cells_[cell].next; }    // in a ring of the cells of its region

  // The regions, numbered from 0 by first appearance.
  std::vector<int> numbered() const {
    std::vector<int> numbers(cells_.size(), -1), of_label = numbers;
    int count = 0;
    for (int cell = 0; cell < std::ssize(cells_); ++cell) {
      int& number = of_label[label(cell)];
      numbers[cell] = number < 0 ? number = count++ : number;
    }
    return numbers;
  }

  // Breaks up the region of this cell and one of its neighbours, and their images.
  void dissolve_around(int cell, Random& random) {
    int across = cell, seen = 0, member = cell;
    do {
      for_each_beside(member, side_, [&](int other) {
        if (label(other) != label(cell) && !cells_[other].loose && random.below(++seen) == 0) across = other;
      });
    } while ((member = next(member)) != cell);
    for (const auto& images : *maps_) dissolve(images[cell]), dissolve(images[across]);
  }

  // Joins the loose cells. Where a region stays incomplete, it and a neighbour are broken up for the next of
  // so many `rounds`. Says whether all regions became complete.
  template <class Rule>
  bool grow(Rule&& rule, int rounds, Random& random) {
    std::vector<std::pair<int, int>> edges;
    std::vector<int> incomplete;
    while (rounds-- > 0) {
      edges.clear(), incomplete.clear();
      for (int cell : loose_)
        for_each_beside(cell, side_, [&](int other) {
          if (other > cell || !cells_[other].loose) edges.emplace_back(cell, other);
        });
      random.shuffle(edges);
      for (int pass = 0; pass < kPasses; ++pass)
        for (const auto& [one, other] : edges)
          if (label(one) != label(other) && rule.wants(tally(one), tally(other), pass))
            join_images(one, other, rule);
      for (int cell : loose_) cells_[cell].loose = false;
      loose_.clear();
      for (int cell = 0; cell < std::ssize(cells_); ++cell)
        if (label(cell) == cell && !rule.is_complete(tally(cell))) incomplete.push_back(cell);
      if (incomplete.empty()) return true;
      for (int cell : incomplete)
        if (!cells_[cell].loose) dissolve_around(cell, random);
    }
    return false;
  }

 private:
  struct Cell {
    int label, next;
    bool loose;
    Tally tally;  // of the region that has this cell as its label
  };

  int side_;
  const Maps* maps_;
  const std::vector<std::uint64_t>* weights_;
  std::vector<Cell> cells_;
  std::vector<int> loose_;

  Tally& tally(int cell) { return cells_[label(cell)].tally; }

  void loosen(int cell) {
    cells_[cell] = {cell, cell, true, {1, (*weights_)[cell]}};
    loose_.push_back(cell);
  }

  void dissolve(int cell) {
    while (!cells_[cell].loose) {
      const int following = next(cell);
      loosen(cell);
      cell = following;
    }
  }

  template <class Rule>
  bool join(int one, int other, Rule& rule) {
    if (label(one) == label(other)) return true;
    const Tally both{tally(one).size + tally(other).size, tally(one).weight + tally(other).weight};
    if (!rule.fits(both)) return false;
    for (int cell = other; label(cell) != label(one); cell = next(cell)) cells_[cell].label = label(one);
    std::swap(cells_[one].next, cells_[other].next);
    tally(one) = both;
    return true;
  }

  template <class Rule>
  void join_images(int one, int other, Rule& rule) {
    if (maps_->size() == 1) return void(join(one, other, rule));
    const std::vector<Cell> before = cells_;
    for (const auto& images : *maps_)
      if (!join(images[one], images[other], rule)) return void(cells_ = before);
  }
};

}  // namespace tilery
