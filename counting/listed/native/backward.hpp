// The backward pass, which counts the completions of each state. It needs the steps of every layer.
#pragma once

#include <ranges>

#include "graph.hpp"
#include "table_parts.hpp"

namespace tilery {

inline void complete(const Graph::Turn& turn, size_t size, const Counts& below, Counts& ways, int threads) {
  ways.reset(size, below.bits() + std::bit_width(turn.most_steps));
  const size_t run = (size_t{1} << 15) / ways.limbs + 1;
  parallel_if(size > run, (size + run - 1) / run, threads, [&](size_t task, int) {
    with_limbs(ways.limbs, [&](auto length) {
      for (size_t state = task * run, held = below.limbs; state < std::min(size, (task + 1) * run); ++state)
        for (u32 step = turn.first[state]; step < turn.first[state + 1]; ++step) {
          prefetch(below.data.data() + turn.target_after(step) * held);
          add_within(&ways.data[state * length], length, below.data.data() + turn.targets[step] * held, held);
        }
    });
  });
}

// The completions of the states after the last of so many `turns`. No step can be worked out afterwards.
inline Counts last_completions(Graph& graph, size_t turns, size_t size, int threads) {
  constexpr size_t kRun = 4096;
  Counts ways;
  ways.reset(size, 1);
  parallel_if(size > kRun, (size + kRun - 1) / kRun, threads, [&](size_t task, int) {
    for (size_t state = task * kRun; state < std::min(size, (task + 1) * kRun); ++state)
      ways.data[state] = graph.outcome(turns, state).has_value();
  });
  graph.drop_keys();
  return ways;
}

// The number of tilings, for a rule whose turns repeat. Its steps are all kept, so the pass can go backward.
// Threads can share that, and the counts are then shortest in the largest layers.
inline nb::object count_backward(const Rule& rule, size_t turns, int threads, nb::callable report) {
  Watch watch(std::move(report));
  Graph graph(rule, true, threads);
  std::vector<size_t> sizes{1};
  for (size_t layer = 0; layer < turns; ++layer) {
    const auto pause = [&] { watch(layer, graph[layer + 1].states.size(), graph.bytes()); };
    sizes.push_back(graph.advance(layer, sizes[layer], pause));
    pause();
  }
  Counts ways = last_completions(graph, turns, sizes[turns], threads), below;
  for (size_t layer = turns; layer-- > 0;) {
    std::swap(ways, below);
    complete(graph[layer], sizes[layer], below, ways, threads);
    watch(2 * turns - layer, sizes[layer], graph.bytes() + 2 * bytes_of(ways.data));
  }
  return to_int(ways[0]);
}

// With a `spacing`, layers share their steps as in the graph, and every so many keep their counts, as does
// the last. With none, each layer has its counts and steps of its own, but only for states that can finish.
inline nb::dict build_table(const Rule& rule, bool periodic, size_t turns, size_t spacing, int threads,
                            nb::callable report) {
  Watch watch(std::move(report));
  Graph graph(rule, periodic, threads);
  const auto keeps_counts = [&](size_t layer) { return spacing && (layer % spacing == 0 || layer == turns); };
  std::vector<size_t> sizes{1};
  size_t waiting = keeps_counts(0);  // states that have yet to get a stored count
  for (size_t layer = 0; layer < turns; ++layer) {
    const auto pause = [&] { watch(layer, graph[layer + 1].states.size(), graph.bytes() + 8 * waiting); };
    sizes.push_back(graph.advance(layer, sizes[layer], pause));
    if (keeps_counts(layer + 1)) waiting += sizes.back();
    pause();
  }
  Counts ways = last_completions(graph, turns, sizes[turns], threads), below;

  TableParts parts(turns);
  for (size_t layer = turns + 1, limbs = 1; layer-- > 0;) {
    if (layer < turns) {
      std::swap(ways, below);
      complete(graph[layer], sizes[layer], below, ways, threads);
    }
    parts.layers[layer].size = sizes[layer];
    if (!spacing) {
      parts.add_live_layer(layer, layer < turns ? &graph[layer] : nullptr, ways);
      graph.forget(layer);
    } else if (keeps_counts(layer)) {
      parts.add_counts(layer, ways, std::views::iota(size_t{0}, sizes[layer]));
      limbs = parts.layers[layer].limbs, waiting -= sizes[layer];
    }
    // The layers above need as many limbs as this one, so a table that cannot fit is known early.
    watch(2 * turns - layer, sizes[layer], graph.bytes() + parts.bytes() + 8 * waiting * limbs);
  }
  if (spacing) {
    std::vector<u64> starts;
    for (Graph::Turn& turn : graph.turns())
      starts.push_back(
          parts.add_steps(std::move(turn.first), std::move(turn.targets), std::move(turn.choices)));
    for (size_t layer = 0; layer <= turns; ++layer) parts.layers[layer].first = starts[graph.turn_of(layer)];
  }
  return parts.close();
}

}  // namespace tilery
