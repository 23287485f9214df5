// A rule with tallies that its steps do not depend on, such as those of walls or of the copies of a piece.
//
// What a step gains follows from its turn and its choice alone. The state of the inner rule is followed by
// the tallies. A count can also leave them out of the keys: see tally_lists.hpp.
#pragma once

#include "rule.hpp"
#include "tally.hpp"

namespace tilery {

class TalliedRule final : public Rule {
 public:
  using Move = std::pair<u16, Tallies::Amounts>;  // a choice and its gains
  using Turn =
      std::pair<std::vector<u32>, Tallies::Amounts>;  // its moves by rising choice, and the floors after it

  // `inner` must outlive this rule. A choice that is not among a turn's moves gains nothing.
  TalliedRule(const Rule& inner, Tallies tallies, const std::vector<Move>& moves,
              const std::vector<Turn>& turns)
      : inner_(inner), tallies_(std::move(tallies)), start_(inner.words()), gains_(1) {
    for (const auto& [choice, gains] : moves) gains_.push_back(gains);
    for (const auto& [numbers, floors] : turns) {
      auto& by_choice = gains_by_choice_.emplace_back(numbers.empty() ? 0 : moves[numbers.back()].first + 1);
      for (const u32 number : numbers) by_choice[moves[number].first] = number + 1;
      floors_.push_back(floors);
    }
  }

  const Rule& inner() const { return inner_; }
  const Tallies& tallies() const { return tallies_; }
  const Tallies::Amounts& floors(size_t turn) const { return floors_[turn]; }
  const Tallies::Amounts& gains(size_t turn, u16 choice) const {
    return gains_[choice < gains_by_choice_[turn].size() ? gains_by_choice_[turn][choice] : 0];
  }

  size_t words() const override { return start_ + tallies_.words(); }
  size_t turns() const override { return inner_.turns(); }

  void expand(size_t turn, const u64* key, Steps& steps) const override {
    const size_t first = steps.size();
    inner_.expand(turn, key, steps);
    steps.filter(first, start_, [&](u16 choice, u64* child) {
      for (size_t word = start_; word < words(); ++word) child[word] = key[word];
      return tallies_.add(child + start_, gains(turn, choice)) &&
             tallies_.reach(child + start_, floors(turn));
    });
  }

  std::optional<u64> outcome(size_t turn, const u64* key) const override {
    const auto inner = inner_.outcome(turn, key), own = tallies_.outcome(key + start_);
    return inner && own ? std::optional(*inner + *own) : std::nullopt;
  }

 private:
  const Rule& inner_;
  Tallies tallies_;
  size_t start_;
  std::vector<Tallies::Amounts> gains_, floors_;
  std::vector<std::vector<u32>> gains_by_choice_;  // for each turn, places in `gains_`
};

}  // namespace tilery
