// The bindings of the search; _search.pyi describes them.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <set>

#include "attempt.hpp"
#include "src/tilery/system/native/parallel.hpp"

namespace nb = nanobind;

namespace tilery::search {
namespace {

template <int Axes>
using Labels = nb::ndarray<std::int32_t, nb::ndim<Axes>, nb::c_contig, nb::device::cpu>;

void make_problem(Problem* problem, nb::object described) {
  const auto read = [&]<class Value>(Value& field, const char* name) { field = nb::cast<Value>(described.attr(name)); };
  Description fields;
  read(fields.rows, "rows"), read(fields.cols, "cols");
  read(fields.wraps_across, "wraps_across"), read(fields.wraps_down, "wraps_down");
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

template <class Array>
void check_shape(const Problem& problem, const Array& labels) {
  const std::size_t axes = labels.ndim();
  if (std::cmp_not_equal(labels.shape(axes - 2), problem.rows) || std::cmp_not_equal(labels.shape(axes - 1), problem.cols))
    throw std::invalid_argument("the array has not the shape of the board");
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

// A search that gives no tiling twice.
class Search {
 public:
  explicit Search(const Problem& problem) : problem_(problem) {}

  bool exclude(Labels<2> labels) {
    check_shape(problem_, labels);
    const auto label = [&](int cell) { return labels(problem_.row_of(cell), problem_.col_of(cell)); };
    return excluded_.insert(walls_of(label)).second;
  }

  // The lowest attempt that ends decides, so the result does not depend on which thread is faster.
  Outcome attempt(std::uint64_t seed, int first, int count, double seconds, int threads, Labels<2> out) const {
    check_shape(problem_, out);
    const auto start = std::chrono::steady_clock::now();
    std::atomic<bool> stop{false};
    std::atomic<int> winner{count}, first_late{count};
    std::atomic<bool> none{false};
    std::mutex mutex;
    parallel_for(count, threads, stop, [&](int index, int) {
      const auto is_unwanted = [&] {
        if (stop || none || winner < index) return true;
        if (std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() < seconds) return false;
        const std::lock_guard lock(mutex);
        return first_late = std::min<int>(first_late, index), true;
      };
      if (is_unwanted()) return;
      Effort effort(is_unwanted);
      Partial partial(problem_);
      const auto is_new = [&] { return !excluded_.contains(walls_of([&](int cell) { return partial[cell]; })); };
      const Outcome outcome = problem_.pieces.empty() ? Attempt<Grower>(partial, effort, seed, first + index).run(is_new)
                                                      : Attempt<Placer>(partial, effort, seed, first + index).run(is_new);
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
      for (int other : {problem_.next[cell][1], problem_.next[cell][2]}) {
        if (problem_.has(other)) walls.push_back(label(cell) != label(other));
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
  nb::class_<Problem>(module, "Problem").def("__init__", make_problem);
  nb::class_<Search>(module, "Searcher")
      .def(nb::init<const Problem&>(), nb::keep_alive<1, 2>())
      .def("exclude", &Search::exclude, nb::arg("labels").noconvert())
      .def("attempt", &Search::attempt, nb::arg("seed"), nb::arg("first"), nb::arg("count"), nb::arg("seconds"),
           nb::arg("threads"), nb::arg("out").noconvert());
}
