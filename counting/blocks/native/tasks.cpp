// The tasks of the fast path. Each runs on one thread, without the GIL; Python decides where and when.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <atomic>

#include "counting/walk/native/tables.hpp"
#include "meeting.hpp"
#include "packer.hpp"
#include "parcel.hpp"

namespace tilery {
namespace {

using Parcels = std::vector<Input<u8>>;

// Set from Python to end the running tasks at their next step.
struct Stop {
  std::atomic<bool> now{false};
};

struct Result {
  std::vector<std::vector<Bundle>> sent;  // for each receiving stage, a parcel to each of its tasks
  std::vector<u64> outcome;               // what the task found, such as a count
  std::optional<Bundle> pages;            // of a table

  void add_totals(const std::vector<Total>& totals) {
    for (const Total& total : totals) outcome.insert(outcome.end(), total.begin(), total.end());
  }
};

// Calls `run` without the GIL, and hands Python the parcels, the outcome and any pages.
template <class Run>
nb::tuple released(Run run) {
  Result result;
  {
    nb::gil_scoped_release release;
    run(result);
  }
  nb::list sent;
  for (auto& bundles : result.sent) {
    nb::list parcels;
    for (Bundle& bundle : bundles) parcels.append(std::move(bundle).to_array());
    sent.append(parcels);
  }
  const nb::object outcome = to_array(std::move(result.outcome));
  if (!result.pages) return nb::make_tuple(sent, outcome);
  return nb::make_tuple(sent, outcome, std::move(*result.pages).to_array());
}

// One task of a stage. Each public method is a kind of task, and takes the parcels that were sent to it.
class Task {
 public:
  Task(const Plan& plan, const Stop& stop, u32 stage, u32 task, u64 modulus)
      : plan_(plan),
        stop_(stop),
        stage_(plan.stages.at(stage)),
        index_(stage),
        task_(task),
        modulus_(modulus) {}

  // Counts ways, and sends them to each of the stages `receivers`.
  nb::tuple forward(const Parcels& ways, const std::vector<u32>& receivers) const {
    return released([&](Result& result) {
      const Inbox inbox(ways);
      std::vector<Outbox> outboxes;
      for (const u32 receiver : receivers)
        outboxes.emplace_back(plan_, plan_.stages.at(receiver), false, modulus_);
      each_portion([&](const Work& work) {
        const Layer last = go_forward(work, inbox, [](u32, Layer&) {});
        for (Outbox& outbox : outboxes) outbox.send(work, last);
      });
      for (Outbox& outbox : outboxes) result.sent.push_back(outbox.close());
    });
  }

  // Counts ways through the board's last stage. The outcome is a total for each tally.
  nb::tuple finish(const Parcels& ways) const {
    return released([&](Result& result) {
      const Inbox inbox(ways);
      std::vector<Total> totals(plan_.squares.wanted.size());
      each_portion(
          [&](const Work& work) { work.finish(go_forward(work, inbox, [](u32, Layer&) {}), totals); });
      result.add_totals(totals);
    });
  }

  // Counts completions, and sends them to the stage before.
  nb::tuple backward(const Parcels& completions) const {
    return released([&](Result& result) {
      send_backward(Inbox(completions), result, [&](const Work& work, const Inbox& inbox) {
        return go_backward(work, inbox, [](u32, const Layer&) {});
      });
    });
  }

  // As `backward`, but it also makes pages of a table. The outcome is their index.
  nb::tuple pack(const Parcels& completions, const Packer& packer) const {
    return released([&](Result& result) {
      Packer::Packs packs;
      send_backward(Inbox(completions), result, [&](const Work& work, const Inbox& inbox) {
        return go_backward(work, inbox,
                           [&](u32 layer, const Layer& counts) { packer.pack(work, layer, counts, packs); });
      });
      result.pages = packs.close(result.outcome);
    });
  }

  // Counts completions, and multiplies them by the ways at the stage's first layer. The outcome is a total.
  nb::tuple combine(const Parcels& completions, const Parcels& ways) const {
    return released([&](Result& result) {
      const Inbox inbox(completions), ways_inbox(ways);
      Total total{};
      each_portion([&](const Work& work) {
        const Layer first = go_backward(work, inbox, [](u32, const Layer&) {});
        work.combine(first_ways(work, ways_inbox), first, total);
      });
      result.add_totals({total});
    });
  }

  // As `backward`, but it also multiplies ways by completions at every step. The outcome is rows of a turn,
  // a choice, and the number of tilings that make that choice. The choice of an ending is one more turn.
  nb::tuple count_choices(const Parcels& completions, const Parcels& ways) const {
    return released([&](Result& result) {
      const Inbox ways_inbox(ways);
      std::vector<Work::ChoiceCounts> counts(stage_.turns + 1);
      send_backward(Inbox(completions), result, [&](const Work& work, const Inbox& inbox) {
        std::vector<Layer> earlier;
        if (const Layer last =
                go_forward(work, ways_inbox, [&](u32, Layer& layer) { earlier.push_back(std::move(layer)); });
            ends_board())
          work.count_endings(last, counts.back());
        return go_backward(work, inbox, [&](u32 layer, const Layer& later) {
          if (!layer) return;
          work.count_choices(layer - 1, earlier.back(), later, counts[layer - 1]);
          earlier.pop_back();
        });
      });
      for (u32 layer = 0; layer <= stage_.turns; ++layer)
        for (const auto& [choice, tilings] : counts[layer])
          result.outcome.insert(result.outcome.end(), {stage_.turn + layer, choice, tilings});
    });
  }

  // Meets a task of the bottom half, this being one of the top half. The outcome is a total for each tally.
  nb::tuple meet(const Parcels& above, u32 bottom, u32 other, const Parcels& below) const {
    return released([&](Result& result) {
      const Stage& lower = plan_.stages.at(bottom);
      const Inbox upper_inbox(above), lower_inbox(below);
      std::vector<Total> totals(plan_.squares.wanted.size());
      size_t index = 0;
      each_portion([&](const Work& work) {
        const Work partner{plan_, lower, plan_.portions[lower.tasks.at(other).at(index++)]};
        tilery::meet(work, upper_inbox, partner, lower_inbox, totals, stop_.now);
      });
      result.add_totals(totals);
    });
  }

 private:
  bool ends_board() const { return stage_.turn + stage_.turns == plan_.turns; }

  void check_stop() const {
    if (stop_.now) throw std::runtime_error("the work was stopped");
  }

  template <class Visit>
  void each_portion(Visit visit) const {
    for (const u32 portion : stage_.tasks.at(task_)) {
      check_stop();
      visit(Work{plan_, stage_, plan_.portions[portion]});
    }
  }

  Layer first_ways(const Work& work, const Inbox& inbox) const {
    Layer layer;
    stage_.turn ? inbox.receive(work, 0, layer) : work.start(layer);
    return layer;
  }

  // Returns the ways at the last layer. Each earlier one is offered to `keep` once it has served.
  template <class Keep>
  Layer go_forward(const Work& work, const Inbox& inbox, Keep keep) const {
    Layer ways = first_ways(work, inbox), next;
    for (u32 layer = 0; layer < stage_.turns; ++layer) {
      check_stop();
      work.step_forward(layer, ways, next);
      keep(layer, ways);
      std::swap(ways, next);
    }
    return ways;
  }

  // Returns the completions at the first layer, and visits those of every layer on the way.
  template <class Visit>
  Layer go_backward(const Work& work, const Inbox& inbox, Visit visit) const {
    Layer completions, next;
    ends_board() ? work.end(completions) : inbox.receive(work, stage_.turns, completions);
    visit(stage_.turns, completions);
    for (u32 layer = stage_.turns; layer-- > 0;) {
      check_stop();
      work.step_backward(layer, completions, next);
      std::swap(completions, next);
      visit(layer, completions);
    }
    return completions;
  }

  // Sends the stage before the layer that `count` returns for each portion.
  template <class Count>
  void send_backward(const Inbox& inbox, Result& result, Count count) const {
    Outbox outbox(plan_, plan_.stages[index_ ? index_ - 1 : 0], true, modulus_);
    each_portion([&](const Work& work) {
      const Layer first = count(work, inbox);
      if (index_) outbox.send(work, first);
    });
    if (index_) result.sent.push_back(outbox.close());
  }

  const Plan& plan_;
  const Stop& stop_;
  const Stage& stage_;
  u32 index_, task_;
  u64 modulus_;
};

// The pairs of tasks, one of each half, that have walls in common. With one stage for both, each pair comes
// once.
std::vector<std::pair<u32, u32>> meeting_pairs(const Plan& plan, u32 top, u32 bottom) {
  std::vector<std::pair<u32, u32>> pairs;
  const auto& tasks = plan.stages.at(top).tasks;
  for (u32 one = 0; one < tasks.size(); ++one)
    for (u32 other = top == bottom ? one : 0; other < tasks.size(); ++other)
      if (one == other || plan.portions[tasks[one][0]].group == plan.portions[tasks[other][0]].group)
        pairs.emplace_back(one, other);
  return pairs;
}

// A stage's first turn and its turns, and for each task its places and those of its largest portion.
std::tuple<u32, u32, std::vector<u64>, std::vector<u64>> describe(const Plan& plan, u32 index) {
  const Stage& stage = plan.stages.at(index);
  std::vector<u64> places, largest;
  for (const auto& task : stage.tasks) {
    places.push_back(0), largest.push_back(task.empty() ? 0 : plan.portions[task[0]].places);
    for (const u32 portion : task) places.back() += plan.portions[portion].places;
  }
  return {stage.turn, stage.turns, places, largest};
}

}  // namespace

NB_MODULE(_blocks, module) {
  nb::set_leak_warnings(false);  // a table that a user's program still holds at exit is no fault
  nb::class_<Seam>(module, "Seam")
      .def(nb::init<std::vector<int>, std::vector<std::vector<std::pair<int, int>>>, std::vector<int>>());
  nb::class_<Givens>(module, "GivenChoices").def(nb::init<std::vector<int>, std::vector<u32>>());
  nb::class_<Stop>(module, "Stop").def(nb::init<>()).def("set", [](Stop& stop) { stop.now = true; });
  nb::class_<Plan>(module, "Plan")
      .def(nb::init<Input<bool>, Givens, int, std::optional<Seam>, std::vector<bool>, bool>(), nb::arg(),
           nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg())
      .def("add_meeting", &Plan::add_meeting)
      .def("meeting_pairs", meeting_pairs)
      .def("nodes", [](const Plan& plan) { return plan.nodes.size(); })
      .def("describe", describe);
  nb::class_<Packer>(module, "Packer")
      .def(nb::init<const Plan&, const std::vector<u64>&>(), nb::keep_alive<1, 2>())
      .def("places", &Packer::places)
      .def("packs", &Packer::packs)
      .def("arrays", &Packer::arrays);
  nb::class_<Task>(module, "Task")
      .def(nb::init<const Plan&, const Stop&, u32, u32, u64>(), nb::keep_alive<1, 2>(),
           nb::keep_alive<1, 3>())
      .def("forward", &Task::forward)
      .def("finish", &Task::finish)
      .def("backward", &Task::backward)
      .def("pack", &Task::pack)
      .def("combine", &Task::combine)
      .def("count_choices", &Task::count_choices)
      .def("meet", &Task::meet);
  bind_table<BlockTable>(module, "BlockTable");
  nb::exception<DamagedPage>(module, "DamagedPageError");
  module.attr("PAGE_BYTES") = 8 * kPageWords;
  module.attr("TOTAL_BYTES") = sizeof(Total);
  module.def("release_memory", release_memory);
  module.def("spare_memory", spare_memory);
  module.def("has_wide_vectors", has_wide_vectors);
}

}  // namespace tilery
