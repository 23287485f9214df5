#include "search.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace tilery::fillomino {
namespace {

constexpr int kRestartUnit = 100;
constexpr double kDecay = 0.95;
enum Mark : std::uint8_t { kUnmarked, kImplied, kNotImplied };

// Luby's sequence 1, 1, 2, 1, 1, 2, 4, ..., from index 1.
std::uint64_t luby(std::uint64_t index) {
  while (!std::has_single_bit(index + 1)) index -= std::bit_floor(index) - 1;
  return (index + 1) / 2;
}

}  // namespace

Search::Search(int variables, Clock& clock)
    : clock_(clock),
      holds_(2 * variables),
      marks_(variables),
      preferred_(variables),
      causes_(variables),
      watches_(2 * variables),
      place_(variables, -1),
      activity_(variables) {
  for (int variable = 0; variable < variables; ++variable) {
    preferred_[variable] = 2 * variable;
    activity_[variable] = 1e-9 * (variables - variable);  // until there are conflicts, decide in order
    enqueue(variable);
  }
}

void Search::require(std::vector<Literal> clause) {
  backtrack(0);
  if (std::ranges::any_of(clause, [&](Literal literal) { return holds(literal); })) return;
  std::erase_if(clause, [&](Literal literal) { return fails(literal); });
  if (clause.empty()) {
    exhausted_ = true;
  } else if (clause.size() == 1) {
    assign(clause[0], {});
  } else {
    attach(std::move(clause), 0);
  }
}

bool Search::next() {
  if (found_) exclude_found();
  std::uint64_t restarts = 1;
  std::int64_t next_restart = conflicts_ + kRestartUnit;
  while (!exhausted_) {
    clock_.tick();
    if (propagate()) {
      if (conflicts_ >= next_restart) {
        backtrack(0);
        if (conflicts_ >= next_forget_) forget();
        next_restart = conflicts_ + kRestartUnit * luby(++restarts);
      }
      if (decide()) continue;
      found_ = on_complete();
      if (found_) return true;
    }
    on_conflict();
    exhausted_ = !learn();
  }
  return false;
}

// The decisions forced everything else, so forbidding them together forbids just this assignment.
void Search::exclude_found() {
  std::vector<Literal> clause;
  for (const Level& level : levels_) clause.push_back(negation(trail_[level.trail]));
  std::ranges::reverse(clause);
  require(std::move(clause));
  found_ = false;
}

bool Search::imply(Literal literal, std::span<const Literal> failed) {
  if (holds(literal)) return true;
  if (fails(literal)) {
    conflict(failed);
    conflict_.push_back(literal);
    return false;
  }
  Cause cause{.start = reasons_.size()};
  for (Literal part : failed)
    if (causes_[part / 2].level > 0) reasons_.push_back(part);
  cause.size = reasons_.size() - cause.start;
  assign(literal, cause);
  return true;
}

bool Search::conflict(std::span<const Literal> failed) {
  conflict_.assign(failed.begin(), failed.end());
  return false;
}

std::span<const Literal> Search::reason(int variable) const {
  const Cause& cause = causes_[variable];
  if (cause.clause >= 0) return std::span(clauses_[cause.clause].literals).subspan(1);
  return std::span(reasons_).subspan(cause.start, cause.size);
}

void Search::assign(Literal literal, Cause cause) {
  cause.level = level();
  causes_[literal / 2] = cause;
  holds_[literal] = true;
  trail_.push_back(literal);
}

void Search::backtrack(int target) {
  if (level() <= target) return;
  for (; trail_.size() > levels_[target].trail; trail_.pop_back()) {
    const Literal literal = trail_.back();
    holds_[literal] = false;
    preferred_[literal / 2] = literal;
    enqueue(literal / 2);
  }
  reasons_.resize(levels_[target].reasons);
  levels_.resize(target);
  head_ = std::min(head_, trail_.size());
}

int Search::attach(std::vector<Literal> literals, int glue) {
  const int index = static_cast<int>(clauses_.size());
  watches_[literals[0]].push_back({index, literals[1]});
  watches_[literals[1]].push_back({index, literals[0]});
  clauses_.push_back({std::move(literals), glue, conflicts_});
  return index;
}

bool Search::visit_watches(Literal failed) {
  bool fine = true;
  std::vector<Watch>& watches = watches_[failed];
  auto kept = watches.begin();
  for (Watch watch : watches) {
    if (fine && !holds(watch.blocker)) {
      std::vector<Literal>& literals = clauses_[watch.clause].literals;
      if (literals[0] == failed) std::swap(literals[0], literals[1]);
      watch.blocker = literals[0];
      if (!holds(literals[0])) {
        auto spare = std::find_if(literals.begin() + 2, literals.end(), [&](Literal l) { return !fails(l); });
        if (spare != literals.end()) {
          std::swap(literals[1], *spare);
          watches_[literals[1]].push_back(watch);
          continue;
        }
        if (fails(literals[0])) {
          clauses_[watch.clause].last_used = conflicts_;
          fine = conflict(literals);
        } else {
          assign(literals[0], {.clause = watch.clause});
        }
      }
    }
    *kept++ = watch;
  }
  watches.erase(kept, watches.end());
  return fine;
}

bool Search::propagate() {
  do {
    while (!quiet()) {
      const Literal literal = trail_[head_++];
      if (!on_assigned(literal) || !visit_watches(negation(literal))) return false;
    }
    if (!on_quiet()) return false;
  } while (!quiet());
  return true;
}

bool Search::decide() {
  while (!heap_.empty()) {
    const Literal literal = preferred_[dequeue()];
    if (holds(literal) || fails(literal)) continue;
    levels_.push_back({trail_.size(), reasons_.size()});
    assign(literal, {});
    return true;
  }
  return false;
}

// Resolves the conflict back to its first unique implication point, which comes first in the result.
std::vector<Literal> Search::analyse() {
  std::vector<Literal> learnt(1);
  std::span<const Literal> failed = conflict_;
  std::size_t place = trail_.size();
  for (int open = 0;;) {
    for (Literal literal : failed) {
      const int variable = literal / 2;
      if (marks_[variable] || causes_[variable].level == 0) continue;
      marks_[variable] = kImplied;
      marked_.push_back(variable);
      bump(variable);
      if (causes_[variable].level == level()) {
        ++open;
      } else {
        learnt.push_back(literal);
      }
    }
    while (!marks_[trail_[--place] / 2]) continue;
    if (--open == 0) break;
    const int variable = trail_[place] / 2;
    if (causes_[variable].clause >= 0) clauses_[causes_[variable].clause].last_used = conflicts_;
    failed = reason(variable);
  }
  learnt[0] = negation(trail_[place]);
  learnt.erase(
      std::remove_if(learnt.begin() + 1, learnt.end(), [&](Literal l) { return redundant(l / 2, 0); }),
      learnt.end());
  for (int variable : marked_) marks_[variable] = kUnmarked;
  marked_.clear();
  return learnt;
}

// Whether the rest of the learnt clause already forces this variable.
bool Search::redundant(int variable, int depth) {
  const int own_level = causes_[variable].level;
  if (trail_[levels_[own_level - 1].trail] / 2 == variable || depth > 30) return false;
  for (Literal literal : reason(variable)) {
    const int parent = literal / 2;
    if (causes_[parent].level == 0) continue;
    if (!marks_[parent]) {
      marks_[parent] = redundant(parent, depth + 1) ? kImplied : kNotImplied;
      marked_.push_back(parent);
    }
    if (marks_[parent] == kNotImplied) return false;
  }
  return true;
}

// Learns a clause from the conflict and jumps back. Returns false if no decision was to blame.
bool Search::learn() {
  ++conflicts_;
  auto level_of = [&](Literal literal) { return causes_[literal / 2].level; };
  int latest = 0;  // the rules may notice a conflict some decisions after it arose
  for (Literal literal : conflict_) latest = std::max(latest, level_of(literal));
  if (latest == 0) return false;
  backtrack(latest);
  std::vector<Literal> learnt = analyse();
  std::ranges::stable_sort(learnt, std::greater{}, level_of);
  bump_ /= kDecay;
  const Literal asserted = learnt[0];
  if (learnt.size() == 1) {
    backtrack(0);
    assign(asserted, {});
    return true;
  }
  int glue = 1;
  for (std::size_t i = 1; i < learnt.size(); ++i) glue += level_of(learnt[i]) != level_of(learnt[i - 1]);
  backtrack(level_of(learnt[1]));
  assign(asserted, {.clause = attach(std::move(learnt), glue)});
  return true;
}

// Drops the half of the loose learnt clauses that has gone unused longest. No decision may stand.
void Search::forget() {
  next_forget_ = conflicts_ + 2000 + 300 * ++forgets_;
  auto loose = [](const Clause& clause) { return clause.glue > 3; };
  std::vector<std::int64_t> uses;
  for (const Clause& clause : clauses_)
    if (loose(clause)) uses.push_back(clause.last_used);
  if (uses.empty()) return;
  const auto median = uses.begin() + uses.size() / 2;
  std::ranges::nth_element(uses, median);
  for (auto& watches : watches_) watches.clear();
  for (Clause& clause : std::exchange(clauses_, {})) {
    if (loose(clause) && clause.last_used < *median) continue;
    if (std::ranges::any_of(clause.literals, [&](Literal literal) { return holds(literal); })) continue;
    std::erase_if(clause.literals, [&](Literal literal) { return fails(literal); });
    clauses_[attach(std::move(clause.literals), clause.glue)].last_used = clause.last_used;
  }
}

void Search::bump(int variable) {
  if ((activity_[variable] += bump_) > 1e100) {
    for (double& activity : activity_) activity *= 1e-100;
    bump_ *= 1e-100;
  }
  if (place_[variable] >= 0) rise(place_[variable]);
}

void Search::enqueue(int variable) {
  if (place_[variable] >= 0) return;
  heap_.push_back(variable);
  rise(static_cast<int>(heap_.size()) - 1);
}

void Search::rise(int place) {
  const int variable = heap_[place];
  for (; place > 0 && activity_[heap_[(place - 1) / 2]] < activity_[variable]; place = (place - 1) / 2)
    place_[heap_[place] = heap_[(place - 1) / 2]] = place;
  place_[heap_[place] = variable] = place;
}

int Search::dequeue() {
  const int top = heap_[0], last = heap_.back();
  heap_.pop_back();
  place_[top] = -1;
  if (heap_.empty()) return top;
  const int size = static_cast<int>(heap_.size());
  int place = 0;
  for (int child; (child = 2 * place + 1) < size; place = child) {
    if (child + 1 < size && activity_[heap_[child + 1]] > activity_[heap_[child]]) ++child;
    if (activity_[heap_[child]] <= activity_[last]) break;
    place_[heap_[place] = heap_[child]] = place;
  }
  place_[heap_[place] = last] = place;
  return top;
}

}  // namespace tilery::fillomino
