#pragma once

#include "plan/arrays.h"
#include "plan/matmul.h"

namespace foothill {

// Windows that slide along one axis.
struct Window {
  int64_t reach() const { return (kernel - 1) * dilation + 1; }
  // How many fit. With `rounds_up` the last may hang over the end, as long as it starts before the padding.
  int64_t CountIn(int64_t extent, bool rounds_up = false) const;

  int64_t kernel = 1;
  int64_t stride = 1;
  int64_t dilation = 1;
  int64_t before = 0;  // Padding.
  int64_t after = 0;
};
using Windows = FixedVector<Window, 3>;

// Windows slide over an image, and each of them gives one pixel of the features. Both are [samples, channels,
// pixels...], and the weight is [filters, channels of a group, kernel...]. The step gives one of those three
// from the other two: so it is also either gradient, and a transposed convolution. The sums are float32.
struct Convolution : Arrays {
  static constexpr const char* kName = "convolution";
  Work work() const;
  bool CanFail() const { return false; }
  std::string Details() const;

  // The views. Of the first three, the one that is wanted is left out.
  enum Role : uint8_t {
    kImage,
    kWeight,
    kFeatures,
    kBias,  // Optional. It has an element for each channel of the result.
    kResult
  };

  struct Options {
    Windows windows;  // Whatever lies outside the image is zero.
    int64_t groups = 1;
    Rounding rounding = Rounding::kExact;
  };

  Role wanted() const { return !Has(kImage) ? kImage : !Has(kWeight) ? kWeight : kFeatures; }
  const View& operator[](Role role) const { return views[Has(role) ? role : kResult]; }

  Options options;
};

}  // namespace foothill
