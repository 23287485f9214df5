// Batches of unranking, enumeration and ranking, the same for the table of every engine.
#pragma once

#include "painter.hpp"
#include "system/native/parallel.hpp"
#include "walk.hpp"

namespace tilery {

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

template <class Table>
nb::class_<Table> bind_table(nb::module_& module, const char* name) {
  return nb::class_<Table>(module, name)
      .def(nb::init<nb::dict>())
      .def("count", total<Table>)
      .def("turns", &Table::turns)
      .def("paint", paint_runs<Table>)
      .def("rank", rank_all<Table>);
}

}  // namespace tilery
