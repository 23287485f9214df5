// Batches of unranking, enumeration and ranking, the same for both kinds of table.
#include <nanobind/stl/vector.h>

#include <map>

#include "block_table.hpp"
#include "painter.hpp"
#include "parallel.hpp"
#include "state_table.hpp"
#include "walk.hpp"

namespace tilery {
namespace {

using Output = nb::ndarray<nb::c_contig, nb::device::cpu>;

// Writes `run` tilings in a row from each of `ranks`, a row of limbs each, until `out` is full.
template <class Table>
void paint_runs(const Table& table, const Painter& painter, Input<u64> ranks, size_t run, Output out,
                int threads) {
  const size_t cells = painter.cells(), limbs = ranks.shape(1), count = ranks.shape(0);
  const size_t group = std::max<size_t>(1, 4096 / (run * cells));
  std::atomic<bool> stop{false};
  parallel_for((count + group - 1) / group, threads, stop, [&](size_t task, int) {
    Walk walk(table);
    Canvas canvas(cells);
    for (size_t index = task * group; index < std::min(count, (task + 1) * group); ++index) {
      for (size_t at = index * run; at < std::min(out.shape(0), (index + 1) * run) && !stop; ++at) {
        const bool first = (index * run == at);
        if (first) walk.go_to({ranks.data() + index * limbs, limbs});
        painter.paint(walk.choices(), first ? 0 : walk.go_on(), canvas);
        if (out.itemsize() == 2)
          std::ranges::copy(canvas.labels, static_cast<std::int16_t*>(out.data()) + at * cells);
        else
          std::ranges::copy(canvas.labels, static_cast<std::int32_t*>(out.data()) + at * cells);
      }
    }
  });
}

// The rank of each row of `choices`, as rows of `limbs` limbs.
template <class Table>
nb::object rank_all(const Table& table, Input<u32> choices, size_t limbs, int threads) {
  std::vector<u64> ranks(choices.shape(0) * limbs);
  const Walk walk(table);
  parallel_for(choices.shape(0), threads, [&](size_t index, int) {
    walk.rank_of(choices.data() + index * table.turns(), &ranks[index * limbs]);
  });
  return to_array(std::move(ranks));
}

template <class Table>
nb::object total(const Table& table) {
  u64 spare;
  Limbs count;
  table.completions(0, table.start(), spare, count);
  return to_int(count);
}

// For each turn, how many tilings make each choice: the ways to a state times the ways on from its step.
nb::list tally(const StateTable& table, size_t limbs) {
  const Walk walk(table);
  Counts ways{1, {1}}, next, onward;
  nb::list turns;
  for (size_t layer = 0; layer < table.turns(); ++layer) {
    if (PyErr_CheckSignals()) throw nb::python_error();
    onward.reset(table.size(layer + 1), 64 * limbs);
    next.reset(table.size(layer + 1), ways.bits() + 32);
    std::vector<bool> known(table.size(layer + 1));
    std::map<u32, std::vector<u64>> sums;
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
    nb::dict counts;
    for (const auto& [choice, sum] : sums) counts[nb::int_(choice)] = to_int(sum);
    turns.append(counts);
  }
  return turns;
}

template <class Table>
nb::class_<Table> bind_table(nb::module_& module, const char* name) {
  return nb::class_<Table>(module, name)
      .def(nb::init<nb::dict>())
      .def("count", total<Table>)
      .def("turns", &Table::turns)
      .def("paint", paint_runs<Table>)
      .def("rank", rank_all<Table>);
}

}  // namespace

void bind_tables(nb::module_& module) {
  nb::class_<Painter>(module, "Painter");
  nb::class_<WallPainter, Painter>(module, "WallPainter").def(nb::init<Input<int>, int>());
  nb::class_<PiecePainter, Painter>(module, "PiecePainter")
      .def(nb::init<std::vector<std::vector<int>>, Input<int>, Input<int>>());
  bind_table<StateTable>(module, "StateTable").def("tally", tally);
  bind_table<BlockTable>(module, "BlockTable");
}

}  // namespace tilery
