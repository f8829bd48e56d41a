// The kernels on data in the first-level cache, and the fixed cost of a call.
#include <benchmark/benchmark.h>

#include <cstdlib>
#include <numeric>
#include <random>
#include <vector>

#include "acl/acl.h"
#include "aclnnop/aclnn_add.h"
#include "aclnnop/aclnn_repeat.h"
#include "aclnnop/aclnn_stack.h"
#include "backends/cpu/shuffle_table.h"
#include "backends/cpu/tiles.h"

namespace foothill::cpu {
namespace {

// One tile on each side. The argument of a benchmark is a size in bytes, unless it says otherwise.
alignas(kCacheLine) std::array<Byte, kTileBytes> source;
alignas(kCacheLine) std::array<Byte, kTileBytes> target;

template <class Kernel>
void Time(benchmark::State& state, int64_t bytes, Kernel kernel) {
  for ([[maybe_unused]] const auto turn : state) kernel();
  state.SetBytesProcessed(state.iterations() * bytes);
}

void CopyRun(benchmark::State& state) {
  const int64_t run = state.range();
  const Loop rows{kTileBytes / run, run, run};
  Time(state, rows.count * run, [&] { CopyRows(source.data(), target.data(), rows, run); });
}
BENCHMARK(CopyRun)->Arg(2)->Arg(12)->Arg(64)->Arg(200)->Arg(4096);

void TileRun(benchmark::State& state) {
  const int64_t run = state.range();
  const Loop rows{kTileBytes / (100 * run), run, 100 * run};
  Time(state, rows.count * rows.to_step,
       [&] { TileRows(source.data(), target.data(), rows, run, rows.to_step); });
}
BENCHMARK(TileRun)->Arg(1)->Arg(4)->Arg(12);

void ShuffleRowThrice(benchmark::State& state) {
  const int64_t run = state.range();
  const Loop rows{kTileBytes / (3 * run), run, 3 * run};
  RowMap map;
  for (int64_t i = 0; i < rows.to_step; ++i) map.push_back(static_cast<int16_t>(i % run));
  ShuffleTable table;
  if (!table.Build(map, 0, rows)) return state.SkipWithError("no table suits these rows");
  Time(state, rows.count * rows.to_step,
       [&] { ShuffleRows(source.data(), target.data(), rows.count, table); });
}
BENCHMARK(ShuffleRowThrice)->Arg(1)->Arg(6);

// The second argument is the number of lines.
void TransposeWidth(benchmark::State& state) {
  const int64_t width = state.range(0);
  const int64_t count = state.range(1);
  const int64_t length = kTileBytes / count / width;
  std::vector<const Byte*> lines(count);
  for (int64_t i = 0; i < count; ++i) lines[i] = &source[i * length * width];
  Time(state, count * length * width, [&] { Transpose(lines, length, width, target.data(), count * width); });
}
BENCHMARK(TransposeWidth)->ArgsProduct({{1, 2, 4, 8}, {3, 26, 64}});

// The argument is the highest count.
void WriteRandomRuns(benchmark::State& state) {
  std::mt19937 random(1);
  std::vector<int32_t> counts(kTileBytes / 4 / state.range());
  for (int32_t& count : counts) count = static_cast<int32_t>(random() % (state.range() + 1));
  const int64_t total = std::accumulate(counts.begin(), counts.end(), 0);
  const Integers all{reinterpret_cast<const Byte*>(counts.data()), std::ssize(counts), 4, 4};
  Time(state, total * 4, [&] {
    RunCursor cursor{0, counts[0]};
    WriteRuns(all, (state.range() + 1) / 2, cursor, target.data(), 4, total);
  });
}
BENCHMARK(WriteRandomRuns)->Arg(1)->Arg(16)->Arg(200);

void Check(int status) {
  if (status == 0) return;
  fmt::print(stderr, "{}\n", aclGetRecentErrMsg());
  std::abort();
}

// It lasts as long as the process.
aclTensor* NewFloats(const std::vector<int64_t>& shape) {
  void* data = nullptr;
  Check(aclrtSetDevice(0));
  Check(aclrtMalloc(&data, 4 * Size(shape), ACL_MEM_MALLOC_HUGE_FIRST));
  return aclCreateTensor(shape.data(), shape.size(), ACL_FLOAT, nullptr, 0, ACL_FORMAT_ND, shape.data(),
                         shape.size(), data);
}

// Out of line, so that callgrind can be told to count it alone.
[[gnu::noinline]] void WholeRepeat(const aclTensor* self, const aclIntArray* repeats, aclTensor* out,
                                   aclrtStream stream) {
  uint64_t bytes = 0;
  aclOpExecutor* executor = nullptr;
  Check(aclnnRepeatGetWorkspaceSize(self, repeats, out, &bytes, &executor));
  Check(aclnnRepeat(nullptr, bytes, executor, stream));
  Check(aclrtSynchronizeStream(stream));
}

void SmallRepeat(benchmark::State& state) {
  const aclTensor* self = NewFloats({4, 4});
  aclTensor* out = NewFloats({8, 8});
  const aclIntArray* repeats = aclCreateIntArray(std::array<int64_t, 2>{2, 2}.data(), 2);
  aclrtStream stream = nullptr;
  Check(aclrtCreateStream(&stream));
  Time(state, int64_t{64} * 4, [&] { WholeRepeat(self, repeats, out, stream); });
}
BENCHMARK(SmallRepeat)->Iterations(100'000);

[[gnu::noinline]] void WholeAdd(const aclTensor* a, const aclTensor* b, const aclScalar* alpha,
                                aclTensor* out, aclrtStream stream) {
  uint64_t bytes = 0;
  aclOpExecutor* executor = nullptr;
  Check(aclnnAddGetWorkspaceSize(a, b, alpha, out, &bytes, &executor));
  Check(aclnnAdd(nullptr, bytes, executor, stream));
  Check(aclrtSynchronizeStream(stream));
}

void SmallAdd(benchmark::State& state) {
  const std::array tensors = {NewFloats({8, 8}), NewFloats({8, 8}), NewFloats({8, 8})};
  int64_t one = 1;
  const aclScalar* alpha = aclCreateScalar(&one, ACL_INT64);
  aclrtStream stream = nullptr;
  Check(aclrtCreateStream(&stream));
  Time(state, int64_t{64} * 4, [&] { WholeAdd(tensors[0], tensors[1], alpha, tensors[2], stream); });
}
BENCHMARK(SmallAdd)->Iterations(100'000);

// The argument is the number of inputs.
void PlanStack(benchmark::State& state) {
  std::vector<const aclTensor*> inputs(state.range());
  for (const aclTensor*& input : inputs) input = NewFloats({8});
  const aclTensorList* list = aclCreateTensorList(inputs.data(), inputs.size());
  aclTensor* out = NewFloats({state.range(), 8});
  for ([[maybe_unused]] const auto turn : state) {
    uint64_t bytes = 0;
    aclOpExecutor* executor = nullptr;
    Check(aclnnStackGetWorkspaceSize(list, 0, out, &bytes, &executor));
    Check(aclDestroyAclOpExecutor(executor));
  }
  state.SetItemsProcessed(state.iterations() * state.range());
}
BENCHMARK(PlanStack)->Arg(10)->Arg(100)->Arg(1000)->Arg(10'000);

}  // namespace
}  // namespace foothill::cpu
