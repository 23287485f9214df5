// The plan of the fast path for one size: all that can be worked out from patterns alone.
//
// The states of a pattern form a block: a dense array with one count for each vector of areas in a box.
// A stage takes half a row. Parts with no cell in its columns are passive: no step of the stage reads or
// changes them. States that differ in their passive parts therefore never mix, which splits a stage into
// independent pieces, and makes each step a sum of long, contiguous runs.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <unordered_map>

#include "pattern.hpp"

namespace tilery {

// One way to finish the board from a pattern. The parts fall into groups, each of which must add up to its
// need.
struct Ending {
  u32 choice;
  u32 doubled;  // the slots of parts that join their own image, and so count twice
  Areas group, need;

  int weight(int slot) const { return 1 + (doubled >> slot & 1); }
  bool fits(const Areas& areas) const {
    std::array<int, kSlots> sums{};
    for (int slot = 0; slot < kSlots; ++slot) sums[group[slot]] += weight(slot) * areas[slot];
    return std::ranges::equal(sums, need);
  }
};

// What lies between the last scanned row and its image under a symmetry; nothing, on a board scanned to its
// end. Cells are numbered in reading order from that row on.
struct Seam {
  std::vector<int> image;                               // empty if there is no seam; -1 for a hole
  std::vector<std::vector<std::pair<int, int>>> edges;  // sets that are decided together, in order
};

// A pattern at one layer of one group.
struct Node {
  Pattern pattern;
  Box box;
  u32 group;
  u32 first = 0, count = 0;  // its moves, or on the last layer its endings
  u32 sender = 0;            // in a half of a join: a group that ends in this pattern
  bool alive = true;
};

struct Range {
  u32 begin = 0, end = 0;
};

// The nodes of a stage that have the same passive parts.
struct Group {
  std::vector<Range> layers;
  Box passive;  // other slots have any area
  // Areas add up to the cells scanned, less whole regions, so that one passive part's is implied by the rest.
  u8 implied = kNoPart;
  std::vector<u8> lanes, fixed;  // the other passive slots: innermost in a block, or constant in a piece
  Range pieces;
};

struct Piece {
  u32 group, task;
  Box limits;
  u64 states;  // in its largest layer
};

// A join's two halves are stages of no turns. Their groups are the patterns with one set of walls, and a
// large group is cut into pieces by the area of its last part.
struct Stage {
  u32 turn, turns;
  bool half = false;
  std::vector<u32> groups{};
  std::vector<std::vector<u32>> tasks{};                             // pieces
  std::unordered_map<Pattern, std::vector<u32>> entries{}, exits{};  // the nodes of its first and last layers
};

// Where each state of a block lies: at the sum of stride times area above the box's low corner.
struct Layout {
  Box box;
  std::array<u64, kSlots> strides{};
  std::array<u8, kSlots> order{};  // outermost first
  int dims = 0, active = 0;        // the first `active` of the dimensions are not lanes
  u8 implied = kNoPart;
  u64 size = 1;

  Layout renamed(const Areas& slots) const {
    Layout moved{
        box.renamed(slots), tilery::renamed(strides, slots), order, dims, active, slots[implied], size};
    for (u8& slot : moved.order) slot = slots[slot];
    return moved;
  }

  u64 offset(const Areas& areas) const {
    u64 sum = 0;
    for (int dim = 0; dim < dims; ++dim)
      sum += strides[order[dim]] * (areas[order[dim]] - box.low[order[dim]]);
    return sum;
  }
};

class Plan {
 public:
  // `cells` is the mask of the rows to scan. With a seam, states that cannot finish are pruned.
  Plan(Input<bool> cells, int size, std::optional<Seam> seam);

  // Adds the halves of a join, made of the last layers of two stages. Returns their stages, which may be one.
  std::pair<u32, u32> add_join(u32 top, u32 bottom);

  int cells_before(u32 turn) const { return cells_before_[turn]; }

  // The states of `node` that `piece` holds, if any.
  std::optional<Box> states_in(const Stage& stage, const Piece& piece, const Node& node, u32 layer) const;
  Layout layout(const Stage& stage, const Piece& piece, const Node& node) const;
  std::span<const Move> moves_of(const Node& node) const { return {moves.data() + node.first, node.count}; }
  u64 states_at(const Stage& stage, const Piece& piece, u32 layer) const;

  int width, size;
  u32 turns, scan_stages;
  bool symmetric_rows = true;
  std::vector<Node> nodes;
  std::vector<Move> moves;
  std::vector<Ending> endings;
  std::vector<Group> groups;
  std::vector<Piece> pieces;
  std::vector<Stage> stages;

 private:
  using Layer = std::vector<std::pair<Pattern, Box>>;

  Layer last_layer(const Stage& stage) const;
  void add_stage(u32 turn, u32 count, const Layer& start);
  Range add_layer(Range from, u32 turn);
  void prune(const Seam& seam);
  void cut_into_pieces(Stage& stage);
  void share_out(Stage& stage, u64 task_states);

  std::vector<bool> inside_;
  std::vector<int> cells_before_;
  std::vector<u32> found_;  // a small hash table of node numbers
};

// Appends the ways to finish from `node`, by rising choice, and narrows its box to the areas that have one.
void add_endings(Node& node, int width, int size, const Seam& seam, std::vector<Ending>& endings);

}  // namespace tilery
