#include "backends/cpu/convolution/band.h"

#include <numeric>

namespace foothill::cpu {
namespace {

// The taps that meet the image in some window, or one if none does.
Span TapsInside(const Window& window, Span windows, int64_t extent) {
  const int64_t first =
      CeilDiv(std::max<int64_t>(window.before - (windows.end - 1) * window.stride, 0), window.dilation);
  const int64_t end =
      CeilDiv(std::max<int64_t>(extent + window.before - windows.begin * window.stride, 0), window.dilation);
  return first < std::min(end, window.kernel) ? Span{first, std::min(end, window.kernel)} : Span{0, 1};
}

// Each offset becomes so many, which lie at offset_of(i) from it.
template <class OffsetOf>
void AddInnerLoop(std::vector<int64_t>& offsets, int64_t count, OffsetOf offset_of) {
  if (count == 1) return;
  const std::vector<int64_t> outer = std::exchange(offsets, {});
  offsets.reserve(outer.size() * count);
  for (const int64_t offset : outer) {
    for (int64_t i = 0; i < count; ++i) offsets.push_back(offset + offset_of(i));
  }
}

}  // namespace

Boxes::Boxes(const Correlation& correlation, int64_t pixels) {
  for (size_t a = 0; a < correlation.windows.size(); ++a) whole_.push_back(correlation.sums.extent(2 + a));
  size_ = whole_;
  for (size_t a = whole_.size(); a-- > 0; pixels /= size_[a]) {
    // The image under a box is copied. Long strides must not make that large, nor far taps make it dear.
    const Window& window = correlation.windows[a];
    const int64_t most = std::min(pixels, pixels * (window.kernel + 3) / window.stride);
    size_[a] =
        EqualPart(whole_[a], std::max(most, (window.kernel > 1 ? window.dilation : 1) / window.stride));
    count_ *= CeilDiv(whole_[a], size_[a]);
  }
}

Box Boxes::operator[](int64_t number) const {
  Box box;
  for (size_t a = whole_.size(); a-- > 0; number /= CeilDiv(whole_[a], size_[a]))
    box.insert(0, PartOf(whole_[a], size_[a], number % CeilDiv(whole_[a], size_[a])));
  return box;
}

Band::Band(const Correlation& correlation, const Box& box, Form form) : correlation_(correlation) {
  constexpr int64_t kProductsPerCopy = 4;
  bool has_gaps = false;  // Whether rows along this axis are followed by others.
  for (size_t a = 0; a<box.size(); has_gaps |= box[a++].size()> 1) {
    Window window = correlation.windows[a];
    Span taps = TapsInside(window, box[a], correlation.image.extent(2 + a));
    if (form != Form::kLeast || 2 * taps.size() > window.kernel) taps = {0, window.kernel};
    window.kernel = taps.size();
    window.before -= taps.begin * window.dilation;
    const int64_t count = box[a].size();
    const int64_t phases = std::min(window.kernel, window.stride / std::gcd(window.stride, window.dilation));
    const int64_t overhang = (window.kernel - 1) / phases * phases * window.dilation / window.stride;
    // Or else each tap has a phase, which takes more copies and leaves no gaps.
    const bool shares =
        form != Form::kNoGaps &&
        static_cast<double>(has_gaps ? overhang : 0) * correlation.filters() * window.kernel <=
            kProductsPerCopy * static_cast<double>(window.kernel * count - phases * (count + overhang));
    axes_.push_back(
        {window, taps.begin, box[a], shares ? phases : window.kernel, count + (shares ? overhang : 0)});
  }
  int64_t floats = 1;
  for (size_t a = axes_.size(); a-- > 0;) {
    axes_[a].stride = std::exchange(floats, CheckedMul(floats, axes_[a].length, "a convolution's memory"));
    length_ += (box[a].size() - 1) * axes_[a].stride;
  }
  for (size_t a = axes_.size(); a-- > 0;)
    axes_[a].phase_stride =
        std::exchange(floats, CheckedMul(floats, axes_[a].phases, "a convolution's memory"));
  channel_stride_ = floats;

  for (const Along& along : axes_) {
    const Window& window = along.window;
    covered_.push_back((along.phases - 1) * window.dilation + (along.length - 1) * window.stride + 1);
    AddInnerLoop(lines_, window.kernel, [&](int64_t k) {
      return k % along.phases * along.phase_stride +
             (k - k % along.phases) * window.dilation / window.stride * along.stride;
    });
  }
  FindRows();
}

// There are none if the copy of the image will do as it is.
void Band::FindRows() {
  if (std::ranges::equal(axes_, covered_, [](const Along& along, int64_t extent) {
        return along.phases == 1 && along.length == extent;
      }))
    return rows_.clear();
  FH_CHECK(Size(covered_) < kMaxBytes, ACL_ERROR_RT_MEMORY_ALLOCATION,
           "there is no memory for windows that cover {}", covered_);
  const Axes dense = View::Dense({}, DType::kU8, covered_).axes;
  for (size_t a = 0; a < axes_.size(); ++a)
    AddInnerLoop(rows_, axes_[a].phases,
                 [&](int64_t i) { return i * axes_[a].window.dilation * dense[a].stride; });
  for (size_t a = 0; a < axes_.size(); ++a) {
    if (axes_[a].length == 1) continue;
    AddInnerLoop(rows_, row_.extent, [&](int64_t i) { return i * row_.stride; });
    row_ = {axes_[a].length, axes_[a].window.stride * dense[a].stride};
  }
}

Array Band::weights() const {
  Array weights = correlation_.weights;
  for (size_t a = 0; a < axes_.size(); ++a)
    weights = weights.Slice(3 + a, axes_[a].first_tap, axes_[a].window.kernel);
  return weights;
}

Array Band::sums() const {
  Array sums = correlation_.sums;
  for (size_t a = 0; a < axes_.size(); ++a) sums = sums.Part(2 + a, axes_[a].windows);
  return sums;
}

Array Band::Windows(float* rows, int64_t groups, int64_t filters) const {
  Array windows = Array::Dense(rows, DType::kF32, {groups, filters, stride()});
  windows.view.axes.pop_back();
  for (const Along& along : axes_)
    windows.view.axes.push_back({along.windows.size(), along.stride * int64_t{sizeof(float)}});
  return windows;
}

const float* Band::Stage(Span groups, Span channels, Scratch& scratch, Scratch& spare) const {
  const int64_t planes = groups.size() * channels.size();
  const int64_t count = CheckedMul(planes, Size(covered_), "a convolution's memory");
  float* const floats = spare.Floats(count + 2 * kWidestVector);
  Array source = correlation_.image.Part(0, groups).Part(1, channels);
  Array inside = Array::Dense(floats, DType::kF32, covered_);
  inside.view.axes.insert(0, {planes, Size(covered_) * int64_t{sizeof(float)}});
  inside.view.SplitAxis(0, groups.size(), channels.size());
  for (size_t a = 0; a < axes_.size(); ++a) {
    const int64_t first = axes_[a].windows.begin * axes_[a].window.stride - axes_[a].window.before;
    const int64_t begin = std::clamp<int64_t>(-first, 0, covered_[a]);
    inside = inside.Part(2 + a, {begin, std::clamp(source.extent(2 + a) - first, begin, covered_[a])});
    source = source.Slice(2 + a, begin + first, inside.extent(2 + a));
  }
  const int64_t first_zero = inside.view.size() < count ? 0 : count;
  std::memset(floats + first_zero, 0, (count + 2 * kWidestVector - first_zero) * sizeof(float));
  CopyArray(source, inside);
  if (IsFinerThan(source.view.dtype, correlation_.rounding))
    RoundFloats(floats, floats, count, correlation_.rounding);
  if (rows_.empty()) return floats;

  float* const staged = scratch.Floats(planes * channel_stride_ + kWidestVector);
  GatherLines(floats, {planes, Size(covered_)}, rows_, row_.extent, row_.stride, staged);
  std::fill_n(staged + planes * channel_stride_, kWidestVector, 0.0F);
  return staged;
}

void Band::FindLines(int64_t channels, std::vector<int64_t>& lines) const {
  lines.clear();
  for (int64_t c = 0; c < channels; ++c) {
    for (const int64_t line : lines_) lines.push_back(c * channel_stride_ + line);
  }
}

}  // namespace foothill::cpu
