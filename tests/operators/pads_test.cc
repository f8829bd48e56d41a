#include "aclnnop/aclnn_circular_pad2d.h"
#include "aclnnop/aclnn_circular_pad3d.h"
#include "aclnnop/aclnn_constant_pad_nd.h"
#include "aclnnop/aclnn_reflection_pad1d.h"
#include "aclnnop/aclnn_reflection_pad2d.h"
#include "aclnnop/aclnn_reflection_pad3d.h"
#include "aclnnop/aclnn_replication_pad2d.h"
#include "aclnnop/aclnn_replication_pad3d.h"
#include "support/property.h"

namespace foothill::test {
namespace {

enum class Mode : uint8_t { kReplicate, kReflect, kWrap };

struct PadOperator {
  template <class... Values>
  Outcome operator()(const Values&... values) const {
    return Invoke(phase_one, phase_two, values...);
  }

  decltype(&aclnnReflectionPad1dGetWorkspaceSize) phase_one;
  PhaseTwo phase_two;
  Mode mode;
  int64_t axes;
};

const std::vector<PadOperator> kPads = {
    {OP(ReplicationPad2d), Mode::kReplicate, 2}, {OP(ReplicationPad3d), Mode::kReplicate, 3},
    {OP(ReflectionPad1d), Mode::kReflect, 1},    {OP(ReflectionPad2d), Mode::kReflect, 2},
    {OP(ReflectionPad3d), Mode::kReflect, 3},    {OP(CircularPad2d), Mode::kWrap, 2},
    {OP(CircularPad3d), Mode::kWrap, 3}};

TEST(Pads, SharedRefusals) {
  for (const PadOperator& pad : kPads) {
    const Dims none(2 * pad.axes, 0);
    const auto shaped = [&](Dims lead, int64_t last = 2) {
      lead.insert(lead.end(), pad.axes - 1, 2);
      lead.push_back(last);
      return lead;
    };
    const Tensor x = Dense(shaped({3}));
    EXPECT_THAT(pad(x, nullptr, x), IsNullArgument("padding"));
    EXPECT_THAT(pad(x, none, Dense(x.shape, ACL_COMPLEX32)), Invalid("out is complex32"));
    EXPECT_THAT(pad(x, none, Dense(x.shape, ACL_INT8)), Invalid("one dtype"));
    EXPECT_THAT(pad(x, none, Labelled(x)), Invalid("one format"));
    EXPECT_THAT(pad(Dense(shaped({})), none, x), Invalid("self has shape"));
    EXPECT_THAT(pad(x, none, Dense(shaped({1, 3}))), Invalid("its rank must be"));
    EXPECT_THAT(pad(x, Dims{0}, x), Invalid("entries"));
    EXPECT_THAT(pad(x, none, Dense(shaped({3}, 3))), Invalid("the result has shape"));
    EXPECT_THAT(pad(x, none, Dense(shaped({4}))), Invalid("the result has shape"));
    EXPECT_THAT(pad(Dense(shaped({0})), none, Dense(shaped({0}))), Invalid("only a batch"));
    EXPECT_THAT(pad(Dense(shaped({1, 0})), none, Dense(shaped({1, 0}))), Invalid("only a batch"));
    EXPECT_THAT(pad(Dense(shaped({0, 1})), none, Dense(shaped({0, 1}, 3))), Invalid("the result has shape"));
    EXPECT_EQ(pad(Dense(shaped({0, 1})), none, Dense(shaped({0, 5}))).status,
              pad.mode == Mode::kReflect ? 0 : 161002);
  }
}

TEST(Pads, HowFarEachModeReaches) {
  const Tensor x = Dense({1, 1, 3});
  EXPECT_THAT(Invoke(OP(ReflectionPad1d), x, Dims{0, 3}, Dense({1, 1, 6})), Invalid("each must be less"));
  for (const auto& [before, after] : {std::pair{4, 0}, {3, -1}, {1, -3}}) {
    EXPECT_THAT(Invoke(OP(CircularPad2d), x, Dims{before, after, 0, 0}, Dense({1, 1, 3 + before + after})),
                Fails(561103, "only once"));
  }
  const Tensor wide = Dense({1, 1, 24544});
  EXPECT_THAT(Invoke(OP(CircularPad2d), wide, Dims(4, 0), Dense(wide.shape)),
              Fails(561103, "accepted by: FOOTHILL_SOC=unlimited"));
}

TEST(ConstantPadNd, Refusals) {
  const auto pad = [](const Tensor& self, const Dims& entries, const Tensor& out) {
    return Invoke(OP(ConstantPadNd), self, entries, Scalar(ACL_FLOAT, 0.0F), out);
  };
  const Tensor x = Dense({2, 3});
  EXPECT_THAT(Invoke(OP(ConstantPadNd), x, Dims{}, nullptr, x), IsNullArgument("value"));
  EXPECT_THAT(pad(x, {}, Dense({2, 3}, ACL_INT8)), Invalid("one dtype"));
  EXPECT_THAT(pad(Labelled(x), {}, x), Invalid("one format"));
  EXPECT_THAT(pad(x, {1}, x), Invalid("a pair for each"));
  EXPECT_THAT(pad(x, Dims(6, 0), x), Invalid("a pair for each"));
  EXPECT_THAT(pad(x, {-4, 4}, x), Invalid("crops more"));
  EXPECT_THAT(pad(x, {-2, -2}, x), Invalid("crops more"));
  EXPECT_THAT(pad(x, {1, 0}, x), Invalid("the result has shape [2, 4]"));
  EXPECT_THAT(pad(Dense({0, 3}), {1, 0, 0, 0}, Dense({0, 4})), Invalid("leaves a padded axis empty"));
  EXPECT_THAT(pad(Dense({2}, ACL_FLOAT8_E5M2), {-1, 0}, Dense({1}, ACL_FLOAT8_E5M2)),
              Invalid("cannot be cropped"));
}

}  // namespace
}  // namespace foothill::test
