#include "graph/strides.h"

#include <algorithm>

#include "core/error.h"

namespace foothill::graph {
namespace {

// Neighbouring axes of a view that are evenly spaced as one.
struct MergedAxis {
  int64_t extent;
  int64_t stride;
  int64_t dense_stride;
  int64_t least = 0;  // These two bound the indices that a part takes along it.
  int64_t most = 0;
};

// The innermost comes first.
FixedVector<MergedAxis, kMaxAxes> MergeAxes(const View& view) {
  FixedVector<MergedAxis, kMaxAxes> merged;
  int64_t dense_stride = view.width();
  for (size_t a = view.rank(); a-- > 0; dense_stride *= view.extent(a)) {
    const auto [extent, stride] = view.axes[a];
    if (extent == 1) continue;
    if (!merged.empty() && stride == merged.back().stride * merged.back().extent) {
      merged.back().extent *= extent;
    } else {
      merged.push_back({extent, stride, dense_stride});
    }
  }
  return merged;
}

}  // namespace

View LayoutOf(const Node& node) {
  View view = node.view;
  if (node.is<node::Iota>()) view.dtype = DType::kU8;
  if (view.empty()) {
    // Its other extents may be too large to multiply.
    for (Axis& axis : view.axes) axis.stride = 0;
    return view;
  }
  FH_REQUIRE(view.size() <= kMaxBytes / view.width(),
             "a value has shape {}, which is over the limit of 2^60 bytes", view.shape());
  return node.group() == Node::Group::kStrided ? view : View::Dense({}, view.dtype, view.shape());
}

View PartAt(const Node& iota, DType dtype) {
  View part = iota.view;
  part.dtype = dtype;
  part.origin.offset *= part.width();
  for (Axis& axis : part.axes) axis.stride *= part.width();
  return part;
}

std::optional<View> Rebase(View part, const View& whole) {
  const int64_t offset = part.empty() ? 0 : part.origin.offset;
  part.origin = whole.origin + offset;
  if (part.empty() || whole.contiguous()) return part;
  if (part.dtype != whole.dtype) return std::nullopt;

  auto merged = MergeAxes(whole);
  part.origin = whole.origin;
  for (MergedAxis& along : merged) {
    along.least = along.most = offset / along.dense_stride % along.extent;
    part.origin.offset += along.least * along.stride;
  }
  // Each axis of the part must stay within one merged axis, with no carry into the next.
  for (Axis& axis : part.axes) {
    if (axis.extent == 1) axis.stride = 0;
    if (axis.stride == 0) continue;
    MergedAxis* along = &merged.back();
    while (along->dense_stride > std::abs(axis.stride)) --along;
    const int64_t step = axis.stride / along->dense_stride;
    (step > 0 ? along->most : along->least) += step * (axis.extent - 1);
    if (axis.stride % along->dense_stride != 0 || along->least < 0 || along->most >= along->extent)
      return std::nullopt;
    axis.stride = step * along->stride;
  }
  return part;
}

std::optional<View> Invert(View part, const View& base, View to) {
  if (part.empty() || part.size() * part.width() != base.size() * base.width()) return std::nullopt;
  if (part.contiguous() && to.contiguous()) return View::Dense(to.origin, base.dtype, base.shape());
  if (part.width() < base.width() || part.rank() == kMaxAxes) return std::nullopt;
  // A wider element, such as a complex number, is one more axis.
  for (View* view : {&part, &to}) {
    view->axes.push_back({view->width() / base.width(), base.width()});
    view->dtype = base.dtype;
  }
  // Both take the order that the axes have in the base.
  for (size_t a = 0; a < part.rank(); ++a) {
    if (part.axes[a].stride < 0) {
      for (View* view : {&part, &to}) *view = view->Slice(a, view->extent(a) - 1, view->extent(a), -1);
    }
    for (size_t b = a; b > 0 && part.axes[b - 1].stride < part.axes[b].stride; --b) {
      for (View* view : {&part, &to}) std::swap(view->axes[b - 1], view->axes[b]);
    }
  }
  if (!part.contiguous()) return std::nullopt;
  return Rebase(View::Dense({}, base.dtype, base.shape()), to);
}

void BroadcastWith(const View& other, View& view) {
  if (view.axes.empty()) return void(view.axes = other.axes);
  if (view.axes == other.axes) return;
  const size_t shared = std::min(view.rank(), other.rank());
  const auto broadcast = [](const Axis& a, const Axis& b) {
    return a.extent == b.extent || a.extent == 1 || b.extent == 1;
  };
  FH_REQUIRE(std::equal(view.axes.end() - shared, view.axes.end(), other.axes.end() - shared, broadcast),
             "the shapes {} and {} do not broadcast together", view.shape(), other.shape());
  while (view.rank() < other.rank()) view.InsertAxis(0);
  Axis* axis = view.axes.end() - other.rank();
  for (const Axis& given : other.axes) {
    if (given.extent != 1) axis->extent = given.extent;
    ++axis;
  }
}

bool NameSameElements(const View& a, const View& b) {
  const auto same = [](const Axis& x, const Axis& y) {
    return x.extent == y.extent && (x.extent == 1 || x.stride == y.stride);
  };
  return a.origin == b.origin && a.dtype == b.dtype && std::ranges::equal(a.axes, b.axes, same);
}

}  // namespace foothill::graph
