#include <set>

#include "aclnnop/aclnn_repeat.h"
#include "aclnnop/aclnn_repeat_interleave.h"
#include "aclnnop/aclnn_replication_pad1d.h"
#include "aclnnop/aclnn_stack.h"
#include "aclnnop/aclnn_strided_slice_assign_v2.h"
#include "support/property.h"

namespace foothill::test {
namespace {

using Set = std::set<aclDataType>;

Set operator+(Set a, const Set& b) {
  a.insert(b.begin(), b.end());
  return a;
}

const Set kSigned = {ACL_FLOAT, ACL_FLOAT16, ACL_DOUBLE, ACL_INT8, ACL_INT32, ACL_INT64};
const Set kPlain = kSigned + Set{ACL_UINT8, ACL_INT16, ACL_COMPLEX64, ACL_COMPLEX128};
const Set kStd = kPlain + Set{ACL_BOOL, ACL_UINT16, ACL_UINT32, ACL_UINT64};
const Set kBf = {ACL_BF16};
const Set kFp8 = {ACL_HIFLOAT8, ACL_FLOAT8_E5M2, ACL_FLOAT8_E4M3FN};
const Set kAll = kStd + kBf + kFp8 + Set{ACL_FLOAT8_E8M0, ACL_COMPLEX32};

// The sets are for 910, 310P, A2, A3, 950, the default profile and the unlimited one.
void ExpectAccepted(const std::vector<Set>& sets, const std::function<Outcome(aclDataType)>& call) {
  for (size_t i = 0; i < sets.size(); ++i) {
    const ScopedProfile profile(static_cast<Profile>(i));
    Set accepted;
    for (const aclDataType dtype : AllDTypes()) {
      const Outcome outcome = call(dtype);
      if (outcome.status == 0) accepted.insert(dtype);
      if (outcome.status != 0) {
        EXPECT_THAT(outcome, Invalid("profile"));
      }
    }
    EXPECT_EQ(accepted, sets[i]) << ProfileName(CurrentProfile());
  }
}

TEST(Profiles, Repeat) {
  ExpectAccepted({kStd, kStd, kStd + kBf, kStd + kBf, kStd + kBf + kFp8, kStd + kBf + kFp8, kAll},
                 [](aclDataType t) { return Invoke(OP(Repeat), Dense({1}, t), Dims{1}, Dense({1}, t)); });
}

TEST(Profiles, Stack) {
  ExpectAccepted({kStd, kStd, kStd + kBf, kStd + kBf, kStd + kBf, kStd + kBf, kAll},
                 [](aclDataType t) { return Invoke(OP(Stack), Tensors{Dense({}, t)}, 0, Dense({1}, t)); });
}

TEST(Profiles, ReplicationPad1d) {
  const Set usual = kPlain + kBf;
  ExpectAccepted({usual, usual, usual, usual, kStd + kBf + kFp8 + Set{ACL_FLOAT8_E8M0}, usual, kAll},
                 [](aclDataType t) {
                   return Invoke(OP(ReplicationPad1d), Dense({1, 1}, t), Dims{0, 0}, Dense({1, 1}, t));
                 });
}

TEST(Profiles, StridedSliceAssignV2) {
  ExpectAccepted({{}, {}, kSigned + kBf, kSigned + kBf, {}, kSigned + kBf, kAll}, [](aclDataType t) {
    return Invoke(OP(StridedSliceAssignV2), Dense({1}, t), Dense({1}, t), Dims{0}, Dims{1}, Dims{1}, nullptr);
  });
}

TEST(Profiles, RepeatInterleaveTensor) {
  const Set index = {ACL_INT32, ACL_INT64};
  ExpectAccepted({{}, {}, index, index, index, index, index}, [](aclDataType t) {
    return Invoke(OP(RepeatInterleaveTensor), Dense({0}, t), 0, Dense({0}, t));
  });
}

TEST(Profiles, ARefusalSaysWhoWouldAccept) {
  const ScopedProfile profile(Profile::k910);
  EXPECT_THAT(Invoke(OP(Repeat), Dense({1}, ACL_BF16), Dims{1}, Dense({1}, ACL_BF16)),
              Invalid("accepted by: Atlas A2, Atlas A3, Ascend 950, FOOTHILL_SOC=unlimited"));
  EXPECT_THAT(Invoke(OP(RepeatInterleaveTensor), Longs({}), 0, Longs({})),
              Invalid("the Ascend 910 profile lacks this operator"));
}

}  // namespace
}  // namespace foothill::test
