// Solving as a person would: always by the easiest deduction that there is.
#pragma once

#include "techniques.hpp"

namespace tilery::starbattle {

// A deduction in one house.
struct Link {
  int technique, house;
};

template <class Cells>
class Grader {
 public:
  // People follow a supposed star for no more steps than these.
  static constexpr int kLongestChain = 10;

  int technique = kLastPlaces;  // of the last step
  Techniques<Cells> techniques;
  int supposed = 0;         // after a step by kWhatIf, the cell of the star that it ruled out
  std::vector<Link> chain;  // and what follows from that star. The last link finds a house that lacks room.

  // Uses the techniques below `limit`.
  explicit Grader(int limit, int longest_chain = kLongestChain)
      : limit_(limit), longest_chain_(longest_chain) {}

  // Makes one deduction. False when there is none to make.
  bool step(Marks<Cells>& marks) {
    if (marks.broken) return false;
    if (Link link; in_some_house(marks, std::min(limit_, kOfOneHouse), link))
      return technique = link.technique, true;
    for (technique = kOfOneHouse; technique < limit_ && marks.open; ++technique)
      if (apply(marks)) return true;
    return false;
  }

  void deduce(Marks<Cells>& marks) {
    while (step(marks)) continue;
  }

 private:
  static constexpr int kFollowed = 40;  // links, of which most turn out to play no part in the contradiction

  int limit_, longest_chain_;

  bool in_some_house(Marks<Cells>& marks, int limit, Link& link) {
    for (link.technique = 0; link.technique < limit; ++link.technique)
      for (link.house = 3 * marks.layout->size - 1; link.house >= 0; --link.house) {
        if (marks.tried[link.house] >> link.technique & 1) continue;
        if (techniques.in_house(link.technique, link.house, marks)) return true;
        marks.tried[link.house] |= static_cast<std::uint8_t>(1 << link.technique);
      }
    return false;
  }

  bool apply(Marks<Cells>& marks) {
    switch (technique) {
      case kBlocking:
        return techniques.blocking(marks);
      case kRegionCount:
        return techniques.region_count(marks);
      case kWideCount:
        return techniques.wide_count(marks);
      case kSqueeze:
        return techniques.squeeze(marks);
      case kRoomCount:
        return techniques.room_count(marks);
      default:
        return what_if(marks);
    }
  }

  // Crosses the cell whose star leads to a contradiction by the shortest chain that is found.
  bool what_if(Marks<Cells>& marks) {
    chain.clear();
    std::vector<Link> links;
    marks.open.for_each([&](int cell) {
      if (chain.size() == 2) return;  // What one link shows, an easier technique has found.
      Marks<Cells> start = marks;
      start.place(cell);
      Marks<Cells> end = start;
      links.clear();
      for (Link link; !end.broken && links.size() < kFollowed && in_some_house(end, kOfOneHouse, link);)
        links.push_back(link);
      if (!end.broken) return;
      shorten(start, links);
      if (std::ssize(links) <= (chain.empty() ? longest_chain_ : std::ssize(chain) - 1))
        chain = links, supposed = cell;
    });
    return !chain.empty() && marks.cross(Cells::of(supposed));
  }

  // Drops each link without which the others still reach a contradiction.
  void shorten(const Marks<Cells>& start, std::vector<Link>& links) {
    std::vector<Link> used;
    for (std::size_t dropped = links.size() - 1; dropped-- > 0;) {
      Marks<Cells> marks = start;
      used.clear();
      for (std::size_t index = 0; index < links.size() && !marks.broken; ++index)
        if (index != dropped && techniques.in_house(links[index].technique, links[index].house, marks))
          used.push_back(links[index]);
      if (marks.broken) links = used, dropped = std::min(dropped, links.size() - 1);
    }
  }
};

}  // namespace tilery::starbattle
