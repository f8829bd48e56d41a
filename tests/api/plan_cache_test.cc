#include "api/aclnn/plan_cache.h"

#include <cfenv>
#include <cmath>
#include <list>
#include <map>
#include <numeric>
#include <set>
#include <thread>

#include "aclnnop/aclnn_add.h"
#include "aclnnop/aclnn_fill_scalar.h"
#include "aclnnop/aclnn_nonzero.h"
#include "aclnnop/aclnn_reduce_sum.h"
#include "aclnnop/aclnn_repeat.h"
#include "aclnnop/aclnn_stack.h"
#include "aclnnop/aclnn_sub.h"
#include "aclnnop/aclnn_trans_matmul_weight.h"
#include "backends/cpu/tuning.h"
#include "core/profile.h"
#include "support/invoke.h"

namespace foothill::test {
namespace {

using testing::ElementsAre;

// One to be seen, one to be admitted, one to be prepared, and one that finds all of that done.
constexpr int kCallsToSettle = 4;

class PlanCache : public testing::Test {
 protected:
  using Call = std::function<Outcome()>;

  // The calls differ in one detail each, and so in their status or in what they leave in `out`. However they
  // follow each other, each must do what it did at first.
  static void ExpectNoMixUp(const Tensor& out, const std::vector<Call>& calls) {
    std::vector<std::pair<int, Bytes>> first;
    for (int round = 0; round < kCallsToSettle; ++round) {
      for (size_t i = 0; i < calls.size(); ++i) {
        out.storage->Upload();
        const int status = calls[i]().status;
        const std::pair result(status, out.storage->Download());
        if (round == 0) first.push_back(result);
        EXPECT_EQ(result, first[i]) << "call " << i << " in round " << round;
      }
    }
    EXPECT_EQ(std::set(first.begin(), first.end()).size(), calls.size());
  }

  // An offset at which no call of this process has been planned.
  static int64_t NewOffset() {
    static int64_t offset = int64_t{1} << 40;
    return offset++;
  }

  // The plan that phase one gives for a Repeat at this offset.
  static std::shared_ptr<api::CompiledCall> PlanAt(int64_t offset) {
    Arguments describe;
    Tensor out = Unbacked({4});
    out.offset = offset;
    uint64_t bytes = 0;
    aclOpExecutor* executor = nullptr;
    EXPECT_EQ(aclnnRepeatGetWorkspaceSize(describe(Unbacked({2})), describe(Dims{2}), describe(out), &bytes,
                                          &executor),
              0);
    std::shared_ptr<api::CompiledCall> compiled = executor->compiled;
    aclDestroyAclOpExecutor(executor);
    return compiled;
  }

  // Each call is made twice, and so is admitted. A plan has over 1 KiB, so they replace all that is idle.
  static void Flood(const std::function<void()>& now_and_then = [] {}) {
    for (int64_t i = 0; i < 2 * api::PlanCache::kMaxBytes / 1024; ++i) {
      const int64_t offset = NewOffset();
      PlanAt(offset);
      PlanAt(offset);
      if (i % 500 == 0) now_and_then();
    }
  }

  aclOpExecutor* PlanAdd(const aclTensor* a, const aclTensor* b, aclTensor* out) {
    aclOpExecutor* executor = nullptr;
    EXPECT_EQ(aclnnAddGetWorkspaceSize(a, b, describe_(Scalar(ACL_FLOAT, 2.0F)), out, &bytes_, &executor), 0);
    return executor;
  }

  Arguments describe_;
  uint64_t bytes_ = 0;
};

TEST_F(PlanCache, AdmitsACallTheSecondTime) {
  const int64_t offset = NewOffset();
  EXPECT_EQ(PlanAt(offset).use_count(), 1);
  const auto second = PlanAt(offset);
  EXPECT_EQ(PlanAt(offset), second);
  std::thread([&] { EXPECT_EQ(PlanAt(offset), second); }).join();
}

TEST_F(PlanCache, KeysTellEveryArgumentApart) {
  using Type = ops::Parameter::Type;
  const auto tensor = [](Dims shape, Dims strides, int64_t offset = 0, aclDataType dtype = ACL_INT8,
                         aclFormat format = ACL_FORMAT_ND, Dims storage = {99}) {
    return Tensor{dtype, std::move(shape), std::move(strides), offset, std::move(storage), format};
  };
  const Tensor plain = tensor({2, 4}, {4, 1});
  const Scalar zero(ACL_FLOAT, 0.0F);
  std::list<aclFloatArray> floats;
  // Each time, the same values in new descriptors.
  const auto values_of = [&](Type type) -> std::vector<ops::RawArgument> {
    const auto all = [&](const auto&... values) {
      return std::vector<ops::RawArgument>{{nullptr}, {describe_(values)}...};
    };
    const auto array = [&](std::vector<float> items) {
      return &floats.emplace_back(aclFloatArray{std::move(items)});
    };
    switch (type) {
      case Type::kTensor:
        return all(plain, tensor({}, {}), tensor({0}, {1}), tensor({8}, {1}), tensor({2, 4, 1}, {4, 1, 1}),
                   tensor({2, 4}, {1, 2}), tensor({2, 4}, {4, 1}, 1), tensor({2, 4}, {4, 1}, 0, ACL_UINT8),
                   tensor({2, 8}, {8, 1}, 0, ACL_INT4), tensor({4, 4}, {1, 8}, 0, ACL_INT4),
                   tensor({2, 4}, {4, 1}, 0, ACL_INT8, ACL_FORMAT_NC),
                   tensor({2, 4}, {4, 1}, 0, ACL_INT8, ACL_FORMAT_FRACTAL_NZ),
                   tensor({2, 4}, {4, 1}, 0, ACL_INT8, ACL_FORMAT_ND, {7}), tensor({}, {}, 0, ACL_STRING),
                   tensor({}, {}, 0, ACL_UINT8), tensor(Dims(13, 1), Dims(13, 1)));
      case Type::kTensors:
        return all(Tensors{}, Tensors{plain}, Tensors{plain, plain}, Tensors{plain, {.is_null = true}},
                   Tensors{plain, tensor({8}, {1})}, Tensors{tensor({8}, {1}), plain});
      case Type::kScalar:
        return all(zero, Scalar(ACL_FLOAT, -0.0F), Scalar(ACL_INT32, 0), Scalar(ACL_FLOAT, std::nanf("1")),
                   Scalar(ACL_FLOAT, std::nanf("2")), Scalar(ACL_COMPLEX128, std::array{0.0, 0.0}),
                   Scalar(ACL_COMPLEX128, std::array{0.0, 1.0}));
      case Type::kScalars:
        return all(std::vector<Scalar>{}, std::vector{zero}, std::vector{zero, zero},
                   std::vector{zero, Scalar(ACL_FLOAT, -0.0F)});
      case Type::kIntList:
        return all(Dims{}, Dims{-1}, Dims{0}, Dims{0, 0}, Dims{0, 1}, Dims{1, 0});
      case Type::kFloatList:
        return all(array({}), array({0.0F}), array({-0.0F}), array({0.0F, 0.0F}));
      case Type::kBoolList:
        return all(std::vector<bool>{}, std::vector{false}, std::vector{true}, std::vector{false, true});
      case Type::kText:
        return {{nullptr}, {""}, {"none"}, {"a long name"}, {"a long game"}};
      case Type::kReal:
        return {0.0, -0.0, std::nan("")};
      default:
        return {int64_t{0}, int64_t{1}, int64_t{1} << 32};
    }
  };
  std::map<Type, std::array<std::vector<ops::RawArgument>, 2>> values;
  for (const ops::Operator* op : ops::AllOperators()) {
    for (size_t i = 0; i < op->parameters.size(); ++i) {
      const Type type = op->parameters[i].type;
      if (!values.contains(type)) values[type] = {values_of(type), values_of(type)};
      const auto key_with = [&](ops::RawArgument value) {
        std::vector<ops::RawArgument> arguments(op->parameters.size(), {nullptr});
        arguments[i] = value;
        const api::CallKey key(*op, arguments.data());
        return std::vector(key.words().begin(), key.words().end());
      };
      const auto& [some, twins] = values[type];
      std::set<std::vector<uint64_t>> keys;
      for (size_t v = 0; v < some.size(); ++v) {
        ASSERT_TRUE(keys.insert(key_with(some[v])).second)
            << op->name << ", parameter " << i << ", value " << v;
        ASSERT_TRUE(keys.contains(key_with(twins[v]))) << op->name << ", parameter " << i << ", value " << v;
      }
    }
  }
}

TEST_F(PlanCache, ComparesWholeKeys) {
  // The hash is a polynomial in the words, which these two arrays give one value.
  constexpr auto kMultiplier = static_cast<int64_t>(0x9E37'79B9'7F4A'7C15);
  const Dims valid = {1, 2};
  const Dims colliding = {0, 2 + kMultiplier};
  const Tensor in = Dense({1, 2});
  const Tensor out = Dense({1, 4});
  const auto hash_with = [&](const Dims& repeats) {
    const std::array<ops::RawArgument, 3> arguments = {
        {{describe_(in)}, {describe_(repeats)}, {describe_(out)}}};
    return api::CallKey(ops::FindOperator("Repeat"), arguments.data()).hash();
  };
  ASSERT_EQ(hash_with(valid), hash_with(colliding));
  ExpectNoMixUp(out, {[&] { return Invoke(OP(Repeat), in, valid, out); },
                      [&] { return Invoke(OP(Repeat), in, colliding, out); }});
}

TEST_F(PlanCache, TellsViewsAndTheirStorageApart) {
  const Tensor in = Dense({8});
  const Tensor out = Dense({2, 4});
  const auto repeat = [&](const Tensor& self) {
    return [&out, self] { return Invoke(OP(Repeat), self, Dims{1, 2}, out); };
  };
  const Tensor transposed = in.With({2, 2}, {1, 2});
  Tensor overrun = transposed;
  overrun.storage_shape = {3};
  Tensor integers = transposed;
  integers.dtype = ACL_INT32;
  ExpectNoMixUp(out, {repeat(transposed), repeat(overrun), repeat(integers), repeat(in.With({2, 2}, {2, 1})),
                      repeat(in.With({2, 2}, {1, 2}, 1))});
}

TEST_F(PlanCache, TellsOperatorsApart) {
  const Tensor in = Floats({2}, {1, 2});
  const Tensor out = Dense({2});
  const Scalar alpha(ACL_FLOAT, 3.0F);
  ExpectNoMixUp(out, {[&] { return Invoke(OP(Add), in, in, alpha, out); },
                      [&] { return Invoke(OP(Sub), in, in, alpha, out); }});
}

TEST_F(PlanCache, TellsProfilesApart) {
  const Tensor in = Dense({2}, ACL_BF16);
  const Tensor out = Dense({4}, ACL_BF16);
  const auto under = [&](Profile profile) {
    return [&, profile] {
      const ScopedProfile scope(profile);
      return Invoke(OP(Repeat), in, Dims{2}, out);
    };
  };
  ExpectNoMixUp(out, {under(Profile::kA2), under(Profile::k910)});
}

TEST_F(PlanCache, TellsConstantsAndRoundingModesApart) {
  const Tensor out = Dense({3});
  const auto fill = [&](double value, int rounding = FE_TONEAREST) {
    return [&, value, rounding] {
      std::fesetround(rounding);
      Outcome outcome = Invoke(OP(InplaceFillScalar), out, Scalar(ACL_DOUBLE, value));
      std::fesetround(FE_TONEAREST);
      return outcome;
    };
  };
  ExpectNoMixUp(out, {fill(0.0), fill(-0.0), fill(std::nan("")), fill(0.1), fill(0.1, FE_DOWNWARD)});
}

TEST_F(PlanCache, BindsEachCallsOwnDescriptors) {
  const Tensor a = Floats({2}, {1, 2});
  const Tensor b = Floats({2}, {10, 20});
  const Tensor out = Dense({2});
  aclTensor* twice = describe_(a);
  for (int i = 0; i < kCallsToSettle; ++i)
    ASSERT_EQ(Arguments::Launch(aclnnAdd, 0, PlanAdd(twice, twice, describe_(out))), 0);
  EXPECT_THAT(out.Values<float>(), ElementsAre(3, 6));
  ASSERT_EQ(Arguments::Launch(aclnnAdd, 0, PlanAdd(twice, describe_(b), describe_(out))), 0);
  EXPECT_THAT(out.Values<float>(), ElementsAre(21, 42));

  const Tensor stacked = Dense({2, 2});
  for (int i = 0; i < kCallsToSettle; ++i) ASSERT_THAT(Invoke(OP(Stack), Tensors{a, a}, 0, stacked), Runs());
  ASSERT_THAT(Invoke(OP(Stack), Tensors{b, a}, 0, stacked), Runs());
  EXPECT_THAT(stacked.Values<float>(), ElementsAre(10, 20, 1, 2));
}

TEST_F(PlanCache, SeesADescriptorThatIsInitializedAgain) {
  const Tensor in = Floats({3}, {1, 2, 3});
  const Tensor out = Dense({2});
  aclTensor* self = describe_(in.With({2}, {1}));
  for (int i = 0; i < kCallsToSettle; ++i)
    ASSERT_EQ(Arguments::Launch(aclnnAdd, 0, PlanAdd(self, self, describe_(out))), 0);
  const int64_t stride = 2;
  ASSERT_EQ(aclInitTensor(self, nullptr, 1, ACL_FLOAT, &stride, 0, ACL_FORMAT_ND, nullptr, 0, nullptr), 0);
  ASSERT_EQ(Arguments::Launch(aclnnAdd, 0, PlanAdd(self, self, describe_(out))), 0);
  EXPECT_THAT(out.Values<float>(), ElementsAre(3, 9));
}

TEST_F(PlanCache, FindsOverlapAtEachCall) {
  const Tensor block = Dense({8});
  Tensor out = block.With({4}, {1});
  for (int round = 0; round < kCallsToSettle; ++round) {
    for (const int64_t lead : {16, 4, 16}) {
      block.Assign<float>({1, 2, 3, 4, 5, 6, 7, 8});
      out.lead = lead;
      const Outcome outcome = Invoke(OP(Repeat), block.With({2}, {1}), Dims{2}, out);
      EXPECT_EQ(outcome.workspace_bytes > 0, lead == 4);
      EXPECT_THAT(out.Values<float>(), ElementsAre(1, 2, 1, 2));
    }
  }
}

TEST_F(PlanCache, ExecutorsOfOnePlanAreIndependent) {
  const Tensors ins = {Floats({5}, {1, 1, 1, 1, 1}), Floats({5}, {2, 2, 2, 2, 2})};
  const Tensors outs = {Dense({5}), Dense({5})};
  const auto plan = [&](size_t i) {
    return PlanAdd(describe_(ins[i]), describe_(ins[i]), describe_(outs[i]));
  };
  for (int i = 0; i < kCallsToSettle; ++i) {
    aclOpExecutor* repeatable = plan(0);
    aclSetAclOpExecutorRepeatable(repeatable);
    aclOpExecutor* other = plan(1);
    for (const Tensor& out : outs) out.storage->Upload();
    EXPECT_FALSE(other->repeatable);
    for (aclOpExecutor* executor : {other, repeatable, repeatable})
      ASSERT_EQ(Arguments::Launch(aclnnAdd, 0, executor), 0);
    EXPECT_THAT(outs[0].Values<float>(), testing::Each(3));
    EXPECT_THAT(outs[1].Values<float>(), testing::Each(6));
    ASSERT_EQ(aclDestroyAclOpExecutor(repeatable), 0);
  }
  // The cache's own executor comes back as new, and a launch ends it.
  aclOpExecutor* last = plan(0);
  ASSERT_EQ(Arguments::Launch(aclnnAdd, 0, last), 0);
  EXPECT_EQ(aclnnAdd(nullptr, 0, last, nullptr), 561000);
}

TEST_F(PlanCache, CallsThatChangeDescriptorsDoSoEachTime) {
  const Tensor in = Floats({3}, {0, 1, 1});
  const Tensor positions = Dense({3, 1}, ACL_INT64);
  const Tensor weights = Dense({16, 16}, ACL_FLOAT16);
  for (int i = 0; i < kCallsToSettle; ++i) {
    aclOpExecutor* executor = nullptr;
    aclTensor* out = describe_(positions);
    ASSERT_EQ(aclnnNonzeroGetWorkspaceSize(describe_(in), out, &bytes_, &executor), 0);
    ASSERT_EQ(Arguments::Launch(aclnnNonzero, bytes_, executor), 0);
    EXPECT_EQ(fmt::format("{}", out->description.shape), "[2, 1]");

    aclTensor* relabelled = describe_(weights);
    ASSERT_EQ(aclnnTransMatmulWeightGetWorkspaceSize(relabelled, &bytes_, &executor), 0);
    aclDestroyAclOpExecutor(executor);
    EXPECT_EQ(relabelled->description.format, ACL_FORMAT_FRACTAL_NZ);
  }
}

TEST_F(PlanCache, TellsListsApartOnBothSidesOfItsLimit) {
  for (const auto& [count, rank] : {std::pair<int64_t, int>(3, 1), {128, 7}, {3000, 1}}) {
    const Tensor block = Dense({2 * count});
    Dims shape(rank + 1, 1);
    shape[0] = count;
    const Tensor out = Dense(shape);
    const auto stack = [&, count = count, rank = rank](auto offset_of) -> Call {
      Tensors items(count, block.With(Dims(rank, 1), Dims(rank, 1)));
      for (int64_t i = 0; i < count; ++i) items[i].offset = offset_of(i);
      return [=] { return Invoke(OP(Stack), items, 0, out); };
    };
    const int64_t last = count - 1;
    ExpectNoMixUp(out, {stack([](int64_t i) { return i; }), stack([](int64_t i) { return 2 * i; }),
                        stack([](int64_t /*i*/) { return 0; }), stack([=](int64_t i) { return i % last; }),
                        stack([=](int64_t i) { return i == last ? i + 1 : i; }),
                        stack([](int64_t i) { return i ^ 1; })});
  }
}

TEST_F(PlanCache, KeepsAStackOfThousandsOfLikeTensors) {
  const aclTensorList* items = describe_(Tensors(10'000, Unbacked({8})));
  aclTensor* out = describe_(Unbacked({10'000, 8}));
  std::array<std::shared_ptr<api::CompiledCall>, kCallsToSettle> plans;
  for (auto& plan : plans) {
    aclOpExecutor* executor = nullptr;
    ASSERT_EQ(aclnnStackGetWorkspaceSize(items, 0, out, &bytes_, &executor), 0);
    plan = executor->compiled;
    aclDestroyAclOpExecutor(executor);
  }
  EXPECT_EQ(plans[2], plans[3]);
}

TEST_F(PlanCache, PreparedKernelsGiveWhatTheFirstRunGave) {
  const cpu::Tuning usual = cpu::CurrentTuning();
  const Tensor in = Dense({70, 300});
  const Tensor out = Dense({70, 300});
  const Tensor sums = out.With({300}, {1});
  std::vector<float> values(21'000);
  std::iota(values.begin(), values.end(), 0.0F);
  in.Assign(values);
  const auto add = [&](const Tensor& other, float alpha) {
    return [&, other, alpha] { return Invoke(OP(Add), in, other, Scalar(ACL_FLOAT, alpha), out); };
  };
  // With no cache, every plan has a trial of its stores.
  for (const int64_t cache_bytes : {usual.cache_bytes, int64_t{0}}) {
    for (const int64_t target : {usual.target, cpu::AvailableTargets().back()}) {
      cpu::CurrentTuning() = {target, usual.threads, 0, cache_bytes};
      ExpectNoMixUp(out, {add(in, 1), add(in, 3), add(in.With({70, 300}, {1, 70}), 1),
                          [&] { return Invoke(OP(ReduceSum), in, Dims{0}, false, ACL_FLOAT, sums); },
                          [&] {
                            return Invoke(OP(Repeat), in.With({70, 2}, {2, 1}), Dims{1, 150}, out);
                          }});
    }
  }
  cpu::CurrentTuning() = usual;
}

TEST_F(PlanCache, AFloodEvictsIdlePlansButNeitherHotOnesNorThoseInUse) {
  const Tensor in = Floats({3}, {1, 2, 3});
  const Tensor out = Dense({3});
  const auto plan_add = [&] { return PlanAdd(describe_(in), describe_(in), describe_(out)); };
  for (int i = 0; i < kCallsToSettle; ++i) ASSERT_EQ(Arguments::Launch(aclnnAdd, 0, plan_add()), 0);
  aclOpExecutor* waiting = plan_add();
  aclrtStream stream = nullptr;
  aclmdlRI graph = nullptr;
  ASSERT_EQ(aclrtCreateStream(&stream), 0);
  ASSERT_EQ(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL), 0);
  ASSERT_EQ(aclnnAdd(nullptr, 0, plan_add(), stream), 0);
  ASSERT_EQ(aclmdlRICaptureEnd(stream, &graph), 0);
  const std::weak_ptr<api::CompiledCall> idle = waiting->compiled;

  const int64_t offset = NewOffset();
  PlanAt(offset);
  const auto hot = PlanAt(offset);
  Flood([&] { ASSERT_EQ(PlanAt(offset), hot); });

  out.storage->Upload();
  ASSERT_EQ(Arguments::Launch(aclnnAdd, 0, waiting), 0);
  EXPECT_THAT(out.Values<float>(), ElementsAre(3, 6, 9));
  out.storage->Upload();
  ASSERT_EQ(aclmdlRIExecuteAsync(graph, stream) + aclrtSynchronizeStream(stream), 0);
  EXPECT_THAT(out.Values<float>(), ElementsAre(3, 6, 9));
  ASSERT_EQ(aclmdlRIDestroy(graph) + aclrtDestroyStream(stream), 0);
  EXPECT_TRUE(idle.expired());
}

}  // namespace
}  // namespace foothill::test
