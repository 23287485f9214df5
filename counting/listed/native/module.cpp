// What Python sees of the listed engine: its rules, its passes and its table.
#include <nanobind/stl/array.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include <map>

#include "backward.hpp"
#include "counting/walk/native/tables.hpp"
#include "forward.hpp"
#include "rule_clauses.hpp"
#include "rule_guided.hpp"
#include "rule_pieces.hpp"
#include "rule_regions.hpp"
#include "src/tilery/system/native/limbs.hpp"
#include "survey.hpp"

namespace tilery {
namespace {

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
using Cells = std::vector<u8>;
using RegionTurn =
    std::tuple<int, Regions::Entering, std::array<Pairs, 2>, Cells, Cells, Cells, Pairs, Pairs, u32, u32, u8>;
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
  return make_region_rule(std::move(turns), read, tallies);
}

std::unique_ptr<Rule> piece_rule(
    const std::vector<std::tuple<u16, nb::bytes, nb::bytes>>& placements,
    const std::vector<std::tuple<std::vector<u32>, bool, nb::bytes, nb::bytes>>& turns, size_t window,
    size_t planes, size_t width, u32 least, u32 divisor) {
  const auto text = [](const nb::bytes& bytes) { return std::string(bytes.c_str(), bytes.size()); };
  PieceTerms terms{{}, {}, window, planes, width, least, divisor};
  for (const auto& [choice, needs_clear, marks] : placements)
    terms.placements.push_back({choice, text(needs_clear), text(marks)});
  for (const auto& [indices, hole, cells, lefts] : turns)
    terms.turns.push_back({indices, hole, text(cells), text(lefts)});
  const size_t bits = window + (least ? width : 0);  // pockets are told from the row beyond the window
  if (bits <= 64) return std::make_unique<PieceRule<64>>(std::move(terms));
  if (bits <= 128) return std::make_unique<PieceRule<128>>(std::move(terms));
  if (bits <= 1024) return std::make_unique<PieceRule<1024>>(std::move(terms));
  if (bits <= 16384) return std::make_unique<PieceRule<16384>>(std::move(terms));
  throw std::invalid_argument("the window is too long");
}

std::unique_ptr<Rule> clause_rule(const Rule& inner, std::vector<ClauseRule::Turn> turns, size_t bits) {
  return std::make_unique<ClauseRule>(inner, std::move(turns), bits);
}

std::unique_ptr<Rule> tallied_rule(const Rule& inner, const Tallies& tallies,
                                   const std::vector<TalliedRule::Move>& moves,
                                   const std::vector<TalliedRule::Turn>& turns) {
  return std::make_unique<TalliedRule>(inner, tallies, moves, turns);
}

}  // namespace

NB_MODULE(_listed, module) {
  nb::set_leak_warnings(false);  // a table that a user's program still holds at exit is no fault
  nb::class_<Rule>(module, "StepRule")
      .def_prop_ro("words", &Rule::words)
      .def_prop_ro("turns", &Rule::turns)
      .def_prop_ro("has_lists", [](const Rule& rule) { return TallyLists::serving(rule) != nullptr; });
  nb::class_<Tallies>(module, "Tallies").def("__init__", make_tallies);
  module.def("region_rule", region_rule);
  module.def("piece_rule", piece_rule);
  module.def("clause_rule", clause_rule, nb::keep_alive<0, 1>());
  module.def("guided_rule", GuidedRule::make, nb::keep_alive<0, 1>());
  module.def("tallied_rule", tallied_rule, nb::keep_alive<0, 1>());
  module.attr("LISTED_TALLY_BITS") = TallyLists::kBits;
  module.def("count_forward", count_forward);
  module.def("count_backward", count_backward);
  module.def("build_table", build_table);
  nb::class_<Survey>(module, "Survey")
      .def_ro("states", &Survey::states)
      .def_ro("steps", &Survey::steps)
      .def_ro("live_states", &Survey::live_states)
      .def_ro("live_steps", &Survey::live_steps)
      .def_ro("bits", &Survey::bits)
      .def_ro("work", &Survey::work)
      .def_ro("keyed", &Survey::keyed)
      .def_ro("finished", &Survey::finished);
  module.def("survey", survey);
  bind_table<StateTable>(module, "StateTable").def("choice_counts", choice_counts);
}

}  // namespace tilery
