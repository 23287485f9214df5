// The bindings of the search; _search.pyi describes them.
#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <set>

#include "attempt.hpp"
#include "src/tilery/system/native/batches.hpp"
#include "src/tilery/system/native/parallel.hpp"
#include "windows.hpp"

namespace nb = nanobind;

namespace tilery::search {
namespace {

using Grid = Array<std::int32_t, 2>;

void make_problem(Problem* problem, nb::object described) {
  const auto read = [&]<class Value>(Value& field, const char* name) {
    field = nb::cast<Value>(described.attr(name));
  };
  Description fields;
  read(fields.rows, "rows"), read(fields.cols, "cols");
  read(fields.period, "period"), read(fields.square, "square"), read(fields.edges, "edges");
  Array<const std::int32_t, 1> neighbours, ends;
  read(neighbours, "neighbours"), read(ends, "ends");
  fields.neighbours = {neighbours.data(), neighbours.size()}, fields.ends = {ends.data(), ends.size()};
  read(fields.weights, "weights"), read(fields.sums, "sums");
  read(fields.margins, "margins"), read(fields.seats, "seats");
  read(fields.images, "images");
  read(fields.given_walls, "given_walls"), read(fields.given_open, "given_open");
  read(fields.sizes, "sizes"), read(fields.regions, "regions"), read(fields.open_edges, "open_edges");
  read(fields.open_edges_per_cell, "open_edges_per_cell");
  read(fields.coloured, "coloured"), read(fields.excess_per_cell, "excess_per_cell");
  read(fields.fillomino, "fillomino"), read(fields.rectangles, "rectangles");
  read(fields.no_crossings, "no_crossings"), read(fields.no_cuts, "no_cuts");
  read(fields.pieces, "pieces"), read(fields.form_images, "form_images");
  new (problem) Problem(fields);
}

// Writes a whole tiling, with its regions numbered in reading order.
void write(const Partial& partial, std::int32_t* out) {
  const Problem& problem = partial.problem;
  std::vector<int> numbers(problem.places, -1);
  for (int index = 0, count = 0; index < problem.rows * problem.cols; ++index) {
    const int label = partial[problem.at(index)];
    if (label >= 0 && numbers[label] < 0) numbers[label] = count++;
    out[index] = label < 0 ? -1 : numbers[label];
  }
}

void read(const Problem& problem, const std::int32_t* labels, Layer& layer) {
  Layer::Labelled labelled;
  for (int cell : problem.cells)
    labelled.emplace_back(labels[problem.row_of(cell) * problem.cols + problem.col_of(cell)], cell);
  layer.lay(labelled);
}

std::vector<int> starts(const Problem& problem, Seeds seeds, int threads, std::int64_t most_steps,
                        Batch out) {
  check_batch(problem, seeds, out);
  std::vector<int> found(seeds.size());
  std::atomic<bool> stop{false};
  parallel_for(seeds.size(), threads, stop, [&](std::size_t index, int) {
    Effort effort([&] { return stop || effort.steps() > most_steps; });
    Random random(seeds(index));
    for (int tries = 0; !found[index] && !effort.stopped(); ++tries) {
      Partial partial(problem);
      Style style = random.pick(kStyles);
      style.taste.whim = tries < 2 ? kWhim : 0;
      const Outcome outcome =
          search(partial, effort, random.next(), style, kFirstBudget, [] { return true; });
      if (outcome == Outcome::none) return;
      if (outcome == Outcome::found) found[index] = 1, write(partial, &out(index, 0, 0));
    }
  });
  return found;
}

std::vector<std::pair<std::int64_t, std::int64_t>> redraw(
    const Problem& problem, const std::vector<std::pair<int, std::int64_t>>& attempts, std::int64_t sweeps,
    Seeds seeds, int threads, Batch tilings) {
  check_batch(problem, seeds, tilings);
  std::vector<std::pair<std::int64_t, std::int64_t>> done(seeds.size());
  std::atomic<bool> stop{false};
  parallel_for(seeds.size(), threads, stop, [&](std::size_t index, int) {
    Effort effort([&] { return stop.load(); });
    Partial partial(problem);
    Layer layer(partial);
    Random random(seeds(index));
    WindowWork work;
    read(problem, &tilings(index, 0, 0), layer);
    WindowMover mover(partial, layer, effort);
    for (std::int64_t sweep = 0; sweep < sweeps && !stop; ++sweep) {
      for (auto [side, thousandths] : attempts) {
        for (auto left = thousandths + random.below(1000); left >= 1000 && !stop; left -= 1000)
          mover.attempt(side, random, work);
      }
    }
    write(partial, &tilings(index, 0, 0));
    done[index] = {work.steps, work.changes};
  });
  return done;
}

void name_pieces(const Problem& problem, Batch tilings) {
  check_shape(problem, tilings);
  Partial partial(problem);
  Layer layer(partial);
  for (std::size_t index = 0; index < tilings.shape(0); ++index, partial.trail.undo(0)) {
    read(problem, &tilings(index, 0, 0), layer);
    for (int cell : problem.cells)
      tilings(index, problem.row_of(cell), problem.col_of(cell)) = partial.piece_at(cell);
  }
}

// A search that gives no tiling twice.
class Searcher {
 public:
  explicit Searcher(const Problem& problem) : problem_(problem) {}

  void exclude(Grid labels) {
    check_shape(problem_, labels);
    const auto label = [&](int cell) { return labels(problem_.row_of(cell), problem_.col_of(cell)); };
    excluded_.insert(walls_of(label));
  }

  // The lowest attempt that ends decides, so the result does not depend on which thread is faster.
  Outcome attempt(std::uint64_t seed, int first, int count, double seconds, int threads, Grid out) const {
    check_shape(problem_, out);
    const auto start = std::chrono::steady_clock::now();
    std::atomic<bool> stop{false};
    std::atomic<int> winner{count}, first_late{count};
    std::atomic<bool> none{false};
    std::mutex mutex;
    parallel_for(count, threads, stop, [&](int index, int) {
      const auto is_unwanted = [&] {
        if (stop || none || winner < index) return true;
        if (std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() < seconds)
          return false;
        const std::lock_guard lock(mutex);
        return first_late = std::min<int>(first_late, index), true;
      };
      if (is_unwanted()) return;
      Effort effort(is_unwanted);
      Partial partial(problem_);
      const auto is_new = [&] {
        return !excluded_.contains(walls_of([&](int cell) { return partial[cell]; }));
      };
      const int number = first + index, round = std::min<int>(number / std::size(kStyles), 40);
      const Outcome outcome = search(partial, effort, seed + number, kStyles[number % std::size(kStyles)],
                                     kFirstBudget << round, is_new);
      const std::lock_guard lock(mutex);
      if (outcome == Outcome::none) none = true;
      if (outcome == Outcome::found && index < winner) winner = index, write(partial, out.data());
    });
    return none ? Outcome::none : winner < first_late ? Outcome::found : Outcome::unknown;
  }

 private:
  template <class Label>
  std::vector<bool> walls_of(Label&& label) const {
    std::vector<bool> walls;
    for (int cell : problem_.cells) {
      for (const Problem::Side& side : problem_.sides(cell)) {
        if (side.place > cell && problem_.has(side.place)) walls.push_back(label(cell) != label(side.place));
      }
    }
    return walls;
  }

  const Problem& problem_;
  std::set<std::vector<bool>> excluded_;
};

}  // namespace
}  // namespace tilery::search

NB_MODULE(_search, module) {
  using namespace tilery::search;
  module.doc() = "Private kernels of tilery.sampler.search.";
  nb::enum_<Outcome>(module, "Outcome")
      .value("FOUND", Outcome::found)
      .value("NONE", Outcome::none)
      .value("UNKNOWN", Outcome::unknown);
  nb::class_<Problem>(module, "Problem")
      .def("__init__", make_problem)
      .def("starts", starts, nb::arg(), nb::arg(), nb::arg(), nb::arg().noconvert())
      .def("redraw", redraw, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg().noconvert())
      .def("name_pieces", name_pieces, nb::arg().noconvert());
  nb::class_<Searcher>(module, "Searcher")
      .def(nb::init<const Problem&>(), nb::keep_alive<1, 2>())
      .def("exclude", &Searcher::exclude)
      .def("attempt", &Searcher::attempt, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(),
           nb::arg().noconvert());
}
