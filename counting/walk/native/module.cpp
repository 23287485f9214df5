#include <nanobind/stl/vector.h>

#include "painter.hpp"

namespace tilery {

NB_MODULE(_walk, module) {
  nb::set_leak_warnings(false);  // a table that a user's program still holds at exit is no fault
  nb::class_<Painter>(module, "Painter");
  nb::class_<WallPainter, Painter>(module, "WallPainter").def(nb::init<Input<bool>, Input<int>>());
  nb::class_<PiecePainter, Painter>(module, "PiecePainter")
      .def(nb::init<Input<bool>, std::vector<std::vector<int>>, Input<int>>());
}

}  // namespace tilery
