// Blocks of counts in memory. Each has the narrowest word that its counts are sure to fit in.
#pragma once

#include "arena.hpp"
#include "plan.hpp"
#include "runs.hpp"
#include "src/tilery/system/native/limbs.hpp"

namespace tilery {

struct Block {
  Indexing indexing;
  u8* data = nullptr;
  int word = 0;
  u64 most = 0;  // the largest count; a block of zeros may have no data

  template <class Word>
  Word* as() const {
    return reinterpret_cast<Word*>(data);
  }
};

// The blocks of one portion at one layer.
struct Layer {
  u32 first = 0;  // the node of blocks[0]
  std::vector<Block> blocks;
  std::vector<u128> ceilings;  // no count of a block will be larger
  Lease memory;

  Block& operator[](u32 node) { return blocks[node - first]; }
  const Block& operator[](u32 node) const { return blocks[node - first]; }
  u128& ceiling(u32 node) { return ceilings[node - first]; }

  void begin(Ids nodes) {
    first = nodes.begin;
    memory = Lease();
    blocks.assign(nodes.end - nodes.begin, Block{});
    ceilings.assign(blocks.size(), 0);
  }

  // Gives memory, not yet zeroed, to each block of the portion that has a ceiling above zero.
  void allocate(const Plan& plan, const Stage& stage, const Portion& portion, u32 layer) {
    const auto bytes = [](const Block& block) {
      return ((block.indexing.size << block.word) + 63) / 64 * 64;
    };
    size_t total = 0;
    for (size_t index = 0; index < blocks.size(); ++index) {
      const Node& node = plan.nodes[first + index];
      if (ceilings[index] && !plan.states_in(stage, portion, node, layer)) ceilings[index] = 0;
      if (!ceilings[index]) continue;
      blocks[index].indexing = plan.indexing(stage, portion, node);
      blocks[index].word = word_for(ceilings[index]);
      total += bytes(blocks[index]);
    }
    u8* next = (memory = Lease(total)).data();
    for (size_t index = 0; index < blocks.size(); ++index)
      if (ceilings[index]) blocks[index].data = next, next += bytes(blocks[index]);
  }
};

// No less than the largest of `count` counts, and of as many bits.
u64 largest(const u8* data, int word, size_t count);

// A number of tilings, in limbs. A sum of products of two words cannot outgrow four.
using Total = std::array<u64, 4>;

// A sum of products of counts, which never wraps.
struct ProductSum {
  u128 sum = 0;
  u64 carries = 0;

  void add(u128 term) { carries += add_wraps(sum, term); }
  void add_to(Total& total, u64 weight = 1) const {
    const u64 limbs[] = {static_cast<u64>(sum), static_cast<u64>(sum >> 64), carries};
    add_product(total.data(), {&weight, 1}, limbs);
  }
};

// One portion on its way through a stage. A forward pass counts the ways to reach each state from the start
// of the board, and a backward pass counts its completions, which are the ways to go on to the end.
struct Work {
  const Plan& plan;
  const Stage& stage;
  const Portion& portion;

  Ids nodes(u32 layer) const { return plan.groups[portion.group].layers[layer]; }

  // Counts the ways at the layer after `layer`, or the completions at `layer` from those of the next.
  void step_forward(u32 layer, const Layer& from, Layer& to) const;
  void step_backward(u32 layer, const Layer& from, Layer& to) const;

  // The ways at the board's first layer, and the completions at its last.
  void start(Layer& to) const;
  void end(Layer& to) const;

  // Adds the tilings that pass through the portion's first layer.
  void combine(const Layer& ways, const Layer& completions, Total& total) const;
  // Adds the tilings that end in the portion, each to the total for its tally.
  void finish(const Layer& ways, std::vector<Total>& totals) const;

  // Both add to each choice the tilings that make it. Only a family whose count fits in a word is asked.
  using ChoiceCounts = std::unordered_map<u32, u64>;
  void count_choices(u32 layer, const Layer& ways, const Layer& completions, ChoiceCounts& counts) const;
  void count_endings(const Layer& ways, ChoiceCounts& counts) const;
};

}  // namespace tilery
