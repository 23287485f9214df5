// Which blocks a table keeps, and how they are packed. A walk gets the rest by trying their moves.
#pragma once

#include "block.hpp"
#include "block_table.hpp"

namespace tilery {

class Shelving {
 public:
  // The packs that one task makes.
  struct Packs {
    Drafts drafts;
    std::vector<std::span<const u8>> records;
    u64 words = 0;
    std::vector<u64> places;  // pairs: a pack's number, and where it begins, in words
  };

  // A block is kept if it has fewer than `limits[layer]` states. Typical tilings have few parts in a slice,
  // and so stay in the small blocks, while most states are in the few large ones.
  Shelving(const Plan& plan, const std::vector<u64>& limits);

  void pack(const Work& work, u32 layer, const Layer& completions, Packs& packs) const;

  u64 states() const { return states_; }
  u64 packs() const { return packs_; }

  // The arrays of a BlockTable, but for the packs and their places.
  nb::dict arrays() const;

 private:
  void shelve(const Stage& stage, u32 id);
  void share_with_image(u32 id, u32 image);

  const Plan& plan_;
  std::vector<u32> shelf_of_;  // by node
  std::vector<bool> packed_;   // by node: its shelf is its own
  std::vector<BlockTable::Shelf> shelves_;
  u64 states_ = 0, packs_ = 0;
};

}  // namespace tilery
