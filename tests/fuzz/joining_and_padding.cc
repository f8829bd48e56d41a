#include <algorithm>

#include "aclnnop/aclnn_cat.h"
#include "aclnnop/aclnn_circular_pad2d.h"
#include "aclnnop/aclnn_circular_pad3d.h"
#include "aclnnop/aclnn_constant_pad_nd.h"
#include "aclnnop/aclnn_reflection_pad1d.h"
#include "aclnnop/aclnn_reflection_pad2d.h"
#include "aclnnop/aclnn_reflection_pad3d.h"
#include "aclnnop/aclnn_replication_pad1d.h"
#include "aclnnop/aclnn_replication_pad2d.h"
#include "aclnnop/aclnn_replication_pad3d.h"
#include "aclnnop/aclnn_split_tensor.h"
#include "aclnnop/aclnn_split_with_size.h"
#include "aclnnop/aclnn_stack.h"
#include "core/dtype.h"
#include "fuzz/operators.h"
#include "support/numbers.h"

namespace foothill::test {
namespace {

int64_t AnyListLength(Choices& choose, const Dims& shape) {
  return choose.Hostile() ? 0
                          : choose.Between(1, SizeOf(shape) < 100 * choose.scale() && choose.OneIn(2)
                                                  ? (choose.OneIn(8) ? 15 * choose.scale() + 25 : 40)
                                                  : 5);
}

// Not every mix of dtypes can be joined.
aclDataType MaybeMixed(Choices& choose, aclDataType dtype) {
  if (!choose.OneIn(16)) return dtype;
  choose.AllowRefusal();
  return choose.DType();
}

// Promote is the library's own, and has a test against the vendor's table.
aclDataType CommonDType(const Tensors& tensors) {
  std::optional<DType> common = ToDType(tensors[0].dtype);
  for (const Tensor& tensor : tensors) {
    const std::optional<DType> next = ToDType(tensor.dtype);
    MUST(common && next);
    common = Promote(*next, *common);
  }
  MUST(common.has_value());
  return Info(*common).code;
}

Dims Inserted(Dims shape, int64_t dim, int64_t extent) {
  const int64_t rank = std::ssize(shape) + 1;
  shape.insert(shape.begin() + (-rank <= dim && dim < rank ? AxisOf(dim, rank) : 0), extent);
  return shape;
}

void FuzzStack(Choices& choose, Trial& trial) {
  const Dims shape = choose.Shape(0, 7);
  const aclDataType dtype = choose.DType();
  Tensors tensors(AnyListLength(choose, shape));
  for (Tensor& tensor : tensors) tensor = choose.Input(shape, MaybeMixed(choose, dtype));
  const int64_t dim = choose.Axis(std::ssize(shape) + 1);
  const Tensor out = choose.Output(Inserted(shape, dim, std::ssize(tensors)), MaybeMixed(choose, dtype));
  if (!trial.Accepts(OP(Stack), tensors, dim, out)) return;
  MUST(!tensors.empty());
  for (const Tensor& tensor : tensors) MUST(tensor.shape == tensors[0].shape);
  const int64_t axis = AxisOf(dim, tensors[0].rank() + 1);
  const aclDataType common = CommonDType(tensors);
  trial.Expect(out, Inserted(tensors[0].shape, dim, std::ssize(tensors)), common, [&](Dims index) {
    const Tensor& tensor = tensors[index[axis]];
    index.erase(index.begin() + axis);
    return Converted(tensor.dtype, trial.Read(tensor, index).data(), common);
  });
}

void FuzzCat(Choices& choose, Trial& trial) {
  const Dims shape = choose.Shape(1, 8);
  const aclDataType dtype = choose.DType();
  const int64_t dim = choose.Axis(std::ssize(shape));
  const int64_t longest =
      std::min<int64_t>(40 * choose.scale(), (choose.OneIn(8) ? 8000 : 200 * choose.scale()) /
                                                 std::max<int64_t>(SizeOf(With(shape, dim, 1)), 1));
  Tensors tensors(AnyListLength(choose, With(shape, dim, longest)));
  int64_t total = 0;
  for (Tensor& tensor : tensors) {
    const int64_t extent = choose.MaybeHostile(choose.Between(0, longest));
    const bool blank = choose.OneIn(16);
    tensor = choose.Input(blank ? Dims{0} : With(shape, dim, extent), MaybeMixed(choose, dtype));
    total = Plus(total, blank ? 0 : extent);
  }
  const Tensor out = choose.Output(With(shape, dim, total), MaybeMixed(choose, dtype));
  if (!trial.Accepts(OP(Cat), tensors, dim, out)) return;
  std::erase_if(tensors, [](const Tensor& tensor) { return tensor.shape == Dims{0}; });
  if (tensors.empty()) return MUST(out.is_null || SizeOf(out.shape) == 0);
  const int64_t axis = AxisOf(dim, tensors[0].rank());
  Dims joined = With(tensors[0].shape, dim, 0);
  for (const Tensor& tensor : tensors) {
    MUST(With(tensor.shape, dim, 0) == With(joined, dim, 0));
    joined[axis] = Plus(joined[axis], tensor.shape[axis]);
  }
  const bool is_lone =
      std::ranges::count_if(tensors, [](const Tensor& t) { return SizeOf(t.shape) > 0; }) == 1;
  const aclDataType common = is_lone ? out.dtype : CommonDType(tensors);
  trial.Expect(out, joined, common, [&](Dims index) {
    const Tensor* tensor = tensors.data();
    while (index[axis] >= tensor->shape[axis]) index[axis] -= tensor++->shape[axis];
    return Converted(tensor->dtype, trial.Read(*tensor, index).data(), common);
  });
}

// At most 50 of them.
Dims EvenPieces(int64_t extent, uint64_t piece) {
  Dims sizes;
  do {
    sizes.push_back(static_cast<int64_t>(std::min<uint64_t>(piece, extent)));
    extent -= sizes.back();
  } while (extent > 0 && sizes.size() < 50);
  return sizes;
}

template <bool kEven>
void FuzzSplit(Choices& choose, Trial& trial) {
  const aclDataType dtype = choose.ConvertibleDType();
  Tensor self = choose.Input(choose.Shape(1, 8), dtype);
  const int64_t dim = choose.Axis(self.rank());
  const int64_t extent = std::max<int64_t>(Entry(self.shape, dim), 0);
  const uint64_t piece = choose.MaybeHostile(extent == 0 ? 0 : choose.Between(extent / 40 + 1, extent));
  Dims sizes = EvenPieces(extent, piece);
  for (size_t i = 1; !kEven && i < sizes.size(); ++i) {
    const int64_t moved = choose.Between(0, sizes[i]);
    std::tie(sizes[i - 1], sizes[i]) = std::pair(sizes[i - 1] + moved, sizes[i] - moved);
  }
  if (!kEven) sizes = choose.MaybeHostile(sizes);
  const aclDataType to = choose.OneIn(8) ? choose.ConvertibleDType() : dtype;
  Tensors out;
  for (const int64_t size : sizes) out.push_back(choose.Output(With(self.shape, dim, size), to));
  if (choose.Hostile()) out.resize(choose.Between(0, std::ssize(out) + 1), Unbacked({0}, to));
  if (!(kEven ? trial.Accepts(OP(SplitTensor), self, piece, dim, out)
              : trial.Accepts(OP(SplitWithSize), self, sizes, dim, out)))
    return;
  const int64_t axis = AxisOf(dim, self.rank());
  if (SizeOf(self.shape) == 0) return;
  MUST(kEven ? out.size() >= sizes.size() : out.size() == sizes.size());
  out.resize(sizes.size());
  int64_t first = 0;
  for (size_t i = 0; i < sizes.size(); first += sizes[i++]) {
    trial.Expect(out[i], With(self.shape, dim, sizes[i]), self.dtype,
                 [&](const Dims& index) { return trial.Read(self, With(index, axis, index[axis] + first)); });
  }
  MUST(first == extent);
  trial.ExpectNothingWhereTheyMeet(out);
}

enum class Mode : uint8_t { kReplicate, kReflect, kWrap, kConstant };

Dims PaddedShape(Dims shape, const Dims& padding) {
  for (int64_t i = 0; 2 * i + 1 < std::ssize(padding); ++i)
    Entry(shape, -1 - i) = Plus(Entry(shape, -1 - i), Plus(padding[2 * i], padding[2 * i + 1]));
  return shape;
}

Dims AnyPadding(Choices& choose, Mode mode, Dims shape, int64_t axes) {
  Dims padding;
  for (int64_t i = 0; i < 2 * axes; ++i) {
    const int64_t extent = Entry(shape, -1 - i / 2);
    const int64_t room = SizeOf(PaddedShape(shape, padding)) < 100 * choose.scale() && choose.OneIn(2) ? 20
                         : choose.scale() > 1                                                          ? 3
                                                                                                       : 1;
    const bool stays_inside = mode == Mode::kReflect || mode == Mode::kWrap;
    padding.push_back(choose.Between(
        0, stays_inside ? std::min(room, Plus(extent, mode == Mode::kReflect ? -1 : 0)) : room));
    if (!choose.OneIn(16)) continue;
    choose.AllowRefusal();
    padding.back() = -choose.Between(0, std::clamp<int64_t>(Plus(extent, 2), 0, INT64_MAX));
  }
  // A window far from the row.
  if (axes > 0 && choose.Hostile()) {
    padding[0] = choose.Extreme();
    padding[1] = Plus(Times(padding[0], -1), padding[1]);
  }
  if (SizeOf(shape) == 0) choose.AllowRefusal();
  return choose.MaybeHostile(padding);
}

// The index that a position reads. Nothing for the constant.
std::optional<Dims> PadSource(Mode mode, const Dims& shape, const Dims& padding, Dims index) {
  for (int64_t i = 0; 2 * i < std::ssize(padding); ++i) {
    const int64_t n = shape.end()[-1 - i];
    const int64_t before = padding[2 * i];
    int64_t& j = index.end()[-1 - i];
    j = Plus(j, Times(before, -1));
    if (mode == Mode::kReplicate) j = std::clamp<int64_t>(j, 0, n - 1);
    if (mode == Mode::kReflect) j = j < 0 ? -j : j >= n ? 2 * (n - 1) - j : j;
    if (mode == Mode::kWrap) {
      // What is cropped does not come round.
      const int64_t first = std::max<int64_t>(-before, 0);
      const int64_t end = n + std::min<int64_t>(padding[2 * i + 1], 0);
      j += j < first ? end - first : j >= end ? first - end : 0;
    }
    if (mode == Mode::kConstant && (j < 0 || j >= n)) return std::nullopt;
  }
  return index;
}

template <Mode kMode, int64_t kAxes, auto kPhaseOne, PhaseTwo kPhaseTwo>
void FuzzPad(Choices& choose, Trial& trial) {
  const aclDataType dtype = choose.DType();
  const Tensor self = choose.Input(choose.Shape(kAxes + 1, kAxes + 2), dtype);
  const Dims padding = AnyPadding(choose, kMode, self.shape, kAxes);
  if (IsTooLong(choose, PaddedShape(self.shape, padding))) return;
  const Tensor out = choose.Output(PaddedShape(self.shape, padding), self.dtype);
  if (!trial.Accepts(kPhaseOne, kPhaseTwo, self, padding, out)) return;
  MUST(std::ssize(padding) == 2 * kAxes && kAxes < self.rank() && self.rank() <= kAxes + 2);
  trial.ExpectGathered(self, out, PaddedShape(self.shape, padding), [&](const Dims& index) {
    return PadSource(kMode, self.shape, padding, index).value();
  });
}

void FuzzConstantPad(Choices& choose, Trial& trial) {
  const aclDataType dtype = choose.DType();
  const Tensor self = choose.Input(choose.Shape(0, 8), dtype);
  const Dims pad =
      AnyPadding(choose, Mode::kConstant, self.shape, choose.Between(0, std::min<int64_t>(self.rank(), 4)));
  const Scalar value = choose.AnyScalar(self.dtype);
  if (IsTooLong(choose, PaddedShape(self.shape, pad))) return;
  const Tensor out = choose.Output(PaddedShape(self.shape, pad), self.dtype);
  if (!trial.Accepts(OP(ConstantPadNd), self, pad, value, out)) return;
  MUST(pad.size() % 2 == 0 && std::ssize(pad) <= 2 * self.rank() && out.dtype == self.dtype);
  trial.Expect(out, PaddedShape(self.shape, pad), self.dtype, [&](const Dims& index) {
    const std::optional<Dims> source = PadSource(Mode::kConstant, self.shape, pad, index);
    return source ? trial.Read(self, *source) : ConvertedScalar(value.dtype, value.bytes.data(), self.dtype);
  });
}

}  // namespace

std::vector<FuzzedOperator> JoiningAndPadding() {
  return {{"Stack", FuzzStack},
          {"Cat", FuzzCat},
          {"SplitTensor", FuzzSplit<true>},
          {"SplitWithSize", FuzzSplit<false>},
          {"ReplicationPad1d", FuzzPad<Mode::kReplicate, 1, OP(ReplicationPad1d)>},
          {"ReplicationPad2d", FuzzPad<Mode::kReplicate, 2, OP(ReplicationPad2d)>},
          {"ReplicationPad3d", FuzzPad<Mode::kReplicate, 3, OP(ReplicationPad3d)>},
          {"ReflectionPad1d", FuzzPad<Mode::kReflect, 1, OP(ReflectionPad1d)>},
          {"ReflectionPad2d", FuzzPad<Mode::kReflect, 2, OP(ReflectionPad2d)>},
          {"ReflectionPad3d", FuzzPad<Mode::kReflect, 3, OP(ReflectionPad3d)>},
          {"CircularPad2d", FuzzPad<Mode::kWrap, 2, OP(CircularPad2d)>},
          {"CircularPad3d", FuzzPad<Mode::kWrap, 3, OP(CircularPad3d)>},
          {"ConstantPadNd", FuzzConstantPad}};
}

}  // namespace foothill::test
