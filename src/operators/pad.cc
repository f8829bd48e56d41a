#include "core/integers.h"
#include "operators/schema/declare.h"
#include "operators/schema/indexing.h"

namespace foothill::ops {
namespace {

using enum Segment::Source;

constexpr Support kReplicable = Exactly(kNumbers - kBool, kNumbers - kBool, kNumbers - kBool, kWithFloat8);
constexpr Support kReflectable = Exactly(kReals - kBFloat16, kReals - kBFloat16, kNumbers, kWithFloat8);
constexpr Support kWrappable = Exactly(kLacks, kLacks, kFloats + DTypeSet{DType::kI8, DType::kI32}, kLacks);

// One padded axis.
struct Border {
  int64_t before;
  int64_t extent;
  int64_t after;
  int64_t length;
};

// In the order of the axes, which is the reverse of that of the pairs.
using Borders = FixedVector<Border, kMaxRank>;

Borders BordersOf(const Tensor& self, Ints padding) {
  Borders borders;
  for (size_t i = 0; i < padding.size(); i += 2) {
    const int64_t extent = self.extent(self.rank() - 1 - i / 2);
    const int64_t length =
        CheckedAdd(extent, CheckedAdd(padding[i], padding[i + 1], "the padding"), "the padded extent");
    FH_REQUIRE(length >= 0, "the padding ({}, {}) crops more than the {} of its axis", padding[i],
               padding[i + 1], extent);
    borders.insert(0, {padding[i], extent, padding[i + 1], length});
  }
  return borders;
}

Shape PaddedShape(const Tensor& self, const Borders& borders) {
  Shape shape = self.shape();
  for (size_t i = 0; i < borders.size(); ++i) shape[self.rank() - borders.size() + i] = borders[i].length;
  return shape;
}

// `length` positions of the segments in turn, from position `skip` on.
Segments Crop(std::initializer_list<Segment> whole, int64_t skip, int64_t length) {
  Segments segments;
  for (const Segment& segment : whole) {
    const int64_t skipped = std::clamp<int64_t>(segment.count, 0, skip);
    const int64_t count = std::clamp<int64_t>(segment.count, skipped, skipped + length) - skipped;
    if (count > 0) segments.push_back({count, segment.first + skipped * segment.direction(), segment.source});
    skip -= skipped;
    length -= count;
  }
  return segments;
}

// With the same thing all the way on each side: the edge, or the constant.
template <Segment::Source kOutside>
Segments Extend(const Border& b) {
  return Crop({{b.before, 0, kOutside}, {b.extent, 0, kForward}, {b.length, b.extent - 1, kOutside}},
              -std::clamp<int64_t>(b.before, -b.extent, 0), b.length);
}

Segments Reflect(const Border& b) {
  return Crop({{b.before, b.before, kBackward}, {b.extent, 0, kForward}, {b.after, b.extent - 2, kBackward}},
              std::max<int64_t>(-b.before, 0), b.length);
}

// As in PyTorch, what is cropped does not come round.
Segments Wrap(const Border& b) {
  const int64_t first = std::max<int64_t>(-b.before, 0);
  const int64_t end = b.extent + std::min<int64_t>(b.after, 0);
  return Crop(
      {{b.before, end - b.before, kForward}, {end - first, first, kForward}, {b.after, first, kForward}}, 0,
      b.length);
}

void AddPadding(Call& call, const Tensor& self, const Borders& borders, Segments (*mode)(const Border&),
                const View& to, Place constant = {}) {
  Remapping remapping;
  for (const Border& border : borders) remapping.push_back(mode(border));
  AddRemap(call.plan(), self, to, remapping, constant);
}

// What the replication, reflection and circular pads of the last `axes` axes check first.
Borders CheckedBorders(const Call& call, const Tensor& self, Ints padding, const Tensor& out, size_t axes) {
  call.RequireSupported(self);
  call.RequireSupported(out);
  RequireSameDType(self, out);
  RequireSameFormat(self, out);
  RequireRank(self, axes + 1, axes + 2);
  RequireRank(out, self.rank(), self.rank());
  FH_REQUIRE(padding.size() == 2 * axes, "padding is {} but must have {} entries", padding, 2 * axes);
  return BordersOf(self, padding);
}

// And what they check last.
std::optional<View> CheckedResult(const Tensor& self, const Borders& borders, const Tensor& out, Fit fit) {
  const Shape shape = PaddedShape(self, borders);
  std::optional<View> to = Call::Result(out, shape, fit);
  const bool is_batch = self.rank() == borders.size() + 2 && Size(Ints(self.shape()).subspan(1)) > 0;
  FH_REQUIRE(is_batch || (to && !self.empty()),
             "self has shape {} and the result has {}, but only a batch may be empty", self.shape(), shape);
  return to;
}

void ReplicationPad(Call& call, const Tensor& self, Ints padding, const Tensor& out, size_t axes) {
  const Borders borders = CheckedBorders(call, self, padding, out, axes);
  if (const auto to = CheckedResult(self, borders, out, Fit::kExact))
    AddPadding(call, self, borders, Extend<kRepeated>, *to);
}

void RequireReflectable(const Borders& borders) {
  for (const Border& b : borders)
    FH_REQUIRE(std::max(b.before, b.after) < b.extent,
               "padding has ({}, {}) for an axis of {}, but each must be less", b.before, b.after, b.extent);
}

void ReflectionPad(Call& call, const Tensor& self, Ints padding, const Tensor& out, size_t axes) {
  const Borders borders = CheckedBorders(call, self, padding, out, axes);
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
  const Borders borders = CheckedBorders(call, self, padding, out, axes);
  const std::optional<View> to = CheckedResult(self, borders, out, Fit::kExact);
  if (!to) return;
  const int64_t row_bytes = borders.back().extent * self.width();
  FH_CHIP_LIMIT(call, row_bytes < kRowLimit, ACLNN_ERR_INNER_NULLPTR,
                "the last axis of self has {} bytes but must have under {}", row_bytes, kRowLimit);
  for (const Border& b : borders) {
    const int64_t kept = b.extent + std::min<int64_t>(b.before, 0) + std::min<int64_t>(b.after, 0);
    FH_CHECK(kept > 0 && std::max(b.before, b.after) <= kept, ACLNN_ERR_INNER_NULLPTR,
             "padding has ({}, {}) for an axis of {}, but may wrap round only once", b.before, b.after,
             b.extent);
  }
  AddPadding(call, self, borders, Wrap, *to);
}

// The reverse of AddRemap: adds each block of segments to the elements that it was read from.
void AddToSources(Call& call, const View& gradient, const View& sums, std::span<const Segments> remapping,
                  AxisSet repeated = 0) {
  if (remapping.empty()) {
    call.builder().NextRound();
    const Expr given = Widened({call, gradient});
    return Store({sums, {"the sums"}}, Expr(call, sums) + (repeated != 0 ? Sum(given, repeated) : given));
  }
  const size_t axis = sums.rank() - remapping.size();
  int64_t position = 0;
  for (const Segment& segment : remapping[0]) {
    const bool repeats = segment.source == kRepeated;
    AddToSources(call, gradient.Slice(axis, std::exchange(position, position + segment.count), segment.count),
                 sums.Slice(axis, segment.first, repeats ? 1 : segment.count, segment.direction()),
                 remapping.subspan(1), repeated | AxisSet{repeats} << axis);
  }
}

void PadBack(const Tensor& gradient, const Tensor& self, Ints padding, size_t axes,
             Segments (*mode)(const Border&), const Tensor& out) {
  const Borders borders = CheckedBorders(*self.call, self, padding, gradient, axes);
  if (mode == Reflect) RequireReflectable(borders);
  RequireAlike(self, {&out});
  if (!CheckedResult(self, borders, gradient, Fit::kExact)) return;
  Remapping remapping;
  for (const Border& border : borders) remapping.push_back(mode(border));
  StoreAddedUp(out, [&](const View& sums) { AddToSources(*self.call, gradient, sums, remapping); });
}

constexpr Support kPadGradient = Takes(kFloats + kFloat64 + kComplex);

}  // namespace

FH_OPERATOR(ReplicationPad1d,
            ("replication_pad1d",
             "`padding` is (left, right); a negative entry crops. `self` has rank 2 or 3.",
             kReplicable.With(Profile::kDefault, kNumbers - kBool)),
            (In, self), (IntList, padding), (Out, out)) {
  ReplicationPad(call, self, padding, out, 1);
}

FH_OPERATOR(ReplicationPad2d,
            ("replication_pad2d", "`padding` is (left, right, top, bottom), from the last axis on.",
             kReplicable),
            (In, self), (IntList, padding), (Out, out)) {
  ReplicationPad(call, self, padding, out, 2);
}

FH_OPERATOR(ReplicationPad3d,
            ("replication_pad3d",
             "`padding` is (left, right, top, bottom, front, back), from the last axis on.", kReplicable),
            (In, self), (IntList, padding), (Out, out)) {
  ReplicationPad(call, self, padding, out, 3);
}

FH_OPERATOR(ReflectionPad1d,
            ("reflection_pad1d", "`padding` is (left, right), from the last axis on.", kReflectable),
            (In, self), (IntList, padding), (Out, out)) {
  ReflectionPad(call, self, padding, out, 1);
}

FH_OPERATOR(ReflectionPad2d,
            ("reflection_pad2d", "`padding` is (left, right, top, bottom), from the last axis on.",
             kReflectable),
            (In, self), (IntList, padding), (Out, out)) {
  ReflectionPad(call, self, padding, out, 2);
}

FH_OPERATOR(ReflectionPad3d,
            ("reflection_pad3d",
             "`padding` is (left, right, top, bottom, front, back), from the last axis on.",
             kReflectable.With(Profile::k310P, kLacks)),
            (In, self), (IntList, padding), (Out, out)) {
  ReflectionPad(call, self, padding, out, 3);
}

FH_OPERATOR(CircularPad2d,
            ("circular_pad2d", "`padding` is (left, right, top, bottom), from the last axis on.", kWrappable),
            (In, self), (IntList, padding), (Out, out)) {
  CircularPad(call, self, padding, out, 2);
}

FH_OPERATOR(CircularPad3d,
            ("circular_pad3d", "`padding` is (left, right, top, bottom, front, back), from the last axis on.",
             kWrappable),
            (In, self), (IntList, padding), (Out, out)) {
  CircularPad(call, self, padding, out, 3);
}

FH_OPERATOR(ConstantPadNd,
            ("constant_pad_nd",
             "`pad` holds (before, after) pairs, from the last axis on. A negative entry crops.",
             Exactly(kStandard, kWithFloat8)),
            (In, self), (IntList, pad), (Number, value), (Out, out)) {
  call.RequireSupported(self, out);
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
  self.empty() ? AddFill(call.plan(), constant, *to)
               : AddPadding(call, self, borders, Extend<kConstant>, *to, constant);
}

FH_OPERATOR(ReplicationPad1dBackward,
            ("replication_pad1d_backward", "The gradient of ReplicationPad1d.", kPadGradient),
            (In, gradOutput), (In, self), (IntList, padding), (Out, gradInput)) {
  PadBack(gradOutput, self, padding, 1, Extend<kRepeated>, gradInput);
}

FH_OPERATOR(ReplicationPad2dBackward, ("pad2d_backward", "The gradient of ReplicationPad2d.", kPadGradient),
            (In, gradOutput), (In, self), (IntList, padding), (Out, gradInput)) {
  PadBack(gradOutput, self, padding, 2, Extend<kRepeated>, gradInput);
}

FH_OPERATOR(ReplicationPad3dBackward,
            ("replication_pad3d_backward", "The gradient of ReplicationPad3d.", kPadGradient),
            (In, gradOutput), (In, self), (IntList, padding), (Out, gradInput)) {
  PadBack(gradOutput, self, padding, 3, Extend<kRepeated>, gradInput);
}

FH_OPERATOR(ReflectionPad1dBackward,
            ("reflection_pad1d_backward", "The gradient of ReflectionPad1d.", kPadGradient), (In, gradOutput),
            (In, self), (IntList, padding), (Out, gradInput)) {
  PadBack(gradOutput, self, padding, 1, Reflect, gradInput);
}

FH_OPERATOR(ReflectionPad2dBackward, ("pad2d_backward", "The gradient of ReflectionPad2d.", kPadGradient),
            (In, gradOutput), (In, self), (IntList, padding), (Out, gradInput)) {
  PadBack(gradOutput, self, padding, 2, Reflect, gradInput);
}

FH_OPERATOR(ReflectionPad3dBackward,
            ("reflection_pad3d_backward", "The gradient of ReflectionPad3d.", kPadGradient), (In, gradOutput),
            (In, self), (IntList, padding), (Out, gradInput)) {
  PadBack(gradOutput, self, padding, 3, Reflect, gradInput);
}

}  // namespace foothill::ops
