// Depth-first search through the ways to finish a partial tiling.
//
// The `Moves` say what a step is: a whole piece in placer.hpp, and one cell of a region in grower.hpp. Their
// `list(cell, options)` appends the steps of which every tiling takes just one, and returns the cell at which
// they are taken. `take(option)` makes a step, and fails if that leads nowhere.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>

#include "partial.hpp"

namespace tilery::search {

// A step, in the terms of its `Moves`. Those of lower cost are tried first.
struct Option {
  int kind, place, cost = 0;
};

// What the moves of a random search prefer.
struct Taste {
  int snugness = 0;  // how much each side that touches a covered cell lowers the cost of a piece
  int whim = 0;      // each form gets a cost of its own below this, so that searches end in unlike tilings
};

// Counts work in steps, which are the same on every machine, and now and then asks whether to go on.
class Effort {
 public:
  explicit Effort(std::function<bool()> is_unwanted) : is_unwanted_(std::move(is_unwanted)) {}

  std::int64_t steps() const { return steps_; }
  void spend() { ++steps_; }
  bool stopped() { return stopped_ = stopped_ || (++questions_ % 64 == 0 && is_unwanted_()); }

 private:
  std::function<bool()> is_unwanted_;
  std::int64_t steps_ = 0, questions_ = 0;
  bool stopped_ = false;
};

enum class Ending {
  found,      // the partial tiling is whole, and was accepted
  exhausted,  // every way was tried, and the partial tiling is as it was
  stuck,      // the patience ran out, or the search was stopped
  deep,       // so many steps succeeded that they should be kept, to save the memory for taking them back
};

template <class Moves>
class Backtracker {
 public:
  Backtracker(Partial& partial, Moves& moves, Effort& effort)
      : partial_(partial), moves_(moves), effort_(effort) {}

  // Covers the free cells in this `order`, of which the `first` ones are covered already. It takes at most
  // `patience` steps without getting further than before. `accept()` is asked about each whole tiling.
  template <class Accept>
  Ending run(std::span<const int> order, int& first, std::int64_t patience, Accept&& accept) {
    frames_.clear(), options_.clear();
    trouble = kNowhere;
    std::int64_t limit = effort_.steps() + patience;
    for (int record = moves_.left();;) {
      if (partial_.free() > 0) {
        if (options_.size() + partial_.trail.mark() > kDeep && moves_.left() == partial_.free())
          return Ending::deep;
        int position = first;
        while (partial_[order[position]] != kFree) ++position;
        partial_.trail.set(first, position);
        branch(order[position]);
      } else if (accept()) {
        return Ending::found;
      }
      if (moves_.left() < record) record = moves_.left(), limit = effort_.steps() + patience;
      do {
        if (effort_.stopped()) return Ending::stuck;
        if (!back_up()) return Ending::exhausted;
        if (effort_.steps() > limit) return settle();
        effort_.spend();
      } while (!moves_.take(options_[frames_.back().next++]));
    }
  }

  int trouble = kNowhere;  // the cell at which the search last ran out of steps

 private:
  static constexpr std::size_t kDeep = 1 << 20;

  struct Frame {
    std::size_t mark, first, next;  // on the trail, and among the options
    int cell;
  };

  void branch(int cell) {
    const std::size_t first = options_.size();
    cell = moves_.list(cell, options_);
    std::ranges::stable_sort(std::span(options_).subspan(first), {}, &Option::cost);
    frames_.push_back({partial_.trail.mark(), first, first, cell});
  }

  // Goes back to the last branching that has a step left to try, if there is one.
  bool back_up() {
    for (bool dead_end = true; !frames_.empty(); frames_.pop_back(), dead_end = false) {
      const Frame& frame = frames_.back();
      partial_.trail.undo(frame.mark);
      if (frame.next < options_.size()) return true;
      options_.resize(frame.first);
      if (dead_end) moves_.failed_at(trouble = frame.cell);
    }
    return false;
  }

  // Takes back a region that is only begun.
  Ending settle() {
    for (; moves_.left() != partial_.free(); frames_.pop_back()) partial_.trail.undo(frames_.back().mark);
    return Ending::stuck;
  }

  Partial& partial_;
  Moves& moves_;
  Effort& effort_;
  std::vector<Frame> frames_;
  std::vector<Option> options_;
};

}  // namespace tilery::search
