#include "backends/cpu/store_trial.h"

#include <limits>

#include "backends/cpu/tuning.h"

namespace foothill::cpu {
namespace {

// A trial is some runs with the choice so far, and then as many with the other, of which the best count. A
// cache takes about ten runs to settle on data that fits in it.
constexpr int64_t kRunsToSettle = 10;
constexpr int64_t kRunsPastCache = 3;
constexpr int64_t kRunsBetweenTrials = 400;
// Whatever reads the output next would rather find it in the cache.
constexpr int64_t kPercentToSave = 5;

}  // namespace

StoreTrial::Record& StoreTrial::SharedRecord(const Plan& plan) {
  struct Shared {
    std::atomic<size_t> hash;
    Record record;
  };
  static std::array<Shared, 256> table;
  const size_t hash = std::hash<std::string>()(ToString(plan));
  Shared& shared = table[hash % table.size()];
  if (shared.hash.exchange(hash) != hash) shared.record.runs = 0;
  return shared.record;
}

StoreTrial::StoreTrial(const Plan& plan, Record& record) : record_(record) {
  const bool may_fit = plan.written_bytes <= CurrentTuning().cache_bytes;
  const int64_t each_way = may_fit ? kRunsToSettle : kRunsPastCache;
  if (record_.runs == 0) record_.streams = !may_fit;
  auto& [cached, streamed] = record_.least_nanoseconds;
  const int64_t run = record_.runs++ % kRunsBetweenTrials;
  if (run == 0) cached = streamed = std::numeric_limits<int64_t>::max();
  if (run == 2 * each_way) record_.streams = streamed < cached / 100 * (100 - kPercentToSave);
  const bool tries_other = each_way <= run && run < 2 * each_way;
  stores_ = record_.streams != tries_other ? Stores::kStreamed : Stores::kCached;
  start_ = std::chrono::steady_clock::now();
}

void StoreTrial::Finish() {
  const std::chrono::nanoseconds taken = std::chrono::steady_clock::now() - start_;
  std::atomic<int64_t>& least = record_.least_nanoseconds[static_cast<size_t>(stores_)];
  least = std::min(least.load(), taken.count());
}

}  // namespace foothill::cpu
