// A rule narrowed by clauses, such as "these four edges are not all walls".
//
// The state of the inner rule is followed by some bits, each of which says that one of certain edges is open.
// Once no later step can set its bits, a clause is looked up in its table, and the bits are cleared for the
// use of later clauses. Steps are only taken away, so the tilings that remain keep their order.
#pragma once

#include <algorithm>
#include <map>
#include <utility>

#include "rule.hpp"

namespace tilery {

class ClauseRule final : public Rule {
 public:
  using Bits = std::vector<u32>;
  using Clause = std::pair<Bits, u16>;  // bit k of the table allows the bits to spell the number k
  using Turn =
      std::pair<std::map<u16, Bits>, std::vector<Clause>>;  // the bits by choice; the clauses now due

  // `inner` must outlive this rule.
  ClauseRule(const Rule& inner, std::vector<Turn> turns, size_t bits)
      : inner_(inner), turns_(std::move(turns)), start_(inner.words()), words_(start_ + (bits + 63) / 64) {}

  size_t words() const override { return words_; }
  size_t turns() const override { return turns_.size(); }

  void expand(size_t turn, const u64* key, Steps& steps) const override {
    const auto& opened = turns_[turn].first;
    const auto& due = turns_[turn].second;
    const size_t first = steps.size();
    inner_.expand(turn, key, steps);
    steps.filter(first, start_, [&](u16 choice, u64* child) {
      u64* bits = child + start_;
      std::copy(key + start_, key + words_, bits);
      if (const auto found = opened.find(choice); found != opened.end())
        for (const u32 bit : found->second) bits[bit / 64] |= u64{1} << bit % 64;
      return std::ranges::all_of(due, [&](const Clause& clause) { return settle(clause, bits); });
    });
  }

  std::optional<u64> outcome(size_t turn, const u64* key) const override { return inner_.outcome(turn, key); }

 private:
  // Clears the bits of a clause, and says whether it held.
  static bool settle(const Clause& clause, u64* bits) {
    u32 number = 0, place = 0;
    for (const u32 bit : clause.first) {
      number |= (bits[bit / 64] >> bit % 64 & 1) << place++;
      bits[bit / 64] &= ~(u64{1} << bit % 64);
    }
    return clause.second >> number & 1;
  }

  const Rule& inner_;
  std::vector<Turn> turns_;
  size_t start_, words_;
};

}  // namespace tilery
