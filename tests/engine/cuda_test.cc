// The CUDA back end against the CPU's, on the same plans. These run with FOOTHILL_BACKEND=cuda.
#include <gtest/gtest.h>

#include <random>

#include "backends/cpu/backend.h"
#include "backends/cuda/backend.h"
#include "plan/primitives.h"
#include "runtime/backend.h"
#include "support/numbers.h"
#include "support/tensor.h"

namespace foothill::test {
namespace {

class CudaAgreement : public testing::Test {
 protected:
  static constexpr int64_t kCount = 3001;

  void SetUp() override {
    if (!runtime::Backend::OfDevices().defers) GTEST_SKIP() << "it needs the CUDA back end";
  }

  // Any bits, and ordinary numbers, some of them whole.
  Tensor AnyValues(foothill::DType dtype) {
    Tensor tensor = Dense({kCount}, Info(dtype).code);
    for (int64_t i = 0; i < kCount; ++i) {
      if (i % 4 == 0 && dtype != foothill::DType::kBool) continue;
      const double drawn = std::normal_distribution(0.0, i % 3 == 0 ? 1.0 : 30.0)(random_);
      const double value = random_() % 4 == 0 ? std::round(drawn) : drawn;
      std::ranges::copy(Converted(ACL_DOUBLE, reinterpret_cast<const uint8_t*>(&value), tensor.dtype),
                        tensor.At({i}));
    }
    tensor.storage->Upload();
    return tensor;
  }

  // `middle` works on a load of each input. Results may differ by `ulps`, and in which NaN they are.
  void ExpectTheSame(const std::vector<foothill::DType>& inputs, Instruction middle, long double ulps) {
    Map map;
    Program& program = map.program;
    program.loops = {kCount};
    Tensors tensors;
    std::vector<Byte*> on_host(kFirstOperandSlot);
    std::vector<Byte*> on_device(kFirstOperandSlot);
    const auto add = [&](Op op, foothill::DType dtype) {
      const Tensor& tensor = tensors.emplace_back(AnyValues(dtype));
      program.code.push_back({op, dtype, 0, static_cast<uint8_t>(program.operands.size())});
      program.operands.push_back({{static_cast<int>(on_host.size()), 0}, dtype, {{kCount, Width(dtype)}}});
      on_host.push_back(reinterpret_cast<Byte*>(tensor.storage->expected.data()));
      on_device.push_back(static_cast<Byte*>(tensor.data()));
    };
    for (size_t i = 0; i < inputs.size(); ++i) add(Op::kLoad, inputs[middle.sources[i] = i]);
    program.code.push_back(middle);
    add(Op::kStore, middle.dtype);
    program.code.back().sources[0] = inputs.size();
    Plan plan;
    plan.Add(std::move(map));

    cpu::Run(plan, on_host);
    cuda::Stream stream;
    KernelNames used;
    stream.Launch(plan, on_device, &used);
    stream.Finish();
    ASSERT_EQ(used, KernelNames{"interpreter"});

    const Tensor& out = tensors.back();
    const Bytes actual = out.storage->Download();
    const long double epsilon = out.dtype == ACL_FLOAT ? FLT_EPSILON : DBL_EPSILON;
    const long double least = out.dtype == ACL_FLOAT ? FLT_MIN : DBL_MIN;
    for (int64_t i = 0; i < kCount; ++i) {
      const long double wanted = Decode(out.dtype, out.At({i})).real;
      const long double got = Decode(out.dtype, &actual[i * out.width()]).real;
      // A result that cancels has the error of its terms.
      const long double scale = std::max(
          std::abs(wanted),
          cancels_
              ? std::abs(Decode(tensors[0].dtype, tensors[0].At({i})).real) +
                    std::abs(
                        Decode(tensors[inputs.size() - 1].dtype, tensors[inputs.size() - 1].At({i})).real)
              : least);
      ASSERT_TRUE(got == wanted || (std::isnan(got) && std::isnan(wanted)) ||
                  std::abs(got - wanted) <= ulps * epsilon * scale)
          << "element " << i << " is " << got << " and not " << wanted;
    }
  }

  template <class P>
  void ExpectTheSamePrimitive() {
    constexpr uint8_t kWhich = primitives::IndexOf<P>();
    cancels_ = std::same_as<P, primitives::MultiplyAdd> || std::same_as<P, primitives::Lerp> ||
               std::same_as<P, primitives::TimesSiluSlope>;
    for (const foothill::DType dtype : primitives::kComputeDTypes) {
      if (!primitives::kFacts[kWhich].dtypes.contains(dtype) || Info(dtype).kind == Kind::kComplex) continue;
      SCOPED_TRACE(testing::Message() << P::kName << " of " << Info(dtype).name);
      std::vector inputs(P::kArity, dtype);
      if (std::same_as<P, primitives::Select>) inputs[0] = foothill::DType::kBool;
      const bool is_exact = Info(dtype).kind != Kind::kFloat || (P::kCost == 1 && !cancels_);
      ExpectTheSame(inputs, {Op::kPrimitive, P::kCompares ? foothill::DType::kBool : dtype, kWhich},
                    is_exact ? 0 : 12);
    }
  }

 private:
  std::mt19937 random_;
  bool cancels_ = false;
};

TEST_F(CudaAgreement, OnEveryPrimitive) {
  std::apply([this](auto... each) { (ExpectTheSamePrimitive<decltype(each)>(), ...); }, primitives::All());
}

TEST_F(CudaAgreement, OnEveryConversion) {
  std::vector<foothill::DType> reals;
  for (const DTypeInfo& info : kDTypes) {
    // No operator converts hifloat8.
    if (info.kind != Kind::kComplex && info.code != ACL_HIFLOAT8) reals.push_back(*ToDType(info.code));
  }
  for (const foothill::DType from : reals) {
    for (const foothill::DType to : reals) {
      SCOPED_TRACE(testing::Message() << Info(from).name << " to " << Info(to).name);
      if (from != to) ExpectTheSame({from}, {Op::kConvert, to}, 0);
    }
  }
}

}  // namespace
}  // namespace foothill::test
