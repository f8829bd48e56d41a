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

class ReorderProperty : public Property {
 protected:
  Tensor AnySelf() { return AnyInput(AnyShape(Between(0, OneIn(4) ? 8 : 3), AnySize()), AnyDType()); }
  // An output for which `source` is the reference.
  Tensor Expecting(Tensor& self, const Dims& shape, const std::function<Dims(Dims)>& source) {
    Tensor out = AnyOutput(shape, self.dtype);
    MaybeOverlap(self, out);
    ExpectGathered(self, out, source);
    return out;
  }
  Dims SomeAxes(int64_t rank) {
    Dims axes = AnyOrder(rank);
    axes.resize(Between(0, rank));
    return axes;
  }
  Dims AnyNamesOf(Dims axes, int64_t rank) {
    for (int64_t& axis : axes) axis = AnyNameOf(axis, rank);
    return axes;
  }
};

TEST_P(ReorderProperty, SlicesMatchReference) {
  ForSeeds(200, [&] {
    Tensor self = AnySelf();
    const Dims axes = SomeAxes(self.rank());
    Dims shape = self.shape;
    Dims starts, ends, steps;
    std::map<int64_t, Dims> picked;
    for (const int64_t axis : axes) {
      const int64_t n = shape[axis];
      starts.push_back(OneOf<int64_t>({0, 0, INT64_MIN, Between(-n - 1, n / 2)}));
      ends.push_back(OneOf<int64_t>({n, n, INT64_MAX, Between(-n / 2, n + 1)}));
      steps.push_back(OneOf<int64_t>({1, 1, 2, 3, INT64_MAX}));
      shape[axis] = std::ssize(picked[axis] = Picked(n, starts.back(), ends.back(), steps.back()));
    }
    const Tensor out = Expecting(self, shape, [&](Dims index) {
      for (const auto& [axis, positions] : picked) index[axis] = positions[index[axis]];
      return index;
    });
    const Dims dims = AnyNamesOf(axes, self.rank());
    EXPECT_THAT(axes.size() == 1 && OneIn(2)
                    ? Invoke(OP(Slice), self, dims[0], starts[0], ends[0], steps[0], out)
                    : Invoke(OP(SliceV2), self, starts, ends, dims, steps, out),
                Succeeds());
  });
}

TEST_P(ReorderProperty, PermuteMatchesReference) {
  ForSeeds(250, [&] {
    Tensor self = AnySelf();
    const Dims order = AnyOrder(self.rank());
    Dims shape;
    for (const int64_t axis : order) shape.push_back(self.shape[axis]);
    const Tensor out = Expecting(self, shape, [&](const Dims& index) {
      Dims source(index.size());
      for (size_t a = 0; a < index.size(); ++a) source[order[a]] = index[a];
      return source;
    });
    EXPECT_THAT(Invoke(OP(Permute), self, AnyNamesOf(order, self.rank()), out), Succeeds());
  });
}

TEST_P(ReorderProperty, FlipMatchesReference) {
  ForSeeds(200, [&] {
    Tensor self = AnySelf();
    const Dims axes = SomeAxes(self.rank());
    const Tensor out = Expecting(self, self.shape, [&](Dims index) {
      for (const int64_t axis : axes) index[axis] = self.shape[axis] - 1 - index[axis];
      return index;
    });
    EXPECT_THAT(Invoke(OP(Flip), self, AnyNamesOf(axes, self.rank()), out), Succeeds());
  });
}

TEST_P(ReorderProperty, RollMatchesReference) {
  ForSeeds(200, [&] {
    Tensor self = AnySelf();
    Dims axes(self.rank() == 0 ? 0 : Between(0, 4));
    for (int64_t& axis : axes) axis = Between(0, self.rank() - 1);
    Dims shifts(std::max<size_t>(axes.size(), 1));
    for (int64_t& shift : shifts)
      shift = OneOf<int64_t>({Between(-3, 3), Between(-500, 500), INT64_MIN, INT64_MAX});
    const auto back = [](int64_t i, int64_t shift, int64_t n) { return ((i - shift % n) % n + n) % n; };
    const Tensor out = Expecting(self, self.shape, [&](Dims index) {
      int64_t flat = 0;
      for (size_t a = 0; a < index.size(); ++a) flat = flat * self.shape[a] + index[a];
      for (size_t k = 0; k < axes.size(); ++k)
        index[axes[k]] = back(index[axes[k]], shifts[k], self.shape[axes[k]]);
      return axes.empty() ? Unravel(back(flat, shifts[0], Product(self.shape)), self.shape) : index;
    });
    EXPECT_THAT(Invoke(OP(Roll), self, shifts, AnyNamesOf(axes, self.rank()), out), Succeeds());
  });
}
ON_EVERY_TARGET(ReorderProperty);

}  // namespace
}  // namespace foothill::test
