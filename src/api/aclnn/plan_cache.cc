#include "api/aclnn/plan_cache.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace foothill::api {
namespace {

template <class T>
size_t HeapBytes(const std::vector<T>& items) {
  return items.capacity() * sizeof(T);
}

// An instruction is small beside what is prepared for it.
size_t HeapBytes(const Program& program) {
  return 2 * HeapBytes(program.operands) + 4 * HeapBytes(program.code);
}

size_t HeapBytes(const Matmul& step) {
  return HeapBytes(step.views) + (step.epilogue ? HeapBytes(step.epilogue->program) : 0);
}

size_t HeapBytes(const Attention& step) { return HeapBytes(step.views) + HeapBytes(step.options.sequences); }

template <class Kind>
size_t HeapBytes(const Kind& step) {
  if constexpr (requires { step.program; }) {
    return HeapBytes(step.program);
  } else if constexpr (requires { step.views; }) {
    return HeapBytes(step.views);
  } else if constexpr (requires { step.strips; }) {
    return HeapBytes(step.strips);
  } else {
    static_assert(std::is_trivially_destructible_v<Kind>, "count what this kind of step holds");
    return 0;
  }
}

// An upper estimate. The factors cover spare capacity, and what the back end prepares for each step.
size_t BytesOf(const CompiledCall& call) {
  const Plan& plan = call.plan;
  size_t bytes = sizeof(CompiledCall) + 2 * plan.constants.size() + HeapBytes(plan.temporaries) +
                 call.executor.buffers.capacity() * sizeof(runtime::Buffer);
  for (const Step& step : plan.steps)
    bytes += 2 * sizeof(Step) + std::visit([](const auto& kind) { return HeapBytes(kind); }, step);
  return bytes;
}

const aclTensor& DescriptorOf(ops::RawArgument argument, int64_t item) {
  if (item < 0) return *static_cast<const aclTensor*>(argument.pointer);
  return *static_cast<const aclTensorList*>(argument.pointer)->items[item];
}

}  // namespace

PlanCache::Entry::Entry(const CallKey& key, std::shared_ptr<CompiledCall> compiled)
    : hash(key.hash()),
      bytes(static_cast<int64_t>(sizeof(Entry) + key.words().size_bytes() +
                                 2 * compiled->executor.buffers.size() + BytesOf(*compiled))),
      call(std::move(compiled)),
      op(&key.op()),
      words(key.words().begin(), key.words().end()) {
  // By name, since this call may have passed one descriptor twice where a later one does not.
  for (const runtime::Buffer& buffer : call->executor.buffers) {
    const auto parameter = std::ranges::find(op->parameters, buffer.name.parameter, &ops::Parameter::name);
    parameters.emplace_back(static_cast<uint8_t>(parameter - op->parameters.begin()));
  }
}

inline bool PlanCache::Entry::Matches(const CallKey& other) const {
  return hash == other.hash() && op == &other.op() && words.size() == other.words().size() &&
         std::memcmp(words.data(), other.words().data(), other.words().size_bytes()) == 0;
}

inline aclOpExecutor* PlanCache::Entry::NewExecutor(const ops::RawArgument* arguments) const {
  aclOpExecutor* executor = CompiledCall::NewExecutor(call);
  const uint8_t* parameter = parameters.begin();
  for (runtime::Buffer& buffer : executor->buffers)
    buffer.memory = &DescriptorOf(arguments[*parameter++], buffer.name.index).memory;
  return executor;
}

inline std::pair<PlanCache::Shard&, PlanCache::Bucket&> PlanCache::Locate(const CallKey& key) {
  const size_t index = key.hash() >> (64 - std::countr_zero(kShards * kBucketsPerShard));
  Shard& shard = shards_[index / kBucketsPerShard];
  return {shard, shard.buckets[index % kBucketsPerShard]};
}

PlanCache::Lookup PlanCache::Find(const CallKey& key, const ops::RawArgument* arguments) {
  const auto [shard, bucket] = Locate(key);
  const std::lock_guard guard(shard.lock);
  for (Entry& entry : bucket.entries) {
    if (!entry.Matches(key)) continue;
    entry.is_used = true;
    return {entry.NewExecutor(arguments), true};
  }
  const auto fingerprint = static_cast<uint32_t>(key.hash() >> 16);
  std::array<uint32_t, 4>& missed = bucket.missed;
  if (std::ranges::find(missed, fingerprint) != missed.end()) return {nullptr, true};
  missed = {fingerprint, missed[0], missed[1], missed[2]};
  return {nullptr, false};
}

void PlanCache::Insert(const CallKey& key, const std::shared_ptr<CompiledCall>& call) {
  // Both lists are allocated and freed outside the lock.
  std::forward_list<Entry> added;
  std::forward_list<Entry> evicted;
  const int64_t bytes = added.emplace_front(key, call).bytes;
  if (bytes > kMaxBytes / static_cast<int64_t>(2 * kShards)) return;
  const auto [shard, bucket] = Locate(key);
  const std::lock_guard guard(shard.lock);
  // Another thread may have planned the same call meanwhile.
  for (const Entry& entry : bucket.entries) {
    if (entry.Matches(key)) return;
  }
  shard.bytes += bytes;
  shard.Evict(evicted);
  bucket.entries.splice_after(bucket.entries.before_begin(), added, added.before_begin());
}

// A thread that the child lacks may have left the entries half changed, so they are abandoned.
void PlanCache::Shard::RecoverInChild() {
  if (!lock.try_lock()) {
    runtime::Renew(buckets);
    bytes = 0;
  }
  lock.unlock();
}

inline void PlanCache::Shard::Evict(std::forward_list<Entry>& evicted) {
  for (; bytes > kMaxBytes / static_cast<int64_t>(kShards); hand = (hand + 1) % kBucketsPerShard) {
    std::forward_list<Entry>& entries = buckets[hand].entries;
    for (auto before = entries.before_begin(); std::next(before) != entries.end();) {
      Entry& entry = *std::next(before);
      if (std::exchange(entry.is_used, false)) {
        ++before;
      } else {
        bytes -= entry.bytes;
        evicted.splice_after(evicted.before_begin(), entries, before);
      }
    }
  }
}

}  // namespace foothill::api
