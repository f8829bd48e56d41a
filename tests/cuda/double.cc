// Work is put off until its stream is synchronized, so that a missing wait shows as a wrong result.
#include "cuda/double.h"
#include <atomic>
#include <cstring>
#include <functional>
#include <mutex>
#include <numeric>
#include <utility>
#include "cuda/calls.h"

namespace foothill::cuda::calls {
namespace {

using Queue = std::vector<std::function<void()>>;
constexpr std::align_val_t kAlignment{256};
constexpr size_t kScanBytes = 700;

std::mutex mutex;
std::pair<std::string, Code> planted;
std::atomic<int> launches = 0;

Code Planted(const char* call) {
  const std::lock_guard lock(mutex);
  return planted.first == call ? std::exchange(planted, {}).second : 0;
}

Code Defer(const char* call, Stream stream, std::function<void()> work) {
  if (const Code code = Planted(call)) return code;
  static_cast<Queue*>(stream)->push_back(std::move(work));
  return 0;
}

// Blocks and threads run backwards, since a kernel may count on no order.
template <class K>
void Emulate(const K& kernel, int blocks) {
  for (int block = blocks; block-- > 0;) {
    for (int64_t round = block; round < Rounds(kernel); round += blocks) {
      if constexpr (IsTiled<K>) {
        typename K::Shared shared{};
        for (const bool stores : {false, true}) {
          for (int thread = kThreads; thread-- > 0;) kernel(round, stores, thread, kThreads, shared);
        }
      } else {
        for (int thread = kThreads; thread-- > 0;) RunRound(kernel, round, thread);
      }
    }
  }
}

}  // namespace

bool IsBuilt() { return true; }
const char* ErrorText(Code /*code*/) { return "a planted failure"; }

Code GetDevice(int* device) { return *device = 0; }
Code SetDevice(int /*device*/) { return Planted(__func__); }

Code Measure(int* multiprocessors, size_t* memory_bytes) {
  *multiprocessors = 1;
  *memory_bytes = size_t{8} << 30;
  return 0;
}

Code Allocate(void** memory, size_t bytes, bool /*pinned*/) {
  if (const Code code = Planted(__func__)) return code;
  *memory = operator new(bytes, kAlignment);
  return 0;
}

Code Free(void* memory, bool /*pinned*/) {
  operator delete(memory, kAlignment);
  return 0;
}

Code Register(void* /*memory*/, size_t /*bytes*/, bool /*read_only*/) { return Planted(__func__); }
Code Unregister(void* /*memory*/) { return 0; }

Code CreateStream(Stream* stream) {
  if (const Code code = Planted(__func__)) return code;
  *stream = new Queue();
  return 0;
}

Code DestroyStream(Stream stream) {
  delete static_cast<Queue*>(stream);
  return 0;
}

Code Synchronize(Stream stream) {
  for (const auto& work : std::exchange(*static_cast<Queue*>(stream), {})) work();
  return Planted(__func__);
}

Code Clear(void* memory, size_t bytes, Stream stream) {
  return Defer(__func__, stream, [=] { std::memset(memory, 0, bytes); });
}

Code Copy(void* to, const void* from, size_t bytes, const Loop& rows, Stream stream) {
  return Defer(__func__, stream, [=] {
    for (int64_t r = 0; r < rows.count; ++r)
      std::memcpy(static_cast<Byte*>(to) + r * rows.to_step,
                  static_cast<const Byte*>(from) + r * rows.from_step, bytes);
  });
}

Code Launch(Kernel kernel, Guard guard, int blocks, Stream stream) {
  ++launches;
  const auto defer = [&](const auto* chosen) {
    return Defer("Launch", stream, [guard, blocks, copy = *chosen] {
      if (!guard.Stops()) Emulate(copy, blocks);
    });
  };
  return std::visit(defer, kernel);
}

Code Scan(void* scratch, size_t* scratch_bytes, uint64_t* items, int64_t count, Stream stream) {
  *scratch_bytes = kScanBytes;
  if (scratch == nullptr) return 0;
  return Defer(__func__, stream, [=] {
    std::memset(scratch, 0xAB, kScanBytes);
    std::inclusive_scan(items, items + count, items, SaturatingSum());
  });
}

}  // namespace foothill::cuda::calls

void foothill::test::FailNext(const std::string& call, int code) {
  const std::lock_guard lock(cuda::calls::mutex);
  cuda::calls::planted = {call, code};
}

int foothill::test::LaunchCount() { return cuda::calls::launches; }
