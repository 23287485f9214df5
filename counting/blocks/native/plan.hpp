// The plan of the fast path: all that can be worked out from patterns alone, before anything is counted.
//
// The states of a pattern form a block: a dense array with a place for each vector of areas within bounds.
// A stage takes half a row. Parts with no cell in its columns are passive: no step of the stage reads or
// changes them. States that differ in their passive parts therefore never mix, which splits a stage into
// independent portions, and makes each step a sum of long, contiguous runs.
//
// Checkpoints name nodes, portions and tasks by their numbers in the plan. A change that renumbers them needs
// new keys for the checkpoints (see job.py).
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <unordered_map>

#include "pattern.hpp"

namespace tilery {

// One way to finish the board from a pattern. It puts each part in a region, which is named by its first
// slot, and the areas of a region's parts must add up to its `need`.
struct Ending {
  u32 choice;
  u32 doubled;  // a bit for the slot of each part that joins its own image, and so counts twice
  Areas region, need;

  int weight(int slot) const { return 1 + (doubled >> slot & 1); }
  bool fits(const Areas& areas) const {
    std::array<int, kSlots> sums{};
    for (int slot = 0; slot < kSlots; ++slot) sums[region[slot]] += weight(slot) * areas[slot];
    return std::ranges::equal(sums, need);
  }
};

// Only half of a symmetric board is scanned. The seam is the last scanned row, its image, and the middle row
// if there is one between them. Its cells are numbered in reading order. A board that is scanned to its end
// has an empty seam.
struct Seam {
  std::vector<int> image;                               // of each cell, or -1 for a hole
  std::vector<std::vector<std::pair<int, int>>> edges;  // sets that are decided together, in order
  std::vector<int> choices;  // for each set, bit 0 allows it to be open and bit 1 allows walls
};

// Both are empty if nothing is given.
struct Givens {
  std::vector<int> choices;  // for each turn, a bit for each choice that is left to it
  std::vector<u32> ends;     // for each region that is given whole, the turn that takes it off the frontier
};

// The tally of the fast path is the number of 2x2 squares that lie inside one region. The number of walls
// follows from it, and it has far fewer values (see job.py).
struct Squares {
  // Whether tilings with each number of squares are counted. The last entry stands for all larger numbers
  // too, so a rule that does not care has the single entry `true`, and all its tallies are 0.
  std::vector<bool> wanted;

  u32 last() const { return wanted.size() - 1; }
  u32 capped(u32 squares) const { return std::min(squares, last()); }
  bool wants(u32 squares) const { return wanted[capped(squares)]; }
};

// What the states of one block have in common.
struct Label {
  Pattern pattern;
  u32 tally = 0;

  auto operator<=>(const Label&) const = default;
  struct Hash {
    u64 operator()(const Label& label) const {
      return (label.pattern + label.tally * 0xD6E8FEB86659FD93) * 0x9E3779B97F4A7C15;
    }
  };
};

// A block at one layer of one group.
struct Node {
  Pattern pattern;
  Bounds bounds;
  u32 group;
  u32 tally = 0;
  u32 first = 0, count = 0;  // its steps, or on the board's last layer its endings
  u32 sender = 0;            // in a half of a meeting: a group that ends in this block
  bool alive = true;         // false if none of its states can finish the board

  Label label() const { return {pattern, tally}; }
};

// The numbers from `begin` up to `end`, which is left out.
struct Ids {
  u32 begin = 0, end = 0;

  u32 size() const { return end - begin; }
};

// The nodes of a stage that have the same passive parts. Each passive slot has one of three roles.
struct Group {
  std::vector<Ids> layers;
  Bounds passive;  // other slots have any area
  // The areas add up to the cells scanned, less whole regions. So one area follows from the rest, and needs
  // no axis.
  u8 implied = kNoPart;
  std::vector<u8> lanes;  // the innermost axes of every block, which make the contiguous runs
  std::vector<u8> fixed;  // each choice of areas for these is a portion
  Ids portions;
};

// The smallest unit of work: the states of a group that lie within `limits`.
struct Portion {
  u32 group, task;
  Bounds limits;
  u64 places;  // in its first or last layer, whichever is larger
};

// The two halves of a meeting (see meeting.hpp) are stages of no turns. Their groups are the patterns with
// one set of walls, and a large group is cut into portions by the area of its last part.
struct Stage {
  using Nodes = std::unordered_map<Label, std::vector<u32>, Label::Hash>;

  u32 turn, turns;
  bool half = false;
  std::vector<u32> groups{};
  std::vector<std::vector<u32>> tasks{};  // each is a list of portions
  Nodes entries{}, exits{};               // its first and last layers; several groups can end in one label
};

// Where each state of a block lies: at the sum, over its axes, of the stride times the area above the least.
struct Indexing {
  Bounds bounds;
  std::array<u64, kSlots> strides{};
  std::array<u8, kSlots> order{};  // the slots that have axes, outermost first
  int dims = 0, active = 0;        // the first `active` of the axes are not lanes
  u8 implied = kNoPart;
  u64 size = 1;

  Indexing renamed(const Areas& slots) const {
    Indexing moved{
        bounds.renamed(slots), tilery::renamed(strides, slots), order, dims, active, slots[implied], size};
    for (u8& slot : moved.order) slot = slots[slot];
    return moved;
  }

  u64 offset(const Areas& areas) const {
    u64 sum = 0;
    for (int dim = 0; dim < dims; ++dim)
      sum += strides[order[dim]] * (areas[order[dim]] - bounds.low[order[dim]]);
    return sum;
  }
};

class Plan {
 public:
  // `cells` is the mask of the rows to scan. With a seam, states that cannot finish are pruned.
  Plan(Input<bool> cells, Givens givens, int size, std::optional<Seam> seam, std::vector<bool> squares,
       bool mirrored);

  // Adds the halves of a meeting, which take the last layers of two stages, and returns their stages.
  // If `top` and `bottom` are one stage, then so are the halves.
  std::pair<u32, u32> add_meeting(u32 top, u32 bottom);

  // The cells scanned before a turn, less those of given regions that are finished. The areas on the frontier
  // add up to this, less whole regions.
  int cells_before(u32 turn) const { return cells_before_[turn] - given_before_[turn]; }

  // The states of `node` that `portion` holds, if any.
  std::optional<Bounds> states_in(const Stage& stage, const Portion& portion, const Node& node,
                                  u32 layer) const;
  Indexing indexing(const Stage& stage, const Portion& portion, const Node& node) const;
  std::span<const Step> steps_of(const Node& node) const { return {steps.data() + node.first, node.count}; }
  u64 places_at(const Stage& stage, const Portion& portion, u32 layer) const;

  int width, size;
  u32 turns, scan_stages;
  Squares squares;
  // Whether the whole board, with its seam and its givens, is its own image from left to right. If so, a
  // state between two rows has the same counts as its mirror image.
  bool is_mirrored;
  std::vector<Node> nodes;
  std::vector<Step> steps;
  std::vector<Ending> endings;
  std::vector<u32> ending_tallies;  // for each ending, the tally of the whole tiling
  std::vector<Group> groups;
  std::vector<Portion> portions;
  std::vector<Stage> stages;

 private:
  using Blocks = std::vector<std::pair<Label, Bounds>>;

  Blocks last_layer(const Stage& stage) const;
  void add_stage(u32 turn, u32 count, const Blocks& start);
  Ids add_layer(Ids from, u32 turn);
  bool add_square(Node& node, int cells) const;
  void prune(const Seam& seam);
  void prune_steps(Node& node);
  void drop_unsent(const Stage& stage, const Stage& half);
  void add_endings(Node& node, const Seam& seam);
  void assign_roles(const Stage& stage, u32 group, const Bounds& hull);
  void cut_into_portions(const Stage& stage, u32 group);
  void form_tasks(Stage& stage);

  std::vector<bool> inside_;
  std::vector<int> choices_, cells_before_, given_before_;
  u32 copies_;              // of the scanned rows in the whole board: two if there is a seam
  std::vector<u32> found_;  // a small hash table of node numbers
};

}  // namespace tilery
