// Counts the slice states of a strip in regions of one size, without listing them.
//
// Each pattern has an array of bits, indexed by the areas of its parts. The last part needs no axis, because
// the total area is known modulo the size. A search forward from the empty board marks every state that can
// be reached. A search backward from it, through marked states only, meets those that can also be finished.
// Both go a cell at a time, so that a state has few steps, and both visit a state once.
#include <cstdlib>
#include <map>
#include <new>
#include <utility>

#include "patterns.hpp"
#include "src/tilery/system/native/parallel.hpp"

namespace tilery {
namespace {

// Words that start at zero. The system gives memory only to those that are written.
class Bits {
 public:
  explicit Bits(size_t words) : words_(static_cast<u64*>(std::calloc(words, sizeof(u64))), std::free) {
    if (!words_) throw std::bad_alloc();
  }
  u64& operator[](size_t word) { return words_.get()[word]; }

 private:
  std::unique_ptr<u64, void (*)(void*)> words_;
};

struct Block;

// A move as one of its two blocks sees it.
struct Link {
  Block* other;
  u8 first, second, grown;   // as in Move
  std::vector<u64> strides;  // for each part here that the move leaves alone, its stride in `other`; else 0
};

// The states of one pattern. Each digit of an index is an area less one.
struct Block {
  Block(const Pattern& pattern, size_t words)
      : pattern(pattern), words(words), marked(words), offered(words) {}

  // Several threads may offer states to one block.
  void offer(u64 index) {
    u64& word = offered[index / 64];
    const u64 bit = u64{1} << index % 64;
    if (load_shared(word) & bit) return;
    set_shared_bits(word, bit);
    if (!waiting.load(std::memory_order_relaxed)) waiting.store(true, std::memory_order_relaxed);
  }

  const Pattern pattern;
  const size_t words;
  Bits marked, offered;  // the states that were reached, and those that the search has yet to look at
  std::atomic<bool> waiting = false;
  bool linked = false;
  std::vector<Link> out, in;
};

class StateCount {
 public:
  StateCount(int width, int size, int threads, nb::callable report)
      : width_(width), size_(size), threads_(threads), watch_(std::move(report)), layers_(width) {
    powers_[0] = 1;
    for (int part = 1; part < width; ++part) powers_[part] = powers_[part - 1] * (size - 1);
    for (int number = 0; number < size * (width + 1); ++number) modulo_.push_back(number % size);
  }

  u64 run() {
    Pattern empty;
    std::fill_n(empty.cells.begin(), width_, kFinished);
    Block& start = block_of(empty);
    search<true>(start);
    search<false>(start);
    return halves_ / 2;
  }

 private:
  using Digits = PerPart<int>;

  u64 stride(const Block& block, int part) const {
    return part + 1 < block.pattern.parts ? powers_[part] : 0;
  }

  Block& block_of(const Pattern& pattern) {
    auto& layer = layers_[pattern.col];
    if (const auto found = layer.find(pattern); found != layer.end()) return found->second;
    const size_t words = powers_[std::max(pattern.parts - 1, 0)] / 64 + 1;
    bytes_ += 2 * words * sizeof(u64) + sizeof(Block) + 128;  // the last is for the map and the allocator
    watch_(finished_, reached_, bytes_);
    return layer.try_emplace(pattern, pattern, words).first->second;
  }

  void link(Block& from) {
    for (const Move& move : moves_from(from.pattern, width_, size_)) {
      Block& to = block_of(move.target);
      Link out{&to, move.first, move.second, move.grown, std::vector<u64>(from.pattern.parts)};
      Link in{&from, move.first, move.second, move.grown, std::vector<u64>(to.pattern.parts)};
      for (int part = 0; part < from.pattern.parts; ++part)
        if (const u8 number = move.renumbered[part]; number != kFinished) {
          out.strides[part] = stride(to, number);
          in.strides[number] = stride(from, part);
        }
      bytes_ += 4 * sizeof(Link) + bytes_of(out.strides) + bytes_of(in.strides);
      from.out.push_back(std::move(out));
      to.in.push_back(std::move(in));
    }
    from.linked = true;
  }

  // Goes round the columns until none has a state waiting. A column's states lead only to the next column's.
  template <bool kForward>
  void search(Block& start) {
    start.offer(0);
    for (int col = 0;; col = (col + (kForward ? 1 : width_ - 1)) % width_) {
      std::vector<Block*> waiting;
      for (auto& [pattern, block] : layers_[col])
        if (block.waiting.exchange(false)) waiting.push_back(&block);
      if (waiting.empty()) return;
      for (Block* block : waiting)
        if (kForward && !block->linked) link(*block);
      std::ranges::sort(waiting, std::greater{}, &Block::words);  // so that the threads end together
      parallel_for(waiting.size(), threads_, stop_, [&](size_t at, int) { visit<kForward>(*waiting[at]); });
      watch_(finished_, reached_, bytes_);
    }
  }

  // Takes up the states on offer that are new. The forward search sets marks, and the backward clears them.
  template <bool kForward>
  void visit(Block& block) {
    const int last = block.pattern.parts - 1;
    Digits digits{};
    digits[kFinished] = -1;  // no part has no area
    u64 index = 0, states = 0, halves = 0;
    for (size_t word = 0; word < block.words && !stop_.load(std::memory_order_relaxed); ++word) {
      if (!block.offered[word]) continue;
      u64 fresh = block.offered[word] & (kForward ? ~block.marked[word] : block.marked[word]);
      block.offered[word] = 0;
      block.marked[word] ^= fresh;
      for (; fresh; fresh &= fresh - 1, ++states) {
        const u64 next = word * 64 + std::countr_zero(fresh);
        advance(digits, next - std::exchange(index, next));
        if (last >= 0) {
          int known = last;  // the area of the parts that have an axis
          for (int part = 0; part < last; ++part) known += digits[part];
          digits[last] = modulo_[block.pattern.residue + size_ * block.pattern.parts - known - 1];
        }
        if constexpr (kForward) {
          for (const Link& link : block.out) step_forward(link, digits);
        } else {
          for (const Link& link : block.in) step_back(link, digits);
          // A state and its mirror image count as one, so each is a half unless they are the same.
          if (block.pattern.col == 0) halves += 1 + is_symmetric(block.pattern, digits);
        }
      }
    }
    (kForward ? reached_ : finished_) += states;
    halves_ += halves;
  }

  // Makes `digits` those of an index that is larger by `carry`. That is mostly small, and division is slow.
  void advance(Digits& digits, u64 carry) const {
    const u64 radix = size_ - 1;
    for (int part = 0; carry; ++part) {
      const u64 sum = carry + digits[part];
      carry = sum < 2 * radix ? sum >= radix : sum / radix;
      digits[part] = sum - carry * radix;
    }
  }

  static u64 index_of_others(const Link& link, const Digits& digits) {
    u64 index = 0;
    for (size_t part = 0; part < link.strides.size(); ++part) index += digits[part] * link.strides[part];
    return index;
  }

  void step_forward(const Link& link, const Digits& digits) const {
    const int area = digits[link.first] + digits[link.second] + 3;
    if (link.grown == kFinished ? area != size_ : area >= size_) return;
    link.other->offer(index_of_others(link, digits) + (area - 1) * stride(*link.other, link.grown));
  }

  void step_back(const Link& link, const Digits& digits) const {
    Block& source = *link.other;
    const int joined = link.grown == kFinished ? size_ - 1 : digits[link.grown];  // the area less the cell
    if ((link.first == kFinished) != (joined == 0)) return;
    const u64 others = index_of_others(link, digits);
    const u64 first = stride(source, link.first), second = stride(source, link.second);
    if (link.second == kFinished) return source.offer(others + (joined - 1) * first);
    for (int area = 1; area < joined; ++area)
      source.offer(others + (area - 1) * first + (joined - area - 1) * second);
  }

  bool is_symmetric(const Pattern& pattern, const Digits& digits) const {
    const auto& cells = pattern.cells;
    for (int col = 0; col < width_; ++col)
      if (digits[cells[col]] != digits[cells[width_ - 1 - col]]) return false;
    for (int col = 0; col < width_; ++col)
      for (int other = 0; other < col; ++other)
        if ((cells[col] == cells[other]) != (cells[width_ - 1 - col] == cells[width_ - 1 - other]))
          return false;
    return true;
  }

  const int width_, size_, threads_;
  Watch watch_;
  std::vector<std::map<Pattern, Block>> layers_;  // one for each column
  PerPart<u64> powers_{};
  std::vector<int> modulo_;  // each number modulo the size
  size_t bytes_ = 0;
  std::atomic<u64> reached_ = 0, finished_ = 0, halves_ = 0;
  std::atomic<bool> stop_ = false;
};

}  // namespace

NB_MODULE(_sequences, module) {
  // The width and the size are at least 2, and the caller has checked that one block fits in memory.
  module.def("count_states", [](int width, int size, int threads, nb::callable report) {
    return StateCount(width, size, threads, std::move(report)).run();
  });
}

}  // namespace tilery
