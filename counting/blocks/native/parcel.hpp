// Parcels carry counts from the tasks of one stage to those of the next, which cut the states up differently.
// They are plain bytes, and may pass through memory, a file or a network.
#pragma once

#include <unordered_set>

#include "block.hpp"

namespace tilery {

// Collects what one task sends to each task of another stage.
class Outbox {
 public:
  // Counts are sent modulo `modulus`, unless it is 0.
  Outbox(const Plan& plan, const Stage& receiver, bool backward, u64 modulus)
      : plan_(plan),
        receiver_(receiver),
        backward_(backward),
        modulus_(modulus),
        records_(receiver.tasks.size()) {}

  // Sends the last layer of `work`, or its first if the pass runs backward.
  void send(const Work& work, const Layer& layer);

  // A parcel for each of the receiver's tasks.
  std::vector<Bundle> close() const { return {records_.begin(), records_.end()}; }

 private:
  void send(const Block& block, const Bounds& held, u32 sender, u32 target, int cells);

  const Plan& plan_;
  const Stage& receiver_;
  bool backward_;
  u64 modulus_;
  Drafts drafts_;
  std::vector<u64> offsets_;  // working space
  std::vector<std::vector<std::span<const u8>>> records_;
};

// The parcels that one task has been sent. They must outlive it.
class Inbox {
 public:
  explicit Inbox(const std::vector<Input<u8>>& parcels);

  // Fills `to` with the counts that were sent to the portion of `work`, at `layer`: all, or the `wanted`
  // nodes.
  void receive(const Work& work, u32 layer, Layer& to, const std::unordered_set<u32>* wanted = nullptr) const;

  struct Record;

 private:
  struct Entry {
    u32 portion, node, sender;  // copied from the record, so that sorting stays in the cache
    const Record* record;
  };
  std::vector<Entry> entries_;  // sorted
};

}  // namespace tilery
