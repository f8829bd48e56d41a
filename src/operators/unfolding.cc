// Operators that lay the windows of a tensor side by side, and those that add them up again.
#include "operators/schema/declare.h"
#include "operators/schema/indexing.h"
#include "operators/schema/windows.h"

namespace foothill::ops {

namespace {

// The windows of images, each as a column.
struct Columns {
  Columns(const Tensor& images, Ints kernel, Ints dilation, Ints padding, Ints stride) {
    RequireRank(images, 3, 4);
    for (size_t a = 0; a < 2; ++a) {
      const int64_t pad = WindowSize("padding", padding, a, 2, 0);
      windows.push_back({WindowSize("kernelSize", kernel, a, 2, 1), WindowSize("stride", stride, a, 2, 1),
                         WindowSize("dilation", dilation, a, 2, 1), pad, pad});
    }
    shape = positions = ShapeOfWindows(images, windows);
    shape.pop_back();
    shape[channels()] = Size(std::array{positions[channels()], windows[0].kernel, windows[1].kernel});
    shape.back() = Size(Ints(positions).last(2));
  }

  size_t channels() const { return positions.size() - 3; }

  // With the axes that SlideWindows gives.
  View AsWindows(View columns) const {
    columns.SplitAxis(channels() + 1, positions[channels() + 1], positions.back());
    columns.SplitAxis(channels(), positions[channels()] * windows[0].kernel, windows[1].kernel);
    columns.SplitAxis(channels(), positions[channels()], windows[0].kernel);
    return WithPositionsLast(columns, 2, 2);
  }

  Windows windows;
  Shape positions;
  Shape shape;
};

}  // namespace

FH_OPERATOR(
    Im2col,
    (.header = "im2col",
     .meaning = "As torch.nn.functional.unfold: each window of an image becomes a column.",
     .support = Takes(kFloats, kStandard - DTypeSet{DType::kC128} + DTypeSet{DType::kC32}).NotOnOlder(),
     .odd_const = "out"),
    (In, self), (IntList, kernelSize), (IntList, dilation), (IntList, padding), (IntList, stride),
    (Out, out)) {
  RequireSameDType(self, out);
  const Columns columns(self, kernelSize, dilation, padding, stride);
  if (const std::optional<View> to = Call::Result(out, columns.shape, Fit::kExact))
    AddCopy(call.plan(), SlideWindows(call.plan(), self, columns.windows, columns.positions),
            columns.AsWindows(*to));
}

FH_OPERATOR(Im2colBackward,
            ("im2col_backward", "As torch.nn.functional.fold: the gradient of Im2col.",
             Takes(kFloats).NotOnOlder()),
            (In, gradOutput), (IntList, inputSize), (IntList, kernelSize), (IntList, dilation),
            (IntList, padding), (IntList, stride), (Out, out)) {
  RequireSameDType(gradOutput, out);
  const Columns columns(out, kernelSize, dilation, padding, stride);
  FH_REQUIRE(std::ranges::equal(inputSize, Ints(out.shape()).last(2)), "inputSize is {} but out has shape {}",
             inputSize, out.shape());
  RequireShape(gradOutput, columns.shape);
  if (out.empty()) return;
  const WindowSums sums(call, out.shape(), columns.windows, columns.positions);
  sums.Add(sums.slid, columns.AsWindows(gradOutput));
  AddCopy(call.plan(), sums.inside, out);
}

FH_OPERATOR(UnfoldGrad,
            (.header = "unfold_grad", .meaning = "The gradient of torch.Tensor.unfold.",
             .support = Takes(kFloats).NotOnOlder(), .odd_const = "gradIn"),
            (In, gradOut), (IntList, inputSizes), (Int64, dim), (Int64, size), (Int64, step), (Out, gradIn)) {
  RequireSameDType(gradOut, gradIn);
  FH_REQUIRE(std::ranges::equal(inputSizes, gradIn.shape()), "inputSizes is {} but gradIn has shape {}",
             inputSizes, gradIn.shape());
  const Tensor to = Seen(gradIn, gradIn.AtLeast1d());
  const size_t axis = AxisOf({"dim"}, dim, to.rank());
  FH_REQUIRE(0 <= size && size <= to.extent(axis) && step > 0,
             "size is {} and step is {}, but size must be from 0 to {} and step positive", size, step,
             to.extent(axis));
  const int64_t count = (to.extent(axis) - size) / step + 1;
  Shape shape = gradIn.shape();
  if (gradIn.rank() > 0) shape[axis] = count;
  shape.push_back(size);
  RequireShape(gradOut, shape);
  StoreAddedUp(to, [&](const View& sums) {
    const Expr position = PositionOn(call, axis, to.rank() + 1, gradIn.rank() > 0 ? count : 1) *
                              IntegerOf(call, step, DType::kI64) +
                          Coordinate(call, {size}, 0);
    SlicesAt(sums.WithUnitAxes(to.rank(), 1), axis, position).Write(gradOut, Combiner::kSum);
  });
}

}  // namespace foothill::ops
