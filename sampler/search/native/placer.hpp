// The moves of a search under a rule of pieces. Each lays one form, with its top left corner on a place.
#pragma once

#include <bit>

#include "backtrack.hpp"
#include "src/tilery/system/native/random.hpp"

namespace tilery::search {

class Placer {
 public:
  // Without `random`, the steps depend on the partial tiling alone, and no tiling is reached twice.
  Placer(Partial& partial, Effort& effort, Random* random, Taste taste = {})
      : partial_(partial),
        problem_(partial.problem),
        effort_(effort),
        random_(random),
        snugness_(taste.snugness),
        fit_is_enough_(!problem_.has_local_rule && !problem_.symmetric()),
        whims_(problem_.forms.size()) {
    if (taste.whim) std::ranges::generate(whims_, [&] { return random->below(taste.whim); });
  }

  // Begins a search in which these cells are newly free.
  void begin(std::span<const int> freed) {
    watched_.assign(freed.begin(), freed.end());
    checked_ = 0, watching_ = static_cast<int>(freed.size());
    conflict_ = pocket_ = kNowhere, scarce_ = random_ != nullptr;
  }

  int left() const { return partial_.free(); }

  void failed_at(int cell) {
    if (random_ && conflict_ == kNowhere) conflict_ = cell;
  }

  int list(int cell, std::vector<Option>& options) {
    const std::size_t first = options.size();
    // A cell beside a new region may be left with one way to be covered, or with none.
    for (int index = checked_; index < watching_ && !effort_.stopped(); ++index) {
      const int watched = watched_[index];
      if (partial_[watched] != kFree || watched == cell) continue;
      if (list_at(watched, 2, options) < 2) return partial_.trail.set(checked_, index + 1), watched;
      options.resize(first);
    }
    partial_.trail.set(checked_, watching_);
    if (scarce_ && list_scarce(options)) return cell;
    // A cell that could not be covered goes first until it is, which leads back to the cause of the failure.
    if (partial_[conflict_] != kFree) conflict_ = kNowhere;
    cell = conflict_ != kNowhere ? conflict_ : partial_[pocket_] == kFree ? pocket_ : cell;
    list_at(cell, INT32_MAX, options);
    if (random_) {
      for (Option& option : std::span(options).subspan(first)) option.cost = cost(option);
    }
    return cell;
  }

  bool take(Option option) {
    if (!place(option) || !partial_.pockets_are_fillable()) return false;
    partial_.trail.set(pocket_, partial_.pocket());
    watched_.resize(watching_);
    for (int cell : partial_.placed()) {
      for (const Problem::Side& side : problem_.sides(cell)) {
        const int other = side.place;
        if (partial_[other] == kFree && (watched_.empty() || watched_.back() != other))
          watched_.push_back(other);
      }
    }
    partial_.trail.set(watching_, static_cast<int>(watched_.size()));
    return true;
  }

 private:
  static constexpr int kScarce = 32;  // places
  static constexpr int kScarceFrom = 100,
                       kScarceArea = 4096;  // cells; the range in which looking for them pays

  bool place(Option option) {
    cells_.clear();
    for (int offset : problem_.forms[option.kind].offsets) cells_.push_back(option.place + offset);
    return partial_.place(cells_, option.kind);
  }

  bool fits(const Form& form, int row, int col) const {
    if (row < 0 || col < 0 || row + form.height > problem_.rows || col + form.width > problem_.cols ||
        !problem_.in_phase(row, col))
      return false;
    const int corner = problem_.at(row, col);
    return std::ranges::all_of(form.offsets, [&](int offset) { return partial_[corner + offset] == kFree; });
  }

  bool keeps_rule(Option option, bool and_pockets) {
    const std::size_t mark = partial_.trail.mark();
    const bool kept = place(option) && (!and_pockets || partial_.pockets_are_fillable());
    partial_.trail.undo(mark);
    return kept;
  }

  // Appends the ways to cover `cell`, but at most `enough`, and returns their number.
  int list_at(int cell, int enough, std::vector<Option>& options) {
    std::uint32_t taken = 0;
    for (int down = -kMargin; down <= kMargin; ++down) {
      for (int across = -kMargin; across <= kMargin; ++across)
        taken = taken << 1 | (partial_[cell + down * problem_.stride + across] != kFree);
    }
    const int row = problem_.row_of(cell), col = problem_.col_of(cell);
    int found = 0;
    for (int piece = 0; piece < std::ssize(problem_.pieces); ++piece) {
      if (!partial_.has_copy(piece)) continue;
      for (const Anchoring& way : problem_.pieces[piece].anchorings) {
        if (way.near & taken || !fits(problem_.forms[way.form], row - way.row, col - way.col)) continue;
        const Option option{way.form, problem_.at(row - way.row, col - way.col)};
        if (!fit_is_enough_ && !keeps_rule(option, false)) continue;
        options.push_back(option);
        if (++found == enough) return found;
      }
    }
    return found;
  }

  // Appends the places of a piece that is needed and has only a few, such as one that must go round a hole.
  // The search looks for such pieces only until it finds none.
  bool list_scarce(std::vector<Option>& options) {
    const std::size_t first = options.size();
    for (int piece = 0; piece < std::ssize(problem_.pieces) && problem_.area() <= kScarceArea; ++piece) {
      if (partial_.owed(piece) == 0 || partial_.free() < kScarceFrom || effort_.stopped()) continue;
      for (const Anchoring& way : problem_.pieces[piece].anchorings) {
        const Form& form = problem_.forms[way.form];
        if (way.row * problem_.stride + way.col != form.offsets[0]) continue;
        for (int cell : problem_.cells) {
          if (options.size() - first > kScarce) break;
          const int row = problem_.row_of(cell) - way.row, col = problem_.col_of(cell) - way.col;
          if (partial_[cell] != kFree || !fits(form, row, col)) continue;
          const Option option{way.form, problem_.at(row, col), random_->below(kScarce)};
          if (keeps_rule(option, true)) options.push_back(option);
        }
      }
      if (options.size() - first <= kScarce) return true;
      options.resize(first);
    }
    partial_.trail.set(scarce_, false);
    return false;
  }

  // Awkward pieces go first, while there is room for them, and each where it lies most snugly.
  int cost(Option option) {
    const Form& form = problem_.forms[option.kind];
    const Piece& piece = problem_.pieces[form.piece];
    int touching = 0;
    for (int offset : form.offsets) {
      for (const Problem::Side& side : problem_.sides(option.place + offset))
        touching += partial_[side.place] != kFree;
    }
    const unsigned owed = partial_.owed(form.piece);
    const int urgency = owed ? piece.awkwardness + 16 * std::bit_width(owed) : 0;
    return 8 * partial_.strain(piece.size, form.open_edges, form.open_edges) - urgency -
           snugness_ * touching + whims_[option.kind] + random_->below(32);
  }

  Partial& partial_;
  const Problem& problem_;
  Effort& effort_;
  Random* random_;
  const int snugness_;
  const bool fit_is_enough_;  // whether a piece that lies on free cells can break the rule only by its totals
  std::vector<int> whims_, watched_, cells_;
  int checked_ = 0, watching_ = 0;  // the watched cells between these two are still to be checked
  int conflict_ = kNowhere, pocket_ = kNowhere, scarce_ = false;
};

}  // namespace tilery::search
