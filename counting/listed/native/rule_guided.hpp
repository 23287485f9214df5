// A rule that is guided by a wider one, which has the same turns and the same few choices but far fewer
// states.
//
// The steps of the wider rule are all worked out first, and those that lead to no tiling are marked. A state
// is then followed by the number of the guide's state, and takes only steps that the guide can finish. No
// tiling is lost, since each is also one of the wider rule.
#pragma once

#include <memory>

#include "graph.hpp"

namespace tilery {

class GuidedRule final : public Rule {
 public:
  // Gives nothing if the `wider` rule has more than `most_states`. `inner` must outlive the result.
  static std::unique_ptr<Rule> make(const Rule& inner, const Rule& wider, size_t most_states) {
    Graph graph(wider, false, 1);
    std::vector<size_t> sizes{1};
    for (size_t layer = 0, states = 0; layer < wider.turns(); ++layer) {
      if ((states += sizes.back()) > most_states) return nullptr;
      sizes.push_back(graph.advance(layer, sizes.back(), [] {
        if (PyErr_CheckSignals()) throw nb::python_error();
      }));
    }
    std::vector<bool> live(sizes.back()), below;
    for (size_t state = 0; state < live.size(); ++state)
      live[state] = graph.outcome(wider.turns(), state).has_value();
    for (size_t layer = wider.turns(); layer-- > 0;) {
      live.swap(below), live.assign(sizes[layer], false);
      Graph::Turn& turn = graph[layer];
      for (size_t state = 0; state < live.size(); ++state) {
        for (u32 step = turn.first[state]; step < turn.first[state + 1]; ++step) {
          if (below[turn.targets[step]])
            live[state] = true;
          else
            turn.targets[step] = kDead;
        }
      }
    }
    return std::make_unique<GuidedRule>(inner, std::move(graph.turns()));
  }

  GuidedRule(const Rule& inner, std::vector<Graph::Turn> guide)
      : inner_(inner), guide_(std::move(guide)), place_(inner.words()) {}

  size_t words() const override { return place_ + 1; }
  size_t turns() const override { return inner_.turns(); }

  void expand(size_t turn, const u64* key, Steps& steps) const override {
    const Graph::Turn& guide = guide_[turn];
    u32 guided = guide.first[key[place_]];
    const u32 end = guide.first[key[place_] + 1];
    const size_t first = steps.size();
    steps.wanted = 0;
    for (u32 step = guided; step < end; ++step)
      steps.wanted |= (guide.targets[step] != kDead) << guide.choices[step];
    inner_.expand(turn, key, steps);
    steps.filter(first, place_, [&](u16 choice, u64* child) {
      while (guided < end && guide.choices[guided] < choice) ++guided;
      if (guided == end || guide.choices[guided] != choice) return false;
      return (child[place_] = guide.targets[guided]) != kDead;
    });
  }

  std::optional<u64> outcome(size_t turn, const u64* key) const override { return inner_.outcome(turn, key); }

 private:
  static constexpr u32 kDead = ~u32{0};

  const Rule& inner_;
  std::vector<Graph::Turn> guide_;
  size_t place_;
};

}  // namespace tilery
