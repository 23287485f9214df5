// The ways to reach the states of a tallied rule, with the tallies left out of the keys.
//
// Each state of the inner rule has a list of the values that the tallies take there, with a count for each.
// A step is worked out and looked up once for the whole list, and an entry needs no key.
#pragma once

#include <numeric>

#include "graph.hpp"
#include "rule_tallied.hpp"
#include "src/tilery/system/native/limbs.hpp"

namespace tilery {

class TallyLists {
 public:
  using Value = u16;  // of all the tallies together
  static constexpr size_t kBits = 16;

  // `rule` if its tallies can go in lists, and else nothing.
  static const TalliedRule* serving(const Rule& rule) {
    const auto* tallied = dynamic_cast<const TalliedRule*>(&rule);
    return tallied && tallied->tallies().bits() <= kBits ? tallied : nullptr;
  }

  explicit TallyLists(const TalliedRule& rule) : rule_(rule), shelves_{{{0, 1}, {0}, {1}}} {}

  size_t size() const { return states_; }
  size_t entries() const { return entries_; }
  size_t limbs() const { return limbs_; }
  size_t bytes() const { return 4 * states_ + entries_ * (sizeof(Value) + 8 * limbs_); }
  bool reaches(size_t state) const { return !list(state).values.empty(); }

  // Visits each outcome of the tallies at `state`, with its count.
  template <class Visit>
  void each_outcome(size_t state, Visit visit) const {
    const auto [values, counts] = list(state);
    for (size_t entry = 0; entry < values.size(); ++entry)
      if (const u64 value = values[entry]; const auto outcome = rule_.tallies().outcome(&value))
        visit(*outcome, Limbs(counts + entry * limbs_, limbs_));
  }

  // Goes along the `steps` of a `turn` to a layer of `size` states. `pause` is told the bytes made so far.
  void advance(size_t turn, const Graph::Turn& steps, size_t size, int threads,
               const std::function<void(size_t)>& pause) {
    const Arrivals arrivals = invert(steps, size);
    // Where tallies saturate, every entry of a list can add to one entry of the next.
    const size_t limbs = (bits_ + std::bit_width(arrivals.most * longest_) + 63) / 64;
    sums_.resize(threads);
    std::vector<Shelf> made((size + kShelf - 1) / kShelf);
    // A batch is about so many entries, but it gives each thread some shelves.
    const size_t batch = std::max<size_t>(2 * threads, kBatch * states_ / (entries_ + 1) / kShelf);
    size_t entries = 0, bits = 1, longest = 1;
    for (size_t begin = 0; begin < made.size(); begin += batch) {
      const size_t count = std::min(batch, made.size() - begin);
      parallel_if(count > 1 && entries_ > kFewEntries, count, threads, [&](size_t task, int worker) {
        const size_t first = (begin + task) * kShelf;
        made[begin + task] =
            gather(turn, arrivals, first, std::min(size, first + kShelf), limbs, sums_[worker]);
      });
      for (const Shelf& shelf : std::span(made).subspan(begin, count))
        entries += shelf.values.size(), bits = std::max(bits, shelf.bits),
                                        longest = std::max(longest, shelf.longest);
      pause(bytes_of(arrivals.first) + bytes_of(arrivals.all) + entries * (sizeof(Value) + 8 * limbs));
    }
    shelves_.swap(made), states_ = size, entries_ = entries, limbs_ = limbs, bits_ = bits, longest_ = longest;
  }

 private:
  static constexpr size_t kShelf = 256, kBatch = 1 << 21;  // states, and entries

  static constexpr size_t kFewEntries = 8192;  // too few to start threads for

  // The lists of some consecutive states, end to end.
  struct Shelf {
    std::vector<u32> first;
    std::vector<Value> values;
    std::vector<u64> counts;
    size_t bits = 0, longest = 0;  // of its largest count, and of its longest list
  };
  struct List {
    std::span<const Value> values;
    const u64* counts;
  };

  // The steps into state s are those from first[s] to first[s + 1].
  struct Arrivals {
    struct Step {
      u32 source;
      u16 choice;
    };
    Scattered<u32> first;
    Scattered<Step> all;
    size_t most = 0;  // into one state
  };

  // Where a thread adds up one list. It has a place for every value, and one more for those past a bound.
  struct alignas(128) Sums {
    std::vector<u64> counts;
    std::vector<u8> used;
    std::vector<u32> order;  // of the places in use
    Shelf draft;
  };

  List list(size_t state) const {
    const Shelf& shelf = shelves_[state / kShelf];
    const u32 begin = shelf.first[state % kShelf], end = shelf.first[state % kShelf + 1];
    return {{shelf.values.data() + begin, end - begin}, shelf.counts.data() + begin * limbs_};
  }

  Arrivals invert(const Graph::Turn& turn, size_t size) const {
    Arrivals arrivals{Scattered<u32>(size + 2), Scattered<Arrivals::Step>(turn.first[states_])};
    for (const u32 target : std::span(turn.targets).first(arrivals.all.size())) ++arrivals.first[target + 2];
    arrivals.most = std::ranges::max(arrivals.first);
    std::partial_sum(arrivals.first.begin(), arrivals.first.end(), arrivals.first.begin());
    for (u32 state = 0; state < states_; ++state)
      for (u32 step = turn.first[state]; step < turn.first[state + 1]; ++step)
        arrivals.all[arrivals.first[turn.targets[step] + 1]++] = {state, turn.choices[step]};
    return arrivals;
  }

  // Makes the lists of the states from `begin` up to `end`, with counts of so many `limbs`.
  Shelf gather(size_t turn, const Arrivals& arrivals, size_t begin, size_t end, size_t limbs,
               Sums& sums) const {
    const Tallies& tallies = rule_.tallies();
    const u32 past = 1u << tallies.bits();
    sums.counts.resize((past + 1) * limbs), sums.used.resize(past + 1), sums.order.resize(past + 1);
    sums.used[past] = true;
    Shelf& shelf = sums.draft;
    shelf.first.assign(1, 0), shelf.counts.resize(shelf.values.size() * limbs), shelf.longest = 0;
    with_limbs(limbs, [&](auto length) {
      u64* const counts = sums.counts.data();
      u8* const used = sums.used.data();
      size_t kept = 0;
      for (size_t state = begin; state < end; ++state) {
        u32* next = sums.order.data();
        for (u32 step = arrivals.first[state]; step < arrivals.first[state + 1]; ++step) {
          const auto [values, terms] = list(arrivals.all[step].source);
          const std::span gains = rule_.gains(turn, arrivals.all[step].choice);
          for (size_t entry = 0, held = limbs_; entry < values.size(); ++entry) {
            u64 value = values[entry];
            const u32 place = tallies.add_in_word(value, gains) ? value : past;
            add_within(counts + place * length, length, terms + entry * held, held);
            *next = place, next += !std::exchange(used[place], true);
          }
        }
        const std::span places(sums.order.data(), next);
        if (shelf.values.size() < kept + places.size())
          shelf.values.resize(2 * (kept + places.size())), shelf.counts.resize(shelf.values.size() * length);
        for (const u64 place : places) {
          shelf.values[kept] = place, used[place] = false;
          for (size_t limb = 0; limb < length; ++limb)
            shelf.counts[kept * length + limb] = std::exchange(counts[place * length + limb], 0);
          kept += tallies.reach(&place, rule_.floors(turn));
        }
        shelf.first.push_back(kept), shelf.longest = std::max(shelf.longest, places.size());
      }
    });
    std::fill_n(&sums.counts[past * limbs], limbs, 0);
    const std::span values = std::span(shelf.values).first(shelf.first.back());
    const std::span counts = std::span(shelf.counts).first(values.size() * limbs);
    return {shelf.first,
            {values.begin(), values.end()},
            {counts.begin(), counts.end()},
            longest_bits(counts, limbs),
            shelf.longest};
  }

  const TalliedRule& rule_;
  std::vector<Shelf> shelves_;
  std::vector<Sums> sums_;  // for each thread
  size_t states_ = 1, entries_ = 1, limbs_ = 1, bits_ = 1, longest_ = 1;
};

}  // namespace tilery
