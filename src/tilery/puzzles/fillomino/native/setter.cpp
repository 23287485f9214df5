#include "setter.hpp"

#include <numeric>

#include "redraw.hpp"
#include "solver.hpp"

namespace tilery::fillomino {
namespace {

constexpr int kFocusRadius = 7;   // bounds the work on one clue, which stays if that is not enough
constexpr int kNearRadius = 2;    // of the first, cheap look at a change
constexpr int kChainTries = 150;  // a draft that takes more assumptions seldom ends within kMostChains
// Where the solution may be redrawn, it starts with about as many cells in a hundred as published ones have
// in 1s and in large regions, and few 1s are given. A uniform one has more of both, and they need many clues.
constexpr int kOnes = 6, kLarge = 16, kGivenOnes = 4;
// Published puzzles have a region with no clue for about so many blank cells.
constexpr int kBlanksPerUnclued = 16;
// The techniques of the harder grades are expected to save so many clues in a hundred cells.
constexpr int kSaved = 2;
constexpr int kFewestClues = 20;   // in a hundred cells, that the search has any hope of
constexpr int kLargestLeap = 400;  // the cells of a board on which the search may go straight to its aim
// What a flaw weighs, against one cell that the grader leaves open.
constexpr int kUncluedRegion = 4, kBlemish = 3, kWrongGrade = 6;
constexpr int kRemovalsCompared = 4;
constexpr int kMostEfforts = 8;  // A search that keeps gaining may take so many times its effort.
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
        redrawer_(grid, request.sizes, request.values, random_),
        orbit_of_(grid.size(), kNone),
        cells_(grid.size()),
        allows_more_(std::find(request.allowed.begin() + request.aim + 1, request.allowed.end(), true) !=
                     request.allowed.end()) {
    for (int orbit = 0; orbit < std::ssize(request.orbits); ++orbit)
      for (int cell : request.orbits[orbit]) orbit_of_[cell] = orbit;
  }

  Attempt run(const Numbers& solution) {
    Draft draft{solution, std::vector<bool>(request_.orbits.size())};
    for (int orbit = 0; orbit < std::ssize(request_.orbits); ++orbit) toggle(draft, orbit);
    if (redraws()) shape(draft.solution);
    if (!redrawer_.wrong_values(draft.solution).empty()) return {std::nullopt, fewest_};
    // Medium techniques cost a tenth of hard ones, so most of the way down is searched with them.
    if (request_.grade.value_or(kExpert) > kMedium) {
      const int aim = request_.aim + (must_reach_aim() ? 0 : share(kSaved));
      search(draft, {kMedium, false, aim, false});
      if (best_) draft = *std::exchange(best_, std::nullopt);
    }
    search(draft, {request_.grade.value_or(kExpert), request_.grade.has_value(), request_.aim, true});
    if (!best_) return {std::nullopt, fewest_};
    return {Puzzle{clues_of(*best_), best_->solution, best_->path}, fewest_};
  }

 private:
  bool redraws() const { return !request_.sizes.empty(); }

  // Whether no puzzle with more clues than the aim will do. It is then faster to go there at once, and to
  // mend the draft, than to keep it sound on the way. For an aim that is hopeless, the slow way is still of
  // use, since it shows how few clues can be had. On a large board, the way there is itself too long.
  bool must_reach_aim() const {
    const bool within_reach = request_.aim >= share(kFewestClues) && grid_.area() <= kLargestLeap;
    return redraws() && !allows_more_ && (request_.fixed_places || within_reach);
  }

  // The large sizes are the upper third of those allowed.
  bool is_large(int size) const { return size > request_.sizes[(2 * request_.sizes.size() - 1) / 3]; }
  int share(int percent) const { return grid_.area() * percent / 100; }

  void shape(Numbers& solution) {
    redrawer_.thin_out(solution, share(kOnes + kLarge),
                       [&](int size) { return size == 1 || is_large(size); });
    redrawer_.thin_out(solution, share(kOnes), [](int size) { return size == 1; });
    redrawer_.meet_values(solution, clock_);
    if (!redrawer_.wrong_values(solution).empty()) solve_values(solution);
  }

  // Many values leave so few solutions that only the solver finds one. It knows no limit to the sizes.
  void solve_values(Numbers& solution) {
    Numbers clues = solution;
    for (int cell : grid_.cells()) clues[cell] = request_.values[cell];
    const Slots slots(clues, grid_.area());
    Solver solver(grid_, slots, clues, clock_);
    if (!solver.next()) return;
    const Numbers found = solver.solution();
    auto is_allowed = [&](int cell) { return std::ranges::binary_search(request_.sizes, found[cell]); };
    if (std::ranges::all_of(grid_.cells(), is_allowed)) solution = found;
  }

  // Large regions are the likeliest to keep the rules, so they would creep back unless held down.
  bool redraw(Draft& draft, int cell) {
    auto large = [&] {
      return std::ranges::count_if(draft.solution, [&](int size) { return is_large(size); });
    };
    const auto most = std::max<std::ptrdiff_t>(large(), share(kLarge));
    return redrawer_.redraw(draft.solution, cell) && large() <= most &&
           redrawer_.wrong_values(draft.solution).empty();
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
      while (must_reach_aim() && draft.count > goal_.aim && thin(draft)) haven.reset();
    }
    // The effort counts from here, so that a large board has some left.
    std::int64_t end = clock_.ticks() + request_.effort;
    const std::int64_t last_end = clock_.ticks() + kMostEfforts * request_.effort;
    const bool can_change = redraws() || !request_.fixed_places;
    int adrift = 0, least_flaws = draft.flaws;
    while (can_change && !done_ && clock_.ticks() < end) {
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
      // Few clues take a long descent, so it goes on for as long as it gains.
      if (must_reach_aim() && !best_ && draft.flaws < least_flaws)
        least_flaws = draft.flaws, end = std::min(clock_.ticks() + request_.effort, last_end);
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
      spare = spare && open_nearby(grader, draft, cells) == 0;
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
  // rest of the solution is given. Returns the number of cells that the grader then leaves open.
  std::ptrdiff_t open_nearby(Grader& grader, const Draft& draft, const std::vector<int>& changed) {
    Numbers clues = draft.solution;
    for (int cell : surroundings(changed, kNearRadius))
      if (!is_given(draft, cell)) clues[cell] = kBlank;
    grader.start(clues);
    grader.ration_chains(kChainTries);
    grader.deduce(kLastOfGrade[goal_.limit], surroundings(changed, kNearRadius + 1), cells_);
    return std::ranges::count_if(cells_, [&](int cell) { return grader.empty(cell); });
  }

  // Whether a change leaves no more cells open near it than before. Where clues are far apart, no single
  // change could settle them all.
  bool holds_nearby(const Draft& draft, const Draft& before) {
    std::vector<int> changed;
    for (int cell : grid_.cells()) {
      clock_.tick();
      if (draft.solution[cell] != before.solution[cell] || is_given(draft, cell) < is_given(before, cell))
        changed.push_back(cell);
    }
    auto open = [&](const Draft& each) {
      const Slots slots(each.solution, grid_.area());
      Grader grader(grid_, slots, each.solution, clock_);
      return open_nearby(grader, each, changed);
    };
    const auto after = open(draft);
    return after == 0 || (!before.sound && after <= open(before));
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
    int unclued = 0;
    for (int cell : grid_.cells()) {
      clock_.tick();
      if (is_given(draft, cell) || region_has_clue(draft, cell)) continue;
      unclued += cell == std::ranges::min(cells_);
      if (request_.clue_every_region) trouble.push_back(cell);
    }
    if (request_.clue_every_region) draft.flaws += kUncluedRegion * unclued;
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

    const int blemishes = redraws() ? note_spare_ones(draft, clues) + lacking_unclued(draft, unclued) : 0;
    draft.flaws += kBlemish * blemishes;
    if (!graded) return;
    if (goal_.final && !must_reach_aim() && (fewest_ < 0 || draft.count < fewest_)) fewest_ = draft.count;
    const std::pair score{std::max(draft.count, goal_.aim), blemishes};
    if (!allows(draft.count) || (best_ && score >= best_score_)) return;
    best_ = draft;
    best_score_ = score;
    done_ = score == std::pair{goal_.aim, 0};
  }

  // Counts the given 1s that are too many. The more clues are asked for, the more of them may be 1s.
  int note_spare_ones(Draft& draft, const Numbers& clues) const {
    const int most = std::max({1, share(kGivenOnes), draft.count / 9});
    const int spare = static_cast<int>(std::ranges::count(clues, 1)) - most;
    if (spare <= 0) return 0;
    std::ranges::copy_if(grid_.cells(), std::back_inserter(draft.trouble),
                         [&](int cell) { return clues[cell] == 1; });
    return spare;
  }

  // How many more regions should have no clue.
  int lacking_unclued(const Draft& draft, int unclued) const {
    const int wanted = (grid_.area() - std::max(draft.count, goal_.aim)) / kBlanksPerUnclued;
    return request_.clue_every_region ? 0 : std::max(wanted - unclued, 0);
  }

  // One step of the search. A worse draft is taken at times, or the search would stay in the first hollow.
  // Returns whether the change was worth judging.
  bool vary(Draft& draft) {
    Draft next = draft;
    const bool anywhere = draft.trouble.empty() || random_.chance(1, 8);
    int cell = random_.pick(anywhere ? grid_.cells() : draft.trouble);
    clock_.tick();
    const bool redrawing =
        redraws() && (request_.fixed_places || random_.chance(must_reach_aim() ? 11 : 8, 12));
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
  const bool allows_more_;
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
