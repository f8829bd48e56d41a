// Slice, SliceV2, Permute, Flip and Roll.
#include "aclnnop/aclnn_flip.h"
#include "aclnnop/aclnn_permute.h"
#include "aclnnop/aclnn_roll.h"
#include "aclnnop/aclnn_slice.h"
#include "aclnnop/aclnn_slice_v2.h"
#include "support/property.h"
#include "support/slices.h"

namespace foothill::test {
namespace {

TEST(Slice, Refusals) {
  const Tensor x = Dense({4});
  const Dims zero = {0};
  const Dims end = {4};
  EXPECT_THAT(Invoke(OP(Slice), x, 0, 0, 4, 1, nullptr), IsNullArgument("out"));
  EXPECT_THAT(Invoke(OP(Slice), Dense({4}, ACL_INT16), 0, 0, 4, 1, x), Invalid("self is int16"));
  EXPECT_THAT(Invoke(OP(Slice), x, 0, 0, 4, 1, Dense({4}, ACL_INT8)), Invalid("one dtype"));
  EXPECT_THAT(Invoke(OP(Slice), Dense({}), 0, 0, 4, 1, x), Invalid("no axes"));
  EXPECT_THAT(Invoke(OP(Slice), x, 1, 0, 4, 1, x), Invalid("dim is 1"));
  EXPECT_THAT(Invoke(OP(Slice), x, 0, 0, 4, 0, x), Invalid("step is 0"));
  EXPECT_THAT(Invoke(OP(Slice), x, 0, 3, 1, 1, Dense({0, 0})), Invalid("the result has shape [0]"));
  EXPECT_THAT(Invoke(OP(Slice), Labelled(x), 0, 0, 4, 1, x), Fails(561103, "neither ND"));
  EXPECT_THAT(Invoke(OP(SliceV2), x, zero, end, zero, nullptr, x), IsNullArgument("steps"));
  EXPECT_THAT(Invoke(OP(SliceV2), x, zero, end, Dims{0, -1}, end, x), Invalid("only once"));
  EXPECT_THAT(Invoke(OP(SliceV2), x, Dims{}, end, zero, end, x), Invalid("axes has 1"));
  EXPECT_THAT(Invoke(OP(SliceV2), x, zero, end, zero, Dims{1, 1}, x), Invalid("axes has 1"));
  EXPECT_THAT(Invoke(OP(SliceV2), x, zero, end, zero, Dims{-1}, x), Invalid("steps[0] is -1"));
  EXPECT_THAT(Invoke(OP(SliceV2), x, zero, Dims{2}, zero, Dims{}, Dense({2})), Invalid("steps has no entry"));
  EXPECT_THAT(Invoke(OP(SliceV2), x, zero, end, zero, end, x), Invalid("the result has shape [1]"));
}

TEST(Reorder, Refusals) {
  const Tensor x = Dense({2, 3});
  const Tensor other = Dense({2, 3}, ACL_INT32);
  EXPECT_THAT(Invoke(OP(Permute), x, nullptr, x), IsNullArgument("dims"));
  EXPECT_THAT(Invoke(OP(Permute), x, Dims{0, 1}, other), Invalid("one dtype"));
  EXPECT_THAT(Invoke(OP(Permute), x, Dims{0, 1}, Dense({6})), Invalid("rank must be 2"));
  EXPECT_THAT(Invoke(OP(Permute), x, Dims{0}, x), Invalid("each of the 2 axes"));
  EXPECT_THAT(Invoke(OP(Permute), x, Dims{1, -1}, x), Invalid("only once"));
  EXPECT_THAT(Invoke(OP(Permute), x, Dims{0, 2}, x), Invalid("dims[1] is 2"));
  EXPECT_THAT(Invoke(OP(Permute), x, Dims{1, 0}, x), Invalid("the result has shape [3, 2]"));
  EXPECT_THAT(Invoke(OP(Permute), Labelled(x), Dims{0, 1}, x), Fails(561103, "neither ND"));
  EXPECT_THAT(Invoke(OP(Permute), Dense({0, 3}), Dims{1, 0}, Dense({0, 7})), Succeeds());
  EXPECT_THAT(Invoke(OP(Flip), x, nullptr, x), IsNullArgument("dims"));
  EXPECT_THAT(Invoke(OP(Flip), x, Dims{0}, other), Invalid("one dtype"));
  EXPECT_THAT(Invoke(OP(Flip), x, Dims{0}, Dense({3, 2})), Invalid("the result has shape"));
  EXPECT_THAT(Invoke(OP(Flip), x, Dims{0, -2}, x), Invalid("only once"));
  EXPECT_THAT(Invoke(OP(Flip), Dense({}), Dims{1}, Dense({})), Invalid("from -1 to 0"));
  EXPECT_THAT(Invoke(OP(Roll), x, Dims{1}, nullptr, x), IsNullArgument("dims"));
  EXPECT_THAT(Invoke(OP(Roll), x, Dims{1}, Dims{0}, other), Invalid("one dtype"));
  EXPECT_THAT(Invoke(OP(Roll), x, Dims{1}, Dims{0}, Dense({6})), Invalid("the result has shape"));
  EXPECT_THAT(Invoke(OP(Roll), x, Dims{1}, Dims{0, 1}, x), Invalid("must have 2"));
  EXPECT_THAT(Invoke(OP(Roll), x, Dims{}, Dims{}, x), Invalid("must have 1"));
  EXPECT_THAT(Invoke(OP(Roll), x, Dims{1}, Dims{2}, x), Invalid("dims[0] is 2"));
  EXPECT_THAT(Invoke(OP(Roll), Dense({}), Dims{1}, Dims{0}, Dense({})), Invalid("no axes"));
  EXPECT_THAT(Invoke(OP(Roll), Dense({0}), Dims{1}, Dims{9}, Dense({0})), Succeeds());
}

}  // namespace
}  // namespace foothill::test
