// Lists every tiling of a small patch of the board in which each region holds an anchor.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "src/tilery/system/native/platform.hpp"
#include "tiling.hpp"

namespace tilery::chain {

// Sets of a patch's cells are bit masks, one word wide when that is enough.
using Narrow = std::uint64_t;
using Wide = u128;

inline int first(Narrow set) { return std::countr_zero(set); }
inline int first(Wide set) { return Narrow(set) ? first(Narrow(set)) : 64 + first(Narrow(set >> 64)); }
inline int count(Narrow set) {
  // std::popcount is a library call on plain x86-64, and slower than this.
  set -= (set >> 1) & 0x5555555555555555;
  set = (set & 0x3333333333333333) + ((set >> 2) & 0x3333333333333333);
  return static_cast<int>((((set + (set >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101) >> 56);
}
inline int count(Wide set) { return count(Narrow(set)) + count(Narrow(set >> 64)); }

template <class Set>
class Patch {
 public:
  static constexpr int kCapacity = 8 * sizeof(Set);

  explicit Patch(const Family& family) : family_(family), bit_of_(family.places, -1) {}

  // Finds the ways to cut `cells` (sorted, and now `regions` whole regions of `tiling`) afresh. Returns how
  // many there are, or 0 if that takes more than `budget` steps. Neither the list nor the steps taken
  // depend on how the cells are cut at present.
  int list(const Tiling& tiling, const std::vector<int>& cells, const std::vector<int>& anchors, int regions,
           int budget) {
    tiling_ = &tiling;
    survey(tiling, cells, anchors);
    regions_elsewhere_ = tiling.regions() - regions;
    budget_ = budget;
    found_.clear();
    starts_.assign(1, 0);
    fill(~Set{0} >> (kCapacity - cells.size()));
    return budget_ < 0 ? 0 : static_cast<int>(starts_.size()) - 1;
  }

  int budget_left() const { return budget_; }

  void apply(int way, Tiling& tiling, const std::vector<int>& cells) const {
    for (int cell : cells) tiling.detach(cell);
    for (int index = starts_[way]; index < starts_[way + 1]; ++index) {
      const int region = tiling.empty_region();
      for (Set set = found_[index]; set; set &= set - 1) tiling.attach(cells[first(set)], region);
    }
  }

 private:
  // What stays the same while one region grows.
  struct Growth {
    Set free;
    Set reach;                     // the free cells connected to the region
    const Stabiliser& stabiliser;  // the region grows by its images under these maps, and avoids its others
    bool sole;                     // no other copy of it lies within reach
  };

  static Set bit(int index) { return Set{1} << index; }

  void survey(const Tiling& tiling, const std::vector<int>& cells, const std::vector<int>& anchors) {
    const int size = static_cast<int>(cells.size());
    for (int index = 0; index < size; ++index) bit_of_[cells[index]] = index;
    if (family_.fillomino) std::fill_n(banned_.begin(), size + 1, 0);
    anchors_ = with_givens_ = 0;
    for (int anchor : anchors) anchors_ |= bit(bit_of_[anchor]);
    walls_if_uncut_ = tiling.walls();
    for (int index = 0; index < size; ++index) survey_cell(tiling, cells[index], size);
    for (int cell : cells) bit_of_[cell] = -1;
  }

  void survey_cell(const Tiling& tiling, int cell, int patch_size) {
    const int index = bit_of_[cell];
    const auto givens = family_.givens[cell];
    beside_[index] = given_walls_[index] = given_open_[index] = 0;
    if (givens) with_givens_ |= bit(index);
    for (int side = 0; side < 4; ++side) {
      const int other = cell + family_.sides[side];
      if (bit_of_[other] >= 0) {
        beside_[index] |= bit(bit_of_[other]);
        if (givens.walls >> side & 1) given_walls_[index] |= bit(bit_of_[other]);
        if (givens.open >> side & 1) given_open_[index] |= bit(bit_of_[other]);
        walls_if_uncut_ -= other > cell && tiling[other] != tiling[cell];
      } else if (family_.fillomino) {
        const int size = tiling[other] >= 0 ? tiling.size(tiling[other]) : family_.given_size[other];
        if (size <= patch_size) banned_[size] |= bit(index);
      }
    }
    const Symmetry& symmetry = family_.symmetry;
    for (int map = 0; map < symmetry.order; ++map) image_[map][index] = bit_of_[symmetry.image(map, cell)];
    for (std::size_t kind = 0; kind < symmetry.stabilisers.size(); ++kind) {
      if (index == 0) barred_[kind] = 0;
      if (!within(symmetry.fixing(cell), symmetry.stabilisers[kind].maps)) barred_[kind] |= bit(index);
    }
  }

  // The union of the entries of `table` for the cells of `set`.
  static Set gather(const std::array<Set, kCapacity>& table, Set set) {
    Set result = 0;
    for (; set; set &= set - 1) result |= table[first(set)];
    return result;
  }

  Set beside(Set set) const { return gather(beside_, set); }

  Set image(int map, Set set) const {
    Set result = 0;
    for (; set; set &= set - 1) result |= bit(image_[map][first(set)]);
    return result;
  }

  // A cell with its images under `maps`.
  Set with_images(int cell, Maps maps = ~Maps{0}) const {
    Set result = bit(cell);
    for (int map = 1; map < family_.symmetry.order; ++map)
      result |= Set{maps >> map & 1} << image_[map][cell];
    return result;
  }

  // The cells of `open` that are not connected within it to any of `seeds`.
  Set cut_off(Set seeds, Set open) const {
    seeds &= open;
    open &= ~seeds;
    while (seeds && open) {
      const Set fresh = beside_[first(seeds)] & open;
      open &= ~fresh;
      seeds = (seeds & (seeds - 1)) | fresh;
    }
    return open;
  }

  // Every connected part of `free` holds an anchor. Tries each region that the first anchor could lie in.
  void fill(Set free) {
    if (!free) return record();
    const int root = first(free & anchors_);
    const Set reach = free & ~cut_off(bit(root), free);
    if (!family_.fillable[count(reach)]) return;
    Maps keeping_reach = 0;
    for (int map = 0; map < family_.symmetry.order; ++map)
      keeping_reach |= Maps{(reach & bit(image_[map][root])) != 0} << map;
    const Set* barred = barred_.data();
    for (const Stabiliser& stabiliser : family_.symmetry.stabilisers) {
      const Set refused = *barred++;
      if (!within(stabiliser.maps, keeping_reach) || (refused & bit(root))) continue;
      const Set region = with_images(root, stabiliser.maps);
      grow({free, reach, stabiliser, stabiliser.maps == keeping_reach}, region, with_images(root),
           beside(region), refused);
    }
  }

  // Tries each region that holds `region` and none of `refused`, each once. `taken` is the region with its
  // images, and `near` holds the neighbours of the region.
  void grow(const Growth& growth, Set region, Set taken, Set near, Set refused) {
    if (--budget_ < 0) return;
    // Cells cut off from all other anchors can only go to this region or an image of it.
    Set orphans = cut_off(anchors_, growth.free & ~taken);
    if (growth.sole) {
      if (orphans & growth.reach & refused) return;
      region |= orphans & growth.reach;
      taken |= std::exchange(orphans, 0);
    }
    const Set joined = gather(given_open_, region & with_givens_) & ~region;
    if ((joined & (refused | taken)) || (gather(given_walls_, region & with_givens_) & region)) return;
    const Set rest = growth.free & ~taken & ~orphans;
    const int size = count(region), most = family_.sizes.most * growth.stabiliser.copies();
    const int room_elsewhere = count(rest & anchors_) * family_.sizes.most;
    if (count(taken | orphans) > most || count(growth.free) > most + room_elsewhere) return;
    if (!orphans && !joined && family_.sizes.has(size) && count(rest) <= room_elsewhere)
      place(growth, region, size, rest);
    if (size == family_.sizes.most) return;
    for (Set options = near & growth.free & ~taken & ~refused; options;) {
      const int cell = first(options);
      const Set orbit = with_images(cell), added = with_images(cell, growth.stabiliser.maps);
      grow(growth, region | added, taken | orbit, near | beside(added), refused);
      refused |= added;
      options &= ~added;
    }
  }

  void place(const Growth& growth, Set region, int size, Set rest) {
    if (growth.stabiliser.maps != kIdentity && cut_off(bit(first(region)), region)) return;
    const Set banned = banned_[size];
    const std::size_t before = placed_.size();
    bool fits = true;
    for (int map : growth.stabiliser.map_to_copy) {
      const Set copy = map == 0 ? region : image(map, region);
      placed_.push_back(copy);
      if (family_.fillomino) {
        fits = fits && !(copy & banned_[size]);
        banned_[size] |= beside(copy);
      }
    }
    if (fits) fill(rest);
    placed_.resize(before);
    banned_[size] = banned;
  }

  // The walls between the regions that are placed.
  int walls_placed() const {
    int walls = 0;
    Set earlier = 0;
    for (Set region : placed_) {
      for (Set set = region; set; set &= set - 1) walls += count(beside_[first(set)] & earlier);
      earlier |= region;
    }
    return walls;
  }

  void record() {
    if (!family_.regions.has(regions_elsewhere_ + static_cast<int>(placed_.size()))) return;
    if (family_.walls.restricted && !tiling_->tolerates(walls_if_uncut_ + walls_placed())) return;
    found_.insert(found_.end(), placed_.begin(), placed_.end());
    starts_.push_back(static_cast<int>(found_.size()));
  }

  const Family& family_;
  std::vector<int> bit_of_;  // by cell of the board; -1 outside the patch
  const Tiling* tiling_ = nullptr;
  // By cell: its neighbours, and those of them across a given wall or a given open edge.
  std::array<Set, kCapacity> beside_{}, given_walls_{}, given_open_{};
  std::array<std::array<int, kCapacity>, kMostMaps> image_{};
  std::array<Set, kMostMaps> barred_{};  // by stabiliser: the cells on an axis that such a region cannot meet
  std::array<Set, kCapacity + 1> banned_{};  // by size: the cells beside a region of that size
  Set anchors_ = 0, with_givens_ = 0;
  int regions_elsewhere_ = 0;
  int walls_if_uncut_ = 0;  // of the whole tiling, were the patch one region
  int budget_ = 0;
  std::vector<Set> placed_;
  std::vector<Set> found_;   // the regions of all ways, one way after another
  std::vector<int> starts_;  // where each way begins in `found_`
};

}  // namespace tilery::chain
