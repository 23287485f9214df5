// Bindings. Grids cross as flat lists in reading order; _jigsaw.pyi describes each function.
#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "carve.hpp"
#include "system/native/parallel.hpp"

namespace tilery::jigsaw {
namespace {

using Grids = std::vector<Grid>;
using Seeds = std::vector<std::uint64_t>;

void require(bool condition, const char* message) {
  if (!condition) throw std::invalid_argument(message);
}

Layout make_layout(const Grid& regions) {
  std::size_t n = 1;
  while (n < kMaxSize && n * n < regions.size()) ++n;
  require(n * n == regions.size(), "a layout is a square of side 1 to 31");
  return Layout(static_cast<int>(n), regions.data());
}

void check_digits(const Layout& layout, const Grid& digits) {
  require(std::ssize(digits) == layout.cells, "the digits and the layout differ in size");
  for (int digit : digits) require(0 <= digit && digit <= layout.size, "a digit is out of range");
}

std::tuple<bool, Grid, std::vector<Mask>, Mask> reason(const Grid& regions, const Grid& clues, int limit,
                                                       double seconds) {
  const Layout layout = make_layout(regions);
  check_digits(layout, clues);
  Marks marks(layout);
  marks.reset(clues);
  const auto start = std::chrono::steady_clock::now();
  auto in_time = [&] {
    return std::chrono::steady_clock::now() - start < std::chrono::duration<double>(seconds);
  };
  std::atomic<bool> stop{false};
  parallel_for(1, 1, stop, [&](std::size_t, int) {
    while (!stop && in_time() && step(marks, std::min<int>(limit, kTechniques))) continue;
  });
  std::vector<Mask> candidates(layout.cells);
  for (int cell = 0; cell < layout.cells; ++cell) candidates[cell] = marks.candidates(cell);
  return {marks.broken, marks.digits(), candidates, marks.used};
}

std::pair<bool, Grids> search(const Grid& regions, const Grid& clues, std::size_t wanted, int guesses) {
  const Layout layout = make_layout(regions);
  check_digits(layout, clues);
  nanobind::gil_scoped_release release;
  Random random(0);
  Search search(layout, random);
  const bool complete = search.run(clues, wanted, guesses);
  return {complete, search.solutions};
}

Grids fill(const Grids& layouts, const Seeds& seeds, int runs, int threads) {
  require(seeds.size() == layouts.size(), "each layout takes one seed");
  Grids fillings(layouts.size());
  parallel_for(layouts.size(), threads, [&](std::size_t index, int) {
    const Layout layout = make_layout(layouts[index]);
    Random random(seeds[index]);
    Search search(layout, random);
    if (const Grid* filling = search.fill(runs)) fillings[index] = *filling;
  });
  return fillings;
}

std::vector<std::tuple<Grid, Grid, Mask>> carve(const Grids& layouts, const Grids& fillings,
                                                const Seeds& seeds, const std::vector<Orbit>& orbits,
                                                int least, int limit, int fewest_clues, int tries,
                                                int threads) {
  require(seeds.size() == layouts.size() && fillings.size() == layouts.size(), "the lists differ in length");
  require(0 <= least && least < limit && limit <= kTechniques, "no such range of techniques");
  const Brief brief{orbits, least, limit, fewest_clues, tries};
  std::vector<std::tuple<Grid, Grid, Mask>> puzzles(layouts.size());
  std::atomic<bool> stop{false};
  parallel_for(layouts.size(), threads, stop, [&](std::size_t index, int) {
    const Layout layout = make_layout(layouts[index]);
    Grid filling = fillings[index];
    check_digits(layout, filling);
    for (const Orbit& orbit : orbits)
      for (int cell : orbit) require(0 <= cell && cell < layout.cells, "an orbit leaves the grid");
    Carver carver(layout, brief, seeds[index], stop);
    const Mask used = carver.run(filling);
    puzzles[index] = {carver.clues, filling, used};
  });
  return puzzles;
}

}  // namespace
}  // namespace tilery::jigsaw

NB_MODULE(_jigsaw, module) {
  using namespace tilery::jigsaw;
  module.doc() = "Private kernels of tilery.puzzles.jigsaw.";
  module.def("reason", reason);
  module.def("search", search);
  module.def("fill", fill);
  module.def("carve", carve);
  module.def("leftovers", [](const Grid& regions) { return make_layout(regions).leftovers; });
}
