// The move of the Markov chain for a rule of pieces: it draws one window of a tiling again.
//
// The window, with its images, is chosen blindly. The regions that lie wholly inside are freed, every way to
// cover their cells is listed, and one is taken at random. Each of those ways frees the same cells under the
// same window, so the move is as likely as its reverse. If the list takes too long, the tiling stays as it
// is. That keeps the balance too, since the steps of the list depend on the freed cells and not on their
// regions.
#pragma once

#include <map>

#include "placer.hpp"

namespace tilery::search {

// What some moves have done.
struct WindowWork {
  std::int64_t steps = 0, changes = 0;
};

// Turns labels into the regions of a partial tiling.
class Layer {
 public:
  using Labelled = std::vector<std::pair<int, int>>;  // a label and a cell

  explicit Layer(Partial& partial) : partial_(partial) {
    for (int form = 0; form < std::ssize(partial.problem.forms); ++form) {
      cells_ = partial.problem.forms[form].offsets;
      forms_.emplace(shape(), form);
    }
  }

  // Covers these free cells, whose regions must be those of some tiling of the family.
  void lay(Labelled& labelled) {
    std::ranges::sort(labelled);
    for (auto next = labelled.begin(); next != labelled.end();) {
      cells_.clear();
      for (const int label = next->first; next != labelled.end() && next->first == label; ++next)
        cells_.push_back(next->second);
      if (partial_[cells_[0]] != kFree) continue;  // It is the image of an earlier region.
      const auto form = forms_.find(shape());
      if (form == forms_.end() || !partial_.place(cells_, form->second))
        throw std::invalid_argument("the tiling is not in the family");
    }
  }

 private:
  const std::vector<int>& shape() {
    shape_.clear();
    for (int cell : cells_) shape_.push_back(cell - cells_[0]);
    return shape_;
  }

  Partial& partial_;
  std::map<std::vector<int>, int> forms_;
  std::vector<int> cells_, shape_;
};

class WindowMover {
 public:
  WindowMover(Partial& partial, Layer& layer, Effort& effort)
      : partial_(partial),
        problem_(partial.problem),
        layer_(layer),
        effort_(effort),
        moves_(partial, effort, nullptr),
        backtracker_(partial, moves_, effort),
        bounded_(problem_.regions.restricted || problem_.open_edges.restricted ||
                 std::ranges::any_of(problem_.pieces,
                                     [&](const Piece& piece) {
                                       return piece.copies.restricted ||
                                              piece.copies.most < problem_.area() / piece.size;
                                     })),
        inside_(problem_.places) {}

  // Draws a window of about `side` times `side` places again. For the side 0, it has the shape of some form,
  // so that a large piece can take the place of small ones, which would have too many ways to fill a
  // rectangle.
  void attempt(int side, Random& random, WindowWork& work) {
    window_.clear();
    // Where a total is bounded, one place may have to give up what a far one gains.
    for (int parts = 1 + (bounded_ && random.below(2)); parts > 0; --parts)
      side ? add_rectangle(side, random) : add_form(random);
    for (std::size_t index = 0, size = window_.size(); index < size; ++index) {
      for (std::size_t map = 1; map < problem_.images.size(); ++map)
        window_.push_back(problem_.images[map][window_[index]]);
    }
    const int places = side ? side * side : problem_.sizes.most;
    const std::int64_t before = effort_.steps();
    partial_.trail.keep();
    work.changes += release_window() && redraw(kPatience * places, random);
    work.steps += 1 + std::ssize(window_) / kCellsInAStep + effort_.steps() - before;
  }

 private:
  static constexpr int kPatience = 32;     // steps for each place of the window
  static constexpr int kCellsInAStep = 8;  // looking at so many takes as long as a step

  // The rectangle may hang over the rim, so that every cell is in as many of them.
  void add_rectangle(int side, Random& random) {
    int height = side - random.below(side / 2 + 1), width = side * side / height;
    if (random.below(2)) std::swap(height, width);
    const int bottom = random.below(problem_.rows + height - 1),
              right = random.below(problem_.cols + width - 1);
    for (int row = std::max(bottom - height + 1, 0); row <= std::min(bottom, problem_.rows - 1); ++row) {
      for (int col = std::max(right - width + 1, 0); col <= std::min(right, problem_.cols - 1); ++col)
        window_.push_back(problem_.at(row, col));
    }
  }

  void add_form(Random& random) {
    const Form& form = problem_.forms[random.below(static_cast<int>(problem_.forms.size()))];
    const int row = random.below(problem_.rows - form.height + 1),
              col = random.below(problem_.cols - form.width + 1);
    for (int offset : form.offsets) window_.push_back(problem_.at(row, col) + offset);
  }

  bool release_window() {
    std::ranges::sort(window_);
    window_.erase(std::unique(window_.begin(), window_.end()), window_.end());
    std::erase_if(window_, [&](int place) { return !problem_.has(place); });
    for (int cell : window_) inside_[partial_[cell]] = 0;
    for (int cell : window_) ++inside_[partial_[cell]];
    old_.clear(), freed_.clear();
    for (int cell : window_) {
      if (inside_[partial_[cell]] == partial_.size_at(cell)) old_.emplace_back(partial_[cell], cell);
    }
    for (auto [label, cell] : old_) partial_.release(cell, freed_);
    std::ranges::sort(freed_);
    return !freed_.empty();
  }

  // Returns whether the freed cells have more than one way to be covered, and one of them was drawn.
  bool redraw(int patience, Random& random) {
    int ways = 0;
    const auto consider = [&] {
      if (random.below(++ways) == 0) {
        chosen_.clear();
        for (int cell : freed_) chosen_.emplace_back(partial_[cell], cell);
      }
      return false;
    };
    moves_.begin(freed_), first_ = 0;
    if (backtracker_.run(freed_, first_, patience, consider) != Ending::exhausted || ways < 2)
      return partial_.trail.undo(0), false;
    return layer_.lay(chosen_), true;
  }

  Partial& partial_;
  const Problem& problem_;
  Layer& layer_;
  Effort& effort_;
  Placer moves_;
  Backtracker<Placer> backtracker_;
  const bool bounded_;
  std::vector<int> inside_;  // by label: the cells of a region that are in the window
  std::vector<int> window_, freed_;
  Layer::Labelled old_, chosen_;
  int first_ = 0;
};

}  // namespace tilery::search
