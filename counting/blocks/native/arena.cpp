#include "arena.hpp"

#include <map>
#include <mutex>
#include <new>
#include <set>

namespace tilery {
namespace {

constexpr size_t kLine = 64;

// Best fit among the gaps of a few large slabs.
class Arena {
 public:
  u8* take(size_t bytes) {
    const std::lock_guard lock(mutex_);
    if (by_size_.lower_bound({bytes, nullptr}) == by_size_.end()) grow(bytes);
    const auto [size, start] = *by_size_.lower_bound({bytes, nullptr});
    fill(start);
    if (size > bytes) open(start + bytes, size - bytes);
    return start;
  }

  void give(u8* start, size_t bytes) {
    const std::lock_guard lock(mutex_);
    if (gaps_.contains(start + bytes) && !slabs_.contains(start + bytes)) bytes += fill(start + bytes);
    if (auto before = gaps_.lower_bound(start); before != gaps_.begin() && !slabs_.contains(start))
      if (--before; before->first + before->second == start) bytes += fill(start = before->first);
    open(start, bytes);
  }

  void drain() {
    const std::lock_guard lock(mutex_);
    free_unused();
  }

  size_t spare() {
    const std::lock_guard lock(mutex_);
    size_t bytes = 0;
    for (const auto& [start, size] : gaps_) bytes += size;
    return bytes;
  }

 private:
  void open(u8* start, size_t bytes) { gaps_.emplace(start, bytes), by_size_.emplace(bytes, start); }

  size_t fill(u8* start) {
    const size_t bytes = gaps_.extract(start).mapped();
    by_size_.erase({bytes, start});
    return bytes;
  }

  void free_unused() {
    std::erase_if(slabs_, [&](const auto& slab) {
      const auto& [start, bytes] = slab;
      if (!by_size_.contains({bytes, start})) return false;
      fill(start), held_ -= bytes;
      operator delete(start, std::align_val_t(kHugePage));
      return true;
    });
  }

  void grow(size_t bytes) {
    // Slabs grow with the arena, so that a small count takes little and a large one has few slabs.
    const size_t usual = std::clamp(held_, kHugePage, 32 * kHugePage);
    bytes = (std::max(bytes + bytes / 4, usual) / kHugePage + 1) * kHugePage;
    if (bytes > 2 * usual) free_unused();
    u8* start = static_cast<u8*>(operator new(bytes, std::align_val_t(kHugePage)));
    prefer_huge_pages(start, bytes);
    slabs_.emplace(start, bytes), held_ += bytes;
    open(start, bytes);
  }

  std::mutex mutex_;
  std::map<u8*, size_t> slabs_, gaps_;
  std::set<std::pair<size_t, u8*>> by_size_;
  size_t held_ = 0;
};

Arena& arena() {
  static Arena& only = *new Arena;  // never destroyed, since Python may free arrays at its very end
  return only;
}

}  // namespace

// AddressSanitizer must see each lease on its own.
Lease::Lease(size_t bytes) : size_(kAddressSanitizer ? bytes : (bytes / kLine + 1) * kLine) {
  data_ = kAddressSanitizer ? new (std::align_val_t(kLine)) u8[size_] : arena().take(size_);
}

Lease::~Lease() {
  if (kAddressSanitizer)
    operator delete[](data_, std::align_val_t(kLine));
  else if (data_)
    arena().give(data_, size_);
}

nb::object Lease::to_array(size_t bytes) && {
  u8* data = data_;
  const nb::capsule owner(new Lease(std::move(*this)),
                          [](void* lease) noexcept { delete static_cast<Lease*>(lease); });
  return nb::cast(nb::ndarray<nb::numpy, u8>(data, {bytes}, owner));
}

void release_memory() { arena().drain(); }

size_t spare_memory() { return arena().spare(); }

}  // namespace tilery
