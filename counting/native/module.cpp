#include <bit>

#include "support.hpp"

static_assert(std::endian::native == std::endian::little, "tables and keys are little-endian");

NB_MODULE(_core, module) {
  module.doc() = "Private kernels of tilery.counting.";
  nanobind::set_leak_warnings(false);  // a table that a user's program still holds at exit is no fault
  tilery::bind_scan(module);
  tilery::bind_tables(module);
  tilery::bind_blocks(module);
}
