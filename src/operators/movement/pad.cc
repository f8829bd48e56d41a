#include "core/integers.h"
#include "operators/movement/borders.h"
#include "operators/schema/declare.h"

namespace foothill::ops {
namespace {

constexpr Support kReplicable = Exactly(kNumbers - kBool, kNumbers - kBool, kNumbers - kBool, kWithFloat8);
constexpr Support kReflectable = Exactly(kReals - kBFloat16, kReals - kBFloat16, kNumbers, kWithFloat8);
constexpr Support kWrappable = Exactly(kLacks, kLacks, kFloats + DTypeSet{DType::kI8, DType::kI32}, kLacks);

void AddPadding(Call& call, const Tensor& self, const Borders& borders, PadMode mode, const View& to,
                Place constant = {}) {
  Remapping remapping;
  for (const Border& border : borders) remapping.push_back(mode(border));
  AddRemap(call.plan(), self, to, remapping, constant);
}

void ReplicationPad(Call& call, const Tensor& self, Ints padding, const Tensor& out, size_t axes) {
  const Borders borders = CheckedBorders(self, padding, out, axes);
  if (const auto to = CheckedResult(self, borders, out, Fit::kExact))
    AddPadding(call, self, borders, Replicate, *to);
}

void ReflectionPad(Call& call, const Tensor& self, Ints padding, const Tensor& out, size_t axes) {
  const Borders borders = CheckedBorders(self, padding, out, axes);
  RequireReflectable(borders);
  // Only the leading extents of an empty result go unchecked.
  const auto has_length = [](const Border& border, const Axis& axis) { return border.length == axis.extent; };
  const bool fits =
      out.rank() >= axes && std::equal(borders.begin(), borders.end(), out.axes.end() - axes, has_length);
  if (const auto to = CheckedResult(self, borders, out, fits ? Fit::kAnyEmpty : Fit::kExact))
    AddPadding(call, self, borders, Reflect, *to);
}

void CircularPad(Call& call, const Tensor& self, Ints padding, const Tensor& out, size_t axes) {
  constexpr int64_t kRowLimit = 98176;
  const Borders borders = CheckedBorders(self, padding, out, axes);
  const std::optional<View> to = CheckedResult(self, borders, out, Fit::kExact);
  if (!to) return;
  const int64_t row_bytes = borders.back().extent * self.width();
  FH_CHIP_LIMIT(call, row_bytes < kRowLimit, ACLNN_ERR_INNER_NULLPTR,
                "the last axis of self has {} bytes but must have under {}", row_bytes, kRowLimit);
  RequireWrappable(borders);
  AddPadding(call, self, borders, Wrap, *to);
}

}  // namespace

FH_OPERATOR(ReplicationPad1d,
            ("`padding` is (left, right); a negative entry crops. `self` has rank 2 or 3.",
             kReplicable.With(Profile::kDefault, kNumbers - kBool), Torch("replication_pad1d")),
            (In, self, Rank(2, 3)), (IntList, padding), (Out, out, SameDType("self"), SameFormat("self"))) {
  ReplicationPad(call, self, padding, out, 1);
}

FH_OPERATOR(ReplicationPad2d,
            ("`padding` is (left, right, top, bottom), from the last axis on.", kReplicable,
             Torch("replication_pad2d")),
            (In, self, Rank(3, 4)), (IntList, padding), (Out, out, SameDType("self"), SameFormat("self"))) {
  ReplicationPad(call, self, padding, out, 2);
}

FH_OPERATOR(ReplicationPad3d,
            ("`padding` is (left, right, top, bottom, front, back), from the last axis on.", kReplicable,
             Torch("replication_pad3d")),
            (In, self, Rank(4, 5)), (IntList, padding), (Out, out, SameDType("self"), SameFormat("self"))) {
  ReplicationPad(call, self, padding, out, 3);
}

FH_OPERATOR(ReflectionPad1d,
            ("`padding` is (left, right), from the last axis on.", kReflectable, Torch("reflection_pad1d")),
            (In, self, Rank(2, 3)), (IntList, padding), (Out, out, SameDType("self"), SameFormat("self"))) {
  ReflectionPad(call, self, padding, out, 1);
}

FH_OPERATOR(ReflectionPad2d,
            ("`padding` is (left, right, top, bottom), from the last axis on.", kReflectable,
             Torch("reflection_pad2d")),
            (In, self, Rank(3, 4)), (IntList, padding), (Out, out, SameDType("self"), SameFormat("self"))) {
  ReflectionPad(call, self, padding, out, 2);
}

FH_OPERATOR(ReflectionPad3d,
            ("`padding` is (left, right, top, bottom, front, back), from the last axis on.",
             kReflectable.With(Profile::k310P, kLacks), Torch("reflection_pad3d")),
            (In, self, Rank(4, 5)), (IntList, padding), (Out, out, SameDType("self"), SameFormat("self"))) {
  ReflectionPad(call, self, padding, out, 3);
}

FH_OPERATOR(CircularPad2d, ("`padding` is (left, right, top, bottom), from the last axis on.", kWrappable),
            (In, self, Rank(3, 4), Plain()), (IntList, padding),
            (Out, out, SameDType("self"), SameFormat("self"))) {
  CircularPad(call, self, padding, out, 2);
}

FH_OPERATOR(CircularPad3d,
            ("`padding` is (left, right, top, bottom, front, back), from the last axis on.", kWrappable),
            (In, self, Rank(4, 5), Plain()), (IntList, padding),
            (Out, out, SameDType("self"), SameFormat("self"))) {
  CircularPad(call, self, padding, out, 3);
}

FH_OPERATOR(ConstantPadNd,
            ("`pad` holds (before, after) pairs, from the last axis on. A negative entry crops.",
             Exactly(kStandard, kWithFloat8), Torch("constant_pad_nd")),
            (In, self), (IntList, pad), (Number, value), (Out, out, SameDType("self"))) {
  if (self.format != ACL_FORMAT_ND) RequireSameFormat(self, out);
  FH_REQUIRE(pad.size() % 2 == 0 && pad.size() <= 2 * self.rank(),
             "pad is {} but must have a pair for each of at most {} axes", pad, self.rank());
  const Borders borders = BordersOf(self, pad);
  const bool grows = std::ranges::any_of(pad, [](int64_t entry) { return entry > 0; });
  const bool is_float8 = Info(self.dtype).kind == Kind::kFloat && self.width() == 1;
  for (const Border& b : borders) {
    const int64_t least = std::min(b.before, b.after);
    FH_REQUIRE(least >= -b.extent, "pad has {}, which crops more than the {} of its axis", least, b.extent);
    FH_CHECK(!grows || b.length > 0, ByChip(),
             "pad is {}, which has a positive entry but leaves a padded axis empty", pad);
    FH_CHIP_LIMIT(call, !is_float8 || least >= 0, ACLNN_ERR_PARAM_INVALID,
                  "pad has {} but {} cannot be cropped", least, self.dtype);
  }
  const std::optional<View> to = Call::Result(out, PaddedShape(self, borders), Fit::kExact);
  if (!to) return;
  const Place constant = grows ? call.plan().AddConstant(value.As(self.dtype)) : Place{};
  if (self.empty()) return AddFill(call.plan(), constant, *to);
  AddPadding(call, self, borders, Surround, *to, constant);
}

}  // namespace foothill::ops
