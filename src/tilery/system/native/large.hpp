// Arrays that may grow large. Their memory goes back to the system as soon as they are freed.
#pragma once

#include <vector>

#include "platform.hpp"

namespace tilery {

template <class T, bool InHugePages>
struct FromSystem {
  using value_type = T;
  template <class Other>
  struct rebind {
    using other = FromSystem<Other, InHugePages>;
  };

  bool operator==(const FromSystem&) const = default;

  static bool is_small(size_t count) { return count * sizeof(T) < kHugePage / 8; }

  T* allocate(size_t count) {
    if (is_small(count)) return std::allocator<T>().allocate(count);
    void* start = take_pages(count * sizeof(T));
    if (InHugePages && count * sizeof(T) >= 2 * kHugePage) prefer_huge_pages(start, count * sizeof(T));
    return static_cast<T*>(start);
  }

  void deallocate(T* start, size_t count) {
    is_small(count) ? std::allocator<T>().deallocate(start, count) : give_pages(start, count * sizeof(T));
  }
};

template <class T>
using Large = std::vector<T, FromSystem<T, false>>;

// One that is read at random, which is quicker in huge pages. Its last page may waste up to two megabytes.
template <class T>
using Scattered = std::vector<T, FromSystem<T, true>>;

// Makes room for `size` values, and for as many again if the array has to move. Room that is never used costs
// no memory.
template <class Vector>
void reserve_for(Vector& values, size_t size) {
  if (values.capacity() >= size) return;
  if (values.empty()) values = Vector();
  values.reserve(2 * size);
}

}  // namespace tilery
