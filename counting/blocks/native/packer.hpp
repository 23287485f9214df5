// Which blocks a table keeps, and how they are packed. A walk gets the other counts by trying their steps.
#pragma once

#include "block.hpp"
#include "block_table.hpp"

namespace tilery {

class Packer {
 public:
  // The packs that one task makes. They fill whole pages, so that the packs of all tasks can be laid end to
  // end in any order.
  class Packs {
   public:
    void add(u32 number, const Block& block);

    // Returns the pages. `index` gets a checksum for each page, and then for each pack its number and the
    // word where it begins.
    Bundle close(std::vector<u64>& index);

   private:
    Drafts drafts_;
    std::vector<std::span<const u8>> records_;
    std::vector<u64> places_;
    u64 words_ = 0;
  };

  // A block is kept if it has fewer than `limits[layer]` states. Typical tilings have few parts on a
  // frontier, and so stay in the small blocks, while most states are in the few large ones.
  Packer(const Plan& plan, const std::vector<u64>& limits);

  void pack(const Work& work, u32 layer, const Layer& completions, Packs& packs) const;

  // The places that each stage keeps.
  const std::vector<u64>& places() const { return places_; }
  u64 packs() const { return packs_; }

  // The arrays of a BlockTable that follow from the plan alone.
  nb::dict arrays() const;

 private:
  void keep(const Stage& stage, u32 id);
  void share_with_image(u32 id, u32 image);

  const Plan& plan_;
  std::vector<u32> kept_as_;  // by node: its index in `kept_`, or kNone
  std::vector<bool> packed_;  // by node: it has packs of its own
  std::vector<BlockTable::KeptBlock> kept_;
  std::vector<u64> places_;
  u64 packs_ = 0;
};

}  // namespace tilery
