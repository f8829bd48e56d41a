#include "plan/build.h"

#include <optional>
#include <utility>

#include "core/integers.h"
#include "core/region.h"
#include "plan/simplify.h"
#include "plan/workspace.h"

namespace foothill {
namespace {

// Walks axes [begin, end) of two views together.
template <class Step>
void Pair(const View& from, const View& to, size_t begin, size_t end, Step& step) {
  step.from = from.origin;
  step.to = to.origin;
  for (size_t a = begin; a < end; ++a)
    step.loops.push_back({to.extent(a), from.axes[a].stride, to.axes[a].stride});
}

// Axes [begin, end) of two views as one loop, if they are evenly spaced in both.
std::optional<Loop> AsOneLoop(const View& from, const View& to, size_t begin, size_t end) {
  Loop loop{1, to.width(), to.width()};
  for (size_t a = end; a-- > begin;) {
    const Loop axis{to.extent(a), from.axes[a].stride, to.axes[a].stride};
    if (axis.count == 1) continue;
    if (loop.count == 1) {
      loop = axis;
    } else if (axis.from_step == loop.count * loop.from_step && axis.to_step == loop.count * loop.to_step) {
      loop.count *= axis.count;
    } else {
      return std::nullopt;
    }
  }
  return loop;
}

void AddPad(Plan& plan, const View& whole, const View& to, Segments segments, Place constant) {
  const size_t last = to.rank() - 1;
  Span read{INT64_MAX, 0};
  for (const Segment& segment : segments) {
    if (segment.source == Segment::Source::kConstant) continue;
    const int64_t final = segment.first + (segment.count - 1) * segment.direction();
    read = {std::min({read.begin, segment.first, final}), std::max({read.end, segment.first + 1, final + 1})};
  }
  if (read.size() <= 0) return AddFill(plan, constant, to);
  for (Segment& segment : segments)
    segment.first = segment.source == Segment::Source::kConstant ? 0 : segment.first - read.begin;

  const View from = whole.Slice(last, read.begin, read.size());
  Pad pad{{},         {},       {},      {from.extent(last), from.axes[last].stride, to.axes[last].stride},
          to.width(), segments, constant};
  Pair(from, to, 0, last, pad);
  Simplify(pad);
  plan.Add(pad);
}

bool KeepsAll(const View& from, const Remapping& remapping) {
  const auto keeps = [](const Segments& segments, const Axis& axis) {
    return segments == Segments{{axis.extent, 0, Segment::Source::kForward}};
  };
  return std::equal(remapping.begin(), remapping.end(), from.axes.end() - remapping.size(), keeps);
}

}  // namespace

View AddTemporary(Plan& plan, DType dtype, const Shape& shape) {
  return View::Dense(Reserve(plan, CheckedMul(Size(shape), Width(dtype), "the workspace size")), dtype,
                     shape);
}

void AddCopy(Plan& plan, const View& from, const View& to) {
  if (to.empty()) return;
  if (from.dtype == to.dtype) {
    Move move;
    Pair(from, to, 0, to.rank(), move);
    move.run = to.width();
    Simplify(move);
    plan.Add(move);
  } else {
    Cast cast{{}, {}, {}, from.dtype, to.dtype};
    Pair(from, to, 0, to.rank(), cast);
    Simplify(cast);
    plan.Add(cast);
  }
}

View WithoutRepeats(View view) {
  for (Axis& axis : view.axes)
    axis.extent = axis.stride == 0 ? std::min<int64_t>(axis.extent, 1) : axis.extent;
  return view;
}

void AddFill(Plan& plan, Place value, const View& to) {
  View constant{value, to.dtype, to.axes};
  for (Axis& axis : constant.axes) axis.stride = 0;
  AddCopy(plan, constant, WithoutRepeats(to));
}

void AddZeros(Plan& plan, const View& to) {
  constexpr std::array<Byte, kMaxWidth> kZeros{};
  AddFill(plan, plan.AddConstant(std::span(kZeros).first(to.width())), to);
}

void AddRemap(Plan& plan, const View& from, const View& to, const Remapping& remapping, Place constant) {
  if (to.empty()) return;
  if (remapping.empty()) return AddCopy(plan, from, to);
  if (remapping.size() == 1 && remapping[0].size() > 1) return AddPad(plan, from, to, remapping[0], constant);

  const size_t axis = to.rank() - remapping.size();
  Remapping rest = remapping;
  rest.erase(0);
  // The segments of the last axis that has several are written in one pass.
  const bool joins = remapping[0].size() > 1 && KeepsAll(from, rest);
  JoinBuilder joined(plan, axis, joins ? remapping[0].size() : 0);
  int64_t position = 0;
  for (const Segment& segment : remapping[0]) {
    const View part = to.Slice(axis, std::exchange(position, position + segment.count), segment.count);
    if (segment.source == Segment::Source::kConstant) {
      AddFill(plan, constant, part);
      continue;
    }
    const View source = from.Slice(axis, segment.first, segment.count, segment.direction());
    if (joins) {
      joined.Add(source, part);
    } else {
      AddRemap(plan, source, part, rest, constant);
    }
  }
  joined.Finish();
}

void AddRuns(Plan& plan, const View& counts, const View& to) {
  const Loop loop{counts.extent(0), counts.axes[0].stride, to.axes[0].stride};
  plan.Add(Runs{counts.origin, to.origin, loop, to.width(), to.extent(0), true});
}

void AddCountCheck(Plan& plan, const View& counts, int64_t total) {
  const Loop loop{counts.extent(0), counts.axes[0].stride, 0};
  plan.Add(Runs{counts.origin, {}, loop, counts.width(), total, false});
}

void AddGather(Plan& plan, const View& from, const View& to, size_t axis, const View& indices,
               IndexedSide side) {
  const bool scatters = side == IndexedSide::kDestination;
  const View& whole = scatters ? from : to;
  if (whole.empty()) return;
  Gather gather{{},
                {},
                {},
                to.width(),
                indices.origin,
                indices.axes[0].stride,
                indices.width(),
                (scatters ? to : from).extent(axis),
                {indices.extent(0), from.axes[axis].stride, to.axes[axis].stride},
                scatters};
  Pair(from, to, 0, axis, gather);
  Pair(from, to, axis + 1, to.rank(), gather);
  Simplify(gather);
  plan.Add(gather);
}

void AddIndexCheck(Plan& plan, const View& indices, int64_t extent) {
  const View any = AddTemporary(plan, DType::kU8, {1}).Slice(0, 0, extent, 0);
  AddGather(plan, any, AddTemporary(plan, DType::kU8, indices.shape()), 0, indices, IndexedSide::kSource);
}

void AddMatmul(Plan& plan, Matmul matmul) {
  auto [a, b, c] = std::tie(matmul.views[0], matmul.views[1], matmul.views[2]);
  if (c.empty()) return;
  if (a.empty() || b.empty()) return AddZeros(plan, c);
  if (matmul.views.size() > 3 || matmul.quantization.packing != Packing::kNone)
    return plan.Add(std::move(matmul));
  // The kernels are made for few rows, and not for few columns.
  if (c.axes.back().extent == 1 && c.extent(c.rank() - 2) > 1) {
    std::swap(a, b);
    for (View* view : {&a, &b, &c}) *view = view->WithAxisLast(view->rank() - 2);
  }
  // A batch that shares its b is one taller matrix.
  while (c.rank() > 2) {
    const size_t batch = c.rank() - 3;
    const std::optional<Loop> rows = AsOneLoop(a, c, batch, batch + 2);
    if (!rows || (b.extent(batch) > 1 && b.axes[batch].stride != 0)) break;
    for (View* view : {&a, &b, &c}) view->axes.erase(batch);
    a.axes[batch] = {rows->count, rows->from_step};
    c.axes[batch] = {rows->count, rows->to_step};
  }
  plan.Add(std::move(matmul));
}

View AddFlattened(Plan& plan, const View& view) {
  if (const std::optional<View> flat = view.Flatten()) return *flat;
  View copy = AddTemporary(plan, view.dtype, {view.size()});
  AddCopy(plan, view, copy.Unflatten(view.shape()));
  return copy;
}

JoinBuilder::JoinBuilder(Plan& plan, size_t axis, size_t expected_parts) : plan_(plan), axis_(axis) {
  join_.strips.reserve(expected_parts);
}

bool JoinBuilder::Add(const View& from, const View& to) {
  if (to.empty()) return false;
  const int64_t width = to.width();
  const std::optional<Loop> row = AsOneLoop(from, to, axis_, to.rank());
  Move around;
  Pair(from, to, 0, axis_, around);
  DropUnitLoops(around.loops);
  MergeLoops(around.loops);
  const Loop rows = around.loops.empty() ? Loop{1, width, width} : around.loops.back();
  if (!around.loops.empty()) around.loops.pop_back();
  if (from.dtype != to.dtype || !row || row->from_step != width || row->to_step != width ||
      (!join_.strips.empty() && around.loops != join_.outer)) {
    AddCopy(plan_, from, to);
    return false;
  }
  const int64_t column = join_.strips.empty() ? 0 : join_.row_bytes();
  join_.outer = around.loops;
  join_.rows = rows.count;
  join_.strips.push_back({from.origin, to.origin, rows.from_step, rows.to_step, column, row->count * width});
  return true;
}

void JoinBuilder::Finish() {
  if (join_.strips.empty()) return;
  plan_.Add(std::move(join_));
}

}  // namespace foothill
