#include "observers/check/sync_values.h"

#include "observers/check/timeline.h"
#include "observers/lock.h"

namespace foothill::check {

// A value as the order of calls leaves it.
class TrackedValue {
 public:
  void Write(uint64_t value, const runtime::VectorClock& clock) {
    constexpr size_t kMaxWrites = 64;
    if (writes_.size() == kMaxWrites) writes_.pop_front();
    writes_.push_back({value, clock});
    // A stream that resumes may write or wait again, so the list is put in order first.
    std::vector<std::shared_ptr<SyncPoint>> ended;
    std::erase_if(waits_, [&](const Wait& wait) {
      if (wait.test.Passes(value)) ended.push_back(wait.point);
      return wait.test.Passes(value) || wait.point->clock;
    });
    for (const auto& point : ended) Timeline::Get().Reach(point, runtime::VectorClock(clock));
  }

  // The point that a wait from now on comes after. Of the latest writes that all pass, only the first is sure
  // to be over by then.
  std::shared_ptr<SyncPoint> Expect(runtime::ValueCondition test, bool is_memory) {
    auto point = std::make_shared<SyncPoint>(SyncPoint{.anything_may_reach = is_memory});
    const auto fails = std::find_if(writes_.rbegin(), writes_.rend(),
                                    [&](const Value& write) { return !test.Passes(write.value); });
    if (fails != writes_.rbegin()) {
      point->clock = fails.base()->clock;
    } else {
      std::erase_if(waits_, [](const Wait& wait) { return wait.point->clock.has_value(); });
      waits_.push_back({test, point});
    }
    return point;
  }

  void ForgetValue() { writes_.clear(); }

 private:
  struct Value {
    uint64_t value;
    runtime::VectorClock clock;
  };
  struct Wait {
    runtime::ValueCondition test;
    std::shared_ptr<SyncPoint> point;
  };

  std::deque<Value> writes_;
  std::vector<Wait> waits_;
};

namespace {

Work Writing(Work work, const std::shared_ptr<TrackedValue>& tracked, uint64_t value) {
  work.order = [tracked, value](int64_t /*stream*/, runtime::VectorClock& clock) {
    tracked->Write(value, clock);
  };
  return work;
}

Work Waiting(Work work, const std::shared_ptr<TrackedValue>& tracked, runtime::ValueCondition test) {
  work.order = [tracked, test, is_memory = !work.uses.empty()](int64_t stream,
                                                               runtime::VectorClock& /*clock*/) {
    Timeline::Get().Await(stream, tracked->Expect(test, is_memory));
  };
  return work;
}

// The use is not certain, so it races with nothing: that is what a word is for.
Work OnWord(void* address, Use::Kind kind) {
  const Name name{"devAddr"};
  const runtime::Binding memory{static_cast<Byte*>(address)};
  const Region word{runtime::AddressOf(address), sizeof(uint64_t), {}};
  const std::shared_ptr<Block> block = InspectBuffer({name, &memory, {0, word.width}});
  FH_REQUIRE(block, "devAddr is not in device memory");
  return {CallSite::Here(), {{name, block, word, kind, false}}};
}

std::shared_ptr<TrackedValue> TrackedValueOf(const Use& word) {
  std::shared_ptr<TrackedValue>& tracked = word.block->values[word.region.start];
  if (!tracked) tracked = std::make_shared<TrackedValue>();
  return tracked;
}

std::shared_ptr<TrackedValue> TrackedValueOf(runtime::Signal& level) {
  if (!level.note) level.note = std::make_shared<TrackedValue>();
  return std::static_pointer_cast<TrackedValue>(level.note);
}

}  // namespace

Work ValueWrite(void* address, uint64_t value) {
  const Lock lock;
  const Work work = OnWord(address, Use::Kind::kWrites);
  return Writing(work, TrackedValueOf(work.uses[0]), value);
}

Work ValueWait(void* address, runtime::ValueCondition test) {
  const Lock lock;
  const Work work = OnWord(address, Use::Kind::kReads);
  return Waiting(work, TrackedValueOf(work.uses[0]), test);
}

Work LevelWrite(runtime::Signal& level, bool raised) {
  const Lock lock;
  return Writing({CallSite::Here()}, TrackedValueOf(level), raised ? 1 : 0);
}

Work LevelWait(runtime::Signal& level) {
  const Lock lock;
  return Waiting({CallSite::Here()}, TrackedValueOf(level), {ACL_STREAM_WAIT_VALUE_EQ, 1});
}

void NoteOverwritten(const Use& use) {
  const Span bounds = Bounds(use.region);
  const auto& values = use.block->values;
  const auto end = values.lower_bound(bounds.end);
  for (auto at = values.upper_bound(bounds.begin - int64_t{sizeof(uint64_t)}); at != end; ++at)
    at->second->ForgetValue();
}

}  // namespace foothill::check
