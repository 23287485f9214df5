// Steps on whole blocks. A step pairs some states of one block with some of another, run by run.
#include "block.hpp"

#include <cstdlib>

namespace tilery {
namespace {

// A slab stays in the cache while it is zeroed, summed and measured.
constexpr size_t kSlabBytes = 128 * 1024;

// Nested loops over two blocks at once: side 0 is before the step and side 1 after it.
struct Loops {
  struct Loop {
    u64 count, strides[2];
  };
  u64 offsets[2];
  Loop loops[kSlots + 2];  // innermost first, and the first is contiguous on both sides
  int depth;

  // Puts one more loop round the others, or lengthens the outermost if that comes to the same.
  void nest(u64 count, u64 before, u64 after) {
    if (count == 1) return;
    Loop& inner = loops[depth - 1];
    if (before == inner.count * inner.strides[0] && after == inner.count * inner.strides[1])
      inner.count *= count;
    else
      loops[depth++] = {count, {before, after}};
  }

  // Calls run(offset on `side`, offset on the other side, length) for each run.
  template <class Run>
  TILERY_INLINE inline void each(int side, Run run) const {
    const Loop second = depth > 1 ? loops[1] : Loop{1, {0, 0}};
    const u64 length = loops[0].count, stride = second.strides[side], other_stride = second.strides[!side];
    u64 at = offsets[side], other = offsets[!side];
    u32 done[kSlots + 2] = {};
    for (int level = 0; level < depth;) {
      for (u64 i = 0; i < second.count; ++i) run(at + i * stride, other + i * other_stride, length);
      TILERY_UNROLL(1)
      for (level = 2; level < depth; ++level) {
        const Loop& loop = loops[level];
        at += loop.strides[side], other += loop.strides[!side];
        if (++done[level] < loop.count) break;
        at -= loop.count * loop.strides[side], other -= loop.count * loop.strides[!side], done[level] = 0;
      }
    }
  }
};

// Makes the loops that pair the states of `from` with those that `step` takes them to in `to`, if there are
// any. If the step joins two parts, these are the states in which the upper one has the area `upper`.
TILERY_NOINLINE bool make_loops(const Step& step, const Indexing& from, const Indexing& to, int size,
                                int upper, Loops& loops) {
  const int growing = step.left != kNoPart ? step.left : step.up;
  if (growing == kNoPart && step.grown != kNoPart && to.bounds.low[step.grown] > 1) return false;
  loops.offsets[0] = loops.offsets[1] = 0;
  loops.loops[0] = {1, {1, 1}}, loops.depth = 1;
  TILERY_UNROLL(1)
  for (int dim = from.dims; dim-- > 0;) {
    const int slot = from.order[dim];
    // The axis of a finished region is read at one area only, and so is that of the upper of two parts.
    if (slot == step.ousted ? step.finishes() : step.merges() && slot == step.up) {
      const int area = slot == step.ousted ? size : upper;
      if (area > from.bounds.high[slot]) return false;
      loops.offsets[0] += (area - from.bounds.low[slot]) * from.strides[slot];
      continue;
    }
    const int image = slot == growing ? step.grown : slot == step.ousted ? step.heir : slot;
    const int gain = slot == growing ? upper + 1 : 0;
    const int low = std::max<int>(from.bounds.low[slot], to.bounds.low[image] - gain);
    const int high = std::min<int>(from.bounds.high[slot], to.bounds.high[image] - gain);
    if (low > high) return false;
    loops.offsets[0] += (low - from.bounds.low[slot]) * from.strides[slot];
    loops.offsets[1] += (low + gain - to.bounds.low[image]) * to.strides[image];
    loops.nest(high - low + 1, from.strides[slot], to.strides[image]);
  }
  return true;
}

// Visits all the loops of a step.
template <class Visit>
void pair_states(const Step& step, const Indexing& from, const Indexing& to, int size, Visit visit) {
  int first = 0, last = 0;
  if (step.merges()) {
    first = from.bounds.low[step.up];
    last =
        std::min<int>(from.bounds.high[step.up], to.bounds.high[step.grown] - from.bounds.low[step.left] - 1);
  }
  for (int upper = first; upper <= last; ++upper)
    if (Loops loops; make_loops(step, from, to, size, upper, loops)) visit(loops);
}

// Adds the states of `terms` to those of `sums`, which is on `side` of the loops.
TILERY_NOINLINE void add(const Loops& loops, int side, const Block& sums, const Block& terms) {
  with_word(sums.word, [&]<class Sum>(Sum) {
    with_word(terms.word, [&]<class Term>(Term) {
      vectorized([&, to = sums.as<Sum>(), from = terms.as<Term>()]() TILERY_INLINE {
        // The processor cannot foresee the start of the next run.
        const u64 ahead = loops.depth > 1 && loops.loops[0].count * sizeof(Term) < 2048
                              ? loops.loops[1].strides[!side]
                              : 1024 / sizeof(Term);
        with_vector_length<Sum>(loops.loops[0].count, [&](auto count) TILERY_INLINE {
          loops.each(side, [=](u64 sum, u64 term, u64 length)
                               TILERY_INLINE { add_vectors(to + sum, from + term, length, count, ahead); });
        });
      });
    });
  });
}

// The sum of the products of the states that the loops pair.
u64 multiply(const Loops& loops, const Block& before, const Block& after) {
  u64 sum = 0;
  with_word(before.word, [&]<class Way>(Way) {
    with_word(after.word, [&]<class Completion>(Completion) {
      loops.each(0, [&](u64 from, u64 to, u64 length) {
        for (u64 i = 0; i < length; ++i)
          sum += u64{before.as<Way>()[from + i]} * after.as<Completion>()[to + i];
      });
    });
  });
  return sum;
}

// Zeroes `block`, has `fill` add to it, and returns its largest count. A large one goes slab by slab.
//
// No tiling reaches a state whose areas add up to more than the `cells` scanned. In the first rows most
// states are so, and `fill` is spared as many of them as bounds on single areas can leave out.
template <class Fill>
TILERY_NOINLINE u64 build(Block block, int cells, Fill& fill, int dim = 0) {
  Indexing& indexing = block.indexing;
  Bounds& bounds = indexing.bounds;
  const int spare = cells - bounds.least_sum();
  if (indexing.size << block.word <= kSlabBytes || dim == indexing.active || spare < 0) {
    std::memset(block.data, 0, indexing.size << block.word);
    if (spare < 0) return 0;
    for (const int slot : std::span(indexing.order).subspan(dim, indexing.active - dim))
      bounds.clip(slot, 0, bounds.low[slot] + spare);
    if (dim < indexing.active)
      indexing.size = indexing.strides[indexing.order[dim]] * bounds.extent(indexing.order[dim]);
    fill(block);
    return largest(block.data, block.word, indexing.size);
  }
  const int slot = indexing.order[dim], high = bounds.high[slot];
  indexing.size = indexing.strides[slot];
  u64 most = 0;
  for (int area = bounds.low[slot]; area <= high; ++area) {
    bounds.low[slot] = bounds.high[slot] = area;
    most = std::max(most, build(block, cells, fill, dim + 1));
    block.data += indexing.size << block.word;
  }
  return most;
}

// Lists the offset of each state within `bounds` that `ending` finishes. It chooses the areas slot by slot,
// and the last part of each region takes what that region still needs.
void solve(const Ending& ending, const Bounds& bounds, const Indexing& indexing, int cells, int size,
           std::vector<u64>& offsets) {
  Areas last{}, areas{};
  for (int slot = 0; slot < kNoPart; ++slot) last[ending.region[slot]] = slot;
  std::array<int, kSlots> needs;
  std::ranges::copy(ending.need, needs.begin());
  offsets.clear();
  const auto fill = [&](auto& self, int slot, int left) -> void {
    while (slot < kNoPart && ending.region[slot] == kNoPart) ++slot;
    if (slot == kNoPart) return left % size ? void() : offsets.push_back(indexing.offset(areas));
    int& need = needs[ending.region[slot]];
    const int weight = ending.weight(slot), most = std::min({need / weight, left, int{bounds.high[slot]}});
    const int least = last[ending.region[slot]] == slot ? (need + weight - 1) / weight : 0;
    for (int area = std::max<int>(least, bounds.low[slot]); area <= most; ++area) {
      areas[slot] = area, need -= weight * area;
      self(self, slot + 1, left - area);
      need += weight * area;
    }
  };
  fill(fill, 0, cells);
}

// Visits each ending of the board's last layer, with the count of each state that it finishes.
template <class Visit>
void each_ending(const Work& work, const Layer& layer, Visit visit) {
  const auto& [plan, stage, portion] = work;
  const Ids nodes = work.nodes(stage.turns);
  std::vector<u64> offsets;
  for (u32 id = nodes.begin; id < nodes.end; ++id) {
    const Node& node = plan.nodes[id];
    const Block& block = layer[id];
    if (!block.data) continue;
    const Bounds bounds = *plan.states_in(stage, portion, node, stage.turns);
    for (const Ending& ending : std::span(plan.endings).subspan(node.first, node.count)) {
      solve(ending, bounds, block.indexing, plan.cells_before(plan.turns), plan.size, offsets);
      with_word(block.word, [&]<class Word>(Word) {
        for (const u64 offset : offsets) visit(ending, block.as<Word>()[offset]);
      });
    }
  }
}

}  // namespace

u64 largest(const u8* data, int word, size_t count) {
  return with_word(word, [&]<class Word>(Word) -> u64 {
    return vectorized([=, counts = reinterpret_cast<const Word*>(data)]() TILERY_INLINE {
      // Any bound will do, and the widest words have no vector maximum.
      const auto larger = [](Word one, Word other) {
        return sizeof(Word) == 8 ? one | other : std::max(one, other);
      };
      // Four quarters side by side, so that no comparison waits for the one before.
      Word most = 0;
      const size_t quarter = count / 4;
      for (size_t i = 0; i < quarter; ++i)
        most = larger(most, larger(larger(counts[i], counts[i + quarter]),
                                   larger(counts[i + 2 * quarter], counts[i + 3 * quarter])));
      for (size_t i = 4 * quarter; i < count; ++i) most = larger(most, counts[i]);
      return most;
    });
  });
}

void Work::step_forward(u32 layer, const Layer& from, Layer& to) const {
  struct Arrival {
    const Step* step;
    const Block* source;
    u32 next;
  };
  std::vector<Arrival> arrivals(1);  // a list for each target; 0 ends it
  to.begin(nodes(layer + 1));
  std::vector<u32> heads(to.blocks.size());
  for (u32 id = nodes(layer).begin; id < nodes(layer).end; ++id) {
    const Block& source = from[id];
    if (!source.most) continue;
    for (const Step& step : plan.steps_of(plan.nodes[id])) {
      const Bounds& bounds = source.indexing.bounds;
      const bool merges = step.merges();
      to.ceiling(step.target) +=
          u128{source.most} * (merges ? std::min(bounds.extent(step.left), bounds.extent(step.up)) : 1);
      arrivals.push_back({&step, &source, std::exchange(heads[step.target - to.first], arrivals.size())});
    }
  }
  to.allocate(plan, stage, portion, layer + 1);
  const int cells = plan.cells_before(stage.turn + layer + 1);
  for (size_t index = 0; index < heads.size(); ++index) {
    const auto fill = [&](const Block& slab) {
      for (const Arrival* at = &arrivals[heads[index]]; at->step; at = &arrivals[at->next])
        pair_states(*at->step, at->source->indexing, slab.indexing, plan.size,
                    [&](const Loops& loops) { add(loops, 1, slab, *at->source); });
    };
    if (Block& block = to.blocks[index]; block.data) block.most = build(block, cells, fill);
  }
}

void Work::step_backward(u32 layer, const Layer& from, Layer& to) const {
  const Ids range = nodes(layer);
  to.begin(range);
  for (u32 id = range.begin; id < range.end; ++id)
    for (const Step& step : plan.steps_of(plan.nodes[id])) to.ceiling(id) += from[step.target].most;
  to.allocate(plan, stage, portion, layer);
  const int cells = plan.cells_before(stage.turn + layer);
  for (u32 id = range.begin; id < range.end; ++id) {
    const auto fill = [&](const Block& slab) {
      for (const Step& step : plan.steps_of(plan.nodes[id]))
        if (const Block& target = from[step.target]; target.most)
          pair_states(step, slab.indexing, target.indexing, plan.size,
                      [&](const Loops& loops) { add(loops, 0, slab, target); });
    };
    if (Block& block = to[id]; block.data) block.most = build(block, cells, fill);
  }
}

void Work::start(Layer& to) const {
  to.begin(nodes(0));
  to.ceiling(0) = 1;
  to.allocate(plan, stage, portion, 0);
  if (to[0].data) to[0].most = *to[0].data = 1;
}

void Work::end(Layer& to) const {
  const Ids range = nodes(stage.turns);
  to.begin(range);
  for (u32 id = range.begin; id < range.end; ++id) to.ceiling(id) = plan.nodes[id].count;
  to.allocate(plan, stage, portion, stage.turns);
  for (const Block& block : to.blocks)
    if (block.data) std::memset(block.data, 0, block.indexing.size << block.word);
  each_ending(*this, to, [](const Ending&, auto& count) { ++count; });
  for (Block& block : to.blocks)
    if (block.data) block.most = largest(block.data, block.word, block.indexing.size);
}

void Work::combine(const Layer& ways, const Layer& completions, Total& total) const {
  for (u32 id = nodes(0).begin; id < nodes(0).end; ++id) {
    const Block &before = ways[id], &after = completions[id];
    if (!before.most || !after.most) continue;
    with_word(before.word, [&]<class Way>(Way) {
      with_word(after.word, [&]<class Completion>(Completion) {
        ProductSum sum;
        for (u64 i = 0; i < before.indexing.size; ++i)
          sum.add(u128{before.as<Way>()[i]} * after.as<Completion>()[i]);
        sum.add_to(total);
      });
    });
  }
}

void Work::finish(const Layer& ways, std::vector<Total>& totals) const {
  each_ending(*this, ways, [&](const Ending& ending, u64 count) {
    add_to(totals[plan.ending_tallies[&ending - plan.endings.data()]].data(), {&count, 1});
  });
}

void Work::count_choices(u32 layer, const Layer& ways, const Layer& completions, ChoiceCounts& counts) const {
  for (u32 id = nodes(layer).begin; id < nodes(layer).end; ++id) {
    for (const Step& step : plan.steps_of(plan.nodes[id])) {
      const Block &before = ways[id], &after = completions[step.target];
      if (!before.most || !after.most) continue;
      u64& sum = counts[step.choice];
      pair_states(step, before.indexing, after.indexing, plan.size,
                  [&](const Loops& loops) { sum += multiply(loops, before, after); });
    }
  }
}

void Work::count_endings(const Layer& ways, ChoiceCounts& counts) const {
  each_ending(*this, ways, [&](const Ending& ending, u64 count) {
    if (count) counts[ending.choice] += count;
  });
}

}  // namespace tilery
