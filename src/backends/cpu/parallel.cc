#include "backends/cpu/parallel.h"

#include <hwy/base.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_scheduler_observer.h>
#include <pthread.h>
#include <sys/mman.h>

#include <atomic>
#include <chrono>
#include <thread>
#include <vector>

#include "core/integers.h"
#include "core/machine.h"
#include "core/settings.h"
#include "core/signals.h"

namespace foothill::cpu {

namespace {

std::atomic<bool> is_started = false;
// oneTBB does not recover from a failure to get memory or a thread: its next call may spin for ever. And a
// forked child has none of the pool's threads, and may have its locks as they held them.
std::atomic<bool> is_lost = false;

[[gnu::constructor]] void LosePoolAtFork() {
  pthread_atfork(nullptr, nullptr, [] { is_lost = is_started.load(); });
}

// Left alone, oneTBB would start each worker when first needed, with the signal mask of whoever needs it.
void StartWorkers(tbb::task_arena& arena) {
  const SignalsBlocked blocked;
  const int threads = PoolSize();
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(20);
  std::atomic<int> arrived = 0;
  const auto meet = [&](int /*thread*/) {
    for (++arrived; arrived < threads && std::chrono::steady_clock::now() < deadline;)
      std::this_thread::yield();
  };
  arena.execute([&] { tbb::parallel_for(0, threads, meet, tbb::static_partitioner()); });
}

// oneTBB 2023 deadlocks if its first allocation fails, as it does under a tight limit on addresses.
void RequireAddressSpace() {
  constexpr size_t kBytes = 16 * kMiB;
  void* probe = mmap(nullptr, kBytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (probe == MAP_FAILED) throw std::bad_alloc();
  munmap(probe, kBytes);
}

// oneTBB takes the count of its workers, and their cores, from the main thread, which OpenMP may have bound.
struct Pool final : tbb::task_arena, tbb::task_scheduler_observer {
  Pool() : tbb::task_arena(PoolSize()), tbb::task_scheduler_observer(static_cast<tbb::task_arena&>(*this)) {
    if (PoolSize() > tbb::info::default_concurrency())
      workers.emplace(tbb::global_control::max_allowed_parallelism, PoolSize());
    observe();
  }
  void on_scheduler_entry(bool is_worker) override {
    thread_local bool is_freed = false;
    if (is_worker && !std::exchange(is_freed, true)) UseAllCores();
  }

  std::optional<tbb::global_control> workers;
};

// One arena for all streams, so that they share the cap. It is never destroyed: work may outlive main.
tbb::task_arena* Arena() {
  static auto* const arena = []() -> tbb::task_arena* {
    is_started = true;
    try {
      RequireAddressSpace();
      alignas(Pool) static std::array<std::byte, sizeof(Pool)> storage;
      auto* made = new (storage.data()) Pool();
      StartWorkers(*made);
      return made;
    } catch (const std::exception&) {
      is_lost = true;
      return nullptr;
    }
  }();
  return arena;
}

}  // namespace

int PoolSize() { return std::min(settings::max_threads.value(), UsableCores()); }

void RunOnPool(int64_t count, int threads, const std::function<void(Span)>& body) {
  if (is_lost || (!HWY_IS_TSAN && Arena() == nullptr)) return body({0, count});

  // A thread starts on the same share each time, so that it finds the data of the last step in its own cache.
  // Then it helps with the others, whose threads may wake late.
  struct alignas(128) Share {
    std::atomic<int64_t> taken = 0;
  };
  constexpr int64_t kPiecesPerShare = 8;
  std::vector<Share> shares(threads);
  const int64_t piece = CeilDiv(count, threads * kPiecesPerShare);
  std::atomic_flag has_failed;
  std::exception_ptr failure;
  const auto take_shares = [&](int first) {
    for (int i = first; i < first + threads; ++i) {
      const int64_t share = i % threads;
      const int64_t end = count * (share + 1) / threads;
      for (int64_t at = 0; (at = count * share / threads + shares[share].taken.fetch_add(piece)) < end;)
        body({at, std::min(at + piece, end)});
    }
  };
  const auto work = [&](int first) {
    try {
      take_shares(first);
    } catch (...) {
      if (!has_failed.test_and_set()) failure = std::current_exception();
    }
  };
  if constexpr (HWY_IS_TSAN) {
    // ThreadSanitizer cannot see how an installed oneTBB orders its tasks, and would call each a race.
    std::vector<std::jthread> helpers;
    for (int i = 1; i < threads; ++i) helpers.emplace_back(work, i);
    work(0);
  } else {
    try {
      Arena()->execute([&] { tbb::parallel_for(0, threads, work, tbb::static_partitioner()); });
    } catch (const std::exception&) {
      is_lost = true;
      work(0);
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace foothill::cpu
