// Lists every tiling of a small patch of the board in which each region holds an anchor.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "tiling.hpp"

namespace tilery::chain {

// Sets of a patch's cells are bit masks, one word wide when that is enough.
using Narrow = std::uint64_t;
using Wide = unsigned __int128;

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

  explicit Patch(const Family& family) : family_(family), bit_of_(family.image.size(), -1) {}

  // Finds the ways to cut `cells` (sorted, and now `regions` whole regions of `tiling`) afresh. Returns how
  // many there are, or 0 if that takes more than `budget` steps. Neither the list nor the steps taken
  // depend on how the cells are cut at present.
  int list(const Tiling& tiling, const std::vector<int>& cells, const std::vector<int>& anchors, int regions,
           int budget) {
    survey(tiling, cells, anchors);
    regions_ = family_.regions ? regions : 0;
    budget_ = budget;
    found_.clear();
    starts_.assign(1, 0);
    fill(~Set{0} >> (kCapacity - cells.size()));
    return budget_ < 0 ? 0 : static_cast<int>(starts_.size()) - 1;
  }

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
    Set reach;       // the free cells connected to the region
    bool own_image;  // it grows by whole orbits; otherwise it must keep clear of its images
    bool sole;       // no image of it lies within reach
  };

  static Set bit(int index) { return Set{1} << index; }

  void survey(const Tiling& tiling, const std::vector<int>& cells, const std::vector<int>& anchors) {
    const int size = static_cast<int>(cells.size());
    for (int index = 0; index < size; ++index) bit_of_[cells[index]] = index;
    if (family_.fillomino) std::fill_n(banned_.begin(), size + 1, 0);
    anchors_ = fixed_ = 0;
    for (int anchor : anchors) anchors_ |= bit(bit_of_[anchor]);
    for (int index = 0; index < size; ++index) {
      beside_[index] = 0;
      for (int side : family_.sides) {
        const int other = cells[index] + side;
        if (bit_of_[other] >= 0) {
          beside_[index] |= bit(bit_of_[other]);
        } else if (family_.fillomino && tiling[other] >= 0 && tiling.size(tiling[other]) <= size) {
          banned_[tiling.size(tiling[other])] |= bit(index);
        }
      }
      image_[index] = bit_of_[family_.image[cells[index]]];
      if (image_[index] == index) fixed_ |= bit(index);
    }
    for (int cell : cells) bit_of_[cell] = -1;
  }

  Set beside(Set set) const {
    Set result = 0;
    for (; set; set &= set - 1) result |= beside_[first(set)];
    return result;
  }

  Set image(Set set) const {
    Set result = 0;
    for (; set; set &= set - 1) result |= bit(image_[first(set)]);
    return result;
  }

  Set with_images(Set set) const {
    for (int turn = 1; turn < family_.order; ++turn) set |= image(set);
    return set;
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
    const Set reach = free & ~cut_off(bit(root), free), orbit = with_images(bit(root));
    if (!family_.fillable[count(reach)]) return;
    const bool sole = !(reach & bit(image_[root]));
    if (!sole) grow({free, reach, true, true}, orbit, orbit, beside(orbit), 0);
    if (!(fixed_ & bit(root))) grow({free, reach, false, sole}, bit(root), orbit, beside_[root], fixed_);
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
    const Set rest = growth.free & ~taken & ~orphans;
    const int size = count(region), most = family_.largest * (growth.own_image ? 1 : family_.order);
    const int room_elsewhere = count(rest & anchors_) * family_.largest;
    if (count(taken | orphans) > most || count(growth.free) > most + room_elsewhere) return;
    if (!orphans && family_.allowed[size] && count(rest) <= room_elsewhere) place(growth, region, size, rest);
    if (size == family_.largest) return;
    for (Set options = near & growth.free & ~taken & ~refused; options;) {
      const int cell = first(options);
      const Set orbit = with_images(bit(cell)), added = growth.own_image ? orbit : bit(cell);
      grow(growth, region | added, taken | orbit, near | beside(added), refused);
      refused |= added;
      options &= ~added;
    }
  }

  void place(const Growth& growth, Set region, int size, Set rest) {
    if (growth.own_image && family_.order > 1 && cut_off(bit(first(region)), region)) return;
    const Set banned = banned_[size];
    const std::size_t before = placed_.size();
    bool fits = true;
    for (int copies = growth.own_image ? 1 : family_.order; fits; region = image(region)) {
      placed_.push_back(region);
      if (family_.fillomino) {
        fits = !(region & banned_[size]);
        banned_[size] |= beside(region);
      }
      if (--copies == 0) break;
    }
    if (fits) fill(rest);
    placed_.resize(before);
    banned_[size] = banned;
  }

  void record() {
    if (regions_ && std::ssize(placed_) != regions_) return;
    found_.insert(found_.end(), placed_.begin(), placed_.end());
    starts_.push_back(static_cast<int>(found_.size()));
  }

  const Family& family_;
  std::vector<int> bit_of_;  // by cell of the board; -1 outside the patch
  std::array<Set, kCapacity> beside_{};
  std::array<int, kCapacity> image_{};
  std::array<Set, kCapacity + 1> banned_{};  // by size: the cells beside a region of that size
  Set anchors_ = 0, fixed_ = 0;
  int regions_ = 0;  // how many a way must have, or 0 for any number
  int budget_ = 0;
  std::vector<Set> placed_;
  std::vector<Set> found_;   // the regions of all ways, one way after another
  std::vector<int> starts_;  // where each way begins in `found_`
};

}  // namespace tilery::chain
