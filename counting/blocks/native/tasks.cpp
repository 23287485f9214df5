// The tasks of the fast path. Each runs on one thread, without the GIL; Python decides where and when.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include <atomic>
#include <cstring>

#include "counting/walk/native/tables.hpp"
#include "join.hpp"
#include "parcel.hpp"
#include "shelving.hpp"

namespace tilery {
namespace {

using Parcels = std::vector<Input<u8>>;

// Set from Python to end the running tasks at their next step.
struct Stop {
  std::atomic<bool> now{false};
};

// The layers of one task.
struct Workshop {
  const Stop& stop;
  std::array<Layer, kSlots + 2> layers{};

  Layer& operator[](size_t index) {
    if (stop.now) throw std::runtime_error("the work was stopped");
    return layers[index];
  }
};

nb::list to_list(std::vector<Bundle>&& bundles) {
  nb::list arrays;
  for (Bundle& bundle : bundles) arrays.append(std::move(bundle).to_array());
  return arrays;
}

// The ways to reach the first layer of a piece.
void enter(const Work& work, const Inbox& inbox, Layer& layer) {
  if (work.stage.turn) return inbox.receive(work, 0, layer);
  layer.begin(work.nodes(0));
  layer.bound(0) = 1;
  layer.allocate(work.plan, work.stage, work.piece, 0);
  if (layer[0].data) layer[0].most = *layer[0].data = 1;
}

// The completions of the last layer of a piece.
void leave(const Work& work, const Inbox& inbox, Layer& layer) {
  work.stage.turn + work.stage.turns == work.plan.turns ? work.end(layer)
                                                        : inbox.receive(work, work.stage.turns, layer);
}

// For each of `receivers`, a parcel to each of its tasks.
nb::list forward(const Plan& plan, const Stop& stop, u32 index, u32 task, const Parcels& parcels,
                 const std::vector<u32>& receivers, u64 modulus) {
  const Stage& stage = plan.stages.at(index);
  std::vector<std::vector<Bundle>> sent;
  {
    nb::gil_scoped_release release;
    Workshop shop{stop};
    const Inbox inbox(parcels);
    std::vector<Outbox> outboxes;
    for (const u32 receiver : receivers)
      outboxes.emplace_back(plan, plan.stages.at(receiver), false, modulus);
    for (const u32 piece : stage.tasks.at(task)) {
      const Work work{plan, stage, plan.pieces[piece]};
      enter(work, inbox, shop[0]);
      for (u32 layer = 0; layer < stage.turns; ++layer)
        work.step_forward(layer, shop[layer % 2], shop[1 - layer % 2]);
      for (Outbox& outbox : outboxes) outbox.send(work, shop[stage.turns % 2]);
    }
    shop.layers = {};
    for (Outbox& outbox : outboxes) sent.push_back(outbox.close());
  }
  nb::list lists;
  for (auto& some : sent) lists.append(to_list(std::move(some)));
  return lists;
}

// Returns a parcel for each task of the stage before, the count if this is the first stage, the packs and
// their places if there is `shelving`, and, given the parcels of the forward pass, the tallies of each turn.
nb::tuple backward(const Plan& plan, const Stop& stop, u32 index, u32 task, const Parcels& parcels,
                   u64 modulus, const Shelving* shelving, const std::optional<Parcels>& ways) {
  const Stage& stage = plan.stages.at(index);
  std::vector<Bundle> sent;
  std::optional<Bundle> packed;
  Shelving::Packs packs;
  std::vector<std::array<u64, 4>> tallies(stage.turns);
  std::unordered_map<u32, u64> endings;
  u64 count = 0;
  {
    nb::gil_scoped_release release;
    Workshop shop{stop};
    const Inbox inbox(parcels), forward_inbox(ways ? *ways : parcels);
    Outbox outbox(plan, plan.stages[index ? index - 1 : 0], true, modulus);
    for (const u32 piece : stage.tasks.at(task)) {
      const Work work{plan, stage, plan.pieces[piece]};
      if (ways) {
        enter(work, forward_inbox, shop[2]);
        for (u32 layer = 0; layer < stage.turns; ++layer)
          work.step_forward(layer, shop[2 + layer], shop[3 + layer]);
        if (index + 1 == plan.scan_stages) work.tally_endings(shop[2 + stage.turns], endings);
      }
      leave(work, inbox, shop[stage.turns % 2]);
      for (u32 layer = stage.turns + 1; layer-- > 0;) {
        if (layer < stage.turns) {
          work.step_backward(layer, shop[1 - layer % 2], shop[layer % 2]);
          if (ways) work.tally(layer, shop[2 + layer], shop[1 - layer % 2], tallies[layer]);
        }
        if (shelving) shelving->pack(work, layer, shop[layer % 2], packs);
      }
      if (index)
        outbox.send(work, shop[0]);
      else if (const Block& start = shop[0][0]; start.most)
        std::memcpy(&count, start.data, size_t{1} << start.word);
    }
    shop.layers = {};
    if (index) sent = outbox.close();
    packed.emplace(packs.records);
  }
  nb::list turns;
  for (const auto& tally : tallies) {
    nb::dict counts;
    for (u32 choice = 0; choice < 4; ++choice) counts[nb::int_(choice)] = tally[choice];
    turns.append(counts);
  }
  nb::dict counts;
  for (const auto& [choice, tilings] : endings) counts[nb::int_(choice)] = tilings;
  turns.append(counts);
  return nb::make_tuple(to_list(std::move(sent)), count, std::move(*packed).to_array(),
                        to_array(std::move(packs.places)), turns);
}

// The pairs of tasks, one of each half, that have walls in common. With one stage for both, each pair comes
// once.
std::vector<std::pair<u32, u32>> join_jobs(const Plan& plan, u32 top, u32 bottom) {
  std::vector<std::pair<u32, u32>> jobs;
  const auto& tasks = plan.stages.at(top).tasks;
  for (u32 one = 0; one < tasks.size(); ++one)
    for (u32 other = top == bottom ? one : 0; other < tasks.size(); ++other)
      if (one == other || plan.pieces[tasks[one][0]].group == plan.pieces[tasks[other][0]].group)
        jobs.emplace_back(one, other);
  return jobs;
}

nb::object join_job(const Plan& plan, const Stop& stop, u32 top, u32 one, const Parcels& above, u32 bottom,
                    u32 other, const Parcels& below) {
  Total total{};
  {
    nb::gil_scoped_release release;
    const Stage &upper = plan.stages.at(top), &lower = plan.stages.at(bottom);
    const Inbox upper_inbox(above), lower_inbox(below);
    for (size_t index = 0; index < upper.tasks.at(one).size(); ++index) {
      const Work first{plan, upper, plan.pieces[upper.tasks[one][index]]};
      const Work second{plan, lower, plan.pieces[lower.tasks.at(other).at(index)]};
      join(first, upper_inbox, second, lower_inbox, total, stop.now);
    }
  }
  return to_int(total);
}

// The cells scanned before a stage, its turns and tasks, and the states of its last layer and of its largest
// piece.
nb::tuple describe(const Plan& plan, u32 index) {
  const Stage& stage = plan.stages.at(index);
  u64 states = 0, largest_piece = 0;
  for (const auto& task : stage.tasks)
    for (const u32 piece : task)
      states += plan.pieces[piece].states, largest_piece = std::max(largest_piece, plan.pieces[piece].states);
  return nb::make_tuple(plan.cells_before(stage.turn), stage.turns, stage.tasks.size(), states,
                        largest_piece);
}

}  // namespace

NB_MODULE(_blocks, module) {
  nb::set_leak_warnings(false);  // a table that a user's program still holds at exit is no fault
  nb::class_<Seam>(module, "Seam")
      .def(nb::init<std::vector<int>, std::vector<std::vector<std::pair<int, int>>>>());
  nb::class_<Stop>(module, "Stop").def(nb::init<>()).def("set", [](Stop& stop) { stop.now = true; });
  nb::class_<Plan>(module, "Plan")
      .def(nb::init<Input<bool>, int, std::optional<Seam>>(), nb::arg(), nb::arg(), nb::arg().none())
      .def("add_join", &Plan::add_join)
      .def("describe", describe)
      .def("forward", forward)
      .def("backward", backward, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none(),
           nb::arg().none())
      .def("join_jobs", join_jobs)
      .def("join", join_job);
  nb::class_<Shelving>(module, "Shelving")
      .def(nb::init<const Plan&, const std::vector<u64>&>(), nb::keep_alive<1, 2>())
      .def("states", &Shelving::states)
      .def("packs", &Shelving::packs)
      .def("arrays", &Shelving::arrays);
  bind_table<BlockTable>(module, "BlockTable");
  module.def("drain_pool", drain_pool);
  module.def("has_wide_vectors", has_wide_vectors);
}

}  // namespace tilery
