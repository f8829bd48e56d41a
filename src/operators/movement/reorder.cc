#include "operators/schema/declare.h"

namespace foothill::ops {
namespace {

constexpr Support kRollable = Exactly(kBasic + kUInt32 - kBFloat16, kBasic + kUInt32 - kBFloat16,
                                      kBasic + kUInt32 + kInt16, kBasic + kUInt32 + kInt16 + kComplex64);

// From 0 to below `extent`.
int64_t Modulo(int64_t shift, int64_t extent) { return (shift % extent + extent) % extent; }

Segments Rotate(int64_t shift, int64_t extent) {
  const Segment head{extent - shift, 0, Segment::Source::kForward};
  if (shift == 0) return {head};
  return {{shift, extent - shift, Segment::Source::kForward}, head};
}

void RollFlattened(Plan& plan, const View& from, int64_t shift, const View& to) {
  const int64_t size = to.size();
  const std::optional<View> flat = to.Flatten();
  const View rolled = flat ? *flat : AddTemporary(plan, to.dtype, {size});
  AddRemap(plan, AddFlattened(plan, from), rolled, {Rotate(Modulo(shift, size), size)});
  if (!flat) AddCopy(plan, rolled.Unflatten(to.shape()), to);
}

}  // namespace

FH_OPERATOR(Permute,
            ("Axis i of `out` is axis dims[i] of `self`.",
             Exactly(kStandard + kFloat8).With(Profile::k310P, kLacks)),
            (In, self), (IntList, dims), (Out, out, SameDType("self"))) {
  RequireRank(out, self.rank(), self.rank());
  FH_REQUIRE(dims.size() == self.rank(), "dims is {} but must name each of the {} axes of self", dims,
             self.rank());
  View permuted{self.origin, self.dtype, {}};
  for (const size_t axis : DistinctAxesOf("dims", dims, self.rank()))
    permuted.axes.push_back(self.axes[axis]);
  call.Copy(self, permuted, out, Fit::kAnyEmpty);
}

FH_OPERATOR(Flip,
            ("Reverses each axis in `dims`.", Exactly(kLacks, kLacks, kNumbers, kStandard), Torch("flip")),
            (In, self), (IntList, dims), (Out, out, SameDType("self"))) {
  const std::optional<View> to = Call::Result(out, self.shape(), Fit::kExact);
  View flipped = self.AtLeast1d();
  for (const size_t axis : DistinctAxesOf("dims", dims, flipped.rank()))
    flipped = flipped.Slice(axis, flipped.extent(axis) - 1, flipped.extent(axis), -1);
  if (to) AddCopy(call.plan(), flipped, to->AtLeast1d());
}

FH_OPERATOR(Roll,
            ("On axis dims[k], position i moves to (i + shifts[k]) mod n. With no `dims`, the flattened "
             "tensor rolls.",
             kRollable, Torch("roll")),
            (In, x), (IntList, shifts), (IntList, dims), (Out, out, SameDType("x"))) {
  const std::optional<View> to = Call::Result(out, x.shape(), Fit::kExact);
  const size_t needed = std::max<size_t>(dims.size(), 1);
  FH_REQUIRE(shifts.size() == needed, "shifts has {} entries but must have {}, since dims is {}",
             shifts.size(), needed, dims);
  if (!to) return;

  std::array<int64_t, kMaxRank> totals{};
  for (int64_t i = 0; i < std::ssize(dims); ++i) {
    const size_t axis = AxisOf({"dims", i}, dims[i], x.rank());
    totals[axis] = Modulo(totals[axis] + shifts[i] % x.extent(axis), x.extent(axis));
  }
  RequireStorableFormat(x, out);
  if (dims.empty()) return RollFlattened(call.plan(), x, shifts[0], *to);
  Remapping remapping;
  for (size_t a = 0; a < x.rank(); ++a) remapping.push_back(Rotate(totals[a], x.extent(a)));
  AddRemap(call.plan(), x, *to, remapping);
}

}  // namespace foothill::ops
