// The techniques that try something out and find that it leads to a dead end.
#include "grader.hpp"

namespace tilery::fillomino {
namespace {

constexpr int kFewNumbers = 3;  // "crowding" tries every number of a cell that has at most so many left
constexpr int kFewShapes = 2;   // "shape trial" goes through at most so many
// A chain has at most kLongMoves forced moves. The search makes more, since many turn out not to matter.
constexpr int kShortMoves = 3, kLongMoves = 8, kExploredMoves = 24;

}  // namespace

// Strikes the first number that fails in an empty cell. Short of a chain, only the numbers that catch the
// eye are tried: those of the neighbours, or all if they are few.
bool Grader::try_numbers(Technique technique, int cell) {
  int last = kNone;
  const bool all = technique >= kShortChain || count_numbers(cell, kFewNumbers + 1, last) <= kFewNumbers;
  for (int slot = 0; slot < slots_.other(); ++slot) {
    if (slot == slots_.of(solution_[cell]) || !(all || marks_.touches(cell, slot))) continue;
    if (!marks_.fits(cell, slot)) continue;
    const Move move{cell, slot};
    std::vector<Failure> failures;
    if (technique == kCrowding     ? fails_at_once({move}, failures)
        : technique == kShapeTrial ? all_shapes_fail(cell, slot, kNone, failures)
        : technique == kShortChain ? chain_fails(move, kShortMoves, failures)
                                   : chain_fails(move, kExploredMoves, failures)) {
      take({technique, move, false, std::move(failures)});
      return true;
    }
  }
  return false;
}

// Gives a part a cell beside it, if all its shapes without that cell fail.
bool Grader::try_exits(int cell) {
  const int slot = marks_.slot(cell);
  list_exits(cell);
  for (int exit : std::vector(cells_.begin(), cells_.end())) {
    std::vector<Failure> failures;
    if (solution_[exit] != solution_[cell] || !all_shapes_fail(cell, slot, exit, failures)) continue;
    take({failures.empty() ? kEveryShape : kShapeTrial, {exit, slot, cell}, true, std::move(failures)});
    return true;
  }
  return false;
}

bool Grader::fails_at_once(std::vector<Move> moves, std::vector<Failure>& failures) {
  const std::size_t before = marks_.now();
  for (Move move : moves) marks_.fill(move.cell, move.slot);
  const std::vector<int> near = surroundings(std::span(moves).first(1));  // the moves make one part
  const auto dead_end = std::ranges::find_if(near, [&](int cell) { return is_dead_end(cell); });
  marks_.undo(before);
  if (dead_end == near.end()) return false;
  failures.push_back({std::move(moves), *dead_end});
  return true;
}

// `failures` changes only if they all do.
bool Grader::all_shapes_fail(int cell, int slot, int without, std::vector<Failure>& failures) {
  std::vector<std::vector<int>> shapes;
  if (!marks_.list_shapes(cell, slot, without, kFewShapes, shapes)) return false;
  std::vector<Failure> found;
  for (const std::vector<int>& shape : shapes) {
    std::vector<Move> moves;
    for (int member : shape) moves.push_back({member, slot});
    if (!fails_at_once(std::move(moves), found)) return false;
  }
  failures = std::move(found);
  return true;
}

// Follows the forced moves outwards from an assumption. At a dead end, drops those that play no part in it.
bool Grader::chain_fails(Move assumed, int most_moves, std::vector<Failure>& failures) {
  const std::size_t before = marks_.now();
  --chain_tries_;
  Failure chain{{assumed}, kNone};
  marks_.fill(assumed.cell, assumed.slot);
  for (std::size_t next = 0; chain.dead_end == kNone && next < chain.moves.size(); ++next) {
    for (int cell : surroundings(std::span(chain.moves).subspan(next, 1))) {
      bool dead_end = false;
      const std::optional<Move> move = forced_move(cell, dead_end);
      if (dead_end) {
        chain.dead_end = cell;
        break;
      }
      if (!move || std::ssize(chain.moves) > most_moves) continue;
      marks_.fill(move->cell, move->slot);
      chain.moves.push_back(*move);
    }
  }
  marks_.undo(before);
  if (chain.dead_end == kNone) return false;
  for (std::size_t place = chain.moves.size() - 1; place > 0; --place) {
    Failure shorter = chain;
    shorter.moves.erase(shorter.moves.begin() + place);
    if (replays(shorter)) chain = std::move(shorter);
  }
  if (std::ssize(chain.moves) - 1 > kLongMoves) return false;
  failures.push_back(std::move(chain));
  return true;
}

// Whether each move after the first is forced, and they lead to the dead end.
bool Grader::replays(const Failure& chain) {
  const std::size_t before = marks_.now();
  const bool forced = std::ranges::all_of(chain.moves, [&](const Move& move) {
    if (marks_.overfills(move.cell, move.slot) || (&move != &chain.moves[0] && !follows(move))) return false;
    marks_.fill(move.cell, move.slot);
    return true;
  });
  const bool fails = forced && is_dead_end(chain.dead_end);
  marks_.undo(before);
  return fails;
}

}  // namespace tilery::fillomino
