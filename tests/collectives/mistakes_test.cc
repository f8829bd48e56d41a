// What would hang a cluster.
#include <arpa/inet.h>
#include <fmt/format.h>

#include <future>
#include <latch>

#include "collectives/ranks.h"
#include "collectives/socket.h"
#include "core/profile.h"
#include "support/scenario.h"

namespace foothill::test {
namespace {

using testing::ContainsRegex;
using namespace std::chrono_literals;

HcclResult AddUp(Rank& me, uint64_t count = 4, HcclDataType type = kWord, HcclReduceOp op = HCCL_REDUCE_SUM) {
  int32_t* data = me.Own(8);
  return HcclAllReduce(data, data, count, type, op, me.comm, me.stream);
}

// No rank leaves before all have their errors, so none learns merely from that.
void ExpectAllToFail(int size, const char* words, const std::function<void(Rank&)>& body,
                     int32_t timeout = 60) {
  std::latch failed(size);
  OnRanks(
      size,
      [&](Rank& me) {
        body(me);
        // If the others have already failed, the call itself is refused, and queues nothing.
        const char* refusal = aclGetRecentErrMsg();
        EXPECT_THAT(refusal != nullptr ? refusal : me.Failure(), ContainsRegex(words)) << "rank " << me.rank;
        failed.arrive_and_wait();
      },
      timeout);
}

TEST(Ranks, AreAllToldOfArgumentsThatDiffer) {
  const auto with_one = [](const char* words, const std::function<void(Rank&)>& odd) {
    ExpectAllToFail(3,
                    fmt::format("rank 1 has {0}.*rank . has HcclAllReduce.4 int32, sum|HcclAllReduce.4 "
                                "int32, sum.*rank 1 has {0}",
                                words)
                        .c_str(),
                    [&](Rank& me) { me.rank == 1 ? odd(me) : void(AddUp(me)); });
  };
  with_one("HcclAllReduce.5 int32", [](Rank& me) { AddUp(me, 5); });
  with_one("HcclAllReduce.4 float32", [](Rank& me) { AddUp(me, 4, HCCL_DATA_TYPE_FP32); });
  with_one("HcclAllReduce.4 int32, max", [](Rank& me) { AddUp(me, 4, kWord, HCCL_REDUCE_MAX); });
  with_one("HcclBarrier", [](Rank& me) {
    AddUp(me, 0);
    HcclBarrier(me.comm, me.stream);
  });
  ExpectAllToFail(2, "root 0.*root 1|root 1.*root 0",
                  [](Rank& me) { HcclBroadcast(me.Own(1), 1, kWord, me.rank, me.comm, me.stream); });
  ExpectAllToFail(2, "HcclSend.3 int32, to rank 1", [](Rank& me) {
    (me.rank == 0 ? HcclSend : HcclRecv)(me.Own(4), 3 + me.rank, kWord, 1 - me.rank, me.comm, me.stream);
  });
  // Rank 0 agrees with both others.
  ExpectAllToFail(3, "HcclAlltoAllV.2 int32 to rank 2, 1 int32 from it", [](Rank& me) {
    const std::array<uint64_t, 3> given = {1, 1, me.rank == 1 ? 2U : 1};
    const std::array<uint64_t, 3> taken = {1, 1, 1};
    const std::array<uint64_t, 3> places = {0, 2, 4};
    HcclAlltoAllV(me.Own(6), given.data(), places.data(), kWord, me.Own(6), taken.data(), places.data(),
                  kWord, me.comm, me.stream);
  });
}

TEST(Ranks, AreToldThatBothSendFirst) {
  ExpectAllToFail(2, "wrong anywhere: deadlock: rank . waits in HcclSend.*which waits in HcclSend",
                  [](Rank& me) {
                    int32_t* data = me.Own(1);
                    HcclSend(data, 1, kWord, 1 - me.rank, me.comm, me.stream);
                  });
}

TEST(Ranks, AreToldOfCommunicatorsInOppositeOrders) {
  ExpectAllToFail(3, "deadlock: .*(second.*communicator_|communicator_.*second)", [](Rank& me) {
    std::array<uint32_t, 3> members = {0, 1, 2};
    HcclCommConfig config;
    HcclCommConfigInit(&config);
    std::strcpy(config.hcclCommName, "second");  // NOLINT(clang-analyzer-security.insecureAPI.strcpy)
    HcclComm second = nullptr;
    HcclCreateSubCommConfig(&me.comm, 3, members.data(), 1, me.rank, &config, &second);
    HcclBarrier(me.rank == 0 ? second : me.comm, me.stream);
    HcclBarrier(me.rank == 0 ? me.comm : second, me.stream);
    // The host never blocks, as in PyTorch.
    for (aclrtStreamStatus status = ACL_STREAM_STATUS_NOT_READY; status != ACL_STREAM_STATUS_COMPLETE;
         std::this_thread::sleep_for(10ms))
      aclrtStreamQuery(me.stream, &status);
    HcclCommDestroy(second);
  });
}

TEST(Ranks, WaitForOneThatIsSlow) {
  OnRanks(3, [](Rank& me) {
    // Longer than a deadlock takes to be found. Rank 0 waits for rank 1, which waits for rank 2.
    if (me.rank == 2) std::this_thread::sleep_for(7s);
    int32_t* data = me.Own(1);
    if (me.rank < 2) HcclRecv(data, 1, kWord, me.rank + 1, me.comm, me.stream);
    if (me.rank > 0) HcclSend(data, 1, kWord, me.rank - 1, me.comm, me.stream);
    EXPECT_EQ(me.Get(data, 1), Rank::Of(2, 1));
  });
}

TEST(Ranks, WaitNoLongerThanTheTimeout) {
  OnRanks(
      2,
      [](Rank& me) {
        if (me.rank == 0) AddUp(me);
        HcclResult error = HCCL_SUCCESS;
        while (HcclGetCommAsyncError(me.comm, &error) == HCCL_SUCCESS && error == HCCL_SUCCESS)
          std::this_thread::sleep_for(10ms);
        EXPECT_EQ(error, HCCL_E_TIMEOUT);
        EXPECT_THAT(aclGetRecentErrMsg(), ContainsRegex("for rank 1, which has not come within the 1 s"));
        EXPECT_EQ(AddUp(me), HCCL_E_TIMEOUT);
      },
      1);
}

TEST(Ranks, AreToldOfOneThatLeaves) {
  for (const bool leaves_a_group : {false, true}) {
    std::latch queued(3);
    OnRanks(3, [&](Rank& me) {
      if (me.rank == 1 && leaves_a_group) HcclGroupStart();
      if (me.rank != 1 || leaves_a_group) AddUp(me);
      queued.arrive_and_wait();
      if (me.rank == 1) return;
      EXPECT_THAT(me.Failure(),
                  ContainsRegex(leaves_a_group ? "rank 1 never ran HcclAllReduce.*no HcclGroupEnd"
                                               : "for rank 1, which has destroyed"));
    });
  }
}

TEST(Ranks, AreToldOfOneThatIsKilled) {
  const std::string root = ScratchFile("root");
  std::array<std::future<Transcript>, 4> runs;
  for (int rank = 0; rank < 4; ++rank)
    runs[rank] = std::async(
        std::launch::async, RunScenario,
        fmt::format("FOOTHILL_DEVICES=4 RANKS=4 RANK={0} DEVICE={0} ROOT={1}", rank, root), "rank/killed");
  for (int rank = 0; rank < 4; ++rank) {
    const Transcript run = runs[rank].get();
    EXPECT_EQ(run.exit_status, rank == 1 ? -SIGALRM : 0);
    EXPECT_THAT(run.out, ContainsRegex(rank == 1 ? "^$" : "rank 1(, which)? has exited"));
  }
  TakeFile(root);
}

TEST(Ranks, RefuseBadBuffersAtOnce) {
  OnRanks(2, [](Rank& me) {
    int32_t* data = me.Own(8);
    Words host(8);
    const auto add = [&](void* from, void* to, uint64_t count, HcclDataType type = kWord,
                         HcclReduceOp op = HCCL_REDUCE_SUM) {
      return HcclAllReduce(from, to, count, type, op, me.comm, me.stream);
    };
    EXPECT_EQ(add(nullptr, nullptr, 0), HCCL_SUCCESS);
    EXPECT_EQ(add(nullptr, data, 1), HCCL_E_PTR);
    EXPECT_EQ(add(data, data, 9), HCCL_E_PARA);
    EXPECT_EQ(add(host.data(), data, 8), HCCL_E_PARA);
    EXPECT_EQ(add(reinterpret_cast<char*>(data) + 1, data + 4, 1), HCCL_E_PARA);
    EXPECT_EQ(add(data, data + 1, 4), HCCL_E_PARA);
    EXPECT_EQ(add(data, data, uint64_t{1} << 35), HCCL_E_PARA);
    EXPECT_EQ(add(data, data, 1, HCCL_DATA_TYPE_INT128), HCCL_E_NOT_SUPPORT);
    EXPECT_THAT(aclGetRecentErrMsg(), testing::StartsWith("HcclAllReduce: wrong anywhere: there is no sum"));
    EXPECT_EQ(HcclBarrier(me.comm, nullptr), HCCL_E_PTR);
    EXPECT_EQ(HcclBroadcast(data, 1, kWord, 2, me.comm, me.stream), HCCL_E_PARA);
    EXPECT_EQ(HcclSend(data, 1, kWord, me.rank, me.comm, me.stream), HCCL_E_NOT_SUPPORT);
    EXPECT_EQ(HcclAlltoAll(data, 1, kWord, data, 1, kWord, me.comm, me.stream), HCCL_E_PARA);
    EXPECT_EQ(HcclGroupEnd(), HCCL_E_PARA);
    const ScopedProfile chip(Profile::kA2);
    EXPECT_EQ(add(data, data, 1, HCCL_DATA_TYPE_FP64), HCCL_E_NOT_SUPPORT);
    EXPECT_THAT(aclGetRecentErrMsg(), testing::StartsWith("HcclAllReduce: refused by this chip: "));
    EXPECT_EQ(add(data, data, 1, HCCL_DATA_TYPE_BFP16, HCCL_REDUCE_PROD), HCCL_E_NOT_SUPPORT);
    EXPECT_EQ(add(data, data, 8), HCCL_SUCCESS);
    EXPECT_EQ(me.Get(data, 1), Words{300});
  });
}

// Gives what each of two ranks is told. Each claim is a count, a rank and a device.
std::array<std::string, 2> Meeting(const HcclRootInfo& info, std::array<std::array<int, 3>, 2> claims) {
  std::array<std::string, 2> told;
  OnThreads(2, [&](int i) {
    HcclComm comm = nullptr;
    aclrtSetDevice(claims[i][2]);
    told[i] = HcclCommInitRootInfo(claims[i][0], &info, claims[i][1], &comm) == HCCL_SUCCESS
                  ? ""
                  : aclGetRecentErrMsg();
    HcclCommDestroy(comm);
  });
  return told;
}

HcclRootInfo NewRoot() {
  HcclRootInfo info{};
  EXPECT_EQ(HcclGetRootInfo(&info), HCCL_SUCCESS);
  return info;
}

TEST(Ranks, AreToldWhyTheyCannotMeet) {
  EXPECT_THAT(Meeting(NewRoot(), {{{2, 0, 0}, {3, 1, 1}}}),
              testing::Each(ContainsRegex("nRanks is . on rank . but")));
  EXPECT_THAT(Meeting(NewRoot(), {{{2, 1, 0}, {2, 1, 1}}}),
              testing::Each(ContainsRegex("two callers claim to be rank 1")));
  EXPECT_THAT(Meeting(NewRoot(), {{{2, 0, 1}, {2, 1, 1}}}), testing::Each(ContainsRegex("both on device 1")));
  EXPECT_THAT(Meeting({}, {{{2, 0, 0}, {2, 1, 1}}}), testing::Each(ContainsRegex("rootInfo is not one")));
  setenv("HCCL_CONNECT_TIMEOUT", " 1 ", 1);
  EXPECT_THAT(Meeting(NewRoot(), {{{3, 0, 0}, {3, 2, 1}}}),
              testing::Each(ContainsRegex("ranks .1. of 3 have not joined")));
  unsetenv("HCCL_CONNECT_TIMEOUT");
}

TEST(Ranks, MeetInSpiteOfStrangers) {
  // The secret follows a mark and an id, and the port follows it and the host.
  const HcclRootInfo info = NewRoot();
  int32_t port = 0;
  std::memcpy(&port, info.internal + 120, sizeof(port));
  std::vector<hccl::Socket> strangers;
  for (const size_t bytes : {0, 3, 200, 20'000}) {
    ASSERT_GE(*strangers.emplace_back(hccl::Socket::At("127.0.0.1", port, connect, 1s)), 0);
    strangers.back().Write(std::string(bytes, '\1'));
  }
  HcclRootInfo forged = info;
  forged.internal[30] ^= 1;
  EXPECT_THAT(Meeting(forged, {{{2, 0, 0}, {2, 1, 1}}}), testing::Each(ContainsRegex("secret")));
  EXPECT_THAT(Meeting(info, {{{2, 0, 0}, {2, 1, 1}}}), testing::Each(""));
}

}  // namespace
}  // namespace foothill::test
