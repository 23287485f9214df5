#include <bit>

#include "support.hpp"

static_assert(std::endian::native == std::endian::little, "tables and keys are little-endian");

NB_MODULE(_core, module) {
  module.doc() = "Private kernels of tilery.counting.";
  tilery::bind_scan(module);
  tilery::bind_tables(module);
  tilery::bind_blocks(module);
}
