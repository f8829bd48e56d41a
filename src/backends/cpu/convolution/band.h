// A convolution is a matmul whose b needs no copy of each window. A part of the image is laid out flat, so
// that what one tap sees in all the windows is one run of floats. The runs of neighbouring taps overlap, and
// where a row ends they have a few positions that belong to no window.
#pragma once

#include <vector>

#include "backends/cpu/array.h"
#include "backends/cpu/kernels/arithmetic.h"
#include "backends/cpu/scratch.h"

namespace foothill::cpu {

// Samples are the first axis of pixels, and their windows have one element.
inline constexpr size_t kMostPixelAxes = 4;
using Box = FixedVector<Span, kMostPixelAxes>;

// sums[g, f, o] = the sum over c and k of weights[g, f, c, k] * image[g, c, o * stride + k * dilation -
// before]
struct Correlation {
  Array image;    // [groups, channels, pixels...]
  Array weights;  // [groups, filters, channels, kernel...]
  Array sums;     // [groups, filters, pixels...]
  FixedVector<Window, kMostPixelAxes> windows;
  Rounding rounding;

  int64_t groups() const { return weights.extent(0); }
  int64_t filters() const { return weights.extent(1); }
  int64_t channels() const { return weights.extent(2); }
  int64_t taps() const { return Size(Ints(weights.view.shape()).subspan(3)); }
  int64_t cost() const { return Amount(Size(std::array{sums.view.size(), channels(), taps() + 16}), 1) / 2; }
};

// Each fills in what it is named for. The bias is [groups, filters], or null.
void FindSums(const Correlation& correlation, const Array* bias);
void FindWeights(const Correlation& correlation);

// Cuts the pixels of the sums into boxes of about so many.
class Boxes {
 public:
  Boxes(const Correlation& correlation, int64_t pixels);

  int64_t count() const { return count_; }
  int64_t pixels() const { return Size(size_); }
  Box operator[](int64_t number) const;

 private:
  Shape whole_;
  Shape size_;
  int64_t count_ = 1;
};

// The flat layout for one box of windows.
class Band {
 public:
  enum class Form : uint8_t {
    kLeast,  // It may leave out taps that see only zeros.
    kAllTaps,
    kNoGaps,  // All taps, and every position is a window's.
  };
  Band(const Correlation& correlation, const Box& box, Form form);

  int64_t length() const { return length_; }  // Up to the last window.
  int64_t floats_per_channel() const { return channel_stride_; }
  int64_t floats_to_stage() const { return std::max(channel_stride_, Size(covered_)); }  // For each channel.
  int64_t taps() const { return std::ssize(lines_); }
  // Between the rows that Windows gives.
  int64_t stride() const { return RoundUp(length_, kWidestVector) | kWidestVector; }

  // Those of the taps that it has.
  Array weights() const;
  Array sums() const;
  // The windows' positions in flat rows, one for each filter of each group.
  Array Windows(float* rows, int64_t groups, int64_t filters) const;

  // Lays some channels of some groups out, one after another.
  const float* Stage(Span groups, Span channels, Scratch& scratch, Scratch& spare) const;
  // Where the run of each tap starts, in so many channels.
  void FindLines(int64_t channels, std::vector<int64_t>& lines) const;

 private:
  // Taps that lie a whole number of strides apart share a run. The others have a phase of their own.
  struct Along {
    Window window;  // Of the taps that are left.
    int64_t first_tap;
    Span windows;
    int64_t phases;
    int64_t length;  // Of each phase.
    int64_t stride;  // These two count floats.
    int64_t phase_stride;
  };

  void FindRows();

  const Correlation& correlation_;
  FixedVector<Along, kMostPixelAxes> axes_;
  std::vector<int64_t> lines_ = {0};  // Of the first channel.
  // The box of the image that the phases cover is copied first. They are then made of its rows.
  Shape covered_;
  std::vector<int64_t> rows_ = {0};
  Axis row_{1, 1};
  int64_t length_ = 1;
  int64_t channel_stride_;
};

inline Span PartOf(int64_t whole, int64_t each, int64_t number) {
  return {number * each, std::min((number + 1) * each, whole)};
}

}  // namespace foothill::cpu
