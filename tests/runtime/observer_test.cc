#include "runtime/observer.h"

#include "aclnnop/aclnn_repeat.h"
#include "support/invoke.h"

namespace foothill::test {
namespace {

// An observer that no entry point knows of. Its test makes only small jobs, which run on the calling thread
// or have ended when it reads the log.
class EventLog final : public runtime::Observer {
 public:
  using Observer::Detach;

  bool Wants(runtime::Detail detail) override { return detail == runtime::Detail::kTimes; }
  void OnFailure(const Error& error) override { Add("failed with {}", error.status()); }
  void OnAllocated(const std::shared_ptr<runtime::Allocation>& allocation) override {
    Add("allocated {}", allocation->size);
  }
  void OnFree(Name argument, const void* address, runtime::Note& /*note*/) override {
    FH_REQUIRE(address != kept, "{} is still wanted", argument);
  }
  void OnFreed(const std::shared_ptr<runtime::Allocation>& allocation) override {
    Add("freed {}", allocation->size);
  }
  void OnPlanned(const char* name, std::span<const runtime::Operand> operands, Plan& /*plan*/,
                 uint64_t& /*workspace_bytes*/) override {
    for (const runtime::Operand& operand : operands)
      Add("planned {} {} {}", name, operand.name, operand.shape);
  }
  void OnTaskDone(const runtime::TaskRecord& record) override {
    if (record.stream != runtime::kCallingThread) Add("ran {}", record.name);
  }

  const void* kept = nullptr;
  std::vector<std::string> events;

 private:
  template <class... Arguments>
  void Add(fmt::format_string<const Arguments&...> format, const Arguments&... arguments) {
    events.push_back(fmt::format(format, arguments...));
  }
};

TEST(Observers, SeeCallsAndMayRefuseThemUntilTheyDetach) {
  const Tensor in = Floats({2}, {1, 2});
  const Tensor out = Floats({4}, {0, 0, 0, 0});
  static EventLog log;
  log.events.clear();
  log.Attach();
  void* memory = nullptr;
  EXPECT_EQ(aclrtMalloc(&memory, 100, ACL_MEM_MALLOC_HUGE_FIRST), 0);
  // Twice, since a cached plan must be seen too.
  for (int i = 0; i < 2; ++i) {
    Arguments describe;
    uint64_t bytes = 0;
    aclOpExecutor* executor = nullptr;
    EXPECT_EQ(aclnnRepeatGetWorkspaceSize(describe(in), describe(Dims{2}), describe(out), &bytes, &executor),
              0);
    EXPECT_EQ(aclnnRepeat(nullptr, bytes, executor, nullptr), 0);
    EXPECT_EQ(aclrtSynchronizeStream(nullptr), 0);
  }
  log.kept = memory;
  EXPECT_EQ(aclrtFree(memory), ACL_ERROR_RT_PARAM_INVALID);
  EXPECT_THAT(Messages(), testing::HasSubstr("devPtr is still wanted"));
  log.kept = nullptr;
  EXPECT_EQ(aclrtFree(memory), 0);
  log.Detach();
  EXPECT_NE(aclrtFree(memory), 0);

  EXPECT_THAT(log.events, testing::ElementsAre("allocated 100", "planned aclnnRepeat self [2]",
                                               "planned aclnnRepeat out [4]", "ran aclnnRepeat",
                                               "planned aclnnRepeat self [2]", "planned aclnnRepeat out [4]",
                                               "ran aclnnRepeat", "failed with 161002", "freed 100"));
}

}  // namespace
}  // namespace foothill::test
