// A table that lists its states one by one: the steps of the recurrence, and counts of completions.
#pragma once

#include "src/tilery/system/native/limbs.hpp"

namespace tilery {

class StateTable {
 public:
  struct Layer {
    u64 size = 0;
    u64 first = 0;              // where its states begin in `first`
    u64 limbs = 0, counts = 0;  // the length of its counts, 0 if it keeps none, and where they begin
  };
  using State = u32;

  explicit StateTable(nb::dict arrays)
      : arrays_(std::move(arrays)),
        layers_(from_array<Layer>(arrays_, "layers")),
        first_(from_array<u32>(arrays_, "first")),
        targets_(from_array<u32>(arrays_, "targets")),
        choices_(from_array<u16>(arrays_, "choices")),
        counts_(from_array<u64>(arrays_, "counts")) {}

  size_t turns() const { return layers_.size() - 1; }
  size_t size(size_t layer) const { return layers_[layer].size; }
  State start() const { return 0; }

  bool next_step(size_t layer, State state, u32& taken, u32& choice, State& target) const {
    const u32* first = &first_[layers_[layer].first + state];
    const u32 step = first[0] + taken++;
    if (step >= first[1]) return false;
    choice = choices_[step];
    target = targets_[step];
    return true;
  }

  bool completions(size_t layer, State state, u64&, Limbs& count) const {
    const Layer& at = layers_[layer];
    count = trimmed(counts_.subspan(at.counts + state * at.limbs, at.limbs));
    return at.limbs;
  }

  u64 few_completions(size_t layer, State state) const {
    const Layer& at = layers_[layer];
    if (at.limbs == 1) return counts_[at.counts + state];
    u64 spare;
    Limbs count;
    return !completions(layer, state, spare, count) || count.size() > 1 ? kMany
           : count.empty()                                              ? 0
                                                                        : count[0];
  }

 private:
  nb::dict arrays_;
  std::span<const Layer> layers_;
  std::span<const u32> first_, targets_;
  std::span<const u16> choices_;
  std::span<const u64> counts_;
};

}  // namespace tilery
