// Many walks side by side: from ranks to choices, and from choices to ranks.
//
// A lone walk through a large table waits for memory at nearly every step. So a batch of them goes down
// together, from one layer with counts to the next. At each, the walks are sorted by where their states lie
// in the table, so that a walk finds in the processor's cache the steps that the one before has fetched.
// Counts are seldom shared. For those a few walks take turns, and each asks for its count a turn ahead.
#pragma once

#include <array>
#include <map>
#include <numeric>
#include <utility>

#include "walk.hpp"

namespace tilery {

// A count on its way from memory. `begin` says whether the table keeps it at all.
template <class Table>
struct Reading {
  bool begin(const Table& table, size_t layer, const typename Table::State& state) {
    return table.completions(layer, state, spare, found);
  }
  void approach(const Table&) {}
  Limbs count(const Table&) { return found; }

  u64 spare;
  Limbs found;
};

// A table that packs its counts finds one in stages, each of which fetches what the next will read.
template <class Table>
  requires requires { typename Table::Place; }
struct Reading<Table> {
  bool begin(const Table& table, size_t layer, const typename Table::State& state) {
    return table.place_of(layer, state, place);
  }
  void approach(const Table& table) { table.approach(place); }
  Limbs count(const Table& table) { return found = table.count_at(place), Limbs{&found, found != 0}; }

  typename Table::Place place;
  u64 found;
};

// A walk looks for its tiling among the counted states below it, in order. Its `Goal` tells which one holds
// the tiling: `is_in(choices, layer, count)` is asked of each, with the choices that lead there from `layer`.
// `prepare(layer)` comes some time before the first of these questions.
template <class Table, class Goal>
class WalkBatch {
 public:
  explicit WalkBatch(const Table& table) : table_(table) {}

  void add(Goal goal) { waiting_[0].push_back({table_.start(), std::move(goal)}); }

  // Takes every walk to the last layer.
  void go() {
    for (auto next = waiting_.begin(); next != waiting_.end() && next->first < table_.turns();) {
      top_ = next->first;
      sort(next->second);
      spare_ = std::move(waiting_.extract(next).mapped()), spare_.clear();
      vectorized([&] { go_down(); });
      next = waiting_.begin();
    }
  }

 private:
  using State = typename Table::State;
  static constexpr size_t kLanes = 32;

  struct Walker {
    State state;
    Goal goal;
  };
  struct Stop {
    State state;
    u32 taken;
  };
  // Where one walk searches. Its path begins at the layer `top_`, and ends in the state being read.
  struct Lane {
    Walker* walker = nullptr;
    size_t depth;
    std::vector<Stop> path = std::vector<Stop>(2);
    std::vector<u32> choices = std::vector<u32>(1);
    Reading<Table> reading;
  };

  // A state is a number in its table, or has that of its entry.
  static u32 home(const Walker& walker) {
    if constexpr (std::is_integral_v<State>)
      return walker.state;
    else
      return walker.state.entry;
  }

  // A counting sort into `walkers_`, with no more bins than there are walks.
  void sort(std::vector<Walker>& walkers) {
    u32 least = ~u32{0}, most = 0;
    for (const Walker& walker : walkers)
      least = std::min(least, home(walker)), most = std::max(most, home(walker));
    const int shift = std::bit_width((most - least) / std::min<size_t>(walkers.size(), 65536));
    starts_.assign((u64{most - least} >> shift) + 2, 0);
    for (const Walker& walker : walkers) ++starts_[(u64{home(walker) - least} >> shift) + 1];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    walkers_.resize(walkers.size());
    for (Walker& walker : walkers)
      walkers_[starts_[u64{home(walker) - least} >> shift]++] = std::move(walker);
  }

  // Takes each of `walkers_` to the next counted state on its path.
  void go_down() {
    const size_t lanes = std::min(kLanes, std::bit_ceil(walkers_.size())), last = lanes - 1;
    for (size_t at = 0, started = 0, done = 0; done < walkers_.size(); at = (at + 1) & last) {
      if (Lane& ahead = lanes_[(at + lanes / 2) & last]; ahead.walker) ahead.reading.approach(table_);
      Lane& lane = lanes_[at];
      if (lane.walker && lane.walker->goal.is_in(std::span(lane.choices).first(lane.depth + 1), top_,
                                                 lane.reading.count(table_))) {
        waiting_at(top_ + lane.depth + 1)
            .push_back({lane.path[lane.depth + 1].state, std::move(lane.walker->goal)});
        lane.walker = nullptr, ++done;
      }
      if (!lane.walker && started < walkers_.size()) {
        lane.walker = &walkers_[started++];
        lane.walker->goal.prepare(top_);
        lane.path[lane.depth = 0] = {lane.walker->state, 0};
      }
      if (lane.walker) seek(lane);
    }
  }

  // Goes on to the next counted state, and asks for its count.
  void seek(Lane& lane) const {
    const Table& table = table_;
    Stop* here = &lane.path[lane.depth];
    u32* choice = &lane.choices[lane.depth];
    for (size_t layer = top_ + lane.depth;;) {
      if (!table.next_step(layer, here->state, here->taken, *choice, here[1].state)) {
        if (layer-- == top_) past_the_end();
        --here, --choice;
      } else if (lane.reading.begin(table, layer + 1, here[1].state)) {
        lane.depth = layer - top_;
        return;
      } else {
        (++here)->taken = 0, ++layer;
        if (++choice == std::to_address(lane.choices.end())) [[unlikely]] {
          deepen(lane);
          here = &lane.path[layer - top_], choice = &lane.choices[layer - top_];
        }
      }
    }
  }

  TILERY_NOINLINE static void deepen(Lane& lane) { lane.path.emplace_back(), lane.choices.emplace_back(); }

  TILERY_NOINLINE std::vector<Walker>& waiting_at(size_t layer) {
    const auto [entry, is_new] = waiting_.try_emplace(layer);
    if (is_new) entry->second.swap(spare_);
    return entry->second;
  }

  const Table& table_;
  std::map<size_t, std::vector<Walker>> waiting_;  // by the layer that they have reached
  std::vector<Walker> walkers_, spare_;
  std::vector<u32> starts_;
  std::array<Lane, kLanes> lanes_;
  size_t top_ = 0;
};

// The tiling at a rank, whose choices are to be written. `Number` is one limb or a vector of them.
template <class Number>
struct RankGoal {
  Number skip;  // the tilings still to be passed over
  u32* choices;

  void prepare(size_t layer) const { prefetch_to_write(choices + layer); }
  bool is_in(std::span<const u32> taken, size_t layer, Limbs count) {
    if constexpr (std::is_integral_v<Number>) {
      if (const u64 term = count.empty() ? 0 : count[0]; term <= skip && count.size() <= 1)
        return skip -= term, false;
    } else if (take_from(skip, count)) {
      return false;
    }
    for (const u32 choice : taken) choices[layer++] = choice;
    return true;
  }
};

// The tiling with these choices, whose rank is to be added up.
struct TilingGoal {
  const u32* choices;
  u64* rank;

  void prepare(size_t layer) const { prefetch(choices + layer), prefetch_to_write(rank); }
  bool is_in(std::span<const u32> taken, size_t layer, Limbs count) {
    u32 differences = 0;
    for (const u32 choice : taken) differences |= choice ^ choices[layer++];
    if (differences) add_to(rank, count);
    return !differences;
  }
};

}  // namespace tilery
