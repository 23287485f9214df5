// Pencil marks: the digits still possible in each cell, and the singles that follow from them.
#pragma once

#include <optional>

#include "layout.hpp"

namespace tilery::jigsaw {

// A digit in a cell.
struct Mark {
  int cell, digit;
  bool operator==(const Mark&) const = default;
};

// Marks of which exactly one is true: the places of `digit` in `house`, or with no house the marks of `cell`.
struct Options {
  int house = -1, digit = -1, cell = -1;

  static Options of_house(int house, int digit) { return {house, digit, -1}; }
  static Options of_cell(int cell) { return {-1, -1, cell}; }
};

// The marks are kept twice, by cell and by house and digit, so that every technique reads them as masks.
// A placed digit leaves both: a filled cell has no candidates.
class Marks {
 public:
  bool broken = false;  // the marks allow no solution

  explicit Marks(const Layout& layout)
      : layout_(&layout),
        digits_(layout.cells),
        candidates_(layout.cells),
        places_(layout.houses * layout.size) {}

  const Layout& layout() const { return *layout_; }
  const Grid& digits() const { return digits_; }
  bool solved() const { return blanks_ == 0 && !broken; }
  Mask candidates(int cell) const { return candidates_[cell]; }
  Mask places(int house, int digit) const { return places_[house * layout_->size + digit]; }

  void reset(const Grid& clues) {
    const int n = layout_->size;
    const Mask all = bit(n) - 1;
    std::array<Mask, kMaxSeats * kMaxSize> given{};
    blanks_ = 0;
    broken = false;
    digits_ = clues;
    naked_.clear();
    hidden_.clear();
    std::fill(places_.begin(), places_.end(), 0);
    for (int cell = 0; cell < layout_->cells; ++cell) {
      if (!clues[cell]) continue;
      for (const Seat& seat : layout_->seats(cell)) {
        broken |= (given[seat.house] & bit(clues[cell] - 1)) != 0;
        given[seat.house] |= bit(clues[cell] - 1);
      }
      layout_->for_each_mate(cell, [&](int mate) { broken |= clues[mate] == clues[cell]; });
    }
    for (int cell = 0; cell < layout_->cells; ++cell) {
      candidates_[cell] = 0;
      if (clues[cell]) continue;
      Mask open = all;
      for (const Seat& seat : layout_->seats(cell)) open &= ~given[seat.house];
      layout_->for_each_mate(cell, [&](int mate) { open &= clues[mate] ? ~bit(clues[mate] - 1) : all; });
      ++blanks_;
      watch(candidates_[cell] = open, naked_, cell);
      for (const Seat seat : layout_->seats(cell))
        for_each_bit(open, [&](int digit) { places_[seat.house * n + digit] |= seat.position; });
    }
    for (int house = 0; house < layout_->houses; ++house)
      for_each_bit(all & ~given[house],
                   [&](int digit) { watch(places(house, digit), hidden_, house * n + digit); });
  }

  // Each of the strikes says whether it changed anything.
  bool strike(int cell, Mask digits) {
    digits &= candidates_[cell];
    if (!digits) return false;
    watch(candidates_[cell] &= ~digits, naked_, cell);
    for_each_bit(digits, [&](int digit) { leave_houses(cell, digit); });
    return true;
  }

  bool strike(int house, Mask positions, int digit) {
    positions &= places(house, digit);
    for_each_bit(positions, [&](int position) { strike(layout_->cell(house, position), bit(digit)); });
    return positions != 0;
  }

  // `digit` must be a candidate of `cell`.
  void place(int cell, int digit) {
    for_each_bit(candidates_[cell] & ~bit(digit), [&](int other) { leave_houses(cell, other); });
    candidates_[cell] = 0;
    digits_[cell] = digit + 1;
    --blanks_;
    const auto seats = layout_->seats(cell);
    Mask rivals[kMaxSeats];
    for (std::size_t kind = 0; kind < seats.size(); ++kind) {
      Mask& spots = places_[seats[kind].house * layout_->size + digit];
      rivals[kind] = spots & ~seats[kind].position;
      spots = 0;
    }
    for (std::size_t kind = 0; kind < seats.size(); ++kind)
      for_each_bit(rivals[kind],
                   [&](int position) { strike(layout_->cell(seats[kind].house, position), bit(digit)); });
    layout_->for_each_mate(cell, [&](int mate) { strike(mate, bit(digit)); });
  }

  // Places one single, a hidden one if it can, since people find those first, and says which it was.
  std::optional<Options> place_single() {
    while (!hidden_.empty()) {
      const int entry = hidden_.back();
      hidden_.pop_back();
      if (!places_[entry]) continue;
      const int house = entry / layout_->size, digit = entry % layout_->size;
      place(layout_->cell(house, lowest(places_[entry])), digit);
      return Options::of_house(house, digit);
    }
    while (!naked_.empty()) {
      const int cell = naked_.back();
      naked_.pop_back();
      if (!candidates_[cell]) continue;
      place(cell, lowest(candidates_[cell]));
      return Options::of_cell(cell);
    }
    return std::nullopt;
  }

 private:
  const Layout* layout_;
  Grid digits_;
  std::vector<Mask> candidates_, places_;
  std::vector<int> naked_, hidden_;  // singles waiting to be placed: cells, and indices into places_
  int blanks_ = 0;

  void watch(Mask options, std::vector<int>& singles, int entry) {
    if (several(options)) return;
    if (options)
      singles.push_back(entry);
    else
      broken = true;
  }

  void leave_houses(int cell, int digit) {
    for (const Seat& seat : layout_->seats(cell)) {
      const int entry = seat.house * layout_->size + digit;
      if (places_[entry]) watch(places_[entry] &= ~seat.position, hidden_, entry);
    }
  }
};

// Calls visit(cell) for the other cells that share a house with `centre` and may hold `digit`, some twice.
template <class Visit>
void for_each_rival(const Marks& marks, int centre, int digit, Visit&& visit) {
  for (const Seat& seat : marks.layout().seats(centre))
    for_each_bit(marks.places(seat.house, digit) & ~seat.position,
                 [&](int position) { visit(marks.layout().cell(seat.house, position)); });
}

}  // namespace tilery::jigsaw
