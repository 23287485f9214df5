// What all the kernels share: short names, arrays to and from Python, and progress reports.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <algorithm>
#include <bit>
#include <chrono>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "platform.hpp"

namespace tilery {

namespace nb = nanobind;

template <class T>
using Input = nb::ndarray<const T, nb::c_contig, nb::device::cpu>;

// Hands a vector to NumPy as its bytes, without a copy.
template <class T, class Allocator>
nb::object to_array(std::vector<T, Allocator>&& values) {
  using Vector = std::vector<T, Allocator>;
  auto owned = std::make_unique<Vector>(std::move(values));
  owned->reserve(1);  // NumPy wants an address even for no bytes
  void* data = owned->data();
  const size_t bytes = owned->size() * sizeof(T);
  nb::capsule owner(owned.get(), [](void* p) noexcept { delete static_cast<Vector*>(p); });
  owned.release();
  return nb::cast(nb::ndarray<nb::numpy, u8>(data, {bytes}, owner));
}

// The bytes of a table's array, read as values. The caller keeps `arrays` alive.
template <class T>
std::span<const T> from_array(const nb::dict& arrays, const char* name) {
  const auto array = nb::cast<Input<u8>>(arrays[name], false);
  return {reinterpret_cast<const T*>(array.data()), array.size() / sizeof(T)};
}

template <class T, class Allocator>
size_t bytes_of(const std::vector<T, Allocator>& values) {
  return values.capacity() * sizeof(T);
}

// Tells Python how far a pass has come and what it holds, whenever either has changed notably.
// Python stops the pass by raising an error. The caller holds the GIL.
class Watch {
 public:
  explicit Watch(nb::callable report) : report_(std::move(report)) {}

  void operator()(size_t done, size_t states, size_t bytes) {
    const auto now = std::chrono::steady_clock::now();
    if (now - last_ < std::chrono::milliseconds(50) && bytes <= bytes_ + bytes_ / 16 &&
        states <= states_ + states_ / 16)
      return;
    last_ = now;
    bytes_ = bytes;
    states_ = std::max(states_, states);
    report_(done, states, bytes);
  }

 private:
  nb::callable report_;
  std::chrono::steady_clock::time_point last_;
  size_t bytes_ = 0, states_ = 0;
};

}  // namespace tilery
