// The endings of a pattern: the ways to wall the seam between half a symmetric board and its image.
#include <bit>

#include "plan.hpp"

namespace tilery {
namespace {

constexpr int kCells = 3 * kNoPart;

class Search {
 public:
  Search(const Node& node, int width, int size, const Seam& seam, std::vector<Ending>& endings)
      : node_(node), width_(width), size_(size), seam_(seam), endings_(endings) {
    cells_ = seam.image.empty() ? width : seam.image.size();
    Regions start{};
    for (int cell = width; cell < cells_ - width; ++cell)
      if (seam.image[cell] >= 0) start.cells[cell] = bit(cell), start.least[cell] = 1, middle_ |= bit(cell);
    for (int copy = 0; copy < (seam.image.empty() ? 1 : 2); ++copy) {
      const auto place = [&](int col) { return copy ? seam.image[col] : col; };
      for (int col = 0; col < width; ++col) {
        const int slot = slot_at(node.pattern, col);
        if (slot == kNoPart) continue;
        start.least[place(col)] = node.box.low[slot];
        for (int other = 0; other < width; ++other) {
          if (slot_at(node.pattern, other) != slot) continue;
          start.cells[place(col)] |= bit(place(other));
          for (const int beside : {other - 1, other + 1})
            if (beside >= 0 && beside < width && slot_at(node.pattern, beside) != slot &&
                slot_at(node.pattern, beside) != kNoPart)
              start.apart[place(col)] |= bit(place(beside));
        }
      }
    }
    decide(start, 0, 0);
  }

  std::optional<Box> hull;

 private:
  // For each cell: those of its region, those across a wall from that region, and the region's least area.
  struct Regions {
    u64 cells[kCells], apart[kCells];
    u8 least[kCells];
  };

  static u64 bit(int cell) { return u64{1} << cell; }

  void decide(const Regions& regions, size_t set, u32 choice) {
    if (set == seam_.edges.size()) return finish(regions, choice);
    for (const bool wall : {false, true}) {
      Regions next = regions;
      if (std::ranges::all_of(seam_.edges[set],
                              [&](auto edge) { return apply(next, edge.first, edge.second, wall); }))
        decide(next, set + 1, 2 * choice + wall);
    }
  }

  bool apply(Regions& regions, int a, int b, bool wall) const {
    const u64 one = regions.cells[a], other = regions.cells[b];
    if (one == other) return !wall;
    if (wall) {
      for (u64 rest = one; rest; rest &= rest - 1) regions.apart[std::countr_zero(rest)] |= other;
      for (u64 rest = other; rest; rest &= rest - 1) regions.apart[std::countr_zero(rest)] |= one;
      return true;
    }
    const u64 apart = regions.apart[a] | regions.apart[b];
    const int least = regions.least[a] + regions.least[b];
    if (apart & (one | other) || least > size_) return false;
    for (u64 rest = one | other; rest; rest &= rest - 1) {
      const int cell = std::countr_zero(rest);
      regions.cells[cell] = one | other, regions.apart[cell] = apart, regions.least[cell] = least;
    }
    return true;
  }

  void finish(const Regions& regions, u32 choice) {
    for (u64 rest = middle_; rest; rest &= rest - 1) {
      const u64 region = regions.cells[std::countr_zero(rest)];
      if (!(region & ~middle_) && std::popcount(region) != size_) return;
    }
    Ending ending{choice, 0, {}, {}};
    ending.group.fill(kNoPart);
    Box box = node_.box;
    for (int first = 0; first < width_; ++first) {
      if (slot_at(node_.pattern, first) != first || ending.group[first] != kNoPart) continue;
      const u64 region = regions.cells[first];
      const int need = ending.need[first] = size_ - std::popcount(region & middle_);
      int least = 0, most = 0;
      for (int slot = first; slot < width_; ++slot) {
        if (slot_at(node_.pattern, slot) != slot) continue;
        const int copies = (region >> slot & 1) + (cells_ > width_ && region >> seam_.image[slot] & 1);
        if (copies) ending.group[slot] = first, ending.doubled |= (copies - 1) << slot;
        least += copies * box.low[slot], most += copies * box.high[slot];
      }
      if (need < least || need > most) return;
      for (int slot = first; slot < width_; ++slot)
        if (ending.group[slot] == first &&
            !box.clip(slot, box.high[slot] - (most - need) / ending.weight(slot),
                      box.low[slot] + (need - least) / ending.weight(slot)))
          return;
    }
    hull ? hull->cover(box) : void(hull = box);
    endings_.push_back(ending);
  }

  const Node& node_;
  int width_, size_, cells_;
  const Seam& seam_;
  std::vector<Ending>& endings_;
  u64 middle_ = 0;
};

}  // namespace

void add_endings(Node& node, int width, int size, const Seam& seam, std::vector<Ending>& endings) {
  node.first = endings.size();
  const auto hull = Search(node, width, size, seam, endings).hull;
  node.count = endings.size() - node.first;
  node.alive = hull.has_value();
  if (hull) node.box = *hull;
}

}  // namespace tilery
