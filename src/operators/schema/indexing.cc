#include "operators/schema/indexing.h"

#include <numeric>

#include "core/region.h"

namespace foothill::ops {
namespace {

Expr Int64Of(Call& call, int64_t number) { return IntegerOf(call, number, DType::kI64); }

// Dense, with its axes in the same order in memory.
View TemporaryLike(Plan& plan, View view, DType dtype) {
  std::vector<size_t> order(view.rank());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t a) { return std::abs(view.axes[a].stride); });
  view.origin = AddTemporary(plan, dtype, {view.size()}).origin;
  view.dtype = dtype;
  int64_t stride = view.empty() ? 0 : view.width();
  for (const size_t a : order) {
    view.axes[a].stride = view.extent(a) > 1 ? stride : 0;
    stride *= view.extent(a);
  }
  return view;
}

// For each key, how many distinct ones are less.
Expr RanksOf(const Expr& keys) {
  Call& call = *keys.call;
  const Tensor given = Kept(keys);
  const int64_t count = given.size();
  const auto [sorted, order] = AddSorted(call.plan(), *given.Flatten(), false);
  const Tensor ranks = Temporary(call, DType::kI64, {count});
  AddZeros(call.plan(), ranks);
  const Expr rises = Expr(call, sorted.Slice(0, 1, count - 1)) > Expr(call, sorted.Slice(0, 0, count - 1));
  ElementsAt(ranks, {call, order.Slice(0, 1, count - 1)}).Write({call, CountsSoFar(rises)});
  return {call, ranks.Unflatten(given.shape())};
}

}  // namespace

Indexed::Indexed(Call& call, const View& rest, const Axes& picked, std::span<const Expr> indices)
    : call_(call), picked_(picked), table_(call.builder().Table(rest, picked)) {
  for (const Expr& index : indices) indices_.push_back(As(index, DType::kI64).value);
  offset_ = call.builder().Locate(table_, indices_);
}

Expr Indexed::Read() const {
  return {call_, call_.builder().Fetch(table_, offset_), call_.builder().dtype(table_)};
}

void Indexed::Write(const Expr& value, Combiner combiner) const {
  Builder& builder = call_.builder();
  const DType dtype = builder.dtype(table_);
  const bool rounds = (combiner == Combiner::kSum || combiner == Combiner::kProduct) &&
                      (dtype == DType::kF16 || dtype == DType::kBF16);
  if (!rounds) return builder.Scatter(combiner, table_, offset_, As(value, dtype).value);
  if (builder.form(offset_).empty()) return;
  const Indexed totals = Scratch(DType::kF32);
  const Expr start = Widened(Read());
  builder.Scatter(Combiner::kReplace, totals.table_, totals.offset_, start.value);
  builder.Scatter(combiner, totals.table_, totals.offset_, builder.Convert(value.value, start.dtype));
  builder.Scatter(Combiner::kReplace, table_, offset_, As(totals.Read(), dtype).value);
}

void Indexed::WriteWhere(const Expr& condition, const Expr& value) const {
  const Builder::Value converted = As(value, call_.builder().dtype(table_)).value;
  call_.builder().Scatter(Combiner::kReplace, table_, offset_, converted, As(condition, DType::kBool).value,
                          true);
}

Indexed Indexed::Scratch(DType dtype) const {
  constexpr int64_t kMostWaste = 16;
  Builder& builder = call_.builder();
  View rest = builder.form(table_);
  const size_t rank = rest.rank();
  View whole = rest;
  for (const Axis& axis : picked_) whole.axes.push_back(axis);
  std::vector<Expr> indices;
  for (const Builder::Value index : indices_) indices.emplace_back(call_, index, DType::kI64);
  if (whole.size() / kMostWaste <= builder.form(offset_).size()) {
    View table = TemporaryLike(call_.plan(), whole, dtype);
    Axes picked;
    for (; table.rank() > rank; table.axes.erase(rank)) picked.push_back(table.axes[rank]);
    return {call_, table, picked, indices};
  }

  // Few of the elements are picked. They are told apart by their offsets, and numbered in that order.
  Axes picked = picked_;
  for (size_t a = 0; a < rank; ++a) {
    const auto varies = [&](const Expr& index) {
      const View& form = index.form();
      return form.rank() >= rank - a && form.extent(form.rank() - (rank - a)) > 1;
    };
    if (rest.extent(a) == 1 || std::ranges::none_of(indices, varies)) continue;
    picked.push_back(rest.axes[a]);
    indices.push_back(PositionOn(call_, a, rank, rest.extent(a)));
    rest = rest.Slice(a, 0, 1);
  }
  const Indexed located(call_, {rest.origin, rest.dtype, {}}, picked, indices);
  const Expr numbers = RanksOf({call_, located.offset_, DType::kI64});
  Shape shape = rest.shape();
  shape.insert(0, numbers.form().size());
  View table = AddTemporary(call_.plan(), dtype, shape);
  const Axis numbered = table.axes[0];
  table.axes.erase(0);
  return {call_, table, {numbered}, {{numbers}}};
}

Expr Wrapped(const Expr& index, int64_t extent) {
  const Expr given = As(index, DType::kI64);
  const Expr raised = given + Int64Of(*index.call, extent);
  return Where(0 > given, Where(0 > raised, given, raised), given);
}

Indexed ElementsInOrder(const View& view, const Tensor& index) {
  if (const std::optional<View> flat = view.Flatten()) return ElementsAt(*flat, index);
  Call& call = *index.call;
  const Tensor positions = Kept(Wrapped(index, view.size()));
  AddIndexCheck(call.plan(), *positions.Flatten(), view.size());
  call.builder().NextRound();
  // Each position becomes one in the span of memory that the view lies in.
  const Span span = Bounds(RegionOf(view));
  Expr left = Maximum(positions, 0);
  Expr place = Int64Of(call, (view.origin.offset - span.begin) / view.width());
  for (size_t a = view.rank(); a-- > 0;) {
    const Expr extent = Int64Of(call, view.extent(a));
    place = place + Fmod(left, extent) * Int64Of(call, view.axes[a].stride / view.width());
    left = WholeQuotient(left, extent);
  }
  const Tensor places = Kept(place);
  call.builder().NextRound();
  return ElementsAt(View::Dense({view.origin.slot, span.begin}, view.dtype, {span.size() / view.width()}),
                    places);
}

}  // namespace foothill::ops
