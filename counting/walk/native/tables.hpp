// Batches of unranking, listing and ranking, the same for the table of every engine.
#pragma once

#include <nanobind/stl/unique_ptr.h>

#include "lister.hpp"
#include "walk_batch.hpp"

namespace tilery {

using Output = nb::ndarray<nb::c_contig, nb::device::cpu>;

// Calls `visit` with the labels of `out`, which are of 16 or 32 bits.
template <class Visit>
void with_labels(Output& out, Visit visit) {
  if (out.itemsize() == 2) return visit(static_cast<std::int16_t*>(out.data()));
  visit(static_cast<std::int32_t*>(out.data()));
}

// Calls task(first, n) for batches that cover `count` walks of `turns` turns, equally many for each thread.
template <class Task>
void for_each_batch(size_t count, size_t turns, int threads, Task task) {
  constexpr size_t kBatchTurns =
      1 << 22;  // a larger batch shares more, but each turn of a walk takes 4 bytes
  const size_t workers = std::max(threads, 1), most = std::max<size_t>(1, kBatchTurns / (turns + 16));
  const size_t batches = std::min(count, ((count + most - 1) / most + workers - 1) / workers * workers);
  parallel_for(batches, threads, [&](size_t batch, int) {
    const size_t first = batch * count / batches;
    task(first, (batch + 1) * count / batches - first);
  });
}

// Writes the tiling at each of `ranks`, a row of limbs each.
template <class Table>
void unrank_all(const Table& table, const Painter& painter, Input<u64> ranks, Output out, int threads) {
  const size_t cells = painter.cells(), limbs = ranks.shape(1), turns = table.turns();
  for_each_batch(ranks.shape(0), turns, threads, [&](size_t first, size_t n) {
    std::vector<u32> choices(n * turns);
    const auto walk_all = [&](auto number) {
      WalkBatch<Table, RankGoal<decltype(number(Limbs{}))>> batch(table);
      for (size_t walk = 0; walk < n; ++walk)
        batch.add({number({ranks.data() + (first + walk) * limbs, limbs}), &choices[walk * turns]});
      batch.go();
    };
    if (limbs == 1)
      walk_all([](Limbs rank) { return rank[0]; });
    else
      walk_all([](Limbs rank) { return std::vector<u64>(rank.data(), rank.data() + trimmed(rank).size()); });
    std::vector<int> sketch(cells);
    with_labels(out, [&](auto* labels) {
      for (size_t walk = 0; walk < n; ++walk)
        painter.paint(&choices[walk * turns], turns, cells, sketch.data(), labels + (first + walk) * cells);
    });
  });
}

template <class Table>
std::unique_ptr<Lister<Table>> new_lister(const Table& table, const Painter& painter) {
  return std::make_unique<Lister<Table>>(table, painter);
}

template <class Table>
void list_runs(const Table& table, Lister<Table>& lister, Input<u64> ranks, size_t run, Output out,
               int threads) {
  with_labels(out, [&](auto* labels) { lister.list(table, ranks, run, out.shape(0), labels, threads); });
}

// The rank of each row of `choices`, as rows of `limbs` limbs.
template <class Table>
nb::object rank_all(const Table& table, Input<u32> choices, size_t limbs, int threads) {
  std::vector<u64> ranks(choices.shape(0) * limbs);
  for_each_batch(choices.shape(0), table.turns(), threads, [&](size_t first, size_t n) {
    WalkBatch<Table, TilingGoal> batch(table);
    for (size_t walk = first; walk < first + n; ++walk)
      batch.add({choices.data() + walk * table.turns(), &ranks[walk * limbs]});
    batch.go();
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
  nb::class_<Table> bound(module, name);
  nb::class_<Lister<Table>>(bound, "Lister");
  return bound.def(nb::init<nb::dict>())
      .def("count", total<Table>)
      .def("turns", &Table::turns)
      .def("unrank", unrank_all<Table>)
      .def("lister", new_lister<Table>, nb::keep_alive<0, 1>(), nb::keep_alive<0, 2>())
      .def("list", list_runs<Table>)
      .def("rank", rank_all<Table>);
}

}  // namespace tilery
