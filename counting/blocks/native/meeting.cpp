#include "meeting.hpp"

#include <cmath>

namespace tilery {
namespace {

// Areas for some parts of both blocks: where that puts a state in each, and the sum of the upper areas.
struct Share {
  u64 above, below;
  int sum;

  Share operator+(const Share& other) const {
    return {above + other.above, below + other.below, sum + other.sum};
  }
};
using Shares = std::vector<Share>;

// The pairs of states, one from each of two blocks, that make whole regions.
class Pairing {
 public:
  // Finds the regions that two patterns make, and says whether the parts of each can add up to its size.
  bool plan(int width, int size, Pattern upper, const Indexing& above, Pattern lower, const Indexing& below) {
    Areas region;
    for (int col = 0; col < width; ++col) {
      region[col] = col;
      for (const int slot : {slot_at(upper, col), slot_at(lower, col)}) {
        const u8 kept = std::min(region[slot], region[col]), lost = std::max(region[slot], region[col]);
        std::replace(region.begin(), region.begin() + col + 1, lost, kept);
      }
    }
    for (int col = 1; col < width; ++col)
      if (region[col] == region[col - 1] && slot_at(upper, col) != slot_at(upper, col - 1)) return false;

    count_ = 0, parts_.clear();
    for (int first = 0; first < width; ++first) {
      if (region[first] != first) continue;
      int need = size;  // the row's cells are in both halves
      const size_t begin = parts_.size();
      for (int col = first; col < width; ++col) {
        if (region[col] != first) continue;
        ++need;
        if (slot_at(upper, col) == col)
          parts_.push_back({above.bounds.low[col], above.bounds.high[col], {above.strides[col], 0, 1}, 0});
        if (slot_at(lower, col) == col)
          parts_.push_back({below.bounds.low[col], below.bounds.high[col], {0, below.strides[col], 0}, 0});
      }
      int room = 0, least_sum = 0;
      for (size_t index = parts_.size(); index-- > begin;) {
        Part& part = parts_[index];
        need -= part.low, least_sum += part.low * part.unit.sum;
        part.later_room = room, room += part.high - part.low;
      }
      if (need < 0 || need > room) return false;
      needs_[count_++] = {begin, need, least_sum};
    }
    return true;
  }

  // Lists for each region the ways to share its size among its parts.
  void share_sizes() {
    for (int region = 0; region < count_; ++region) {
      const auto [first_part, spare, least_sum] = needs_[region];
      regions_[region].clear();
      share(&parts_[first_part], spare, {0, 0, least_sum}, regions_[region]);
    }
    // Regions whose states lie close together in memory come first, and go in the innermost loops.
    const auto stride = [](const Shares& shares) {
      const auto gap = [](u64 one, u64 other) { return std::max(one, other) - std::min(one, other); };
      return shares.size() < 2
                 ? 0
                 : gap(shares[0].above, shares[1].above) + gap(shares[0].below, shares[1].below);
    };
    std::ranges::stable_sort(std::span(regions_).first(count_), {}, stride);
  }

  // Lists the pairs of states that `plan` allowed. The upper half has `top` cells and the lower one `bottom`.
  //
  // A block has no axis for one of its areas, so only those pairs are real whose upper areas add up to `top`
  // less whole regions. To find them quickly, the shares of the first few regions are listed together and
  // sorted by their sum. Each choice of shares for the other regions then picks a few runs of that list.
  void list(int width, int size, int top, int bottom) {
    share_sizes();
    u64 pairs = 1;
    for (int region = 0; region < count_; ++region) pairs *= regions_[region].size();
    inner_.assign(1, Share{}), outer_.assign(1, Share{});
    for (const Shares& region : std::span(regions_).first(count_)) {
      Shares& shares = inner_.size() < 2000 && inner_.size() * inner_.size() < pairs ? inner_ : outer_;
      longer_.clear();
      for (const Share& one : region)
        for (const Share& other : shares) longer_.push_back(one + other);
      shares.swap(longer_);
    }
    starts_.assign(kSlots * size + 3, 0);
    for (const Share& share : inner_) ++starts_[share.sum + 2];
    for (size_t sum = 1; sum < starts_.size(); ++sum) starts_[sum] += starts_[sum - 1];
    offsets_.resize(inner_.size());
    for (const Share& share : inner_) offsets_[starts_[share.sum + 1]++] = {share.above, share.below};
    size_ = size, least_sum_ = count_ * size + width - bottom;
    largest_sum_ = top - (top - std::min(top, kSlots * size) + size - 1) / size * size;
  }

  // The sum of the products of the listed pairs.
  template <class Upper, class Lower>
  ProductSum sum(const Upper* above, const Lower* below) const {
    ProductSum products;
    for (const Share& at : outer_) {
      const Upper* uppers = above + at.above;
      const Lower* lowers = below + at.below;
      for (int all = largest_sum_; all >= std::max(least_sum_, at.sum); all -= size_) {
        for (u32 i = starts_[all - at.sum], end = starts_[all - at.sum + 1]; i < end; ++i) {
          if constexpr (sizeof(Upper) + sizeof(Lower) <= 8)
            products.sum += u64{uppers[offsets_[i].first]} * lowers[offsets_[i].second];
          else
            products.add(u128{uppers[offsets_[i].first]} * lowers[offsets_[i].second]);
        }
      }
    }
    return products;
  }

 private:
  struct Part {
    int low, high;
    Share unit;      // what one more cell in it changes
    int later_room;  // the cells that the later parts of its region can take above their least areas
  };
  struct Need {
    size_t first_part;
    int spare, least_sum;  // the cells above the least areas, and the sum of the upper ones of those
  };

  // Shares `spare` cells among a `part` and the later ones of its region, which have room for them.
  TILERY_NOINLINE static void share(const Part* part, int spare, Share at, Shares& shares) {
    const int fewest = std::max(spare - part->later_room, 0), most = std::min(spare, part->high - part->low);
    at = at + Share{fewest * part->unit.above, fewest * part->unit.below, fewest * part->unit.sum};
    for (int more = fewest; more <= most; ++more, at = at + part->unit)
      more == spare ? shares.push_back(at) : share(part + 1, spare - more, at, shares);
  }

  std::array<Need, kSlots> needs_;
  std::array<Shares, kSlots> regions_;
  int count_ = 0;
  std::vector<Part> parts_;
  Shares inner_, outer_, longer_;
  int size_ = 0, least_sum_ = 0, largest_sum_ = 0;  // the sums are of the upper areas
  std::vector<u32> starts_;
  std::vector<std::pair<u64, u64>> offsets_;  // of the inner shares, by their sum
};

// The blocks of one portion of a half, before any is filled.
struct Half {
  struct Member {
    u32 node, tally;
    Pattern pattern, image;
    Indexing indexing;
  };

  explicit Half(const Work& work) {
    const auto& [plan, stage, portion] = work;
    for (u32 id = work.nodes(0).begin; id < work.nodes(0).end; ++id)
      if (const Node& node = plan.nodes[id]; plan.states_in(stage, portion, node, 0))
        members.push_back({id, node.tally, node.pattern, mirrored(node.pattern, plan.width),
                           plan.indexing(stage, portion, node)});
  }

  std::vector<Member> members;
};

}  // namespace

void meet(const Work& top, const Inbox& top_inbox, const Work& bottom, const Inbox& bottom_inbox,
          std::vector<Total>& totals, const std::atomic<bool>& stopped) {
  const Plan& plan = top.plan;
  const int width = plan.width;
  const bool same = &top.portion == &bottom.portion;
  const Half uppers(top), lowers(bottom);
  Pairing pairing;
  const auto fit = [&](const Half::Member& upper, const Half::Member& lower) {
    if (stopped) throw std::runtime_error("the work was stopped");
    return pairing.plan(width, plan.size, upper.pattern, upper.indexing, lower.pattern, lower.indexing);
  };

  // Most blocks of two portions of one group fit none of the other's, and need not be filled.
  struct Pair {
    const Half::Member &upper, &lower;
    u64 weight;
  };
  std::vector<Pair> pairs;
  std::unordered_set<u32> wanted[2];
  for (const auto& upper : uppers.members) {
    for (const auto& lower : lowers.members) {
      if (!plan.squares.wants(upper.tally + lower.tally)) continue;
      // If the row's walls are their own mirror image, the mirrored pair is in this group too, and the lesser
      // of the two pairs stands for both.
      const std::pair<Pattern, Pattern> pair = std::minmax(upper.pattern, lower.pattern);
      const std::pair<Pattern, Pattern> image = std::minmax(upper.image, lower.image);
      if (image < pair && walls_of(pair.first, width) == walls_of(image.first, width)) continue;
      if ((same && lower.node < upper.node) || !fit(upper, lower)) continue;
      const bool swaps = same ? upper.node != lower.node : &top.stage == &bottom.stage;
      pairs.push_back({upper, lower, (image == pair ? 1u : 2u) * (swaps ? 2u : 1u)});
      wanted[0].insert(upper.node), wanted[!same].insert(lower.node);
    }
  }
  Layer layers[2];
  top_inbox.receive(top, 0, layers[0], &wanted[0]);
  if (!same) bottom_inbox.receive(bottom, 0, layers[1], &wanted[1]);

  for (const Pair& pair : pairs) {
    const Block &upper = layers[0][pair.upper.node], &lower = layers[!same][pair.lower.node];
    if (!upper.most || !lower.most || !fit(pair.upper, pair.lower)) continue;
    Total& total = totals[plan.squares.capped(pair.upper.tally + pair.lower.tally)];
    pairing.list(width, plan.size, plan.cells_before(top.stage.turn), plan.cells_before(bottom.stage.turn));
    with_word(upper.word, [&]<class Upper>(Upper) {
      return with_word(lower.word,
                       [&]<class Lower>(Lower) { return pairing.sum(upper.as<Upper>(), lower.as<Lower>()); });
    }).add_to(total, pair.weight);
  }
}

}  // namespace tilery
