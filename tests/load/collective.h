// One rank's share in a few collectives, for the tests that put them under load.
#pragma once

#include <algorithm>
#include <utility>

#include "hccl/hccl.h"
#include "load/client.h"

namespace foothill::test {

// The calling thread's device is the rank's.
class Member {
 public:
  explicit Member(uint32_t rank, uint32_t size) : rank_(rank), size_(size) {}

  void Join(const HcclRootInfo& info) { Do(HcclCommInitRootInfo(size_, &info, rank_, &comm_)); }
  int Leave() { return comm_ == nullptr ? 0 : HcclCommDestroy(std::exchange(comm_, nullptr)); }
  HcclComm comm() const { return comm_; }

  // Sums a number of each rank's, passes the sum round the ring, and gathers what each has got.
  bool Agrees(int32_t number) const {
    constexpr HcclDataType kWord = HCCL_DATA_TYPE_INT32;
    auto* words = static_cast<int32_t*>(block_.get());
    const auto size = static_cast<int32_t>(size_);
    Upload(words, std::array{number + static_cast<int32_t>(rank_)});
    Do(HcclAllReduce(words, words + 1, 1, kWord, HCCL_REDUCE_SUM, comm_, stream_.get()));
    std::array<HcclSendRecvItem, 2> ring = {{{HCCL_SEND, words + 1, 1, kWord, (rank_ + 1) % size_},
                                             {HCCL_RECV, words + 2, 1, kWord, (rank_ + size_ - 1) % size_}}};
    Do(HcclBatchSendRecv(ring.data(), ring.size(), comm_, stream_.get()));
    Do(HcclAllGather(words + 2, words + 3, 1, kWord, comm_, stream_.get()));
    Do(aclrtSynchronizeStream(stream_.get()));
    std::array<int32_t, kMostRanks> all{};
    Download(std::span(all).first(size), words + 3);
    return std::ranges::count(std::span(all).first(size), number * size + size * (size - 1) / 2) == size;
  }

 private:
  static constexpr int kMostRanks = 8;

  const uint32_t rank_;
  const uint32_t size_;
  const Block block_ = NewBlock((3 + kMostRanks) * sizeof(int32_t));
  const Stream stream_ = NewStream();
  HcclComm comm_ = nullptr;
};

}  // namespace foothill::test
