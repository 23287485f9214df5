// Steps on whole blocks. A move pairs a box of one block with a box of another, run by run.
#include "block.hpp"

#include <cstring>

namespace tilery {
namespace {

// A slab stays in the cache while it is zeroed, summed and measured.
constexpr size_t kSlabBytes = 128 * 1024;

// Nested loops over two blocks at once: side 0 is before the move and side 1 after it.
struct Loops {
  struct Loop {
    u64 count, strides[2];
  };
  u64 offsets[2];
  Loop loops[kSlots + 2];  // innermost first, and the first is contiguous on both sides
  int depth;

  void wrap(u64 count, u64 before, u64 after) {
    if (count == 1) return;
    Loop& inner = loops[depth - 1];
    if (before == inner.count * inner.strides[0] && after == inner.count * inner.strides[1])
      inner.count *= count;
    else
      loops[depth++] = {count, {before, after}};
  }

  // Calls run(offset before, offset after, length) for each run.
  template <class Run>
  TILERY_INLINE inline void each(Run run) const {
    const Loop second = depth > 1 ? loops[1] : Loop{1, {0, 0}};
    const u64 length = loops[0].count;
    u64 done[kSlots + 2] = {}, before = offsets[0], after = offsets[1];
    for (int level = 0; level < depth;) {
      for (u64 i = 0; i < second.count; ++i)
        run(before + i * second.strides[0], after + i * second.strides[1], length);
      for (level = 2; level < depth; ++level) {
        const Loop& loop = loops[level];
        before += loop.strides[0], after += loop.strides[1];
        if (++done[level] < loop.count) break;
        before -= loop.count * loop.strides[0], after -= loop.count * loop.strides[1], done[level] = 0;
      }
    }
  }
};

// Visits the loops that pair the states of `from` with those that `move` takes them to in `to`.
// A move that joins two parts has one set of loops for each area of the upper one.
template <class Visit>
void pair_states(const Move& move, const Layout& from, const Layout& to, int size, Visit visit) {
  const bool merges = move.left != kNoPart && move.up != kNoPart;
  const int growing = move.left != kNoPart ? move.left : move.up;
  const int first = merges ? from.box.low[move.up] : 0, last = merges ? from.box.high[move.up] : 0;
  for (int upper = first; upper <= last; ++upper) {
    if (growing == kNoPart && move.grown != kNoPart && to.box.low[move.grown] > 1) return;
    Loops loops;
    loops.offsets[0] = loops.offsets[1] = 0;
    loops.loops[0] = {1, {1, 1}}, loops.depth = 1;
    bool some = true;
    for (int dim = from.dims; some && dim-- > 0;) {
      const int slot = from.order[dim];
      if (slot == move.ousted ? move.finishes() : merges && slot == move.up) {
        const int area = slot == move.ousted ? size : upper;
        some = area <= from.box.high[slot];
        loops.offsets[0] += (area - from.box.low[slot]) * from.strides[slot];
        continue;
      }
      const int image = slot == growing ? move.grown : slot == move.ousted ? move.heir : slot;
      const int gain = slot == growing ? upper + 1 : 0;
      const int low = std::max<int>(from.box.low[slot], to.box.low[image] - gain);
      const int high = std::min<int>(from.box.high[slot], to.box.high[image] - gain);
      some = low <= high;
      loops.offsets[0] += (low - from.box.low[slot]) * from.strides[slot];
      loops.offsets[1] += (low + gain - to.box.low[image]) * to.strides[image];
      loops.wrap(high - low + 1, from.strides[slot], to.strides[image]);
    }
    if (some) visit(loops);
  }
}

// Adds the states of `terms` to those of `sums`, which is side `Side` of the loops.
template <int Side>
void add(const Loops& loops, const Block& sums, const Block& terms) {
  with_word(sums.word, [&]<class Sum>(Sum) {
    with_word(terms.word, [&]<class Term>(Term) {
      vectorized([&, to = sums.as<Sum>(), from = terms.as<Term>()]() TILERY_INLINE {
        loops.each([=](u64 before, u64 after, u64 length) TILERY_INLINE {
          add_run(to + (Side ? after : before), from + (Side ? before : after), length);
        });
      });
    });
  });
}

// Zeroes `block`, has `fill` add to it, and returns its largest count. A large one goes slab by slab.
template <class Fill>
u64 build(const Block& block, Fill& fill, int dim = 0) {
  const Layout& layout = block.layout;
  if (layout.size << block.word <= kSlabBytes || dim == layout.active) {
    std::memset(block.data, 0, layout.size << block.word);
    fill(block);
    return largest(block.data, block.word, layout.size);
  }
  const int slot = layout.order[dim];
  Block slab = block;
  slab.layout.size = layout.strides[slot];
  u64 most = 0;
  for (int area = layout.box.low[slot]; area <= layout.box.high[slot]; ++area) {
    slab.layout.box.low[slot] = slab.layout.box.high[slot] = area;
    most = std::max(most, build(slab, fill, dim + 1));
    slab.data += slab.layout.size << block.word;
  }
  return most;
}

// Visits the offset of each state of the piece that `ending` finishes.
template <class Visit>
void solve(const Ending& ending, const Box& box, const Layout& layout, int cells, int size, Visit visit) {
  Areas last{}, areas{};
  for (int slot = 0; slot < kNoPart; ++slot) last[ending.group[slot]] = slot;
  std::array<int, kSlots> needs;
  std::ranges::copy(ending.need, needs.begin());
  const auto fill = [&](auto& self, int slot, int left) -> void {
    while (slot < kNoPart && ending.group[slot] == kNoPart) ++slot;
    if (slot == kNoPart) return left % size ? void() : visit(layout.offset(areas));
    int& need = needs[ending.group[slot]];
    const int weight = ending.weight(slot), most = std::min({need / weight, left, int{box.high[slot]}});
    const int least = last[ending.group[slot]] == slot ? (need + weight - 1) / weight : 0;
    for (int area = std::max<int>(least, box.low[slot]); area <= most; ++area) {
      areas[slot] = area, need -= weight * area;
      self(self, slot + 1, left - area);
      need += weight * area;
    }
  };
  fill(fill, 0, cells);
}

template <class Visit>
void each_ending(const Work& work, const Layer& layer, Visit visit) {
  const auto& [plan, stage, piece] = work;
  const Range nodes = work.nodes(stage.turns);
  for (u32 id = nodes.begin; id < nodes.end; ++id) {
    const Node& node = plan.nodes[id];
    const Block& block = layer[id];
    if (!block.data) continue;
    const Box box = *plan.states_in(stage, piece, node, stage.turns);
    with_word(block.word, [&]<class Word>(Word) {
      for (const Ending& ending : std::span(plan.endings).subspan(node.first, node.count))
        solve(ending, box, block.layout, plan.cells_before(plan.turns), plan.size,
              [&](u64 offset) { visit(ending, block.as<Word>()[offset]); });
    });
  }
}

}  // namespace

bool has_wide_vectors() {
#ifdef __x86_64__
  static const bool wide =
      __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && !std::getenv("TILERY_PORTABLE");
  return wide;
#else
  return false;
#endif
}

u64 largest(const u8* data, int word, size_t count) {
  return with_word(word, [&]<class Word>(Word) -> u64 {
    return vectorized([=, counts = reinterpret_cast<const Word*>(data)]() TILERY_INLINE {
      Word most = 0;
      // Any bound will do, and the widest words have no vector maximum.
      for (size_t i = 0; i < count; ++i)
        most = sizeof(Word) == 8 ? most | counts[i] : std::max(most, counts[i]);
      return most;
    });
  });
}

void Work::step_forward(u32 layer, const Layer& from, Layer& to) const {
  struct Arrival {
    const Move* move;
    const Block* source;
    u32 next;
  };
  std::vector<Arrival> arrivals(1);  // a list for each target; 0 ends it
  to.begin(nodes(layer + 1));
  std::vector<u32> heads(to.blocks.size());
  for (u32 id = nodes(layer).begin; id < nodes(layer).end; ++id) {
    const Block& source = from[id];
    if (!source.most) continue;
    for (const Move& move : plan.moves_of(plan.nodes[id])) {
      const Box& box = source.layout.box;
      const bool merges = move.left != kNoPart && move.up != kNoPart;
      to.bound(move.target) +=
          u128{source.most} * (merges ? std::min(box.extent(move.left), box.extent(move.up)) : 1);
      arrivals.push_back({&move, &source, std::exchange(heads[move.target - to.first], arrivals.size())});
    }
  }
  to.allocate(plan, stage, piece, layer + 1);
  for (size_t index = 0; index < heads.size(); ++index) {
    const auto fill = [&](const Block& slab) {
      for (const Arrival* at = &arrivals[heads[index]]; at->move; at = &arrivals[at->next])
        pair_states(*at->move, at->source->layout, slab.layout, plan.size,
                    [&](const Loops& loops) { add<1>(loops, slab, *at->source); });
    };
    if (Block& block = to.blocks[index]; block.data) block.most = build(block, fill);
  }
}

void Work::step_backward(u32 layer, const Layer& from, Layer& to) const {
  const Range range = nodes(layer);
  to.begin(range);
  for (u32 id = range.begin; id < range.end; ++id)
    for (const Move& move : plan.moves_of(plan.nodes[id])) to.bound(id) += from[move.target].most;
  to.allocate(plan, stage, piece, layer);
  for (u32 id = range.begin; id < range.end; ++id) {
    const auto fill = [&](const Block& slab) {
      for (const Move& move : plan.moves_of(plan.nodes[id]))
        if (const Block& target = from[move.target]; target.most)
          pair_states(move, slab.layout, target.layout, plan.size,
                      [&](const Loops& loops) { add<0>(loops, slab, target); });
    };
    if (Block& block = to[id]; block.data) block.most = build(block, fill);
  }
}

void Work::end(Layer& to) const {
  const Range range = nodes(stage.turns);
  to.begin(range);
  for (u32 id = range.begin; id < range.end; ++id) to.bound(id) = plan.nodes[id].count;
  to.allocate(plan, stage, piece, stage.turns);
  for (const Block& block : to.blocks)
    if (block.data) std::memset(block.data, 0, block.layout.size << block.word);
  each_ending(*this, to, [](const Ending&, auto& count) { ++count; });
  for (Block& block : to.blocks)
    if (block.data) block.most = largest(block.data, block.word, block.layout.size);
}

void Work::tally(u32 layer, const Layer& ways, const Layer& completions, std::array<u64, 4>& tallies) const {
  for (u32 id = nodes(layer).begin; id < nodes(layer).end; ++id) {
    for (const Move& move : plan.moves_of(plan.nodes[id])) {
      const Block &before = ways[id], &after = completions[move.target];
      if (!before.most || !after.most) continue;
      with_word(before.word, [&]<class Way>(Way) {
        with_word(after.word, [&]<class Completion>(Completion) {
          u64 sum = 0;
          pair_states(move, before.layout, after.layout, plan.size, [&](const Loops& loops) {
            loops.each([&](u64 from, u64 to, u64 length) {
              for (u64 i = 0; i < length; ++i)
                sum += u64{before.as<Way>()[from + i]} * after.as<Completion>()[to + i];
            });
          });
          tallies[move.choice] += sum;
        });
      });
    }
  }
}

void Work::tally_endings(const Layer& ways, std::unordered_map<u32, u64>& tallies) const {
  each_ending(*this, ways, [&](const Ending& ending, u64 count) {
    if (count) tallies[ending.choice] += count;
  });
}

}  // namespace tilery
