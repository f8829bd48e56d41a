// Scatters round once, and cost what their indices do, however large the table is.
#include <cmath>
#include <map>
#include <numeric>

#include "aclnnop/aclnn_foreach_add_list_v2.h"
#include "aclnnop/aclnn_index_add.h"
#include "aclnnop/aclnn_index_put_impl.h"
#include "aclnnop/aclnn_put.h"
#include "aclnnop/aclnn_scatter_add.h"
#include "aclnnop/aclnn_scatter_reduce.h"
#include "aclnnop/aclnn_take.h"
#include "support/property.h"
#include "support/values.h"

namespace foothill::test {
namespace {

using testing::Each;

TEST(Scatters, SumSixteenBitFloatsInFloat32) {
  constexpr int64_t kCount = 4096;
  for (const aclDataType dtype : {ACL_BF16, ACL_FLOAT16}) {
    // In the larger table, few elements are picked.
    for (const int64_t rows : Dims{1, 20 * kCount}) {
      const Tensor first = Full(ACL_INT64, {kCount}, 0);
      const Tensor ones = Full(dtype, {kCount}, 1);
      const Tensor table = Dense({rows}, dtype);
      const auto total = [&](const auto& call) {
        std::ranges::fill(table.storage->expected, 0);
        table.storage->Upload();
        EXPECT_THAT(call(), Runs());
        return ValuesOf(table.With({1}, {1}))[0];
      };
      EXPECT_EQ(total([&] { return Invoke(OP(IndexAdd), table, 0, first, ones, Real(1), table); }), kCount);
      EXPECT_EQ(total([&] { return Invoke(OP(ScatterAdd), table, 0, first, ones, table); }), kCount);
      EXPECT_EQ(total([&] { return Invoke(OP(InplacePut), table, first, ones, true); }), kCount);
      EXPECT_EQ(total([&] { return Invoke(OP(IndexPutImpl), table, Tensors{first}, ones, true, false); }),
                kCount);
      EXPECT_EQ(total([&] { return Invoke(OP(InplaceScatterReduce), table, 0, first, ones, 5, false); }), 1);
    }
  }
}

using ScatterProperty = Property;

TEST_P(ScatterProperty, ReducesAsALoopDoes) {
  enum : uint8_t { kSum = 1, kProduct, kMax, kMin, kMean };
  ForSeeds(60, [&] {
    const aclDataType dtype = OneOf<aclDataType>({ACL_FLOAT16, ACL_BF16, ACL_FLOAT, ACL_INT32});
    const int64_t reduce = Between(kSum, kMean);
    const bool includes_self = OneIn(2);
    Dims picks(Between(1, 8));
    for (int64_t& extent : picks) extent = Between(1, 2);
    const int64_t dim = Between(0, std::ssize(picks) - 1);
    Dims shape = picks;
    picks[dim] = Between(1, 6);
    shape[dim] = OneIn(2) ? 3 : 120;
    const auto drawn = [&](aclDataType type, const Dims& of, int64_t least, int64_t most) {
      std::vector<double> values(Product(of));
      for (double& value : values) value = static_cast<double>(Between(least, most));
      return Holding(type, of, values);
    };
    // Every result but a mean is exact.
    const Tensor table = drawn(dtype, shape, -2, 2);
    const Tensor source = drawn(dtype, picks, -2, 2);
    const Tensor index = drawn(ACL_INT64, picks, -3, 2);

    std::vector<double> expected = ValuesOf(table);
    const std::vector<double> given = ValuesOf(source);
    std::map<int64_t, std::vector<double>> met;
    for (int64_t i = 0; const double position : ValuesOf(index)) {
      Dims at = Unravel(i, picks);
      at[dim] = (static_cast<int64_t>(position) + shape[dim]) % shape[dim];
      met[std::inner_product(at.begin(), at.end(), table.strides.begin(), int64_t{0})].push_back(given[i++]);
    }
    for (auto& [at, values] : met) {
      if (includes_self) values.push_back(expected[at]);
      const double sum = std::reduce(values.begin(), values.end());
      const double mean = sum / static_cast<double>(values.size());
      expected[at] = reduce == kSum       ? sum
                     : reduce == kProduct ? std::reduce(values.begin(), values.end(), 1.0, std::multiplies())
                     : reduce == kMax     ? std::ranges::max(values)
                     : reduce == kMin     ? std::ranges::min(values)
                     : dtype == ACL_INT32 ? std::floor(mean)
                                          : mean;
    }
    ASSERT_THAT(Invoke(OP(ScatterReduce), table, dim, index, source, reduce, includes_self, table), Runs());
    EXPECT_EQ(ValuesOf(table), ValuesOf(Holding(dtype, shape, expected)));
  });
}

ON_EVERY_TARGET(ScatterProperty);

TEST(Scatters, NeedNoRoomForTheTable) {
  constexpr uint64_t kLittle = 16 << 10;
  const Tensor rows = Longs({7, 9999, 7, -1});
  for (const aclDataType dtype : {ACL_FLOAT, ACL_BF16}) {
    const Tensor table = Dense({10'000, 16}, dtype);
    const Tensor turned = table.With({16, 10'000}, {1, 16});
    const Tensor source = Dense({4, 16}, dtype);
    const Tensor each = rows.With({4, 16}, {1, 0});
    for (const Outcome& outcome :
         {Invoke(OP(IndexAdd), table, 0, rows, source, Real(1), table),
          Invoke(OP(ScatterAdd), table, 0, each, source, table),
          Invoke(OP(ScatterReduce), table, 0, each, source, 4, true, table),
          Invoke(OP(ScatterReduce), table, 0, each, source, 5, true, table),
          Invoke(OP(Take), turned, each, source), Invoke(OP(InplacePut), turned, each, source, true)}) {
      EXPECT_THAT(outcome, Runs());
      EXPECT_LT(outcome.workspace_bytes, kLittle);
    }
  }
}

TEST(Scatters, ReachTheElementsOfAnyView) {
  const Tensor view = Dense({200}).With({8, 9}, {-2, 20}, 14);
  const Tensor index = Longs({10, -1});
  std::memcpy(view.At({1, 1}), std::array{5.0F}.data(), sizeof(float));
  std::memcpy(view.At({7, 8}), std::array{6.0F}.data(), sizeof(float));
  EXPECT_THAT(Invoke(OP(InplacePut), view, index, Floats({2}, {5, 6}), false), Succeeds());
  const Tensor out = Dense({2});
  EXPECT_THAT(Invoke(OP(Take), view, index, out), Runs());
  EXPECT_THAT(ValuesOf(out), testing::ElementsAre(5, 6));
  EXPECT_THAT(Invoke(OP(InplacePut), view, Longs({-73}), Dense({1}), false),
              Fails(507035, "index[0] is -73"));
}

// Compared in pairs, so many would outlast the limit of a test's time.
TEST(LongLists, AreWorkedOnInPlace) {
  constexpr int64_t kCount = IS_NATIVE ? 100'000 : 1000;
  const Tensor block = Full(ACL_FLOAT, {kCount}, 1);
  Tensors items;
  for (int64_t i = 0; i < kCount; ++i) items.push_back(block.With({}, {}, i));
  EXPECT_THAT(Invoke(OP(ForeachAddListV2), items, items, Real(1), items), Runs());
  EXPECT_THAT(ValuesOf(block), Each(2));
}

// Each result is read by the next item, which must see it as it was before.
TEST(LongLists, AreReadBeforeTheyAreWritten) {
  constexpr int64_t kCount = 200;
  for (const int64_t shift : {0, 1}) {
    for (const Dims& strides : {Dims{2, 1}, Dims{1, kCount + 1}}) {
      const Tensor block = Full(ACL_FLOAT, {2 * (kCount + 1)}, 1);
      Tensors in;
      Tensors out;
      for (int64_t i = 0; i < kCount; ++i) {
        in.push_back(block.With({2}, {strides[1]}, i * strides[0]));
        out.push_back(block.With({2}, {strides[1]}, (i + shift) * strides[0]));
      }
      const Outcome outcome = Invoke(OP(ForeachAddListV2), in, in, Real(1), out);
      EXPECT_THAT(outcome, Runs());
      EXPECT_THAT(ValuesOf(block.With({kCount, 2}, strides, shift * strides[0])), Each(2));
      EXPECT_TRUE(shift == 1 || strides[1] > 1 || outcome.workspace_bytes == 0);
    }
  }
}

}  // namespace
}  // namespace foothill::test
