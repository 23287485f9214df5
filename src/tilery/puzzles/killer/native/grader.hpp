// Solving a Killer as a person would. The techniques of sums are here, and take turns with those of any
// sudoku.
#pragma once

#include "src/tilery/puzzles/jigsaw/native/grader.hpp"
#include "sums.hpp"

namespace tilery::killer {

enum SumTechnique {
  kLastCell = kTechniques,
  kCombinations,
  kCagePair,
  kRuleOf45,
  kRequiredDigit,
  kArrangements,
  kTwoInnies,
  kTrappedDigit,
  kMoreInnies,
};

// Easiest first; techniques.py gives their names and grades in the same order.
constexpr auto kOrder = std::to_array<int>({
    kHiddenSingle, kNakedSingle,      kLastCell,     kCombinations,  kCagePair,
    kRuleOf45,     kLockedCandidates, kNakedPair,    kRequiredDigit, kArrangements,
    kLeftovers,    kHiddenPair,       kTwoInnies,    kTrappedDigit,  kCommonNeighbours,
    kNakedTriple,  kMoreInnies,       kHiddenTriple, kXWing,         kXYWing,
    kNakedQuad,    kHiddenQuad,       kSwordfish,    kJellyfish,     kChain,
});

constexpr int rank_of(int technique) {
  return static_cast<int>(std::ranges::find(kOrder, technique) - kOrder.begin());
}

constexpr int kMaxInnies = 4;

// In a reason, `numbers` starts with the sum of the empty cells that it is about. Those cells follow.
class CageGrader {
 public:
  static constexpr int kGuess = kOrder.size();

  int technique = 0;  // of the last step, as an index into kOrder

  // Uses the first `limit` techniques, and always the singles. The cages may change between two grids.
  CageGrader(const Cages& cages, int limit, int longest_chain = INT_MAX)
      : cages_(cages), limit_(limit), sudoku_(kLockedCandidates, longest_chain) {}

  const Reason& reason() const { return sudoku_.reason(); }

  // Must be called when the cages have changed.
  void forget() { seen_.clear(); }

  // Makes one deduction. False when there is none to make.
  bool step(Marks& marks) {
    if (sudoku_.step(marks)) return technique = sudoku_.technique, true;
    if (!marks.broken) look(marks);
    if (marks.broken || marks.solved()) return false;
    for (technique = rank_of(kLastCell); technique < limit_; ++technique)
      if (apply(kOrder[technique], marks)) return true;
    return false;
  }

  void deduce(Marks& marks) {
    while (step(marks)) continue;
  }

 private:
  struct State {
    Group empty;
    Mask open;   // the positions of those cells in the cage
    Mask tried;  // the techniques that have found nothing here since the cage last changed
  };

  // The empty cells whose sum follows from a zone: those that are left over inside it, and those that stick
  // out. A group that is too large, or whose sum is unknown, has no cells.
  struct Spare {
    std::array<Group, 2> groups;
  };

  const Cages& cages_;
  int limit_;
  Grader sudoku_;
  std::vector<Mask> seen_;  // each cell as the states know it: its marks, or else its digit above those
  std::vector<State> states_;
  std::vector<Spare> spares_;
  int spares_known_ = 0;  // the number of zones for which they are up to date

  // Brings the states up to date, and notices a full cage that has the wrong sum.
  void look(Marks& marks) {
    const bool fresh = seen_.empty();
    if (fresh) seen_.resize(cages_.cage_of.size()), states_.resize(cages_.all.size());
    for (int cell = 0; cell < std::ssize(seen_); ++cell) {
      const Mask now = marks.candidates(cell) | marks.digits()[cell] << kMaxKiller;
      if (now == seen_[cell]) continue;
      const int index = cages_.cage_of[cell];
      states_[index].tried = 0;
      if (fresh || (now ^ seen_[cell]) >> kMaxKiller) read_digits(index, marks);
      seen_[cell] = now;
    }
    for (int index = 0; index < std::ssize(states_); ++index)
      marks.broken |= !states_[index].open && cages_.all[index].sum && states_[index].empty.sum;
  }

  void read_digits(int index, const Marks& marks) {
    const Cage& cage = cages_.all[index];
    auto& [empty, open, tried] = states_[index];
    empty.sum = cage.sum, empty.size = 0, open = 0, spares_known_ = 0;
    for (int place = 0; place < cage.size; ++place)
      if (const int digit = marks.digits()[cage.cells[place]])
        empty.sum -= digit;
      else
        empty.add(cage.cells[place]), open |= bit(place);
  }

  bool apply(int which, Marks& marks) {
    switch (which) {
      case kRuleOf45:
        return in_zones(marks, 1, 1);
      case kTwoInnies:
        return in_zones(marks, 2, 2);
      case kMoreInnies:
        return in_zones(marks, 3, kMaxInnies);
      default:
        return which < kTechniques ? sudoku_.apply(which, marks) : in_cages(which, marks);
    }
  }

  bool in_cages(int which, Marks& marks) {
    // This one also depends on the marks outside the cage, so it may find something new at any time.
    const Mask flag = which == kTrappedDigit ? 0 : bit(which - kLastCell);
    for (int index = 0; index < std::ssize(states_); ++index) {
      State& state = states_[index];
      if ((state.tried & flag) || !state.open || !cages_.all[index].sum) continue;
      if (in_cage(which, state.empty, marks)) {
        rest_on_digits(index, ~Mask{0}, marks);
        return true;
      }
      state.tried |= flag;
    }
    return false;
  }

  bool in_cage(int which, const Group& group, Marks& marks) {
    switch (which) {
      case kLastCell:
        return group.size == 1 && fill(group, marks);
      case kCombinations:
        return narrow(group, combinations(marks, group), marks);
      case kCagePair:
        return group.size == 2 && narrow(group, cage_ways(marks, group), marks);
      case kArrangements:
        return group.size > 2 && narrow(group, cage_ways(marks, group), marks);
      case kRequiredDigit:
        return required_digit(group, marks);
      default:
        return trapped_digit(group, marks);
    }
  }

  void name(const Group& group, bool with_marks) {
    Reason& reason = sudoku_.reason();
    reason.numbers.push_back(group.sum);
    for (int cell : group.members()) {
      reason.numbers.push_back(cell);
      if (with_marks) reason.options.push_back(Options::of_cell(cell));
    }
  }

  // The step uses the digits in these positions of a cage.
  void rest_on_digits(int index, Mask positions, const Marks& marks) {
    const Cage& cage = cages_.all[index];
    for_each_bit(positions & ~states_[index].open & (bit(cage.size) - 1), [&](int place) {
      sudoku_.reason().absent.push_back({cage.cells[place], marks.digits()[cage.cells[place]] - 1});
    });
  }

  bool fill(const Group& group, Marks& marks) {
    name(group, false);
    if (group.sum < 1 || group.sum > kMaxKiller || !(marks.candidates(group.cells[0]) & bit(group.sum - 1)))
      return marks.broken = true;
    marks.place(group.cells[0], group.sum - 1);
    return true;
  }

  bool narrow(const Group& group, const Ways& ways, Marks& marks) {
    bool progress = false;
    for (int place = 0; place < group.size; ++place)
      progress |= marks.strike(group.cells[place], ~ways.possible[place]);
    if (progress) name(group, true);
    return progress;
  }

  // A digit that every way to fill the cage has is in no cell that sees all its places there.
  bool required_digit(const Group& group, Marks& marks) {
    const Layout& layout = marks.layout();
    for (Mask digits = cage_ways(marks, group).required & (bit(layout.size) - 1); digits;
         digits &= digits - 1) {
      const int digit = lowest(digits);
      Group places;
      for (int cell : group.members())
        if (marks.candidates(cell) & bit(digit)) places.add(cell);
      if (!places.size) continue;
      bool progress = false;
      for_each_rival(marks, places.cells[0], digit, [&](int cell) {
        if (std::ranges::all_of(places.members(), [&](int place) { return layout.sees(cell, place); }))
          progress |= marks.strike(cell, bit(digit));
      });
      if (progress) return name(group, true), true;
    }
    return false;
  }

  // A digit whose places in some house all lie in the cage is in every way to fill it.
  bool trapped_digit(const Group& group, Marks& marks) {
    if (group.size > kMaxArranged) return false;
    const Layout& layout = marks.layout();
    for (int cell : group.members())
      for (const Seat& seat : layout.seats(cell)) {
        Mask within = 0;
        for (int other : group.members())
          for (const Seat& its : layout.seats(other)) within |= its.house == seat.house ? its.position : 0;
        if (!several(within) || bit(lowest(within)) != seat.position) continue;
        for (int digit = 0; digit < layout.size; ++digit) {
          const Mask places = marks.places(seat.house, digit);
          if (!places || (places & ~within) || !narrow(group, cage_ways(marks, group, bit(digit)), marks))
            continue;
          sudoku_.reason().options.push_back(Options::of_house(seat.house, digit));
          return true;
        }
      }
    return false;
  }

  const Spare& spare(int zone, const Marks& marks) {
    spares_.resize(cages_.zones.size());
    if (zone < spares_known_) return spares_[zone];
    auto& [inner, outer] = spares_[spares_known_++].groups;
    const auto [rest, crossings] = cages_.cover(zone);
    int sizes[2] = {}, crossing_sum = 0;
    inner.sum = rest, inner.size = outer.size = 0;
    for (const auto& [index, inside] : crossings) {
      const Cage& cage = cages_.all[index];
      const State& state = states_[index];
      for_each_bit(inside & ~state.open, [&](int place) { inner.sum -= marks.digits()[cage.cells[place]]; });
      if (!(state.open & inside)) continue;
      if (cage.sum && !(state.open & ~inside)) {  // Its cells outside are filled, so it counts as inside.
        inner.sum -= state.empty.sum;
        continue;
      }
      crossing_sum += state.empty.sum;
      if (!cage.sum) sizes[1] += kMaxInnies + 1;
      for_each_bit(state.open, [&](int place) {
        const bool out = !(inside & bit(place));
        if (sizes[out]++ < kMaxInnies) (out ? outer : inner).add(cage.cells[place]);
      });
      if (std::min(sizes[0], sizes[1]) > kMaxInnies) break;
    }
    outer.sum = crossing_sum - inner.sum;
    if (sizes[0] > kMaxInnies) inner.size = 0;
    if (sizes[1] > kMaxInnies) outer.size = 0;
    return spares_[zone];
  }

  bool in_zones(Marks& marks, int least, int most) {
    auto differ = [&](int one, int other) {
      return cages_.cage_of[one] == cages_.cage_of[other] || marks.layout().sees(one, other);
    };
    for (int zone = 0; zone < std::ssize(cages_.zones); ++zone)
      for (const Group& group : spare(zone, marks).groups) {
        if (group.size < least || group.size > most) continue;
        if (most == 1 ? !fill(group, marks)
                      : !narrow(group, Arrangements(marks, group, 0, differ).ways(), marks))
          continue;
        sudoku_.reason().houses = cages_.zones[zone].houses;
        for (const auto& [index, inside] : cages_.cover(zone).crossings)
          rest_on_digits(index, states_[index].open & inside ? ~Mask{0} : inside, marks);
        return true;
      }
    return false;
  }
};

}  // namespace tilery::killer
