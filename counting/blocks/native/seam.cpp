// The endings of a pattern: the ways to wall the seam between half a symmetric board and its image.
#include <bit>

#include "plan.hpp"

namespace tilery {
namespace {

constexpr int kCells = 3 * kNoPart;

// Tries both choices for each set of the seam's edges, and adds an ending for each way that might work.
class Search {
 public:
  Search(Plan& plan, const Node& node, const Seam& seam)
      : plan_(plan), node_(node), seam_(seam), width_(plan.width), size_(plan.size) {
    const int width = width_, copies = seam.image.empty() ? 1 : 2;
    cells_ = seam.image.empty() ? width : seam.image.size();
    Regions start{};
    start.squares = copies * node.tally;
    for (int cell = width; cell < cells_ - width; ++cell)
      if (seam.image[cell] >= 0) start.cells[cell] = bit(cell), start.least[cell] = 1, middle_ |= bit(cell);
    for (int copy = 0; copy < copies; ++copy) {
      const auto place = [&](int col) { return copy ? seam.image[col] : col; };
      for (int col = 0; col < width; ++col) {
        const int slot = slot_at(node.pattern, col);
        if (slot == kNoPart) continue;
        start.least[place(col)] = node.bounds.low[slot];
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

  std::optional<Bounds> hull;  // covers the states that have an ending

 private:
  // For each cell: those of its region, those across a wall from that region, and the region's least area.
  struct Regions {
    u64 cells[kCells], apart[kCells];
    u8 least[kCells];
    u32 squares;  // in the whole board, so far
  };

  static u64 bit(int cell) { return u64{1} << cell; }

  void decide(const Regions& regions, size_t set, u32 choice) {
    if (set == seam_.edges.size()) return finish(regions, choice);
    for (const bool wall : {false, true}) {
      if (!(seam_.choices.at(set) >> wall & 1)) continue;
      Regions next = regions;
      if (std::ranges::all_of(seam_.edges[set],
                              [&](auto edge) { return apply(next, edge.first, edge.second, wall); }))
        decide(next, set + 1, 2 * choice + wall);
    }
  }

  // Decides the edge between the cells `a` and `b`. False if that puts a wall inside a region, or makes one
  // too large.
  bool apply(Regions& regions, int a, int b, bool wall) const {
    const u64 one = regions.cells[a], other = regions.cells[b];
    if (one == other) {
      ++regions.squares;  // the edge closes a ring, and a region's rings go round nothing but corners
      return !wall;
    }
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
    if (!plan_.squares.wants(regions.squares)) return;
    // A region that lies wholly in the middle row gets no more cells.
    for (u64 rest = middle_; rest; rest &= rest - 1) {
      const u64 region = regions.cells[std::countr_zero(rest)];
      if (!(region & ~middle_) && std::popcount(region) != size_) return;
    }
    Ending ending{choice, 0, {}, {}};
    ending.region.fill(kNoPart);
    Bounds bounds = node_.bounds;
    for (int first = 0; first < width_; ++first) {
      if (slot_at(node_.pattern, first) != first || ending.region[first] != kNoPart) continue;
      const u64 region = regions.cells[first];
      const int need = ending.need[first] = size_ - std::popcount(region & middle_);
      int least = 0, most = 0;
      for (int slot = first; slot < width_; ++slot) {
        if (slot_at(node_.pattern, slot) != slot) continue;
        const int copies = (region >> slot & 1) + (cells_ > width_ && region >> seam_.image[slot] & 1);
        if (copies) ending.region[slot] = first, ending.doubled |= (copies - 1) << slot;
        least += copies * bounds.low[slot], most += copies * bounds.high[slot];
      }
      if (need < least || need > most) return;
      for (int slot = first; slot < width_; ++slot)
        if (ending.region[slot] == first &&
            !bounds.clip(slot, bounds.high[slot] - (most - need) / ending.weight(slot),
                         bounds.low[slot] + (need - least) / ending.weight(slot)))
          return;
    }
    if (!hull) hull = bounds;
    hull->cover(bounds);
    plan_.endings.push_back(ending);
    plan_.ending_tallies.push_back(plan_.squares.capped(regions.squares));
  }

  Plan& plan_;
  const Node& node_;
  const Seam& seam_;
  int width_, size_, cells_;
  u64 middle_ = 0;  // a bit for each cell of the middle row
};

}  // namespace

// Appends the ways to finish from `node`, by rising choice, and narrows its bounds to the areas that have
// one.
void Plan::add_endings(Node& node, const Seam& seam) {
  node.first = endings.size();
  const auto hull = Search(*this, node, seam).hull;
  node.count = endings.size() - node.first;
  node.alive = hull.has_value();
  if (hull) node.bounds = *hull;
}

}  // namespace tilery
