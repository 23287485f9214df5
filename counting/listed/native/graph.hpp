// The recurrence: every state that a rule can reach, numbered, with its steps.
//
// A layer is the set of states after some number of turns. When the turns repeat, layers a period apart
// share one numbering and one list of steps, so a long board costs no more of either than a short one.
#pragma once

#include <algorithm>
#include <bit>
#include <functional>
#include <stdexcept>

#include "numbering.hpp"
#include "rule.hpp"
#include "src/tilery/system/native/parallel.hpp"

namespace tilery {

class Graph {
 public:
  // The states before one of the rule's turns. The steps of state s are those from first[s] to first[s + 1].
  struct Turn {
    Numbering states;
    Large<u32> first{0}, targets{};
    Large<u16> choices{};
    u32 most_steps = 0;  // of one state

    // The target of a step some way ahead, whose count should be asked for now.
    u32 target_after(size_t step) const { return targets[std::min(step + 32, targets.size() - 1)]; }
    size_t bytes() const { return states.bytes() + bytes_of(first) + bytes_of(targets) + bytes_of(choices); }
  };

  Graph(const Rule& rule, bool periodic, int threads)
      : rule_(rule),
        periodic_(periodic),
        threads_(threads),
        turns_(rule.turns() + !periodic, Turn{Numbering(rule.words())}) {
    Large<u32> start;
    turns_[0].states.number(std::vector<u64>(rule.words()), start);
  }

  size_t turn_of(size_t layer) const { return layer % turns_.size(); }
  Turn& operator[](size_t layer) { return turns_[turn_of(layer)]; }
  std::vector<Turn>& turns() { return turns_; }
  size_t bytes() const { return bytes_; }

  std::optional<u64> outcome(size_t layer, size_t state) {
    return rule_.outcome(turn_of(layer), (*this)[layer].states.key(state));
  }

  // Works out the steps of those of the first `size` states of `layer` that lack them.
  // Returns the size of the next layer. `pause` is called between batches.
  // Where the turns do not repeat, a state that is not `wanted` gets no steps.
  size_t advance(size_t layer, size_t size, const std::function<void()>& pause,
                 const std::function<bool(size_t)>& wanted = {}) {
    Turn &from = (*this)[layer], &to = (*this)[layer + 1];
    const auto held = [&] { return from.bytes() + (&to == &from ? 0 : to.bytes()); };
    size_t counted = held();
    const auto recount = [&] {
      bytes_ += held() - counted;
      counted = held();
    };
    const size_t words = rule_.words(), done = from.first.size() - 1;
    if (done < size) {
      // Growing is dear, so the arrays start with the room that the last layer needed.
      const size_t steps = size * steps_per_state_;
      reserve_for(from.first, size + 1), reserve_for(from.targets, steps), reserve_for(from.choices, steps);
      to.states.expect(size);
    }
    for (size_t begin = done, end; begin < size; begin = end) {
      end = std::min(size, begin + std::max<size_t>(kBatch / words, kChunk));
      batch_.assign(from.states.key(begin), from.states.key(end));
      const auto work_out = [&](size_t task, Chunk& chunk) {
        chunk.steps.clear(words), chunk.ends.clear();
        for (size_t state = task * kChunk; state < std::min((task + 1) * kChunk, end - begin); ++state) {
          if (periodic_ || !wanted || wanted(begin + state))
            rule_.expand(turn_of(layer), &batch_[state * words], chunk.steps);
          chunk.ends.push_back(chunk.steps.size());
        }
      };
      in_order((end - begin + kChunk - 1) / kChunk, work_out,
               [&](const Chunk& chunk) { record(chunk, from, to); });
      steps_per_state_ = static_cast<double>(from.targets.size()) / end;
      recount();
      pause();
    }
    if (!periodic_ && layer + 2 < turns_.size()) {
      // No later step needs these keys or this index.
      Turn& later = (*this)[layer + 2];
      later.states.take_keys(from.states), later.states.take_index(to.states);
      bytes_ += later.bytes();
    }
    recount();
    return to.states.size();
  }

  // After this no more steps can be worked out, nor states be tested.
  void drop_keys() {
    bytes_ = 0;
    for (Turn& turn : turns_) turn.states.drop_keys(), bytes_ += turn.bytes();
  }

  // Frees the steps of a layer that will not come again.
  void forget(size_t layer) {
    if (periodic_) return;
    bytes_ -= std::min(bytes_, (*this)[layer].bytes());
    (*this)[layer] = Turn{Numbering(1)};
  }

  // The same, but the memory goes to the next layer, which must have no steps yet.
  void pass_on(size_t layer) {
    if (periodic_) return;
    Turn &old = (*this)[layer], &next = (*this)[layer + 1];
    next.first.swap(old.first), next.targets.swap(old.targets), next.choices.swap(old.choices);
    next.first.resize(1), next.targets.clear(), next.choices.clear();
    forget(layer);
  }

 private:
  static constexpr size_t kChunk = 512, kBatch = 128 * kChunk;  // states

  struct alignas(128) Chunk {  // Two threads must not write to one cache line.
    Steps steps;
    std::vector<u32> ends;
    bool ready;
  };

  // Has the threads `make` so many chunks, and `use` them one at a time, in order. A thread that finds
  // another using chunks leaves its own to that one, so none waits.
  template <class Make, class Use>
  void in_order(size_t count, Make make, Use use) {
    chunks_.resize(std::max(count, chunks_.size()));
    for (Chunk& chunk : std::span(chunks_).first(count)) chunk.ready = false;
    std::mutex mutex;
    size_t used = 0;
    bool busy = false;
    parallel_if(count > 4, count, threads_, [&](size_t task, int) {
      make(task, chunks_[task]);
      std::unique_lock lock(mutex);
      chunks_[task].ready = true;
      if (std::exchange(busy, true)) return;
      for (; used < count && chunks_[used].ready; ++used) lock.unlock(), use(chunks_[used]), lock.lock();
      busy = false;
    });
  }

  static void record(const Chunk& chunk, Turn& from, Turn& to) {
    if (from.targets.size() + chunk.steps.size() >= size_t{1} << 32) throw std::bad_alloc();
    for (u32 begin = 0; const u32 end : chunk.ends) {
      from.first.push_back(from.targets.size() + end);
      from.most_steps = std::max(from.most_steps, end - std::exchange(begin, end));
    }
    to.states.number(chunk.steps.keys(), from.targets);
    from.choices.resize(from.targets.size());
    std::ranges::copy(chunk.steps.choices(), from.choices.end() - chunk.steps.size());
  }

  const Rule& rule_;
  bool periodic_;
  int threads_;
  std::vector<Turn> turns_;
  std::vector<u64> batch_;
  std::vector<Chunk> chunks_;
  double steps_per_state_ = 0;  // in the last layer that had any to work out
  size_t bytes_ = 1024;         // covers the first state
};

}  // namespace tilery
