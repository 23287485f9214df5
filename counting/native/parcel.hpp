// Parcels carry counts from the tasks of one stage to those of the next, which cut the states up differently.
// They are plain bytes, and may pass through memory, a file or a network.
#pragma once

#include "block.hpp"

namespace tilery {

// Room for the records of one task. It is used again for the next.
class Drafts {
 public:
  void clear() { chunks_used_ = 0, room_ = {}; }

  u8* room_for(size_t bytes) {
    if (bytes > room_.size()) {
      if (chunks_used_ == chunks_.size()) chunks_.emplace_back();
      bytes = std::max(bytes, size_t{1} << std::min<size_t>(18 + 2 * chunks_used_, 24));
      room_ = {chunks_[chunks_used_++].take(bytes, 0), bytes};
    }
    return room_.data();
  }
  void keep(size_t bytes) { room_ = room_.subspan(bytes); }

 private:
  std::vector<Arena> chunks_;
  size_t chunks_used_ = 0;
  std::span<u8> room_;
};

// Collects what one task sends to each task of another stage.
class Outbox {
 public:
  // Counts are sent modulo `modulus`, unless it is 0.
  Outbox(const Plan& plan, const Stage& receiver, bool backward, u64 modulus, Drafts& drafts)
      : plan_(plan),
        receiver_(receiver),
        backward_(backward),
        modulus_(modulus), drafts_(drafts),
        records_(receiver.tasks.size()) {}

  // Sends the last layer of `work`, or its first if the pass runs backward.
  void send(const Work& work, const Layer& layer);

  // A parcel for each of the receiver's tasks: the bytes from each of `ends` to the next.
  struct Sack {
    Arena memory;
    u8* data;
    std::vector<size_t> ends;
  };
  Sack close() const;

 private:
  void send(const Block& block, const Box& held, u32 sender, u32 target, int cells);

  const Plan& plan_;
  const Stage& receiver_;
  bool backward_;
  u64 modulus_;
  Drafts& drafts_;
  std::vector<std::vector<std::span<const u8>>> records_;
};

// The parcels that one task has been sent. They must outlive it.
class Inbox {
 public:
  explicit Inbox(const std::vector<Input<u8>>& parcels);

  // Fills `to` with the counts that were sent to the piece of `work`, at `layer`.
  void receive(const Work& work, u32 layer, Layer& to) const;

  struct Record;

 private:
  std::vector<const Record*> records_;  // by piece, node and sender
};

}  // namespace tilery
