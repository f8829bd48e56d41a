#include "aclnnop/aclnn_index_copy.h"
#include "aclnnop/aclnn_index_select.h"
#include "support/property.h"

namespace foothill::test {
namespace {

TEST(Index, Refusals) {
  const auto select = [](const auto&... arguments) { return Invoke(OP(IndexSelect), arguments...); };
  const auto copy = [](const auto&... arguments) { return Invoke(OP(InplaceIndexCopy), arguments...); };
  const Tensor x = Dense({3, 2});
  const Tensor part = Dense({2, 2});
  const Tensor index = Longs({0, 1});
  EXPECT_THAT(select(x, 0, nullptr, part), IsNullArgument("index"));
  EXPECT_THAT(select(x, 0, index, Dense({2, 2}, ACL_INT8)), Invalid("one dtype"));
  EXPECT_THAT(select(x, 0, Dense({2}, ACL_INT16), part), Invalid("must be int32 or int64"));
  EXPECT_THAT(select(x, 2, index, part), Invalid("dim is 2"));
  EXPECT_THAT(select(x, 0, Dense({1, 2}, ACL_INT64), part), Invalid("from 0 to 1"));
  EXPECT_THAT(select(x, 0, index, x), Invalid("the result has shape [2, 2]"));
  EXPECT_THAT(select(Dense({}), 0, Longs({0}), Dense({1})), Invalid("the result has shape []"));
  EXPECT_THAT(select(Dense({}), 0, index, Dense({})), Invalid("must have 1"));
  EXPECT_THAT(copy(x, 0, index, nullptr), IsNullArgument("source"));
  EXPECT_THAT(copy(Dense({3}, ACL_UINT16), 0, index, part), Invalid("selfRef is uint16"));
  EXPECT_THAT(copy(x, 0, Dense({2}), part), Invalid("must be int32 or int64"));
  EXPECT_THAT(copy(x, 0, index, Dense({2, 2}, ACL_INT8)), Invalid("one dtype"));
  EXPECT_THAT(copy(x, -3, index, part), Invalid("dim is -3"));
  for (const Dims& shape : {Dims{}, Dims{4}, Dims{2, 3}, Dims{3, 2}})
    EXPECT_THAT(copy(x, 0, index, Dense(shape)), Invalid("need [2, 2]"));
}

TEST(Index, OneOutOfRangeWritesNothing) {
  for (const int64_t bad : {int64_t{-1}, int64_t{3}, INT64_MIN, INT64_MAX}) {
    Dims indices(100, 1);
    indices[77] = bad;
    const std::string words = "index[77] is " + std::to_string(bad);
    EXPECT_THAT(Invoke(OP(IndexSelect), Dense({3}), 0, Longs(indices), Dense({100})), Fails(507035, words));
    EXPECT_THAT(Invoke(OP(InplaceIndexCopy), Dense({3}), 0, Longs(indices), Dense({100})),
                Fails(507035, words));
  }
  EXPECT_THAT(Invoke(OP(IndexSelect), Unbacked({0}), 0, Longs({0}), Dense({1})), Fails(507035, "below 0"));
}

}  // namespace
}  // namespace foothill::test
