// What the pools of maxima and of means share.
#pragma once

#include "operators/schema/windows.h"

namespace foothill::ops {

inline double Real(int64_t value) { return static_cast<double>(value); }

// No strides mean the kernel's size.
Windows PoolWindows(size_t axes, Ints kernel, Ints strides, Ints padding, Ints dilation = {});

// `pooled` has an element for each window of x. This gives it with more axes, for their elements.
Tensor RequirePooled(const Tensor& x, const Windows& windows, bool rounds_up, const Tensor& pooled);

// Where each window starts, along one axis of `pooled`.
Expr Starts(const Tensor& pooled, size_t axis, const Window& window);

}  // namespace foothill::ops
