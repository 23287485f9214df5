// A survey: a pass that measures a rule's states and steps, for an estimate, and gives up if they are many.
#pragma once

#include <cmath>

#include "graph.hpp"
#include "tally_lists.hpp"

namespace tilery {

struct Survey {
  // For each layer: its states and their steps, how many of each lie on the way to a tiling (they are live),
  // and about how many bits the largest count of completions has.
  std::vector<double> states, steps, live_states, live_steps, bits;
  double work = 0;   // in states whose steps were worked out
  double keyed = 1;  // in a large layer, the share of the states that a count with tally lists gives a key
  bool finished = false;
};

// Floats will do for the counts here, since only their length matters, and whether they are zero.
inline void trace_back(Graph& graph, size_t turns, Survey& found) {
  constexpr float kLeast = 1e-30f;  // keeps a live state's count from fading to zero
  found.live_states.resize(turns), found.live_steps.resize(turns), found.bits.resize(turns);
  std::vector<float> below(graph[turns].states.size()), ways;
  for (size_t state = 0; state < below.size(); ++state)
    below[state] = graph.outcome(turns, state).has_value();
  double bits = 0;
  for (size_t layer = turns; layer-- > 0; ways.swap(below)) {
    const Graph::Turn& turn = graph[layer];
    ways.assign(found.states[layer], 0);
    size_t live_states = 0, live_steps = 0;
    float most = kLeast;
    for (size_t state = 0; state < ways.size(); ++state) {
      float sum = 0;
      for (u32 step = turn.first[state]; step < turn.first[state + 1]; ++step)
        sum += below[turn.targets[step]], live_steps += below[turn.targets[step]] > 0;
      ways[state] = sum, live_states += sum > 0, most = std::max(most, sum);
    }
    for (float& count : ways) count = count > 0 ? std::max(count / most, kLeast) : 0;
    if (live_states) bits += std::log2(most);
    found.live_states[layer] = live_states, found.live_steps[layer] = live_steps, found.bits[layer] = bits;
  }
}

// The number of keys among the first `size` of `states` that differ in their first `words`.
inline size_t distinct(const Numbering& states, size_t size, size_t words) {
  std::vector<u64> keys;
  for (size_t state = 0; state < size; ++state)
    keys.insert(keys.end(), states.key(state), states.key(state) + words);
  Numbering found(words);
  Large<u32> numbers;
  found.number(keys, numbers);
  return found.size();
}

inline Survey survey(const Rule& rule, bool periodic, size_t turns, double most_work) {
  constexpr double kVisit = 1.0 / 32;  // the work of passing through a state whose steps are known
  Graph graph(rule, periodic, 1);
  Survey found;
  const auto pause = [] {
    if (PyErr_CheckSignals()) throw nb::python_error();
  };
  const TalliedRule* listed = TallyLists::serving(rule);
  for (size_t layer = 0, size = 1, measured = 0; layer < turns; ++layer) {
    const Graph::Turn& turn = graph[layer];
    const double work = size - std::min(size, turn.first.size() - 1) + kVisit * size;
    found.states.push_back(size);
    if (found.work + work > most_work) return found;
    found.work += work;
    if (listed && size > measured + measured / 2)
      measured = size, found.keyed = 1.0 * distinct(turn.states, size, listed->inner().words()) / size;
    const size_t next = graph.advance(layer, size, pause);
    found.steps.push_back(turn.first[size]);
    size = next;
  }
  trace_back(graph, turns, found);
  found.finished = true;
  return found;
}

}  // namespace tilery
