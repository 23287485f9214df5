// The bindings of the Markov chain; _chain.pyi describes them.
#include <nanobind/nanobind.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include <map>
#include <memory>

#include "runner.hpp"
#include "src/tilery/system/native/batches.hpp"
#include "src/tilery/system/native/parallel.hpp"

namespace nb = nanobind;
using namespace nb::literals;

namespace tilery::chain {
namespace {

using Grid = Array<const std::int32_t, 2>;

void make_family(Family* family, Array<const std::int32_t, 3> images,
                 const std::vector<std::vector<int>>& stabilisers, const Spans& sizes, const Spans& regions,
                 const Spans& walls, bool fillomino, const Edges& given_walls, const Edges& given_open,
                 Grid given_sizes) {
  const auto length = [&](int axis) { return static_cast<int>(images.shape(axis)); };
  new (family) Family({length(1), length(2), images.data(), length(0), stabilisers, sizes, regions, walls,
                       fillomino, given_walls, given_open, given_sizes.data()});
}

// Calls task(index, runner, choices) for each seed, and writes the runner's tiling to `out` if it succeeds.
template <class Task>
void for_each_seed(const Family& family, Seeds seeds, int threads, std::int64_t most_steps, Batch out,
                   Task&& task) {
  check_batch(family, seeds, out);
  std::vector<std::unique_ptr<Runner>> runners(std::min<std::size_t>(seeds.size(), std::max(threads, 1)));
  std::atomic<bool> stop{false};
  parallel_for(seeds.size(), threads, stop, [&](std::size_t index, int worker) {
    if (!runners[worker]) runners[worker] = std::make_unique<Runner>(family);
    RandomChoices choices(seeds(index), stop, most_steps);
    if (task(index, *runners[worker], choices)) runners[worker]->tiling.write(&out(index, 0, 0));
  });
}

std::vector<int> search(const Family& family, std::int64_t patience, const Schedule& annealing,
                        const std::vector<Bias>& biases, Seeds seeds, int threads, std::int64_t most_steps,
                        Batch out) {
  std::vector<int> found(seeds.size());
  for_each_seed(family, seeds, threads, most_steps, out, [&](auto index, Runner& runner, auto& choices) {
    return found[index] = runner.find_first(patience, annealing, biases.at(index), choices);
  });
  return found;
}

std::vector<std::int64_t> run(const Family& family, std::int64_t patience, const Schedule& annealing,
                              const Schedule& schedule, Seeds seeds, int threads, std::int64_t most_steps,
                              Batch tilings) {
  std::vector<std::int64_t> steps(seeds.size());
  for_each_seed(family, seeds, threads, most_steps, tilings, [&](auto index, Runner& runner, auto& choices) {
    if (patience == 0 || !runner.find_first(patience, annealing, {}, choices))
      runner.tiling.read(&tilings(index, 0, 0));
    runner.run(schedule, choices);
    steps[index] = choices.steps();
    return true;
  });
  return steps;
}

using Branches = std::map<std::uint64_t, std::uint64_t>;  // a sum of fractions, as numerators by denominator

std::vector<std::pair<std::vector<std::int32_t>, Branches>> outcomes(const Family& family, Grid start,
                                                                     const Move& move) {
  check_shape(family, start);
  std::map<std::vector<std::int32_t>, Branches> found;
  std::vector<std::int32_t> labels(start.size());
  Runner runner(family);
  EveryChoice choices;
  do {
    runner.tiling.read(start.data());
    runner.attempt(move, choices);
    runner.tiling.write(labels.data());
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
  nb::enum_<Kind>(module, "MoveKind")
      .value("RELAY", Kind::relay)
      .value("SCATTER", Kind::scatter)
      .value("WINDOW", Kind::window)
      .value("DETOUR", Kind::detour);
  nb::enum_<Site>(module, "Site")
      .value("ANYWHERE", Site::anywhere)
      .value("AXES", Site::axes)
      .value("GIVENS", Site::givens)
      .value("TWO_PLACES", Site::two_places);
  nb::class_<Bias>(module, "Bias").def(nb::init<int, int>(), "direction"_a = 0, "size"_a = 0);
  nb::class_<Move>(module, "Move")
      .def(nb::init<Kind, int, int, int, Site, std::vector<int>>(), "kind"_a, "limit"_a, "reach"_a = 0,
           "count"_a = 0, "site"_a = Site::anywhere, "penalties"_a = std::vector<int>())
      .def_ro("kind", &Move::kind)
      .def_ro("limit", &Move::limit)
      .def_ro("reach", &Move::reach)
      .def_ro("count", &Move::count)
      .def_ro("site", &Move::site)
      .def_ro("penalties", &Move::penalties);
  nb::class_<Schedule>(module, "MoveSchedule")
      .def(nb::init<decltype(Schedule::attempts), std::int64_t>(), "attempts"_a, "sweeps"_a)
      .def_ro("attempts", &Schedule::attempts, nb::rv_policy::copy)
      .def_ro("sweeps", &Schedule::sweeps);
  nb::class_<Family>(module, "Kernel")
      .def("__init__", make_family, "images"_a, "stabilisers"_a, "sizes"_a, "regions"_a, "walls"_a,
           "fillomino"_a, "given_walls"_a, "given_open"_a, "given_sizes"_a)
      .def("search", search, "patience"_a, "annealing"_a, "biases"_a, "seeds"_a, "threads"_a, "most_steps"_a,
           "out"_a.noconvert())
      .def("run", run, "patience"_a, "annealing"_a, "schedule"_a, "seeds"_a, "threads"_a, "most_steps"_a,
           "tilings"_a.noconvert())
      .def("outcomes", outcomes);
}
