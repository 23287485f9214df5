// Tilings in rank order.
//
// A tiling is cut in two near its end, at a state that has only a few completions, into a head and a tail.
// Many heads end in the same state, and so have the same tails. Those are walked once and then remembered
// (tails.hpp), so that most tilings cost neither a step nor a search for their regions.
#pragma once

#include <string_view>
#include <unordered_map>

#include "src/tilery/system/native/parallel.hpp"
#include "tails.hpp"
#include "walk.hpp"

namespace tilery {

// It serves one listing, and remembers tails from one batch to the next.
template <class Table>
class Lister {
 public:
  Lister(const Table& table, const Painter& painter)
      : table_(&table), painter_(painter), cuts_(cuts_of(painter, table.turns())) {}

  // Writes `run` tilings in a row from each of `ranks`, a row of limbs each, until `total` are written.
  template <class Label>
  void list(const Table& table, Input<u64> ranks, size_t run, size_t total, Label* out, int threads) {
    // A table that was found damaged has been built again, and may number its states in another way.
    if (std::exchange(table_, &table) != &table) known_ = {};
    const size_t cells = painter_.cells(), limbs = ranks.shape(1);
    // Threads share what was known before, and keep to themselves what they find until all have finished.
    std::vector<Memory> found(std::clamp<size_t>(ranks.shape(0), 1, std::max(threads, 1)));
    std::atomic<bool> stop{false};
    parallel_for(ranks.shape(0), threads, stop, [&](size_t index, int worker) {
      Walk walk(table, table_->turns() + 1 - cuts_.size(), kMostTails);
      std::vector<int> sketch(cells), blank = painter_.blank();
      std::vector<Label> head(cells);
      size_t skip = walk.go_to({ranks.data() + index * limbs, limbs});
      for (size_t at = index * run, end = std::min(total, at + run); !stop; skip = 0, walk.go_on()) {
        const Cut& cut = cuts_[table_->turns() - walk.layer()];
        const Tails& tails = tails_of(walk, cut, blank.data(), found[worker]);
        tails.prefetch();
        const int regions =
            painter_.paint(walk.choices(), walk.layer(), cut.split, sketch.data(), head.data());
        at += tails.paint(cut, std::span<const Label>(head), regions, skip, end - at, out + at * cells);
        if (at == end) break;
      }
    });
    for (Memory& memory : found) known_.tails.merge(memory.tails), known_.bytes += memory.bytes;
    if (known_.bytes > kMemoryBytes) known_ = {};
  }

 private:
  // Longer tails leave fewer heads to walk, but are met again less often and take more memory.
  static constexpr u64 kMostTails = 48;
  static constexpr size_t kMemoryBytes = 64 << 20, kEntryBytes = 96;  // past the first, all is forgotten

  struct Key {
    u32 layer;
    typename Table::State state;

    std::string_view bytes() const { return {reinterpret_cast<const char*>(this), sizeof *this}; }
    bool operator==(const Key& other) const { return bytes() == other.bytes(); }
  };
  static_assert(std::has_unique_object_representations_v<Key>, "states are compared by their bytes");
  struct Hash {
    size_t operator()(const Key& key) const { return std::hash<std::string_view>{}(key.bytes()); }
  };
  struct Memory {
    std::unordered_map<Key, Tails, Hash> tails;
    size_t bytes = 0;
  };

  const Tails& tails_of(Walk<Table>& walk, const Cut& cut, int* blank, Memory& own) const {
    const Key key{static_cast<u32>(walk.layer()), walk.state()};
    if (const auto known = known_.tails.find(key); known != known_.tails.end()) return known->second;
    if (own.bytes > kMemoryBytes / 8) own = {};
    const auto [entry, is_new] = own.tails.try_emplace(key);
    if (is_new) {
      walk.each_completion([&] {
        painter_.draw(walk.choices(), walk.layer(), table_->turns(), blank);
        entry->second.add(cut, blank, painter_.cells());
      });
      own.bytes += entry->second.close() + kEntryBytes;
    }
    return entry->second;
  }

  const Table* table_;
  const Painter& painter_;
  std::vector<Cut> cuts_;  // by the number of turns left
  Memory known_;
};

}  // namespace tilery
