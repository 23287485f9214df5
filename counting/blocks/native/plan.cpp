#include "plan.hpp"

#include <bit>
#include <cmath>
#include <map>
#include <ranges>
#include <utility>

namespace tilery {
namespace {

constexpr u64 kLanes = 48;  // enough for a run to be worth a vector loop
// A piece gets no more lanes past this many states, so that it stays near the size of the last cache.
constexpr u64 kPieceStates = 4'000'000;

Box any_areas(int size) {
  Box box;
  box.high.fill(size);
  return box;
}

int last_slot(const Box& box) {
  int slot = kNoPart;
  while (slot > 0 && !box.high[slot]) --slot;
  return slot;
}

// The limits of a join's piece stand in the unused slot, and bind whichever part is last.
Box limits_for(const Stage& stage, const Piece& piece, const Node& node) {
  Box limits = piece.limits;
  if (!stage.half) return limits;
  const int slot = last_slot(node.box);
  limits.low[slot] = std::exchange(limits.low[kNoPart], 0), limits.high[slot] = limits.high[kNoPart];
  return limits;
}

}  // namespace

Plan::Plan(Input<bool> cells, int region_size, std::optional<Seam> seam)
    : width(cells.shape(1)),
      size(region_size),
      turns(cells.size()),
      inside_(cells.data(), cells.data() + cells.size()),
      cells_before_{0} {
  if (width < 3 || width > kNoPart || size > 63)
    throw std::invalid_argument("no plan for this width or size");
  for (u32 turn = 0; turn < turns; ++turn) {
    cells_before_.push_back(cells_before_.back() + inside_[turn]);
    symmetric_rows &= inside_[turn] == inside_[turn + width - 1 - 2 * (turn % width)];
  }
  // The middle row of a symmetric board is in the seam, and is not scanned. Its holes count too.
  for (size_t cell = 0; seam && cell < seam->image.size(); ++cell)
    symmetric_rows &= (seam->image[cell] < 0) == (seam->image[cell + width - 1 - 2 * (cell % width)] < 0);
  for (u32 turn = 0; turn < turns; turn += stages.back().turns) {
    if (PyErr_CheckSignals()) throw nb::python_error();
    const u32 count = turn % width ? width - turn % width : width / 2 + 1;
    add_stage(turn, count, turn ? last_layer(stages.back()) : Layer{{~kMayJoin, Box{}}});
  }
  scan_stages = stages.size();
  if (seam) prune(*seam);
  for (Stage& stage : stages) cut_into_pieces(stage);
}

Plan::Layer Plan::last_layer(const Stage& stage) const {
  Layer layer;
  for (const auto& [pattern, exits] : stage.exits) {
    layer.emplace_back(pattern, nodes[exits[0]].box);
    for (const u32 exit : exits) layer.back().second.cover(nodes[exit].box);
  }
  std::ranges::sort(layer, {}, &Layer::value_type::first);
  return layer;
}

void Plan::add_stage(u32 turn, u32 count, const Layer& start) {
  const int begin = std::max<int>(turn % width, 1) - 1, end = turn % width + count;
  std::map<Pattern, Layer> by_passive;
  for (const auto& [pattern, box] : start) {
    Pattern passive = pattern & ~kMayJoin;
    for (int col = begin; col < end; ++col) passive = with_name(passive, slot_at(passive, col), kNoPart);
    by_passive[passive].emplace_back(pattern, box);
  }
  Stage stage{turn, count};
  for (const auto& [passive, members] : by_passive) {
    Group group;
    // The passive part that is farthest from the stage's columns comes first.
    for (int slot = 0; slot < width; ++slot)
      if (slot_at(passive, slot) == slot)
        group.fixed.insert(begin ? group.fixed.end() : group.fixed.begin(), slot);
    Range layer{static_cast<u32>(nodes.size()), static_cast<u32>(nodes.size() + members.size())};
    for (const auto& [pattern, box] : members) {
      stage.entries[pattern].push_back(nodes.size());
      nodes.push_back({pattern, box, static_cast<u32>(groups.size())});
    }
    group.layers.push_back(layer);
    for (u32 step = 0; step < count; ++step) group.layers.push_back(layer = add_layer(layer, turn + step));
    for (u32 exit = layer.begin; exit < layer.end; ++exit) stage.exits[nodes[exit].pattern].push_back(exit);
    stage.groups.push_back(groups.size());
    groups.push_back(std::move(group));
  }
  stages.push_back(std::move(stage));
}

Range Plan::add_layer(Range from, u32 turn) {
  const u32 begin = nodes.size();
  found_.assign(std::bit_ceil(8 * (from.end - from.begin) + 2), 0);
  for (u32 source = from.begin; source < from.end; ++source) {
    nodes[source].first = moves.size();
    for (int choice = 0; choice < 4; ++choice) {
      Node next{nodes[source].pattern, nodes[source].box, nodes[source].group};
      Move move;
      if (!make_move(next.pattern, width, turn % width, inside_[turn], choice, move) ||
          !advance(next.box, move, size, cells_before(turn + 1)) ||
          !squeeze(next.box, next.pattern, width, turn % width))
        continue;
      size_t at = next.pattern * 0x9E3779B97F4A7C15 >> (64 - std::countr_zero(found_.size()));
      while (found_[at] && nodes[found_[at]].pattern != next.pattern) at = (at + 1) & (found_.size() - 1);
      if (!found_[at]) found_[at] = nodes.size(), nodes.push_back(next);
      nodes[move.target = found_[at]].box.cover(next.box);
      moves.push_back(move);
      ++nodes[source].count;
    }
  }
  return {begin, static_cast<u32>(nodes.size())};
}

void Plan::prune(const Seam& seam) {
  for (size_t index = stages.size(); index-- > 0;) {
    const Stage& stage = stages[index];
    if (PyErr_CheckSignals()) throw nb::python_error();
    for (const u32 group : stage.groups) {
      const auto& layers = groups[group].layers;
      for (u32 id = layers.back().end; id-- > layers.front().begin;) {
        Node& node = nodes[id];
        if (id < layers.back().begin) {
          Box kept;
          u32 count = 0;
          for (const Move move : moves_of(node)) {
            Box box = node.box;
            if (!nodes[move.target].alive || !retreat(box, move, nodes[move.target].box, size)) continue;
            count ? kept.cover(box) : void(kept = box);
            moves[node.first + count++] = move;
          }
          node.box = kept, node.count = count, node.alive = count;
        } else if (index + 1 < stages.size()) {
          const Node& next = nodes[stages[index + 1].entries.at(node.pattern)[0]];
          node.alive = next.alive && node.box.clip(next.box);
        } else {
          add_endings(node, width, size, seam, endings);
        }
      }
    }
  }
}

void Plan::cut_into_pieces(Stage& stage) {
  for (const u32 index : stage.groups) {
    Group& group = groups[index];
    std::optional<Box> hull;
    for (u32 id = group.layers[0].begin; id < group.layers[0].end; ++id)
      if (nodes[id].alive) hull ? hull->cover(nodes[id].box) : void(hull = nodes[id].box);
    group.pieces.begin = group.pieces.end = pieces.size();
    if (!hull) continue;
    group.passive = any_areas(size);
    for (const int slot : group.fixed) group.passive.clip(slot, hull->low[slot], hull->high[slot]);
    if (!group.fixed.empty()) group.implied = group.fixed[0], group.fixed.erase(group.fixed.begin());
    Piece piece{index, 0, group.passive, 0};
    const u64 active = std::max(states_at(stage, piece, 0), states_at(stage, piece, stage.turns));
    for (u64 lanes = 1; !group.fixed.empty() && lanes < kLanes; group.fixed.erase(group.fixed.begin())) {
      lanes *= group.passive.extent(group.fixed[0]);
      if (!group.lanes.empty() && lanes * active > kPieceStates) break;
      group.lanes.insert(group.lanes.begin(), group.fixed[0]);
    }
    for (const int slot : group.fixed) piece.limits.high[slot] = piece.limits.low[slot];
    for (bool more = true; more;) {
      piece.states = std::max(states_at(stage, piece, 0), states_at(stage, piece, stage.turns));
      pieces.push_back(piece);
      more = false;
      for (const int slot : group.fixed) {
        more = piece.limits.low[slot] < group.passive.high[slot];
        piece.limits.low[slot] = piece.limits.high[slot] =
            more ? piece.limits.low[slot] + 1 : group.passive.low[slot];
        if (more) break;
      }
    }
    group.pieces.end = pieces.size();
  }
  u64 total = 0;
  for (const u32 group : stage.groups)
    for (u32 id = groups[group].pieces.begin; id < groups[group].pieces.end; ++id) total += pieces[id].states;
  share_out(stage, total / std::clamp<u64>(std::sqrt(total / 100'000), 1, 128));
}

// Largest first, so that the last tasks to finish are short. It depends on the plan alone, as checkpoints do.
void Plan::share_out(Stage& stage, u64 task_states) {
  std::vector<u32> order;
  for (const u32 group : stage.groups)
    for (u32 id = groups[group].pieces.begin; id < groups[group].pieces.end; ++id) order.push_back(id);
  std::ranges::stable_sort(order, std::greater{}, [&](u32 id) { return pieces[id].states; });
  u64 room = 0;
  stage.tasks.assign(order.empty(), {});
  for (const u32 id : order) {
    const Range siblings = groups[pieces[id].group].pieces;
    const bool alone = stage.half && siblings.end - siblings.begin > 1;
    if (stage.tasks.empty() || pieces[id].states > room || alone)
      stage.tasks.emplace_back(), room = task_states;
    room = alone ? 0 : room - std::min(room, pieces[id].states);
    pieces[id].task = stage.tasks.size() - 1;
    stage.tasks.back().push_back(id);
  }
}

std::pair<u32, u32> Plan::add_join(u32 top, u32 bottom) {
  // A row and its mirror image are the middle of equally many tilings, so one of the two is left out.
  std::map<u32, std::array<Layer, 2>> by_walls;
  const int halves = top == bottom ? 1 : 2;
  for (int half = 0; half < halves; ++half)
    for (const auto& entry : last_layer(stages[half ? top : bottom]))
      if (walls_of(entry.first, width) <= walls_of(mirrored(entry.first, width), width))
        by_walls[walls_of(entry.first, width)][half].push_back(entry);

  // The top half is cut and shared out like the bottom one, so that their pieces correspond.
  const u32 first_group = groups.size(), first_stage = stages.size();
  u64 total = 0;
  for (int half = 0; half < halves; ++half) {
    const Stage& source = stages[half ? top : bottom];
    Stage stage{source.turn + source.turns, 0, true};
    for (const auto& [walls, layers] : by_walls) {
      Group group;
      group.implied = 0;
      group.layers = {{static_cast<u32>(nodes.size()), static_cast<u32>(nodes.size() + layers[half].size())}};
      for (const auto& [pattern, box] : layers[half]) {
        stage.entries[pattern].push_back(nodes.size());
        nodes.push_back({pattern, box, static_cast<u32>(groups.size())});
        nodes.back().sender = nodes[source.exits.at(pattern)[0]].group;
      }
      stage.groups.push_back(groups.size());
      groups.push_back(group);
      Piece piece{stage.groups.back(), 0, any_areas(size), 0};
      const Range model = groups[first_group + stage.groups.size() - 1].pieces;
      const double states = states_at(stage, piece, 0);
      const int cuts = half ? model.end - model.begin : std::clamp<int>(std::sqrt(states / 5e5), 1, size);
      groups.back().pieces = {static_cast<u32>(pieces.size()), static_cast<u32>(pieces.size() + cuts)};
      for (int cut = 0; cut < cuts; ++cut) {
        piece.limits.low[kNoPart] = cut * size / cuts + 1,
        piece.limits.high[kNoPart] = (cut + 1) * size / cuts;
        piece.states = half ? pieces[model.begin + cut].states : states_at(stage, piece, 0);
        total += half ? 0 : piece.states;
        pieces.push_back(piece);
      }
    }
    share_out(stage, total / std::clamp<u64>(std::sqrt(total / 100'000), 1, 128));
    stages.push_back(std::move(stage));
  }
  return {first_stage + halves - 1, first_stage};
}

std::optional<Box> Plan::states_in(const Stage& stage, const Piece& piece, const Node& node,
                                   u32 layer) const {
  Box box = node.box;
  if (!node.alive || !box.clip(limits_for(stage, piece, node)) ||
      box.least_sum() > cells_before(stage.turn + layer))
    return std::nullopt;
  return box;
}

Layout Plan::layout(const Stage& stage, const Piece& piece, const Node& node) const {
  const Group& group = groups[piece.group];
  Layout layout{node.box};
  layout.implied = group.implied;
  if (stage.half) layout.box.clip(limits_for(stage, piece, node));
  // A half of a join is laid out like the pieces that fill it, one after another.
  const Group& model = stage.half ? groups[node.sender] : group;
  u32 passive = 1u << group.implied;
  for (const auto* slots : {&model.fixed, &model.lanes})
    for (const int slot : *slots) passive |= 1u << slot;
  for (int slot = 0; !stage.half && slot < width; ++slot)
    if (passive >> slot & 1)
      layout.box.low[slot] = piece.limits.low[slot], layout.box.high[slot] = piece.limits.high[slot];
  if (stage.half)
    for (const u8 slot : std::views::reverse(model.fixed)) layout.order[layout.dims++] = slot;
  for (int index = 0; index < width; ++index) {
    // The parts next to the passive ones lie innermost.
    const int slot = stage.turn % width || stage.half ? width - 1 - index : index;
    if (node.box.high[slot] && !(passive >> slot & 1)) layout.order[layout.dims++] = slot;
  }
  layout.active = layout.dims;
  for (const u8 slot : model.lanes) layout.order[layout.dims++] = slot;
  for (int dim = layout.dims; dim-- > 0;) {
    layout.strides[layout.order[dim]] = layout.size;
    layout.size *= layout.box.extent(layout.order[dim]);
  }
  return layout;
}

u64 Plan::states_at(const Stage& stage, const Piece& piece, u32 layer) const {
  const Range range = groups[piece.group].layers[layer];
  u64 total = 0;
  for (u32 id = range.begin; id < range.end; ++id)
    if (states_in(stage, piece, nodes[id], layer)) total += layout(stage, piece, nodes[id]).size;
  return total;
}

}  // namespace tilery
