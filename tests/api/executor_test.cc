#include <thread>

#include "aclnnop/aclnn_repeat.h"
#include "aclnnop/aclnn_stack.h"
#include "support/invoke.h"

namespace foothill::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Executor : public testing::Test {
 protected:
  aclOpExecutor* PlanRepeat(aclTensor* self) {
    aclOpExecutor* executor = nullptr;
    EXPECT_EQ(
        aclnnRepeatGetWorkspaceSize(self, describe_(Dims{2}), out_descriptor_, &workspace_bytes_, &executor),
        0);
    return executor;
  }

  Arguments describe_;
  const Tensor in_ = Floats({2}, {1, 2});
  const Tensor out_ = Floats({4}, {5, 6, 7, 8});
  aclTensor* const in_descriptor_ = describe_(in_);
  aclTensor* const out_descriptor_ = describe_(out_);
  uint64_t workspace_bytes_ = 99;
};

TEST_F(Executor, RunsUnderAnyPhaseTwoOnAnyThread) {
  aclOpExecutor* executor = PlanRepeat(in_descriptor_);
  EXPECT_EQ(workspace_bytes_, 0U);
  std::thread([&] {
    aclrtSetDevice(0);
    EXPECT_EQ(Arguments::Launch(aclnnStack, 0, executor), 0);
  }).join();
  EXPECT_THAT(out_.Values<float>(), ElementsAre(1, 2, 1, 2));
}

TEST_F(Executor, NeedsAContextAndALiveStream) {
  std::thread([&] {
    EXPECT_EQ(aclnnRepeat(nullptr, 0, PlanRepeat(in_descriptor_), nullptr), 361001);
    EXPECT_THAT(Messages(), HasSubstr("aclrtSetDevice"));
  }).join();
  EXPECT_EQ(aclnnRepeat(nullptr, 0, PlanRepeat(in_descriptor_), &workspace_bytes_), 361001);
  EXPECT_EQ(aclnnRepeat(nullptr, 0, nullptr, nullptr), 161001);
}

TEST_F(Executor, ChecksItsWorkspace) {
  aclTensor* overlapping = describe_(out_.With({2}, {1}, 1));
  aclOpExecutor* executor = PlanRepeat(overlapping);
  ASSERT_GT(workspace_bytes_, 8U);
  aclSetAclOpExecutorRepeatable(executor);
  const Storage small(8);
  EXPECT_EQ(aclnnRepeat(small.device, 8, executor, nullptr), 161002);
  EXPECT_EQ(aclnnRepeat(small.device, workspace_bytes_, executor, nullptr), 161002);
  // This one frees even a repeatable executor, or LeakSanitizer would tell.
  EXPECT_EQ(aclnnRepeat(nullptr, workspace_bytes_, executor, nullptr), 161001);
  EXPECT_EQ(describe_.FindMismatch(), "");
}

TEST_F(Executor, LeavesAloneAWorkspaceThatLiesInAnOperand) {
  const Tensor block = Dense({256});
  const std::vector<uint32_t> bits = block.Values<uint32_t>();
  aclOpExecutor* executor = nullptr;
  ASSERT_EQ(aclnnRepeatGetWorkspaceSize(describe_(block.With({2}, {1}, 2)), describe_(Dims{2}),
                                        describe_(block.With({4}, {1}, 1)), &workspace_bytes_, &executor),
            0);
  ASSERT_GT(workspace_bytes_, 0U);
  ASSERT_EQ(aclnnRepeat(block.data(), workspace_bytes_, executor, nullptr), 0);
  ASSERT_EQ(aclrtSynchronizeStream(nullptr), 0);
  EXPECT_THAT(block.With({5}, {1}).Values<uint32_t>(),
              ElementsAre(bits[0], bits[2], bits[3], bits[2], bits[3]));
}

TEST_F(Executor, RepeatsWithNewAddresses) {
  aclOpExecutor* executor = PlanRepeat(in_descriptor_);
  ASSERT_EQ(aclSetAclOpExecutorRepeatable(executor), 0);
  for (const auto set : {aclSetInputTensorAddr, aclSetOutputTensorAddr, aclSetTensorAddr,
                         AclSetInputTensorAddr, AclSetOutputTensorAddr, AclSetTensorAddr}) {
    const Tensor next = Dense({4});
    EXPECT_EQ(set(executor, 77, out_descriptor_, next.data()), 0);
    EXPECT_EQ(Arguments::Launch(aclnnRepeat, 0, executor), 0);
    EXPECT_THAT(next.Values<float>(), ElementsAre(1, 2, 1, 2));
  }
  EXPECT_EQ(aclDestroyAclOpExecutor(executor), 0);
}

TEST_F(Executor, StagesAnOverlapThatComesWithNewAddresses) {
  aclOpExecutor* executor = PlanRepeat(in_descriptor_);
  aclSetAclOpExecutorRepeatable(executor);
  aclSetInputTensorAddr(executor, 0, in_descriptor_, static_cast<float*>(out_.data()) + 1);
  EXPECT_EQ(Arguments::Launch(aclnnRepeat, 0, executor), 0);
  EXPECT_THAT(out_.Values<float>(), ElementsAre(6, 7, 6, 7));
  aclDestroyAclOpExecutor(executor);
}

TEST_F(Executor, RebindsListItems) {
  aclTensorList* list = describe_(Tensors{in_, in_});
  aclOpExecutor* executor = nullptr;
  ASSERT_EQ(
      aclnnStackGetWorkspaceSize(list, 0, describe_(out_.With({2, 2}, {2, 1})), &workspace_bytes_, &executor),
      0);
  aclSetAclOpExecutorRepeatable(executor);
  float value = 0;
  for (const auto set :
       {aclSetDynamicInputTensorAddr, aclSetDynamicOutputTensorAddr, aclSetDynamicTensorAddr,
        AclSetDynamicInputTensorAddr, AclSetDynamicOutputTensorAddr, AclSetDynamicTensorAddr}) {
    const Tensor next = Floats({2}, {++value, 0});
    EXPECT_EQ(set(executor, 0, 1, list, next.data()), 0);
    EXPECT_EQ(Arguments::Launch(aclnnStack, 0, executor), 0);
    EXPECT_THAT(out_.Values<float>(), ElementsAre(1, 2, value, 0));
    EXPECT_EQ(set(executor, 0, 2, list, nullptr), 161002);
    EXPECT_EQ(set(executor, 0, 0, nullptr, nullptr), 561103);
  }
  aclDestroyAclOpExecutor(executor);
}

TEST_F(Executor, MisusedHandles) {
  EXPECT_EQ(aclSetAclOpExecutorRepeatable(nullptr), 561103);
  EXPECT_EQ(aclDestroyAclOpExecutor(nullptr), 561103);
  EXPECT_EQ(aclDestroyAclOpExecutor(reinterpret_cast<aclOpExecutor*>(in_descriptor_)), 561000);
  EXPECT_EQ(aclSetTensorAddr(nullptr, 0, nullptr, nullptr), 561103);
  EXPECT_EQ(aclSetTensorAddr(nullptr, 0, in_descriptor_, out_.data()), 561103);
  void* address = nullptr;
  aclGetRawTensorAddr(in_descriptor_, &address);
  EXPECT_EQ(address, out_.data());
}

}  // namespace
}  // namespace foothill::test
