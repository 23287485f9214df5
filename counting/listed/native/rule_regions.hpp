// The rule for regions of free shape: sizes, Fillomino, givens, and tallies of regions and seats.
//
// A state describes the frontier, the cells met so far that still have an undecided edge. On a turn some
// cells enter it, two sets of edges each become walls or not, and some cells leave. Nothing here knows
// where the cells lie, so lattices, graphs, holes, wraps and symmetry are a matter of the turns alone.
// The area of a part is the sum of its cells' weights, which are all 1 unless the rule has others.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <stdexcept>
#include <utility>

#include "key_bits.hpp"
#include "parts.hpp"
#include "rule.hpp"
#include "tally.hpp"

namespace tilery {

// What Python says of such a rule.
struct Regions {
  static constexpr size_t kMostCells = 63;       // on the frontier, with those that enter
  static constexpr u32 kRegions = 0;             // the first tally is that of finished regions
  static constexpr u32 kEndless = u32{1} << 31;  // what is unentered where the turns repeat
  using Pairs = std::vector<std::pair<u8, u8>>;
  using Spans = std::vector<std::pair<u32, u32>>;     // rising, and each from its first number to its second
  using Entering = std::vector<std::pair<u32, int>>;  // the weight and the margin of each cell

  // Cells are named by their place on the frontier; those that enter come last.
  struct Turn {
    int cells;
    Entering entering;
    std::array<Pairs, 2> edges;        // decided by the high and by the low bit of the choice; 1 is a wall
    std::vector<u8> staying, leaving;  // rising, and falling
    std::vector<u8> touched;           // the cells that enter, and an end of each edge that has none of them
    Pairs near;                        // cells of the frontier before this turn that share a side or a corner
    Pairs pending;                     // afterwards, the undecided edges that have both ends on the frontier
    u32 unentered, unentered_weight;   // afterwards, at most
    u8 allowed;                        // a bit for each choice that the givens leave
  };

  struct Terms {
    Spans allowed;   // areas
    u32 top;         // the largest area that a state tells apart
    bool unbounded;  // whether larger areas count as that one
    bool pools;      // the regions have a bound, and the last two of them are pooled
    bool fillomino;
    bool local;  // no region can enclose anything, so only near cells need keeping apart
    bool weighted;
    u32 seats;  // the index of the tally of regions whose margin is above 0, or 0 if there is none
  };
};

// A `Word` must hold a bit for each of the `Cells` on a frontier, and the largest area.
template <class Word, int Cells>
class RegionRule final : public Rule, Regions {
 public:
  // `turns` has one more entry than there are turns, for the frontier after the last.
  RegionRule(std::vector<Turn> turns, Terms terms, Tallies tallies)
      : turns_(std::move(turns)), terms_(std::move(terms)), tallies_(std::move(tallies)), top_(terms_.top) {
    if (terms_.fillomino && top_ > 126) throw std::invalid_argument("Fillomino sizes must be below 127");
    for (u32 area = 1; terms_.fillomino && area <= top_; ++area)
      sizes_.push_back(sizes_.back() | u128{allows(area)} << area);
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
      size_t bits = tallies_.bits() + terms_.local * turn.near.size();
      for (int cell = 0; cell < turn.cells; ++cell)
        bits += (terms_.local ? local_bits(cell) : cell + 1) + area_bits_ + margin_bits_ +
                terms_.fillomino * top_;
      words_ = std::max(words_, (bits + 63) / 64);
      Lanes& places = places_.emplace_back();
      for (int cell = 0; const int lane : turn.staying) places[lane] = bit(cell++);
    }
  }

  size_t words() const override { return words_; }
  size_t turns() const override { return turns_.size() - 1; }

  void expand(size_t index, const u64* key, Steps& steps) const override {
    vectorized([&] { add_steps(index, key, steps); });
  }

  std::optional<u64> outcome(size_t index, const u64* key) const override {
    Notes notes;
    State state = unpack(turns_[index], key, notes);
    state.parts.remove(~(bit(turns_[index].cells) - 1));  // No further cell enters.
    bool allowed = true;
    state.parts.each_part(state.parts.open(), [&](int cell) { allowed &= finish(state, cell); });
    allowed &= tallies_.add_in_word(state.tallies, Tallies::Amounts{{kRegions, state.finished}});
    return allowed ? tallies_.outcome(&state.tallies) : std::nullopt;
  }

 private:
  using Frontier = Parts<Word, Cells>;
  using Lanes = typename Frontier::Lanes;

  // What only some rules know of a part. It stands at the part's first cell.
  struct Note {
    u128 barred;  // Fillomino: the sizes of its finished neighbours
    int margin;
  };
  using Notes = std::array<Note, Cells>;

  struct State {
    Frontier parts;
    Notes& notes;
    u64 tallies;
    u32 finished = 0, seats = 0;  // regions that the tallies do not hold yet
  };

  void add_steps(size_t index, const u64* key, Steps& steps) const {
    const Turn& turn = turns_[index];
    Notes notes, next_notes;
    const State state = unpack(turn, key, notes);
    if (!terms_.unbounded && std::ranges::any_of(turn.entering, [&](auto cell) { return cell.first > top_; }))
      return;
    const int noted = has_notes() ? turn.cells + turn.entering.size() : 0;
    for (int choice = 0; choice < 4; ++choice) {
      if (!((turn.allowed & steps.wanted) >> choice & 1)) continue;
      State next{state.parts, next_notes, state.tallies};
      for (int cell = 0; cell < noted; ++cell) next_notes[cell] = notes[cell];
      if (decide(turn, choice, next) && move_on(turn, next) && tally(turn, next) && narrow(turn, next))
        pack(index, next, steps.add(choice));
    }
  }

  static Word bit(int cell) { return Frontier::bit(cell); }
  static int first(Word cells) { return Frontier::first(cells); }

  bool has_notes() const { return terms_.fillomino || margin_bits_; }

  bool allows(u32 area) const {
    for (const auto& [low, high] : terms_.allowed)
      if (area <= high) return area >= low;
    return false;
  }

  // Opens the edges of the turn, or makes walls of them.
  bool decide(const Turn& turn, int choice, State& state) const {
    const auto is_wall = [&](int set) { return choice >> (1 - set) & 1; };
    for (int set = 0; set < 2; ++set) {
      if (is_wall(set)) continue;
      if (turn.edges[set].empty()) return false;
      for (const auto& [a, b] : turn.edges[set])
        if (!join(state, a, b)) return false;
    }
    for (int set = 0; set < 2; ++set) {
      if (!is_wall(set)) continue;
      for (const auto& [a, b] : turn.edges[set]) {
        if (state.parts.part(a) & bit(b)) return false;
        state.parts.separate(state.parts.part(a), state.parts.part(b));
      }
    }
    return true;
  }

  bool join(State& state, int a, int b) const {
    Frontier& parts = state.parts;
    const Word one = parts.part(a), other = parts.part(b), both = one | other;
    const u64 area = u64{parts.area(a)} + (one == other ? 0 : parts.area(b));
    if (!one | !other | bool(parts.apart(a) & other) | (area > top_ && !terms_.unbounded)) return false;
    if (has_notes() && one != other) {
      const Note left = state.notes[first(one)], right = state.notes[first(other)];
      state.notes[first(both)] = {left.barred | right.barred, left.margin + right.margin};
    }
    parts.separate(both, parts.apart(a) | parts.apart(b));
    parts.join(both), parts.set_area(both, std::min<u64>(area, top_));
    return true;
  }

  // Takes cells off the frontier, and finishes the parts that can grow no more.
  bool move_on(const Turn& turn, State& state) const {
    Frontier& parts = state.parts;
    const bool bounded = !terms_.unbounded && !terms_.fillomino;
    if (bounded && !terms_.pools) forget_too_large(turn, parts);
    for (const int cell : turn.leaving) {
      const Word others = parts.part(cell) & ~bit(cell);
      if (parts.part(cell) == bit(cell) && !finish(state, cell)) return false;
      if (has_notes() && others) state.notes[first(others)] = state.notes[first(parts.part(cell))];
      parts.remove(bit(cell));
    }
    // A part of the largest size can take no more cells, unless some weigh 0, so it is finished now and its
    // cells forget it. It must wait if it holds an undecided edge, which would otherwise become a wall. A
    // pooled area may lie in other parts too, which any such edge could still join to it.
    if (!bounded || !lightest_ || (terms_.pools && !turn.pending.empty())) return true;
    Word full = parts.larger_than(top_ - 1);
    if (!full) return true;
    for (const auto& [a, b] : turn.pending)
      if (parts.part(a) & bit(b)) full &= ~parts.part(a);
    parts.each_part(full, [&](int cell) { finish(state, cell); });
    parts.remove(full);
    return true;
  }

  // Parts that are too large to join need not be kept apart. Unless they touch, that takes one more cell.
  void forget_too_large(const Turn& turn, Frontier& parts) const {
    for (const int cell : turn.touched) {
      const Word part = parts.part(cell), room = top_ - parts.area(cell);
      Word too_large = room < lightest_ ? parts.open() : parts.larger_than(room - lightest_);
      for (const auto& [a, b] : turn.pending)
        if (bool(part & bit(a)) != bool(part & bit(b)))
          if (const int other = part & bit(a) ? b : a; parts.area(other) <= room)
            too_large &= ~parts.part(other);
      parts.forget_apart(part, too_large);
    }
  }

  // Counts the part whose first cell this is as a region, and says whether the rule allows it.
  bool finish(State& state, int cell) const {
    const u32 area = state.parts.area(cell);
    ++state.finished, state.seats += margin_bits_ && state.notes[cell].margin > 0;
    if (!terms_.fillomino) return allows(area);
    const u128 size = u128{1} << area;
    if (!(size & sizes_[area] & ~state.notes[cell].barred)) return false;
    state.parts.each_part(state.parts.apart(cell), [&](int other) { state.notes[other].barred |= size; });
    return true;
  }

  // Adds the regions that a step has finished to the tallies, and says whether there can still be enough.
  bool tally(const Turn& turn, State& state) const {
    if (tallies_.idle()) return true;
    const std::pair<u32, u32> made[] = {{kRegions, state.finished}, {terms_.seats, state.seats}};
    const std::span finished(made, terms_.seats ? 2 : 1);
    if (!tallies_.add_in_word(state.tallies, finished)) return false;
    u64 most = u64{tallies_.get(&state.tallies, kRegions)} + turn.unentered;
    if (most < tallies_.least(kRegions)) state.parts.each_part(state.parts.open(), [&](int) { ++most; });
    return most >= tallies_.least(kRegions);
  }

  // Rejects a state that can be seen to be dead, and wipes from the rest what can never matter.
  bool narrow(const Turn& turn, State& state) const {
    if (terms_.pools) {
      const u32 to_go = tallies_.top(kRegions) - tallies_.get(&state.tallies, kRegions);
      if (to_go <= 2 && state.parts.open() && (to_go == 0 || !pool(state, to_go == 1))) return false;
    }
    if (terms_.fillomino) return narrow_sizes(turn, state);
    return terms_.unbounded || (tallies_.idle() && !terms_.weighted) || may_add_up(turn, state);
  }

  // Whether each part can still reach the least area, and an allowed number of regions can hold what is left.
  bool may_add_up(const Turn& turn, const State& state) const {
    const Frontier& parts = state.parts;
    if (turn.unentered_weight >= kEndless) return true;
    const u64 least = terms_.allowed[0].first, left = turn.unentered_weight + parts.total_area(parts.open());
    bool reach = true;
    if (turn.unentered_weight < least)
      parts.each_part(parts.open(),
                      [&](int cell) { reach &= left - parts.total_area(parts.apart(cell)) >= least; });
    const u32 made = tallies_.get(&state.tallies, kRegions);
    u64 fewest = top_ ? (left + top_ - 1) / top_ : 0;
    if (!tallies_.saturates(kRegions) && made + fewest > tallies_.top(kRegions)) return false;
    fewest = std::max<u64>(fewest, std::max(tallies_.least(kRegions), made) - made);
    return reach && fewest * least <= left;
  }

  bool narrow_sizes(const Turn& turn, State& state) const {
    const Frontier& parts = state.parts;
    bool alive = true;
    parts.each_part(parts.open(), [&](int cell) {
      const u64 reach = u64{turn.unentered} + parts.total_area(~parts.apart(cell));
      const u128 possible = sizes_[std::min<u64>(reach, top_)] ^ sizes_[parts.area(cell) - 1];
      alive &= (state.notes[cell].barred &= possible) != possible;
    });
    return alive;
  }

  // With at most two regions to go, the walls sort the parts into two camps, each bound to become one region.
  // Only a camp's total area matters then, so its first part holds it all. A part that is finished
  // before its camp has joined leaves too few regions for the rest, whatever area it shows.
  bool pool(State& state, bool single) const {
    Frontier& parts = state.parts;
    for (Word rest = parts.open(); rest;) {
      Word camps[2] = {single ? rest : parts.part(first(rest)), 0};
      for (Word before = 0; before != camps[0]; camps[0] |= parts.apart_from(camps[1]))
        before = camps[0], camps[1] = parts.apart_from(camps[0]);
      if (camps[0] & camps[1]) return false;
      rest &= ~(camps[0] | camps[1]);
      parts.separate(camps[0], camps[1]);
      for (const Word camp : camps) {
        if (camp && margin_bits_) {
          int margin = 0;
          parts.each_part(camp, [&](int cell) { margin += std::exchange(state.notes[cell].margin, 0); });
          state.notes[first(camp)].margin = margin;
        }
        if (!camp || !area_bits_ || terms_.fillomino) continue;
        const u64 total = parts.total_area(camp);
        if (total > top_ && !terms_.unbounded) return false;
        parts.set_area(camp, 0), parts.set_area(parts.part(first(camp)), std::min<u64>(total, top_));
      }
    }
    return true;
  }

  // A key has the tallies, a link and an area for each cell, and then the notes. In a local rule a link has
  // just one bit, whose place is stored instead, and each pair of near cells has a bit for being kept apart.
  void pack(size_t index, State& state, u64* key) const {
    const Turn &turn = turns_[index], &after = turns_[index + 1];
    Frontier& parts = state.parts;
    for (const int cell : turn.leaving) parts.close_gap(cell);
    const Lanes links = parts.links(places_[index], terms_.local ? 0 : ~Word{0});
    KeyWriter out(key);
    out.put(state.tallies, tallies_.bits());
    const size_t area_bits = area_bits_;
    const u64 areas = (u64{1} << area_bits) - 1;
    const auto put = [&](u64 link, size_t bits, int lane) {
      if constexpr (Cells < 32)
        out.put(link << area_bits | (parts.area(lane) & areas), bits + area_bits);
      else
        out.put(parts.area(lane) & areas, area_bits), out.put(link, bits);
    };
    if (u32 cell = 0; terms_.local) {
      for (const int lane : turn.staying)
        put(std::bit_width(2 * u64{links[lane]} + 1) - 1, local_bits(cell++), lane);
      for (const auto& [a, b] : after.near) out.put(parts.apart(turn.staying[a]) >> b & 1, 1);
    } else {
      for (const int lane : turn.staying) put(links[lane], ++cell, lane);
    }
    if (has_notes()) {
      for (const int lane : turn.staying) {
        const u64 leads = links[lane] & 1;
        const Note& note = state.notes[lane];
        if (margin_bits_) out.put(leads * (note.margin + margin_offset_), margin_bits_);
        if (terms_.fillomino) out.put_wide(-u128{leads} & note.barred >> 1, top_);
      }
    }
    out.close();
  }

  // The state of a key, with the cells that enter on `turn`.
  State unpack(const Turn& turn, const u64* key, Notes& notes) const {
    KeyReader in(key);
    const u64 tallies = in.get(tallies_.bits());
    const int cells = turn.cells + turn.entering.size();
    typename Frontier::Outline outline{};
    Lanes links{};
    for (int cell = 0; cell < turn.cells; ++cell) {
      const u64 area = in.get(area_bits_), code = in.get(terms_.local ? local_bits(cell) : cell + 1);
      const u64 link = links[cell] = terms_.local ? u64{1} << code >> 1 : code;
      outline.areas[cell] = area_bits_ ? area : link != 0;
    }
    for (int cell = turn.cells; const auto& [weight, margin] : turn.entering)
      links[cell] = 1, outline.areas[cell] = std::min(weight, top_), notes[cell++] = {0, margin};
    Frontier::read_links(cells, links, outline);
    if (terms_.local) {
      for (const auto& [a, b] : turn.near) {
        auto& apart = outline.apart[first(outline.heads[a])];
        apart = apart | in.get(1) << b;
      }
    }
    for (int cell = 0; has_notes() && cell < turn.cells; ++cell) {
      notes[cell].margin = static_cast<u32>(in.get(margin_bits_)) - margin_offset_;
      notes[cell].barred = terms_.fillomino ? in.get_wide(top_) << 1 : 0;
    }
    return {Frontier(cells, outline), notes, tallies};
  }

  static size_t local_bits(u32 cell) { return std::bit_width(cell + 1); }

  std::vector<Lanes> places_;  // by turn: for each cell that stays, its bit on the next frontier
  std::vector<Turn> turns_;
  Terms terms_;
  Tallies tallies_;
  u32 top_, lightest_ = ~u32{0};  // the least weight of a cell
  u32 margin_offset_ = 0;         // what makes every margin 0 or more
  std::vector<u128> sizes_{0};    // Fillomino: for each area, a bit for each allowed size up to it
  size_t area_bits_, margin_bits_, words_ = 1;
};

// The rule in the narrowest lanes that hold its frontiers and areas.
inline std::unique_ptr<Rule> make_region_rule(std::vector<Regions::Turn> turns, const Regions::Terms& terms,
                                              const Tallies& tallies) {
  size_t cells = 0;
  for (const Regions::Turn& turn : turns) cells = std::max(cells, turn.cells + turn.entering.size());
  if (cells > Regions::kMostCells) throw std::invalid_argument("the frontier is too long");
  const bool small = terms.top < 1 << 12;
  if (cells <= 8 && small) return std::make_unique<RegionRule<u16, 8>>(std::move(turns), terms, tallies);
  if (cells <= 16 && small) return std::make_unique<RegionRule<u16, 16>>(std::move(turns), terms, tallies);
  if (cells <= 32) return std::make_unique<RegionRule<u32, 32>>(std::move(turns), terms, tallies);
  return std::make_unique<RegionRule<u64, 64>>(std::move(turns), terms, tallies);
}

}  // namespace tilery
