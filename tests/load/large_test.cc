// Outputs past 2^31 elements and 4 GiB, with every element checked. It needs 14 GB and is not in the default
// run.
#include <gtest/gtest.h>

#include <bit>
#include <vector>

#include "aclnnop/aclnn_amax.h"
#include "aclnnop/aclnn_argmax.h"
#include "aclnnop/aclnn_cast.h"
#include "aclnnop/aclnn_cumsum.h"
#include "aclnnop/aclnn_flip.h"
#include "aclnnop/aclnn_gather.h"
#include "aclnnop/aclnn_index_select.h"
#include "aclnnop/aclnn_matmul.h"
#include "aclnnop/aclnn_mul.h"
#include "aclnnop/aclnn_permute.h"
#include "aclnnop/aclnn_reduce_sum.h"
#include "aclnnop/aclnn_repeat.h"
#include "aclnnop/aclnn_repeat_interleave.h"
#include "aclnnop/aclnn_replication_pad1d.h"
#include "aclnnop/aclnn_scatter_add.h"
#include "aclnnop/aclnn_stack.h"
#include "aclnnop/aclnn_strided_slice_assign_v2.h"
#include "aclnnop/aclnn_tril.h"
#include "load/client.h"

namespace foothill::test {
namespace {

constexpr int64_t kHalf = (int64_t{1} << 31) + 13;  // A multiple of 3.
constexpr int64_t kWhole = 2 * kHalf;
constexpr int64_t kChunk = 1 << 22;

// Every bit of the position matters.
int8_t Noise(int64_t position) { return static_cast<int8_t>(position * 0x9E3779B97F4A7C15U >> 56); }

struct Array {
  Descriptor As(List shape, int64_t offset = 0) const {
    return Describe(static_cast<int8_t*>(block.get()) + offset, shape, ACL_INT8);
  }

  Block block;
};

Array Noisy(int64_t size) {
  Array array{NewBlock(size)};
  std::vector<int8_t> chunk(kChunk);
  for (int64_t first = 0; first < size; first += kChunk) {
    const int64_t count = std::min(kChunk, size - first);
    for (int64_t i = 0; i < count; ++i) chunk[i] = Noise(first + i);
    Do(aclrtMemcpy(static_cast<int8_t*>(array.block.get()) + first, count, chunk.data(), count,
                   ACL_MEMCPY_HOST_TO_DEVICE));
  }
  return array;
}

template <class Element>
void ExpectEach(const Array& array, int64_t size, Element element) {
  using T = decltype(element(0));
  Do(aclrtSynchronizeStream(nullptr));
  std::vector<T> chunk(kChunk);
  for (int64_t first = 0; first < size; first += kChunk) {
    const int64_t count = std::min(kChunk, size - first);
    Do(aclrtMemcpy(chunk.data(), count * sizeof(T), static_cast<T*>(array.block.get()) + first,
                   count * sizeof(T), ACL_MEMCPY_DEVICE_TO_HOST));
    int64_t i = 0;
    while (i < count && chunk[i] == element(first + i)) ++i;
    ASSERT_EQ(i, count) << "element " << first + i << " is wrong";
  }
}

class Large : public testing::Test {
 protected:
  const Array in_ = Noisy(kWhole);
  const Array out_{NewBlock(2 * kWhole)};
};

TEST_F(Large, Repeat) {
  Queue(nullptr, OP(Repeat), in_.As({kHalf}), Ints({2}), out_.As({kWhole}));
  ExpectEach(out_, kWhole, [](int64_t i) { return Noise(i % kHalf); });
  Queue(nullptr, OP(Repeat), in_.As({3}), Ints({kWhole / 3}), out_.As({kWhole}));
  ExpectEach(out_, kWhole, [](int64_t i) { return Noise(i % 3); });
  Queue(nullptr, OP(Repeat), in_.As({kHalf, 1}), Ints({1, 2}), out_.As({kHalf, 2}));
  ExpectEach(out_, kWhole, [](int64_t i) { return Noise(i / 2); });
}

TEST_F(Large, Stack) {
  Queue(nullptr, OP(Stack), Pair(in_.As({kHalf}, kHalf), in_.As({kHalf})), 0, out_.As({2, kHalf}));
  ExpectEach(out_, kWhole, [](int64_t i) { return Noise((i + kHalf) % kWhole); });
  Queue(nullptr, OP(Stack), Pair(in_.As({kHalf}), in_.As({kHalf}, kHalf)), 1, out_.As({kHalf, 2}));
  ExpectEach(out_, kWhole, [](int64_t i) { return Noise(i % 2 * kHalf + i / 2); });
}

TEST_F(Large, ReplicationPad1d) {
  Queue(nullptr, OP(ReplicationPad1d), in_.As({1, kHalf}), Ints({kHalf, 7}), out_.As({1, kWhole + 7}));
  ExpectEach(out_, kWhole + 7, [](int64_t i) { return Noise(std::clamp<int64_t>(i - kHalf, 0, kHalf - 1)); });
  Queue(nullptr, OP(ReplicationPad1d), in_.As({kHalf / 3, 3}), Ints({2, 1}), out_.As({kHalf / 3, 6}));
  ExpectEach(out_, kWhole, [](int64_t i) { return Noise(i / 6 * 3 + std::clamp<int64_t>(i % 6 - 2, 0, 2)); });
}

TEST_F(Large, StridedSliceAssign) {
  Do(aclrtMemset(out_.block.get(), 3 * kHalf, 0, 3 * kHalf));
  Queue(nullptr, OP(StridedSliceAssignV2), out_.As({kHalf, 3}), in_.As({kHalf, 2}), Ints({1}), Ints({3}),
        Ints({1}), Ints({1}));
  ExpectEach(out_, 3 * kHalf,
             [](int64_t i) { return i % 3 == 0 ? int8_t{0} : Noise(i / 3 * 2 + i % 3 - 1); });
}

TEST(LargeCounts, RepeatInterleaveTensor) {
  const Block counts = NewBlock(4 * kHalf / 3);
  const Array out{NewBlock(4 * kHalf)};
  Upload(counts.get(), std::array{INT32_MAX, 0, 14});
  Queue(nullptr, OP(RepeatInterleaveTensor), Describe(counts.get(), {3}), kHalf,
        Describe(out.block.get(), {kHalf}));
  ExpectEach(out, kHalf, [](int64_t i) { return i < INT32_MAX ? 0 : 2; });
  Upload(counts.get(), std::vector<int32_t>(kHalf / 3, 3));
  Queue(nullptr, OP(RepeatInterleaveTensor), Describe(counts.get(), {kHalf / 3}), kHalf,
        Describe(out.block.get(), {kHalf}));
  ExpectEach(out, kHalf, [](int64_t i) { return static_cast<int32_t>(i / 3); });
}

TEST_F(Large, TheOtherKindsOfStep) {
  Queue(nullptr, OP(Flip), in_.As({kWhole}), Ints({0}), out_.As({kWhole}));
  ExpectEach(out_, kWhole, [](int64_t i) { return Noise(kWhole - 1 - i); });
  Queue(nullptr, OP(Permute), in_.As({kHalf / 3, 6}), Ints({1, 0}), out_.As({6, kHalf / 3}));
  ExpectEach(out_, kWhole, [](int64_t i) { return Noise(i % (kHalf / 3) * 6 + i / (kHalf / 3)); });
  Queue(nullptr, OP(Cast), in_.As({kHalf}), ACL_INT16, Describe(out_.block.get(), {kHalf}, ACL_INT16));
  ExpectEach(out_, kHalf, [](int64_t i) { return int16_t{Noise(i)}; });
  const Block indices = NewBlock(12);
  Upload(indices.get(), std::array{2, 0, 1});
  Queue(nullptr, OP(IndexSelect), in_.As({kWhole / 3, 3}), 1, Describe(indices.get(), {3}),
        out_.As({kWhole / 3, 3}));
  ExpectEach(out_, kWhole, [](int64_t i) { return Noise(i / 3 * 3 + (i + 2) % 3); });
}

TEST_F(Large, ElementwiseArithmetic) {
  Queue(nullptr, OP(Mul), in_.As({2, kHalf}), in_.As({kHalf}), out_.As({2, kHalf}));
  ExpectEach(out_, kWhole, [](int64_t i) { return static_cast<int8_t>(Noise(i) * Noise(i % kHalf)); });
  Queue(nullptr, OP(Tril), in_.As({2, kHalf}), kHalf - 5, out_.As({2, kHalf}));
  ExpectEach(out_, kWhole,
             [](int64_t i) { return i % kHalf - i / kHalf > kHalf - 5 ? int8_t{0} : Noise(i); });
}

TEST_F(Large, ReductionsAndScans) {
  int64_t sum = 0;
  for (int64_t i = 0; i < kWhole; ++i) sum += Noise(i);
  Queue(nullptr, OP(ReduceSum), in_.As({kWhole}), Ints({0}), true, ACL_INT64,
        Describe(out_.block.get(), {1}, ACL_INT64));
  ExpectEach(out_, 1, [sum](int64_t /*i*/) { return sum; });
  Queue(nullptr, OP(Amax), in_.As({2, kHalf}), Ints({0}), false, out_.As({kHalf}));
  ExpectEach(out_, kHalf, [](int64_t i) { return std::max(Noise(i), Noise(i + kHalf)); });
  Queue(nullptr, OP(Cumsum), in_.As({kWhole}), 0, ACL_INT8, out_.As({kWhole}));
  ExpectEach(out_, kWhole, [so_far = int8_t{0}](int64_t i) mutable {
    return so_far = static_cast<int8_t>(so_far + Noise(i));
  });
}

TEST_F(Large, ComputedIndices) {
  const Array index{NewBlock(8)};
  const Descriptor one_index = Describe(index.block.get(), {1}, ACL_INT64);
  Do(aclrtMemset(out_.block.get(), kWhole, 0, kWhole));
  Do(aclrtMemset(static_cast<int8_t*>(out_.block.get()) + kWhole - 2, 1, 1, 1));
  Queue(nullptr, OP(ArgMax), out_.As({kWhole}), 0, true, one_index);
  ExpectEach(index, 1, [](int64_t /*i*/) { return kWhole - 2; });
  Queue(nullptr, OP(Gather), in_.As({kWhole}), 0, one_index, out_.As({1}));
  Queue(nullptr, OP(ScatterAdd), out_.As({kWhole}), 0, one_index, in_.As({1}, 1), out_.As({kWhole}));
  ExpectEach(out_, kWhole, [](int64_t i) {
    return static_cast<int8_t>(i == 0 ? Noise(kWhole - 2) : i == kWhole - 2 ? 1 + Noise(1) : 0);
  });
}

// Small whole numbers are exact in bfloat16, whose bits are the high half of a float's.
TEST_F(Large, MatrixProduct) {
  constexpr int64_t kSide = 46'400;
  const auto bits = [](int64_t number) {
    return static_cast<uint16_t>(std::bit_cast<uint32_t>(static_cast<float>(number)) >> 16);
  };
  std::vector<uint16_t> line(kSide);
  for (int64_t i = 0; i < kSide; ++i) line[i] = bits(i % 13);
  Do(aclrtMemcpy(in_.block.get(), 2 * kSide, line.data(), 2 * kSide, ACL_MEMCPY_HOST_TO_DEVICE));
  const Descriptor square = Describe(out_.block.get(), {kSide, kSide}, ACL_BF16);
  Queue(nullptr, OP(Matmul), Describe(in_.block.get(), {kSide, 1}, ACL_BF16),
        Describe(in_.block.get(), {1, kSide}, ACL_BF16), square, 0);
  ExpectEach(out_, kSide * kSide, [&](int64_t i) { return bits(i / kSide % 13 * (i % kSide % 13)); });

  // The square as an input, of which a unit vector picks the last row.
  std::ranges::fill(line, 0);
  line.back() = bits(1);
  Do(aclrtMemcpy(in_.block.get(), 2 * kSide, line.data(), 2 * kSide, ACL_MEMCPY_HOST_TO_DEVICE));
  const Array row{NewBlock(2 * kSide)};
  Queue(nullptr, OP(Matmul), Describe(in_.block.get(), {1, kSide}, ACL_BF16), square,
        Describe(row.block.get(), {1, kSide}, ACL_BF16), 0);
  ExpectEach(row, kSide, [&](int64_t i) { return bits((kSide - 1) % 13 * (i % 13)); });
}

}  // namespace
}  // namespace foothill::test
