// Backtracking through a table, one step at a time.
//
// A table gives the steps of a state in order (`next_step`) and, for some states, the number of ways to
// finish the board (`completions`). Where it keeps no count the walk goes on down to states that have one.
#pragma once

#include <stdexcept>

#include "src/tilery/system/native/limbs.hpp"

namespace tilery {

[[noreturn]] inline void past_the_end() { throw std::out_of_range("the rank is past the last tiling"); }

// A path from the start of a table. It stops short: at the first state, from the layer `earliest` on, that
// has no more than `few` completions.
template <class Table>
class Walk {
 public:
  using State = typename Table::State;

  // `few` is at least 1, so that a path stops at the last layer if not before.
  explicit Walk(const Table& table, size_t earliest = 0, u64 few = 1)
      : table_(table), earliest_(earliest), few_(few), path_(table.turns() + 1), choices_(table.turns()) {}

  size_t layer() const { return layer_; }
  const State& state() const { return path_[layer_].state; }
  const u32* choices() const { return choices_.data(); }

  // Takes the path of the tiling at `rank`, and returns that tiling's place among the path's completions.
  u64 go_to(Limbs rank) {
    rank = trimmed(rank);
    std::vector<u64> skip(rank.begin(), rank.end());
    path_[layer_ = 0] = {table_.start(), 0, kMany};
    for (u64 spare;;) {
      if (!step(layer_)) {
        if (layer_-- == 0) past_the_end();
        continue;
      }
      Limbs count;
      const bool kept = table_.completions(layer_ + 1, path_[layer_ + 1].state, spare, count);
      if (kept && take_from(skip, count)) continue;
      Stop& next = path_[++layer_];
      next.taken = 0, next.left = kept && count.size() == 1 ? count[0] : kMany;
      if (has_arrived()) return skip.empty() ? 0 : skip[0];
    }
  }

  // Takes the next path.
  void go_on() {
    --layer_;
    do {
      if (enter(layer_))
        ++layer_;
      else if (layer_-- == 0)
        past_the_end();
    } while (path_[layer_].taken || !has_arrived());
  }

  // Calls `visit` for each completion of the path, in order, with all of its choices in place.
  template <class Visit>
  void each_completion(Visit visit) {
    for (size_t layer = layer_;; --layer) {
      while (layer < table_.turns() && enter(layer)) ++layer;
      if (layer == table_.turns()) visit();
      if (layer == layer_) return;
    }
  }

  // Adds the completions of a state to `sum`, whether or not the table keeps their number.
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

  bool has_arrived() const { return layer_ >= earliest_ && path_[layer_].left <= few_; }

  bool step(size_t layer) {
    Stop& here = path_[layer];
    return table_.next_step(layer, here.state, here.taken, choices_[layer], path_[layer + 1].state);
  }

  // Takes the next step from `layer` that is not known to be a dead end, if there is one.
  bool enter(size_t layer) {
    Stop &here = path_[layer], &next = path_[layer + 1];
    while (here.left && step(layer)) {
      if (!(next.left = table_.few_completions(layer + 1, next.state))) continue;
      if (here.left != kMany && next.left != kMany) here.left -= next.left;
      next.taken = 0;
      return true;
    }
    return false;
  }

  const Table& table_;
  size_t earliest_;
  u64 few_;
  std::vector<Stop> path_;
  std::vector<u32> choices_;
  size_t layer_ = 0;
};

}  // namespace tilery
