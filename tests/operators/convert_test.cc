// Cast, InplaceCopy and the fills.
#include <cmath>
#include <numeric>
#include "aclnnop/aclnn_cast.h"
#include "aclnnop/aclnn_copy.h"
#include "aclnnop/aclnn_fill_scalar.h"
#include "aclnnop/aclnn_zero.h"
#include "support/numbers.h"
#include "support/property.h"

namespace foothill::test {
namespace {

// Any NaN may stand for another.
void ExpectCast(const Tensor& self, aclDataType dtype) {
  const Tensor out = Dense(self.shape, dtype);
  ASSERT_THAT(Invoke(OP(Cast), self, dtype, out), Runs());
  const Bytes actual = out.storage->Download();
  for (int64_t i = 0; i < self.shape[0]; ++i) {
    const Bytes expected = Converted(self.dtype, &self.storage->expected[i * self.width()], dtype);
    const uint8_t* result = &actual[i * out.width()];
    if (std::equal(expected.begin(), expected.end(), result)) continue;
    const Number a = Decode(dtype, expected.data());
    const Number b = Decode(dtype, result);
    const auto same = [](long double x, long double y) { return x == y || (std::isnan(x) && std::isnan(y)); };
    ASSERT_TRUE(std::isnan(a.real + a.imaginary) && same(a.real, b.real) && same(a.imaginary, b.imaginary))
        << "element " << i << " from " << self.dtype << " to " << dtype << " is " << b.real << " and not "
        << a.real;
  }
}

Tensor EveryValue(aclDataType dtype) {
  std::vector<uint32_t> patterns(size_t{1} << (8 * aclDataTypeSize(dtype)));
  std::iota(patterns.begin(), patterns.end(), 0);
  return Of({std::ssize(patterns)}, dtype, patterns);
}

TEST(Cast, EveryValueOfEightAndSixteenBits) {
  const ScopedProfile unlimited(Profile::kUnlimited);
  for (const aclDataType from : AllDTypes()) {
    if (aclDataTypeSize(from) > 2 || from == ACL_HIFLOAT8) continue;
    const Tensor self = EveryValue(from);
    for (const aclDataType to : AllDTypes()) {
      if (to != ACL_HIFLOAT8) ExpectCast(self, to);
    }
  }
}

TEST(Cast, WorkedExamples) {
  const Tensor out = Dense({4}, ACL_UINT8);
  EXPECT_THAT(Invoke(OP(Cast), Floats({4}, {300, -1, NAN, 2.9F}), ACL_UINT8, out), Runs());
  EXPECT_THAT(out.Values<uint8_t>(), testing::ElementsAre(44, 255, 0, 2));

  const Tensor floats = Dense({3});
  EXPECT_THAT(Invoke(OP(Cast), Of({3}, ACL_BOOL, std::vector<uint8_t>{0, 2, 255}), ACL_FLOAT, floats),
              Runs());
  EXPECT_THAT(floats.Values<float>(), testing::ElementsAre(0, 1, 1));

  // float32 makes a tie of it, which then goes to the even neighbour: 1.
  const Tensor half = Dense({1}, ACL_FLOAT16);
  EXPECT_THAT(Invoke(OP(Cast), Of({1}, ACL_DOUBLE, std::vector{1 + 0x1p-11 + 0x1p-40}), ACL_FLOAT16, half),
              Runs());
  EXPECT_THAT(half.Values<uint16_t>(), testing::ElementsAre(0x3C00));
}

TEST(Cast, Refusals) {
  const auto cast = [](const auto&... arguments) { return Invoke(OP(Cast), arguments...); };
  const Tensor x = Dense({2});
  const auto of = [](aclDataType dtype) { return Dense({2}, dtype); };
  EXPECT_THAT(cast(nullptr, ACL_FLOAT, x), IsNullArgument("self"));
  EXPECT_THAT(cast(of(ACL_FLOAT8_E8M0), ACL_FLOAT, x), Invalid("self is float8_e8m0"));
  EXPECT_THAT(cast(x, ACL_FLOAT8_E8M0, x), Invalid("dtype is float8_e8m0"));
  EXPECT_THAT(cast(x, ACL_INT4, x), Invalid("whole bytes"));
  EXPECT_THAT(cast(x, ACL_FLOAT, Dense({1, 2})), Invalid("the result has shape [2]"));
  EXPECT_THAT(cast(x, ACL_INT8, x), Fails(561103, "out is float32 but dtype is int8"));
  EXPECT_THAT(cast(of(ACL_FLOAT8_E5M2), ACL_INT8, of(ACL_INT8)), Fails(561103, "no cast"));
  EXPECT_THAT(cast(x, ACL_HIFLOAT8, of(ACL_HIFLOAT8)),
              Fails(561103, "Foothill lacks conversions of hifloat8"));
  EXPECT_THAT(cast(Labelled(x), ACL_FLOAT, x), Fails(561103, "neither ND"));
  EXPECT_THAT(cast(Dense({0}), ACL_INT8, Dense({0})), Succeeds());

  EXPECT_THAT(Invoke(OP(InplaceCopy), x, nullptr), IsNullArgument("src"));
  EXPECT_THAT(Invoke(OP(InplaceCopy), x, of(ACL_COMPLEX32)), Invalid("src is complex32"));
  EXPECT_THAT(Invoke(OP(InplaceCopy), x, Dense({3})), Invalid("does not broadcast"));
  EXPECT_THAT(Invoke(OP(InplaceCopy), x, Dense({1, 2})), Invalid("does not broadcast"));
  EXPECT_THAT(Invoke(OP(InplaceCopy), x, of(ACL_FLOAT8_E8M0)), Fails(561103, "no cast"));
  EXPECT_THAT(Invoke(OP(InplaceCopy), x, Labelled(x)), Fails(561103, "neither ND"));
  EXPECT_THAT(Invoke(OP(InplaceFillScalar), x, nullptr), IsNullArgument("value"));
  EXPECT_THAT(Invoke(OP(InplaceFillScalar), of(ACL_UINT32), Scalar(ACL_INT64, int64_t{1})),
              Invalid("no common type"));
  EXPECT_THAT(Invoke(OP(InplaceZero), nullptr), IsNullArgument("selfRef"));
  EXPECT_THAT(Invoke(OP(InplaceZero), of(ACL_UINT32)), Invalid("selfRef is uint32"));
}

TEST(Fill, WorkedExamplesOfScalars) {
  const auto filled = [](aclDataType dtype, const Scalar& value) {
    const Tensor self = Dense({}, dtype);
    EXPECT_THAT(Invoke(OP(InplaceFillScalar), self, value), Runs());
    return Decode(dtype, self.storage->Download().data()).real;
  };
  EXPECT_EQ(filled(ACL_INT8, {ACL_INT64, int64_t{300}}), 44);
  EXPECT_EQ(filled(ACL_INT32, {ACL_DOUBLE, -2.9}), -2);
  EXPECT_EQ(filled(ACL_FLOAT16, {ACL_FLOAT, 1e6F}), INFINITY);
  EXPECT_EQ(filled(ACL_FLOAT, {ACL_COMPLEX64, std::array{3.0F, 1.0F}}), 0);
  EXPECT_EQ(filled(ACL_BOOL, {ACL_FLOAT, 1e-8F}), 0);
  EXPECT_EQ(filled(ACL_BOOL, {ACL_DOUBLE, -1e-8}), 1);
  EXPECT_EQ(filled(ACL_BOOL, {ACL_FLOAT, NAN}), 0);
}

using ConvertProperty = Property;

// These pairs have vector code, which must agree with the portable code on NaNs too.
TEST_P(ConvertProperty, HalvesAtEveryRoundingBoundary) {
  std::vector<uint32_t> patterns;
  for (uint32_t top = 0; top < 0x10000; top += 7) {
    for (const uint32_t low : {0x0, 0xFFF, 0x1000, 0x1001, 0x3000, 0x7FFF, 0x8000, 0x8001})
      patterns.push_back(top << 16 | low);
  }
  const Tensor floats = Of({std::ssize(patterns)}, ACL_FLOAT, patterns);
  for (const aclDataType half : {ACL_FLOAT16, ACL_BF16}) {
    for (const auto& [self, dtype] : {std::pair(floats, half), std::pair(EveryValue(half), ACL_FLOAT)}) {
      const Tensor out = Dense(self.shape, dtype);
      cpu::CurrentTuning().target = cpu::AvailableTargets().back();
      Invoke(OP(Cast), self, dtype, out);
      out.storage->expected = out.storage->Download();
      cpu::CurrentTuning().target = GetParam();
      EXPECT_THAT(Invoke(OP(Cast), self, dtype, out), Succeeds());
      ExpectCast(self, dtype);
    }
  }
}

// A quicker loop serves arrays whose values all fit in int32.
TEST_P(ConvertProperty, OneLargeFloatAmongSmallOnes) {
  ForSeeds(100, [&] {
    std::vector<double> values(Between(1, 200));
    for (double& value : values) value = static_cast<double>(Between(-4000, 4000)) / 8;
    values[Between(0, std::ssize(values) - 1)] =
        OneOf<double>({1, -1}) * OneOf<double>({0x1p31 - 128, 0x1p31 - 0.5, 0x1p31, 0x1p31 + 256, 1e30, NAN});
    const Tensor self = OneIn(2) ? Of({std::ssize(values)}, ACL_DOUBLE, values)
                                 : Floats({std::ssize(values)}, {values.begin(), values.end()});
    ExpectCast(self, OneOf<aclDataType>({ACL_UINT8, ACL_INT8, ACL_INT16, ACL_INT32, ACL_INT64}));
  });
}

ON_EVERY_TARGET(ConvertProperty);

}  // namespace
}  // namespace foothill::test
