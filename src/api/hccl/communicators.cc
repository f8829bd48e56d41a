// The calls that make communicators, ask about them and end them.
#include <unistd.h>

#include <future>
#include <set>

#include "api/hccl/collective_call.h"
#include "runtime/devices.h"

using namespace foothill;
using namespace foothill::api;
using hccl::Communicator;

namespace {

std::atomic<int32_t> collectives_deterministic = 0;

// An older caller's structure ends early, and its first field says where.
Communicator::Identity IdentityOf(uint64_t id, uint32_t rank, uint32_t size, int device,
                                  const HcclCommConfig* given) {
  FH_CHECK(size > 0, HCCL_E_PARA, "there are 0 ranks but must be 1 or more");
  FH_CHECK(size <= hccl::kMostRanks, Lacking(HCCL_E_PARA), "communicators of {} ranks: the most is {}", size,
           hccl::kMostRanks);
  FH_CHECK(rank < size, HCCL_E_PARA, "the rank is {} but there are only {}", rank, size);
  HcclCommConfig config;
  HcclCommConfigInit(&config);
  if (given != nullptr) {
    size_t bytes = 0;
    std::memcpy(&bytes, given->reserved, sizeof(bytes));
    FH_CHECK(bytes >= sizeof(config.reserved), HCCL_E_PARA, "config has not been through HcclCommConfigInit");
    std::memcpy(&config, given, std::min(bytes, sizeof(config)));
  }
  const std::string name(config.hcclCommName, strnlen(config.hcclCommName, COMM_NAME_MAX_LENGTH - 1));
  return {id,
          name.empty() ? fmt::format("communicator_{:08x}", id >> 32) : name,
          static_cast<int>(rank),
          static_cast<int>(size),
          device,
          hccl::ExecTimeout(config.hcclExecTimeOut)};
}

std::shared_ptr<Communicator> JoinRanks(const HcclRootInfo& info, uint32_t rank, uint32_t size, int device,
                                        const HcclCommConfig* config) {
  const std::string host = hccl::OwnHost();
  return std::make_shared<Communicator>(
      IdentityOf(hccl::IdOf(info), rank, size, device, config), host, [&](const auto& ours) {
        return hccl::JoinRendezvous(info, host, runtime::Devices::PhysicalId(device), static_cast<int>(rank),
                                    ours);
      });
}

HcclComm Publish(const std::shared_ptr<Communicator>& communicator) {
  hccl::Communicators::Get().Add(communicator->handle, communicator);
  return TrackHandle(communicator->handle, "HcclComm");
}

void InitFromRootInfo(uint32_t nRanks, const HcclRootInfo* rootInfo, uint32_t rank,
                      const HcclCommConfig* config, HcclComm* comm) {
  FH_REQUIRED(rootInfo);
  FH_REQUIRED(comm);
  *comm = Publish(JoinRanks(*rootInfo, rank, nRanks, runtime::CurrentContext().device(), config));
}

HcclResult RefuseRankTable(const char* call) {
  return CollectiveCall(call,
                        [] { Fail(Lacking(HCCL_E_NOT_SUPPORT), "rank tables; use HcclCommInitRootInfo"); });
}

void RequireDeterministic(HcclConfig config) {
  FH_CHECK(config == HCCL_DETERMINISTIC, HCCL_E_PARA, "config is {} but must be HCCL_DETERMINISTIC",
           fmt::underlying(config));
}

}  // namespace

HcclResult HcclGetRootInfo(HcclRootInfo* rootInfo) {
  return CollectiveCall(__func__, [&] {
    FH_REQUIRED(rootInfo);
    *rootInfo = hccl::StartRendezvous();
  });
}

HcclResult HcclCommInitRootInfo(uint32_t nRanks, const HcclRootInfo* rootInfo, uint32_t rank,
                                HcclComm* comm) {
  return CollectiveCall(__func__, [&] { InitFromRootInfo(nRanks, rootInfo, rank, nullptr, comm); });
}

HcclResult HcclCommInitRootInfoConfig(uint32_t nRanks, const HcclRootInfo* rootInfo, uint32_t rank,
                                      const HcclCommConfig* config, HcclComm* comm) {
  return CollectiveCall(__func__, [&] {
    FH_REQUIRED(config);
    InitFromRootInfo(nRanks, rootInfo, rank, config, comm);
  });
}

HcclResult HcclCommInitAll(uint32_t ndev, int32_t* devices,
                           HcclComm* comms) {  // NOLINT(readability-non-const-parameter)
  return CollectiveCall(__func__, [&] {
    FH_REQUIRED(devices);
    FH_REQUIRED(comms);
    const int count = runtime::Devices::Count();
    FH_CHECK(0 < ndev && std::cmp_less_equal(ndev, count), HCCL_E_PARA,
             "ndev is {} but there are {} devices; FOOTHILL_DEVICES sets that", ndev, count);
    for (const int32_t device : std::span(devices, ndev))
      FH_CHECK(0 <= device && device < count, HCCL_E_PARA, "devices has {} but there are only {}", device,
               count);
    const HcclRootInfo info = hccl::StartRendezvous();
    std::vector<std::future<std::shared_ptr<Communicator>>> joining;
    for (uint32_t rank = 0; rank < ndev; ++rank)
      joining.push_back(
          std::async(std::launch::async, JoinRanks, std::cref(info), rank, ndev, devices[rank], nullptr));
    std::vector<std::shared_ptr<Communicator>> all(ndev);
    std::ranges::transform(joining, all.begin(), [](auto& one) { return one.get(); });
    std::ranges::transform(all, comms, Publish);
  });
}

HcclResult HcclCommInitClusterInfo(const char* /*clusterInfo*/, uint32_t /*rank*/, HcclComm* /*comm*/) {
  return RefuseRankTable(__func__);
}

HcclResult HcclCommInitClusterInfoConfig(const char* /*clusterInfo*/, uint32_t /*rank*/,
                                         HcclCommConfig* /*config*/, HcclComm* /*comm*/) {
  return RefuseRankTable(__func__);
}

HcclResult HcclCreateSubCommConfig(HcclComm* comm, uint32_t rankNum,
                                   uint32_t* rankIds,  // NOLINT(readability-non-const-parameter)
                                   uint64_t subCommId, uint32_t subCommRankId, HcclCommConfig* config,
                                   HcclComm* subComm) {
  return CollectiveCall(__func__, [&] {
    FH_REQUIRED(comm);
    FH_REQUIRED(rankIds);
    FH_REQUIRED(subComm);
    const std::shared_ptr<Communicator> parent = CommunicatorOf(*comm);
    const Communicator::Identity& above = parent->identity;
    const uint64_t id = std::hash<std::string>()(fmt::format("{} {}", above.id, subCommId));
    Communicator::Identity identity = IdentityOf(id, subCommRankId, rankNum, above.device, config);
    const std::span<const uint32_t> ranks(rankIds, rankNum);
    FH_CHECK(std::cmp_less(std::ranges::max(ranks), above.size) &&
                 std::set(ranks.begin(), ranks.end()).size() == rankNum &&
                 std::cmp_equal(ranks[subCommRankId], above.rank),
             HCCL_E_PARA, "rankIds is {} but must have distinct ranks below {}, and the caller's {} at {}",
             ranks, above.size, above.rank, subCommRankId);
    *subComm =
        Publish(std::make_shared<Communicator>(std::move(identity), hccl::OwnHost(), [&](const auto& ours) {
          return parent->Introduce(subCommId, ranks, ours);
        }));
  });
}

HcclResult HcclCommDestroy(HcclComm comm) {
  return CollectiveCall(__func__, [&] {
    const std::shared_ptr<Communicator> communicator = CommunicatorOf(comm);
    UntrackHandle(comm);
    // A forked child has none of its threads, and shares its sockets.
    if (communicator->identity.process != getpid()) return;
    AbandonGroup(communicator.get());
    hccl::Communicators::Get().Remove(comm);
    communicator->Close();
  });
}

HcclResult HcclGetRankSize(HcclComm comm, uint32_t* rankSize) {
  return CollectiveCall(__func__, [&] {
    FH_REQUIRED(rankSize);
    *rankSize = CommunicatorOf(comm)->identity.size;
  });
}

HcclResult HcclGetRankId(HcclComm comm, uint32_t* rank) {
  return CollectiveCall(__func__, [&] {
    FH_REQUIRED(rank);
    *rank = CommunicatorOf(comm)->identity.rank;
  });
}

HcclResult HcclGetCommName(HcclComm comm, char* commName) {
  return CollectiveCall(__func__, [&] {
    FH_REQUIRED(commName);
    commName[CommunicatorOf(comm)->identity.name.copy(commName, COMM_NAME_MAX_LENGTH - 1)] = '\0';
  });
}

HcclResult HcclGetCommAsyncError(HcclComm comm, HcclResult* asyncError) {
  const char* call = __func__;
  return CollectiveCall(call, [&] {
    FH_REQUIRED(asyncError);
    const std::optional<Error> failure = CommunicatorOf(comm)->failure();
    // The call succeeds, but leaves the reason for aclGetRecentErrMsg.
    *asyncError = CollectiveCall(call, [&] {
      if (failure) throw Error(*failure);
    });
  });
}

const char* HcclGetErrorString(HcclResult code) {
  switch (code) {
    // clang-format off
    case HCCL_SUCCESS: return "no error";
    case HCCL_E_PARA: return "a bad argument, or arguments that differ between ranks";
    case HCCL_E_PTR: return "a null pointer";
    case HCCL_E_MEMORY: return "out of memory";
    case HCCL_E_NOT_SUPPORT: return "not supported";
    case HCCL_E_UNAVAIL: return "a resource is not available";
    case HCCL_E_SYSCALL: return "a system call failed";
    case HCCL_E_TIMEOUT: return "a timeout or a deadlock";
    case HCCL_E_TCP_CONNECT: return "a rank cannot be reached";
    case HCCL_E_RUNTIME: return "the runtime failed";
    case HCCL_E_REMOTE: return "another rank has failed or gone";
    default: return "an error that Foothill does not give";
      // clang-format on
  }
}

uint32_t HcclGetCommConfigCapability() { return HCCL_COMM_CONFIG_EXEC_TIMEOUT + 1; }

HcclResult HcclSetConfig(HcclConfig config, HcclConfigValue configValue) {
  return CollectiveCall(__func__, [&] {
    RequireDeterministic(config);
    FH_CHECK(0 <= configValue.value && configValue.value <= 2, HCCL_E_PARA,
             "configValue is {} but must be from 0 to 2", configValue.value);
    collectives_deterministic = configValue.value;
  });
}

HcclResult HcclGetConfig(HcclConfig config, HcclConfigValue* configValue) {
  return CollectiveCall(__func__, [&] {
    RequireDeterministic(config);
    FH_REQUIRED(configValue);
    configValue->value = collectives_deterministic;
  });
}
