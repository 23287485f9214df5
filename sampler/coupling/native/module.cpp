// The bindings of the draws that need no table; _coupling.pyi describes them.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <optional>
#include <stdexcept>
#include <utility>

#include "dominoes.hpp"
#include "past.hpp"
#include "src/tilery/system/native/parallel.hpp"
#include "t_tetrominoes.hpp"

namespace nb = nanobind;
using namespace nb::literals;

namespace tilery::coupling {
namespace {

template <class Item, int Axes>
using Array = nb::ndarray<Item, nb::ndim<Axes>, nb::c_contig, nb::device::cpu>;
using Seeds = Array<const std::uint64_t, 1>;
using Labels = Array<std::int32_t, 3>;

void check_shape(const Labels& out, std::size_t count, int rows, int cols) {
  if (out.shape(0) != count || std::cmp_not_equal(out.shape(1), rows) ||
      std::cmp_not_equal(out.shape(2), cols))
    throw std::invalid_argument("the array has not the shape of the tilings");
}

// Calls draw(random, stop, labels) for each seed.
template <class Draw>
void draw_each(Seeds seeds, int threads, Labels out, Draw&& draw) {
  std::atomic<bool> stop{false};
  parallel_for(seeds.size(), threads, stop, [&](std::size_t index, int) {
    draw(Random(seeds(index)), stop, out.data() + index * out.shape(1) * out.shape(2));
  });
}

Dominoes make_dominoes(Array<const bool, 2> mask) {
  std::atomic<bool> stop{false};
  std::optional<Dominoes> made;
  parallel_for(1, 1, stop, [&](std::size_t, int) {
    made.emplace(static_cast<int>(mask.shape(0)), static_cast<int>(mask.shape(1)), mask.data(), stop);
  });
  return std::move(*made);
}

void write_extremes(const Dominoes& board, Labels out) {
  check_shape(out, 2, board.rows, board.cols);
  board.write(out.data());
  board.write(out.data() + out.size() / 2, true);
}

void draw_dominoes(const Dominoes& board, Seeds seeds, int threads, Labels out) {
  check_shape(out, seeds.size(), board.rows, board.cols);
  if (!board.tileable()) throw std::invalid_argument("the board has no tiling");
  draw_each(seeds, threads, out, [&](Random random, const std::atomic<bool>& stop, std::int32_t* labels) {
    Dominoes bounds = board;
    if (couple_from_the_past(bounds, random, stop)) bounds.write(labels);
  });
}

void draw_t_tetrominoes(Seeds seeds, int threads, Labels out) {
  const int rows = static_cast<int>(out.shape(1)), cols = static_cast<int>(out.shape(2));
  check_shape(out, seeds.size(), rows / 4 * 4, cols / 4 * 4);
  draw_each(seeds, threads, out, [&](Random random, const std::atomic<bool>& stop, std::int32_t* labels) {
    const Random directions(random.next());
    TTetrominoes bounds(rows, cols);
    if (couple_from_the_past(bounds, random, stop)) bounds.write(labels, directions);
  });
}

}  // namespace
}  // namespace tilery::coupling

NB_MODULE(_coupling, module) {
  using namespace tilery::coupling;
  module.doc() = "Private kernels of tilery.sampler.coupling.";
  nb::class_<Dominoes>(module, "Dominoes")
      .def_prop_ro("tileable", &Dominoes::tileable)
      .def("extremes", write_extremes, "out"_a.noconvert())
      .def("draw", draw_dominoes, "seeds"_a, "threads"_a, "out"_a.noconvert());
  module.def("dominoes", make_dominoes, "mask"_a);
  module.def("draw_t_tetrominoes", draw_t_tetrominoes, "seeds"_a, "threads"_a, "out"_a.noconvert());
}
