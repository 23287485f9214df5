// The arrays of a StateTable while it is built, each as a list of chunks to be laid end to end.
#pragma once

#include <utility>

#include "graph.hpp"
#include "state_table.hpp"

namespace tilery {

class TableParts {
 public:
  explicit TableParts(size_t turns) : layers(turns + 1) {}

  // Returns where its states begin.
  u64 add_steps(Large<u32>&& first, Large<u32>&& targets, Large<u16>&& choices) {
    if ((steps_ + targets.size()) >> 32) throw std::bad_alloc();
    for (u32& step : first) step += steps_;
    steps_ += targets.size();
    const u64 start = std::exchange(states_, states_ + first.size());
    first_.append(to_array(std::move(first)));
    targets_.append(to_array(std::move(targets)));
    choices_.append(to_array(std::move(choices)));
    return start;
  }

  // Keeps the counts of `states`, in no more limbs than they need.
  template <class States>
  void add_counts(size_t layer, Counts& ways, const States& states) {
    const size_t limbs = std::max<size_t>(1, (ways.bits() + 63) / 64);
    Large<u64> counts;
    counts.reserve(states.size() * limbs);
    for (const size_t state : states)
      for (const u64 limb : std::span(ways.at(state), limbs)) counts.push_back(limb);
    layers[layer].size = states.size(), layers[layer].limbs = limbs;
    layers[layer].counts = std::exchange(limbs_, limbs_ + counts.size());
    counts_.append(to_array(std::move(counts)));
  }

  // Adds the states of a layer that can finish the board, with their counts and their steps to the layer that
  // was added before. The last layer has no `turn`.
  void add_live_layer(size_t layer, const Graph::Turn* turn, Counts& ways) {
    constexpr u32 kDead = ~u32{0};
    Large<u32> first{0}, targets;
    Large<u16> choices;
    live_.clear(), numbers_.swap(below_), numbers_.assign(ways.size(), kDead);
    for (u32 state = 0; state < numbers_.size(); ++state)
      if (!layer || !ways[state].empty()) numbers_[state] = live_.size(), live_.push_back(state);
    const size_t steps = turn ? turn->first[numbers_.size()] : 0;
    first.reserve(live_.size() + 1), targets.reserve(steps), choices.reserve(steps);
    for (const u32 state : live_) {
      for (u32 step = turn ? turn->first[state] : 0; turn && step < turn->first[state + 1]; ++step) {
        prefetch(below_.data() + turn->target_after(step));
        if (const u32 target = below_[turn->targets[step]]; target != kDead)
          targets.push_back(target), choices.push_back(turn->choices[step]);
      }
      first.push_back(targets.size());
    }
    layers[layer].first = add_steps(std::move(first), std::move(targets), std::move(choices));
    add_counts(layer, ways, live_);
  }

  size_t bytes() const { return 4 * states_ + 6 * steps_ + 8 * limbs_; }

  nb::dict close() {
    nb::dict chunks;
    chunks["layers"] = nb::list(nb::make_tuple(to_array(std::move(layers))));
    chunks["first"] = first_, chunks["targets"] = targets_, chunks["choices"] = choices_;
    chunks["counts"] = counts_;
    return chunks;
  }

  std::vector<StateTable::Layer> layers;

 private:
  nb::list first_, targets_, choices_, counts_;
  u64 states_ = 0, steps_ = 0, limbs_ = 0;
  // The live states of the last live layer added, and the number of each state among the live ones, for that
  // layer and the one below.
  Large<u32> live_, numbers_, below_;
};

}  // namespace tilery
