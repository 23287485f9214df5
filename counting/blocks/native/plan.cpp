#include "plan.hpp"

#include <bit>
#include <cmath>
#include <map>
#include <ranges>
#include <set>
#include <utility>

namespace tilery {
namespace {

constexpr u64 kLanes = 48;  // enough for a run to be worth a vector loop
// A portion gets no more lanes past this many places, so that it stays near the size of the processor's
// cache.
constexpr u64 kPortionPlaces = 4'000'000;

Bounds any_areas(int size) {
  Bounds bounds;
  bounds.high.fill(size);
  return bounds;
}

int last_slot(const Bounds& bounds) {
  int slot = kNoPart;
  while (slot > 0 && !bounds.high[slot]) --slot;
  return slot;
}

// A portion of a meeting limits the area of the last part, whose slot differs from node to node. So the limit
// is kept in the unused slot kNoPart, and is moved here to where this node needs it.
Bounds limits_for(const Stage& stage, const Portion& portion, const Node& node) {
  Bounds limits = portion.limits;
  if (!stage.half) return limits;
  const int slot = last_slot(node.bounds);
  limits.low[slot] = std::exchange(limits.low[kNoPart], 0), limits.high[slot] = limits.high[kNoPart];
  return limits;
}

// Whether `cells` cells, in parts of at most `size`, might hold this many 2x2 squares. A part of n cells has
// at most n + 1 - ceil(2 sqrt(n)) of them (Harary and Harborth, 1976), so some size of part is the densest.
bool can_hold(int squares, int cells, int size) {
  for (int area = size; area > 0; --area) {
    int half_perimeter = 2;
    while (half_perimeter * half_perimeter < 4 * area) ++half_perimeter;
    if (squares * area <= cells * (area + 1 - half_perimeter)) return true;
  }
  return false;
}

}  // namespace

Plan::Plan(Input<bool> cells, Givens givens, int region_size, std::optional<Seam> seam,
           std::vector<bool> wanted, bool mirrored)
    : width(cells.shape(1)),
      size(region_size),
      turns(cells.size()),
      squares{std::move(wanted)},
      is_mirrored(mirrored),
      inside_(cells.data(), cells.data() + cells.size()),
      choices_(std::move(givens.choices)),
      cells_before_{0},
      given_before_(turns + 1),
      copies_(seam && !seam->image.empty() ? 2 : 1) {
  if (width < 3 || width > kNoPart || size > 63)
    throw std::invalid_argument("no plan for this width or size");
  for (const bool inside : inside_) cells_before_.push_back(cells_before_.back() + inside);
  for (const u32 end : givens.ends)
    for (u32 turn = end + 1; turn <= turns; ++turn) given_before_[turn] += size;
  for (u32 turn = 0; turn < turns; turn += stages.back().turns) {
    if (PyErr_CheckSignals()) throw nb::python_error();
    const u32 count = turn % width ? width - turn % width : width / 2 + 1;
    add_stage(turn, count, turn ? last_layer(stages.back()) : Blocks{{Label{~kMayJoin}, Bounds{}}});
  }
  scan_stages = stages.size();
  if (seam) prune(*seam);
  for (Stage& stage : stages) {
    if (PyErr_CheckSignals()) throw nb::python_error();
    for (const u32 group : stage.groups) cut_into_portions(stage, group);
    form_tasks(stage);
  }
}

// The blocks that a stage ends in, sorted, with bounds that cover those of every group.
Plan::Blocks Plan::last_layer(const Stage& stage) const {
  Blocks layer;
  for (const auto& [label, exits] : stage.exits) {
    layer.emplace_back(label, nodes[exits[0]].bounds);
    for (const u32 exit : exits) layer.back().second.cover(nodes[exit].bounds);
  }
  std::ranges::sort(layer, {}, &Blocks::value_type::first);
  return layer;
}

void Plan::add_stage(u32 turn, u32 count, const Blocks& start) {
  // The stage's first cell can join the part on its left, so that column is active too.
  const int begin = std::max<int>(turn % width, 1) - 1, end = turn % width + count;
  std::map<Pattern, Blocks> by_passive;
  for (const auto& [label, bounds] : start) {
    Pattern passive = label.pattern & ~kMayJoin;
    for (int col = begin; col < end; ++col) passive = with_name(passive, slot_at(passive, col), kNoPart);
    by_passive[passive].emplace_back(label, bounds);
  }
  Stage stage{turn, count};
  for (const auto& [passive, members] : by_passive) {
    // Until `assign_roles`, all passive slots are in `fixed`, the farthest from the stage's columns first.
    Group group;
    for (int slot = 0; slot < width; ++slot)
      if (slot_at(passive, slot) == slot)
        group.fixed.insert(begin ? group.fixed.end() : group.fixed.begin(), slot);
    Ids layer{static_cast<u32>(nodes.size()), static_cast<u32>(nodes.size() + members.size())};
    for (const auto& [label, bounds] : members) {
      stage.entries[label].push_back(nodes.size());
      nodes.push_back({label.pattern, bounds, static_cast<u32>(groups.size()), label.tally});
    }
    group.layers.push_back(layer);
    for (u32 step = 0; step < count; ++step) group.layers.push_back(layer = add_layer(layer, turn + step));
    for (u32 exit = layer.begin; exit < layer.end; ++exit) stage.exits[nodes[exit].label()].push_back(exit);
    stage.groups.push_back(groups.size());
    groups.push_back(std::move(group));
  }
  stages.push_back(std::move(stage));
}

// Adds the steps of the nodes `from`, and returns the nodes that they lead to.
Ids Plan::add_layer(Ids from, u32 turn) {
  const u32 begin = nodes.size();
  const int col = turn % width, cells = cells_before(turn + 1);
  const int allowed = choices_.empty() ? 0b1111 : choices_.at(turn);
  found_.assign(std::bit_ceil(8 * from.size() + 2), 0);
  for (u32 source = from.begin; source < from.end; ++source) {
    nodes[source].first = steps.size();
    for (int choice = 0; choice < 4; ++choice) {
      Node next{nodes[source].pattern, nodes[source].bounds, nodes[source].group, nodes[source].tally};
      Step step;
      if (!(allowed >> choice & 1) || !make_step(next.pattern, width, col, inside_[turn], choice, step) ||
          !advance(next.bounds, step, size, cells) || !squeeze(next.bounds, next.pattern, width, col) ||
          (step.completes_square() && !add_square(next, cells_before_[turn + 1])))
        continue;
      size_t at = Label::Hash()(next.label()) >> (64 - std::countr_zero(found_.size()));
      while (found_[at] && nodes[found_[at]].label() != next.label()) at = (at + 1) & (found_.size() - 1);
      if (!found_[at]) found_[at] = nodes.size(), nodes.push_back(next);
      nodes[step.target = found_[at]].bounds.cover(next.bounds);
      steps.push_back(step);
      ++nodes[source].count;
    }
  }
  return {begin, static_cast<u32>(nodes.size())};
}

// Raises the node's tally, unless more squares can no longer change whether a tiling is wanted.
// False if the node can then be part of no wanted tiling.
bool Plan::add_square(Node& node, int cells) const {
  if (copies_ * node.tally < squares.last() && !can_hold(++node.tally, cells, size)) return false;
  return copies_ * node.tally < squares.last() || squares.wanted.back();
}

// Goes back from the end of the board, and narrows each node to the states that might finish it.
void Plan::prune(const Seam& seam) {
  for (size_t index = stages.size(); index-- > 0;) {
    if (PyErr_CheckSignals()) throw nb::python_error();
    for (const u32 group : stages[index].groups) {
      const auto& layers = groups[group].layers;
      for (u32 id = layers.back().end; id-- > layers.front().begin;) {
        Node& node = nodes[id];
        if (id < layers.back().begin) {
          prune_steps(node);
        } else if (index + 1 < stages.size()) {
          const Node& next = nodes[stages[index + 1].entries.at(node.label())[0]];
          node.alive = next.alive && node.bounds.clip(next.bounds);
        } else {
          add_endings(node, seam);
        }
      }
    }
  }
}

void Plan::prune_steps(Node& node) {
  Bounds kept;
  u32 count = 0;
  for (const Step step : steps_of(node)) {
    Bounds bounds = node.bounds;
    if (!nodes[step.target].alive || !retreat(bounds, step, nodes[step.target].bounds, size)) continue;
    if (!count) kept = bounds;
    kept.cover(bounds);
    steps[node.first + count++] = step;
  }
  node.bounds = kept, node.count = count, node.alive = count;
}

// Makes one of a group's passive slots implied and the next few its lanes. `hull` covers its first layer.
void Plan::assign_roles(const Stage& stage, u32 index, const Bounds& hull) {
  Group& group = groups[index];
  auto& slots = group.fixed;
  group.passive = any_areas(size);
  for (const int slot : slots) group.passive.clip(slot, hull.low[slot], hull.high[slot]);
  if (slots.empty()) return;
  // Givens can fix the area of a part, and nothing is saved by implying such a one.
  const auto extent = [&](int slot) { return group.passive.extent(slot); };
  const auto implied = choices_.empty() ? slots.begin() : std::ranges::max_element(slots, {}, extent);
  group.implied = *implied;
  slots.erase(implied);

  // A step stays among the blocks of one or two tallies, so further tallies need no room in the cache.
  std::set<u32> tallies;
  for (u32 id = group.layers[0].begin; id < group.layers[0].end; ++id) tallies.insert(nodes[id].tally);
  const Portion whole{index, 0, group.passive, 0};
  const u64 active = std::max(places_at(stage, whole, 0), places_at(stage, whole, stage.turns));
  for (u64 lanes = 1; !slots.empty() && lanes < kLanes; slots.erase(slots.begin())) {
    lanes *= extent(slots[0]);
    if (!group.lanes.empty() && lanes * active > kPortionPlaces * tallies.size()) break;
    group.lanes.insert(group.lanes.begin(), slots[0]);
  }
}

// Adds a portion for each choice of areas in the group's fixed slots.
void Plan::cut_into_portions(const Stage& stage, u32 index) {
  Group& group = groups[index];
  group.portions.begin = group.portions.end = portions.size();
  std::optional<Bounds> hull;
  for (u32 id = group.layers[0].begin; id < group.layers[0].end; ++id) {
    if (!nodes[id].alive) continue;
    if (!hull) hull = nodes[id].bounds;
    hull->cover(nodes[id].bounds);
  }
  if (!hull) return;
  assign_roles(stage, index, *hull);

  Portion portion{index, 0, group.passive, 0};
  Areas &low = portion.limits.low, &high = portion.limits.high;
  for (const int slot : group.fixed) high[slot] = low[slot];
  for (bool more = true; more;) {
    portion.places = std::max(places_at(stage, portion, 0), places_at(stage, portion, stage.turns));
    portions.push_back(portion);
    // The next areas, as on an odometer whose first wheel turns fastest.
    more = false;
    for (const int slot : group.fixed) {
      more = low[slot] < group.passive.high[slot];
      low[slot] = high[slot] = more ? low[slot] + 1 : group.passive.low[slot];
      if (more) break;
    }
  }
  group.portions.end = portions.size();
}

// Fills tasks of about equal size with the stage's portions. The largest come first, so that the last tasks
// to finish are short. Every task sends a parcel to every task of the next stage, so their number grows only
// as the root of the work. It never depends on the machine, so that any machine can resume a checkpoint.
void Plan::form_tasks(Stage& stage) {
  std::vector<u32> order;
  u64 total = 0;
  for (const u32 group : stage.groups)
    for (u32 id = groups[group].portions.begin; id < groups[group].portions.end; ++id)
      order.push_back(id), total += portions[id].places;
  std::ranges::stable_sort(order, std::greater{}, [&](u32 id) { return portions[id].places; });
  const u64 task_places = total / std::clamp<u64>(std::sqrt(total / 100'000), 1, 128);
  u64 room = 0;
  if (order.empty()) stage.tasks.emplace_back();
  for (const u32 id : order) {
    // In a meeting, each portion of a group must meet each of the others, so it has a task to itself.
    const bool alone = stage.half && groups[portions[id].group].portions.size() > 1;
    if (stage.tasks.empty() || portions[id].places > room || alone)
      stage.tasks.emplace_back(), room = task_places;
    room = alone ? 0 : room - std::min(room, portions[id].places);
    portions[id].task = stage.tasks.size() - 1;
    stage.tasks.back().push_back(id);
  }
}

std::pair<u32, u32> Plan::add_meeting(u32 top, u32 bottom) {
  if (!is_mirrored) throw std::invalid_argument("only the halves of a symmetric board can meet");
  // A row and its mirror image are the middle of equally many tilings, so one of the two is left out.
  const std::vector<u32> sources = top == bottom ? std::vector{bottom} : std::vector{bottom, top};
  std::map<u32, std::array<Blocks, 2>> by_walls;
  for (size_t half = 0; half < sources.size(); ++half)
    for (const auto& block : last_layer(stages[sources[half]]))
      if (const u32 walls = walls_of(block.first.pattern, width);
          walls <= walls_of(mirrored(block.first.pattern, width), width))
        by_walls[walls][half].push_back(block);

  const u32 first_group = groups.size(), first_stage = stages.size();
  for (size_t half = 0; half < sources.size(); ++half) {
    const Stage& source = stages[sources[half]];
    Stage stage{source.turn + source.turns, 0, true};
    for (const auto& [walls, blocks] : by_walls) {
      const u32 index = groups.size(), first_node = nodes.size(), first_portion = portions.size();
      for (const auto& [label, bounds] : blocks[half]) {
        stage.entries[label].push_back(nodes.size());
        nodes.push_back({label.pattern, bounds, index, label.tally});
        nodes.back().sender = nodes[source.exits.at(label)[0]].group;
      }
      groups.emplace_back().implied = 0;
      groups[index].layers = {{first_node, static_cast<u32>(nodes.size())}};

      // The top half copies the cuts and the sizes of the bottom one, so that their tasks correspond.
      const Ids model = groups[first_group + stage.groups.size()].portions;
      Portion portion{index, 0, any_areas(size), 0};
      const double places = places_at(stage, portion, 0);
      const int cuts = half ? model.size() : std::clamp<int>(std::sqrt(places / 5e5), 1, size);
      for (int cut = 0; cut < cuts; ++cut) {
        portion.limits.low[kNoPart] = cut * size / cuts + 1;
        portion.limits.high[kNoPart] = (cut + 1) * size / cuts;
        portion.places = half ? portions[model.begin + cut].places : places_at(stage, portion, 0);
        portions.push_back(portion);
      }
      groups[index].portions = {first_portion, static_cast<u32>(portions.size())};
      stage.groups.push_back(index);
    }
    form_tasks(stage);
    stages.push_back(std::move(stage));
  }
  if (bottom + 1 == scan_stages) drop_unsent(stages[bottom], stages[first_stage]);
  return {stages.size() - 1, first_stage};
}

// The last stage of a scan serves only the halves, so it can leave out what leads to no block of theirs.
// Bounds stay as they are, because the parcels of a checkpoint must still fit.
void Plan::drop_unsent(const Stage& stage, const Stage& half) {
  for (const u32 group : stage.groups) {
    const auto& layers = groups[group].layers;
    for (u32 id = layers.back().end; id-- > layers.front().begin;) {
      Node& node = nodes[id];
      node.alive =
          id >= layers.back().begin
              ? half.entries.contains(node.label())
              : std::ranges::any_of(steps_of(node), [&](Step step) { return nodes[step.target].alive; });
    }
  }
}

std::optional<Bounds> Plan::states_in(const Stage& stage, const Portion& portion, const Node& node,
                                      u32 layer) const {
  Bounds bounds = node.bounds;
  if (!node.alive || !bounds.clip(limits_for(stage, portion, node)) ||
      bounds.least_sum() > cells_before(stage.turn + layer))
    return std::nullopt;
  return bounds;
}

// From the outside in, the axes are the active parts, and then the lanes. All the blocks of a portion have
// the same lanes, so that a step pairs whole runs of them.
Indexing Plan::indexing(const Stage& stage, const Portion& portion, const Node& node) const {
  const Group& group = groups[portion.group];
  Indexing indexing{node.bounds};
  indexing.implied = group.implied;
  // A half of a meeting is indexed like the portions that fill it, laid one after another.
  const Group& model = stage.half ? groups[node.sender] : group;
  u32 passive = 1u << group.implied;
  for (const auto* slots : {&model.fixed, &model.lanes})
    for (const int slot : *slots) passive |= 1u << slot;
  if (stage.half) {
    indexing.bounds.clip(limits_for(stage, portion, node));
    for (const u8 slot : std::views::reverse(model.fixed)) indexing.order[indexing.dims++] = slot;
  } else {
    for (int slot = 0; slot < width; ++slot)
      if (passive >> slot & 1)
        indexing.bounds.low[slot] = portion.limits.low[slot],
        indexing.bounds.high[slot] = portion.limits.high[slot];
  }
  for (int index = 0; index < width; ++index) {
    // The active parts that are next to the passive ones lie innermost.
    const int slot = stage.turn % width || stage.half ? width - 1 - index : index;
    if (node.bounds.high[slot] && !(passive >> slot & 1)) indexing.order[indexing.dims++] = slot;
  }
  indexing.active = indexing.dims;
  for (const u8 slot : model.lanes) indexing.order[indexing.dims++] = slot;
  for (int dim = indexing.dims; dim-- > 0;) {
    indexing.strides[indexing.order[dim]] = indexing.size;
    indexing.size *= indexing.bounds.extent(indexing.order[dim]);
  }
  return indexing;
}

u64 Plan::places_at(const Stage& stage, const Portion& portion, u32 layer) const {
  const Ids ids = groups[portion.group].layers[layer];
  u64 total = 0;
  for (u32 id = ids.begin; id < ids.end; ++id)
    if (states_in(stage, portion, nodes[id], layer)) total += indexing(stage, portion, nodes[id]).size;
  return total;
}

}  // namespace tilery
