// Backtracking: from a rank to the choices that make its tiling, on to the next tiling, and back to a rank.
//
// A table gives the steps of a state in order (`next_step`) and, for some states, the number of ways to
// finish the board (`completions`). Where it keeps no count the walk goes on down to states that have one.
#pragma once

#include <stdexcept>

#include "system/native/limbs.hpp"

namespace tilery {

template <class Table>
class Walk {
 public:
  using State = typename Table::State;

  explicit Walk(const Table& table) : table_(table), path_(table.turns() + 1), choices_(table.turns()) {}

  const u32* choices() const { return choices_.data(); }

  void go_to(Limbs rank) {
    rank = trimmed(rank);
    skip_.assign(rank.begin(), rank.end());
    path_[0] = {table_.start(), 0, kMany};
    descend();
  }

  // The next tiling. Only counts of zero matter here, but small ones also tell when a state has no more to
  // give.
  // Returns how many of the first choices are as they were.
  size_t go_on() {
    Stop* path = path_.data();
    u32* choices = choices_.data();
    const size_t turns = table_.turns();
    size_t kept = turns - 1;
    for (size_t layer = kept; layer < turns;) {
      Stop &here = path[layer], &next = path[layer + 1];
      if (!here.left || !table_.next_step(layer, here.state, here.taken, choices[layer], next.state)) {
        if (layer-- == 0) throw std::out_of_range("the rank is past the last tiling");
        kept = std::min(kept, layer);
      } else if ((next.left = table_.few_completions(layer + 1, next.state))) {
        if (here.left != kMany && next.left != kMany) here.left -= next.left;
        next.taken = 0;
        ++layer;
      }
    }
    return kept;
  }

  // Adds to `rank` the number of tilings that come before the one with these choices.
  void rank_of(const u32* wanted, u64* rank) const {
    State state = table_.start(), target;
    for (size_t layer = 0; layer < table_.turns(); ++layer, state = target) {
      for (u32 taken = 0, choice;;) {
        if (!table_.next_step(layer, state, taken, choice, target) || choice > wanted[layer])
          throw std::invalid_argument("the tiling is not in the family");
        if (choice == wanted[layer]) break;
        add_completions(layer + 1, target, rank);
      }
    }
  }

  void add_completions(size_t layer, const State& state, u64* sum) const {
    u64 spare;
    Limbs count;
    if (table_.completions(layer, state, spare, count)) return add_to(sum, count);
    State target;
    for (u32 taken = 0, choice; table_.next_step(layer, state, taken, choice, target);)
      add_completions(layer + 1, target, sum);
  }

 private:
  struct Stop {
    State state;
    u32 taken;
    u64 left;  // no fewer than the tilings through the steps not yet taken
  };

  // Passes over `skip_` tilings from the start, and ends on a whole path.
  void descend() {
    u64 spare;
    Limbs count;
    for (size_t layer = 0; layer < table_.turns();) {
      Stop &here = path_[layer], &next = path_[layer + 1];
      if (!table_.next_step(layer, here.state, here.taken, choices_[layer], next.state)) {
        if (layer-- == 0) throw std::out_of_range("the rank is past the last tiling");
      } else if (!table_.completions(layer + 1, next.state, spare, count) || !take_from(skip_, count)) {
        next.taken = 0, next.left = kMany;
        ++layer;
      }
    }
  }

  const Table& table_;
  std::vector<Stop> path_;
  std::vector<u32> choices_;
  std::vector<u64> skip_;
};

}  // namespace tilery
