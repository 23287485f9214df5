#include "packer.hpp"

namespace tilery {
namespace {

constexpr u32 kNone = BlockTable::kNone;
constexpr size_t kChunk = BlockTable::kChunk;

// A block's states are fewer than its vectors of areas, since their sum is fixed up to whole regions.
u64 states_of(const Bounds& bounds, int size) {
  u64 states = 1;
  for (int slot = 0; slot < kNoPart; ++slot) states *= bounds.extent(slot);
  return states / size;
}

// Writes a chunk of counts with `bits` bits each, which fills `bits` words.
template <class Word>
void pack_chunk(const Word* counts, int bits, u64* out) {
  // Neighbours are joined while two fit in a word, which leaves few fields for the slower loop below.
  u64 fields[kChunk];
  size_t count = kChunk;
  if (bits > 32) {
    std::copy_n(counts, kChunk, fields);
  } else {
    for (size_t i = 0; i < kChunk / 2; ++i) fields[i] = counts[2 * i] | u64{counts[2 * i + 1]} << bits;
    for (count /= 2; (bits *= 2) <= 32; count /= 2)
      for (size_t i = 0; i < count / 2; ++i) fields[i] = fields[2 * i] | fields[2 * i + 1] << bits;
  }
  u64 word = 0;
  int at = 0;
  for (const u64 field : std::span(fields, count)) {
    *out = word |= field << at;
    const bool full = at + bits >= 64;
    word = full ? field >> 1 >> (63 - at) : word;
    out += full, at = (at + bits) % 64;
  }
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
    if (any) pack_chunk(some, std::bit_width(any), pack + end);
    end += std::bit_width(any);
  }
  std::memcpy(reinterpret_cast<u8*>(pack) + 4 * chunks, &end, 4);
  return end;
}

}  // namespace

void Packer::Packs::add(u32 number, const Block& block) {
  const size_t size = block.indexing.size;
  u8* room = drafts_.room_for(((size + kChunk) << block.word) + size / 8 + 16);
  const size_t length = with_word(block.word, [&]<class Word>(Word) {
    return pack_block(block.as<Word>(), size, reinterpret_cast<u64*>(room));
  });
  places_.insert(places_.end(), {number, words_});
  records_.push_back(drafts_.keep(8 * length)), words_ += length;
}

Bundle Packer::Packs::close(std::vector<u64>& index) {
  static constexpr u8 zeros[8 * kPageWords] = {};
  records_.emplace_back(zeros, -words_ % kPageWords * 8);
  Bundle pages(records_);
  for (size_t at = 0; at < pages.bytes; at += 8 * kPageWords)
    index.push_back(page_checksum(reinterpret_cast<const u64*>(pages.lease.data() + at)));
  index.insert(index.end(), places_.begin(), places_.end());
  return pages;
}

Packer::Packer(const Plan& plan, const std::vector<u64>& limits)
    : plan_(plan), kept_as_(plan.nodes.size(), kNone), packed_(plan.nodes.size()) {
  for (const Stage& stage : std::span(plan.stages).first(plan.scan_stages)) {
    // A stage's last layer is the first of the next, unless it is the board's last.
    const u32 layers = stage.turns + (stage.turn + stage.turns == plan.turns);
    std::vector<std::pair<u32, u32>> images;
    places_.push_back(0);
    for (const u32 group : stage.groups) {
      for (u32 layer = 0; layer < layers; ++layer) {
        const Ids ids = plan.groups[group].layers[layer];
        // On a symmetric board, a state between rows has as many completions as its mirror image.
        const bool shares = plan.is_mirrored && layer == 0 && stage.turn % plan.width == 0;
        for (u32 id = ids.begin; id < ids.end; ++id) {
          // The first node is always kept, since it holds the family's count.
          const Node& node = plan.nodes[id];
          if (!node.alive || (id && states_of(node.bounds, plan.size) >= limits.at(stage.turn + layer)))
            continue;
          const Label image{shares ? mirrored(node.pattern, plan.width) : node.pattern, node.tally};
          if (image.pattern < node.pattern && stage.entries.contains(image))
            images.emplace_back(id, stage.entries.at(image)[0]);
          else
            keep(stage, id);
        }
      }
    }
    for (const auto& [id, image] : images)
      kept_as_[image] == kNone ? keep(stage, id) : share_with_image(id, image);
  }
}

void Packer::keep(const Stage& stage, u32 id) {
  const Node& node = plan_.nodes[id];
  const Group& group = plan_.groups[node.group];
  if (!group.portions.size()) return;
  const Indexing indexing = plan_.indexing(stage, plan_.portions[group.portions.begin], node);
  BlockTable::KeptBlock block{node.bounds, {}, {}, 0, static_cast<u32>(packs_)};
  if (!block.bounds.clip(group.passive)) return;
  for (int slot = 0; slot < kSlots; ++slot) {
    block.strides[slot] = indexing.strides[slot];
    block.origin -= block.strides[slot] * indexing.bounds.low[slot];
  }
  u32 portions = 1;
  for (const int slot : group.fixed) {
    block.pack_strides[slot] = portions;
    block.first_pack -= portions * group.passive.low[slot];
    portions *= group.passive.extent(slot);
  }
  packs_ += portions, places_.back() += portions * indexing.size;
  // Packs are numbered in 32 bits, and so are the counts and the words within one pack.
  if (packs_ >> 32 || indexing.size >> 31) throw std::bad_alloc();
  kept_as_[id] = kept_.size(), packed_[id] = true;
  kept_.push_back(block);
}

void Packer::share_with_image(u32 id, u32 image) {
  const BlockTable::KeptBlock original = kept_[kept_as_[image]];
  const Areas slots = mirrored_slots(plan_.nodes[image].pattern, plan_.nodes[id].pattern, plan_.width);
  kept_as_[id] = kept_.size();
  kept_.push_back({original.bounds.renamed(slots), renamed(original.strides, slots),
                   renamed(original.pack_strides, slots), original.origin, original.first_pack});
}

void Packer::pack(const Work& work, u32 layer, const Layer& completions, Packs& packs) const {
  for (u32 id = work.nodes(layer).begin; id < work.nodes(layer).end; ++id) {
    if (!packed_[id] || !completions[id].most) continue;
    const BlockTable::KeptBlock& block = kept_[kept_as_[id]];
    u32 number = block.first_pack;
    for (int slot = 0; slot < kSlots; ++slot)
      number += block.pack_strides[slot] * work.portion.limits.low[slot];
    packs.add(number, completions[id]);
  }
}

nb::dict Packer::arrays() const {
  // The table's entries are the first node and the other live ones. A stage's last layer has none, unless it
  // ends the board: its nodes take the numbers of the next stage's first layer.
  std::vector<u32> number(plan_.nodes.size(), kNone), nodes{0};
  std::vector<bool> has_endings(plan_.nodes.size());
  for (u32 index = plan_.scan_stages; index-- > 0;) {
    for (const u32 group : plan_.stages[index].groups) {
      const auto& layers = plan_.groups[group].layers;
      for (u32 id = layers.front().begin; id < layers.back().end; ++id) {
        const bool last_layer = id >= layers.back().begin;
        if (last_layer && index + 1 < plan_.scan_stages) {
          number[id] = number[plan_.stages[index + 1].entries.at(plan_.nodes[id].label())[0]];
        } else if (id && plan_.nodes[id].alive) {
          number[id] = nodes.size(), has_endings[id] = last_layer;
          nodes.push_back(id);
        }
      }
    }
  }
  std::vector<BlockTable::Entry> entries;
  std::vector<Step> steps;
  entries.reserve(nodes.size()), steps.reserve(plan_.steps.size());
  for (const u32 id : nodes) {
    const Node& node = plan_.nodes[id];
    entries.push_back({node.bounds, node.first, node.count, kept_as_[id]});
    if (has_endings[id]) continue;
    entries.back().first = steps.size();
    for (Step step : plan_.steps_of(node)) step.target = number[step.target], steps.push_back(step);
  }
  // The names are those of the stored format.
  nb::dict arrays;
  arrays["header"] = to_array(std::vector<BlockTable::Header>{{plan_.turns, static_cast<u32>(plan_.size)}});
  arrays["entries"] = to_array(std::move(entries));
  arrays["moves"] = to_array(std::move(steps));
  arrays["endings"] = to_array(std::vector(plan_.endings));
  arrays["shelves"] = to_array(std::vector(kept_));
  return arrays;
}

}  // namespace tilery
