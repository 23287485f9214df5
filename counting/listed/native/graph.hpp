// The recurrence: every state that a rule can reach, numbered, with its steps.
//
// A layer is the set of states after some number of turns. When the turns repeat, layers a period apart
// share one numbering and one list of steps, so a long board costs no more of either than a short one.
#pragma once

#include <algorithm>
#include <bit>
#include <functional>
#include <stdexcept>

#include "rule.hpp"
#include "src/tilery/system/native/parallel.hpp"

namespace tilery {

// Numbers keys in the order in which they first come. A hash only says where to look: keys are compared
// whole.
class Numbering {
 public:
  explicit Numbering(size_t words) : words_(words) {}

  size_t size() const { return size_; }
  size_t bytes() const { return bytes_of(keys_) + bytes_of(slots_); }
  const u64* key(size_t state) const { return keys_.data() + state * words_; }
  void drop_index() { slots_ = std::vector<u64>(); }
  void drop_keys() { drop_index(), keys_ = std::vector<u64>(); }

  // Appends the number of each of `keys` to `numbers`.
  void number(const std::vector<u64>& keys, std::vector<u32>& numbers) {
    const size_t count = keys.size() / words_;
    make_room(size_ + count);
    std::vector<u32> hashes(count);
    for (size_t i = 0; i < count; ++i) hashes[i] = hash(&keys[i * words_]);
    for (size_t i = 0; i < count; ++i) {
      if (i + 16 < count) prefetch(&slots_[hashes[i + 16] >> shift_]);
      if (i + 8 < count)
        if (const u32 found = static_cast<u32>(slots_[hashes[i + 8] >> shift_])) prefetch(key(found - 1));
      numbers.push_back(find(&keys[i * words_], hashes[i]));
    }
  }

 private:
  u32 hash(const u64* key) const {
    u64 mixed = 0;
    for (size_t word = 0; word < words_; ++word) {
      const u128 product = u128{mixed ^ key[word] ^ 0x2545F4914F6CDD1D} * 0x9E3779B97F4A7C15;
      mixed = static_cast<u64>(product) ^ static_cast<u64>(product >> 64);
    }
    return mixed * 0x9E3779B97F4A7C15 >> 32;
  }

  u32 find(const u64* wanted, u32 hash) {
    for (size_t at = hash >> shift_;; at = (at + 1) & (slots_.size() - 1)) {
      if (!slots_[at]) {
        for (size_t word = 0; word < words_; ++word) keys_.push_back(wanted[word]);
        slots_[at] = u64{hash} << 32 | ++size_;
        return size_ - 1;
      }
      if (slots_[at] >> 32 != hash) continue;
      const u32 state = static_cast<u32>(slots_[at]) - 1;
      u64 difference = 0;
      for (size_t word = 0; word < words_; ++word) difference |= key(state)[word] ^ wanted[word];
      if (!difference) return state;
    }
  }

  void make_room(size_t states) {
    if (3 * states < 2 * slots_.size()) return;
    if (states >= size_t{1} << 30) throw std::bad_alloc();
    std::vector<u64> old(std::bit_ceil(3 * states / 2 + 2));
    slots_.swap(old);
    shift_ = 32 - std::countr_zero(slots_.size());
    for (const u64 slot : old) {
      if (!slot) continue;
      size_t at = slot >> 32 >> shift_;
      while (slots_[at]) at = (at + 1) & (slots_.size() - 1);
      slots_[at] = slot;
    }
  }

  size_t words_, size_ = 0;
  int shift_ = 0;
  std::vector<u64> keys_, slots_;  // a slot is a hash and one more than a number, or 0
};

class Graph {
 public:
  // The states before one of the rule's turns. The steps of state s are those from first[s] to first[s + 1].
  struct Turn {
    Numbering states;
    std::vector<u32> first{0}, targets{};
    std::vector<u16> choices{};

    size_t bytes() const { return states.bytes() + bytes_of(first) + bytes_of(targets) + bytes_of(choices); }
  };

  Graph(const Rule& rule, bool periodic, int threads)
      : rule_(rule),
        periodic_(periodic),
        threads_(threads),
        turns_(rule.turns() + !periodic, Turn{Numbering(rule.words())}) {
    std::vector<u32> start;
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
  size_t advance(size_t layer, size_t size, const std::function<void()>& pause) {
    Turn &from = (*this)[layer], &to = (*this)[layer + 1];
    const auto held = [&] { return from.bytes() + (&to == &from ? 0 : to.bytes()); };
    size_t counted = held();
    const auto recount = [&] {
      bytes_ += held() - counted;
      counted = held();
    };
    // While one thread numbers the targets of a batch, the others work out the next batch.
    std::vector<Part> ready, making;
    for (size_t next = from.first.size() - 1; next < size || !ready.empty(); ready.swap(making)) {
      const size_t begin = next, words = rule_.words();
      next = std::min(size, begin + std::max<size_t>(kBatch / words, kPart));
      batch_.assign(from.states.key(begin), from.states.key(next));
      making.resize((next - begin + kPart - 1) / kPart);
      const auto work = [&](size_t task, int) {
        if (task == 0) return record(ready, from, to);
        Part& part = making[task - 1];
        part.steps.words = words;
        part.steps.keys.clear(), part.steps.choices.clear(), part.ends.clear();
        for (size_t state = (task - 1) * kPart; state < std::min(task * kPart, next - begin); ++state) {
          rule_.expand(turn_of(layer), &batch_[state * words], part.steps);
          part.ends.push_back(part.steps.choices.size());
        }
      };
      if (making.size() + ready.size() > 2)
        parallel_for(making.size() + 1, threads_, work);
      else
        for (size_t task = 0; task <= making.size(); ++task) work(task, 0);
      recount();
      pause();
    }
    if (!periodic_) from.states.drop_keys(), to.states.drop_index();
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

 private:
  static constexpr size_t kPart = 1024, kBatch = 64 * kPart;  // states

  struct Part {
    Steps steps;
    std::vector<u32> ends;
  };

  static void record(const std::vector<Part>& parts, Turn& from, Turn& to) {
    for (const Part& part : parts) {
      if (from.targets.size() + part.steps.choices.size() >= size_t{1} << 32) throw std::bad_alloc();
      for (const u32 end : part.ends) from.first.push_back(from.targets.size() + end);
      to.states.number(part.steps.keys, from.targets);
      from.choices.insert(from.choices.end(), part.steps.choices.begin(), part.steps.choices.end());
    }
  }

  const Rule& rule_;
  bool periodic_;
  int threads_;
  std::vector<Turn> turns_;
  std::vector<u64> batch_;
  size_t bytes_ = 1024;  // covers the first state
};

}  // namespace tilery
