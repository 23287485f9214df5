// Alternating inference chains. Suppose that a mark is false. A cell or house left with one other option
// makes that one true, which makes its rivals false, and so on to a last true mark. So the first mark or the
// last is true, and whatever is a rival of both is struck. The length of a chain is its number of marks.
#pragma once

#include "techniques.hpp"

namespace tilery::jigsaw {

class Chains {
 public:
  // Uses a shortest chain, since that is the fairest to ask of a person.
  bool strike(Marks& marks, int longest, Reason& reason) {
    const Layout& layout = marks.layout();
    marks_ = &marks;
    nodes_.resize(layout.cells * layout.size);
    for (int cell = 0; cell < layout.cells && longest >= kShortest; ++cell)
      for_each_bit(marks.candidates(cell), [&](int digit) {
        if (longest >= kShortest && search({cell, digit}, longest, reason))
          longest = static_cast<int>(reason.chain.size()) - 2;
      });
    if (reason.chain.empty()) return false;
    std::vector<Mark> struck;
    for_each_rival_mark(reason.chain.front(), [&](Mark rival) {
      if (rivals(rival, reason.chain.back())) struck.push_back(rival);
    });
    for (const Mark& mark : struck) marks.strike(mark.cell, bit(mark.digit));
    return true;
  }

 private:
  static constexpr int kShortest = 4;  // what two marks show, an easier technique has found

  // How a search reached a mark, as true and as false. `when` is the number of that search.
  struct Node {
    std::uint64_t true_when = 0, false_when = 0;
    Mark true_after{}, false_after{};
    Options true_among;
  };

  const Marks* marks_ = nullptr;
  std::vector<Node> nodes_;
  std::vector<Mark> trues_, falses_;  // the marks that the search reached last
  std::uint64_t now_ = 0;

  Node& node(Mark mark) { return nodes_[mark.cell * marks_->layout().size + mark.digit]; }

  bool rivals(Mark one, Mark other) const {
    if (one.digit != other.digit) return one.cell == other.cell;
    return marks_->layout().sees(one.cell, other.cell);
  }

  template <class Visit>
  void for_each_rival_mark(Mark mark, Visit&& visit) const {
    for_each_bit(marks_->candidates(mark.cell) & ~bit(mark.digit),
                 [&](int digit) { visit({mark.cell, digit}); });
    for_each_rival(*marks_, mark.cell, mark.digit, [&](int cell) { visit({cell, mark.digit}); });
  }

  // Breadth first, so the first chain that is found is the shortest from `first`.
  bool search(Mark first, int longest, Reason& reason) {
    node(first).false_when = ++now_;
    falses_.assign(1, first);
    for (int length = 2; length <= longest && !falses_.empty(); length += 2) {
      trues_.clear();
      for (Mark mark : falses_) follow_false(mark);
      falses_.clear();
      for (Mark last : trues_) {
        bool useful = false;
        for_each_rival_mark(last, [&](Mark rival) {
          if (node(rival).false_when == now_) return;
          node(rival).false_when = now_;
          node(rival).false_after = last;
          falses_.push_back(rival);
          useful |= rivals(rival, first);
        });
        if (!useful) continue;
        retrace(last, length, reason);
        return true;
      }
    }
    return false;
  }

  void follow_false(Mark mark) {
    auto make_true = [&](Mark other, Options among) {
      Node& reached = node(other);
      if (reached.true_when == now_) return;
      reached.true_when = now_;
      reached.true_after = mark;
      reached.true_among = among;
      trues_.push_back(other);
    };
    const auto [cell, digit] = mark;
    if (const Mask digits = marks_->candidates(cell); exactly_two(digits))
      make_true({cell, lowest(digits & ~bit(digit))}, Options::of_cell(cell));
    for (const Seat& seat : marks_->layout().seats(cell))
      if (const Mask places = marks_->places(seat.house, digit); exactly_two(places))
        make_true({marks_->layout().cell(seat.house, lowest(places & ~seat.position)), digit},
                  Options::of_house(seat.house, digit));
  }

  void retrace(Mark last, int length, Reason& reason) {
    reason.chain.resize(length);
    reason.options.resize(length / 2);
    for (int link = length / 2 - 1; link >= 0; --link) {
      reason.chain[2 * link + 1] = last;
      reason.chain[2 * link] = node(last).true_after;
      reason.options[link] = node(last).true_among;
      last = node(reason.chain[2 * link]).false_after;
    }
  }
};

}  // namespace tilery::jigsaw
