// Bindings. Grids cross as flat lists in reading order; _killer.pyi describes each function.
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "setter.hpp"
#include "src/tilery/puzzles/jigsaw/native/search.hpp"
#include "src/tilery/puzzles/jigsaw/native/solve.hpp"

namespace tilery::killer {
namespace {

using Numbers = std::vector<int>;

Reasoning reason(const Houses& houses, const Numbers& labels, const Numbers& sums, const Grid& clues,
                 int limit, double seconds, const Grid& solution) {
  Layout layout(houses);
  Cages cages(layout);
  cages.set(labels, sums);
  return reason_with(CageGrader(cages, std::min(limit, CageGrader::kGuess)), layout, clues, seconds,
                     solution);
}

std::pair<bool, Grids> search(const Houses& houses, const Numbers& labels, const Numbers& sums,
                              const Grid& clues, int guesses, double seconds) {
  Layout layout(houses);
  check_digits(layout, clues);
  Cages cages(layout);
  cages.set(labels, sums);
  Random random(0);
  Search search(layout, random, CageGrader(cages, rank_of(kMoreInnies) + 1));
  std::atomic<bool> stop{false};
  search.halted = halt_after(seconds, stop);
  bool complete = false;
  parallel_for(1, 1, stop, [&](std::size_t, int) { complete = search.run(clues, 2, guesses); });
  return {complete, search.solutions};
}

Setting read_setting(nanobind::handle fields, int cells) {
  auto number = [&](const char* name) { return nanobind::cast<int>(fields.attr(name)); };
  Mask sizes = 0;
  for (int size : nanobind::cast<Numbers>(fields.attr("sizes"))) {
    require(1 <= size && size * size <= cells, "a size is out of range");
    sizes |= bit(size);
  }
  const Setting setting{nanobind::cast<Maps>(fields.attr("maps")),
                        sizes,
                        nanobind::cast<std::vector<Numbers>>(fields.attr("orbits")),
                        nanobind::cast<Numbers>(fields.attr("counts")),
                        number("least"),
                        number("limit"),
                        number("most_chains"),
                        number("longest_chain"),
                        number("tries")};
  require(0 <= setting.least && setting.least < setting.limit && setting.limit <= CageGrader::kGuess,
          "no such techniques");
  require(sizes && !setting.counts.empty() && setting.tries >= 0, "the setting is empty");
  check_maps(setting.maps, cells);
  for (const Numbers& orbit : setting.orbits)
    for (int cell : orbit) require(0 <= cell && cell < cells, "an orbit leaves the grid");
  return setting;
}

using Made = std::tuple<Grid, Numbers, Numbers, Effort>;

std::vector<std::pair<std::optional<Made>, bool>> set_puzzles(const std::vector<Houses>& layouts,
                                                              const Grids& fillings, const Seeds& seeds,
                                                              nanobind::handle fields, double seconds,
                                                              int threads) {
  require(!layouts.empty() && seeds.size() == layouts.size() && fillings.size() == layouts.size(),
          "the lists differ in length");
  const Setting setting = read_setting(fields, static_cast<int>(fillings[0].size()));
  std::vector<std::pair<std::optional<Made>, bool>> results(layouts.size());
  std::atomic<bool> stop{false};
  const auto halted = halt_after(seconds, stop);
  parallel_for(layouts.size(), threads, stop, [&](std::size_t index, int) {
    Layout layout(layouts[index]);
    check_digits(layout, fillings[0], 1);
    check_digits(layout, fillings[index], 1);
    Setter setter(layout, fillings[index], setting, seeds[index], halted);
    if (!setter.run()) return void(results[index].second = halted());
    Path path(layout, setter.clues, CageGrader(setter.cages(), CageGrader::kGuess));
    while (path.deduce_one()) continue;
    results[index].first = Made{setter.clues, setter.labels, setter.sums, path.finish()};
  });
  return results;
}

}  // namespace
}  // namespace tilery::killer

NB_MODULE(_killer, module) {
  using namespace tilery::killer;
  module.doc() = "Private kernels of tilery.puzzles.killer.";
  nanobind::module_::import_("tilery.puzzles.jigsaw._jigsaw");  // It binds the class of a step.
  module.def("reason", reason);
  module.def("search", search);
  module.def("set_puzzles", set_puzzles);
}
