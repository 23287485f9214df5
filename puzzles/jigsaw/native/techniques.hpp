// The steps that people take. None assumes that the solution is unique: each strikes only marks that are in
// no solution, so a grid that they fill has exactly one. Each says whether it made progress.
#pragma once

#include "marks.hpp"

namespace tilery::jigsaw {

// A digit whose places in one house all lie in a second house is nowhere else in the second.
inline bool locked_candidates(Marks& marks) {
  const Layout& layout = marks.layout();
  bool progress = false;
  for (int house = 0; house < layout.houses; ++house)
    for (int digit = 0; digit < layout.size; ++digit) {
      const Mask places = marks.places(house, digit);
      if (!places) continue;
      for (const Seat& seat : layout.seats(layout.cell(house, lowest(places))))
        if (seat.house != house && !(places & ~layout.overlap(house, seat.house)))
          progress |= marks.strike(seat.house, ~layout.overlap(seat.house, house), digit);
    }
  return progress;
}

// The two sides hold the same digits: what one cannot hold, the other cannot; what one holds, the other must.
inline bool match_leftovers(Marks& marks, const std::vector<int>& side, const std::vector<int>& other) {
  Mask placed = 0, once = 0, twice = 0;
  for (int cell : other) {
    if (marks.digits()[cell]) placed |= bit(marks.digits()[cell] - 1);
    twice |= once & marks.candidates(cell);
    once |= marks.candidates(cell);
  }
  bool progress = false;
  Mask owed = 0;
  for (int cell : side) {
    if (marks.digits()[cell]) owed |= bit(marks.digits()[cell] - 1);
    progress |= marks.strike(cell, ~(placed | once));
  }
  owed &= ~placed;
  marks.broken |= (owed & ~once) != 0;
  for (int cell : other)
    if (const Mask forced = marks.candidates(cell) & owed & ~twice) progress |= marks.strike(cell, ~forced);
  return progress;
}

inline bool law_of_leftovers(Marks& marks) {
  bool progress = false;
  for (const auto& [inner, outer] : marks.layout().leftovers) {
    progress |= match_leftovers(marks, inner, outer);
    progress |= match_leftovers(marks, outer, inner);
  }
  return progress;
}

template <class Found>
void grow_subset(const Mask* options, Mask open, int missing, int size, Mask chosen, Mask taken,
                 Found& found) {
  if (missing == 0) return found(chosen, taken);
  while (open) {
    const int item = lowest(open);
    open &= open - 1;
    if (count(taken | options[item]) <= size)
      grow_subset(options, open, missing - 1, size, chosen | bit(item), taken | options[item], found);
  }
}

// Subsets and fish are one argument. `n` items each take a different one of their options, so `size` items
// with only `size` options between them leave those options to no other item.
template <class Options, class Strike>
bool subsets(int n, int size, Options&& options_of, Strike&& strike) {
  Mask options[kMaxSize], open = 0, small = 0;
  for (int item = 0; item < n; ++item) {
    options[item] = options_of(item);
    if (!options[item]) continue;
    open |= bit(item);
    if (count(options[item]) <= size) small |= bit(item);
  }
  if (count(open) <= size || count(small) < size) return false;
  bool progress = false;
  auto found = [&](Mask chosen, Mask taken) {
    for_each_bit(open & ~chosen, [&](int item) { progress |= strike(item, taken); });
  };
  grow_subset(options, small, size, size, 0, 0, found);
  return progress;
}

inline bool naked_subsets(Marks& marks, int size) {
  const Layout& layout = marks.layout();
  bool progress = false;
  for (int house = 0; house < layout.houses; ++house)
    progress |= subsets(
        layout.size, size, [&](int position) { return marks.candidates(layout.cell(house, position)); },
        [&](int position, Mask digits) { return marks.strike(layout.cell(house, position), digits); });
  return progress;
}

inline bool hidden_subsets(Marks& marks, int size) {
  bool progress = false;
  for (int house = 0; house < marks.layout().houses; ++house)
    progress |= subsets(
        marks.layout().size, size, [&](int digit) { return marks.places(house, digit); },
        [&](int digit, Mask positions) { return marks.strike(house, positions, digit); });
  return progress;
}

inline bool fish(Marks& marks, int size) {
  const int n = marks.layout().size;
  bool progress = false;
  for (int first : {0, n})
    for (int digit = 0; digit < n; ++digit)
      progress |= subsets(
          n, size, [&](int line) { return marks.places(first + line, digit); },
          [&](int line, Mask positions) { return marks.strike(first + line, positions, digit); });
  return progress;
}

// Calls visit(cell) for the other cells that share a house with `centre` and may hold `digit`, some twice.
template <class Visit>
void for_each_rival(const Marks& marks, int centre, int digit, Visit&& visit) {
  for (const Seat& seat : marks.layout().seats(centre))
    for_each_bit(marks.places(seat.house, digit) & ~seat.position,
                 [&](int position) { visit(marks.layout().cell(seat.house, position)); });
}

// A cell that sees every place of a digit in some house cannot hold that digit.
inline bool common_neighbours(Marks& marks) {
  const Layout& layout = marks.layout();
  bool progress = false;
  for (int house = 0; house < layout.houses; ++house)
    for (int digit = 0; digit < layout.size; ++digit) {
      const Mask places = marks.places(house, digit);
      if (!places) continue;
      for_each_rival(marks, layout.cell(house, lowest(places)), digit, [&](int cell) {
        const bool outside = layout.seats(cell)[house / layout.size].house != house;
        if (outside && !(places & ~layout.seen_from(cell, house))) progress |= marks.strike(cell, bit(digit));
      });
    }
  return progress;
}

// A cell marked xy sees cells marked xz and yz. One of those two is z, so no cell that sees both is.
inline bool xy_wing(Marks& marks) {
  bool progress = false;
  for (int pivot = 0; pivot < marks.layout().cells; ++pivot) {
    const Mask xy = marks.candidates(pivot);
    if (!exactly_two(xy)) continue;
    const int x = lowest(xy), y = lowest(xy & ~bit(x));
    for_each_rival(marks, pivot, x, [&](int left) {
      const Mask z = marks.candidates(left) & ~bit(x);
      if (count(z) != 1 || z == bit(y)) return;
      for_each_rival(marks, pivot, y, [&](int right) {
        if (marks.candidates(right) != (bit(y) | z)) return;
        for_each_rival(marks, left, lowest(z), [&](int cell) {
          if (marks.layout().sees(cell, right)) progress |= marks.strike(cell, z);
        });
      });
    });
  }
  return progress;
}

// Alternating inference chains. Suppose that a mark is false. A cell or house left with one other option
// makes that one true, which makes its rivals false, and so on. A mark that falls both in this way and when
// the first mark is true is struck.
class Chains {
 public:
  explicit Chains(Marks& marks) : marks_(marks), on_(marks.layout().cells), off_(marks.layout().cells) {}

  bool strike_from(int cell, int digit) {
    suppose_false(cell, digit);
    if (pending_.empty()) return false;
    while (!pending_.empty()) {
      const auto [here, mark] = pending_.back();
      pending_.pop_back();
      for_each_bit(marks_.candidates(here) & ~bit(mark), [&, at = here](int d) { suppose_false(at, d); });
      for_each_rival(marks_, here, mark, [&, d = mark](int rival) { suppose_false(rival, d); });
    }
    bool progress = marks_.strike(cell, off_[cell] & ~bit(digit));
    for_each_rival(marks_, cell, digit,
                   [&](int rival) { progress |= marks_.strike(rival, off_[rival] & bit(digit)); });
    return progress;
  }

  void forget() {
    std::fill(on_.begin(), on_.end(), 0);
    std::fill(off_.begin(), off_.end(), 0);
  }

 private:
  Marks& marks_;
  std::vector<Mask> on_, off_;
  std::vector<std::pair<int, int>> pending_;  // true marks whose rivals are yet to fall

  void suppose_true(int cell, int digit) {
    if (on_[cell] & bit(digit)) return;
    on_[cell] |= bit(digit);
    pending_.emplace_back(cell, digit);
  }

  void suppose_false(int cell, int digit) {
    if (off_[cell] & bit(digit)) return;
    off_[cell] |= bit(digit);
    if (exactly_two(marks_.candidates(cell)))
      suppose_true(cell, lowest(marks_.candidates(cell) & ~bit(digit)));
    for (const Seat& seat : marks_.layout().seats(cell))
      if (const Mask places = marks_.places(seat.house, digit); exactly_two(places))
        suppose_true(marks_.layout().cell(seat.house, lowest(places & ~seat.position)), digit);
  }
};

inline bool chain(Marks& marks) {
  Chains chains(marks);
  for (int cell = 0; cell < marks.layout().cells; ++cell)
    for (Mask digits = marks.candidates(cell); digits; digits &= digits - 1) {
      if (chains.strike_from(cell, lowest(digits))) return true;
      chains.forget();
    }
  return false;
}

inline bool apply(Marks& marks, int technique) {
  switch (technique) {
    case kLockedCandidates:
      return locked_candidates(marks);
    case kLeftovers:
      return law_of_leftovers(marks);
    case kNakedPair:
      return naked_subsets(marks, 2);
    case kHiddenPair:
      return hidden_subsets(marks, 2);
    case kCommonNeighbours:
      return common_neighbours(marks);
    case kNakedTriple:
      return naked_subsets(marks, 3);
    case kHiddenTriple:
      return hidden_subsets(marks, 3);
    case kXWing:
      return fish(marks, 2);
    case kXYWing:
      return xy_wing(marks);
    case kNakedQuad:
      return naked_subsets(marks, 4);
    case kHiddenQuad:
      return hidden_subsets(marks, 4);
    case kSwordfish:
      return fish(marks, 3);
    case kJellyfish:
      return fish(marks, 4);
    default:
      return chain(marks);
  }
}

// Takes the easiest step among the techniques below `limit`, singles always among them. False when stuck.
inline bool step(Marks& marks, int limit) {
  if (marks.broken || marks.solved()) return false;
  if (marks.place_single()) return true;
  for (int technique = kLockedCandidates; technique < limit && !marks.broken; ++technique)
    if (apply(marks, technique)) {
      marks.used |= bit(technique);
      return true;
    }
  return false;
}

inline void deduce(Marks& marks, int limit) {
  while (step(marks, limit)) continue;
}

}  // namespace tilery::jigsaw
