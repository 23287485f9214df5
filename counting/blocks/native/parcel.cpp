#include "parcel.hpp"

#include <tuple>

namespace tilery {

// The states of one block that lie within `bounds`. Their counts come in runs over the inner axes, with one
// run for each point of the outer axes.
//
// This header is followed by a flag for each run, and then by the runs. The flag 0 is for a run of zeros,
// which is left out. The flag 1 is for a run in words of the record's width, and each further 1 halves that.
// Runs of several widths lie end to end, so their words are not aligned.
struct Inbox::Record {
  u64 bytes, most, runs, length;
  u32 portion, node, sender;  // the sender is a group, whose portions never send the same state
  u8 outer, dims, implied, word;
  Bounds bounds;
  std::array<u8, kSlots> order;

  std::span<const u8> outer_slots() const { return {order.data(), outer}; }
  std::span<const u8> inner_slots() const { return {order.data() + outer, order.data() + dims}; }
  static size_t padded(size_t bytes) { return (bytes + 7) / 8 * 8; }
  const u8* flags() const { return reinterpret_cast<const u8*>(this + 1); }
  int word_of(u8 flag) const { return word + 1 - flag; }
};

namespace {

using Record = Inbox::Record;

constexpr u64 kRun = 40;        // counts; a run is at least this long if the bounds allow
constexpr size_t kAhead = 6;    // runs between asking for one and reading it
constexpr size_t kTile = 1024;  // runs that are reordered together; their counts stay in the cache

// Calls visit(offset, sum of areas) for each point within `bounds` along `slots`. Both are measured from the
// least areas.
template <class Visit>
TILERY_INLINE inline void each_point(std::span<const u8> slots, const Bounds& bounds,
                                     const Indexing& indexing, Visit visit) {
  const u64 count = slots.empty() ? 1 : bounds.extent(slots.back());
  const u64 stride = slots.empty() ? 0 : indexing.strides[slots.back()];
  Areas done{};
  u64 offset = 0;
  for (size_t sum = 0, level = 1; level > 0;) {
    for (u64 i = 0; i < count; ++i) visit(offset + i * stride, sum + i);
    for (level = slots.size() - !slots.empty(); level > 0; --level) {
      const int slot = slots[level - 1], last = bounds.high[slot] - bounds.low[slot];
      if (done[slot] < last) {
        ++done[slot], ++sum, offset += indexing.strides[slot];
        break;
      }
      done[slot] = 0, sum -= last, offset -= last * indexing.strides[slot];
    }
  }
}

// Whether the counts of each run lie side by side in a block, in the same order.
bool is_contiguous(const Record& record, const Indexing& indexing) {
  u64 stride = record.length;
  return std::ranges::all_of(record.inner_slots(), [&](int slot) {
    return indexing.strides[slot] == (stride /= record.bounds.extent(slot));
  });
}

// Runs follow the sender's innermost axes, and come in the order that suits the receiver's cache.
void choose_order(Record& record, const Indexing& from, const Indexing& to) {
  record.dims = 0;
  for (int dim = 0; dim < from.dims; ++dim)
    if (record.bounds.extent(from.order[dim]) > 1) record.order[record.dims++] = from.order[dim];
  record.runs = record.length = 1;
  for (record.outer = record.dims; record.outer > 0 && record.length < kRun;)
    record.length *= record.bounds.extent(record.order[--record.outer]);
  std::ranges::sort(std::span(record.order).first(record.outer), std::greater{},
                    [&](int slot) { return std::pair(to.strides[slot], slot); });
  for (const int slot : record.outer_slots()) record.runs *= record.bounds.extent(slot);
}

// Writes the flags and the runs, lowers the record's `most` to what they hold, and returns their end.
// A state with more than `spare` cells above the least areas cannot be reached, and need not be sent.
template <class Count>
u8* write_runs(Record& record, const Block& block, int spare, u8* flags, std::vector<u64>& offsets) {
  // First come the offsets within a run, if it is not contiguous, and then those of the runs to be read.
  const bool contiguous = is_contiguous(record, block.indexing);
  offsets.resize(record.length + record.runs + kAhead);
  u64 *const inner = offsets.data(), *const starts = inner + record.length, *next = inner;
  if (!contiguous)
    each_point(record.inner_slots(), record.bounds, block.indexing,
               [&](u64 offset, size_t) { *next++ = offset; });
  const u64 reach = contiguous ? record.length : next[-1] + 1;
  next = starts;
  each_point(
      record.outer_slots(), record.bounds, block.indexing,
      [&, flag = flags](u64 offset, int sum) mutable { *next = offset, next += *flag++ = sum <= spare; });
  std::fill_n(next, kAhead, 0);

  return vectorized([&]() TILERY_INLINE {
    const u64 length = record.length, *start = starts;
    const int widest = record.word;
    const Count* corner = block.as<Count>() + block.indexing.offset(record.bounds.low);
    u8* out = flags + Record::padded(record.runs);
    Count all = 0, gathered[kRun * 64];
    for (u8& flag : std::span(flags, record.runs)) {
      if (!flag) continue;
      // The runs lie far apart, so the processor cannot foresee them.
      for (u64 at = 0; at < std::min(reach, 4 * length); at += 64 / sizeof(Count))
        prefetch(corner + start[kAhead] + at);
      const Count* counts = corner + *start++;
      if (!contiguous) {
        for (u64 i = 0; i < length; ++i) gathered[i] = counts[inner[i]];
        counts = gathered;
      }
      const Count any = any_bits(counts, length);
      const int word = word_for(any);
      if (!(flag = any ? widest + 1 - word : 0)) continue;
      with_word(word, [&]<class Word>(Word) TILERY_INLINE {
        if constexpr (sizeof(Word) <= sizeof(Count))
          copy_run(reinterpret_cast<Unaligned<Word>*>(out), counts, length);
      });
      out += length << word, all |= any;
    }
    record.most = std::min<u64>(record.most, all);
    return out;
  });
}

// Adds a record whose runs are runs of the block too. They may hold states beyond the record's bounds in the
// implied area. No step of a tiling leads to those, so their counts do no harm.
template <class Count>
void add_runs(const Record& record, const Block& block) {
  vectorized([&]() TILERY_INLINE {
    const u64 length = record.length;
    const u8 *flag = record.flags(), *run = flag + Record::padded(record.runs);
    Count* corner = block.as<Count>() + block.indexing.offset(record.bounds.low);
    each_point(record.outer_slots(), record.bounds, block.indexing, [&](u64 offset, u64) TILERY_INLINE {
      if (!*flag++) return;
      with_word(record.word_of(flag[-1]), [&]<class Word>(Word) TILERY_INLINE {
        if constexpr (sizeof(Word) <= sizeof(Count))
          add_run(corner + offset, reinterpret_cast<const Unaligned<Word>*>(run), length);
        run += length * sizeof(Word);
      });
    });
  });
}

// Adds a record to a block that has other axes, count by count.
//
// The area that the sender left implied follows from the sum of the others, and tells in which slab of the
// block a count belongs. Runs with equal sums therefore go to neighbouring places, and are taken together.
class Scatter {
 public:
  // `cells` have been scanned at this layer.
  Scatter(int cells, int size) : cells_(cells), size_(size) {}

  template <class Count>
  void add(const Record& record, const Block& block) {
    const Indexing& indexing = block.indexing;
    inner_.clear();
    each_point(record.inner_slots(), record.bounds, indexing,
               [&](u64 offset, u64 sum) { inner_.emplace_back(offset, sum); });
    const u64 corner = find_slabs(record, indexing);
    const u8 *flag = record.flags(), *run = flag + Record::padded(record.runs);
    each_point(record.outer_slots(), record.bounds, indexing, [&](u64 offset, u64 sum) {
      if (!*flag++) return;
      const int word = record.word_of(flag[-1]);
      runs_.push_back({run, corner + offset, std::exchange(last_with_sum_[sum], runs_.size() + 1), word});
      // The runs are about to be read out of order, which the processor cannot foresee.
      for (u64 at = 0; at < record.length << word; at += 64) prefetch_for_later(run + at);
      run += record.length << word;
      if (runs_.size() == kTile) add_tile(block.as<Count>());
    });
    add_tile(block.as<Count>());
  }

 private:
  static constexpr u64 kOutside = ~u64{0};

  struct Run {
    const u8* words;
    u64 offset;
    u32 before;  // one more than the index of the run before it that has the same sum, or 0
    int word;
  };

  // For each sum of the other areas, finds the offset that the implied area adds. Returns the offset of the
  // record's least areas without it.
  u64 find_slabs(const Record& record, const Indexing& indexing) {
    const int implied = record.implied, low = record.bounds.low[implied], high = record.bounds.high[implied];
    int range = 0;
    for (const int slot : std::span(record.order).first(record.dims)) range += record.bounds.extent(slot) - 1;
    slabs_.clear();
    last_with_sum_.assign(range + 1, 0);
    int left = cells_ - record.bounds.least_sum() + low;
    for (int sum = 0, area = (left - 1) % size_ + 1; sum <= range; ++sum, --left) {
      const bool inside = area >= low && area <= high && area <= left;
      const u64 slab = indexing.strides[implied] * (area - indexing.bounds.low[implied]);
      slabs_.push_back(implied == kNoPart ? 0 : inside ? slab : kOutside);
      area = area > 1 ? area - 1 : size_;
    }
    Areas corner = record.bounds.low;
    corner[implied] = indexing.bounds.low[implied];
    return indexing.offset(corner);
  }

  template <class Count>
  void add_tile(Count* counts) {
    targets_.resize(inner_.size());
    for (size_t sum = 0; sum < last_with_sum_.size(); ++sum) {
      if (!last_with_sum_[sum]) continue;
      Target *const first = targets_.data(), *end = first;
      const u64* const slabs = &slabs_[sum];
      for (u64 index = 0; auto [offset, more] : inner_) {
        const u64 slab = slabs[more];
        *end = {index++, offset + slab};
        end += slab != kOutside;
      }
      for (u32 at = std::exchange(last_with_sum_[sum], 0); at; at = runs_[at - 1].before) {
        const Run& run = runs_[at - 1];
        with_word(run.word, [&]<class Word>(Word) {
          const auto* __restrict words = reinterpret_cast<const Unaligned<Word>*>(run.words);
          Count* __restrict sums = counts + run.offset;
          TILERY_UNROLL(4)
          for (const Target* target = first; target != end; ++target)
            sums[target->offset] += words[target->index];
        });
      }
    }
    runs_.clear();
  }

  struct Target {
    u64 index, offset;  // in a run, and in the block
  };

  int cells_, size_;
  std::vector<std::pair<u64, u64>> inner_;  // the offset and the sum of each place in a run
  std::vector<u64> slabs_;                  // by sum
  std::vector<Run> runs_;
  std::vector<u32> last_with_sum_;  // as `Run::before`
  std::vector<Target> targets_;
};

}  // namespace

void Outbox::send(const Work& work, const Layer& layer) {
  const u32 from_layer = backward_ ? 0 : work.stage.turns, turn = work.stage.turn + from_layer;
  const auto& targets = backward_ ? receiver_.exits : receiver_.entries;
  // On a symmetric board, a state between rows has the count of its mirror image. The halves of a row order
  // their axes in opposite directions, so a block that is sent to its image arrives in the order that it
  // left.
  const bool reflect = plan_.is_mirrored && turn % plan_.width == 0 && !receiver_.half;
  for (u32 id = work.nodes(from_layer).begin; id < work.nodes(from_layer).end; ++id) {
    if (!layer[id].most) continue;
    const Node& node = plan_.nodes[id];
    const Pattern image = reflect ? mirrored(node.pattern, plan_.width) : node.pattern;
    const auto found = targets.find({image, node.tally});
    if (found == targets.end()) continue;
    Block block = layer[id];
    Bounds held = *plan_.states_in(work.stage, work.portion, node, from_layer);
    if (reflect) {
      const Areas slots = mirrored_slots(node.pattern, image, plan_.width);
      block.indexing = block.indexing.renamed(slots), held = held.renamed(slots);
    }
    if (modulus_ && block.most >= modulus_) {
      block.most = modulus_ - 1;
      with_word(block.word, [&]<class Word>(Word) {
        for (Word& count : std::span(block.as<Word>(), block.indexing.size)) count %= modulus_;
      });
    }
    for (const u32 target : found->second)
      send(block, held, work.portion.group, target, plan_.cells_before(turn));
  }
}

// Sends the states `held` of one block to the node `target`, as a record for each portion that has some.
void Outbox::send(const Block& block, const Bounds& held, u32 sender, u32 target, int cells) {
  const Node& node = plan_.nodes[target];
  const Ids portions = plan_.groups[node.group].portions;
  for (u32 index = portions.begin; index < portions.end; ++index) {
    const Portion& portion = plan_.portions[index];
    auto bounds = plan_.states_in(receiver_, portion, node, backward_ ? receiver_.turns : 0);
    if (!bounds || !bounds->clip(held) || bounds->least_sum() > cells) continue;
    Record record{0, block.most, 0, 0, index, target, sender, 0, 0, block.indexing.implied, 0, *bounds, {}};
    record.word = word_for(block.most);
    choose_order(record, block.indexing, plan_.indexing(receiver_, portion, node));
    const size_t head = sizeof record + Record::padded(record.runs);
    u8* start = drafts_.room_for(head + Record::padded(record.runs * record.length << record.word));
    std::memset(start + head - 8, 0, 8);
    u8* end = with_word(block.word, [&]<class Count>(Count) {
      return write_runs<Count>(record, block, cells - bounds->least_sum(), start + sizeof record, offsets_);
    });
    if (end == start + head) continue;
    record.bytes = Record::padded(end - start);
    std::fill(end, start + record.bytes, 0);
    std::memcpy(start, &record, sizeof record);
    records_[portion.task].push_back(drafts_.keep(record.bytes));
  }
}

Inbox::Inbox(const std::vector<Input<u8>>& parcels) {
  for (const auto& parcel : parcels) {
    if (parcel.size() && reinterpret_cast<std::uintptr_t>(parcel.data()) % alignof(Record))
      throw std::invalid_argument("a parcel is not aligned");
    for (size_t at = 0; at < parcel.size(); at += entries_.back().record->bytes) {
      const Record* record = reinterpret_cast<const Record*>(parcel.data() + at);
      entries_.push_back({record->portion, record->node, record->sender, record});
    }
  }
  std::ranges::sort(entries_, {},
                    [](const Entry& entry) { return std::tie(entry.portion, entry.node, entry.sender); });
}

void Inbox::receive(const Work& work, u32 layer, Layer& to, const std::unordered_set<u32>* wanted) const {
  const auto& [plan, stage, portion] = work;
  const u32 number = &portion - plan.portions.data();
  const auto entries = std::ranges::equal_range(entries_, number, {}, &Entry::portion);
  to.begin(work.nodes(layer));
  // A state gets at most one count from each sending group, so a block's ceiling is the sum of the largest
  // count from each.
  const Entry* last = nullptr;
  u64 most = 0;
  for (const Entry& entry : entries) {
    if (wanted && !wanted->contains(entry.node)) continue;
    if (!last || last->node != entry.node || last->sender != entry.sender) most = 0;
    if (const u64 more = entry.record->most; more > most) to.ceiling(entry.node) += more - most, most = more;
    last = &entry;
  }
  to.allocate(plan, stage, portion, layer);
  Scatter scatter(plan.cells_before(stage.turn + layer), plan.size);
  for (auto next = entries.begin(); next != entries.end();) {
    const u32 node = next->node, sender = next->sender;
    Block& block = to[node];
    if (!block.data) {
      ++next;
      continue;
    }
    std::memset(block.data, 0, block.indexing.size << block.word);
    for (; next != entries.end() && next->node == node; ++next) {
      const Record& record = *next->record;
      if (entries.end() - next > 2) prefetch(next[2].record), prefetch(next[2].record->flags());
      const bool alike = record.implied == block.indexing.implied && is_contiguous(record, block.indexing);
      with_word(block.word, [&]<class Count>(Count) {
        alike ? add_runs<Count>(record, block) : scatter.add<Count>(record, block);
      });
    }
    // No step follows in a half of a meeting, so a loose bound costs nothing there. With one sender it is
    // close.
    block.most = stage.half || next[-1].sender == sender
                     ? to.ceiling(node)
                     : largest(block.data, block.word, block.indexing.size);
  }
}

}  // namespace tilery
