// The rule for regions of free shape: sizes, Fillomino, givens, and tallies of regions, walls and seats.
//
// A state describes the frontier, the cells met so far that still have an undecided edge. On a turn some
// cells enter it, two sets of edges each become walls or not, and some cells leave. Nothing here knows
// where the cells lie, so lattices, graphs, holes, wraps and symmetry are a matter of the turns alone.
// The area of a part is the sum of its cells' weights, which are all 1 unless the rule has others.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <stdexcept>
#include <utility>

#include "rule.hpp"
#include "tally.hpp"

namespace tilery {

// What Python says of such a rule.
struct Regions {
  static constexpr int kMostCells = 63;  // on the frontier, with those that enter
  using Pairs = std::vector<std::pair<u8, u8>>;
  using Spans = std::vector<std::pair<u32, u32>>;     // rising, and each from its first number to its second
  using Entering = std::vector<std::pair<u32, int>>;  // the weight and the margin of each cell

  // Cells are named by their place on the frontier; those that enter come last.
  struct Turn {
    int cells;
    Entering entering;
    std::array<Pairs, 2> edges;  // decided by the high and by the low bit of the choice; 1 is a wall
    std::vector<u8> staying;
    Pairs near;                       // cells of the frontier before this turn that share a side or a corner
    Pairs pending;                    // afterwards, the undecided edges that have both ends on the frontier
    u32 unentered, unentered_weight;  // afterwards, at most
    u8 allowed;                       // a bit for each choice that the givens leave
    std::array<Tallies::Amounts, 4> gains;  // by choice
    Tallies::Amounts floors;                // afterwards
  };

  struct Terms {
    Spans allowed;   // areas
    u32 top;         // the largest area that a state tells apart
    bool unbounded;  // whether larger areas count as that one
    bool pools;      // the regions have a bound, so the last two of them can be pooled
    bool fillomino;
    bool local;  // no region can enclose anything, so only near cells need keeping apart
    bool weighted;
    u32 seats;  // the index of the tally of regions whose margin is above 0, or 0 if there is none
  };
};

// Weights and margins cost every step some work, so a rule without such `Sums` is compiled apart.
template <bool Sums>
class RegionRule final : public Rule, Regions {
 public:
  // `turns` has one more entry than there are turns, for the frontier after the last.
  RegionRule(std::vector<Turn> turns, Terms terms, Tallies tallies)
      : turns_(std::move(turns)), terms_(std::move(terms)), tallies_(std::move(tallies)), top_(terms_.top) {
    if (terms_.fillomino && top_ > 126) throw std::invalid_argument("Fillomino sizes must be below 127");
    for (u32 area = 1; terms_.fillomino && area <= top_; ++area) sizes_ |= u128{allows(area)} << area;
    if (tallies_.bits() >= 64) throw std::invalid_argument("the tallies of free regions must fit in a word");
    u32 most_margin = 0;
    for (const Turn& turn : turns_) {
      for (const auto& [weight, margin] : turn.entering)
        lightest_ = std::min(lightest_, weight),
        (margin < 0 ? margin_offset_ : most_margin) += std::abs(margin);
    }
    area_bits_ = top_ > 1 || terms_.weighted ? std::bit_width(top_ | 1) : 0;
    margin_bits_ = std::bit_width(margin_offset_ + most_margin);
    for (const Turn& turn : turns_) {
      if (turn.cells + turn.entering.size() > kMostCells)
        throw std::invalid_argument("the frontier is too long");
      const size_t n = turn.cells;
      const size_t bits = tallies_.bits() + (terms_.local ? turn.near.size() : n * (n - 1) / 2) +
                          n * (std::bit_width(n) + area_bits_ + margin_bits_ + (terms_.fillomino ? top_ : 0));
      words_ = std::max(words_, (bits + 63) / 64);
    }
  }

  size_t words() const override { return words_; }
  size_t turns() const override { return turns_.size() - 1; }

  void expand(size_t index, const u64* key, Steps& steps) const override {
    const Turn& turn = turns_[index];
    State state, next;
    unpack(turn, key, state);
    for (int cell = turn.cells; const auto& [weight, margin] : turn.entering) {
      const int part = state.part[cell++] = ++state.parts;
      state.area[part] = weight, state.margin[part] = margin;
      state.apart[part] = 0;
      state.barred[part] = 0;
    }
    for (int choice = 0; choice < 4; ++choice) {
      if (!((turn.allowed & steps.wanted) >> choice & 1) || !step(turn, state, choice, next)) continue;
      if (tally(turn, choice, next) && narrow(turn, next)) pack(turns_[index + 1], next, steps.add(choice));
    }
  }

  std::optional<u64> outcome(size_t index, const u64* key) const override {
    State state;
    unpack(turns_[index], key, state);
    for (int part = 1; part <= state.parts; ++part)
      if (!finish(state, part, [](int other) { return other; })) return std::nullopt;
    return tallies_.outcome(&state.tallies, state.finished);
  }

 private:
  // Parts are numbered from 1 by first appearance. A cell of a finished region may have part 0.
  struct State {
    int parts;
    u64 tallies;
    u32 finished, seats;  // regions that the tallies do not hold yet
    u8 part[kMostCells + 1];
    u32 area[kMostCells + 1];
    int margin[kMostCells + 1];   // only kept if there are any
    u64 apart[kMostCells + 1];    // the parts that this one has met across a wall, and so may never join
    u128 barred[kMostCells + 1];  // Fillomino: the sizes of its finished neighbours
  };

  bool has_margins() const { return Sums && margin_bits_; }
  u32 lightest() const { return Sums ? lightest_ : 1; }

  static u64 bit(int part) { return u64{1} << part; }

  template <class Visit>
  static void each(u64 parts, Visit visit) {
    for (; parts; parts &= parts - 1) visit(std::countr_zero(parts));
  }

  bool allows(u32 area) const {
    for (const auto& [low, high] : terms_.allowed)
      if (area <= high) return area >= low;
    return false;
  }

  template <class Root>
  bool finish(State& state, int part, Root root) const {
    const u32 area = state.area[part];
    if (!allows(area)) return false;
    ++state.finished, state.seats += has_margins() && state.margin[part] > 0;
    if (!terms_.fillomino) return true;
    each(state.apart[part], [&](int other) { state.barred[root(other)] |= u128{1} << area; });
    return !(state.barred[part] >> area & 1);
  }

  bool step(const Turn& turn, const State& state, int choice, State& next) const {
    const auto is_wall = [&](int set) { return choice >> (1 - set) & 1; };
    u8 parent[kMostCells + 1];
    for (int part = 0; part <= state.parts; ++part) parent[part] = part;
    const auto root = [&](int part) {
      while (parent[part] != part) part = parent[part];
      return part;
    };
    for (int set = 0; set < 2; ++set) {
      if (is_wall(set)) continue;
      if (turn.edges[set].empty()) return false;
      for (const auto& [a, b] : turn.edges[set]) {
        const int one = root(state.part[a]), other = root(state.part[b]);
        // Most steps that fail are seen to do so here, before the work below.
        if (!one || !other || state.apart[one] & bit(other)) return false;
        if (one != other && state.area[one] + state.area[other] > top_ && !terms_.unbounded) return false;
        parent[std::max(one, other)] = std::min(one, other);
      }
    }
    for (int set = 0; set < 2; ++set) {
      if (!is_wall(set)) continue;
      for (const auto& [a, b] : turn.edges[set])
        if (state.part[a] && root(state.part[a]) == root(state.part[b])) return false;
    }

    State joined;  // indexed by the old numbers of the roots
    joined.finished = joined.seats = 0;
    u64 roots = 0;
    for (int part = 1; part <= state.parts; ++part) {
      const int to = parent[part] = root(part);
      if (to == part) roots |= bit(part), joined.area[to] = 0, joined.apart[to] = 0, joined.barred[to] = 0;
      joined.area[to] += state.area[part];
      joined.apart[to] |= state.apart[part];
      if (terms_.fillomino) joined.barred[to] |= state.barred[part];
      if (has_margins()) joined.margin[to] = state.margin[part] + (to == part ? 0 : joined.margin[to]);
      if (joined.area[to] > top_ && !terms_.unbounded) return false;
      joined.area[to] = std::min(joined.area[to], top_);
    }
    for (int part = 1; part <= state.parts; ++part)
      if (parent[part] != part && joined.apart[parent[part]] & bit(part)) return false;
    for (int set = 0; set < 2; ++set) {
      if (!is_wall(set)) continue;
      for (const auto& [a, b] : turn.edges[set]) {
        const int one = parent[state.part[a]], other = parent[state.part[b]];
        if (!one || !other) continue;
        joined.apart[one] |= bit(other);
        joined.apart[other] |= bit(one);
      }
    }

    // A part of the largest size can take no more cells, unless some weigh 0, so it is finished now and its
    // cells forget it. It must wait if it holds an undecided edge, which would otherwise become a wall. A
    // pooled area may lie in other parts too, which any such edge could still join to it.
    const bool all_wait =
        terms_.unbounded || terms_.fillomino || !lightest() || (terms_.pools && !turn.pending.empty());
    u64 may_finish = all_wait ? 0 : ~u64{0};
    for (const auto& [a, b] : turn.pending)
      if (const int part = parent[state.part[turn.staying[a]]]; part == parent[state.part[turn.staying[b]]])
        may_finish &= ~bit(part);
    u8 number[kMostCells + 1];
    std::fill_n(number, state.parts + 1, 0);
    u64 open = 0;
    next.parts = 0;
    for (size_t cell = 0; cell < turn.staying.size(); ++cell) {
      const int part = parent[state.part[turn.staying[cell]]];
      if (part && !number[part] && !(may_finish & bit(part) && joined.area[part] == top_))
        number[part] = ++next.parts, open |= bit(part);
      next.part[cell] = number[part];
    }
    for (u64 rest = roots & ~open; rest; rest &= rest - 1)
      if (!finish(joined, std::countr_zero(rest), [&](int other) { return parent[other]; })) return false;
    next.tallies = state.tallies, next.finished = joined.finished, next.seats = joined.seats;
    each(open, [&](int part) {
      u64 apart = 0;
      each(joined.apart[part], [&](int other) { apart |= bit(number[parent[other]]); });
      next.apart[number[part]] = apart & ~bit(0);
      next.area[number[part]] = joined.area[part];
      if (terms_.fillomino) next.barred[number[part]] = joined.barred[part];
      if (has_margins()) next.margin[number[part]] = joined.margin[part];
    });
    return true;
  }

  // Adds what a step has made to the tallies, and says whether they can still end on allowed values.
  bool tally(const Turn& turn, int choice, State& state) const {
    if (tallies_.idle()) return true;
    const std::pair<u32, u32> made[] = {{Tallies::kRegions, state.finished}, {terms_.seats, state.seats}};
    const std::span finished(made, Sums && terms_.seats ? 2 : 1);
    u64* tallies = &state.tallies;
    if (!tallies_.have_room(tallies, finished) || !tallies_.have_room(tallies, turn.gains[choice]))
      return false;
    tallies_.add(tallies, finished), tallies_.add(tallies, turn.gains[choice]);
    const u64 most_regions = u64{tallies_.get(tallies, Tallies::kRegions)} + state.parts + turn.unentered;
    return most_regions >= tallies_.least(Tallies::kRegions) && tallies_.reach(tallies, turn.floors);
  }

  // Rejects a state that can be seen to be dead, and wipes from the rest what can never matter.
  bool narrow(const Turn& turn, State& state) const {
    if (terms_.pools) {
      const u32 to_go = tallies_.top(Tallies::kRegions) - tallies_.get(&state.tallies, Tallies::kRegions);
      if (state.parts > 0 && to_go <= 2 && (to_go == 0 || !pool(state, to_go == 1))) return false;
    }
    if (terms_.fillomino) return narrow_sizes(turn, state);
    if (Sums && terms_.weighted && !terms_.unbounded && !may_add_up(turn, state)) return false;
    if (terms_.unbounded || terms_.pools) return true;
    // Parts that are too large to join need not be kept apart. Unless they touch, that takes one more cell.
    u64 touching[kMostCells + 1];
    std::fill_n(touching, state.parts + 1, 0);
    for (const auto& [a, b] : turn.pending)
      touching[state.part[a]] |= bit(state.part[b]), touching[state.part[b]] |= bit(state.part[a]);
    for (int part = 1; part <= state.parts; ++part)
      each(state.apart[part], [&](int other) {
        if (state.area[part] + state.area[other] + (touching[part] & bit(other) ? 0 : u64{lightest()}) > top_)
          state.apart[part] ^= bit(other);
      });
    return true;
  }

  // Whether each part can still reach the least area, and an allowed number of regions can hold what is left.
  bool may_add_up(const Turn& turn, const State& state) const {
    const u64 least = terms_.allowed[0].first;
    u64 left = turn.unentered_weight;
    for (int part = 1; part <= state.parts; ++part) left += state.area[part];
    for (int part = 1; part <= state.parts; ++part) {
      u64 reach = left;
      each(state.apart[part], [&](int other) { reach -= state.area[other]; });
      if (reach < least) return false;
    }
    const u32 made = tallies_.get(&state.tallies, Tallies::kRegions);
    u64 fewest = top_ ? (left + top_ - 1) / top_ : 0;
    if (terms_.pools && made + fewest > tallies_.top(Tallies::kRegions)) return false;
    fewest = std::max<u64>(fewest, std::max(tallies_.least(Tallies::kRegions), made) - made);
    return fewest * least <= left;
  }

  bool narrow_sizes(const Turn& turn, State& state) const {
    for (int part = 1; part <= state.parts; ++part) {
      u64 reach = turn.unentered;
      for (int other = 1; other <= state.parts; ++other)
        if (!(state.apart[part] & bit(other))) reach += state.area[other];
      const u128 possible =
          sizes_ & ((u128{2} << std::min<u64>(reach, top_)) - (u128{1} << state.area[part]));
      state.barred[part] &= possible;
      if (state.barred[part] == possible) return false;
    }
    return true;
  }

  // With at most two regions to go, the walls sort the parts into two camps, each bound to become one region.
  // Only a camp's total area matters then, so its first part holds it all. A part that is finished
  // before its camp has joined leaves too few regions for the rest, whatever area it shows.
  bool pool(State& state, bool single) const {
    const u64 all = (bit(state.parts) - 1) << 1;
    for (u64 rest = all; rest;) {
      u64 camps[2] = {single ? all : rest & -rest, 0};
      for (u64 before = 0; before != (camps[0] | camps[1]);) {
        before = camps[0] | camps[1];
        for (int side = 0; side < 2; ++side)
          each(camps[side], [&](int part) { camps[1 - side] |= state.apart[part]; });
      }
      if (camps[0] & camps[1]) return false;
      rest &= ~(camps[0] | camps[1]);
      for (const u64 camp : camps) {
        if (camp && has_margins()) {
          int margin = 0;
          each(camp, [&](int part) { margin += std::exchange(state.margin[part], 0); });
          state.margin[std::countr_zero(camp)] = margin;
        }
        if (!camp || !area_bits_ || terms_.fillomino) continue;
        u32 total = 0;
        each(camp, [&](int part) { total += std::exchange(state.area[part], 0); });
        if (total > top_ && !terms_.unbounded) return false;
        state.area[std::countr_zero(camp)] = std::min(total, top_);
      }
    }
    return true;
  }

  void pack(const Turn& turn, const State& state, u64* key) const {
    size_t at = 0;
    const auto put = [&](u64 value, size_t bits) {
      if (!bits) return;
      key[at / 64] |= value << at % 64;
      if (at % 64 + bits > 64) key[at / 64 + 1] |= value >> (64 - at % 64);
      at += bits;
    };
    put(state.tallies, tallies_.bits());
    const int width = std::bit_width<u32>(turn.cells);
    for (int cell = 0; cell < turn.cells; ++cell) put(state.part[cell], width);
    for (int part = 1; part <= state.parts; ++part) {
      put(state.area[part], area_bits_);
      if (has_margins()) put(state.margin[part] + margin_offset_, margin_bits_);
      if (!terms_.local) put((state.apart[part] & (bit(part) - 1)) >> 1, part - 1);
      if (!terms_.fillomino) continue;
      put(static_cast<u64>(state.barred[part] >> 1), std::min(top_, 64u));
      if (top_ > 64) put(static_cast<u64>(state.barred[part] >> 65), top_ - 64);
    }
    if (terms_.local)
      for (const auto& [a, b] : turn.near)
        put(state.part[a] && state.apart[state.part[a]] & bit(state.part[b]), 1);
  }

  void unpack(const Turn& turn, const u64* key, State& state) const {
    size_t at = 0;
    const auto get = [&](size_t bits) -> u64 {
      if (!bits) return 0;
      u64 value = key[at / 64] >> at % 64;
      if (at % 64 + bits > 64) value |= key[at / 64 + 1] << (64 - at % 64);
      at += bits;
      return value & (~u64{0} >> (64 - bits));
    };
    state.tallies = get(tallies_.bits()), state.finished = state.seats = 0;
    state.parts = 0;
    const int width = std::bit_width<u32>(turn.cells);
    for (int cell = 0; cell < turn.cells; ++cell)
      state.parts = std::max<int>(state.parts, state.part[cell] = get(width));
    for (int part = 1; part <= state.parts; ++part) {
      state.area[part] = area_bits_ ? get(area_bits_) : 1;
      if (has_margins()) state.margin[part] = static_cast<u32>(get(margin_bits_)) - margin_offset_;
      state.apart[part] = terms_.local ? 0 : get(part - 1) << 1;
      each(state.apart[part], [&](int other) { state.apart[other] |= bit(part); });
      state.barred[part] = terms_.fillomino ? u128{get(std::min(top_, 64u))} << 1 : 0;
      if (terms_.fillomino && top_ > 64) state.barred[part] |= u128{get(top_ - 64)} << 65;
    }
    if (!terms_.local) return;
    for (const auto& [a, b] : turn.near) {
      if (!get(1)) continue;
      state.apart[state.part[a]] |= bit(state.part[b]);
      state.apart[state.part[b]] |= bit(state.part[a]);
    }
  }

  std::vector<Turn> turns_;
  Terms terms_;
  Tallies tallies_;
  u32 top_, lightest_ = ~u32{0};  // the least weight of a cell
  u32 margin_offset_ = 0;         // what makes every margin 0 or more
  u128 sizes_ = 0;
  size_t area_bits_, margin_bits_, words_ = 1;
};

}  // namespace tilery
