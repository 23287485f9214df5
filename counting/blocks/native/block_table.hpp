// A table of blocks: the plan's patterns and moves, and the completions of some of its blocks, packed.
#pragma once

#include <cstring>

#include "plan.hpp"
#include "system/native/limbs.hpp"

namespace tilery {

class BlockTable {
 public:
  static constexpr u32 kNone = ~u32{0};
  static constexpr size_t kChunk =
      64;  // counts that are packed with one number of bits, and so into that many words

  struct Entry {
    Box box;
    u32 first, count;  // its moves, or on the last layer its endings
    u32 shelf;         // or kNone
  };

  // Where the counts of a block are. Each of its pieces is a pack: for each chunk and for the end, as 32-bit
  // numbers, the word where it begins; then the words.
  struct Shelf {
    Box box;
    std::array<u32, kSlots> strides, pack_strides;
    u32 origin, first_pack;  // for areas of zero, wrapping round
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
        moves_(from_array<Move>(arrays_, "moves")),
        endings_(from_array<Ending>(arrays_, "endings")),
        shelves_(from_array<Shelf>(arrays_, "shelves")),
        places_(from_array<u64>(arrays_, "places")),
        packs_(from_array<u64>(arrays_, "packs")) {}

  // The choice of an ending is one more turn.
  size_t turns() const { return header_.turns + 1; }
  State start() const { return {0, {}}; }

  bool next_step(size_t layer, const State& state, u32& taken, u32& choice, State& target) const {
    const Entry& entry = entries_[state.entry];
    while (taken < entry.count) {
      const u32 index = entry.first + taken++;
      if (layer == header_.turns) {
        choice = endings_[index].choice;
        if (endings_[index].fits(state.areas)) return true;
        continue;
      }
      const Move& move = moves_[index];
      const u8 sum = state.areas[move.left] + state.areas[move.up] + 1, kept = state.areas[move.ousted];
      if (sum > header_.size || (move.finishes() && kept != header_.size)) continue;
      // Whole vectors only: a wide load would have to wait for single bytes just stored.
      Bytes areas = std::bit_cast<Bytes>(state.areas);
      areas &= ~(only(move.left) | only(move.up) | only(move.ousted));
      areas = (areas | (only(move.heir) & kept) | (only(move.grown) & sum)) & ~only(kNoPart);
      if (!holds(entries_[move.target].box, areas)) continue;
      choice = move.choice;
      target = {move.target, std::bit_cast<Areas>(areas)};
      return true;
    }
    return false;
  }

  bool completions(size_t layer, const State& state, u64& spare, Limbs& count) const {
    if (layer > header_.turns)
      spare = 1;
    else if (const u32 shelf = entries_[state.entry].shelf; shelf != kNone)
      spare = look_up(shelves_[shelf], state.areas);
    else
      return false;
    count = {&spare, spare != 0};
    return true;
  }

  u64 few_completions(size_t layer, const State& state) const {
    u64 spare;
    Limbs count;
    return completions(layer, state, spare, count) ? spare : kMany;
  }

 private:
  using Bytes = u8 __attribute__((vector_size(kSlots)));

  static Bytes only(u8 slot) {
    return Bytes(Bytes{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15} == slot);
  }

  static bool holds(const Box& box, Bytes areas) {
    const auto outside = (areas < std::bit_cast<Bytes>(box.low)) | (areas > std::bit_cast<Bytes>(box.high));
    return !std::bit_cast<u128>(outside);
  }

  u64 look_up(const Shelf& shelf, const Areas& areas) const {
    if (!holds(shelf.box, std::bit_cast<Bytes>(areas))) return 0;
    u32 index = shelf.origin, pack = shelf.first_pack;
    for (int slot = 0; slot < kSlots; ++slot)
      index += shelf.strides[slot] * areas[slot], pack += shelf.pack_strides[slot] * areas[slot];
    if (!places_[pack]) return 0;
    const u64* words = &packs_[places_[pack]];
    u32 starts[2];
    std::memcpy(starts, reinterpret_cast<const u8*>(words) + 4 * (index / kChunk), sizeof starts);
    const u32 bits = starts[1] - starts[0], at = index % kChunk * bits;
    if (!bits) return 0;
    words += starts[0] + at / 64;
    const u64 value = words[0] >> at % 64 | (at % 64 + bits > 64 ? words[1] << (64 - at % 64) : 0);
    return value & (~u64{0} >> (64 - bits));
  }

  nb::dict arrays_;
  Header header_;
  std::span<const Entry> entries_;
  std::span<const Move> moves_;
  std::span<const Ending> endings_;
  std::span<const Shelf> shelves_;
  std::span<const u64> places_;  // of each pack in `packs`; 0 for a pack of zeros
  std::span<const u64> packs_;
};

}  // namespace tilery
