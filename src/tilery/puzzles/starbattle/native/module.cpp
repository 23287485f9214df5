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

// Calls `work` with the marks of an empty grid, and with a test of whether it should stop.
template <class Work>
void with_marks(int size, int stars, const Numbers& regions, double seconds, Work&& work) {
  auto run = [&]<class Cells>(Cells) {
    Layout<Cells> layout(size, stars);
    require(regions.size() == layout.regions.size(), "the regions are no square");
    for (int cell = 0; cell < size * size; ++cell) layout.set_region(cell, regions[cell]);
    std::atomic<bool> stop{false};
    const std::function<bool()> halted = halt_after(seconds, stop);
    parallel_for(1, 1, stop, [&](std::size_t, int) { work(Marks<Cells>(layout), halted); });
  };
  size <= 16 ? with_cells(size, run) : run(Large{});
}

std::pair<bool, std::vector<Numbers>> search(int size, int stars, const Numbers& regions, int guesses,
                                             double seconds) {
  bool complete = false;
  std::vector<Numbers> solutions;
  with_marks(size, stars, regions, seconds, [&]<class Cells>(Marks<Cells> marks, const auto& halted) {
    Maps identity{Numbers(regions.size())};
    std::iota(identity[0].begin(), identity[0].end(), 0);
    Random random(0);
    Search<Cells> search(identity, kWhatIf, random);
    complete = search.run(marks, 2, [&] { return guesses-- == 0 || halted(); });
    for (const Cells& found : search.solutions) solutions.push_back(found.list());
  });
  return {complete, solutions};
}

std::optional<std::vector<Step>> reason(int size, int stars, const Numbers& regions, const Numbers& solution,
                                        double seconds) {
  std::optional<std::vector<Step>> steps;
  for (int cell : solution) require(0 <= cell && cell < std::ssize(regions), "a star leaves the grid");
  with_marks(size, stars, regions, seconds, [&]<class Cells>(Marks<Cells> marks, const auto& halted) {
    Cells known;
    for (int cell : solution) known |= Cells::of(cell);
    steps = solving_path(marks, known, halted);
    if (!marks.solved()) steps.reset();
  });
  return steps;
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
  module.def("search", search);
  module.def("reason", reason);
  module.def("set_puzzles", set_puzzles);
}
