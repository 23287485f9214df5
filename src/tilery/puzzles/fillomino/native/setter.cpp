#include "setter.hpp"

#include <numeric>

#include "redraw.hpp"

namespace tilery::fillomino {
namespace {

constexpr int kFocusRadius = 7;   // bounds the work on one clue, which stays if that is not enough
constexpr int kNearRadius = 2;    // of the first, cheap look at a change
constexpr int kChainTries = 150;  // a draft that takes more assumptions seldom ends within kMostChains
// Where the solution may be redrawn, it starts with about as many cells in a hundred as published ones have
// in 1s and in large regions, and few 1s are given. A uniform one has more of both, and they need many clues.
constexpr int kOnes = 6, kLarge = 16, kGivenOnes = 4;
// The techniques of the harder grades are expected to save so many clues in a hundred cells.
constexpr int kSaved = 2;
// What a flaw weighs, against one cell that the grader leaves open.
constexpr int kUncluedRegion = 4, kSpareOne = 3, kWrongGrade = 6;
constexpr int kRemovalsCompared = 4;
// The search returns to its last sound draft after so many steps: sooner while it only looks for the grade.
constexpr int kLongDrift = 100, kShortDrift = 4;

std::ptrdiff_t count_chains(const Path& path) {
  return std::ranges::count_if(path, [](const Step& step) { return step.technique >= kShortChain; });
}

struct Draft {
  Numbers solution;
  std::vector<bool> given;  // by orbit
  int count = 0;            // of clues
  // What `judge` found.
  std::vector<int> trouble = {};  // the cells left open, those of regions that lack a clue, and spare 1s
  Path path = {};
  int flaws = 0;
  bool sound =
      false;  // whether it is a puzzle of at most the grade, with clues in the regions that need them
};

struct Goal {
  Grade limit;
  bool exactly;  // whether a lower grade will not do
  int aim;
  bool final;  // if not, any number of clues will do
};

class Setter {
 public:
  Setter(const Grid& grid, const Request& request, std::uint64_t seed, Clock& clock)
      : grid_(grid),
        request_(request),
        clock_(clock),
        random_(seed),
        redrawer_(grid, request.sizes, random_),
        orbit_of_(grid.size(), kNone),
        cells_(grid.size()) {
    for (int orbit = 0; orbit < std::ssize(request.orbits); ++orbit)
      for (int cell : request.orbits[orbit]) orbit_of_[cell] = orbit;
  }

  Attempt run(const Numbers& solution) {
    Draft draft{solution, std::vector<bool>(request_.orbits.size())};
    for (int orbit = 0; orbit < std::ssize(request_.orbits); ++orbit) toggle(draft, orbit);
    if (redraws()) shape(draft.solution);
    // Medium techniques cost a tenth of hard ones, so most of the way down is searched with them.
    if (request_.grade.value_or(kExpert) > kMedium) {
      const int aim = request_.aim + share(kSaved);
      search(draft, {kMedium, false, aim, false});
      if (best_) draft = *std::exchange(best_, std::nullopt);
    }
    search(draft, {request_.grade.value_or(kExpert), request_.grade.has_value(), request_.aim, true});
    if (!best_) return {std::nullopt, fewest_};
    return {Puzzle{clues_of(*best_), best_->solution, best_->path}, fewest_};
  }

 private:
  bool redraws() const { return !request_.sizes.empty(); }

  // The large sizes are the upper third of those allowed.
  bool is_large(int size) const { return size > request_.sizes[(2 * request_.sizes.size() - 1) / 3]; }
  int share(int percent) const { return grid_.area() * percent / 100; }

  void shape(Numbers& solution) {
    redrawer_.thin_out(solution, share(kOnes + kLarge),
                       [&](int size) { return size == 1 || is_large(size); });
    redrawer_.thin_out(solution, share(kOnes), [](int size) { return size == 1; });
  }

  // Large regions are the likeliest to keep the rules, so they would creep back unless held down.
  bool redraw(Draft& draft, int cell) {
    auto large = [&] {
      return std::ranges::count_if(draft.solution, [&](int size) { return is_large(size); });
    };
    const auto most = std::max<std::ptrdiff_t>(large(), share(kLarge));
    return redrawer_.redraw(draft.solution, cell) && large() <= most;
  }

  void search(Draft& draft, Goal goal) {
    goal_ = goal;
    done_ = false;
    judge(draft);
    std::optional<Draft> haven;  // the last sound draft
    if (draft.sound) haven = draft;
    if (!request_.fixed_places && !done_) {
      dig(draft);
      judge(draft);
    }
    // The effort counts from here, so that a large board has some left.
    const std::int64_t start = clock_.ticks();
    const bool can_change = redraws() || !request_.fixed_places;
    int adrift = 0;
    while (can_change && !done_ && clock_.ticks() - start < request_.effort) {
      if (draft.sound) {
        haven = draft;
        adrift = 0;
        // Until the grade has been met, going lower would mostly lose time.
        const bool lower =
            draft.count > goal_.aim && (best_ || !allows(draft.count) || random_.chance(1, 100));
        if (lower && thin(draft)) continue;
      } else if (haven && adrift > (best_ || !allows(haven->count) ? kLongDrift : kShortDrift)) {
        draft = *haven;
      }
      adrift += vary(draft);
    }
  }

  bool allows(int count) const { return !goal_.final || request_.allowed[count]; }
  int size_of(int orbit) const { return static_cast<int>(request_.orbits[orbit].size()); }

  void toggle(Draft& draft, int orbit) const {
    draft.given[orbit].flip();
    draft.count += draft.given[orbit] ? size_of(orbit) : -size_of(orbit);
  }

  bool is_given(const Draft& draft, int cell) const {
    return orbit_of_[cell] != kNone && draft.given[orbit_of_[cell]];
  }

  Numbers clues_of(const Draft& draft) const {
    Numbers clues = draft.solution;
    for (int cell : grid_.cells())
      if (!is_given(draft, cell)) clues[cell] = kBlank;
    return clues;
  }

  bool region_has_clue(const Draft& draft, int cell) {
    const Numbers& solution = draft.solution;
    cells_.restart(cell);
    cells_.flood(grid_, solution[cell], [&](Side side) { return solution[side.cell] == solution[cell]; });
    return std::ranges::any_of(cells_, [&](int member) { return is_given(draft, member); });
  }

  // The full grid has one solution, and each removal keeps it so: a second solution would have to differ in
  // the cells just emptied, or it would have fitted the clues before. So only those cells need deducing.
  void dig(Draft& draft) {
    const Slots slots(draft.solution, grid_.area());
    Grader grader(grid_, slots, draft.solution, clock_);
    std::ptrdiff_t chains_left = goal_.limit == kExpert ? kMostChains : 0;
    for (int orbit : middles_first(draft.solution)) {
      if (!draft.given[orbit] || draft.count - size_of(orbit) < goal_.aim) continue;
      const std::vector<int>& cells = request_.orbits[orbit];
      toggle(draft, orbit);
      bool spare = !request_.clue_every_region ||
                   std::ranges::all_of(cells, [&](int cell) { return region_has_clue(draft, cell); });
      spare = spare && holds_nearby(grader, draft, cells);
      if (spare) {
        grader.start(clues_of(draft));
        grader.ration_chains(chains_left > 0 ? kChainTries : 0);
        spare = grader.deduce(kLastOfGrade[goal_.limit], surroundings(cells, kFocusRadius), cells);
      }
      if (const auto chains = spare && chains_left > 0 ? count_chains(grader.path()) : 0;
          chains > chains_left) {
        spare = false;
      } else {
        chains_left -= chains;
      }
      if (!spare) toggle(draft, orbit);
    }
  }

  // A clue at the tip of a region pins down more than one in its middle, so the middles should go first.
  std::vector<int> middles_first(const Numbers& solution) {
    std::vector<int> orbits(request_.orbits.size());
    std::iota(orbits.begin(), orbits.end(), 0);
    random_.shuffle(orbits);
    std::ranges::stable_sort(orbits, std::greater{}, [&](int orbit) {
      int open_edges = 0;
      for (int cell : request_.orbits[orbit])
        for (Side side : grid_.sides(cell)) open_edges += solution[side.cell] == solution[cell];
      return open_edges;
    });
    return orbits;
  }

  const CellSet& surroundings(const std::vector<int>& centres, int radius) {
    cells_.clear();
    for (int cell : centres) cells_.add(cell);
    for (int next = 0; radius-- > 0;)
      for (const int ring_end = cells_.size(); next < ring_end; ++next)
        for (Side side : grid_.sides(cells_[next])) cells_.add(side.cell);
    return cells_;
  }

  // Nearly every change lets a few regions near it be drawn in two ways. That shows at little cost when the
  // rest of the solution is given.
  bool holds_nearby(Grader& grader, const Draft& draft, const std::vector<int>& changed) {
    Numbers clues = draft.solution;
    for (int cell : surroundings(changed, kNearRadius))
      if (!is_given(draft, cell)) clues[cell] = kBlank;
    grader.start(clues);
    grader.ration_chains(kChainTries);
    return grader.deduce(kLastOfGrade[goal_.limit], surroundings(changed, kNearRadius + 1), cells_);
  }

  bool holds_nearby(const Draft& draft, const Draft& before) {
    std::vector<int> changed;
    for (int cell : grid_.cells()) {
      clock_.tick();
      if (draft.solution[cell] != before.solution[cell] || is_given(draft, cell) < is_given(before, cell))
        changed.push_back(cell);
    }
    const Slots slots(draft.solution, grid_.area());
    Grader grader(grid_, slots, draft.solution, clock_);
    return holds_nearby(grader, draft, changed);
  }

  // Grades a draft from its clues alone, just as a solver's copy is graded, and keeps it if it is the best.
  void judge(Draft& draft) {
    const Numbers clues = clues_of(draft);
    const Slots slots(draft.solution, grid_.area());
    Grader grader(grid_, slots, draft.solution, clock_);
    grader.start(clues);
    grader.ration_chains(std::max(kChainTries, share(kChainTries)));
    auto open = [&](int cell) { return grader.empty(cell); };
    const bool finished = grader.deduce(kLastOfGrade[goal_.limit], grid_.cells(), grid_.cells());
    std::vector<int>& trouble = draft.trouble;
    trouble.clear();
    std::ranges::copy_if(grid_.cells(), std::back_inserter(trouble), open);
    draft.flaws = static_cast<int>(trouble.size());
    for (int cell : grid_.cells()) {
      clock_.tick();
      if (!request_.clue_every_region || region_has_clue(draft, cell)) continue;
      trouble.push_back(cell);
      if (cell == std::ranges::min(cells_)) draft.flaws += kUncluedRegion;
    }
    const Path& path = draft.path = finished && draft.flaws == 0 ? grader.path() : Path();
    const auto chains = count_chains(path);
    if (chains > kMostChains) draft.flaws += static_cast<int>(chains);
    draft.sound = draft.flaws == 0;
    const bool graded = draft.sound && (!goal_.exactly || grade_of(path) == goal_.limit);
    if (goal_.exactly && !graded) {
      // Each step of the grade below is a sign that one of the grade itself is near.
      auto nearly = [&](const Step& step) { return kLabels[step.technique].grade + 1 == goal_.limit; };
      draft.flaws += std::max(1, kWrongGrade - static_cast<int>(std::ranges::count_if(path, nearly)));
    }

    const int spare_ones =
        redraws() ? static_cast<int>(std::ranges::count(clues, 1)) - most_given_ones(draft) : 0;
    if (spare_ones > 0) {
      draft.flaws += kSpareOne * spare_ones;
      std::ranges::copy_if(grid_.cells(), std::back_inserter(trouble),
                           [&](int cell) { return clues[cell] == 1; });
    }
    if (!graded) return;
    if (goal_.final && (fewest_ < 0 || draft.count < fewest_)) fewest_ = draft.count;
    const std::pair score{std::max(draft.count, goal_.aim), std::max(spare_ones, 0)};
    if (!allows(draft.count) || (best_ && score >= best_score_)) return;
    best_ = draft;
    best_score_ = score;
    done_ = score == std::pair{goal_.aim, 0};
  }

  // The more clues are asked for, the more of them may be 1s.
  int most_given_ones(const Draft& draft) const { return std::max({1, share(kGivenOnes), draft.count / 9}); }

  // One step of the search. A worse draft is taken at times, or the search would stay in the first hollow.
  // Returns whether the change was worth judging.
  bool vary(Draft& draft) {
    Draft next = draft;
    const bool anywhere = draft.trouble.empty() || random_.chance(1, 8);
    int cell = random_.pick(anywhere ? grid_.cells() : draft.trouble);
    clock_.tick();
    const bool redrawing = redraws() && (request_.fixed_places || random_.chance(2, 3));
    if (!(redrawing ? redraw(next, cell) : move_clue(next, cell))) return false;
    if (!holds_nearby(next, draft)) return false;
    judge(next);
    bool accepted = true;
    for (int worse = next.flaws - draft.flaws; accepted && worse > 0; --worse)
      accepted = random_.chance(1, 2);
    if (accepted) draft = std::move(next);
    return true;
  }

  // Takes away the clue that is missed least, of a few.
  bool thin(Draft& draft) {
    std::optional<Draft> least;
    for (int tries = 0; tries < kRemovalsCompared && !done_ && !(least && least->sound); ++tries) {
      const int orbit = pick_given(
          draft, [&](int size) { return draft.count - size >= goal_.aim || allows(draft.count - size); });
      if (orbit == kNone) break;
      Draft next = draft;
      toggle(next, orbit);
      judge(next);
      if (!least || next.flaws < least->flaws) least = std::move(next);
    }
    if (least) draft = std::move(*least);
    return least.has_value();
  }

  // Gives `cell` in place of another clue, or another cell in place of it. Orbits differ in size, so a move
  // may change the count, though never away from the aim.
  bool move_clue(Draft& draft, int cell) {
    const int gained = orbit_of_[is_given(draft, cell) ? random_.pick(grid_.cells()) : cell];
    if (draft.given[gained]) return false;
    const int lost = is_given(draft, cell) ? orbit_of_[cell] : pick_given(draft, [](int) { return true; });
    const int before = draft.count;
    toggle(draft, gained);
    if (lost != kNone && draft.count > goal_.aim) toggle(draft, lost);
    return draft.count >= std::min(before, goal_.aim) && draft.count <= std::max(before, goal_.aim + 3);
  }

  template <class Suits>
  int pick_given(const Draft& draft, Suits&& suits) {
    std::vector<int> orbits;
    for (int orbit = 0; orbit < std::ssize(request_.orbits); ++orbit)
      if (draft.given[orbit] && suits(size_of(orbit))) orbits.push_back(orbit);
    return orbits.empty() ? kNone : random_.pick(orbits);
  }

  const Grid& grid_;
  const Request& request_;
  Clock& clock_;
  Goal goal_{};
  Random random_;
  Redrawer redrawer_;
  std::vector<int> orbit_of_;
  CellSet cells_;
  std::optional<Draft> best_;
  std::pair<int, int> best_score_;
  int fewest_ = -1;
  bool done_ = false;
};

}  // namespace

Attempt set_puzzle(const Grid& grid, const Numbers& solution, const Request& request, std::uint64_t seed,
                   Clock& clock) {
  return Setter(grid, request, seed, clock).run(solution);
}

}  // namespace tilery::fillomino
