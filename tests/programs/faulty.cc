// Programs with one mistake each. A name starts with the kind of finding.
#include <array>
#include <utility>
#include "client.h"

namespace scenarios {
namespace {

aclmdlRI Capture(aclrtStream stream, const std::function<void()>& work) {
  aclmdlRI graph = nullptr;
  Do(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_RELAXED));
  work();
  Do(aclmdlRICaptureEnd(stream, &graph));
  Later([graph] { return aclmdlRIDestroy(graph); });
  return graph;
}

Scenarios MemoryFaults() {
  Scenarios all;
  all["out-of-bounds/view"] = [](bool fixed) { Copy({Zeros()}, {Blank(fixed ? 32 : 28)}).Launch(); };
  all["out-of-bounds/copy"] = [](bool fixed) { ReadBack(Zeros(kBytes - (fixed ? 0 : 1))); };
  all["out-of-bounds/set"] = [](bool fixed) { Fill(Blank() + (fixed ? 0 : 1), nullptr); };
  all["use-after-free/operator"] = [](bool fixed) {
    float* out = Raw();
    Do(aclrtFree(out));
    float* next = Blank();
    Copy({Zeros()}, {fixed ? next : out}).Launch();
  };
  all["use-after-free/large"] = [](bool fixed) {
    float* data = Raw(1 << 30);
    if (fixed) ReadBack(data);
    Do(aclrtFree(data));
    if (!fixed) ReadBack(data);
  };
  all["use-after-free/twice"] = [](bool fixed) {
    float* data = Raw();
    Do(aclrtFree(data));
    if (!fixed) Do(aclrtFree(data));
  };
  all["use-after-free/replay"] = [](bool fixed) {
    float* data = fixed ? Blank() : Raw();
    aclrtStream stream = NewStream();
    aclmdlRI graph = Capture(stream, [&] { Fill(data, stream); });
    if (!fixed) Do(aclrtFree(data));
    Do(aclmdlRIExecuteAsync(graph, stream));
  };
  all["host-pointer/tensor"] = [](bool fixed) {
    alignas(32) std::array<float, 64> host{};
    Copy({fixed ? Zeros() : host.data()}, {Blank()}).Launch();
  };
  all["host-pointer/workspace"] = [](bool fixed) {
    std::array<float, 1024> host{};
    Copy({Zeros()}, {Blank()}).Launch(nullptr, fixed ? nullptr : host.data());
  };
  all["workspace/missing"] = [](bool fixed) {
    const Copy copy({Zeros()}, {Blank()});
    fixed ? copy.Launch() : Do(aclnnRepeat(nullptr, 0, copy.executor, nullptr));
  };
  all["workspace/small"] = [](bool fixed) {
    const Copy copy({Zeros()}, {Blank()});
    copy.Launch(nullptr, Blank(copy.bytes - (fixed ? 0 : 1)));
  };
  all["workspace/overlap"] = [](bool fixed) {
    float* pool = Zeros(4096);
    Copy({pool}, {Blank()}).Launch(nullptr, pool + (fixed ? 8 : 7));
  };
  return all;
}

Scenarios OrderFaults() {
  Scenarios all;
  all["unsynchronized/read"] = [](bool fixed) {
    float* out = Zeros();
    aclrtStream stream = NewStream();
    Copy({Zeros()}, {out}).Launch(stream);
    Do(aclrtSynchronizeStream(fixed ? stream : nullptr));
    for (int i = 0; i < 3; ++i) ReadBack(out);
  };
  all["unsynchronized/overwrite"] = [](bool fixed) {
    float* in = Zeros();
    Copy({in}, {Blank()}).Launch();
    fixed ? Fill(in, nullptr) : Do(aclrtMemset(in, kBytes, 0, kBytes));
  };
  all["unsynchronized/free"] = [](bool fixed) {
    float* data = Raw();
    Fill(data, nullptr);
    if (fixed) Do(aclrtSynchronizeDevice());
    Do(aclrtFree(data));
  };
  all["unsynchronized/streams"] = [](bool fixed) {
    float* data = Zeros();
    aclrtStream stream = NewStream();
    if (!fixed) Order(stream, nullptr);
    Fill(data, stream);
    if (fixed) Order(stream, nullptr);
    Copy({data}, {Blank()}).Launch();
  };
  all["unsynchronized/interleaved"] = [](bool fixed) {
    float* data = Blank();
    Copy({Zeros()}, {data, 2, 0}).Launch(NewStream());
    Copy({Zeros()}, {data, 4, fixed ? 1 : 14}).Launch(NewStream());
  };
  all["unsynchronized/workspace"] = [](bool fixed) {
    float* workspace = Blank(4096);
    Copy({Zeros()}, {Blank()}).Launch(nullptr, workspace);
    Copy({Zeros()}, {Blank()}).Launch(fixed ? nullptr : NewStream(), workspace);
  };
  all["unsynchronized/replay"] = [](bool fixed) {
    float* data = Blank();
    aclrtStream stream = NewStream();
    Do(aclmdlRIExecuteAsync(Capture(stream, [&] { Fill(data, stream); }), stream));
    if (fixed) Do(aclrtSynchronizeStream(stream));
    ReadBack(data);
  };
  all["unsynchronized/branches"] = [](bool fixed) {
    float* data = Blank();
    aclrtStream stream = NewStream();
    aclrtStream branch = NewStream();
    Capture(stream, [&] {
      Order(stream, branch);
      Fill(data, stream);
      Fill(fixed ? Blank() : data, branch);
      Order(branch, stream);
    });
  };
  all["unsynchronized/early-wait"] = [](bool fixed) {
    float* data = Zeros();
    aclrtEvent event = NewEvent(aclrtCreateEventWithFlag);
    aclrtStream consumer = NewStream();
    Do(aclrtStreamWaitEvent(consumer, event));
    Copy({data}, {Blank()}).Launch(consumer);
    if (!fixed) Do(aclrtRecordEvent(event, nullptr));
    Fill(data, nullptr);
    if (fixed) Do(aclrtRecordEvent(event, nullptr));
  };
  return all;
}

Scenarios HandleFaults() {
  Scenarios all;
  all["dead-handle/member"] = [](bool fixed) {
    const aclTensor* member = Vector{Zeros()}.Describe();
    Do(aclDestroyTensorList(aclCreateTensorList(&member, 1)));
    if (!fixed) Do(aclDestroyTensor(member));
  };
  all["dead-handle/relaunch"] = [](bool fixed) {
    const Copy copy({Zeros()}, {Blank()});
    if (fixed) Do(aclSetAclOpExecutorRepeatable(copy.executor));
    copy.Launch();
    copy.Launch();
    if (fixed) Do(aclDestroyAclOpExecutor(copy.executor));
  };
  all["dead-handle/between-phases"] = [](bool fixed) {
    Copy copy({Zeros()}, {Blank()});
    if (!fixed) Do(aclDestroyTensor(std::exchange(copy.self, nullptr)));
    copy.Launch();
  };
  return all;
}

Scenarios Warnings() {
  Scenarios all;
  all["uninitialized/fresh"] = [](bool fixed) { Copy({fixed ? Zeros() : Blank()}, {Blank()}).Launch(); };
  all["uninitialized/gaps"] = [](bool fixed) {
    float* data = Blank();
    Copy({Zeros()}, {data, 2}).Launch();
    Copy({data, fixed ? 2 : 1}, {Blank()}).Launch();
  };
  all["portability/overlap"] = [](bool fixed) {
    float* data = Zeros();
    Copy({data}, {data, 1, fixed ? 8 : 7}).Launch();
  };
  all["portability/strides"] = [](bool fixed) { Copy({Zeros(), fixed ? 1 : -1, 7}, {Blank()}).Launch(); };
  all["portability/alignment"] = [](bool fixed) { Copy({Zeros() + (fixed ? 8 : 4)}, {Blank()}).Launch(); };
  all["portability/storage"] = [](bool fixed) { Copy({Zeros(), 1, 1, fixed ? 9 : 8}, {Blank()}).Launch(); };
  all["failed-call/operator"] = [](bool fixed) {
    aclTensor* self = Vector{Zeros()}.Describe();
    const int64_t count = fixed ? 1 : 2;
    const aclIntArray* repeats = aclCreateIntArray(&count, 1);
    aclTensor* out = Vector{Blank()}.Describe();
    uint64_t bytes = 0;
    aclOpExecutor* executor = nullptr;
    Do(aclnnRepeatGetWorkspaceSize(self, repeats, out, &bytes, &executor));
    if (fixed) Do(aclDestroyAclOpExecutor(executor));
    Do(aclDestroyIntArray(repeats));
    Do(aclDestroyTensor(self));
    Do(aclDestroyTensor(out));
  };
  all["failed-call/runtime"] = [](bool fixed) {
    int32_t device = 0;
    Do(aclrtGetDevice(fixed ? &device : nullptr));
  };
  all["leak/memory"] = [](bool fixed) {
    for (int i = 0; i < 3; ++i) fixed ? Blank() : Raw();
  };
  all["leak/executor"] = [](bool fixed) {
    const Copy copy({Zeros()}, {Blank()});
    if (fixed) Do(aclDestroyAclOpExecutor(copy.executor));
  };
  all["leak/after-an-error"] = [](bool /*fixed*/) { ReadBack(Raw(1)); };
  return all;
}

}  // namespace

Scenarios Faulty() {
  Scenarios all = MemoryFaults();
  all.merge(OrderFaults());
  all.merge(HandleFaults());
  all.merge(Warnings());
  return all;
}

}  // namespace scenarios
