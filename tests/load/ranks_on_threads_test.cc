#include <gtest/gtest.h>

#include <future>
#include <thread>

#include "load/collective.h"

namespace foothill::test {
namespace {

// As a framework does, each rank has a second thread that watches for errors.
void RunRank(const HcclRootInfo& info, uint32_t rank) {
  Do(aclrtSetDevice(static_cast<int32_t>(rank)));
  Member member(rank, 2);
  member.Join(info);
  std::jthread watchdog([comm = member.comm()](const std::stop_token& token) {
    for (HcclResult error{}; !token.stop_requested(); usleep(100)) {
      // It goes on while the communicator is destroyed.
      const HcclResult status = HcclGetCommAsyncError(comm, &error);
      EXPECT_TRUE(status == HCCL_SUCCESS || status == HCCL_E_PARA) << status;
    }
  });
  for (int round = 0; round < 50; ++round) EXPECT_TRUE(member.Agrees(round));
  Do(member.Leave());
}

TEST(Threads, ThreeCommunicatorsShareTwoDevices) {
  std::array<HcclRootInfo, 3> infos{};
  std::vector<std::future<void>> ranks;
  for (HcclRootInfo& info : infos) {
    Do(HcclGetRootInfo(&info));
    for (const uint32_t rank : {0, 1})
      ranks.push_back(std::async(std::launch::async, RunRank, std::cref(info), rank));
  }
  for (std::future<void>& rank : ranks) rank.get();
}

}  // namespace
}  // namespace foothill::test
