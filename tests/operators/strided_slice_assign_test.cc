#include "aclnnop/aclnn_strided_slice_assign_v2.h"
#include "support/property.h"
#include "support/slices.h"

namespace foothill::test {
namespace {

template <class... Values>
Outcome Assign(const Values&... values) {
  return Invoke(OP(StridedSliceAssignV2), values...);
}

TEST(StridedSliceAssign, WorkedExample) {
  const Tensor var = Floats({3, 2}, {0, 0, 0, 0, 0, 0});
  EXPECT_THAT(Assign(var, Floats({2, 1}, {5, 6}), Dims{0, -1}, Dims{3, 2}, Dims{2, 1}, nullptr), Runs());
  EXPECT_THAT(var.Values<float>(), testing::ElementsAre(0, 5, 0, 0, 0, 6));
}

TEST(StridedSliceAssign, NeedsWorkspaceOnlyIfTheSliceMeetsTheValue) {
  const Tensor var = Floats({2, 4}, {0, 1, 2, 3, 4, 5, 6, 7});
  const Outcome apart = Assign(var, var.With({2, 2}, {4, 1}, 2), Dims{0}, Dims{2}, Dims{1}, Dims{1});
  EXPECT_EQ(apart.workspace_bytes, 0U);
  EXPECT_THAT(var.Values<float>(), testing::ElementsAre(2, 3, 2, 3, 6, 7, 6, 7));
  const Outcome shifted = Assign(var, var.With({2, 3}, {4, 1}, 0), Dims{1}, Dims{4}, Dims{1}, Dims{1});
  EXPECT_GT(shifted.workspace_bytes, 0U);
  EXPECT_THAT(var.Values<float>(), testing::ElementsAre(2, 2, 3, 2, 6, 6, 7, 6));
}

TEST(StridedSliceAssign, Refusals) {
  const Tensor var = Dense({4, 3});
  const Tensor value = Dense({4, 3});
  const Dims begin = {0, 0};
  const Dims end = {4, 3};
  const Dims ones = {1, 1};
  EXPECT_THAT(Assign(nullptr, value, begin, end, ones, nullptr), IsNullArgument("varRef"));
  EXPECT_THAT(Assign(var, nullptr, begin, end, ones, nullptr), IsNullArgument("inputValue"));
  EXPECT_THAT(Assign(var, value, nullptr, end, ones, nullptr), IsNullArgument("begin"));
  EXPECT_THAT(Assign(var, value, begin, nullptr, ones, nullptr), IsNullArgument("end"));
  EXPECT_THAT(Assign(var, value, begin, end, nullptr, nullptr), IsNullArgument("strides"));
  EXPECT_THAT(Assign(Dense({4, 3}, ACL_INT16), value, begin, end, ones, nullptr), Invalid("varRef is int16"));
  EXPECT_THAT(Assign(var, Dense({4, 3}, ACL_INT32), begin, end, ones, nullptr), Invalid("one dtype"));
  EXPECT_THAT(Assign(Dense({}), Dense({}), Dims{}, Dims{}, Dims{}, nullptr), Invalid("from 1 to 8"));
  EXPECT_THAT(Assign(var, Dense({12}), begin, end, ones, nullptr), Invalid("rank must be 2"));
  EXPECT_THAT(Assign(var, value, begin, Dims{4}, ones, nullptr), Invalid("have 2, 1 and 2 entries"));
  EXPECT_THAT(Assign(var, value, begin, end, ones, Dims{0}), Invalid("must each have 1"));
  EXPECT_THAT(Assign(var, value, begin, end, ones, Dims{0, 2}), Invalid("axesOptional[1] is 2"));
  EXPECT_THAT(Assign(var, value, begin, end, ones, Dims{0, -2}), Invalid("only once"));
  EXPECT_THAT(Assign(var, value, begin, end, Dims{0, 1}, nullptr), Invalid("strides[0] is 0"));
  EXPECT_THAT(Assign(var, Dense({1, 3}), begin, end, ones, nullptr), Invalid("not broadcast"));
  EXPECT_THAT(Assign(var, Dense({4, 2}), Dims{0}, Dims{3}, Dims{2}, Dims{-1}),
              Invalid("accepted by: FOOTHILL_SOC=unlimited"));
}

}  // namespace
}  // namespace foothill::test
