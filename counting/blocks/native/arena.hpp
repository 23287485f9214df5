// The arena: memory for blocks and parcels. Fresh pages from the system cost more than the steps done on
// them, so what one task frees is kept for the next until the pass is over.
#pragma once

#include <utility>

#include "src/tilery/system/native/support.hpp"

namespace tilery {

// Bytes from the arena, aligned to a cache line and not zeroed.
class Lease {
 public:
  Lease() = default;
  explicit Lease(size_t bytes);
  Lease(Lease&& other) noexcept { *this = std::move(other); }
  Lease& operator=(Lease&& other) noexcept {
    std::swap(data_, other.data_), std::swap(size_, other.size_);
    return *this;
  }
  ~Lease();

  u8* data() const { return data_; }

  // Hands the first `bytes` to NumPy.
  nb::object to_array(size_t bytes) &&;

 private:
  u8* data_ = nullptr;
  size_t size_ = 0;
};

// Gives the system back what is not leased.
void release_memory();

// The bytes that the arena holds and has not leased.
size_t spare_memory();

// Room for records whose length is known only once they are written.
class Drafts {
 public:
  u8* room_for(size_t bytes) {
    if (bytes > room_.size()) {
      bytes = std::max(bytes, size_t{1} << std::min<size_t>(16 + chunks_.size(), 22));
      room_ = {chunks_.emplace_back(bytes).data(), bytes};
    }
    return room_.data();
  }

  // Keeps the first `bytes` of the last room given.
  std::span<const u8> keep(size_t bytes) { return std::exchange(room_, room_.subspan(bytes)).first(bytes); }

 private:
  std::vector<Lease> chunks_;
  std::span<u8> room_;
};

// Records laid end to end.
struct Bundle {
  explicit Bundle(const std::vector<std::span<const u8>>& records) {
    for (const auto& record : records) bytes += record.size();
    u8* next = (lease = Lease(bytes)).data();
    for (const auto& record : records) next = std::ranges::copy(record, next).out;
  }

  nb::object to_array() && { return std::move(lease).to_array(bytes); }

  Lease lease;
  size_t bytes = 0;
};

}  // namespace tilery
