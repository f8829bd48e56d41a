// What only the double can show. These run with FOOTHILL_BACKEND=cuda.
#include <random>
#include "aclnnop/aclnn_repeat.h"
#include "aclnnop/aclnn_stack.h"
#include "cuda/double.h"
#include "cuda/indexing.h"
#include "runtime/backend.h"
#include "support/invoke.h"

namespace foothill::test {
namespace {

class CudaLayer : public testing::Test {
 protected:
  void SetUp() override {
    if (!runtime::Backend::OfDevices().defers) GTEST_SKIP() << "it runs as a part of CudaOnTheHost";
  }
};

TEST_F(CudaLayer, EveryFailureIsMappedAndNoneSticks) {
  const Tensor x = Dense({4});
  const Tensor out = Dense({8});
  const auto failure = [&](const char* call, int code, const std::function<int()>& act) {
    FailNext(call, code);
    const int status = act();
    EXPECT_THAT(Messages(), testing::HasSubstr("a planted failure")) << call;
    EXPECT_EQ(act(), 0) << call;
    return status;
  };
  const auto set = [&] {
    return aclrtMemsetAsync(out.data(), 4, 0, 4, nullptr) + aclrtSynchronizeStream(nullptr);
  };
  void* memory = nullptr;
  EXPECT_EQ(failure("CreateStream", 999, set), 507899);
  EXPECT_EQ(failure("Launch", 701, set), 507899);
  EXPECT_EQ(failure("Synchronize", 700, set), 507899);
  EXPECT_EQ(failure("Copy", 1, [&] { return aclrtMemcpy(out.data(), 4, x.data(), 4, ACL_MEMCPY_DEFAULT); }),
            507899);
  EXPECT_EQ(failure("Allocate", 2, [&] { return aclrtMalloc(&memory, 8, ACL_MEM_MALLOC_HUGE_FIRST); }),
            207001);
  EXPECT_EQ(aclrtFree(memory), 0);
  EXPECT_EQ(aclrtReserveMemAddress(&memory, 1 << 21, 0, nullptr, 0), 207000);
}

TEST_F(CudaLayer, ThousandsOfInputsTakeAFewLaunches) {
  for (const int64_t dim : {0, 1}) {
    const Tensor all = Dense({4000, 20});
    const Tensor out = Dense(dim == 0 ? Dims{4000, 20} : Dims{20, 4000});
    Tensors inputs;
    for (int64_t i = 0; i < 4000; ++i) inputs.push_back(all.With({20}, {1}, 20 * i));
    ExpectGathered(all, out, [&](const Dims& index) { return Dims{index[dim], index[1 - dim]}; });
    const int before = LaunchCount();
    EXPECT_THAT(Invoke(OP(Stack), inputs, dim, out), Succeeds());
    EXPECT_EQ(LaunchCount() - before, dim == 0 ? 6 : 2);
  }
}

// Few elements, and offsets that 32 bits would hold if they counted elements. The pages between are never
// touched.
TEST_F(CudaLayer, OffsetsPast32Bits) {
  constexpr int64_t kStride = int64_t{600} << 20;
  void* data = nullptr;
  ASSERT_EQ(aclrtMalloc(&data, 4 * (kStride + 1), ACL_MEM_MALLOC_HUGE_FIRST), 0);
  aclrtMemset(data, 4, 1, 4);
  aclrtMemset(static_cast<int32_t*>(data) + kStride, 4, 2, 4);
  const Dims shape = {2, kStride + 1};
  aclTensor* far =
      aclCreateTensor(shape.data(), 1, ACL_INT32, &kStride, 0, ACL_FORMAT_ND, &shape[1], 1, data);
  const Tensor out = Dense({4}, ACL_INT32);
  EXPECT_THAT(Invoke(OP(Repeat), far, Dims{2}, out), Runs());
  EXPECT_THAT(out.Values<int32_t>(), testing::ElementsAre(0x01010101, 0x02020202, 0x01010101, 0x02020202));
  aclDestroyTensor(far);
  aclrtFree(data);
}

TEST(CudaDivisor, AgreesWithDivision) {
  std::mt19937_64 random(1);
  const auto check = [&]<class Int>(Int most) {
    const auto any = [&] {
      return random() % 9 == 0 ? most : static_cast<Int>(random() % most) >> random() % (8 * sizeof(Int) - 1);
    };
    for (int i = 0; i < 100'000; ++i) {
      const Int divisor = std::max<Int>(any(), 1);
      const Int number = any();
      Int quotient = number;
      ASSERT_EQ(cuda::Divisor<Int>::By(divisor).TakeRemainder(quotient), number % divisor);
      ASSERT_EQ(quotient, number / divisor);
    }
  };
  check(INT32_MAX);
  check(INT64_MAX);
}

}  // namespace
}  // namespace foothill::test
