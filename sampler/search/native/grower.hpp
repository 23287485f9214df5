// The moves of a search among regions of any shape. A region grows from one cell: each cell beside it joins
// it or is barred from it, and after each that joins, the region is closed or goes on. That reaches every
// connected set of free cells exactly once.
#pragma once

#include <bit>

#include "backtrack.hpp"
#include "src/tilery/system/native/random.hpp"

namespace tilery::search {

class Grower {
 public:
  Grower(Partial& partial, Effort&, Random* random, Taste = {})
      : partial_(partial),
        problem_(partial.problem),
        trail_(partial.trail),
        random_(random),
        marks_(problem_.places, kUnmet),
        members_(problem_.area()),
        candidates_(problem_.area()) {}

  void begin(std::span<const int>) { pocket_ = kNowhere; }
  int left() const { return partial_.free() - size_; }
  void failed_at(int) {}

  int list(int cell, std::vector<Option>& options) {
    if (size_ == 0) {
      if (partial_[pocket_] == kFree) cell = pocket_;
      choose_aim();
      options.push_back({kJoin, cell});
      return cell;
    }
    if (may_close_) {
      const int rest = partial_.free() - size_;
      if (problem_.sizes.has(size_) && problem_.fillable[rest] && regions_may_fill(rest) &&
          problem_.allows_sum(weight_))
        options.push_back({kClose, kNowhere, problem_.weighted() ? weight_ < aim_ : size_ < aim_});
      if (size_ < problem_.sizes.most) options.push_back({kGoOn, kNowhere});
    } else if (const int candidate = next_candidate(); candidate != kNowhere) {
      options.push_back({kJoin, candidate, would_meet_image(candidate)});
      if (!is_owed(candidate)) options.push_back({kBar, candidate});
    }
    return members_[0];
  }

  bool take(Option option) {
    trail_.set(may_close_, option.kind == kJoin);
    if (option.kind == kBar) trail_.set(marks_[option.place], kBarred);
    return option.kind == kJoin ? join(option.place) : option.kind != kClose || close();
  }

 private:
  enum Kind { kJoin, kBar, kClose, kGoOn };
  enum Mark { kUnmet, kCandidate, kBarred, kMember };
  static constexpr int kCompared = 48;  // the next candidate is the best of so many that have waited longest

  bool is_member(int place) const { return marks_[place] == kMember; }
  bool is_open(int place) const { return partial_[place] == kFree && !is_member(place); }

  // Whether `cell` must join, since a symmetry that keeps the region takes it into the region.
  bool is_owed(int cell) const {
    for (std::size_t map = 1; map < problem_.images.size(); ++map) {
      if (kept_maps_ >> map & 1 && is_member(problem_.images[map][cell])) return true;
    }
    return false;
  }

  // Whether the region, with `cell`, would have to be its own image under a further symmetry.
  bool would_meet_image(int cell) const {
    for (std::size_t map = 1; map < problem_.images.size(); ++map) {
      const int image = problem_.images[map][cell];
      if (!(kept_maps_ >> map & 1) && (is_member(image) || image == cell)) return true;
    }
    return false;
  }

  // A quick test before a large region is placed. Under a symmetry its images would count too.
  bool regions_may_fill(int rest) const {
    const int made = partial_.regions() + 1;
    if (problem_.symmetric()) return true;
    return problem_.regions.has_any(made + (rest > 0), made + rest / problem_.sizes.least) &&
           (!problem_.weighted() || partial_.weights_may_fill(made, {partial_.free_weight() - weight_}));
  }

  // Adds `cell`, and the cells that must come with it: across a given open edge, or to complete a rectangle.
  bool join(int cell) {
    for (forced_.assign(1, cell); !forced_.empty();) {
      cell = forced_.back(), forced_.pop_back();
      if (is_member(cell)) continue;
      if (partial_[cell] != kFree || marks_[cell] == kBarred || size_ == problem_.sizes.most) return false;
      trail_.set(marks_[cell], kMember), trail_.set(members_[size_], cell), trail_.add(size_, 1);
      if (problem_.weighted()) trail_.add(weight_, problem_.weights[cell]);
      if (weight_ > problem_.sums.back().second) return false;
      for (int side = 0; problem_.rectangles && side < 4; ++side) complete_corner(cell, side);
      for (const Problem::Side& side : problem_.sides(cell)) {
        if (!meet(side)) return false;
      }
      // A region that meets its image under a map must be its own image.
      for (std::size_t map = 1; map < problem_.images.size(); ++map) {
        if (is_member(problem_.images[map][cell])) trail_.set(kept_maps_, kept_maps_ | 1 << map);
      }
    }
    return true;
  }

  // A rectangle that has three of the squares at the corner after this side of a new member needs the fourth.
  void complete_corner(int cell, int side) {
    const int turn = (side + 1) % 4, other = problem_.next(cell, side);
    const std::array around{other, problem_.next(other, turn), problem_.next(cell, turn)};
    if (is_member(around[0]) + is_member(around[1]) + is_member(around[2]) == 2)
      forced_.insert(forced_.end(), around.begin(), around.end());
  }

  // Deals with one side of a new member.
  bool meet(const Problem::Side& side) {
    const int other = side.place;
    const bool walled = side.wall;
    if (side.open) forced_.push_back(other);
    if (is_member(other)) return trail_.add(open_edges_, 1), !walled;
    if (partial_[other] != kFree) return true;
    if (marks_[other] == kUnmet) {
      trail_.set(marks_[other], kCandidate), trail_.set(candidates_[met_], other), trail_.add(met_, 1);
    }
    if (walled) trail_.set(marks_[other], kBarred);
    return true;
  }

  int next_candidate() {
    int first = decided_;
    while (first < met_ && marks_[candidates_[first]] != kCandidate) ++first;
    trail_.set(decided_, first);
    if (first == met_) return kNowhere;
    int best = candidates_[first], least = INT32_MAX;
    for (int index = first, compared = 0; index < met_ && compared < kCompared; ++index) {
      const int candidate = candidates_[index];
      if (marks_[candidate] != kCandidate) continue;
      if (const int its = cost(candidate) + compared++ / 4; its < least) best = candidate, least = its;
    }
    return best;
  }

  // Nooks go first, and cells that would cut off a pocket go last.
  int cost(int candidate) {
    if (is_owed(candidate)) return -1000;
    int open = 0, own = 0;
    problem_.each_side(candidate, [&](const Problem::Side& side) {
      open += is_open(side.unwalled()), own += is_member(side.unwalled());
    });
    const int splits = partial_.splits(candidate, [&](int other) { return is_open(other); });
    if (problem_.weighted()) return 8 * (open - own) + 64 * splits + random_->below(16);
    const int size = std::max(aim_, size_ + 1), later = size - size_ - 1;
    const int open_edges = open_edges_ + own + later * own;
    const int strain = partial_.strain(size, open_edges, open_edges);
    return 8 * open + 64 * splits + std::min(strain, 1 << 12) + random_->below(16);
  }

  // Chooses the size at which the region is first closed: a small one, unless the totals call for another.
  // Under weights it is an equal share of what is left, among as few regions as can hold that.
  void choose_aim() {
    if (problem_.weighted()) {
      const int made = partial_.regions(), left = partial_.free_weight();
      const int fewest =
          std::clamp((left - 1) / std::max(problem_.sums.back().second, 1) + 1, 1, partial_.free());
      return trail_.set(aim_, left / std::max(problem_.regions.round_up(made + fewest) - made, 1));
    }
    const Numbers& sizes = problem_.sizes;
    const int free = partial_.free(),
              to_come = problem_.regions.round_up(partial_.regions() + 1) - partial_.regions();
    int best = 0, least = INT32_MAX;
    for (int attempt = 0; attempt < 24 && least > 0; ++attempt) {
      const int reach = 1 << random_->below(std::bit_width(unsigned(free)) + 1);
      const int wish = attempt < 4    ? sizes.least + random_->below(8)
                       : attempt == 4 ? free / to_come
                                      : reach + random_->below(reach);
      const int size = sizes.round_up(std::min(wish, free));
      const int compact = std::max(size - 1, 2 * size - 5 * static_cast<int>(std::sqrt(size)) / 2);
      const int strain = partial_.strain(size, size - 1, compact);
      if (strain < least) best = size, least = strain;
    }
    trail_.set(aim_, best);
  }

  bool close() {
    if (!partial_.place(std::span(members_).first(size_), kNoForm) || !partial_.pockets_are_fillable())
      return false;
    trail_.set(pocket_, partial_.pocket());
    for (int cell : std::span(members_).first(size_)) trail_.set(marks_[cell], kUnmet);
    for (int cell : std::span(candidates_).first(met_)) trail_.set(marks_[cell], kUnmet);
    for (int* number : {&size_, &weight_, &met_, &decided_, &open_edges_, &kept_maps_})
      trail_.set(*number, 0);
    return true;
  }

  Partial& partial_;
  const Problem& problem_;
  Trail& trail_;
  Random* random_;
  std::vector<int> marks_, members_, candidates_, forced_;
  int size_ = 0, weight_ = 0, aim_ = 0, open_edges_ = 0;  // of the growing region
  int met_ = 0, decided_ = 0;  // the candidates so far, and how many at their start are decided
  int kept_maps_ = 0, may_close_ = false, pocket_ = kNowhere;
};

}  // namespace tilery::search
