// Whichever allocation fails, each rank gets the right result or a status, and none waits for its timeout.
#include <gmock/gmock.h>

#include <barrier>
#include <thread>

#include "load/collective.h"
#include "load/heap.h"

namespace foothill::test {
namespace {

// False if no allocation failed. Only a lone rank joins under failures, since others would rightly wait for
// it.
bool AttemptCollectives(uint32_t size, int64_t successes) {
  HcclRootInfo info{};
  if (size > 1) Do(HcclGetRootInfo(&info));
  std::barrier start(size, [successes]() noexcept { heap::FailAfter(successes, 1); });
  std::barrier end(size, []() noexcept { heap::Recover(); });
  std::vector<std::jthread> threads(size);
  for (uint32_t rank = 0; rank < size; ++rank) {
    threads[rank] = std::jthread([&, rank] {
      Do(aclrtSetDevice(static_cast<int32_t>(rank)));
      Member member(rank, size);
      if (size > 1) member.Join(info);
      start.arrive_and_wait();
      try {
        if (size == 1) Do(HcclGetRootInfo(&info));
        if (size == 1) member.Join(info);
        EXPECT_TRUE(member.Agrees(7)) << "at allocation " << successes;
        Do(member.Leave());
      } catch (const Refusal& refusal) {
        EXPECT_TRUE(heap::Recover());
        EXPECT_THAT(refusal.status, testing::Not(testing::AnyOf(HCCL_E_TIMEOUT, ACL_ERROR_RT_TASK_TIMEOUT)))
            << "at allocation " << successes << ": " << refusal.what();
        Do(member.Leave());
      }
      end.arrive_and_wait();
    });
  }
  threads.clear();
  for (uint32_t rank = 0; rank < size; ++rank) Do(aclrtResetDevice(static_cast<int32_t>(rank)));
  return heap::Recover();
}

using RanksOutOfMemory = testing::TestWithParam<uint32_t>;

TEST_P(RanksOutOfMemory, GiveAStatusAndNeverHang) {
  setenv("HCCL_EXEC_TIMEOUT", "20", /*overwrite=*/1);
  ASSERT_FALSE(AttemptCollectives(GetParam(), INT64_MAX));
  int64_t successes = 0;
  while (AttemptCollectives(GetParam(), successes) && !HasFailure()) ++successes;
  EXPECT_GT(successes, 50);
}

INSTANTIATE_TEST_SUITE_P(Each, RanksOutOfMemory, testing::Values(1, 2));

}  // namespace
}  // namespace foothill::test
