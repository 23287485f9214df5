// A solver that reasons as people do, by the easiest technique that makes progress, and keeps its path.
//
// Every step is sound under the real rules, so finishing a puzzle also proves that it has one solution.
#pragma once

#include <array>
#include <optional>

#include "marks.hpp"

namespace tilery::fillomino {

enum Grade { kEasy, kMedium, kHard, kExpert };

// In the order in which they are tried. Short chains come before long ones, under one name.
enum Technique {
  kOnlyExit,
  kLoneCell,
  kLonePair,
  kPocket,
  kTightFit,
  kBottleneck,
  kOnlyNumber,
  kEveryShape,
  kCrowding,
  kShapeTrial,
  kShortChain,
  kLongChain,
  kTechniques
};

struct Label {
  const char* name;
  Grade grade;
};
constexpr std::array<Label, kTechniques> kLabels{{{"only exit", kEasy},
                                                  {"lone cell", kEasy},
                                                  {"lone pair", kEasy},
                                                  {"pocket", kEasy},
                                                  {"tight fit", kEasy},
                                                  {"bottleneck", kMedium},
                                                  {"only number", kMedium},
                                                  {"every shape", kMedium},
                                                  {"crowding", kHard},
                                                  {"shape trial", kHard},
                                                  {"what if", kExpert},
                                                  {"what if", kExpert}}};

// The last technique of each grade. Long chains are left out, since they are for puzzles made elsewhere.
inline constexpr std::array kLastOfGrade{kTightFit, kEveryShape, kShapeTrial, kShortChain};

// A number in a cell. If a part needs the cell, `part` is one of its cells.
struct Move {
  int cell, slot, part = kNone;
};

// Moves after which `dead_end` is an empty cell that no number fits, or lies in a part that has no shape.
struct Failure {
  std::vector<Move> moves;
  int dead_end;
};

// One deduction: the move is made, or else its number is struck from its cell.
struct Step {
  Technique technique;
  Move move;
  bool placed = true;
  std::vector<Failure> failures = {};  // of all the alternatives, for the techniques that try them
};
using Path = std::vector<Step>;

Grade grade_of(const Path& path);

class Grader {
 public:
  // `solution` is one that the clues allow. It only saves trying assumptions that cannot be refuted.
  Grader(const Grid& grid, const Slots& slots, const Numbers& solution, Clock& clock);

  void start(const Numbers& clues);
  // Goes on until `goal` is filled, and says whether it is. It uses no technique after `limit`, and looks
  // only at `focus`.
  bool deduce(Technique limit, std::span<const int> focus, std::span<const int> goal);
  // Tries only so many more chains. A path that is found all the same is the one found without this.
  void ration_chains(int tries) { chain_tries_ = tries; }
  bool empty(int cell) const { return marks_.empty(cell); }
  // The steps so far, without the strikes that no placed number depends on.
  Path path();

 private:
  bool apply(Technique technique, int cell);
  void take(Step step);
  void follow_up(Technique technique, int cell, const std::vector<int>& unsettled);
  bool holds(Step& step);
  void note_needs(Step& step, bool stay_lifted, std::vector<bool>& needed);
  bool prune(bool all);

  // Questions.
  int count_numbers(int cell, int enough, int& last);
  bool is_dead_end(int cell);
  int list_exits(int cell);
  int list_room(int cell, int most);
  std::vector<int> surroundings(std::span<const Move> moves);
  std::optional<Move> forced_move(int cell, bool& dead_end);
  bool is_shut_in(int cell, int size);
  bool follows(Move move);

  // Techniques that look. Each returns whether it took a step.
  bool only_exit(int cell);
  bool lone(Technique technique, int cell, int size);
  bool pocket(int cell);
  bool tight_fit(int cell);
  bool bottleneck(int cell);
  bool take_forced(Technique technique, int cell);

  // Techniques that try something out; see trials.cpp.
  bool try_numbers(Technique technique, int cell);
  bool try_exits(int cell);
  bool fails_at_once(std::vector<Move> moves, std::vector<Failure>& failures);
  bool all_shapes_fail(int cell, int slot, int without, std::vector<Failure>& failures);
  bool chain_fails(Move assumed, int most_moves, std::vector<Failure>& failures);
  bool replays(const Failure& chain);

  const Grid& grid_;
  const Slots& slots_;
  const Numbers& solution_;
  Marks marks_;
  std::int64_t chain_tries_ = INT64_MAX;
  Path steps_;
  std::vector<std::size_t> times_;  // `marks_.now()` before each step
  CellSet cells_, parts_;           // scratch
};

}  // namespace tilery::fillomino
