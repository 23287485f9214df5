// The group of turns and flips that a family's tilings keep, as it acts on cells and on regions.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

namespace tilery::chain {

constexpr int kMostMaps = 8;

// A set of the group's maps, with one bit for each. The identity is the first map.
using Maps = unsigned;
constexpr Maps kIdentity = 1;

inline bool within(Maps some, Maps all) { return (some & ~all) == 0; }

// A cell and its distinct images, each with a map that takes the cell there.
struct Orbit {
  std::array<int, kMostMaps> cells, maps;
  int length = 0;

  const int* begin() const { return cells.data(); }
  const int* end() const { return cells.data() + length; }
};

// One way for a region to be symmetric: `maps` take it to itself, and the others to disjoint copies of it.
struct Stabiliser {
  // `copy_of` numbers the copy that each map gives, from 0 by first appearance.
  explicit Stabiliser(const std::vector<int>& copy_of) : copy_of(copy_of) {
    for (int map = 0; map < std::ssize(copy_of); ++map) {
      if (copy_of[map] == 0) maps |= 1u << map;
      if (copy_of[map] == copies()) map_to_copy.push_back(map);
    }
  }

  int copies() const { return static_cast<int>(map_to_copy.size()); }

  Maps maps = 0;
  std::vector<int> copy_of, map_to_copy;
};

class Symmetry {
 public:
  // `images[map][place]` is where a map takes a cell, or -1 for a hole.
  Symmetry(std::vector<std::vector<int>> images, const std::vector<std::vector<int>>& copy_numbers)
      : order(static_cast<int>(images.size())),
        stabilisers(copy_numbers.begin(), copy_numbers.end()),
        images_(std::move(images)),
        fixing_(images_[0].size(), 0) {
    for (int place = 0; place < std::ssize(fixing_); ++place) {
      for (int map = 0; map < order; ++map) fixing_[place] |= (image(map, place) == place) << map;
    }
  }

  int image(int map, int cell) const { return images_[map][cell]; }
  // The maps that leave a cell where it is. They take its region to itself.
  Maps fixing(int cell) const { return fixing_[cell]; }
  bool fixed(int cell) const { return fixing_[cell] != kIdentity; }

  Orbit orbit(int cell) const {
    Orbit orbit;
    orbit.cells[0] = cell, orbit.maps[0] = 0, orbit.length = 1;
    for (int map = 1; map < order; ++map) {
      const int copy = image(map, cell);
      if (fixed(cell) && std::ranges::find(orbit, copy) != orbit.end()) continue;
      orbit.cells[orbit.length] = copy, orbit.maps[orbit.length++] = map;
    }
    return orbit;
  }

  // The maps that take `cell` to a cell that passes `test`.
  template <class Test>
  Maps taking(int cell, Test&& test) const {
    Maps maps = 0;
    for (int map = 0; map < order; ++map) maps |= Maps{test(image(map, cell))} << map;
    return maps;
  }

  const int order;                            // the number of maps
  const std::vector<Stabiliser> stabilisers;  // from the identity alone to the whole group

 private:
  std::vector<std::vector<int>> images_;
  std::vector<unsigned char> fixing_;
};

}  // namespace tilery::chain
