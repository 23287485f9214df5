// Conflict-driven clause learning, for rules that are too many to write down as clauses.
//
// "This region has exactly 76 cells" has no small encoding, so a subclass watches the assignment and states
// each consequence together with its reason. The search learns from those reasons as from any other clause.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "grid.hpp"

namespace tilery::fillomino {

// Variable v is the literal 2v, and its negation is 2v + 1.
using Literal = int;
constexpr Literal negation(Literal literal) { return literal ^ 1; }

class Search {
 public:
  Search(int variables, Clock& clock);
  virtual ~Search() = default;

  // Requires that one of these literals holds. Call it before or between searches.
  void require(std::vector<Literal> clause);
  // Looks for an assignment that no earlier call has found, and says whether there is one.
  bool next();

 protected:
  bool holds(Literal literal) const { return holds_[literal]; }
  bool fails(Literal literal) const { return holds_[negation(literal)]; }
  // States that `literal` follows because all of `failed` fail. Returns false if that is a conflict.
  bool imply(Literal literal, std::span<const Literal> failed);
  // States that `failed`, which all fail, must not. Returns false.
  bool conflict(std::span<const Literal> failed);

  // The rules. Each returns false after a conflict.
  virtual bool on_assigned(Literal literal) = 0;  // cheap consequences
  virtual bool on_quiet() = 0;                    // dear ones, until the first that assigns something
  virtual bool on_complete() = 0;                 // the verdict on a full assignment
  virtual void on_conflict() = 0;

  bool quiet() const { return head_ == trail_.size(); }

  Clock& clock_;

 private:
  struct Clause {
    std::vector<Literal> literals;  // the first two are watched
    int glue;                       // decision levels in a learnt clause; 0 if it is required
    std::int64_t last_used;
  };
  struct Watch {
    int clause;
    Literal blocker;  // another literal of the clause: while it holds there is nothing to do
  };
  struct Cause {
    int level = 0;
    int clause = -1;
    std::size_t start = 0, size = 0;  // without a clause, a span of `reasons_`; empty for a decision
  };
  struct Level {
    std::size_t trail, reasons;
  };

  int level() const { return static_cast<int>(levels_.size()); }
  std::span<const Literal> reason(int variable) const;
  void assign(Literal literal, Cause cause);
  void backtrack(int level);
  int attach(std::vector<Literal> literals, int glue);
  bool visit_watches(Literal failed);
  bool propagate();
  bool decide();
  std::vector<Literal> analyse();
  bool redundant(int variable, int depth);
  bool learn();
  void forget();
  void exclude_found();
  void bump(int variable);
  void enqueue(int variable);
  void rise(int place);
  int dequeue();

  std::vector<std::uint8_t> holds_, marks_;
  std::vector<Literal> preferred_, trail_, reasons_, conflict_;
  std::vector<Cause> causes_;
  std::vector<Level> levels_;
  std::vector<Clause> clauses_;
  std::vector<std::vector<Watch>> watches_;
  std::vector<int> marked_, heap_, place_;  // `heap_` holds the variables, most active first
  std::vector<double> activity_;
  std::size_t head_ = 0;
  double bump_ = 1;
  std::int64_t conflicts_ = 0, next_forget_ = 2000, forgets_ = 0;
  bool exhausted_ = false, found_ = false;
};

}  // namespace tilery::fillomino
