#include "observers/check/flags.h"

#include "observers/check/mode.h"
#include "observers/check/timeline.h"

namespace foothill::check {

// A value as the order of calls leaves it.
class Flag {
 public:
  void Write(uint64_t value, const runtime::Clock& clock) {
    constexpr size_t kMostWrites = 64;
    if (writes_.size() == kMostWrites) writes_.pop_front();
    writes_.push_back({value, clock});
    // A stream that resumes may write or wait again, so the list is put in order first.
    std::vector<std::shared_ptr<Point>> ended;
    std::erase_if(waits_, [&](const Wait& wait) {
      if (wait.test.Passes(value)) ended.push_back(wait.point);
      return wait.test.Passes(value) || wait.point->clock;
    });
    for (const auto& point : ended) Timeline::Get().Reach(point, runtime::Clock(clock));
  }

  // The point that a wait from now on comes after. Of the latest writes that all pass, only the first is sure
  // to be over by then.
  std::shared_ptr<Point> Expect(runtime::WordTest test, bool is_memory) {
    auto point = std::make_shared<Point>(Point{.anything_may_reach = is_memory});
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
    runtime::Clock clock;
  };
  struct Wait {
    runtime::WordTest test;
    std::shared_ptr<Point> point;
  };

  std::deque<Value> writes_;
  std::vector<Wait> waits_;
};

namespace {

Work Writing(Work work, const std::shared_ptr<Flag>& flag, uint64_t value) {
  work.order = [flag, value](int64_t /*stream*/, runtime::Clock& clock) { flag->Write(value, clock); };
  return work;
}

Work Waiting(Work work, const std::shared_ptr<Flag>& flag, runtime::WordTest test) {
  work.order = [flag, test, is_memory = !work.uses.empty()](int64_t stream, runtime::Clock& /*clock*/) {
    Timeline::Get().Await(stream, flag->Expect(test, is_memory));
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
  return {Site::Here(), {{name, block, word, kind, false}}};
}

std::shared_ptr<Flag> FlagOf(const Use& word) {
  std::shared_ptr<Flag>& flag = word.block->flags[word.region.start];
  if (!flag) flag = std::make_shared<Flag>();
  return flag;
}

std::shared_ptr<Flag> FlagOf(runtime::Signal& level) {
  if (!level.note) level.note = std::make_shared<Flag>();
  return std::static_pointer_cast<Flag>(level.note);
}

}  // namespace

Work WordWrite(void* address, uint64_t value) {
  const Lock lock;
  const Work work = OnWord(address, Use::Kind::kWrites);
  return Writing(work, FlagOf(work.uses[0]), value);
}

Work WordWait(void* address, runtime::WordTest test) {
  const Lock lock;
  const Work work = OnWord(address, Use::Kind::kReads);
  return Waiting(work, FlagOf(work.uses[0]), test);
}

Work LevelWrite(runtime::Signal& level, bool raised) {
  const Lock lock;
  return Writing({Site::Here()}, FlagOf(level), raised ? 1 : 0);
}

Work LevelWait(runtime::Signal& level) {
  const Lock lock;
  return Waiting({Site::Here()}, FlagOf(level), {ACL_STREAM_WAIT_VALUE_EQ, 1});
}

void NoteOverwritten(const Use& use) {
  const Span bounds = Bounds(use.region);
  const auto& flags = use.block->flags;
  const auto end = flags.lower_bound(bounds.end);
  for (auto at = flags.upper_bound(bounds.begin - int64_t{sizeof(uint64_t)}); at != end; ++at)
    at->second->ForgetValue();
}

}  // namespace foothill::check
