#include <nanobind/nanobind.h>

NB_MODULE(_core, module) { module.doc() = "Private kernels of tilery.counting."; }
