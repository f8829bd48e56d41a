#include <numeric>
#include "aclnnop/aclnn_cat.h"
#include "aclnnop/aclnn_split_tensor.h"
#include "aclnnop/aclnn_split_with_size.h"
#include "support/numbers.h"
#include "support/property.h"

namespace foothill::test {
namespace {

TEST(Cat, Refusals) {
  const auto cat = [](const auto&... arguments) { return Invoke(OP(Cat), arguments...); };
  const Tensor x = Dense({2, 3});
  const Tensor out = Dense({4, 3});
  const auto with = [](aclDataType dtype) { return Dense({2, 3}, dtype); };
  EXPECT_THAT(cat(nullptr, 0, out), IsNullArgument("tensors"));
  EXPECT_THAT(cat(Tensors{x}, 0, nullptr), IsNullArgument("out"));
  EXPECT_THAT(cat(Tensors{x, with(ACL_COMPLEX128)}, 0, out), Invalid("tensors[1] is complex128"));
  EXPECT_THAT(cat(Tensors{x, with(ACL_UINT16)}, 0, out), Invalid("no common type"));
  EXPECT_THAT(cat(Tensors{with(ACL_DOUBLE), with(ACL_COMPLEX64)}, 0, out), Invalid("inputs is complex128"));
  EXPECT_THAT(cat(Tensors{x, x}, 0, Dense({4, 3}, ACL_INT64)), Invalid("too low a kind"));
  EXPECT_THAT(cat(Tensors{x, Labelled(x)}, 0, out), Invalid("one format"));
  EXPECT_THAT(cat(Tensors{x, x}, 0, Labelled(out)), Invalid("one format"));
  EXPECT_THAT(cat(Tensors{x, x}, 2, out), Invalid("dim is 2"));
  EXPECT_THAT(cat(Tensors{Dense({})}, 0, out), Invalid("no axes"));
  EXPECT_THAT(cat(Tensors{x, Dense({3})}, 0, out), Invalid("may differ only on axis 0"));
  EXPECT_THAT(cat(Tensors{x, Dense({0, 4})}, 0, x), Invalid("may differ only on axis 0"));
  EXPECT_THAT(cat(Tensors{x}, 0, out), Invalid("the result has shape [2, 3]"));
  EXPECT_THAT(cat(Tensors{x, with(ACL_HIFLOAT8)}, 0, out), Fails(561103, "no cast"));
}

TEST(Cat, BlankInputsTakeNoPart) {
  const Tensor blank = Dense({0}, ACL_COMPLEX128);
  EXPECT_THAT(Invoke(OP(Cat), Tensors{blank}, 7, nullptr), Succeeds());
  EXPECT_THAT(Invoke(OP(Cat), Tensors{}, 7, Dense({2, 0})), Succeeds());
  EXPECT_THAT(Invoke(OP(Cat), Tensors{blank}, 0, Dense({1})), Invalid("the result has shape [0]"));
}

TEST(Cat, WorkedExampleOfRounding) {
  // 2049 is lost in float16, which two inputs pass through and a lone one does not.
  const Tensor odd = Of<int32_t>({1, 1}, ACL_INT32, {2049});
  const Tensor two = Dense({2, 1});
  const Tensor one = Dense({1, 1});
  EXPECT_THAT(Invoke(OP(Cat), Tensors{odd, Of<uint16_t>({1, 1}, ACL_FLOAT16, {0})}, 0, two), Runs());
  EXPECT_THAT(two.Values<float>(), testing::ElementsAre(2048, 0));
  EXPECT_THAT(Invoke(OP(Cat), Tensors{odd, Dense({0, 1}, ACL_FLOAT16), Dense({0})}, 0, one), Runs());
  EXPECT_THAT(one.Values<float>(), testing::ElementsAre(2049));
}

TEST(Split, Refusals) {
  const auto equal = [](const auto&... arguments) { return Invoke(OP(SplitTensor), arguments...); };
  const auto sized = [](const auto&... arguments) { return Invoke(OP(SplitWithSize), arguments...); };
  const Tensor x = Dense({3});
  const Tensors out = {Dense({2}), Dense({1})};
  EXPECT_THAT(equal(x, 2, 0, nullptr), IsNullArgument("out"));
  EXPECT_THAT(equal(x, 2, 0, Tensors{Dense({2}, ACL_HIFLOAT8)}), Invalid("out[0] is hifloat8"));
  EXPECT_THAT(equal(x, 2, 0, Tensors{out[0], Dense({1}, ACL_INT8)}), Invalid("one dtype"));
  EXPECT_THAT(equal(Dense({}), 1, 0, out), Invalid("no axes"));
  EXPECT_THAT(equal(x, 2, 1, out), Invalid("dim is 1"));
  EXPECT_THAT(equal(x, 0, 0, out), Invalid("splitSections is 0"));
  EXPECT_THAT(equal(Dense({0}), 1, 0, out), Invalid("splitSections is 1"));
  EXPECT_THAT(equal(x, 1, 0, out), Invalid("there are 3 pieces"));
  EXPECT_THAT(equal(x, UINT64_MAX, 0, out), Invalid("the result has shape [3]"));
  EXPECT_THAT(equal(Dense({0}), 0, 0, Tensors{}), Succeeds());
  EXPECT_THAT(sized(x, nullptr, 0, out), IsNullArgument("splitSize"));
  EXPECT_THAT(sized(x, Dims{2, 2}, 0, out), Invalid("adds up to 4"));
  EXPECT_THAT(sized(x, Dims{4, -1}, 0, out), Invalid("splitSize[1] is -1"));
  EXPECT_THAT(sized(x, Dims{3}, 0, out), Invalid("out has 2 tensors"));
  EXPECT_THAT(sized(x, Dims{1, 2}, 0, out), Invalid("out[0] has shape [2]"));
  EXPECT_THAT(sized(x, Dims{0, 3}, 0, Tensors{Dense({0, 0}), Dense({3})}),
              Invalid("the result has shape [0]"));
}

class CatSplitProperty : public Property {
 protected:
  // Picks the shape of a whole, and how it is cut.
  void Draw(bool even) {
    const int64_t rank = Between(1, OneIn(4) ? 8 : 3);
    const int64_t most = OneIn(2) ? 1 : AnyExtent(30);
    sizes_.assign(OneIn(2) ? Between(1, 4) : AnyExtent(40), most);
    for (int64_t& size : sizes_) size = even ? size : Between(0, most);
    if (even) sizes_.back() = Between(1, most);
    axis_ = OneIn(2) ? rank - 1 : Between(0, rank - 1);
    shape_ = AnyShape(rank - 1, AnySize() / (most * std::ssize(sizes_)));
    shape_.insert(shape_.begin() + axis_, std::reduce(sizes_.begin(), sizes_.end()));
  }
  Dims ShapeOfPart(size_t part) const {
    Dims shape = shape_;
    shape[axis_] = sizes_[part];
    return shape;
  }
  // Calls visit(element of a part, its dtype, the same element of the whole).
  template <class Visit>
  void ForEachPair(const Tensors& parts, const Tensor& whole, Visit visit) const {
    int64_t start = 0;
    for (const Tensor& part : parts) {
      ForEachIndex(part.shape, [&](Dims index) {
        uint8_t* element = part.At(index);
        index[axis_] += start;
        visit(element, part.dtype, whole.At(index));
      });
      start += part.shape[axis_];
    }
  }

  Dims sizes_;
  Dims shape_;
  int64_t axis_ = 0;
};

TEST_P(CatSplitProperty, CatMatchesReference) {
  ForSeeds(250, [&] {
    Draw(OneIn(2));
    // Each of these is held exactly by whatever it is promoted to.
    const bool mixed = OneIn(4);
    const Tensor out = AnyOutput(shape_, mixed ? ACL_DOUBLE : AnyDType());
    Tensors parts;
    for (size_t i = 0; i < sizes_.size(); ++i) {
      parts.push_back(
          AnyInput(ShapeOfPart(i),
                   mixed ? OneOf<aclDataType>({ACL_INT8, ACL_UINT8, ACL_FLOAT16, ACL_BF16}) : out.dtype));
      mixed ? RemoveNans(parts[i]) : MaybeOverlap(parts[i], out);
    }
    Tensors before;
    for (const Tensor& part : parts) before.push_back(part.Snapshot());
    ForEachPair(before, out, [&](const uint8_t* from, aclDataType dtype, uint8_t* to) {
      std::ranges::copy(Converted(dtype, from, out.dtype), to);
    });
    EXPECT_THAT(Invoke(OP(Cat), parts, AnyNameOf(axis_, out.rank()), out), Succeeds());
  });
}

TEST_P(CatSplitProperty, SplitsMatchReference) {
  ForSeeds(250, [&] {
    const bool even = OneIn(2);
    Draw(even);
    const bool mixed = OneIn(4);
    Tensor self = AnyInput(shape_, mixed ? AnyConvertibleDType() : AnyDType());
    aclDataType dtype = self.dtype;
    Tensors parts;
    for (size_t i = 0; i < sizes_.size(); ++i) {
      if (mixed && (i == 0 || !even)) dtype = AnyConvertibleDType();
      parts.push_back(AnyOutput(ShapeOfPart(i), dtype));
    }
    mixed ? RemoveNans(self) : MaybeOverlap(self, parts[0]);
    ForEachPair(parts, self.Snapshot(), [&](uint8_t* to, aclDataType type, const uint8_t* from) {
      std::ranges::copy(Converted(self.dtype, from, type), to);
    });
    const int64_t dim = AnyNameOf(axis_, self.rank());
    if (even && OneIn(4)) parts.push_back(Dense({2}, dtype));
    EXPECT_THAT(even ? Invoke(OP(SplitTensor), self, sizes_[0], dim, parts)
                     : Invoke(OP(SplitWithSize), self, sizes_, dim, parts),
                Succeeds());
  });
}
ON_EVERY_TARGET(CatSplitProperty);

}  // namespace
}  // namespace foothill::test
