// Blocks of counts in memory. Each has the narrowest word that a bound on its counts allows.
#pragma once

#include <bit>
#include <cstdlib>
#include <limits>
#include <stdexcept>

#include "plan.hpp"
#include "pool.hpp"

namespace tilery {

// The base-2 logarithm of the bytes needed for counts up to `bound`.
inline int word_for(u128 bound) {
  if (bound >> 64) throw std::overflow_error("a count outgrew 64 bits");
  return (bound > 0xFF) + (bound > 0xFFFF) + (bound > 0xFFFFFFFF);
}

// Calls `visit` with a zero of the word's type.
template <class Visit>
decltype(auto) with_word(int word, Visit&& visit) {
  if (word == 0) return visit(u8{});
  if (word == 1) return visit(u16{});
  if (word == 2) return visit(u32{});
  return visit(u64{});
}

struct Block {
  Layout layout;
  u8* data = nullptr;  // there is room for one more count than the layout has
  int word = 0;
  u64 most = 0;  // the largest count; a block of zeros may have no data

  template <class Word>
  Word* as() const {
    return reinterpret_cast<Word*>(data);
  }
};

// The blocks of one piece at one layer.
struct Layer {
  u32 first = 0;  // the node of blocks[0]
  std::vector<Block> blocks;
  std::vector<u128> bounds;
  Lease memory;

  Block& operator[](u32 node) { return blocks[node - first]; }
  const Block& operator[](u32 node) const { return blocks[node - first]; }
  u128& bound(u32 node) { return bounds[node - first]; }

  void begin(Range nodes) {
    first = nodes.begin;
    memory = Lease();
    blocks.assign(nodes.end - nodes.begin, Block{});
    bounds.assign(blocks.size(), 0);
  }

  // Gives memory, not yet zeroed, to each block of the piece that has a bound above zero.
  void allocate(const Plan& plan, const Stage& stage, const Piece& piece, u32 layer) {
    const auto bytes = [](const Block& block) {
      return ((block.layout.size + 1) << block.word) / 64 * 64 + 64;
    };
    size_t total = 0;
    for (size_t index = 0; index < blocks.size(); ++index) {
      const Node& node = plan.nodes[first + index];
      if (bounds[index] && !plan.states_in(stage, piece, node, layer)) bounds[index] = 0;
      if (!bounds[index]) continue;
      blocks[index].layout = plan.layout(stage, piece, node);
      blocks[index].word = word_for(bounds[index]);
      total += bytes(blocks[index]);
    }
    u8* next = (memory = Lease(total)).data();
    for (size_t index = 0; index < blocks.size(); ++index)
      if (bounds[index]) blocks[index].data = next, next += bytes(blocks[index]);
  }
};

// Runs `kernel` compiled for the widest vectors that this processor has. Kernels must be inlined into it.
#define TILERY_INLINE __attribute__((always_inline))
bool has_wide_vectors();
#ifdef __x86_64__
template <class Kernel>
__attribute__((target("avx2,bmi2"))) decltype(auto) run_wide(Kernel&& kernel) {
  return kernel();
}
template <class Kernel>
decltype(auto) vectorized(Kernel&& kernel) {
  return has_wide_vectors() ? run_wide(kernel) : kernel();
}
#else
template <class Kernel>
decltype(auto) vectorized(Kernel&& kernel) {
  return kernel();
}
#endif

template <class Sum, class Term>
TILERY_INLINE inline void add_run(Sum* __restrict sums, const Term* __restrict terms, u64 length) {
  for (u64 i = 0; i < length; ++i) sums[i] += terms[i];
}

u64 largest(const u8* data, int word, size_t count);

// One piece on its way through a stage.
struct Work {
  const Plan& plan;
  const Stage& stage;
  const Piece& piece;

  Range nodes(u32 layer) const { return plan.groups[piece.group].layers[layer]; }

  // From the ways to reach `layer` to the ways to reach the next; and from the completions of the next to its
  // own.
  void step_forward(u32 layer, const Layer& from, Layer& to) const;
  void step_backward(u32 layer, const Layer& from, Layer& to) const;

  // The completions of the board's last layer.
  void end(Layer& to) const;

  // Adds to each choice the tilings that make it. Both wrap at 64 bits, which the family's count is below.
  void tally(u32 layer, const Layer& ways, const Layer& completions, std::array<u64, 4>& tallies) const;
  void tally_endings(const Layer& ways, std::unordered_map<u32, u64>& tallies) const;
};

}  // namespace tilery
