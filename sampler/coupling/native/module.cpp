// The bindings of the draws that need no table; _coupling.pyi describes them.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <optional>
#include <stdexcept>
#include <utility>

#include "dominoes.hpp"
#include "lozenges.hpp"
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

template <class Pairs>
Pairs make_pairs(Array<const bool, 2> mask) {
  std::atomic<bool> stop{false};
  std::optional<Pairs> made;
  parallel_for(1, 1, stop, [&](std::size_t, int) {
    made.emplace(static_cast<int>(mask.shape(0)), static_cast<int>(mask.shape(1)), mask.data(), stop);
  });
  return std::move(*made);
}

template <class Pairs>
void write_extremes(const Pairs& board, Labels out) {
  check_shape(out, 2, board.rows, board.cols);
  board.write(out.data());
  board.write(out.data() + out.size() / 2, true);
}

template <class Pairs>
void draw_pairs(const Pairs& board, Seeds seeds, int threads, Labels out) {
  check_shape(out, seeds.size(), board.rows, board.cols);
  if (!board.tileable()) throw std::invalid_argument("the board has no tiling");
  draw_each(seeds, threads, out, [&](Random random, const std::atomic<bool>& stop, std::int32_t* labels) {
    Pairs bounds = board;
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

template <class Pairs>
void bind_pairs(nb::module_& module, const char* class_name, const char* name) {
  nb::class_<Pairs>(module, class_name)
      .def_prop_ro("tileable", &Pairs::tileable)
      .def("extremes", write_extremes<Pairs>, "out"_a.noconvert())
      .def("draw", draw_pairs<Pairs>, "seeds"_a, "threads"_a, "out"_a.noconvert());
  module.def(name, make_pairs<Pairs>, "mask"_a);
}

}  // namespace
}  // namespace tilery::coupling

NB_MODULE(_coupling, module) {
  using namespace tilery::coupling;
  module.doc() = "Private kernels of tilery.sampler.coupling.";
  bind_pairs<Dominoes>(module, "Dominoes", "dominoes");
  bind_pairs<Lozenges>(module, "Lozenges", "lozenges");
  module.def("draw_t_tetrominoes", draw_t_tetrominoes, "seeds"_a, "threads"_a, "out"_a.noconvert());
}
