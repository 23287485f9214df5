// The forward pass, which counts the ways to reach each state. It needs only two layers at a time.
#pragma once

#include <map>

#include "graph.hpp"
#include "tally_lists.hpp"

namespace tilery {

inline nb::dict to_dict(const std::map<u64, std::vector<u64>>& sums) {
  nb::dict counts;
  for (const auto& [value, sum] : sums) counts[nb::int_(value)] = to_int(sum);
  return counts;
}

// The ways to reach each state of a layer. It has the same methods as TallyLists.
class Ways {
 public:
  size_t size() const { return ways_.size(); }
  size_t entries() const { return size(); }
  size_t limbs() const { return ways_.limbs; }
  size_t bytes() const { return bytes_of(ways_.data) + bytes_of(next_.data); }
  bool reaches(size_t state) const { return !ways_[state].empty(); }

  template <class Visit>
  void each_outcome(size_t state, Visit visit) const {
    visit(0, ways_[state]);
  }

  void advance(size_t, const Graph::Turn& turn, size_t size, int, const std::function<void(size_t)>&) {
    next_.reset(size, ways_.bits() + std::bit_width(turn.targets.size()));
    with_limbs(next_.limbs, [&](auto length) {
      for (size_t state = 0, states = ways_.size(), held = ways_.limbs; state < states; ++state)
        for (u32 step = turn.first[state]; step < turn.first[state + 1]; ++step) {
          prefetch_to_write(next_.data.data() + turn.target_after(step) * length);
          add_within(&next_.data[turn.targets[step] * length], length, &ways_.data[state * held], held);
        }
    });
    std::swap(ways_, next_);
  }

 private:
  Counts ways_{1, {1}}, next_;
};

template <class Layer>
nb::list go_forward(Graph graph, Layer ways, const std::vector<size_t>& ends, int threads, Watch& watch) {
  nb::list totals;
  size_t layer = 0;
  for (const size_t end : ends) {
    for (; layer < end; ++layer) {
      const auto pause = [&](size_t more) {
        const size_t states = std::max(graph[layer + 1].states.size(), ways.entries());
        watch(layer, states, graph.bytes() + ways.bytes() + more);
      };
      const size_t size = graph.advance(
          layer, ways.size(), [&] { pause(0); }, [&](size_t state) { return ways.reaches(state); });
      pause(0);
      ways.advance(graph.turn_of(layer), graph[layer], size, threads, pause);
      graph.pass_on(layer);
    }
    std::map<u64, std::vector<u64>> sums;
    for (size_t state = 0; state < ways.size(); ++state)
      if (const auto value = ways.reaches(state) ? graph.outcome(layer, state) : std::nullopt)
        ways.each_outcome(state, [&](u64 more, Limbs count) {
          add_to(sums.try_emplace(*value + more, ways.limbs() + 1).first->second.data(), count);
        });
    totals.append(to_dict(sums));
  }
  return totals;
}

// The tilings that end after each of `ends` turns, which rise: for each, their number by outcome.
inline nb::list count_forward(const Rule& rule, bool periodic, const std::vector<size_t>& ends, int threads,
                              nb::callable report) {
  Watch watch(std::move(report));
  if (const TalliedRule* tallied = TallyLists::serving(rule))
    return go_forward(Graph(tallied->inner(), periodic, threads), TallyLists(*tallied), ends, threads, watch);
  return go_forward(Graph(rule, periodic, threads), Ways(), ends, threads, watch);
}

}  // namespace tilery
