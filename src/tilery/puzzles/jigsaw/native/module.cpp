// Bindings. Grids cross as flat lists in reading order; _jigsaw.pyi describes each function.
#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "carve.hpp"
#include "solve.hpp"

namespace tilery::jigsaw {
namespace {

Reasoning reason(const Houses& houses, const Grid& clues, int limit, double seconds, const Grid& solution) {
  return reason_with(Grader(std::min<int>(limit, kTechniques)), Layout(houses), clues, seconds, solution);
}

std::pair<bool, Grids> search(const Houses& houses, const Grid& clues, std::size_t wanted, int guesses) {
  const Layout layout(houses);
  check_digits(layout, clues);
  nanobind::gil_scoped_release release;
  Random random(0);
  Search search(layout, random);
  const bool complete = search.run(clues, wanted, guesses);
  return {complete, search.solutions};
}

Grids fill(const std::vector<Houses>& layouts, const Seeds& seeds, int runs, int threads) {
  require(seeds.size() == layouts.size(), "each layout takes one seed");
  Grids fillings(layouts.size());
  parallel_for(layouts.size(), threads, [&](std::size_t index, int) {
    const Layout layout(layouts[index]);
    Random random(seeds[index]);
    Search search(layout, random);
    if (const Grid* filling = search.fill(runs)) fillings[index] = *filling;
  });
  return fillings;
}

Carving read_carving(nanobind::handle fields) {
  auto number = [&](const char* name) { return nanobind::cast<int>(fields.attr(name)); };
  const Carving carving{nanobind::cast<std::vector<Orbit>>(fields.attr("orbits")),
                        nanobind::cast<bool>(fields.attr("fixed")),
                        nanobind::cast<Grid>(fields.attr("values")),
                        nanobind::cast<std::vector<int>>(fields.attr("counts")),
                        number("aim"),
                        number("least"),
                        number("limit"),
                        number("most_chains"),
                        number("longest_chain"),
                        number("tries")};
  require(0 <= carving.least && carving.least < carving.limit && carving.limit <= kTechniques,
          "no such techniques");
  for (const Orbit& orbit : carving.orbits) require(!orbit.empty(), "an orbit is empty");
  return carving;
}

using Carved = std::tuple<Grid, Grid, bool>;

std::vector<Carved> carve(const std::vector<Houses>& layouts, const Grids& fillings, const Seeds& seeds,
                          nanobind::handle fields, double seconds, int threads) {
  require(seeds.size() == layouts.size() && fillings.size() == layouts.size(), "the lists differ in length");
  const Carving carving = read_carving(fields);
  std::vector<Carved> puzzles(layouts.size());
  std::atomic<bool> stop{false};
  const auto halted = halt_after(seconds, stop);
  parallel_for(layouts.size(), threads, stop, [&](std::size_t index, int) {
    const Layout layout(layouts[index]);
    check_digits(layout, fillings[index], 1);
    if (!carving.values.empty()) check_digits(layout, carving.values);
    for (const Orbit& orbit : carving.orbits)
      for (int cell : orbit) require(0 <= cell && cell < layout.cells, "an orbit leaves the grid");
    Carver carver(layout, carving, seeds[index], halted);
    const bool found = carver.run(fillings[index]), late = halted();
    // A search that was cut short may have found another puzzle than the seed's own.
    puzzles[index] = found && !late ? Carved{carver.clues, carver.filling, false} : Carved{{}, {}, late};
  });
  return puzzles;
}

std::vector<std::array<std::vector<int>, 2>> leftovers(const Houses& houses) {
  const Layout layout(houses);
  std::vector<std::array<std::vector<int>, 2>> pairs;
  for (const Leftovers& each : layout.leftovers) pairs.push_back(each.sides);
  return pairs;
}

}  // namespace
}  // namespace tilery::jigsaw

NB_MODULE(_jigsaw, module) {
  using namespace tilery::jigsaw;
  module.doc() = "Private kernels of tilery.puzzles.jigsaw.";
  nanobind::class_<Step>(module, "Step")
      .def_ro("technique", &Step::technique)
      .def_ro("placed", &Step::placed)
      .def_ro("removed", &Step::removed)
      .def_ro("chain", &Step::chain)
      .def_ro("options", &Step::options)
      .def_ro("houses", &Step::houses)
      .def_ro("numbers", &Step::numbers)
      .def_ro("rests_on", &Step::rests_on);
  module.def("reason", reason);
  module.def("search", search);
  module.def("fill", fill);
  module.def("carve", carve);
  module.def("leftovers", leftovers);
}
