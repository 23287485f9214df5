// A table of blocks: the plan's patterns and steps, and the completions of some of its blocks, packed.
#pragma once

#include "pages.hpp"
#include "plan.hpp"
#include "src/tilery/system/native/limbs.hpp"

namespace tilery {

class BlockTable {
 public:
  static constexpr u32 kNone = ~u32{0};
  // This many counts are packed with one number of bits each, and so fill that number of words.
  static constexpr size_t kChunk = 64;

  // A node of the plan.
  struct Entry {
    Bounds bounds;
    u32 first, count;  // its steps, or on the last layer its endings
    u32 kept;          // the number of its KeptBlock, or kNone
  };

  // Where the counts of a block are. Each of its portions is one pack. A pack starts with 32-bit numbers,
  // which give the word where each chunk begins and the word where the last one ends. Then come the chunks.
  struct KeptBlock {
    Bounds bounds;
    std::array<u32, kSlots> strides, pack_strides;
    u32 origin, first_pack;  // what the index and the pack would be for areas of zero, modulo 2^32
  };

  struct Header {
    u32 turns, size, chunk = kChunk, padding = 0;
  };

  struct State {
    u32 entry;
    Areas areas;
  };

  explicit BlockTable(nb::dict arrays)
      : arrays_(std::move(arrays)),
        header_(from_array<Header>(arrays_, "header")[0]),
        entries_(from_array<Entry>(arrays_, "entries")),
        steps_(from_array<Step>(arrays_, "moves")),
        endings_(from_array<Ending>(arrays_, "endings")),
        kept_(from_array<KeptBlock>(arrays_, "shelves")),
        pack_starts_(from_array<u64>(arrays_, "places")),
        packs_(from_array<u64>(arrays_, "packs"),
               arrays_.contains("checksums") ? from_array<u64>(arrays_, "checksums") : std::span<u64>()) {}

  // The choice of an ending is one more turn.
  size_t turns() const { return header_.turns + 1; }
  State start() const { return {0, {}}; }

  // A state outside the bounds of its entry is let through. It has no completions, as the next counts will
  // show.
  bool next_step(size_t layer, const State& state, u32& taken, u32& choice, State& target) const {
    const Entry& entry = entries_[state.entry];
    if (layer == header_.turns) [[unlikely]]
      return next_ending(entry, state, taken, choice);
    const Step* const steps = steps_.data() + entry.first;
    for (u32 index = taken, count = entry.count, size = header_.size; index < count; ++index) {
      const Step& step = steps[index];
      const u8 sum = state.areas[step.left] + state.areas[step.up] + 1, kept = state.areas[step.ousted];
      if (sum > size || (step.finishes() && kept != size)) continue;
      // Whole vectors only: a wide load would have to wait for single bytes just stored.
      Bytes areas = std::bit_cast<Bytes>(state.areas);
      areas &= ~(only(step.left) | only(step.up) | only(step.ousted));
      areas |= (only(step.heir) & kept) | (only(step.grown) & sum);
      taken = index + 1, choice = step.choice, target.entry = step.target;
      target.areas = std::bit_cast<Areas>(areas);
      return true;
    }
    return false;
  }

  // A count is found in three stages, so that a caller can do other work while each waits for memory.
  struct Place {
    u64 word;   // where its pack begins, and after `approach` where the count does; 0 if it is not stored
    u32 index;  // its place in the pack, and then its first bit; or the count itself if it is not stored
    u32 bits;
  };

  // Returns false if the table keeps no count for the state.
  bool place_of(size_t layer, const State& state, Place& place) const {
    if (layer > header_.turns) return place = {0, 1, 0}, true;
    const u32 kept = entries_[state.entry].kept;
    if (kept == kNone) return false;
    place = {0, 0, 0};
    const KeptBlock& block = kept_[kept];
    if (!holds(block.bounds, std::bit_cast<Bytes>(state.areas))) return true;
    u32 index = block.origin, pack = block.first_pack;
    TILERY_UNROLL(1)  // Unrolled, this would not become vector operations.
    for (int slot = 0; slot < kSlots; ++slot)
      index += block.strides[slot] * state.areas[slot], pack += block.pack_strides[slot] * state.areas[slot];
    if (const u64 start = pack_starts_[pack])
      place = {start, index, 0}, packs_.prefetch(start + index / kChunk / 2);
    return true;
  }

  void approach(Place& place) const {
    if (!place.word) return;
    const auto chunk_start = [&](u32 chunk) -> u32 {
      return packs_[place.word + chunk / 2] >> chunk % 2 * 32;
    };
    const u32 first = chunk_start(place.index / kChunk), bits = chunk_start(place.index / kChunk + 1) - first;
    const u32 at = place.index % kChunk * bits;
    place = {place.word + first + at / 64, at % 64, bits};
    packs_.prefetch(place.word);
  }

  u64 count_at(const Place& place) const {
    const auto [word, at, bits] = place;
    if (!bits) return at;
    const u64 value = packs_[word] >> at | (at + bits > 64 ? packs_[word + 1] << (64 - at) : 0);
    return value & (~u64{0} >> (64 - bits));
  }

  bool completions(size_t layer, const State& state, u64& spare, Limbs& count) const {
    Place place;
    if (!place_of(layer, state, place)) return false;
    approach(place);
    spare = count_at(place);
    count = {&spare, spare != 0};
    return true;
  }

  u64 few_completions(size_t layer, const State& state) const {
    u64 spare;
    Limbs count;
    return completions(layer, state, spare, count) ? spare : kMany;
  }

 private:
  using Bytes = u8x16;
  static_assert(sizeof(Bytes) == kSlots);

  TILERY_NOINLINE bool next_ending(const Entry& entry, const State& state, u32& taken, u32& choice) const {
    while (taken < entry.count)
      if (const Ending& ending = endings_[entry.first + taken++]; ending.fits(state.areas))
        return choice = ending.choice, true;
    return false;
  }

  // All ones in the byte of a slot, or nowhere for kNoPart.
  static Bytes only(u8 slot) {
    static constexpr auto kMasks = [] {
      std::array<Areas, kSlots> masks{};
      for (int slot = 0; slot < kNoPart; ++slot) masks[slot][slot] = 0xFF;
      return masks;
    }();
    return std::bit_cast<Bytes>(kMasks[slot]);
  }

  static bool holds(const Bounds& bounds, Bytes areas) {
    const auto outside =
        (areas < std::bit_cast<Bytes>(bounds.low)) | (areas > std::bit_cast<Bytes>(bounds.high));
    return !(u64x2(outside)[0] | u64x2(outside)[1]);
  }

  nb::dict arrays_;
  Header header_;
  std::span<const Entry> entries_;
  std::span<const Step> steps_;
  std::span<const Ending> endings_;
  std::span<const KeptBlock> kept_;
  std::span<const u64> pack_starts_;  // the word where each pack begins, or 0 for a pack of zeros
  Pages packs_;
};

}  // namespace tilery
