#include "shelving.hpp"

namespace tilery {
namespace {

constexpr u32 kNone = BlockTable::kNone;
constexpr size_t kChunk = BlockTable::kChunk;

u64 states_of(const Box& box, int size) {
  u64 states = 1;
  for (int slot = 0; slot < kNoPart; ++slot) states *= box.extent(slot);
  return states / size;
}

template <int Bits, class Word>
void pack_chunk(const Word* counts, u64* out) {
  u64 word = 0;
#pragma GCC unroll 64
  for (size_t i = 0; i < kChunk; ++i) {
    const int at = i * Bits % 64;
    word |= u64{counts[i]} << at;
    if (at + Bits >= 64) *out++ = word, word = u64{counts[i]} >> 1 >> (63 - at);
  }
}

// Rounds `bits` up to a width that has a kernel: every one up to 16, which most counts need, and then few.
template <class Word, int Bits = 1>
int pack_chunk(const Word* counts, int bits, u64* out) {
  if constexpr (Bits < 8 * sizeof(Word))
    if (bits > Bits) return pack_chunk<Word, Bits + (Bits < 16 ? 1 : Bits < 32 ? 2 : 8)>(counts, bits, out);
  pack_chunk<Bits>(counts, out);
  return Bits;
}

// Returns the number of words written.
template <class Word>
size_t pack_block(const Word* counts, size_t size, u64* pack) {
  const size_t chunks = (size + kChunk - 1) / kChunk;
  u32 end = chunks / 2 + 1;
  pack[end - 1] = 0;
  for (size_t chunk = 0; chunk < chunks; ++chunk) {
    std::memcpy(reinterpret_cast<u8*>(pack) + 4 * chunk, &end, 4);
    Word last[kChunk], any = 0;
    const Word* some = counts + chunk * kChunk;
    if (chunk + 1 == chunks) std::fill(std::copy(some, counts + size, last), last + kChunk, 0), some = last;
    for (size_t i = 0; i < kChunk; ++i) any |= some[i];
    if (any) end += pack_chunk(some, std::bit_width(any), pack + end);
  }
  std::memcpy(reinterpret_cast<u8*>(pack) + 4 * chunks, &end, 4);
  return end;
}

}  // namespace

Shelving::Shelving(const Plan& plan, const std::vector<u64>& limits)
    : plan_(plan), shelf_of_(plan.nodes.size(), kNone), packed_(plan.nodes.size()) {
  for (const Stage& stage : std::span(plan.stages).first(plan.scan_stages)) {
    // A stage's last layer is the first of the next, unless it is the board's last.
    const u32 layers = stage.turns + (stage.turn + stage.turns == plan.turns);
    std::vector<std::pair<u32, u32>> images;
    for (const u32 group : stage.groups) {
      for (u32 layer = 0; layer < layers; ++layer) {
        const Range range = plan.groups[group].layers[layer];
        const u32 col = (stage.turn + layer) % plan.width;
        for (u32 id = range.begin; id < range.end; ++id) {
          const Node& node = plan.nodes[id];
          if (!node.alive || (id && states_of(node.box, plan.size) >= limits.at(stage.turn + layer)))
            continue;
          // Between rows a state and its mirror image have equally many completions.
          const Pattern image =
              col || layer || !plan.symmetric_rows ? node.pattern : mirrored(node.pattern, plan.width);
          if (const auto found = stage.entries.find(image);
              image < node.pattern && found != stage.entries.end())
            images.emplace_back(id, found->second[0]);
          else
            shelve(stage, id);
        }
      }
    }
    for (const auto& [id, image] : images)
      shelf_of_[image] == kNone ? shelve(stage, id) : share_with_image(id, image);
  }
}

void Shelving::shelve(const Stage& stage, u32 id) {
  const Node& node = plan_.nodes[id];
  const Group& group = plan_.groups[node.group];
  if (group.pieces.begin == group.pieces.end) return;
  const Layout layout = plan_.layout(stage, plan_.pieces[group.pieces.begin], node);
  BlockTable::Shelf shelf{node.box, {}, {}, 0, static_cast<u32>(packs_)};
  if (!shelf.box.clip(group.passive)) return;
  for (int slot = 0; slot < kSlots; ++slot) {
    shelf.strides[slot] = layout.strides[slot];
    shelf.origin -= shelf.strides[slot] * layout.box.low[slot];
  }
  u32 pieces = 1;
  for (const int slot : group.fixed) {
    shelf.pack_strides[slot] = pieces;
    shelf.first_pack -= pieces * group.passive.low[slot];
    pieces *= group.passive.extent(slot);
  }
  packs_ += pieces, states_ += pieces * layout.size;
  if (packs_ >> 32 || layout.size >> 31) throw std::bad_alloc();
  shelf_of_[id] = shelves_.size(), packed_[id] = true;
  shelves_.push_back(shelf);
}

void Shelving::share_with_image(u32 id, u32 image) {
  const BlockTable::Shelf original = shelves_[shelf_of_[image]];
  const Areas slots = mirrored_slots(plan_.nodes[image].pattern, plan_.nodes[id].pattern, plan_.width);
  const BlockTable::Shelf shelf{original.box.renamed(slots), renamed(original.strides, slots),
                                renamed(original.pack_strides, slots), original.origin, original.first_pack};
  shelf_of_[id] = shelves_.size();
  shelves_.push_back(shelf);
}

void Shelving::pack(const Work& work, u32 layer, const Layer& completions, Packs& packs) const {
  for (u32 id = work.nodes(layer).begin; id < work.nodes(layer).end; ++id) {
    const Block& block = completions[id];
    if (!packed_[id] || !block.most) continue;
    const BlockTable::Shelf& shelf = shelves_[shelf_of_[id]];
    u32 number = shelf.first_pack;
    for (int slot = 0; slot < kSlots; ++slot)
      number += shelf.pack_strides[slot] * work.piece.limits.low[slot];
    const size_t size = block.layout.size;
    u64* words =
        reinterpret_cast<u64*>(packs.drafts.room_for(((size + kChunk) << block.word) + size / 8 + 16));
    const size_t length =
        with_word(block.word, [&]<class Word>(Word) { return pack_block(block.as<Word>(), size, words); });
    packs.places.insert(packs.places.end(), {number, packs.words});
    packs.records.push_back(packs.drafts.keep(8 * length)), packs.words += length;
  }
}

nb::dict Shelving::arrays() const {
  // The table keeps the live nodes, and goes straight from a stage's last move to the next stage's first
  // layer.
  std::vector<u32> number(plan_.nodes.size(), kNone), kept;
  for (u32 index = plan_.scan_stages; index-- > 0;) {
    const Stage& stage = plan_.stages[index];
    for (const u32 group : stage.groups) {
      const auto& layers = plan_.groups[group].layers;
      for (u32 id = layers.front().begin; id < layers.back().end; ++id) {
        const Node& node = plan_.nodes[id];
        if (id >= layers.back().begin && index + 1 < plan_.scan_stages)
          number[id] = number[plan_.stages[index + 1].entries.at(node.pattern)[0]];
        else if (node.alive || id == 0)
          number[id] = id ? kept.size() + 1 : 0, id ? kept.push_back(id) : void();
      }
    }
  }
  kept.insert(kept.begin(), 0);
  const u32 last_stage = plan_.stages[plan_.scan_stages - 1].groups.empty()
                             ? kNone
                             : plan_.stages[plan_.scan_stages - 1].groups.front();
  std::vector<BlockTable::Entry> entries;
  std::vector<Move> moves;
  for (const u32 id : kept) {
    const Node& node = plan_.nodes[id];
    entries.push_back({node.box, node.first, node.count, shelf_of_[id]});
    if (node.group >= last_stage && id >= plan_.groups[node.group].layers.back().begin) continue;
    entries.back().first = moves.size();
    for (Move move : plan_.moves_of(node)) move.target = number[move.target], moves.push_back(move);
  }
  nb::dict arrays;
  arrays["header"] = to_array(std::vector<BlockTable::Header>{{plan_.turns, static_cast<u32>(plan_.size)}});
  arrays["entries"] = to_array(std::move(entries));
  arrays["moves"] = to_array(std::move(moves));
  arrays["endings"] = to_array(std::vector(plan_.endings));
  arrays["shelves"] = to_array(std::vector(shelves_));
  return arrays;
}

}  // namespace tilery
