// The arrays in which kernels get tilings and seeds from Python.
#pragma once

#include <nanobind/ndarray.h>

#include <cstdint>
#include <stdexcept>
#include <utility>

namespace tilery {

template <class Item, int Axes>
using Array = nanobind::ndarray<Item, nanobind::ndim<Axes>, nanobind::c_contig, nanobind::device::cpu>;
using Batch = Array<std::int32_t, 3>;
using Seeds = Array<const std::uint64_t, 1>;

// `board` is anything that has `rows` and `cols`.
void check_shape(const auto& board, const auto& labels) {
  const std::size_t axes = labels.ndim();
  if (std::cmp_not_equal(labels.shape(axes - 2), board.rows) ||
      std::cmp_not_equal(labels.shape(axes - 1), board.cols)) {
    throw std::invalid_argument("the array has not the shape of the board");
  }
}

void check_batch(const auto& board, const Seeds& seeds, const Batch& tilings) {
  check_shape(board, tilings);
  if (tilings.shape(0) != seeds.size()) throw std::invalid_argument("one seed is needed for each tiling");
}

}  // namespace tilery
