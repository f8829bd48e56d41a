#include "graph/windows.h"

#include "graph/creation.h"
#include "graph/elementwise.h"
#include "graph/indexing.h"
#include "graph/node.h"
#include "graph/views.h"

namespace foothill::graph {
namespace {

Shape PaddedForWindows(Shape image, size_t a, const Windows& windows, const Shape& counts) {
  for (const Window& window : windows) {
    image[a] = std::max(window.before + image[a], (counts[a] - 1) * window.stride + window.reach());
    ++a;
  }
  return image;
}

Value Unpadded(Value padded, const Shape& image, size_t first, const Windows& windows) {
  for (size_t i = 0; i < windows.size(); ++i)
    padded = Slice(padded, first + i, windows[i].before, image[first + i]);
  return padded;
}

Value Unfolded(Value x, size_t first, const Windows& windows, const Shape& counts) {
  for (size_t i = 0; i < windows.size(); ++i)
    x = Unfold(x, first + i, counts[first + i], windows[i].stride, windows[i].kernel, windows[i].dilation);
  return x;
}

}  // namespace

Value SlideWindows(const Value& x, size_t first, const Windows& windows, const Shape& counts,
                   double padding) {
  const Shape shape = PaddedForWindows(x.shape(), first, windows, counts);
  if (shape == x.shape()) return Unfolded(x, first, windows, counts);
  if (windows.size() == 1) {
    const int64_t before = windows[0].before;
    return Unfolded(Pad(x, first, before, shape[first] - before - x.extent(first), padding), first, windows,
                    counts);
  }
  const Value inside = Unpadded(FlatIndices(shape), x.shape(), first, windows);
  return Unfolded(Put(Full(shape, padding, x.dtype), inside, x), first, windows, counts);
}

Value SumWindows(const Value& elements, const Windows& windows, const Shape& image) {
  const size_t first = image.size() - windows.size();
  const Shape counts = elements.shape();
  const Shape padded = PaddedForWindows(image, first, windows, counts);
  const Value zeros = Zeros(padded, DType::kF32);
  if (zeros.empty()) return Zeros(image, DType::kF32);
  const Value where = Unfolded(FlatIndices(padded), first, windows, counts);
  if (std::ranges::all_of(windows, [](const Window& window) { return window.reach() <= window.stride; }))
    return Unpadded(Put(zeros, where, elements), image, first, windows);
  // The index is only of what lies within a plane, so that threads can share the planes out.
  Value within = where;
  for (size_t a = 0; a < first; ++a) within = Slice(within, a, 0, 1);
  const Value planes = ExpandDims(Flatten(FlatIndices(padded), first), -1, 2 * windows.size() - 1);
  // The longer of the two goes innermost: a row of windows, or one of their elements.
  const bool is_by_taps = counts[image.size() - 1] > counts.back();
  const auto in_order = [&](const Value& x) {
    return is_by_taps ? MoveAxis(x, image.size(), first, windows.size()) : x;
  };
  const Value sums =
      Put(zeros, TakeAlongAxis(planes, first, in_order(within)), in_order(elements), Combiner::kSum);
  return Unpadded(sums, image, first, windows);
}

Value Convolve(const ConvolutionInputs& inputs, const Convolution::Options& options, const Shape& shape,
               DType dtype) {
  const auto& [image, weight, features, bias] = inputs;
  const auto is_empty = [](const Value& x) { return x && x.empty(); };
  if (Size(shape) == 0 || is_empty(image) || is_empty(features)) return Zeros(shape, dtype);
  const auto rounded = [](const Value& x) { return x ? Rounded(x) : x; };
  return ResultsOf(Convolution{{}, options},
                   {rounded(image), rounded(weight), rounded(features), rounded(bias)},
                   {{Shaped(dtype, shape)}})[0];
}

}  // namespace foothill::graph
