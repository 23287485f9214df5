// A parallel loop that carries errors back to its caller and stops on Ctrl-C.
#pragma once

#include <nanobind/nanobind.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace tilery {

// Calls task(index, worker) for each index below `count`, handing indices out in rising order to up to
// `threads` workers. The caller holds the GIL; tasks run without it. `stop` turns true on Ctrl-C or after an
// error: a task that may run for more than a fraction of a second should watch it and return.
template <class Task>
void parallel_for(std::size_t count, int threads, std::atomic<bool>& stop, Task&& task) {
  std::atomic<std::size_t> next{0};
  std::mutex mutex;
  std::condition_variable finished;
  std::exception_ptr error;
  int running = 0;
  auto fail = [&] {
    std::lock_guard lock(mutex);
    if (!error) error = std::current_exception();
    stop = true;
  };
  auto work = [&](int worker) {
    try {
      for (std::size_t index; !stop && (index = next++) < count;) task(index, worker);
    } catch (...) {
      fail();
    }
    std::lock_guard lock(mutex);
    if (--running == 0) finished.notify_one();
  };
  bool interrupted = false;
  {
    nanobind::gil_scoped_release release;
    std::vector<std::thread> workers;
    try {
      const int wanted = static_cast<int>(std::min<std::size_t>(count, std::max(threads, 1)));
      for (int worker = 0; worker < wanted; ++worker) {
        std::lock_guard lock(mutex);
        workers.emplace_back(work, worker);
        ++running;
      }
    } catch (...) {
      fail();
    }
    std::unique_lock lock(mutex);
    while (!finished.wait_for(lock, std::chrono::milliseconds(50), [&] { return running == 0; })) {
      lock.unlock();
      if (!interrupted) {
        nanobind::gil_scoped_acquire acquire;
        interrupted = PyErr_CheckSignals() != 0;
      }
      if (interrupted) stop = true;
      lock.lock();
    }
    lock.unlock();
    for (auto& worker : workers) worker.join();
  }
  if (interrupted) throw nanobind::python_error();
  if (error) std::rethrow_exception(error);
}

// The same, for tasks that are all short.
template <class Task>
void parallel_for(std::size_t count, int threads, Task&& task) {
  std::atomic<bool> stop{false};
  parallel_for(count, threads, stop, task);
}

// The same again, but on the caller's thread unless the tasks are `worth` starting others.
template <class Task>
void parallel_if(bool worth, std::size_t count, int threads, Task&& task) {
  if (worth) return parallel_for(count, threads, task);
  for (std::size_t index = 0; index < count; ++index) task(index, 0);
}

// A function that says whether `stop` is set, or `seconds` from now have passed.
inline auto halt_after(double seconds, const std::atomic<bool>& stop) {
  return [seconds, &stop, start = std::chrono::steady_clock::now()] {
    return stop || std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() >= seconds;
  };
}

}  // namespace tilery
