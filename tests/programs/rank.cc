// Rank $RANK of $RANKS, on device $DEVICE. Rank 0 writes the root info to the file $ROOT, and the others wait
// for it.
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "client.h"
#include "hccl/hccl.h"

namespace scenarios {
namespace {

int Number(const char* variable) { return std::atoi(std::getenv(variable)); }

// Null, with the reason printed, if it cannot join.
HcclComm Join() {
  const std::string path = std::getenv("ROOT");
  HcclRootInfo info{};
  Do(aclrtSetDevice(Number("DEVICE")));
  if (Number("RANK") == 0) {
    Do(HcclGetRootInfo(&info));
    std::ofstream(path + ".new").write(info.internal, sizeof(info));
    std::filesystem::rename(path + ".new", path);
  }
  while (!std::filesystem::exists(path)) usleep(10'000);
  std::ifstream(path).read(info.internal, sizeof(info));
  HcclComm comm = nullptr;
  if (HcclCommInitRootInfo(Number("RANKS"), &info, Number("RANK"), &comm) != HCCL_SUCCESS)
    std::puts(aclGetRecentErrMsg());
  return comm;
}

// Prints the sum of the ranks' numbers, each plus one. Or it goes on until a signal ends rank 1, perhaps in a
// transfer.
void AddUp(bool goes_on) {
  constexpr size_t kCount = 1 << 20;
  HcclComm comm = Join();
  if (comm == nullptr) return;
  std::vector<float> values(kCount, static_cast<float>(Number("RANK") + 1));
  float* data = Blank(4 * kCount);
  aclrtStream stream = NewStream();
  Do(aclrtMemcpy(data, 4 * kCount, values.data(), 4 * kCount, ACL_MEMCPY_HOST_TO_DEVICE));
  if (goes_on && Number("RANK") == 1) ualarm(200'000, 0);
  do {
    if (HcclAllReduce(data, data, kCount, HCCL_DATA_TYPE_FP32, HCCL_REDUCE_SUM, comm, stream) !=
            HCCL_SUCCESS ||
        aclrtSynchronizeStream(stream) != ACL_SUCCESS)
      return void(std::puts(aclGetRecentErrMsg()));
  } while (goes_on);
  Do(aclrtMemcpy(values.data(), 4 * kCount, data, 4 * kCount, ACL_MEMCPY_DEVICE_TO_HOST));
  std::printf("%g\n", values.back());
  Do(HcclCommDestroy(comm));
}

}  // namespace

Scenarios Rank() {
  return {{"rank/sum", [](bool /*fixed*/) { AddUp(false); }},
          {"rank/killed", [](bool /*fixed*/) { AddUp(true); }}};
}

}  // namespace scenarios
