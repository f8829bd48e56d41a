// Operators that read an image at the points of a grid.
#include "operators/schema/declare.h"
#include "operators/schema/taps.h"

namespace foothill::ops {

namespace {

class GridSampling {
 public:
  // `sampled` is the result or its gradient.
  GridSampling(const Tensor& input, const Tensor& grid, const Tensor& sampled, size_t axes, int64_t mode,
               int64_t padding, bool aligns_corners)
      : call_(*input.call),
        input_(input),
        grid_(grid),
        axes_(axes),
        mode_(static_cast<Mode>(mode)),
        padding_(static_cast<Padding>(padding)),
        aligns_corners_(aligns_corners) {
    FH_REQUIRE(0 <= mode && mode <= (axes == 2 ? 2 : 1),
               "interpolationMode is {} but must be 0 for linear, 1 for nearest, or in 2-D 2 for cubic",
               mode);
    FH_REQUIRE(0 <= padding && padding <= 2,
               "paddingMode is {} but must be 0 for zeros, 1 for the border or 2 for reflection", padding);
    for (const Tensor* other : {&grid, &sampled}) RequireSameDType(input, *other);
    for (const Tensor* given : {&input, &grid}) RequireRank(*given, axes + 2, axes + 2);
    const int64_t pixels = Size(Ints(input.shape()).last(axes));
    FH_REQUIRE(0 < pixels && pixels <= INT32_MAX,
               "input has shape {} but an image must have from 1 to 2^31 - 1 pixels", input.shape());
    Shape shape = grid.shape();
    shape[0] = input.extent(0);
    shape.back() = static_cast<int64_t>(axes);
    RequireShape(grid, shape);
    shape.pop_back();
    shape.insert(1, input.extent(1));
    RequireShape(sampled, shape);
  }

  void StoreSamples(const Tensor& out) {
    if (!out.empty()) Interpolate(Pixels(AddFlattened(call_.plan(), input_)), 2, Corners(false), out);
  }

  // Either output may be missing.
  void StoreGradients(const Tensor& gradient, const Tensor& to_input, const Tensor& to_grid) {
    const bool has_slopes = !to_grid.missing && mode_ != Mode::kNearest && !gradient.empty();
    if (!to_grid.missing && !has_slopes) AddZeros(call_.plan(), to_grid);
    if (gradient.empty()) return to_input.missing ? void() : AddZeros(call_.plan(), to_input);
    const Taps corners = Corners(has_slopes);
    if (has_slopes) StoreGridGradient(gradient, corners, to_grid);
    if (to_input.missing) return;
    StoreAddedUp(to_input, [&](const View& sums) {
      const View flat = AddFlattened(call_.plan(), sums);
      InterpolateBack(gradient, 2, corners, Pixels(flat));
      if (flat.origin != sums.origin) AddCopy(call_.plan(), flat.Unflatten(sums.shape()), sums);
    });
  }

 private:
  enum class Mode : uint8_t { kLinear, kNearest, kCubic };
  enum class Padding : uint8_t { kZeros, kBorder, kReflection };
  static constexpr double kCubicSlope = -0.75;

  // A position along an axis, and how fast it changes with the grid.
  struct Point {
    Expr at;
    Expr slope;
  };

  // The taps along one axis. Each has an axis for the taps of every line, and then those of the result.
  struct Line {
    Tensor positions;
    Tensor shares;
    Tensor slopes;
  };

  // The images with their pixels on axis 2, at the rank of the result.
  View Pixels(const View& flat) const {
    return flat.Unflatten({input_.extent(0), input_.extent(1), Size(Ints(input_.shape()).last(axes_))})
        .WithUnitAxes(3, axes_ - 1);
  }

  // The part of the grid for one axis of the image, with the axes of a Line. The grid has the last one first.
  Tensor PartOf(const Tensor& grid, size_t axis) const {
    View part = grid.Slice(axes_ + 1, static_cast<int64_t>(axes_ - 1 - axis), 1);
    part.axes.pop_back();
    return Seen(grid, part.WithUnitAxes(1, 1).WithUnitAxes(0, axes_));
  }

  Point Padded(Point point, double extent) const {
    if (padding_ == Padding::kZeros) return point;
    const double span = aligns_corners_ ? extent - 1 : extent;
    if (padding_ == Padding::kReflection && span > 0) {
      const double edge = aligns_corners_ ? 0 : -0.5;
      const Expr beyond = Abs(point.at - edge);
      const Expr rest = beyond - Floor(beyond / (2 * span)) * (2 * span);
      const Expr is_back = rest >= span;
      point = {Where(is_back, 2 * span - rest, rest) + edge,
               Where(is_back ^ (edge > point.at), -point.slope, point.slope)};
    }
    return {Minimum(Maximum(point.at, 0), extent - 1),
            Where((point.at > 0) & (extent - 1 > point.at), point.slope, 0)};
  }

  Line LineOf(size_t axis, bool has_slopes) const {
    const auto extent = static_cast<double>(input_.extent(2 + axis));
    const double scale = (aligns_corners_ ? extent - 1 : extent) / 2;
    const bool is_cubic = mode_ == Mode::kCubic;
    call_.builder().NextRound();
    const Expr given = Widened(PartOf(grid_, axis));
    // PyTorch's manual has NaN count as -1.
    Point point = {Where(Equal(given, given), given + 1, 0) * scale - (aligns_corners_ ? 0 : 0.5),
                   As(IntegerOf(call_, 1), given.dtype) * scale};
    // The cubic mode pads each tap instead.
    if (!is_cubic) point = Padded(point, extent);
    const Tensor at = Kept(point.at);
    const Tensor speed = has_slopes ? Kept(point.slope) : Tensor::Missing({});

    call_.builder().NextRound();
    const Expr tap = As(PositionOn(call_, axis, at.rank(), is_cubic ? 4 : 2), at.dtype);
    const Expr whole = mode_ == Mode::kNearest ? Round(at) : Floor(at) + (is_cubic ? tap - 1 : tap);
    const Expr distance = at - whole;
    const Expr position = is_cubic ? Padded({whole, tap}, extent).at : whole;
    const Expr is_inside = (position >= 0) & (extent > position);
    const Expr share = is_cubic ? CubicShare(distance, kCubicSlope) : 1 - Abs(distance);
    Line line = {Kept(As(Where(is_inside, position, 0), DType::kI32)),
                 Kept(mode_ == Mode::kNearest ? As(is_inside, at.dtype) : Where(is_inside, share, 0)), speed};
    if (has_slopes) {
      const Expr slope = is_cubic ? CubicSlope(distance, kCubicSlope) : tap * 2 - 1;
      line.slopes = Kept(Where(is_inside, slope * speed, 0));
    }
    return line;
  }

  // A tap for each way to take one from every line.
  Taps Corners(bool has_slopes) {
    for (size_t a = 0; a < axes_; ++a) lines_.push_back(LineOf(a, has_slopes));
    call_.builder().NextRound();
    Expr position = lines_[0].positions;
    Expr share = lines_[0].shares;
    for (size_t a = 1; a < axes_; ++a) {
      position = position * static_cast<double>(input_.extent(2 + a)) + lines_[a].positions;
      share = share * lines_[a].shares;
    }
    const auto listed = [this](const Tensor& table) {
      Shape shape = table.shape();
      for (size_t a = 1; a < axes_; ++a, shape.erase(0)) shape[1] *= shape[0];
      return Seen(table, View::Dense(table.origin, table.dtype, shape));
    };
    return {listed(Kept(position)), listed(Kept(share))};
  }

  void StoreGridGradient(const Tensor& gradient, const Taps& corners, const Tensor& out) const {
    // What each corner gives through all the channels.
    const View pixels = Pixels(AddFlattened(call_.plan(), input_));
    const View through = AddTemporary(call_.plan(), corners.shares.dtype, corners.shares.shape());
    for (int64_t corner = 0; corner < corners.count(); ++corner) {
      call_.builder().NextRound();
      View one = through.Slice(0, corner, 1);
      one.axes.erase(0);
      Store({one, out.name},
            Sum(Widened(gradient) * SlicesAt(pixels, 2, corners.Position(corner)).Read(), 0b10));
    }
    for (size_t a = 0; a < axes_; ++a) {
      call_.builder().NextRound();
      Expr slope = lines_[a].slopes;
      for (size_t other = 0; other < axes_; ++other)
        slope = other == a ? slope : slope * lines_[other].shares;
      const Expr given(call_, View::Dense(through.origin, through.dtype, slope.form().shape()));
      Store(PartOf(out, a), Sum(Where(slope, given * slope, 0), LastAxes(axes_, axes_)));
    }
  }

  Call& call_;
  const Tensor& input_;
  const Tensor& grid_;
  size_t axes_;
  Mode mode_;
  Padding padding_;
  bool aligns_corners_;
  std::vector<Line> lines_;
};

Tensor WantedOfTwo(const std::vector<bool>& mask, size_t i, const Tensor& gradient, const Tensor& like) {
  FH_REQUIRE(mask.size() == 2, "outputMask has {} entries but must have 2", mask.size());
  if (!mask[i]) return Tensor::Missing(gradient.name);
  RequirePresent(gradient);
  RequireAlike(like, {&gradient});
  return gradient;
}

constexpr Support kGridSampled = Takes(kFloats + kFloat64);

}  // namespace

FH_OPERATOR(GridSampler2D,
            ("grid_sampler2d",
             "As aten.grid_sampler_2d. interpolationMode is 0 for bilinear, 1 for nearest or 2 for bicubic, "
             "and paddingMode 0 for zeros, "
             "1 for the border or 2 for reflection.",
             kGridSampled),
            (In, input), (In, grid), (Int64, interpolationMode), (Int64, paddingMode), (Flag, alignCorners),
            (Out, out)) {
  GridSampling(input, grid, out, 2, interpolationMode, paddingMode, alignCorners).StoreSamples(out);
}

FH_OPERATOR(GridSampler2DBackward,
            ("grid_sampler2d_backward", "The gradients of GridSampler2D.", kGridSampled.NotOn310P()),
            (In, gradOutput), (In, input), (In, grid), (Int64, interpolationMode), (Int64, paddingMode),
            (Flag, alignCorners), (BoolList, outputMask), (OptionalOut, inputGrad), (OptionalOut, gridGrad)) {
  GridSampling(input, grid, gradOutput, 2, interpolationMode, paddingMode, alignCorners)
      .StoreGradients(gradOutput, WantedOfTwo(outputMask, 0, inputGrad, input),
                      WantedOfTwo(outputMask, 1, gridGrad, grid));
}

FH_OPERATOR(GridSampler3D,
            ("grid_sampler3d", "As aten.grid_sampler_3d. The modes are GridSampler2D's, without bicubic.",
             kGridSampled.NotOn310P()),
            (In, input), (In, grid), (Int64, interpolationMode), (Int64, paddingMode), (Flag, alignCorners),
            (Out, out)) {
  GridSampling(input, grid, out, 3, interpolationMode, paddingMode, alignCorners).StoreSamples(out);
}

FH_OPERATOR(GridSampler3DBackward,
            ("grid_sampler3d_backward", "The gradients of GridSampler3D.", kGridSampled.NotOn310P()),
            (In, gradOutput), (In, input), (In, grid), (Int64, interpolationMode), (Int64, paddingMode),
            (Flag, alignCorners), (BoolList, outputMask), (OptionalOut, inputGrad), (OptionalOut, gridGrad)) {
  GridSampling(input, grid, gradOutput, 3, interpolationMode, paddingMode, alignCorners)
      .StoreGradients(gradOutput, WantedOfTwo(outputMask, 0, inputGrad, input),
                      WantedOfTwo(outputMask, 1, gridGrad, grid));
}

}  // namespace foothill::ops
