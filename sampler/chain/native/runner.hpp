// One run of the chain: a first tiling, and then a fixed schedule of moves.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "choices.hpp"
#include "detour.hpp"
#include "first_tiling.hpp"
#include "redraw.hpp"
#include "relay.hpp"

namespace tilery::chain {

// _chain.pyi describes these three.
enum class Kind { relay, scatter, window, detour };
enum class Site { anywhere, axes, givens, two_places };
struct Move {
  Kind kind;
  int limit, reach, count;
  Site site;
  std::vector<int> penalties;
};

struct Schedule {
  std::vector<std::pair<Move, std::int64_t>> attempts;  // how often the whole run attempts each move
  std::int64_t sweeps;
};

class Runner {
 public:
  explicit Runner(const Family& family)
      : tiling(family),
        family_(family),
        relay_(family, tiling),
        redraw_(family, tiling),
        detour_(family, tiling) {}

  template <class Choices>
  void attempt(const Move& move, Choices& choices) {
    if (move.kind == Kind::relay) return relay_.attempt(choices, move.limit, move.count);
    if (move.kind == Kind::window) return redraw_.window(choices, move.reach, move.limit);
    const auto& origins = move.site == Site::axes     ? family_.axes
                          : move.site == Site::givens ? family_.given_cells
                                                      : family_.cells;
    if (origins.empty()) return;
    const int origin = choices.pick(origins);
    Area area{{family_.around(origin, move.reach)}, 1};
    if (move.site == Site::two_places)
      area.rectangles[area.count++] = family_.around(choices.pick(origins), move.reach);
    if (move.kind == Kind::scatter)
      return redraw_.scattered(choices, origin, move.count - 1, area, move.limit);
    detour_.attempt(choices, area, move.penalties, move.count, move.limit);
  }

  void run(const Schedule& schedule, RandomChoices& choices) {
    follow(schedule, choices, [](std::int64_t) { return true; });
  }

  // Looks for any tiling of the family. `annealing` is the schedule that brings its walls into their range.
  bool find_first(std::int64_t patience, const Schedule& annealing, Bias bias, RandomChoices& choices) {
    return FirstTiling(family_, tiling, bias, choices).search(patience) && anneal(annealing, choices);
  }

  Tiling tiling;

 private:
  // The attempts are spread evenly over the sweeps. Their order and number are fixed beforehand: stopping
  // after so much work, or so many changes, would favour some tilings. Only annealing ends early, when
  // `proceed(sweep)` says no before an attempt.
  template <class Proceed>
  void follow(const Schedule& schedule, RandomChoices& choices, Proceed&& proceed) {
    std::vector<std::int64_t> due(schedule.attempts.size(), 0);
    for (std::int64_t sweep = 0; sweep < schedule.sweeps && !choices.stopped(); ++sweep) {
      for (std::size_t index = 0; index < due.size(); ++index) {
        const auto& [move, attempts] = schedule.attempts[index];
        for (due[index] += attempts; due[index] >= schedule.sweeps; due[index] -= schedule.sweeps) {
          if (choices.stopped() || !proceed(sweep)) return;
          attempt(move, choices);
        }
      }
    }
  }

  // Runs the chain with a wider range of walls, which shrinks to the true one in the first half of the
  // schedule, though never past the tiling itself. Shrinking slowly lets the regions settle on the way.
  bool anneal(const Schedule& schedule, RandomChoices& choices) {
    const auto distance = [&] { return family_.walls.distance(tiling.walls()); };
    const std::int64_t widest = distance() + 2 * family_.symmetry.order;
    follow(schedule, choices, [&](std::int64_t sweep) {
      const std::int64_t planned = widest - 2 * widest * sweep / schedule.sweeps;
      tiling.leeway = static_cast<int>(std::max<std::int64_t>(distance(), planned));
      return distance() > 0;
    });
    tiling.leeway = 0;
    return distance() == 0;
  }

  const Family& family_;
  Relay relay_;
  Redraw redraw_;
  Detour detour_;
};

}  // namespace tilery::chain
