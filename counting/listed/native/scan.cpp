// The two passes over a rule's states: forward for counts, and backward for the table that ranks need.
#include <nanobind/stl/array.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include <map>
#include <ranges>

#include "counting/walk/native/tables.hpp"
#include "graph.hpp"
#include "rule_clauses.hpp"
#include "rule_guided.hpp"
#include "rule_pieces.hpp"
#include "rule_regions.hpp"
#include "src/tilery/system/native/limbs.hpp"
#include "survey.hpp"
#include "table_parts.hpp"

namespace tilery {
namespace {

nb::dict to_dict(const std::map<u64, std::vector<u64>>& sums) {
  nb::dict counts;
  for (const auto& [value, sum] : sums) counts[nb::int_(value)] = to_int(sum);
  return counts;
}

// The tilings that end after each of `ends` turns, which rise: for each, their number by outcome.
nb::list count_forward(const Rule& rule, bool periodic, const std::vector<size_t>& ends, int threads,
                       nb::callable report) {
  Watch watch(std::move(report));
  Graph graph(rule, periodic, threads);
  Counts ways{1, {1}}, next;
  nb::list totals;
  size_t layer = 0;
  for (const size_t end : ends) {
    for (; layer < end; ++layer) {
      const auto pause = [&] {
        watch(layer, graph[layer + 1].states.size(), graph.bytes() + 2 * bytes_of(ways.data));
      };
      const size_t size = graph.advance(layer, ways.size(), pause);
      pause();
      const Graph::Turn& turn = graph[layer];
      next.reset(size, ways.bits() + std::bit_width(turn.targets.size()));
      for (size_t state = 0, states = ways.size(); state < states; ++state) {
        const Limbs count = ways[state];
        if (count.empty()) continue;
        for (u32 step = turn.first[state]; step < turn.first[state + 1]; ++step)
          add_to(next.at(turn.targets[step]), count);
      }
      std::swap(ways, next);
      graph.forget(layer);
    }
    std::map<u64, std::vector<u64>> sums;
    for (size_t state = 0, states = ways.size(); state < states; ++state)
      if (const auto value = ways[state].empty() ? std::nullopt : graph.outcome(layer, state))
        add_to(sums.try_emplace(*value, ways.limbs + 1).first->second.data(), ways[state]);
    totals.append(to_dict(sums));
  }
  return totals;
}

void complete(const Graph::Turn& turn, size_t size, const Counts& below, Counts& ways, int threads) {
  u32 most = 0;
  for (size_t state = 0; state < size; ++state)
    most = std::max(most, turn.first[state + 1] - turn.first[state]);
  ways.reset(size, below.bits() + std::bit_width(most));
  const size_t run = (size_t{1} << 16) / ways.limbs + 1;
  const auto work = [&](size_t task, int) {
    for (size_t state = task * run; state < std::min(size, (task + 1) * run); ++state)
      for (u32 step = turn.first[state]; step < turn.first[state + 1]; ++step)
        add_to(ways.at(state), below[turn.targets[step]]);
  };
  if (size > run)
    parallel_for((size + run - 1) / run, threads, work);
  else
    work(0, 0);
}

// With a `spacing`, layers share their steps as in the graph, and every so many keep their counts, as does
// the last. With none, each layer has its counts and steps of its own, but only for states that can finish.
nb::dict build_table(const Rule& rule, bool periodic, size_t turns, size_t spacing, int threads,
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
  Counts ways, below;
  ways.reset(sizes[turns], 1);
  for (size_t state = 0; state < sizes[turns]; ++state)
    ways.data[state] = graph.outcome(turns, state).has_value();
  graph.drop_keys();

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

// For each turn, how many tilings make each choice: the ways to a state times the ways on from its step.
nb::list choice_counts(const StateTable& table, size_t limbs) {
  const Walk walk(table);
  Counts ways{1, {1}}, next, onward;
  nb::list turns;
  for (size_t layer = 0; layer < table.turns(); ++layer) {
    if (PyErr_CheckSignals()) throw nb::python_error();
    onward.reset(table.size(layer + 1), 64 * limbs);
    next.reset(table.size(layer + 1), ways.bits() + 32);
    std::vector<bool> known(table.size(layer + 1));
    std::map<u64, std::vector<u64>> sums;
    for (u32 state = 0; state < table.size(layer); ++state) {
      if (ways[state].empty()) continue;
      for (u32 taken = 0, choice, target; table.next_step(layer, state, taken, choice, target);) {
        if (!known[target]) walk.add_completions(layer + 1, target, onward.at(target)), known[target] = true;
        if (onward[target].empty()) continue;
        add_to(next.at(target), ways[state]);
        add_product(sums.try_emplace(choice, limbs + 1).first->second.data(), ways[state], onward[target]);
      }
    }
    std::swap(ways, next);
    turns.append(to_dict(sums));
  }
  return turns;
}

using Pairs = Regions::Pairs;
using Amounts = Tallies::Amounts;
using RegionTurn = std::tuple<int, Regions::Entering, std::array<Pairs, 2>, std::vector<u8>, Pairs, Pairs,
                              u32, u32, u8, std::array<Amounts, 4>, Amounts>;
using RegionTerms = std::tuple<Regions::Spans, u32, bool, bool, bool, bool, bool, u32>;

void make_tallies(Tallies* tallies, const std::vector<std::tuple<std::vector<u8>, bool, u64>>& given) {
  std::vector<Tallies::Terms> terms;
  for (const auto& [allowed, saturates, place] : given) terms.push_back({allowed, saturates, place});
  new (tallies) Tallies(terms);
}

std::unique_ptr<Rule> region_rule(const std::vector<RegionTurn>& given, const RegionTerms& terms,
                                  const Tallies& tallies) {
  std::vector<Regions::Turn> turns;
  for (const RegionTurn& turn : given)
    turns.push_back(std::apply([](const auto&... fields) { return Regions::Turn{fields...}; }, turn));
  const auto read = std::apply([](const auto&... fields) { return Regions::Terms{fields...}; }, terms);
  if (read.weighted || read.seats) return std::make_unique<RegionRule<true>>(std::move(turns), read, tallies);
  return std::make_unique<RegionRule<false>>(std::move(turns), read, tallies);
}

std::unique_ptr<Rule> piece_rule(
    const std::vector<std::tuple<u16, nb::bytes, nb::bytes, Amounts>>& placements,
    const std::vector<std::tuple<std::vector<u32>, bool, nb::bytes, nb::bytes, Amounts>>& turns,
    const Tallies& tallies, size_t window, size_t planes, size_t width, u32 least, u32 divisor) {
  const auto text = [](const nb::bytes& bytes) { return std::string(bytes.c_str(), bytes.size()); };
  PieceTerms terms{{}, {}, window, planes, width, least, divisor};
  for (const auto& [choice, needs_clear, marks, gains] : placements)
    terms.placements.push_back({choice, text(needs_clear), text(marks), gains});
  for (const auto& [indices, hole, cells, lefts, floors] : turns)
    terms.turns.push_back({indices, hole, text(cells), text(lefts), floors});
  const size_t bits = window + (least ? width : 0);  // pockets are told from the row beyond the window
  if (bits <= 64) return std::make_unique<PieceRule<64>>(std::move(terms), tallies);
  if (bits <= 128) return std::make_unique<PieceRule<128>>(std::move(terms), tallies);
  if (bits <= 1024) return std::make_unique<PieceRule<1024>>(std::move(terms), tallies);
  if (bits <= 16384) return std::make_unique<PieceRule<16384>>(std::move(terms), tallies);
  throw std::invalid_argument("the window is too long");
}

std::unique_ptr<Rule> clause_rule(const Rule& inner, std::vector<ClauseRule::Turn> turns, size_t bits) {
  return std::make_unique<ClauseRule>(inner, std::move(turns), bits);
}

}  // namespace

NB_MODULE(_listed, module) {
  nb::set_leak_warnings(false);  // a table that a user's program still holds at exit is no fault
  nb::class_<Rule>(module, "StepRule").def_prop_ro("words", &Rule::words).def_prop_ro("turns", &Rule::turns);
  nb::class_<Tallies>(module, "Tallies").def("__init__", make_tallies);
  module.def("region_rule", region_rule);
  module.def("piece_rule", piece_rule);
  module.def("clause_rule", clause_rule, nb::keep_alive<0, 1>());
  module.def("guided_rule", GuidedRule::make, nb::keep_alive<0, 1>());
  module.def("count_forward", count_forward);
  module.def("build_table", build_table);
  nb::class_<Survey>(module, "Survey")
      .def_ro("states", &Survey::states)
      .def_ro("steps", &Survey::steps)
      .def_ro("live_states", &Survey::live_states)
      .def_ro("live_steps", &Survey::live_steps)
      .def_ro("bits", &Survey::bits)
      .def_ro("work", &Survey::work)
      .def_ro("finished", &Survey::finished);
  module.def("survey", survey);
  bind_table<StateTable>(module, "StateTable").def("choice_counts", choice_counts);
}

}  // namespace tilery
