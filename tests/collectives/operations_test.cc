// Each operation, against what plain loops over all ranks' inputs give.
#include "collectives/ranks.h"

namespace foothill::test {
namespace {

using Lengths = std::vector<uint64_t>;

Words Joined(int size, const std::function<Words(int)>& part) {
  Words all;
  for (int rank = 0; rank < size; ++rank) std::ranges::copy(part(rank), std::back_inserter(all));
  return all;
}

Words Part(const Words& words, int64_t first, int64_t count) {
  return {words.begin() + first, words.begin() + first + count};
}

Words Reduced(int size, int64_t count, HcclReduceOp op) {
  Words result = Rank::Of(0, count);
  for (int rank = 1; rank < size; ++rank) {
    std::ranges::transform(result, Rank::Of(rank, count), result.begin(), [op](uint32_t a, uint32_t b) {
      return static_cast<int32_t>(std::array{a + b, a * b, std::max(a, b), std::min(a, b)}[op]);
    });
  }
  return result;
}

using RanksOfEachCount = testing::TestWithParam<int>;

TEST_P(RanksOfEachCount, Reduce) {
  OnRanks(GetParam(), [](Rank& me) {
    for (const auto& [count, op] : {std::pair(1, HCCL_REDUCE_PROD),
                                    {7, HCCL_REDUCE_MAX},
                                    {5, HCCL_REDUCE_MIN},
                                    {300'001, HCCL_REDUCE_SUM}}) {
      int32_t* in = me.Own(count);
      int32_t* out = me.Blank(count);
      HcclReduce(in, out, count, kWord, op, me.size - 1, me.comm, me.stream);
      EXPECT_EQ(me.Get(out, count), me.rank == me.size - 1 ? Reduced(me.size, count, op) : Words(count, -1));
      HcclAllReduce(in, op == HCCL_REDUCE_MAX ? out : out = in, count, kWord, op, me.comm, me.stream);
      EXPECT_EQ(me.Get(out, count), Reduced(me.size, count, op));
    }
    int32_t* all = me.Own(3 * me.size);
    HcclReduceScatter(all, all + 3 * me.rank, 3, kWord, HCCL_REDUCE_SUM, me.comm, me.stream);
    EXPECT_EQ(me.Get(all + 3 * me.rank, 3),
              Part(Reduced(me.size, 3 * me.size, HCCL_REDUCE_SUM), 3 * me.rank, 3));
    // Narrow types: 0x3C00 is 1 in float16.
    uint16_t* halves = me.Put(std::vector<uint16_t>(3000, 0x3C00));
    HcclAllReduce(halves, halves, 3000, HCCL_DATA_TYPE_FP16, HCCL_REDUCE_SUM, me.comm, me.stream);
    EXPECT_THAT(me.Get(halves, 3000), testing::Each(aclFloatToFloat16(static_cast<float>(me.size))));
  });
}

TEST_P(RanksOfEachCount, Move) {
  OnRanks(GetParam(), [](Rank& me) {
    const int root = me.size / 2;
    int32_t* one = me.Own(4);
    int32_t* all = me.Blank(4 * me.size);
    HcclAllGather(one, all, 4, kWord, me.comm, me.stream);
    EXPECT_EQ(me.Get(all, 4 * me.size), Joined(me.size, [](int rank) { return Rank::Of(rank, 4); }));
    HcclBroadcast(one, 4, kWord, root, me.comm, me.stream);
    EXPECT_EQ(me.Get(one, 4), Rank::Of(root, 4));
    const auto own_part = [&](int rank) { return Part(Rank::Of(rank, 4 * me.size), 4 * me.rank, 4); };
    HcclScatter(me.rank == root ? me.Own(4 * me.size) : nullptr, one, 4, kWord, root, me.comm, me.stream);
    EXPECT_EQ(me.Get(one, 4), own_part(root));
    HcclAlltoAll(me.Own(4 * me.size), 4, kWord, all, 4, kWord, me.comm, me.stream);
    EXPECT_EQ(HcclBarrier(me.comm, me.stream), HCCL_SUCCESS);
    EXPECT_EQ(me.Get(all, 4 * me.size), Joined(me.size, own_part));
  });
}

TEST_P(RanksOfEachCount, TakeUnevenParts) {
  OnRanks(GetParam(), [](Rank& me) {
    // Rank r's part has (r + 1) % 3 elements, and the parts lie backwards, four elements apart.
    Lengths counts;
    Lengths places;
    for (int rank = 0; rank < me.size; ++rank) {
      counts.push_back((rank + 1) % 3);
      places.push_back(4 * (me.size - 1 - rank));
    }
    const auto own = static_cast<int64_t>(counts[me.rank]);
    const auto place = static_cast<int64_t>(places[me.rank]);
    const auto spaced = [&](const std::function<Words(int)>& part) {
      return Joined(me.size, [&](int i) {
        Words some = part(me.size - 1 - i);
        some.resize(4, -1);
        return some;
      });
    };
    const int64_t room = 4 * me.size;
    int32_t* out = me.Blank(room);
    HcclAllGatherV(me.Own(own), own, out, counts.data(), places.data(), kWord, me.comm, me.stream);
    EXPECT_EQ(me.Get(out, room), spaced([](int rank) { return Rank::Of(rank, (rank + 1) % 3); }));
    HcclReduceScatterV(me.Own(room), counts.data(), places.data(), out, own, kWord, HCCL_REDUCE_SUM, me.comm,
                       me.stream);
    EXPECT_EQ(me.Get(out, own), Part(Reduced(me.size, room, HCCL_REDUCE_SUM), place, own));
    HcclAlltoAllV(me.Own(room), counts.data(), places.data(), kWord, out = me.Blank(room),
                  Lengths(me.size, own).data(), places.data(), kWord, me.comm, me.stream);
    EXPECT_EQ(me.Get(out, room), spaced([&](int rank) { return Part(Rank::Of(rank, room), place, own); }));
    Lengths matrix;
    for (int rank = 0; rank < me.size; ++rank) matrix.insert(matrix.end(), counts.begin(), counts.end());
    HcclAlltoAllVC(me.Own(room), matrix.data(), kWord, out, kWord, me.comm, me.stream);
    const auto first = static_cast<int64_t>(std::reduce(counts.begin(), counts.begin() + me.rank));
    EXPECT_EQ(me.Get(out, own * me.size),
              Joined(me.size, [&](int rank) { return Part(Rank::Of(rank, room), first, own); }));
  });
}

TEST_P(RanksOfEachCount, PassRoundARing) {
  OnRanks(GetParam(), [](Rank& me) {
    const uint32_t next = (me.rank + 1) % me.size;
    const uint32_t last = (me.rank + me.size - 1) % me.size;
    std::array<HcclSendRecvItem, 2> items = {
        {{HCCL_SEND, me.Own(9), 9, kWord, next}, {HCCL_RECV, me.Blank(9), 9, kWord, last}}};
    HcclBatchSendRecv(items.data(), 2, me.comm, me.stream);
    EXPECT_EQ(me.Get(static_cast<int32_t*>(items[1].buf), 9), Rank::Of(static_cast<int>(last), 9));
    if (me.size == 1) return;
    for (const bool is_grouped : {true, false}) {
      int32_t* out = me.Blank(5);
      int32_t* in = me.Own(5);
      const bool sends_first = is_grouped || me.rank == 0;
      if (is_grouped) HcclGroupStart();
      if (sends_first) HcclSend(in, 5, kWord, next, me.comm, me.stream);
      HcclRecv(out, 5, kWord, last, me.comm, me.stream);
      if (!sends_first) HcclSend(in, 5, kWord, next, me.comm, me.stream);
      if (is_grouped) HcclGroupEnd();
      EXPECT_EQ(me.Get(out, 5), Rank::Of(static_cast<int>(last), 5));
    }
  });
}

TEST_P(RanksOfEachCount, ReplayAGraphOfASubCommunicator) {
  OnRanks(GetParam(), [](Rank& me) {
    std::vector<uint32_t> members;
    for (int rank = me.rank % 2; rank < me.size; rank += 2) members.push_back(rank);
    HcclComm half = nullptr;
    ASSERT_EQ(HcclCreateSubCommConfig(&me.comm, members.size(), members.data(), me.rank % 2, me.rank / 2,
                                      nullptr, &half),
              HCCL_SUCCESS);
    int32_t* value = me.Put(Words{1});
    aclmdlRI graph = nullptr;
    aclmdlRICaptureBegin(me.stream, ACL_MODEL_RI_CAPTURE_MODE_RELAXED);
    HcclAllReduce(value, value, 1, kWord, HCCL_REDUCE_SUM, half, me.stream);
    aclmdlRICaptureEnd(me.stream, &graph);
    for (int replay = 0; replay < 3; ++replay) aclmdlRIExecuteAsync(graph, me.stream);
    EXPECT_EQ(me.Get(value, 1)[0], std::pow(members.size(), 3));
    EXPECT_EQ(aclmdlRIDestroy(graph) + HcclCommDestroy(half), 0);
  });
}

INSTANTIATE_TEST_SUITE_P(, RanksOfEachCount, testing::Range(1, 9));

TEST(Ranks, GetTheSameBitsOfASumEachTime) {
  std::vector<std::vector<float>> sums(10);
  for (const int run : {0, 5}) {
    OnRanks(5, [&](Rank& me) {
      std::vector<float> values(10'000);
      for (size_t i = 0; i < values.size(); ++i) values[i] = std::tan(static_cast<float>(i * (me.rank + 1)));
      float* data = me.Put(values);
      HcclAllReduce(data, data, values.size(), HCCL_DATA_TYPE_FP32, HCCL_REDUCE_SUM, me.comm, me.stream);
      sums[run + me.rank] = me.Get(data, values.size());
    });
  }
  EXPECT_THAT(sums, testing::Each(sums[0]));
}

TEST(Ranks, CanAllBeDrivenByOneThread) {
  std::array<int32_t, 3> devices = {4, 0, 2};
  std::array<HcclComm, 3> comms{};
  ASSERT_EQ(HcclCommInitAll(3, devices.data(), comms.data()), HCCL_SUCCESS);
  std::array<Rank, 3> ranks{};
  std::array<int32_t*, 3> data{};
  for (int i = 0; i < 3; ++i) {
    aclrtSetDevice(devices[i]);
    aclrtCreateStream(&ranks[i].stream);
    data[i] = ranks[i].Put(Words{i + 1});
    EXPECT_EQ(HcclAllReduce(data[i], data[i], 1, kWord, HCCL_REDUCE_SUM, comms[i], ranks[i].stream),
              HCCL_SUCCESS);
  }
  for (int i = 0; i < 3; ++i) {
    aclrtSetDevice(devices[i]);
    EXPECT_EQ(ranks[i].Get(data[i], 1), Words{6});
  }
  for (HcclComm comm : comms) EXPECT_EQ(HcclCommDestroy(comm), HCCL_SUCCESS);
}

}  // namespace
}  // namespace foothill::test
