// Each kind of convolution, as correlations.
#include <numeric>

#include "backends/cpu/convolution/band.h"
#include "backends/cpu/steps.h"

namespace foothill::cpu {
namespace {

Correlation CorrelationOf(const Convolution& step, Addresses addresses) {
  const int64_t groups = step.options.groups;
  const auto by_groups = [&](Convolution::Role role, size_t axis) {
    Array array = Array::At(step[role], addresses).Swapped(0, axis);
    array.view.SplitAxis(0, groups, array.extent(0) / groups);
    return array;
  };
  Correlation c{by_groups(Convolution::kImage, 1),
                by_groups(Convolution::kWeight, 0),
                by_groups(Convolution::kFeatures, 1),
                {Window()},
                step.options.rounding};
  c.weights.view.InsertAxis(3);
  for (const Window& window : step.options.windows) c.windows.push_back(window);
  return c;
}

// The pixels of the image that lie whole strides apart get their sums from the same few taps. For those it is
// a correlation of the features with these taps, read backwards.
void FindImage(Correlation forward, const Array* bias) {
  Shape classes;
  bool has_gaps = false;
  for (size_t a = 0; a < forward.windows.size(); ++a) {
    Window& window = forward.windows[a];
    // Any stride suits a single window. With this one, no product is with the padding.
    if (forward.sums.extent(2 + a) == 1) window.stride = window.kernel * window.dilation;
    classes.push_back(std::min(window.kernel, window.stride / std::gcd(window.stride, window.dilation)));
    has_gaps |= classes.back() < window.stride;
  }
  if (has_gaps && bias == nullptr) ClearArray(forward.image);
  if (has_gaps && bias != nullptr)
    CopyArray({bias->base, bias->view.WithUnitAxes(2, classes.size())}, forward.image);

  for (int64_t number = 0; number < Size(classes); ++number) {
    Correlation back{forward.sums, forward.weights.Swapped(1, 2), forward.image, {}, forward.rounding};
    for (int64_t a = 0, rest = number; a < std::ssize(classes); rest /= classes[a++]) {
      const Window& window = forward.windows[a];
      const int64_t first_tap = rest % classes[a];
      const int64_t taps = CeilDiv(window.kernel - first_tap, classes[a]);
      const int64_t apart = std::max<int64_t>(classes[a] * window.dilation / window.stride, 1);
      // Where that tap lies in the first window, and the first pixel of its class.
      const int64_t start = first_tap * window.dilation - window.before;
      const int64_t first = (start % window.stride + window.stride) % window.stride;
      const int64_t count = CeilDiv(std::max<int64_t>(forward.image.extent(2 + a) - first, 0), window.stride);
      back.weights = back.weights.Slice(3 + a, first_tap + (taps - 1) * classes[a], taps, -classes[a]);
      back.sums = back.sums.Slice(2 + a, first, count, window.stride);
      back.windows.push_back({taps, 1, apart, (taps - 1) * apart + (start - first) / window.stride});
    }
    if (!back.sums.view.empty()) FindSums(back, bias);
  }
}

}  // namespace

const char* RunStep(const Convolution& step, Addresses addresses, Stores /*stores*/) {
  const Correlation correlation = CorrelationOf(step, addresses);
  Array bias{};
  if (step.Has(Convolution::kBias)) {
    bias = Array::At(step[Convolution::kBias], addresses);
    bias.view.SplitAxis(0, correlation.groups(), bias.extent(0) / correlation.groups());
  }
  const Array* const given = step.Has(Convolution::kBias) ? &bias : nullptr;
  if (step.wanted() == Convolution::kFeatures) FindSums(correlation, given);
  if (step.wanted() == Convolution::kImage) FindImage(correlation, given);
  if (step.wanted() == Convolution::kWeight) FindWeights(correlation);
  return "convolution";
}

}  // namespace foothill::cpu
