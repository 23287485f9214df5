// The bindings of the Markov chain; _chain.pyi describes them.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include <map>
#include <memory>

#include "detour.hpp"
#include "dice.hpp"
#include "first_tiling.hpp"
#include "redraw.hpp"
#include "relay.hpp"
#include "system/native/parallel.hpp"

namespace nb = nanobind;
using namespace nb::literals;

namespace tilery::chain {
namespace {

template <class Item, int Axes>
using Array = nb::ndarray<Item, nb::ndim<Axes>, nb::c_contig, nb::device::cpu>;
using Grid = Array<const std::int32_t, 2>;

enum class Kind { relay, scatter, window, detour };

struct Move {
  Kind kind;
  int limit;  // a redraw's budget, or the patience of the other moves
  int reach, count;
  bool on_seam;
  std::vector<int> tolls;
};

// Each move, with the number of times that a whole run attempts it.
using Schedule = std::vector<std::pair<Move, std::int64_t>>;

// One run of the chain.
struct Walker {
  explicit Walker(const Family& family)
      : family(family),
        tiling(family),
        relay(family, tiling),
        redraw(family, tiling),
        detour(family, tiling) {}

  template <class Choices>
  void attempt(const Move& move, Choices& dice) {
    if (move.kind == Kind::relay) return relay.attempt(dice, move.limit);
    if (move.kind == Kind::window) return redraw.window(dice, move.reach, move.limit);
    const auto& origins = move.on_seam ? family.seam : family.cells;
    if (origins.empty()) return;
    const int origin = dice.pick(origins);
    if (move.kind == Kind::scatter)
      return redraw.scattered(dice, origin, move.count - 1, move.reach, move.limit);
    detour.attempt(dice, family.around(origin, move.reach), move.tolls, move.count, move.limit);
  }

  // The attempts are spread evenly over the sweeps. Their order and number are fixed beforehand: stopping
  // after so much work, or so many changes, would favour some tilings.
  void run(const Schedule& schedule, std::int64_t sweeps, Dice& dice) {
    std::vector<std::int64_t> due(schedule.size(), 0);
    for (std::int64_t sweep = 0; sweep < sweeps && !dice.stopped(); ++sweep) {
      for (std::size_t index = 0; index < schedule.size(); ++index) {
        const auto& [move, attempts] = schedule[index];
        for (due[index] += attempts; due[index] >= sweeps && !dice.stopped(); due[index] -= sweeps)
          attempt(move, dice);
      }
    }
  }

  const Family& family;
  Tiling tiling;
  Relay relay;
  Redraw redraw;
  Detour detour;
};

template <class Labels>
void check_shape(const Family& family, const Labels& labels) {
  const std::size_t axes = labels.ndim();
  if (std::cmp_not_equal(labels.shape(axes - 2), family.rows) ||
      std::cmp_not_equal(labels.shape(axes - 1), family.cols)) {
    throw std::invalid_argument("the array has not the shape of the board");
  }
}

bool find_first(const Family& family, std::uint64_t seed, std::int64_t patience, Array<std::int32_t, 2> out) {
  check_shape(family, out);
  std::atomic<bool> stop{false};
  bool found = false;
  parallel_for(1, 1, stop, [&](std::size_t, int) {
    Tiling tiling(family);
    Dice dice(seed, stop);
    found = FirstTiling(family, tiling, dice).search(patience);
    if (found) tiling.write(out.data());
  });
  return found;
}

void run(const Family& family, Grid start, std::int64_t patience, const Schedule& schedule,
         std::int64_t sweeps, Array<const std::uint64_t, 1> seeds, int threads, Array<std::int32_t, 3> out) {
  check_shape(family, start);
  check_shape(family, out);
  if (out.shape(0) != seeds.size()) throw std::invalid_argument("one seed is needed for each tiling");
  std::vector<std::unique_ptr<Walker>> walkers(std::min<std::size_t>(seeds.size(), std::max(threads, 1)));
  std::atomic<bool> stop{false};
  parallel_for(seeds.size(), threads, stop, [&](std::size_t index, int worker) {
    if (!walkers[worker]) walkers[worker] = std::make_unique<Walker>(family);
    Walker& walker = *walkers[worker];
    Dice dice(seeds(index), stop);
    if (patience == 0 || !FirstTiling(family, walker.tiling, dice).search(patience))
      walker.tiling.read(start.data());
    walker.run(schedule, sweeps, dice);
    walker.tiling.write(out.data() + index * start.size());
  });
}

using Branches = std::map<std::uint64_t, std::uint64_t>;  // a sum of fractions, as numerators by denominator

std::vector<std::pair<std::vector<std::int32_t>, Branches>> outcomes(const Family& family, Grid start,
                                                                     const Move& move) {
  check_shape(family, start);
  std::map<std::vector<std::int32_t>, Branches> found;
  std::vector<std::int32_t> labels(start.size());
  Walker walker(family);
  Odometer choices;
  do {
    walker.tiling.read(start.data());
    walker.attempt(move, choices);
    walker.tiling.write(labels.data());
    const auto [ways, out_of] = choices.likelihood();
    found[labels][out_of] += ways;
  } while (choices.advance());
  return {found.begin(), found.end()};
}

}  // namespace
}  // namespace tilery::chain

NB_MODULE(_chain, module) {
  using namespace tilery::chain;
  module.doc() = "Private kernels of tilery.sampler.chain.";
  nb::enum_<Kind>(module, "Kind")
      .value("RELAY", Kind::relay)
      .value("SCATTER", Kind::scatter)
      .value("WINDOW", Kind::window)
      .value("DETOUR", Kind::detour);
  nb::class_<Move>(module, "Move")
      .def(nb::init<Kind, int, int, int, bool, std::vector<int>>(), "kind"_a, "limit"_a, "reach"_a = 0,
           "count"_a = 0, "on_seam"_a = false, "tolls"_a = std::vector<int>())
      .def_ro("kind", &Move::kind)
      .def_ro("limit", &Move::limit)
      .def_ro("reach", &Move::reach)
      .def_ro("count", &Move::count)
      .def_ro("on_seam", &Move::on_seam)
      .def_ro("tolls", &Move::tolls);
  nb::class_<Family>(module, "Kernel")
      .def("__init__",
           [](Family* family, Grid images, const std::vector<std::pair<int, int>>& spans, int regions,
              bool fillomino) {
             new (family) Family(static_cast<int>(images.shape(0)), static_cast<int>(images.shape(1)),
                                 images.data(), spans, regions, fillomino);
           })
      .def("find_first", find_first, "seed"_a, "patience"_a, "out"_a.noconvert())
      .def("run", run, "start"_a, "patience"_a, "schedule"_a, "sweeps"_a, "seeds"_a, "threads"_a,
           "out"_a.noconvert())
      .def("outcomes", outcomes);
}
