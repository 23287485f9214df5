// The deductions that people make. None assumes that the solution is unique: each strikes only marks that are
// in no solution, so a grid that they fill has exactly one. Each makes the first deduction that it finds and
// gives its reason, or returns false.
#pragma once

#include "marks.hpp"

namespace tilery::jigsaw {

// What a deduction rests on, in the marks as they were before it.
struct Reason {
  std::vector<Options> options;
  std::vector<int> houses;   // any others that the argument names
  std::vector<Mark> absent;  // any other marks that it needs to be gone
  std::vector<Mark> chain;
  std::vector<int> numbers;  // any that a variant's argument names

  void clear() { options.clear(), houses.clear(), absent.clear(), chain.clear(), numbers.clear(); }
};

// A digit whose places in one house all lie in a second house is nowhere else in the second.
inline bool locked_candidates(Marks& marks, Reason& reason) {
  const Layout& layout = marks.layout();
  for (int house = 0; house < layout.houses; ++house)
    for (int digit = 0; digit < layout.size; ++digit) {
      const Mask places = marks.places(house, digit);
      if (!places) continue;
      for (const Seat& seat : layout.seats(layout.cell(house, lowest(places)))) {
        if (seat.house == house || (places & ~layout.overlap(house, seat.house))) continue;
        if (!marks.strike(seat.house, ~layout.overlap(seat.house, house), digit)) continue;
        reason.options = {Options::of_house(house, digit)};
        reason.houses = {seat.house};
        return true;
      }
    }
  return false;
}

// The two sides hold the same digits: what one holds, the other must; what one cannot hold, the other cannot.
inline bool match_leftovers(Marks& marks, const std::vector<int>& side, const std::vector<int>& other,
                            Reason& reason) {
  Mask placed = 0, once = 0, twice = 0, owed = 0, marked = 0;
  for (int cell : other) {
    if (marks.digits()[cell]) placed |= bit(marks.digits()[cell] - 1);
    twice |= once & marks.candidates(cell);
    once |= marks.candidates(cell);
  }
  for (int cell : side) {
    if (marks.digits()[cell]) owed |= bit(marks.digits()[cell] - 1) & ~placed;
    marked |= marks.candidates(cell);
  }
  if (owed & ~once) return marks.broken = true;
  if (const Mask forced = owed & ~twice) {
    const int digit = lowest(forced);
    int home = 0;
    for (int cell : other)
      if (marks.candidates(cell) & bit(digit))
        home = cell;
      else
        reason.absent.push_back({cell, digit});
    marks.place(home, digit);
    return true;
  }
  const Mask barred = marked & ~(placed | once);
  if (!barred) return false;
  for (int cell : side) marks.strike(cell, barred);
  for (int cell : other) for_each_bit(barred, [&](int digit) { reason.absent.push_back({cell, digit}); });
  return true;
}

inline bool law_of_leftovers(Marks& marks, Reason& reason) {
  for (const auto& [houses, sides] : marks.layout().leftovers)
    if (match_leftovers(marks, sides[0], sides[1], reason) ||
        match_leftovers(marks, sides[1], sides[0], reason)) {
      reason.houses = houses;
      return true;
    }
  return false;
}

template <class Found>
bool grow_subset(const Mask* options, Mask open, int missing, int size, Mask chosen, Mask taken,
                 Found& found) {
  if (missing == 0) return found(chosen, taken);
  while (open) {
    const int item = lowest(open);
    open &= open - 1;
    if (count(taken | options[item]) <= size &&
        grow_subset(options, open, missing - 1, size, chosen | bit(item), taken | options[item], found))
      return true;
  }
  return false;
}

// Subsets and fish are one argument. `n` items each take a different one of their options, so `size` items
// with only `size` options between them leave those options to no other item.
template <class OptionsOf>
bool subset(Marks& marks, int size, Reason& reason, OptionsOf&& options_of) {
  Mask masks[kMaxSize], open = 0, small = 0;
  for (int item = 0; item < marks.layout().size; ++item) {
    const Options options = options_of(item);
    masks[item] =
        options.house < 0 ? marks.candidates(options.cell) : marks.places(options.house, options.digit);
    if (!masks[item]) continue;
    open |= bit(item);
    if (count(masks[item]) <= size) small |= bit(item);
  }
  if (count(open) <= size || count(small) < size) return false;
  auto found = [&](Mask chosen, Mask taken) {
    bool progress = false;
    for_each_bit(open & ~chosen, [&](int item) {
      const auto [house, digit, cell] = options_of(item);
      progress |= house < 0 ? marks.strike(cell, taken) : marks.strike(house, taken, digit);
    });
    if (progress) for_each_bit(chosen, [&](int item) { reason.options.push_back(options_of(item)); });
    return progress;
  };
  return grow_subset(masks, small, size, size, 0, 0, found);
}

inline bool naked_subset(Marks& marks, int size, Reason& reason) {
  const Layout& layout = marks.layout();
  for (int house = 0; house < layout.houses; ++house)
    if (subset(marks, size, reason,
               [&](int position) { return Options::of_cell(layout.cell(house, position)); })) {
      reason.houses = {house};
      return true;
    }
  return false;
}

inline bool hidden_subset(Marks& marks, int size, Reason& reason) {
  for (int house = 0; house < marks.layout().houses; ++house)
    if (subset(marks, size, reason, [&](int digit) { return Options::of_house(house, digit); })) return true;
  return false;
}

// A position in a row is a column, and the reverse.
inline bool fish(Marks& marks, int size, Reason& reason) {
  const int n = marks.layout().size;
  for (int first : {0, n})
    for (int digit = 0; digit < n; ++digit)
      if (subset(marks, size, reason, [&](int line) { return Options::of_house(first + line, digit); }))
        return true;
  return false;
}

// A cell that sees every place of a digit in some house cannot hold that digit.
inline bool common_neighbours(Marks& marks, Reason& reason) {
  const Layout& layout = marks.layout();
  for (int house = 0; house < layout.houses; ++house)
    for (int digit = 0; digit < layout.size; ++digit) {
      const Mask places = marks.places(house, digit);
      if (!places) continue;
      bool progress = false;
      for_each_rival(marks, layout.cell(house, lowest(places)), digit, [&](int cell) {
        if (!(places & ~layout.seen_from(cell, house)) && !layout.lies_in(cell, house))
          progress |= marks.strike(cell, bit(digit));
      });
      if (!progress) continue;
      reason.options = {Options::of_house(house, digit)};
      return true;
    }
  return false;
}

// A cell marked xy sees cells marked xz and yz. One of those two is z, so no cell that sees both is.
inline bool xy_wing(Marks& marks, Reason& reason) {
  bool progress = false;
  for (int pivot = 0; pivot < marks.layout().cells && !progress; ++pivot) {
    const Mask xy = marks.candidates(pivot);
    if (!exactly_two(xy)) continue;
    const int x = lowest(xy), y = lowest(xy & ~bit(x));
    for_each_rival(marks, pivot, x, [&](int left) {
      const Mask z = marks.candidates(left) & ~bit(x);
      if (count(z) != 1 || z == bit(y)) return;
      for_each_rival(marks, pivot, y, [&](int right) {
        if (progress || marks.candidates(right) != (bit(y) | z)) return;
        for_each_rival(marks, left, lowest(z), [&](int cell) {
          if (marks.layout().sees(cell, right)) progress |= marks.strike(cell, z);
        });
        if (progress)
          reason.options = {Options::of_cell(pivot), Options::of_cell(left), Options::of_cell(right)};
      });
    });
  }
  return progress;
}

}  // namespace tilery::jigsaw
