// The deductions that people make. None assumes that the solution is unique, so a grid that they fill has
// exactly one. Each makes the first deduction that it finds and gives its reason, or returns false.
#pragma once

#include "marks.hpp"

namespace tilery::starbattle {

// Easiest first; techniques.py gives their names and grades in the same order.
enum Technique {
  kLastPlaces,
  kSharedLine,
  kTouching,
  kNeededCell,
  kBlocking,
  kRegionCount,
  kWideCount,
  kSqueeze,
  kRoomCount,
  kWhatIf,
  kTechniques
};

constexpr int kOfOneHouse = kBlocking;  // the techniques before this one look at a single house

// What a deduction names. The class Step in _starbattle.pyi says what these are for each technique.
struct Reason {
  std::vector<int> houses;
  std::vector<std::pair<int, int>> shares;
  bool outside = false;
};

template <class Cells>
class Techniques {
 public:
  Reason reason;

  bool in_house(int technique, int house, Marks<Cells>& marks) {
    const int need = marks.needs[house];
    if (!need) return false;
    const Cells cells = marks.open_in(house);
    auto has_room = [&](const Cells& some, int wanted) { return marks.layout->has_room(some, wanted); };
    switch (technique) {
      case kLastPlaces:
        if (!has_room(cells, need)) return name({house}), marks.broken = true;
        if (cells.count() > need) return false;
        cells.for_each([&](int cell) { marks.place(cell); });
        return name({house});
      case kSharedLine:
        for (int other : marks.layout->houses_of(cells ? cells.first() : 0))
          if (marks.needs[other] == need && cells && !(cells - marks.layout->houses[other]) &&
              marks.cross(marks.layout->houses[other] - cells))
            return name({house, other});
        return false;
      case kTouching:
        return !is_roomy(cells, need) && cross_crowders(cells, need, marks, has_room) && name({house});
      default:
        return !is_roomy(cells, need) && place_needed(cells, need, marks, has_room) && name({house});
    }
  }

  // A star would close cells by filling its row, column or region, and some other house would then lack room.
  bool blocking(Marks<Cells>& marks) {
    const Layout<Cells>& layout = *marks.layout;
    closers_.clear();
    marks.open.for_each([&](int cell) {
      if (const Cells closed = marks.closed_by(cell); closed != layout.around[cell])
        closers_.push_back({cell, closed});
    });
    for (int house = 3 * layout.size - 1; house >= 0; --house) {
      if (!marks.needs[house]) continue;
      const Cells cells = marks.open_in(house);
      Cells blockers;
      for (const auto& [cell, closed] : closers_)
        if (!layout.has_room(cells - closed, marks.needs[house] - cells.has(cell)))
          blockers |= Cells::of(cell);
      if (marks.cross(blockers)) return name({house});
    }
    return false;
  }

  bool region_count(Marks<Cells>& marks) {
    return any_band(marks, 2, [&](const Band& band) { return count_regions(band, marks); });
  }

  // The same count in more lines, or in two that lie apart.
  bool wide_count(Marks<Cells>& marks) {
    const int n = marks.layout->size;
    if (any_band(marks, n - 1,
                 [&](const Band& band) { return band.length > 2 && count_regions(band, marks); }))
      return true;
    for (int one = 0; one < 2 * n; ++one)
      for (int gap = 2; one % n + gap < n && marks.needs[one]; ++gap) {
        const int other = one + gap;
        const Band band{one, 2, marks.needs[one] + marks.needs[other],
                        marks.open_in(one) | marks.open_in(other), gap};
        if (marks.needs[other] && count_regions(band, marks)) return true;
      }
    return false;
  }

  // In two neighbouring lines, any two stars have a crossing line between them.
  bool squeeze(Marks<Cells>& marks) {
    const Layout<Cells>& layout = *marks.layout;
    return any_band(marks, 2, [&](const Band& band) {
      const int crossing = band.first < layout.size ? layout.size : 0;
      auto has_room = [&](const Cells& cells, int wanted) {
        for (int line = 0; line < layout.size && wanted > 0; ++line)
          if (cells & layout.houses[crossing + line]) --wanted, ++line;
        return wanted <= 0;
      };
      if (band.length != 2 || has_room(band.open, band.need + 1)) return false;
      return (cross_crowders(band.open, band.need, marks, has_room) ||
              place_needed(band.open, band.need, marks, has_room)) &&
             name(band, false);
    });
  }

  // The regions have only so much room in a band, or outside it. What the others cannot hold, each one must.
  bool room_count(Marks<Cells>& marks) {
    const Layout<Cells>& layout = *marks.layout;
    const int lacking = layout.size * layout.stars - marks.stars.count();
    auto has_room = [&](const Cells& some, int wanted) { return layout.has_room(some, wanted); };
    return any_band(marks, layout.size / 2, [&](const Band& band) {
      for (bool outside : {false, true}) {
        const Cells area = outside ? marks.open - band.open : band.open;
        int rooms[kMaxSize], slack = outside ? band.need - lacking : -band.need;
        for (int region = 0; region < layout.size; ++region)
          slack += rooms[region] = layout.room(area & layout.houses[2 * layout.size + region],
                                               marks.needs[2 * layout.size + region]);
        if (slack < 0) return marks.broken = true;
        for (int region = 0, house = 2 * layout.size; region < layout.size; ++region, ++house) {
          const int least = rooms[region] - slack;
          const Cells whole = marks.open_in(house), part = whole & area;
          if (least <= 0 || part == whole) continue;
          std::array<int, kMaxSize> needs;
          std::copy_n(marks.needs.begin() + 2 * layout.size, layout.size, needs.begin());
          if (!(least == needs[region] && marks.cross(whole - part)) &&
              (is_roomy(part, least) ||
               !(cross_crowders(part, least, marks, has_room) || place_needed(part, least, marks, has_room))))
            continue;
          name(band, outside);
          reason.shares.emplace_back(house, least);
          for (int other = 0; other < layout.size; ++other)
            if (const int share = outside ? needs[other] - rooms[other] : rooms[other];
                share && other != region)
              reason.shares.emplace_back(2 * layout.size + other, share);
          return true;
        }
      }
      return false;
    });
  }

 private:
  // Some rows or columns, from the house `first` on.
  struct Band {
    int first, length, need;
    Cells open;
    int stride = 1;
  };

  std::vector<std::pair<int, Cells>> closers_;
  std::vector<Band> bands_;

  bool name(std::initializer_list<int> houses) {
    reason.houses = houses;
    reason.shares.clear();
    reason.outside = false;
    return true;
  }

  bool name(const Band& band, bool outside) {
    name({});
    for (int line = 0; line < band.length; ++line) reason.houses.push_back(band.first + line * band.stride);
    reason.outside = outside;
    return true;
  }

  // Tries the narrowest bands first. One that ends in a full line says no more than a narrower one.
  template <class Try>
  bool any_band(const Marks<Cells>& marks, int widest, Try&& attempt) {
    const int n = marks.layout->size;
    bands_.clear();
    for (int line = 0; line < 2 * n; ++line)
      if (marks.needs[line]) bands_.push_back({line, 0, 0, {}});
    for (int length = 1; length <= widest; ++length)
      for (Band& band : bands_) {
        if (band.first % n + length > n) continue;
        const int last = band.first + band.length++;
        band.need += marks.needs[last];
        band.open |= marks.open_in(last);
        if (marks.needs[last] && attempt(band)) return true;
      }
    return false;
  }

  // Some regions have open cells only in the band, and lack as many stars as it does. Or the band has open
  // cells only in such regions.
  bool count_regions(const Band& band, Marks<Cells>& marks) {
    const int n = marks.layout->size;
    for (bool outside : {false, true}) {
      Cells taken;
      int need = 0;
      for (int region = 2 * n; region < 3 * n; ++region)
        if (const Cells cells = marks.open_in(region);
            outside ? bool(cells & band.open) : !(cells - band.open))
          taken |= cells, need += marks.needs[region];
      const Cells crosses = outside ? taken - band.open : band.open - taken;
      if (need != band.need || !crosses) continue;
      name(band, outside);
      for (int region = 2 * n; region < 3 * n; ++region)
        if (marks.open_in(region) & taken) reason.shares.emplace_back(region, marks.needs[region]);
      return marks.cross(crosses);
    }
    return false;
  }

  // One star closes at most nine cells, and any others have room for a star in every four.
  static bool is_roomy(const Cells& cells, int need) { return cells.count() > 4 * need + 4; }

  // Crosses each cell whose star would touch so many of `cells` that `need` stars no longer fit there.
  template <class HasRoom>
  static bool cross_crowders(const Cells& cells, int need, Marks<Cells>& marks, HasRoom&& has_room) {
    const auto& around = marks.layout->around;
    Cells near, crowders;
    cells.for_each([&](int cell) { near |= around[cell]; });
    (near & marks.open).for_each([&](int cell) {
      if (!has_room(cells - around[cell], need - cells.has(cell))) crowders |= Cells::of(cell);
    });
    return marks.cross(crowders);
  }

  // Places a star in one of `cells` without which `need` stars would not fit there.
  template <class HasRoom>
  static bool place_needed(const Cells& cells, int need, Marks<Cells>& marks, HasRoom&& has_room) {
    for (Cells rest = cells; rest; rest -= Cells::of(rest.first()))
      if (!has_room(cells - Cells::of(rest.first()), need)) return marks.place(rest.first()), true;
    return false;
  }
};

}  // namespace tilery::starbattle
