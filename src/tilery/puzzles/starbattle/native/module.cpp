// Bindings. Grids cross as flat lists in reading order; _starbattle.pyi describes each function.
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "path.hpp"
#include "setter.hpp"
#include "src/tilery/system/native/parallel.hpp"

namespace tilery::starbattle {
namespace {

using Numbers = std::vector<int>;
using Large = CellSet<(kMaxSize * kMaxSize + 63) / 64>;

// Calls `work` with an empty set of cells, whose type has room for a grid of this size, or of 16 at most.
template <class Work>
auto with_cells(int size, Work&& work) {
  return size <= 11 ? work(CellSet<2>{}) : work(CellSet<4>{});
}

using Solved = std::tuple<bool, std::vector<Numbers>, std::optional<std::vector<Step>>>;

Solved solve(int size, int stars, const Numbers& regions, int limit, double seconds) {
  require(0 < limit && limit <= kTechniques, "no such techniques");
  auto work = [&]<class Cells>(Cells) {
    Layout<Cells> layout(size, stars);
    require(regions.size() == layout.regions.size(), "the regions are no square");
    for (int cell = 0; cell < size * size; ++cell) layout.set_region(cell, regions[cell]);
    Solved result;
    auto& [complete, solutions, path] = result;
    std::atomic<bool> stop{false};
    const std::function<bool()> halted = halt_after(seconds, stop);
    Maps identity{Numbers(regions.size())};
    std::iota(identity[0].begin(), identity[0].end(), 0);
    Random random(0);
    Search<Cells> search(identity, std::min<int>(limit, kWhatIf), random);
    Marks<Cells> marks(layout);
    std::vector<Step> steps;
    bool finished = false;
    parallel_for(1, 1, stop, [&](std::size_t, int) {
      steps = solving_path(marks, limit, Cells{}, halted);
      finished = search.run(marks, 2, halted);
      if (!finished || search.solutions.size() != 1) return;
      for (Step& step : solving_path(marks, limit, search.solutions[0], halted))
        steps.push_back(std::move(step));
    });
    complete = finished;
    for (const Cells& found : search.solutions) solutions.push_back(found.list());
    if (marks.solved()) path = std::move(steps);
    return result;
  };
  return size <= 16 ? with_cells(size, work) : work(Large{});
}

Setting read_setting(nanobind::handle fields) {
  auto number = [&](const char* name) { return nanobind::cast<int>(fields.attr(name)); };
  const Setting setting{number("size"),
                        number("stars"),
                        nanobind::cast<Maps>(fields.attr("maps")),
                        nanobind::cast<Numbers>(fields.attr("misfits")),
                        number("walls"),
                        number("least"),
                        number("limit"),
                        number("most_chains"),
                        number("longest_chain"),
                        number("tries")};
  require(0 <= setting.least && setting.least < setting.limit && setting.limit <= kTechniques,
          "no such techniques");
  require(4 <= setting.size && setting.size <= 16, "the size is out of range");
  require(std::ssize(setting.misfits) > setting.size * setting.size && setting.tries >= 0,
          "the setting is incomplete");
  check_maps(setting.maps, setting.size * setting.size);
  return setting;
}

using Made = std::tuple<Numbers, Numbers, std::vector<std::pair<int, int>>>;
using Outcome = std::tuple<std::optional<Made>, bool, bool>;

std::vector<Outcome> set_puzzles(const std::vector<std::uint64_t>& seeds, nanobind::handle fields,
                                 double seconds, int threads) {
  const Setting setting = read_setting(fields);
  std::vector<Outcome> outcomes(seeds.size());
  std::atomic<bool> stop{false};
  const auto halted = halt_after(seconds, stop);
  parallel_for(seeds.size(), threads, stop, [&](std::size_t index, int) {
    outcomes[index] = with_cells(setting.size, [&]<class Cells>(Cells) -> Outcome {
      Setter<Cells> setter(setting, seeds[index], halted);
      if (!setter.run()) return {std::nullopt, halted(), setter.impossible};
      Marks<Cells> marks(setter.layout);
      std::vector<std::pair<int, int>> path;
      for (Grader<Cells> grader(kTechniques); grader.step(marks);)
        path.emplace_back(grader.technique, grader.technique == kWhatIf ? grader.chain.size() : 0);
      return {Made{setter.layout.regions, setter.stars.list(), path}, false, false};
    });
  });
  return outcomes;
}

}  // namespace
}  // namespace tilery::starbattle

NB_MODULE(_starbattle, module) {
  using namespace tilery::starbattle;
  module.doc() = "Private kernels of tilery.puzzles.starbattle.";
  nanobind::class_<Step>(module, "Step")
      .def_ro("technique", &Step::technique)
      .def_ro("houses", &Step::houses)
      .def_ro("need", &Step::need)
      .def_ro("cells", &Step::cells)
      .def_ro("shares", &Step::shares)
      .def_ro("outside", &Step::outside)
      .def_ro("stars", &Step::stars)
      .def_ro("crosses", &Step::crosses)
      .def_ro("chain", &Step::chain);
  module.def("solve", solve);
  module.def("set_puzzles", set_puzzles);
}
