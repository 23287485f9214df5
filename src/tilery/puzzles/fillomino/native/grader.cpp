// The order of the techniques, those that need no trial, and the tidying of the path.
#include "grader.hpp"

namespace tilery::fillomino {
namespace {

constexpr int kPocketCells = 4;      // the largest enclosed area that counts as taken in at a glance
constexpr int kFollowUpCells = 150;  // with more cells unsettled, a hard step is first followed up locally

}  // namespace

Grade grade_of(const Path& path) {
  Grade grade = kEasy;
  for (const Step& step : path) grade = std::max(grade, kLabels[step.technique].grade);
  return grade;
}

Grader::Grader(const Grid& grid, const Slots& slots, const Numbers& solution, Clock& clock)
    : grid_(grid),
      slots_(slots),
      solution_(solution),
      marks_(grid, slots, clock),
      cells_(grid.size()),
      parts_(grid.size()) {}

void Grader::start(const Numbers& clues) {
  for (const Step& step : steps_) marks_.set_struck(marks_.strike(step.move.cell, step.move.slot), false);
  steps_.clear();
  times_.clear();
  marks_.undo(0);
  for (int cell : grid_.cells())
    if (clues[cell] > 0) marks_.fill(cell, slots_.of(clues[cell]));
}

bool Grader::deduce(Technique limit, std::span<const int> focus, std::span<const int> goal) {
  auto reached = [&] { return std::ranges::none_of(goal, [&](int cell) { return empty(cell); }); };
  std::vector<int> unsettled(focus.begin(), focus.end());
  for (int next = 0; !reached();) {
    if (next > limit) return false;
    // A part is looked at from one of its cells, which may lie outside the focus.
    if (next == 0) {
      parts_.clear();
      std::erase_if(unsettled, [&](int cell) {
        if (empty(cell)) return false;
        if (marks_.lacks(cell) == 0 || parts_.has(marks_.part(cell))) return true;
        parts_.add(marks_.part(cell));
        return false;
      });
    }
    const auto technique = Technique(next++);
    for (int cell : unsettled) {
      if (technique >= kShortChain && chain_tries_ <= 0) return false;
      if ((!empty(cell) && marks_.lacks(cell) == 0) || !apply(technique, cell)) continue;
      next = 0;
      if (kLabels[technique].grade == kEasy) continue;
      follow_up(technique, cell, unsettled);
      if (reached()) break;
    }
  }
  return true;
}

// Before a technique is used again, the easier grades get their turn. Most strikes lead to nothing, which a
// look at the cells around shows cheaply.
void Grader::follow_up(Technique technique, int cell, const std::vector<int>& unsettled) {
  std::vector<int> near = surroundings(std::array{Move{cell, kNone}});
  auto has_move = [&](int other) {
    bool dead_end = false;
    return forced_move(other, dead_end).has_value();
  };
  if (!steps_.back().placed && std::ranges::none_of(near, has_move)) return;
  const std::vector<int>& focus = std::ssize(unsettled) > kFollowUpCells ? near : unsettled;
  deduce(kLastOfGrade[kLabels[technique].grade - 1], focus, focus);
}

bool Grader::apply(Technique technique, int cell) {
  switch (technique) {
    case kOnlyExit:
      return !empty(cell) && only_exit(cell);
    case kLoneCell:
      return empty(cell) && lone(technique, cell, 1);
    case kLonePair:
      return empty(cell) && lone(technique, cell, 2);
    case kPocket:
      return empty(cell) && pocket(cell);
    case kTightFit:
      return !empty(cell) && tight_fit(cell);
    case kBottleneck:
      return !empty(cell) && bottleneck(cell);
    case kOnlyNumber:
      return empty(cell) && take_forced(kOnlyNumber, cell);
    case kEveryShape:
      return !empty(cell) && take_forced(kEveryShape, cell);
    case kShapeTrial:
      return empty(cell) ? try_numbers(technique, cell) : try_exits(cell);
    default:
      return empty(cell) && try_numbers(technique, cell);
  }
}

void Grader::take(Step step) {
  times_.push_back(marks_.now());
  if (step.placed) {
    marks_.fill(step.move.cell, step.move.slot);
  } else {
    marks_.set_struck(marks_.strike(step.move.cell, step.move.slot), true);
  }
  steps_.push_back(std::move(step));
}

// Counts, up to `enough`, the slots that fit an empty cell; `last` becomes one of them.
int Grader::count_numbers(int cell, int enough, int& last) {
  int count = 0;
  for (int slot = 0; slot < slots_.count() && count < enough; ++slot) {
    if (!marks_.fits(cell, slot)) continue;
    ++count;
    last = slot;
  }
  return count;
}

bool Grader::is_dead_end(int cell) {
  int last = kNone;
  return empty(cell) ? count_numbers(cell, 1, last) == 0 : !marks_.fits(cell, marks_.slot(cell));
}

// Puts in `cells_` the cells that a part can grow into, and counts them.
int Grader::list_exits(int cell) {
  cells_.clear();
  marks_.for_sides(cell, [&](Side side) {
    if (marks_.admits(side.cell, marks_.slot(cell))) cells_.add(side.cell);
  });
  return cells_.size();
}

// Puts in `cells_` the cells that a part can spread over, nearest first, and counts them up to about `most`.
int Grader::list_room(int cell, int most) {
  const int slot = marks_.slot(cell);
  cells_.restart(cell);
  cells_.flood(grid_, most,
               [&](Side side) { return marks_.slot(side.cell) == slot || marks_.admits(side.cell, slot); });
  return cells_.size();
}

// Where moves are likeliest to show: their own parts, the cells beside those, and the unfinished parts that
// such a cell lies in or, if it is empty, touches.
std::vector<int> Grader::surroundings(std::span<const Move> moves) {
  cells_.clear();
  auto add_part = [&](int cell) {
    if (!empty(cell) && marks_.lacks(cell) > 0) cells_.add(marks_.part(cell));
  };
  auto add = [&](Side side) { empty(side.cell) ? cells_.add(side.cell) : add_part(side.cell); };
  for (Move move : moves) {
    add({move.cell, kNone});
    if (empty(move.cell)) {
      std::ranges::for_each(grid_.sides(move.cell), add);
    } else {
      marks_.for_sides(move.cell, add);
    }
  }
  for (int next = 0; next < cells_.size(); ++next)
    if (empty(cells_[next]))
      for (Side side : grid_.sides(cells_[next])) add_part(side.cell);
  return {cells_.begin(), cells_.end()};
}

// The only number of an empty cell, or a cell that lies in every shape of a part.
std::optional<Move> Grader::forced_move(int cell, bool& dead_end) {
  int slot = marks_.slot(cell);
  if (empty(cell)) {
    const int count = count_numbers(cell, 2, slot);
    dead_end = count == 0;
    return count == 1 && slot != slots_.other() ? std::optional(Move{cell, slot}) : std::nullopt;
  }
  dead_end = !marks_.fits(cell, slot);
  if (dead_end) return std::nullopt;
  std::vector<int> common = marks_.shape();
  while (!common.empty()) {
    const int candidate = common[0];
    if (!marks_.fits(cell, slot, candidate)) return Move{candidate, slot, cell};
    const std::vector<int>& shape = marks_.shape();
    std::erase_if(common, [&](int other) {
      return other == candidate || (!shape.empty() && std::ranges::find(shape, other) == shape.end());
    });
  }
  return std::nullopt;
}

// Whether a move is forced, for the reason that it names.
bool Grader::follows(Move move) {
  if (move.part != kNone) return !empty(move.part) && !marks_.fits(move.part, move.slot, move.cell);
  for (int slot = 0; slot < slots_.count(); ++slot)
    if (slot != move.slot && marks_.fits(move.cell, slot)) return false;
  return true;
}

bool Grader::only_exit(int cell) {
  const std::size_t before = steps_.size();
  while (marks_.lacks(cell) > 0 && list_exits(cell) == 1)
    take({kOnlyExit, {cells_[0], marks_.slot(cell), cell}});
  return steps_.size() > before;
}

// Whether an empty cell lies in an enclosed area of this size, no cell of which can join a part beside it.
bool Grader::is_shut_in(int cell, int size) {
  cells_.restart(cell);
  cells_.flood(grid_, size + 1, [&](Side side) { return empty(side.cell); });
  return cells_.size() == size && std::ranges::all_of(cells_, [&](int member) {
           return std::ranges::none_of(grid_.sides(member), [&](Side side) {
             return !empty(side.cell) && marks_.admits(member, marks_.slot(side.cell));
           });
         });
}

// Such an area of one cell is a 1. One of two cells is a 2, since two 1s may not touch.
bool Grader::lone(Technique technique, int cell, int size) {
  if (!is_shut_in(cell, size)) return false;
  take({technique, {cell, slots_.of(size)}});
  return true;
}

bool Grader::pocket(int cell) {
  cells_.restart(cell);
  return !cells_.flood(grid_, kPocketCells + 1, [&](Side side) { return empty(side.cell); }) &&
         take_forced(kPocket, cell);
}

bool Grader::tight_fit(int cell) {
  const int slot = marks_.slot(cell), size = slots_.size(slot);
  if (list_room(cell, size + 1) != size) return false;
  for (int member : cells_)
    if (empty(member)) take({kTightFit, {member, slot, cell}});
  return true;
}

// A cell that the part cannot do without lies in every way to reach its size, so among the nearest.
bool Grader::bottleneck(int cell) {
  const int slot = marks_.slot(cell);
  list_room(cell, slots_.size(slot));
  for (int candidate : cells_) {
    if (!empty(candidate) || marks_.has_room(cell, slot, candidate)) continue;
    take({kBottleneck, {candidate, slot, cell}});
    return true;
  }
  return false;
}

bool Grader::take_forced(Technique technique, int cell) {
  bool dead_end = false;
  const std::optional<Move> move = forced_move(cell, dead_end);
  if (move) take({technique, *move});
  return move.has_value();
}

// Whether a step follows from the marks as they are. A trial of shapes lists its failures anew.
bool Grader::holds(Step& step) {
  const auto [cell, slot, part] = step.move;
  switch (step.technique) {
    case kOnlyExit:
      return list_exits(part) <= 1;
    case kLoneCell:
    case kLonePair:
      return is_shut_in(cell, slots_.size(slot));
    case kTightFit:
      return list_room(part, slots_.size(slot) + 1) == slots_.size(slot);
    case kBottleneck:
      return !marks_.has_room(part, slot, cell);
    case kPocket:
    case kOnlyNumber:
    case kEveryShape:
      return follows(step.move);
    case kShapeTrial:
      return step.placed ? all_shapes_fail(part, slot, cell, step.failures)
                         : all_shapes_fail(cell, slot, kNone, step.failures);
    default:
      return replays(step.failures[0]);
  }
}

// Notes the strikes that a step needs, by lifting in turn those that it consults. If they stay lifted, the
// ones noted are enough for the step. If not, they are those that no other can stand in for.
void Grader::note_needs(Step& step, bool stay_lifted, std::vector<bool>& needed) {
  std::vector<int> consulted, spare;
  marks_.consulted = &consulted;
  holds(step);
  for (std::size_t next = 0; next < consulted.size(); ++next) {
    const int strike = consulted[next];
    if (needed[strike] || std::ranges::find(spare, strike) != spare.end()) continue;
    marks_.set_struck(strike, false);
    const std::size_t known = consulted.size();
    needed[strike] = !holds(step);
    if (!needed[strike]) spare.push_back(strike);
    if (!needed[strike] && stay_lifted) continue;
    marks_.set_struck(strike, true);
    consulted.resize(known);
  }
  marks_.consulted = nullptr;
  for (int strike : spare) marks_.set_struck(strike, true);
}

// Goes back through the steps, and drops all the strikes that later steps do not need, or just one. Returns
// whether it dropped any.
bool Grader::prune(bool all) {
  std::vector<bool> needed(grid_.size() * slots_.count());
  Path kept;
  bool dropped = false;
  for (; !steps_.empty() && (all || !dropped); steps_.pop_back(), times_.pop_back()) {
    Step& step = steps_.back();
    marks_.undo(times_.back());
    if (!step.placed) {
      const int own = marks_.strike(step.move.cell, step.move.slot);
      marks_.set_struck(own, false);
      if (!needed[own]) {
        dropped = true;
        continue;
      }
    }
    note_needs(step, all, needed);
    kept.push_back(std::move(step));
  }
  // Forwards again, so that each trial lists the shapes that are left by the strikes that stay.
  for (auto step = kept.rbegin(); step != kept.rend(); ++step) {
    if (step->technique == kShapeTrial) holds(*step);
    take(std::move(*step));
  }
  return dropped;
}

// The first round drops nearly all. It can leave two strikes of which either would do, so the rest go singly.
Path Grader::path() {
  if (std::ranges::all_of(steps_, &Step::placed)) return steps_;
  prune(true);
  while (prune(false)) continue;
  return steps_;
}

}  // namespace tilery::fillomino
