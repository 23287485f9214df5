#include "parcel.hpp"

#include <cstring>
#include <tuple>

namespace tilery {

// A box of one block. Its counts come in runs over the inner dimensions, one for each point of the outer
// ones. The header is followed by a byte for each run, and then by the runs whose byte says that they are not
// all zero.
struct Inbox::Record {
  u64 bytes, most, runs, length;
  u32 piece, node, sender;  // the sender is a group: its pieces send disjoint boxes
  u8 outer, dims, implied, word;
  Box box;
  std::array<u8, kSlots> order;

  std::span<const u8> outer_slots() const { return {order.data(), outer}; }
  std::span<const u8> inner_slots() const { return {order.data() + outer, order.data() + dims}; }
  static size_t padded(size_t bytes) { return (bytes + 7) / 8 * 8; }
};

namespace {

using Record = Inbox::Record;

constexpr u64 kRun = 40;  // counts; a run is at least this long if the box allows

// Calls visit(offset, sum of areas) for each point of `box` along `slots`, both measured from its low corner.
template <class Visit>
TILERY_INLINE inline void each_point(std::span<const u8> slots, const Box& box, const Layout& layout,
                                     Visit visit) {
  Areas done{};
  u64 offset = 0;
  for (size_t sum = 0, level = 1; level > 0;) {
    visit(offset, sum);
    for (level = slots.size(); level > 0; --level) {
      const int slot = slots[level - 1], last = box.high[slot] - box.low[slot];
      if (done[slot] < last) {
        ++done[slot], ++sum, offset += layout.strides[slot];
        break;
      }
      done[slot] = 0, sum -= last, offset -= last * layout.strides[slot];
    }
  }
}

// Runs follow the sender's innermost dimensions, and come in the order that suits the receiver's cache.
void choose_order(Record& record, const Layout& from, const Layout& to) {
  record.dims = 0;
  for (int dim = 0; dim < from.dims; ++dim)
    if (record.box.extent(from.order[dim]) > 1) record.order[record.dims++] = from.order[dim];
  record.runs = record.length = 1;
  for (record.outer = record.dims; record.outer > 0 && record.length < kRun;)
    record.length *= record.box.extent(record.order[--record.outer]);
  std::ranges::stable_sort(std::span(record.order).first(record.outer), std::greater{},
                           [&](int slot) { return to.strides[slot]; });
  for (const int slot : record.outer_slots()) record.runs *= record.box.extent(slot);
}

// Writes the flags and runs after the header, and returns their end. States with more area than `spare` above
// the box's corner cannot be reached, and need not be sent.
template <class Count, class Word>
u8* write_runs(const Record& record, const Block& block, int spare, u8* flags) {
  static thread_local std::vector<u64> offsets;
  offsets.clear();
  each_point(record.inner_slots(), record.box, block.layout,
             [&](u64 offset, size_t) { offsets.push_back(offset); });
  return vectorized([&, inner = offsets.data()]() TILERY_INLINE {
    const u64 length = record.length;
    const bool contiguous = inner[length - 1] == length - 1;
    const Count* corner = block.as<Count>() + block.layout.offset(record.box.low);
    Word* out = reinterpret_cast<Word*>(flags + Record::padded(record.runs));
    each_point(record.outer_slots(), record.box, block.layout, [&](u64 offset, int sum) TILERY_INLINE {
      const Count* __restrict counts = corner + offset;
      Word* __restrict run = out;
      Word any = 0;
      if (sum <= spare && contiguous)
        for (u64 i = 0; i < length; ++i) any |= run[i] = counts[i];
      else if (sum <= spare)
        for (u64 i = 0; i < length; ++i) any |= run[i] = counts[inner[i]];
      *flags++ = any != 0;
      out += any ? length : 0;
    });
    return reinterpret_cast<u8*>(out);
  });
}

template <class Word, class Count>
void read_runs(const Record& record, const Block& block, int cells, int size) {
  const Layout& layout = block.layout;
  struct Place {
    u64 offset, sum;
  };
  static thread_local std::vector<Place> places;
  places.clear();
  each_point(record.inner_slots(), record.box, layout,
             [&](u64 offset, u64 sum) { places.push_back({offset, sum}); });

  // The area that the sender left implied follows from the sum of the others. If it falls outside the box,
  // the count is added to the spare place past the end of the block, which spares the loop a branch.
  Areas corner = record.box.low;
  const int implied = record.implied, low = corner[implied], high = record.box.high[implied];
  corner[implied] = layout.box.low[implied];
  int range = 0;
  for (const int slot : std::span(record.order).first(record.dims)) range += record.box.extent(slot) - 1;
  u64 shifts[kSlots * 64];
  for (int sum = 0, left = cells - record.box.least_sum() + low; sum <= range; ++sum, --left) {
    const int area = implied == kNoPart ? 0 : (left - 1) % size + 1;
    const bool inside = area >= low && area <= high && area <= left;
    shifts[sum] = inside ? layout.strides[implied] * (area - layout.box.low[implied]) : layout.size;
  }

  const u8* flags = reinterpret_cast<const u8*>(&record + 1);
  const Word* run = reinterpret_cast<const Word*>(flags + Record::padded(record.runs));
  const u64 start = layout.offset(corner), length = record.length, spare = layout.size;
  const Place* inner = places.data();
  Count* counts = block.as<Count>();
  // If both sides lay a run out alike it is added whole. Any states in it that the box leaves out are never
  // used.
  bool alike = implied == layout.implied;
  for (u64 i = 0; alike && i < length; ++i) alike = inner[i].offset == i;
  if (alike) {
    return vectorized([&]() TILERY_INLINE {
      each_point(record.outer_slots(), record.box, layout, [&](u64 offset, u64) TILERY_INLINE {
        if (*flags++) add_run(counts + start + offset, run, length), run += length;
      });
    });
  }
  each_point(record.outer_slots(), record.box, layout, [&](u64 offset, u64 sum) {
    if (!*flags++) return;
    const u64* shift = shifts + sum;
    const Word* words = run;
    offset += start;
    for (u64 i = 0; i < length; ++i)
      counts[std::min(offset + inner[i].offset + shift[inner[i].sum], spare)] += words[i];
    run += length;
  });
}

}  // namespace

void Outbox::send(const Work& work, const Layer& layer) {
  const u32 from_layer = backward_ ? 0 : work.stage.turns, turn = work.stage.turn + from_layer;
  const auto& targets = backward_ ? receiver_.exits : receiver_.entries;
  // Between rows a state has the count of its mirror image. The halves of a row lay their blocks out in
  // opposite directions, so a block sent to its image arrives in the order in which it left.
  const bool reflect = plan_.symmetric_rows && turn % plan_.width == 0 && !receiver_.half;
  for (u32 id = work.nodes(from_layer).begin; id < work.nodes(from_layer).end; ++id) {
    if (!layer[id].most) continue;
    const Pattern pattern = plan_.nodes[id].pattern,
                  image = reflect ? mirrored(pattern, plan_.width) : pattern;
    const auto found = targets.find(image);
    if (found == targets.end()) continue;
    Block block = layer[id];
    Box held = *plan_.states_in(work.stage, work.piece, plan_.nodes[id], from_layer);
    if (reflect) {
      const Areas slots = mirrored_slots(pattern, image, plan_.width);
      block.layout = block.layout.renamed(slots), held = held.renamed(slots);
    }
    if (modulus_ && block.most >= modulus_) {
      block.most = modulus_ - 1;
      with_word(block.word, [&]<class Word>(Word) {
        for (Word& count : std::span(block.as<Word>(), block.layout.size)) count %= modulus_;
      });
    }
    for (const u32 target : found->second)
      send(block, held, work.piece.group, target, plan_.cells_before(turn));
  }
}

void Outbox::send(const Block& block, const Box& held, u32 sender, u32 target, int cells) {
  const Node& node = plan_.nodes[target];
  const Range pieces = plan_.groups[node.group].pieces;
  for (u32 index = pieces.begin; index < pieces.end; ++index) {
    const Piece& piece = plan_.pieces[index];
    auto box = plan_.states_in(receiver_, piece, node, backward_ ? receiver_.turns : 0);
    if (!box || !box->clip(held) || box->least_sum() > cells) continue;
    Record record{0, block.most, 0, 0, index, target, sender, 0, 0, block.layout.implied, 0, *box, {}};
    record.word = word_for(block.most);
    choose_order(record, block.layout, plan_.layout(receiver_, piece, node));
    const size_t head = sizeof record + Record::padded(record.runs);
    u8* start = drafts_.room_for(head + Record::padded(record.runs * record.length << record.word));
    std::memset(start + head - 8, 0, 8);
    u8* end = with_word(block.word, [&]<class Count>(Count) {
      return with_word(record.word, [&]<class Word>(Word) {
        return write_runs<Count, Word>(record, block, cells - box->least_sum(), start + sizeof record);
      });
    });
    if (end == start + head) continue;
    record.bytes = Record::padded(end - start);
    std::fill(end, start + record.bytes, 0);
    std::memcpy(start, &record, sizeof record);
    records_[piece.task].push_back(drafts_.keep(record.bytes));
  }
}

Inbox::Inbox(const std::vector<Input<u8>>& parcels) {
  for (const auto& parcel : parcels) {
    if (parcel.size() && reinterpret_cast<std::uintptr_t>(parcel.data()) % alignof(Record))
      throw std::invalid_argument("a parcel is not aligned");
    for (size_t at = 0; at < parcel.size(); at += records_.back()->bytes)
      records_.push_back(reinterpret_cast<const Record*>(parcel.data() + at));
  }
  std::ranges::sort(records_, {}, [](const Record* record) {
    return std::tie(record->piece, record->node, record->sender);
  });
}

void Inbox::receive(const Work& work, u32 layer, Layer& to, const std::unordered_set<u32>* wanted) const {
  const auto& [plan, stage, piece] = work;
  const auto records =
      std::ranges::equal_range(records_, static_cast<u32>(&piece - plan.pieces.data()), {}, &Record::piece);
  to.begin(work.nodes(layer));
  const Record* last = nullptr;
  u64 most = 0;  // of the last sender to the last node
  for (const Record* record : records) {
    if (wanted && !wanted->contains(record->node)) continue;
    if (!last || last->node != record->node || last->sender != record->sender) most = 0;
    if (record->most > most) to.bound(record->node) += record->most - most, most = record->most;
    last = record;
  }
  to.allocate(plan, stage, piece, layer);
  for (auto next = records.begin(); next != records.end();) {
    const u32 node = (*next)->node;
    Block& block = to[node];
    if (!block.data) {
      ++next;
      continue;
    }
    std::memset(block.data, 0, (block.layout.size + 1) << block.word);
    for (; next != records.end() && (*next)->node == node; ++next) {
      with_word((*next)->word, [&]<class Word>(Word) {
        with_word(block.word, [&]<class Count>(Count) {
          if constexpr (sizeof(Count) >= sizeof(Word))
            read_runs<Word, Count>(**next, block, plan.cells_before(stage.turn + layer), plan.size);
        });
      });
    }
    block.most = largest(block.data, block.word, block.layout.size);
  }
}

}  // namespace tilery
