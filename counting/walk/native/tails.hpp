// The last turns of tilings, kept in a form that is quick to paint below any head.
//
//     A A B B      Here the head has decided the first two rows, and the split is after them. Their lower
//     C A D B      cells, which a tail may join, are the anchors. A tail has a code for each cell past the
//     c c c x      split: an anchor (c), or a region of its own (x, y). It also has joins, which are pairs
//     y y x x      of anchors that it connects: this one makes one region of C and D.
#pragma once

#include "painter.hpp"

namespace tilery {

// Where heads end, for one layer.
struct Cut {
  static constexpr int kMost = 127;  // anchors, or cells past the split, so that a code fits in a byte

  int split;                 // no head joins this cell, or a later one, to another
  std::vector<int> anchors;  // the cells before the split that a tail may join to others, rising
};

// The cuts that leave no turn, one turn and so on, as far as their codes fit.
inline std::vector<Cut> cuts_of(const Painter& painter, int turns) {
  const int cells = painter.cells();
  std::vector<int> late;
  for (int cell = 0; cell < cells; ++cell)
    if (painter.turns()[cell].last >= turns - Cut::kMost) late.push_back(cell);
  std::vector<Cut> cuts;
  for (int layer = turns; layer >= std::max(0, turns - Cut::kMost); --layer) {
    Cut cut{cells, {}};
    while (cut.split > std::max(0, cells - Cut::kMost) && painter.turns()[cut.split - 1].first >= layer)
      --cut.split;
    for (const int cell : late)
      if (cell < cut.split && painter.turns()[cell].last >= layer && painter.blank()[cell] != kHole)
        cut.anchors.push_back(cell);
    if (cut.anchors.size() > Cut::kMost) break;
    cuts.push_back(std::move(cut));
  }
  return cuts;
}

// All the completions of one state, in order.
class Tails {
 public:
  // Adds the tail that is drawn in `sketch`, and leaves that blank again.
  void add(const Cut& cut, int* sketch, int cells) {
    u8 tail[1 + 3 * Cut::kMost], *end = tail + 1;
    int code = 0;
    // As in Painter::paint, each pointer gives way to the code of its region.
    for (const int cell : cut.anchors) {
      const int pointer = std::exchange(sketch[cell], code);
      end[0] = code++, end[1] = sketch[cell] = sketch[pointer];
      end += 2 * (pointer != cell);
    }
    tail[0] = (end - tail) / 2;
    for (int cell = cut.split; cell < cells; ++cell) {
      const int pointer = std::exchange(sketch[cell], code);
      *end++ = sketch[cell] = pointer == kHole ? kHole : sketch[pointer];
      code += pointer == cell;
    }
    for (const int cell : cut.anchors) sketch[cell] = cell;
    for (int cell = cut.split; cell < cells; ++cell) sketch[cell] = sketch[cell] == kHole ? kHole : cell;
    data_.insert(data_.end(), tail, end);
  }

  // Says that all are added, and returns the bytes that they take.
  size_t close() { return data_.shrink_to_fit(), data_.size(); }

  void prefetch() const {
    for (size_t at = 0; at < std::min<size_t>(data_.size(), 512); at += 64) tilery::prefetch(&data_[at]);
  }

  // Paints at most `most` tilings, from the tail `skip` on, and returns how many. `head` is as long as a
  // tiling, and has the labels of `regions` regions up to the split.
  template <class Label>
  size_t paint(const Cut& cut, std::span<const Label> head, int regions, size_t skip, size_t most,
               Label* out) const {
    const int cells = head.size(), split = cut.split, coded = cells - split, anchors = cut.anchors.size();
    Label labels[256];
    labels[static_cast<u8>(kHole)] = kHole;
    for (int code = 0; code < anchors; ++code) labels[code] = head[cut.anchors[code]];
    for (int own = 0; own < coded; ++own) labels[anchors + own] = regions + own;
    const u8 *tail = data_.data(), *end = tail + data_.size();
    for (; skip; --skip) tail += 1 + 2 * *tail + coded;
    size_t painted = 0;
    for (; tail != end && painted < most; ++painted, out += cells) {
      const u8 *joins = tail + 1, *codes = joins + 2 * *tail;
      std::copy_n(head.data(), split, out);
      TILERY_UNROLL(4)
      for (int at = 0; at < coded; ++at) out[split + at] = labels[codes[at]];
      for (; joins != codes; joins += 2) {
        const Label one = out[cut.anchors[joins[0]]], other = out[cut.anchors[joins[1]]];
        if (one != other) merge(out, cells, std::min(one, other), std::max(one, other));
      }
      tail = codes + coded;
    }
    return painted;
  }

 private:
  // Makes one region of two. Regions stay numbered by first appearance.
  template <class Label>
  static void merge(Label* labels, int cells, Label earlier, Label later) {
    for (Label& label : std::span(labels, cells)) label = label == later ? earlier : label - (label > later);
  }

  std::vector<u8> data_;  // for each tail: its number of joins, those, and its codes
};

}  // namespace tilery
