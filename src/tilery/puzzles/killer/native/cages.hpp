// The cages of a Killer, and how they lie across the zones whose sums are known.
#pragma once

#include "src/tilery/puzzles/jigsaw/native/layout.hpp"

namespace tilery::killer {

using namespace jigsaw;

constexpr int kMaxKiller = 16;
constexpr int kMaxBand = 4;  // people do not add up more lines than these

struct Cage {
  int sum = 0;  // 0 if it shows none
  int size = 0;
  std::array<int, kMaxKiller> cells;
};

// Houses that do not overlap, so that their digits have a known sum: one house, some neighbouring lines, or
// two neighbouring regions.
struct Zone {
  std::vector<int> houses;
  int kind;          // 0 for rows, 1 for columns and 2 for regions, which is also the seat of a cell in them
  Mask members = 0;  // the houses, counted within their kind
};

// The zones of a layout, smallest first.
inline std::vector<Zone> zones_of(const Layout& layout) {
  const int n = layout.size;
  std::vector<Zone> zones;
  auto add = [&](int kind, Mask members) {
    Zone& zone = zones.emplace_back(Zone{{}, kind, members});
    for_each_bit(members, [&](int member) { zone.houses.push_back(kind * n + member); });
  };
  std::vector<Mask> beside(n);
  auto region = [&](int cell) { return layout.seats(cell)[2].house - 2 * n; };
  for (int cell = 0; cell < layout.cells; ++cell)
    for (int other : {cell % n ? cell - 1 : cell, cell >= n ? cell - n : cell})
      beside[region(cell)] |= bit(region(other)), beside[region(other)] |= bit(region(cell));
  for (int length = 1; length <= std::min(kMaxBand, n - 1); ++length)
    for (int first = 0; first < n; ++first) {
      if (length == 1) add(2, bit(first));
      if (length == 2)
        for_each_bit(beside[first] & (bit(first) - 1), [&](int other) { add(2, bit(other) | bit(first)); });
      if (first + length <= n)
        for (int kind : {0, 1}) add(kind, (bit(length) - 1) << first);
    }
  return zones;
}

// A cell in no cage is a cage by itself here, with no sum.
class Cages {
 public:
  // A cage that has cells in a zone, but that does not simply add its sum to it.
  struct Crossing {
    int cage;
    Mask inside;  // the positions in the cage of those cells
  };

  struct Cover {
    int rest;  // the zone's sum, less that of the cages that lie wholly in it
    std::span<const Crossing> crossings;
  };

  const std::vector<Zone> zones;
  std::vector<Cage> all;
  std::vector<int> cage_of;

  explicit Cages(Layout& layout) : zones(zones_of(layout)), layout_(layout) {
    require(layout.size <= kMaxKiller, "a Killer is too large");
  }

  const Layout& layout() const { return layout_; }
  Cover cover(int zone) const {
    return {rests_[zone], std::span(crossings_).subspan(starts_[zone], starts_[zone + 1] - starts_[zone])};
  }

  // `labels` has for each cell an index into `sums`, or -1. This also makes the cells of a cage mates.
  void set(const std::vector<int>& labels, const std::vector<int>& sums) {
    require(std::ssize(labels) == layout_.cells, "the cages and the layout differ in size");
    all.assign(sums.size(), {});
    cage_of = labels;
    for (int cell = 0; cell < layout_.cells; ++cell) {
      require(labels[cell] < std::ssize(sums), "a cage has no sum");
      if (labels[cell] < 0) cage_of[cell] = static_cast<int>(all.size()), all.emplace_back();
      Cage& cage = all[cage_of[cell]];
      require(cage.size < layout_.size, "a cage is too large");
      cage.cells[cage.size++] = cell;
      cage.sum = labels[cell] < 0 ? 0 : sums[labels[cell]];
      require(0 <= cage.sum && cage.sum <= kMaxKiller * kMaxKiller, "a sum is out of range");
    }
    layout_.mates.resize(layout_.cells);
    for (const Cage& cage : all)
      for (int place = 0; place < cage.size; ++place)
        layout_.mates[cage.cells[place]] = cage.cells[(place + 1) % cage.size];
    find_covers();
  }

 private:
  Layout& layout_;
  std::vector<Crossing> crossings_;
  std::vector<int> rests_, starts_;

  void find_covers() {
    const int n = layout_.size;
    auto member = [&](int cell, int kind) { return bit(layout_.seats(cell)[kind].house - kind * n); };
    std::vector<std::array<Mask, 3>> met(all.size());  // the houses of each kind that a cage has cells in
    for (int cell = 0; cell < layout_.cells; ++cell)
      for (int kind = 0; kind < 3; ++kind) met[cage_of[cell]][kind] |= member(cell, kind);
    crossings_.clear(), rests_.clear(), starts_.assign(1, 0);
    for (const Zone& zone : zones) {
      int rest = count(zone.members) * n * (n + 1) / 2;
      for (int index = 0; index < std::ssize(all); ++index) {
        const Cage& cage = all[index];
        if (!(met[index][zone.kind] & zone.members)) continue;
        if (cage.sum && !(met[index][zone.kind] & ~zone.members)) {
          rest -= cage.sum;
          continue;
        }
        Mask inside = 0;
        for (int place = 0; place < cage.size; ++place)
          if (member(cage.cells[place], zone.kind) & zone.members) inside |= bit(place);
        crossings_.push_back({index, inside});
      }
      rests_.push_back(rest);
      starts_.push_back(static_cast<int>(crossings_.size()));
    }
  }
};

}  // namespace tilery::killer
