// What the benchmark cannot do from Python: the floor, and a whole operator call as one foreign call, which
// is what each peer pays too.
#include <algorithm>
#include <cstdint>
#include <cstring>
#include <utility>

#include "acl/acl.h"
#include "aclnn/acl_meta.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace {

constexpr size_t kLine = 64;

// Copies the first bytes and fills the rest. Both counts are whole cache lines.
void Write(char* to, const char* from, size_t copied, size_t bytes, [[maybe_unused]] bool past_cache) {
#ifdef __SSE2__
  if (past_cache) {
    auto* target = reinterpret_cast<__m128i*>(to);
    const __m128i filler = _mm_set1_epi8(1);  // Some processors write zeros faster than any real data.
    const auto* source = reinterpret_cast<const __m128i*>(from);
#pragma GCC unroll 4
    for (size_t i = 0; i < copied / sizeof(__m128i); ++i) _mm_stream_si128(target + i, source[i]);
#pragma GCC unroll 4
    for (size_t i = copied / sizeof(__m128i); i < bytes / sizeof(__m128i); ++i)
      _mm_stream_si128(target + i, filler);
    return _mm_sfence();
  }
#endif
  std::memcpy(to, from, copied);
  std::memset(to + copied, 1, bytes - copied);
}

}  // namespace

// bench/client.py fills it in.
struct Call {
  void (*phase_one)();
  aclnnStatus (*phase_two)(void*, uint64_t, aclOpExecutor*, aclrtStream);
  const int64_t* arguments;  // Each is a pointer or an integer, and they are passed alike.
  int64_t count;
  double real;  // A double has a register of its own, wherever it stands among those.
  aclrtStream stream;
  void* workspace;
  uint64_t workspace_bytes;
  aclTensor* reshaped;  // If the operator changes its first extent, which must then be put back.
  const int64_t* shape;
};

namespace {

template <size_t... kIndex>
aclnnStatus PlanCall(const Call& call, uint64_t* bytes, aclOpExecutor** executor,
                     std::index_sequence<kIndex...> /*given*/) {
  if constexpr (constexpr size_t kMostArguments = 7; sizeof...(kIndex) < kMostArguments) {
    if (call.count > int64_t{sizeof...(kIndex)})
      return PlanCall(call, bytes, executor, std::make_index_sequence<sizeof...(kIndex) + 1>());
  }
  using PhaseOne = aclnnStatus (*)(decltype(int64_t{kIndex})..., uint64_t*, aclOpExecutor**, double);
  return reinterpret_cast<PhaseOne>(call.phase_one)(call.arguments[kIndex]..., bytes, executor, call.real);
}

}  // namespace

// Both phases and the synchronize.
extern "C" int RunCall(Call* call) {
  uint64_t bytes = 0;
  aclOpExecutor* executor = nullptr;
  if (call->reshaped != nullptr)
    aclInitTensor(call->reshaped, call->shape, 2, ACL_INT64, nullptr, 0, ACL_FORMAT_ND, call->shape, 2,
                  nullptr);
  if (const int status = PlanCall(*call, &bytes, &executor, std::index_sequence<>())) return status;
  if (bytes > call->workspace_bytes) {
    call->workspace_bytes = bytes;
    if (const int status = aclrtMalloc(&call->workspace, bytes, ACL_MEM_MALLOC_HUGE_FIRST)) return status;
  }
  if (const int status = call->phase_two(call->workspace, bytes, executor, call->stream)) return status;
  return aclrtSynchronizeStream(call->stream);
}

// The same traffic as an operator's, in order and with no index arithmetic. Both buffers are aligned to a
// line.
extern "C" void RunFloor(char* to, size_t written, const char* from, size_t read, int threads,
                         int past_cache) {
  const size_t share = written / threads / kLine * kLine;
  const size_t copied = std::min(read / threads / kLine * kLine, share);
  if (threads == 1) return Write(to, from, copied, share, past_cache != 0);
#pragma omp parallel for num_threads(threads)
  for (int t = 0; t < threads; ++t) Write(to + t * share, from + t * copied, copied, share, past_cache != 0);
}
