// The parts on a frontier: which cells are joined so far, which parts may never join, and their areas.
//
// Every cell has a lane in three arrays, which hold these facts for its whole part. A change is then a few
// vector operations on all the lanes, with no branch and no renumbering.
#pragma once

#include "src/tilery/system/native/support.hpp"

namespace tilery {

// A `Word` holds a set of cells, with a bit for each of at most `Cells`, or else the sum of all the areas.
template <class Word, int Cells>
class Parts {
  using Vector = typename VectorOf<Word>::Type;
  static constexpr int kWidth = sizeof(Vector) / sizeof(Word);

 public:
  // A word for each cell.
  struct Lanes {
    Vector vectors[Cells / kWidth];

    Unaligned<Word>& operator[](int cell) { return reinterpret_cast<Unaligned<Word>*>(vectors)[cell]; }
    Word operator[](int cell) const { return reinterpret_cast<const Unaligned<Word>*>(vectors)[cell]; }
  };

  // The parts as a key describes them. A cell of a finished region has zeros.
  struct Outline {
    Lanes heads;  // the bit of the first cell of each cell's part
    Lanes areas;
    Lanes apart;  // at a part's first cell: two parts are kept apart if either has a cell of the other here
  };

  static Word bit(int cell) { return Word{1} << cell; }
  // The first cell of no cells is the last lane.
  static int first(Word cells) { return std::countr_zero(cells | u64{1} << 63) % Cells; }

  Parts(int cells, const Outline& outline) : vectors_((cells + kWidth - 1) / kWidth) {
    each([&](int at) {
      part_.vectors[at] = apart_.vectors[at] = Vector{}, area_.vectors[at] = outline.areas.vectors[at];
    });
    for (int cell = 0; cell < cells; ++cell) {
      const Word head = outline.heads[cell];
      each([&](int at) { part_.vectors[at] |= Vector((outline.heads.vectors[at] & head) != 0) & bit(cell); });
    }
    open_ = any([&](int at) { return part_.vectors[at]; });
    const Word stating =
        any([&](int at) { return Vector(outline.apart.vectors[at] != 0) & kBits.vectors[at]; });
    for (Word rest = stating; rest; rest &= rest - 1) {
      const int cell = first(rest);
      separate(part(cell), any([&](int at) { return among(outline.apart[cell], at) & part_.vectors[at]; }));
    }
  }

  Parts(const Parts& other) : open_(other.open_), vectors_(other.vectors_) {
    each([&](int at) {
      part_.vectors[at] = other.part_.vectors[at], apart_.vectors[at] = other.apart_.vectors[at];
      area_.vectors[at] = other.area_.vectors[at];
    });
  }

  Word open() const { return open_; }  // the cells that have a part
  Word part(int cell) const { return part_[cell]; }
  Word apart(int cell) const { return apart_[cell]; }  // the cells of the parts that it may never join
  Word area(int cell) const { return area_[cell]; }

  // Visits the first cell of each part that lies in `cells`.
  template <class Visit>
  void each_part(Word cells, Visit visit) const {
    while (cells) {
      const int cell = first(cells);
      cells &= ~part(cell);
      visit(cell);
    }
  }

  Word total_area(Word cells) const {
    Vector areas{};
    each([&](int at) { areas += among(cells, at) & leads(at, kBits) & area_.vectors[at]; });
    u64 total = u64x2(areas)[0] + u64x2(areas)[1];
    for (size_t bits = 32; bits >= 8 * sizeof(Word); bits /= 2) total += total >> bits;
    return total;
  }

  Word larger_than(Word area) const {
    return any([&](int at) { return Vector(area_.vectors[at] > area) & kBits.vectors[at]; });
  }

  Word apart_from(Word cells) const {
    return any([&](int at) { return among(cells, at) & apart_.vectors[at]; });
  }

  // The arguments of the next four are whole parts.
  void join(Word cells) {
    each([&](int at) { part_.vectors[at] |= among(cells, at) & cells; });
  }

  void set_area(Word cells, Word area) {
    each([&](int at) { area_.vectors[at] ^= among(cells, at) & (area_.vectors[at] ^ area); });
  }

  void separate(Word one, Word other) {
    each([&](int at) { apart_.vectors[at] |= (among(one, at) & other) | (among(other, at) & one); });
  }

  void forget_apart(Word one, Word other) {
    each([&](int at) { apart_.vectors[at] &= ~((among(one, at) & other) | (among(other, at) & one)); });
  }

  // Takes these cells out of their parts. They are then like those of a finished region.
  void remove(Word cells) {
    open_ &= ~cells;
    each([&](int at) {
      const Vector gone = among(cells, at), kept = ~(gone | cells);
      part_.vectors[at] &= kept, apart_.vectors[at] &= kept, area_.vectors[at] &= ~gone;
    });
  }

  // Lowers by one the bit of each cell after a removed `cell`, in every set. The lanes stay where they are.
  void close_gap(int cell) {
    const Word before = bit(cell) - 1;
    const auto closed = [&](Vector sets) { return (sets & before) | (sets & Word(~before)) >> 1; };
    each([&](int at) {
      part_.vectors[at] = closed(part_.vectors[at]), apart_.vectors[at] = closed(apart_.vectors[at]);
    });
  }

  // A link for each cell, whose `own` bit is given. That of a part's first cell is odd, and its other bits
  // are the earlier cells among `stated` that it is kept apart from. That of a later cell is twice the
  // first's bit.
  Lanes links(const Lanes& own, Word stated) const {
    Lanes links;
    each([&](int at) {
      const Vector part = part_.vectors[at], apart = apart_.vectors[at] & (own.vectors[at] - 1) & stated;
      const Vector leading = leads(at, own);
      links.vectors[at] = (leading & (2 * apart + 1)) | (~leading & 2 * (part & -part));
    });
    return links;
  }

  // The outline of `cells` with these `links`, but for their areas.
  static void read_links(int cells, const Lanes& links, Outline& outline) {
    for (int at = 0; at < in_use((cells + kWidth - 1) / kWidth); ++at) {
      const Vector leading = -(links.vectors[at] & 1), rest = links.vectors[at] >> 1;
      outline.heads.vectors[at] = (leading & kBits.vectors[at]) | (~leading & rest);
      outline.apart.vectors[at] = leading & rest;
    }
  }

 private:
  static inline const Lanes kBits = [] {
    Lanes bits;
    for (int cell = 0; cell < Cells; ++cell) bits[cell] = bit(cell);
    return bits;
  }();

  // All ones in the lanes of `cells`.
  static Vector among(Word cells, int at) { return Vector((kBits.vectors[at] & cells) == kBits.vectors[at]); }

  // All ones in the lanes of the cells that are the first of their parts.
  Vector leads(int at, const Lanes& own) const {
    return Vector((part_.vectors[at] & -part_.vectors[at]) == own.vectors[at]);
  }

  // Where there are few vectors, it is quicker to use them all.
  static int in_use(int vectors) { return Cells <= 2 * kWidth ? Cells / kWidth : vectors; }

  template <class Visit>
  void each(Visit visit) const {
    for (int at = 0; at < in_use(vectors_); ++at) visit(at);
  }

  // The union of the sets in all the lanes that `sets_at` returns.
  template <class Sets>
  Word any(Sets sets_at) const {
    Vector sets{};
    each([&](int at) { sets |= sets_at(at); });
    u64 all = u64x2(sets)[0] | u64x2(sets)[1];
    for (size_t bits = 32; bits >= 8 * sizeof(Word); bits /= 2) all |= all >> bits;
    return all;
  }

  Lanes part_, apart_, area_;
  Word open_ = 0;
  int vectors_;
};

}  // namespace tilery
