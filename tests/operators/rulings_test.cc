#include "aclnnop/aclnn_repeat.h"
#include "aclnnop/aclnn_stack.h"
#include "support/property.h"

namespace foothill::test {
namespace {

// The rules that all operators share, seen through one that only copies.
Outcome Copy(const Tensor& from, const Tensor& to) {
  return Invoke(OP(Repeat), from, Dims(from.shape.size(), 1), to);
}

Outcome CheckCopy(const Tensor& from, const Tensor& to) {
  ExpectGathered(from, to, std::identity());
  return Copy(from, to);
}

TEST(Rulings, NullResultPointersComeFirst) {
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  EXPECT_EQ(aclnnStackGetWorkspaceSize(nullptr, 0, nullptr, nullptr, &executor), 161001);
  EXPECT_EQ(aclnnStackGetWorkspaceSize(nullptr, 0, nullptr, &size, nullptr), 161001);
  EXPECT_EQ(Messages(),
            "aclnnStackGetWorkspaceSize: wrong anywhere: executor is null\n"
            "aclnnStackGetWorkspaceSize: wrong anywhere: workspaceSize is null");
}

TEST(Rulings, MalformedTensorsAreRefused) {
  const Tensor out = Dense({2});
  Tensor fractal = Dense({2});
  fractal.format = ACL_FORMAT_FRACTAL_NZ;
  EXPECT_THAT(Copy(fractal.With({2}, {0}), out), Invalid("in the private format 29 it must be dense"));
  EXPECT_THAT(Copy(Unbacked({-2}), out), Invalid("no extent may be negative"));
  EXPECT_THAT(Copy(Unbacked({2}, ACL_INT4), out), Invalid("narrower than a byte"));
  EXPECT_THAT(Copy(Unbacked({2}, ACL_DT_UNDEFINED), out), Invalid("not a known numeric type"));
  EXPECT_THAT(Copy(Unbacked(Dims(30, 1)), out), Invalid("rank 30"));
  EXPECT_THAT(Copy(Unbacked({int64_t{1} << 40, int64_t{1} << 40}), out), Invalid("overflow"));
  EXPECT_THAT(Copy(out.With({2}, {INT64_MIN}), out), Invalid("overflow"));
  EXPECT_THAT(Copy(out.With({2}, {1}, INT64_MAX), out), Invalid("overflow"));
}

TEST(Rulings, UnusedStridesAndPlainFormatsDoNotMatter) {
  Tensor from = Dense({1, 3});
  from.strides[0] = INT64_MAX;
  from.format = ACL_FORMAT_NCHW;
  EXPECT_THAT(CheckCopy(from, Dense({1, 3})), Succeeds());
}

TEST(Rulings, AnOutputMayNotOverlapItself) {
  EXPECT_THAT(Copy(Dense({4}), Dense({4}).With({4}, {0})), Invalid("overlap itself"));
  EXPECT_THAT(Copy(Dense({2, 3}), Dense({9}).With({2, 3}, {3, 2})), Invalid("overlap itself"));
  EXPECT_THAT(CheckCopy(Dense({2, 3}), Dense({10}).With({2, 3}, {5, 2})), Succeeds());
}

TEST(Rulings, OnlyStridedInputsAreHeldToTheirStatedStorage) {
  Tensor loose = Dense({8});
  loose.storage_shape = {};
  EXPECT_THAT(CheckCopy(loose, Dense({8})), Succeeds());
  EXPECT_THAT(CheckCopy(Dense({4}), loose.With({4}, {2})), Succeeds());
  loose.storage_shape = {6};
  EXPECT_THAT(Copy(loose.With({4}, {2}), Dense({4})), Fails(561103, "leave its storage"));
  EXPECT_THAT(Copy(loose.With({4}, {-1}, 2), Dense({4})), Fails(561103, "leave its storage"));
  EXPECT_THAT(Copy(loose.With({4}, {2}), Dense({5})), Invalid("shape"));
}

TEST(Rulings, AViewMayNotLeaveItsAllocation) {
  EXPECT_THAT(Copy(Dense({8}).With({9}, {1}), Dense({9})),
              Invalid("self covers bytes 0 to 36 of an allocation of 32"));
  EXPECT_THAT(Copy(Dense({2}), Dense({8}).With({2}, {1}, -1)), Invalid("out covers bytes -4 to 4"));
}

TEST(Rulings, NullDataIsFoundInPhaseTwo) {
  EXPECT_THAT(Copy(Unbacked({2}), Dense({2})),
              Fails(161001, "aclnnRepeat: wrong anywhere: self is not empty"));
}

TEST(Rulings, SizesAreSixtyFourBit) {
  constexpr int64_t kHuge = int64_t{1} << 40;
  // Phase one accepts it, so phase two gets to find that there is no data.
  EXPECT_THAT(Invoke(OP(Repeat), Dense({2}), Dims{kHuge}, Unbacked({2 * kHuge})),
              Fails(161001, "out is not empty"));

  // Two elements 4 GiB apart. The pages between them are never touched.
  constexpr int64_t kFar = (int64_t{1} << 32) + 3;
  void* block = nullptr;
  ASSERT_EQ(aclrtMalloc(&block, kFar + 1, ACL_MEM_MALLOC_HUGE_FIRST), 0);
  const int64_t two = 2;
  const int64_t storage = kFar + 1;
  aclTensor* far = aclCreateTensor(&two, 1, ACL_UINT8, &kFar, 0, ACL_FORMAT_ND, &storage, 1, block);
  EXPECT_THAT(Invoke(OP(Repeat), Of<uint8_t>({2}, ACL_UINT8, {7, 9}), Dims{1}, far), Succeeds());
  uint8_t last = 0;
  EXPECT_EQ(aclrtMemcpy(&last, 1, static_cast<uint8_t*>(block) + kFar, 1, ACL_MEMCPY_DEVICE_TO_HOST), 0);
  EXPECT_EQ(last, 9);
  aclDestroyTensor(far);
  aclrtFree(block);
}

using CopyProperty = Property;

// Any pair of layouts, so this reaches the kernels that the operators' own tests seldom do.
TEST_P(CopyProperty, PermutesAndReversesDenseTensors) {
  ForSeeds(400, [&] {
    const Dims shape = Shape(2, 4);
    const Tensor out = Output(shape, DType());
    Tensor from = Dense(shape, out.dtype);
    Dims order = Axes(from.rank(), from.rank());
    for (int64_t& axis : order) axis += axis < 0 ? from.rank() : 0;
    if (OneIn(3)) std::ranges::sort(order, std::greater());
    int64_t stride = 1;
    for (const int64_t axis : order) {
      const bool reversed = OneIn(4) && Product(shape) > 0;
      from.strides[axis] = reversed ? -stride : stride;
      if (reversed) from.offset += (shape[axis] - 1) * stride;
      stride *= shape[axis];
    }
    EXPECT_THAT(CheckCopy(from, out), Succeeds());
  });
}

ON_EVERY_TARGET(CopyProperty);

}  // namespace
}  // namespace foothill::test
