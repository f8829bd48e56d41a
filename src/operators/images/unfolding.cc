// Operators that lay the windows of a tensor side by side, and those that add them up again.
#include "operators/images/windows.h"
#include "operators/schema/declare.h"

namespace foothill::ops {
namespace {

// The windows of images, each as a column.
struct Columns {
  Columns(const Tensor& images, Ints kernel, Ints dilation, Ints padding, Ints stride)
      : windows(WindowsOf(2, kernel, stride, padding, dilation)),
        counts(ShapeOfWindows(images, windows)),
        shape(counts) {
    FH_REQUIRE(!stride.empty() && !dilation.empty(), "stride and dilation may not be empty");
    shape.pop_back();
    shape[first() - 1] = Size(std::array{counts[first() - 1], windows[0].kernel, windows[1].kernel});
    shape.back() = Size(Ints(counts).last(2));
  }

  size_t first() const { return counts.size() - 2; }
  // From [..., windows..., elements...] to [..., elements..., windows...], or back.
  static Value Swapped(const Value& x) { return MoveAxis(x, -2, -4, 2); }

  Windows windows;
  Shape counts;
  Shape shape;
};

}  // namespace

FH_OPERATOR(Im2col,
            ("As torch.nn.functional.unfold: each window of an image becomes a column.",
             Takes(kFloats, kStandard - DTypeSet{DType::kC128} + DTypeSet{DType::kC32}).NotOnOlder(),
             Torch("im2col"), OddConst("out")),
            (In, self, Rank(3, 4)), (IntList, kernelSize), (IntList, dilation), (IntList, padding),
            (IntList, stride), (Out, out, SameDType("self"))) {
  const Columns columns(self, kernelSize, dilation, padding, stride);
  RequireShape(out, columns.shape);
  Store(out, ShapedLike(out, Columns::Swapped(
                                 SlideWindows(self, columns.first(), columns.windows, columns.counts))));
}

FH_OPERATOR(Im2colBackward,
            ("As torch.nn.functional.fold: the gradient of Im2col.", Takes(kFloats).NotOnOlder(),
             Torch("col2im")),
            (In, gradOutput), (IntList, inputSize), (IntList, kernelSize), (IntList, dilation),
            (IntList, padding), (IntList, stride), (Out, out, SameDType("gradOutput"), Rank(3, 4))) {
  const Columns columns(out, kernelSize, dilation, padding, stride);
  FH_REQUIRE(std::ranges::equal(inputSize, Ints(out.shape()).last(2)), "inputSize is {} but out has shape {}",
             inputSize, out.shape());
  RequireShape(gradOutput, columns.shape);
  if (out.empty()) return;
  Shape by_taps = columns.counts;
  for (size_t a = 0; a < 2; ++a) by_taps.insert(columns.first() + a, columns.windows[a].kernel);
  Store(out, SumWindows(Columns::Swapped(Reshape(gradOutput, by_taps)), columns.windows, out.shape()));
}

FH_OPERATOR(UnfoldGrad,
            ("The gradient of torch.Tensor.unfold.", Takes(kFloats).NotOnOlder(), Torch("unfold_backward"),
             OddConst("gradIn")),
            (In, gradOut), (IntList, inputSizes), (Int64, dim), (Int64, size), (Int64, step),
            (Out, gradIn, SameDType("gradOut"))) {
  FH_REQUIRE(std::ranges::equal(inputSizes, gradIn.shape()), "inputSizes is {} but gradIn has shape {}",
             inputSizes, gradIn.shape());
  const Shape whole = gradIn.AtLeast1d().shape();
  const size_t axis = DimOf(gradIn, dim);
  FH_REQUIRE(0 <= size && size <= whole[axis] && step > 0,
             "size is {} and step is {}, but size must be from 0 to {} and step positive", size, step,
             whole[axis]);
  const int64_t count = gradIn.rank() > 0 ? (whole[axis] - size) / step + 1 : 1;
  Shape shape = gradIn.shape();
  if (gradIn.rank() > 0) shape[axis] = count;
  shape.push_back(size);
  RequireShape(gradOut, shape);
  if (gradIn.empty()) return;
  const Value index = OnAxis(Arange(count), axis, whole.size() + 1) * Integer(step) + Arange(size);
  const Value where = TakeAlongAxis(ExpandDims(FlatIndices(whole), -1), axis, index);
  Store(gradIn, Put(Zeros(gradIn.shape(), DType::kF32), where, gradOut, Combiner::kSum));
}

}  // namespace foothill::ops
