// A partial tiling: whole regions that keep the rule so far, and free cells.
//
// `place` refuses a region only if no tiling of the family can hold it together with those that are there, so
// a search that tries every region misses no tiling. It accepts the last region only if the rule is kept.
#pragma once

#include <cstdlib>
#include <span>

#include "problem.hpp"

namespace tilery::search {

constexpr int kFree = -1, kOff = -2;  // the labels of a cell in no region, and of a place off the board
constexpr int kNoForm = -1;

// Numbers whose changes can be taken back.
class Trail {
 public:
  void set(int& number, int value) {
    changes_.emplace_back(&number, number);
    number = value;
  }
  void add(int& number, int amount) { set(number, number + amount); }

  std::size_t mark() const { return changes_.size(); }
  void undo(std::size_t mark) {
    for (; changes_.size() > mark; changes_.pop_back()) *changes_.back().first = changes_.back().second;
  }
  void keep() { changes_.clear(); }

 private:
  std::vector<std::pair<int*, int>> changes_;
};

// Lists cells breadth first.
class Flood {
 public:
  explicit Flood(const Problem& problem) : problem_(problem) {}

  // The cells that `step(side)` leads to from `start`, or more than `limit` of them. A step that is not
  // to be taken gives kNowhere.
  template <class Step>
  const std::vector<int>& from(int start, int limit, Step&& step) {
    seen_.resize(problem_.places);
    seen_[start] = seen_[kNowhere] = ++round_;
    cells_.assign(1, start);
    for (std::size_t done = 0; done < cells_.size() && std::ssize(cells_) <= limit; ++done) {
      problem_.each_side(cells_[done], [&](const Problem::Side& side) {
        const int other = step(side);
        if (seen_[other] != round_) seen_[other] = round_, cells_.push_back(other);
      });
    }
    return cells_;
  }

  std::int64_t round() const { return round_; }
  bool reached_after(std::int64_t round, int cell) const { return round_ > round && seen_[cell] > round; }

 private:
  const Problem& problem_;
  std::vector<std::int64_t> seen_;
  std::vector<int> cells_;
  std::int64_t round_ = 0;
};

class Partial {
 public:
  explicit Partial(const Problem& problem)
      : problem(problem),
        labels_(problem.places, kOff),
        sizes_(problem.places),
        forms_(problem.places),
        line_walls_(problem.line_lengths.size()),
        used_(problem.pieces.size()),
        free_(problem.area()),
        flood_(problem),
        nearby_(problem) {
    free_weight_ = sum(problem.weights, problem.cells);
    for (int cell : problem.cells) labels_[cell] = kFree, excess_ += problem.colour(cell);
    std::int64_t spare = problem.pieces.empty() ? kPlenty : 0;
    for (const Piece& piece : problem.pieces) {
      owed_ += piece.size * piece.copies.least;
      spare += std::int64_t{piece.excess} * piece.copies.most;
    }
    spare_excess_ = static_cast<int>(std::min<std::int64_t>(spare, kPlenty));
  }

  // A region's label is one of its cells.
  int operator[](int place) const { return labels_[place]; }
  int free() const { return free_; }
  int free_weight() const { return free_weight_; }
  int regions() const { return regions_; }
  int piece_at(int cell) const { return problem.forms[forms_[labels_[cell]]].piece; }
  int size_at(int cell) const { return labels_[cell] < 0 ? 0 : sizes_[labels_[cell]]; }
  // The cells that the last call of `place` covered, and a cell of the smallest pocket that it cut off.
  const std::vector<int>& placed() const { return placed_; }
  int pocket() const { return pocket_; }

  // Makes a region of these free cells, and of each of their images. If that fails, the caller must undo it.
  bool place(std::span<const int> cells, int form) {
    placed_.clear(), pocket_ = kNowhere, splits_ = 0;
    for (std::size_t map = 0; map < problem.images.size(); ++map) {
      const std::vector<int>& image = problem.images[map];
      const int label = labels_[image[cells[0]]];
      if (!std::ranges::all_of(cells, [&](int cell) { return labels_[image[cell]] == label; })) return false;
      if (label != kFree) continue;  // An earlier map gave the same region.
      const int moved = form == kNoForm ? form : problem.form_images[map][form];
      if (form != kNoForm && (moved == kNoForm || !has_copy(problem.forms[moved].piece))) return false;
      for (int cell : cells) placed_.push_back(image[cell]);
      if (!cover(std::span(placed_).last(cells.size()), moved)) return false;
    }
    return may_finish();
  }

  // Whether the pockets that the last call of `place` cut off could each be filled, by area and by colour.
  bool pockets_are_fillable() {
    if (splits_ <= 0) return true;
    const std::int64_t first_round = flood_.round();
    const int limit = kLargestPocket + 8 * static_cast<int>(placed_.size());
    int smallest = free_;
    for (int cell : placed_) {
      for (const Problem::Side& side : problem.sides(cell)) {
        const int start = free_beyond(side);
        if (start == kNowhere || flood_.reached_after(first_round, start)) continue;
        const auto& pocket =
            flood_.from(start, limit, [&](const Problem::Side& by) { return free_beyond(by); });
        const int area = static_cast<int>(pocket.size());
        if (area > limit || area == free_) continue;
        int excess = 0;
        for (int member : pocket) excess += problem.colour(member);
        if (!problem.fillable[area] || !may_balance(excess, area) ||
            !regions_may_fill(area, sum(problem.weights, pocket)))
          return false;
        if (area < smallest) smallest = area, pocket_ = start;
      }
    }
    return true;
  }

  // Frees the region of `cell` and its images, and appends their cells to `freed`.
  void release(int cell, std::vector<int>& freed) {
    for (const std::vector<int>& image : problem.images) {
      const int label = labels_[image[cell]];
      if (label < 0) continue;
      const auto& cells = flood_.from(label, problem.area(), [&](const Problem::Side& side) {
        return labels_[side.place] == label ? side.place : kNowhere;
      });
      count(cells, -1);
      for (int member : cells) trail.set(labels_[member], kFree), freed.push_back(member);
    }
  }

  bool has_copy(int piece) const { return used_[piece] < problem.pieces[piece].copies.most; }
  // How many more copies of a piece the rule asks for.
  int owed(int piece) const { return problem.pieces[piece].copies.round_up(used_[piece]) - used_[piece]; }

  // How far the numbers of regions and of open edges would end from allowed ones, if all further regions had
  // this size and between so many open edges. The unit is a sixteenth for each such region.
  int strain(int size, int fewest_open, int most_open) const {
    const auto miss = [&](const Numbers& allowed, int so_far, int least_gain, int most_gain) {
      if (!allowed.restricted) return std::int64_t{0};
      const auto end = [&](std::int64_t gain) { return so_far + gain * free_ / size; };
      const int nearest =
          allowed.round_up(static_cast<int>(std::min<std::int64_t>(end(least_gain), allowed.most)));
      return std::abs(nearest - std::clamp<std::int64_t>(nearest, end(least_gain), end(most_gain))) * 16 *
             size / free_;
    };
    const auto total =
        miss(problem.regions, regions_, 1, 1) + miss(problem.open_edges, open_edges_, fewest_open, most_open);
    return static_cast<int>(std::min<std::int64_t>(total, 1 << 20));
  }

  // By how much taking `cell` away raises the Euler number of the cells that `is_free` accepts, which is
  // their number of parts less their number of holes. Only a rise can cut a part in two. Off the square
  // lattice, it is the number of further groups into which its neighbours fall, if only short ways count.
  template <class IsFree>
  int splits(int cell, IsFree&& is_free) {
    if (!problem.square) return groups_split(cell, is_free);
    int change = -1;
    const auto beyond = [&](int from, int side) { return problem.side(from, side).unwalled(); };
    for (int side = 0; side < 4; ++side) {
      const int turn = (side + 1) % 4, one = beyond(cell, side), other = beyond(cell, turn);
      if (!is_free(one)) continue;
      const int across = beyond(one, turn);
      change += !(is_free(other) && is_free(across) && across == beyond(other, side));
    }
    return change;
  }

  // Whether so many `made` regions and further ones could hold the weights of some separate sets of cells.
  bool weights_may_fill(int made, std::initializer_list<int> weights) const {
    const int least = problem.sums.front().first, most = std::max(problem.sums.back().second, 1);
    std::int64_t fewest = made, most_regions = made;
    for (const std::int64_t weight : weights) {
      const std::int64_t low = (weight + most - 1) / most, high = least ? weight / least : problem.area();
      if (low > high) return false;
      fewest += low, most_regions += high;
    }
    const auto number = [&](std::int64_t regions) {
      return static_cast<int>(std::min<std::int64_t>(regions, kPlenty));
    };
    return problem.regions.has_any(number(fewest), number(most_regions));
  }

  const Problem& problem;
  Trail trail;

 private:
  static constexpr int kPlenty = 1 << 30, kLargestPocket = 256, kNearby = 32;

  static int sum(const std::vector<int>& values, std::span<const int> cells) {
    int total = 0;
    for (int cell : cells.first(values.empty() ? 0 : cells.size())) total += values[cell];
    return total;
  }

  int groups_split(int cell, auto&& is_free) {
    int change = -1;
    const std::int64_t first_round = nearby_.round();
    const auto step = [&](const Problem::Side& side) {
      return side.place != cell && is_free(side.unwalled()) ? side.place : kNowhere;
    };
    for (const Problem::Side& side : problem.sides(cell)) {
      if (step(side) != kNowhere && !nearby_.reached_after(first_round, side.place))
        ++change, nearby_.from(side.place, kNearby, step);
    }
    return std::max(change, 0);
  }

  int free_beyond(const Problem::Side& side) const {
    return !side.wall && labels_[side.place] == kFree ? side.place : kNowhere;
  }

  bool cover(std::span<const int> cells, int form) {
    for (int cell : cells) {
      splits_ += splits(cell, [&](int other) { return labels_[other] == kFree; });
      trail.set(labels_[cell], cells[0]);
    }
    trail.set(sizes_[cells[0]], static_cast<int>(cells.size()));
    trail.set(forms_[cells[0]], form);
    count(cells, 1);
    if (problem.weighted() && !problem.allows_sum(sum(problem.weights, cells))) return false;
    return !problem.has_local_rule ||
           std::ranges::all_of(cells, [&](int cell) { return keeps_rule_at(cell); });
  }

  // Adds a labelled region to the totals, or with the sign -1 takes it away.
  void count(std::span<const int> cells, int sign) {
    const int label = labels_[cells[0]];
    int open_ends = 0, excess = 0;
    for (int cell : cells) {
      excess += problem.colour(cell);
      if (problem.open_edges.restricted) {
        for (const Problem::Side& side : problem.sides(cell)) open_ends += labels_[side.place] == label;
      }
      // An edge is known to be a wall as soon as one of its cells is covered and the other is not.
      for (int side = 0; problem.no_cuts && side < 4; ++side) {
        if (labels_[problem.next(cell, side)] == kFree)
          trail.add(line_walls_[problem.line(cell, side)], sign);
      }
    }
    trail.add(free_, -sign * sizes_[label]), trail.add(excess_, -sign * excess);
    trail.add(regions_, sign), trail.add(open_edges_, sign * open_ends / 2);
    if (problem.weighted()) trail.add(free_weight_, -sign * sum(problem.weights, cells));
    if (sum(problem.margins, cells) > 0) trail.add(seats_, sign);
    if (forms_[label] == kNoForm) return;
    const int piece = problem.forms[forms_[label]].piece, owed_before = owed(piece);
    trail.add(used_[piece], sign);
    trail.add(owed_, (owed(piece) - owed_before) * sizes_[label]);
    trail.add(spare_excess_, -sign * problem.pieces[piece].excess);
  }

  // Checks the sides and the corners of a cell that has just been covered.
  bool keeps_rule_at(int cell) const {
    const int label = labels_[cell];
    for (const Problem::Side& side : problem.sides(cell)) {
      const bool inside = labels_[side.place] == label;
      if (inside ? side.wall : side.open) return false;
      if (problem.fillomino && !inside && size_at(side.place) == sizes_[label]) return false;
    }
    for (int side = 0; side < 4 && (problem.rectangles || problem.no_crossings || problem.no_cuts); ++side) {
      const int turn = (side + 1) % 4, one = problem.next(cell, side), other = problem.next(cell, turn);
      const bool inside = labels_[one] == label;
      if (problem.no_cuts && labels_[one] == kFree) {
        const int line = problem.line(cell, side);
        if (line_walls_[line] == problem.line_lengths[line]) return false;
      }
      const int first = labels_[one], second = labels_[problem.next(one, turn)], third = labels_[other];
      if (problem.rectangles && inside && third == label && second != label) return false;
      // Two free cells have the same label, so an edge that is not yet decided does not count as a wall.
      const bool four_walls = label != first && first != second && second != third && third != label;
      if (problem.no_crossings && four_walls && std::min({first, second, third}) != kOff) return false;
    }
    return true;
  }

  bool may_finish() const {
    if (owed_ > free_ || !problem.fillable[free_] || !may_balance(excess_, free_) || !regions_may_fill(0, 0))
      return false;
    const int regions_left = std::min(free_ / problem.sizes.least, problem.regions.most - regions_);
    if (!problem.seats.has_any(seats_, seats_ + regions_left)) return false;
    if (!problem.open_edges.restricted) return true;
    const auto [fewest, most] = problem.open_edges_per_cell;
    const auto share = [&](Ratio ratio, int rounding) {
      return open_edges_ + static_cast<int>((std::int64_t{ratio.first} * free_ + rounding) / ratio.second);
    };
    return problem.open_edges.has_any(share(fewest, fewest.second - 1), share(most, 0));
  }

  // Whether regions could cover `area` cells among which one colour has this `excess`.
  bool may_balance(int excess, int area) const {
    const auto [most, per] = problem.excess_per_cell;
    return std::abs(excess) <= spare_excess_ &&
           std::int64_t{per} * std::abs(excess) <= std::int64_t{most} * area;
  }

  // Whether an allowed number of regions could fill a pocket of this `area` and `weight`, and the other free
  // cells.
  bool regions_may_fill(int area, int weight) const {
    if (problem.weighted() && (!weights_may_fill(regions_, {weight, free_weight_ - weight}) ||
                               (area && weight < problem.sums.front().first)))
      return false;
    int fewest = regions_, most = regions_;
    for (int part : {area, free_ - area}) {
      fewest += (part + problem.sizes.most - 1) / problem.sizes.most;
      most += part / problem.sizes.least;
    }
    return problem.regions.has_any(fewest, most);
  }

  std::vector<int> labels_;
  std::vector<int> sizes_, forms_;  // by label
  std::vector<int> line_walls_, used_;
  int free_, free_weight_, regions_ = 0, seats_ = 0;
  int open_edges_ = 0;  // only counted if the rule bounds them
  int excess_ = 0;      // the free cells of one colour, less those of the other
  int spare_excess_;    // the most that the pieces which are left can make up for
  int owed_ = 0;        // the cells of the copies that the rule still asks for
  std::vector<int> placed_;
  int pocket_ = kNowhere, splits_ = 0;
  Flood flood_, nearby_;
};

}  // namespace tilery::search
