// Arguments for the operators that pool, resize, pad or sample images of one to three axes.
#include "fuzz/operators.h"
#include "fuzz/samples.h"

namespace foothill::test {
namespace {

bool NameHas(const ops::Operator& op, std::string_view part) {
  return op.short_name().find(part) != std::string_view::npos;
}
bool GoesBack(const ops::Operator& op) { return NameHas(op, "Backward") || NameHas(op, "Grad"); }
int ImageAxes(const ops::Operator& op) {
  return NameHas(op, "1d") ? 1 : NameHas(op, "3d") || NameHas(op, "3D") ? 3 : 2;
}

// At times one axis is long enough for more than a few taps.
Dims AnyImage(Choices& choose, const ops::Operator& op) {
  Dims shape = {2, 2};
  for (int a = ImageAxes(op); a > 0; --a) shape.push_back(choose.Between(1, 4));
  if (choose.OneIn(3)) Entry(shape, -choose.Between(1, ImageAxes(op))) = choose.Between(17, 40);
  return shape;
}

Dims PixelsOf(const Dims& shape) { return {shape.begin() + 2, shape.end()}; }

Sample ForAnyResizing(Choices& choose, const ops::Operator& op) {
  using Type = ops::Parameter::Type;
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const Dims image = AnyImage(choose, op);
  const Dims resized = AnyImage(choose, op);
  if (NameHas(op, "Max") && SizeOf(resized) > 1000) choose.Spoil();
  Sample sample = {choose.Input(GoesBack(op) ? resized : image, dtype)};
  for (const ops::Parameter& parameter : op.parameters.subspan(1)) {
    const std::string_view name = parameter.name;
    if (parameter.type == Type::kIntList) {
      sample.emplace_back(name == "inputSize" ? image : choose.MaybeHostile(PixelsOf(resized)));
    } else if (parameter.type == Type::kInteger) {
      sample.emplace_back(choose.Between(0, 1));
    } else if (parameter.type == Type::kReal) {
      sample.emplace_back(choose.OneOf<double>({0, 0, 1e-300, 1.5}));
    } else if (name.starts_with("indices")) {
      sample.emplace_back(GoesBack(op) ? PositionsIn(choose, SizeOf(PixelsOf(image)), resized)
                                       : choose.Output(resized, ACL_INT64));
    } else {
      sample.emplace_back(name == "self" ? choose.Input(image, dtype)
                                         : choose.Output(GoesBack(op) ? image : resized, dtype));
    }
  }
  return sample;
}

Sample ForVolumePools(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const bool is_max = NameHas(op, "Max");
  const Images images(choose, is_max ? 2 : 1, 3);
  Sample sample = {choose.Input(images.in, dtype), choose.MaybeHostile(images.kernel),
                   choose.MaybeHostile(images.stride), choose.MaybeHostile(images.padding)};
  is_max ? sample.insert(sample.end(), {choose.MaybeHostile(images.dilation), int64_t{0}})
         : sample.insert(sample.end(), {int64_t{0}, choose.Between(0, 1), choose.Between(0, 2)});
  sample.emplace_back(choose.Output(GoesBack(op) ? images.in : images.out, dtype));
  if (is_max && !GoesBack(op)) sample.emplace_back(choose.Output(images.out, ACL_INT32));
  if (GoesBack(op)) sample.insert(sample.begin(), choose.Input(images.out, dtype));
  if (is_max && GoesBack(op))
    sample.insert(sample.begin() + 2, PositionsIn(choose, SizeOf(PixelsOf(images.in)), images.out));
  if (SizeOf(images.out) > 1000) choose.Spoil();
  return sample;
}

Sample ForUnpooling(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const Dims pooled = AnyImage(choose, op);
  const Dims image = AnyImage(choose, op);
  if (SizeOf(pooled) > 1000) choose.Spoil();
  Sample sample = {choose.Input(pooled, dtype), PositionsIn(choose, SizeOf(PixelsOf(image)), pooled),
                   choose.MaybeHostile(PixelsOf(image))};
  if (ImageAxes(op) == 3) sample.insert(sample.end(), {Dims{1, 1, 1}, Dims{0, 0, 0}});
  sample.emplace_back(choose.Output(image, dtype));
  return sample;
}

Sample ForPadGradient(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const Dims image = AnyImage(choose, op);
  Dims padded = image;
  Dims padding;
  for (int64_t a = 1; a <= ImageAxes(op); ++a) {
    const int64_t extent = Entry(padded, -a);
    for (int side = 0; side < 2; ++side)
      Entry(padded, -a) +=
          padding.emplace_back(choose.Between(-(extent - 1) / 2, std::min<int64_t>(extent - 1, 3)));
  }
  return {choose.Input(padded, dtype), choose.Input(image, dtype), choose.MaybeHostile(padding),
          choose.Output(image, dtype)};
}

Sample ForGridSampler(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const Dims image = AnyImage(choose, op);
  const Dims sampled = AnyImage(choose, op);
  Dims grid(sampled.begin() + 1, sampled.end());
  grid.push_back(ImageAxes(op));
  Sample sample = {choose.Input(image, dtype), choose.Input(grid, dtype),
                   choose.MaybeHostile(choose.Between(0, 4 - ImageAxes(op))),
                   choose.MaybeHostile(choose.Between(0, 2)), choose.Between(0, 1)};
  if (!GoesBack(op)) {
    sample.emplace_back(choose.Output(sampled, dtype));
    return sample;
  }
  sample.insert(sample.begin(), choose.Input(sampled, dtype));
  sample.insert(sample.end(), {std::vector<bool>{!choose.OneIn(3), !choose.OneIn(3)},
                               choose.Output(image, dtype), choose.Output(grid, dtype)});
  return sample;
}

Sample ForFolding(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const Images images(choose, 2);
  return {choose.Input({2, 2 * SizeOf(images.kernel), SizeOf(PixelsOf(images.out))}, dtype),
          choose.MaybeHostile(PixelsOf(images.in)),
          choose.MaybeHostile(images.kernel),
          choose.MaybeHostile(images.dilation),
          choose.MaybeHostile(images.padding),
          choose.MaybeHostile(images.stride),
          choose.Output(images.in, dtype)};
}

Sample ForUnfoldGradient(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  Dims shape = AnyImage(choose, op);
  const int64_t dim = choose.Axis(4);
  const int64_t size = choose.Between(0, Entry(shape, dim));
  const int64_t step = choose.Between(1, 4);
  Dims windows = With(shape, dim, (Entry(shape, dim) - size) / step + 1);
  windows.push_back(size);
  return {choose.Input(windows, dtype), choose.MaybeHostile(shape), dim,
          choose.MaybeHostile(size),    choose.MaybeHostile(step),  choose.Output(shape, dtype)};
}

Sample ForChannelShuffle(Choices& choose, const ops::Operator& op) {
  const int64_t groups = choose.Between(1, 3);
  const Dims shape = With(AnyImage(choose, op), 1, groups * choose.Between(1, 3));
  const auto [in, out] = InAndOut(choose, shape, AnyDTypeOf(choose, op));
  return {in, choose.MaybeHostile(groups), out};
}

}  // namespace

Samplers ImageSamplers() {
  Samplers all = {{"AvgPool3d", {ForVolumePools, true}},
                  {"AvgPool3dBackward", {ForVolumePools}},
                  {"ChannelShuffle", {ForChannelShuffle}},
                  {"Im2colBackward", {ForFolding}},
                  {"UnfoldGrad", {ForUnfoldGradient}}};
  for (const ops::Operator* op : ops::AllOperators()) {
    const std::string_view name = op->short_name();
    // These add up long windows.
    const bool sums = name.ends_with("AA") || name == "AdaptiveAvgPool3d";
    if (name.starts_with("Upsample") || name.starts_with("Adaptive")) all[name] = {ForAnyResizing, sums};
    if (name.starts_with("MaxPool3d")) all[name] = {ForVolumePools};
    if (name.starts_with("MaxUnpool")) all[name] = {ForUnpooling};
    if (name.starts_with("GridSampler")) all[name] = {ForGridSampler, GoesBack(*op)};
    if (NameHas(*op, "Pad") && GoesBack(*op)) all[name] = {ForPadGradient, true};
  }
  return all;
}

}  // namespace foothill::test
