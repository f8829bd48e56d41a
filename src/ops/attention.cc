#include "ops/attention.h"

#include "core/integers.h"

namespace foothill::ops {
namespace {

constexpr size_t kQueries = 3;  // The axes, once the heads are in groups.
constexpr size_t kKeys = 4;

// The heads that share a key head lie along an axis of their own.
View InGroups(View view, int64_t groups) {
  view.SplitAxis(1, groups, view.extent(1) / groups);
  return view;
}

View SharedByGroup(View view, int64_t group) {
  view.InsertAxis(2, group);
  return view;
}

void Attend(Call& call, const Attention& all, Span queries, View scores) {
  const int64_t groups = all.key.extent(1);
  const int64_t group = all.query.extent(1) / groups;
  const int64_t begin = std::clamp<int64_t>(queries.begin + all.first, 0, all.key.extent(2));
  const Span keys{begin, std::clamp(queries.end + all.last, begin, all.key.extent(2))};
  const auto rows = [&](const View& view) {
    return InGroups(view.Slice(2, queries.begin, queries.size()), groups);
  };
  const auto block = [&](const View& view) {
    return Expr(call, rows(view).Slice(kKeys, keys.begin, keys.size()));
  };
  const auto shared = [&](const View& view) {
    return SharedByGroup(view.Slice(2, keys.begin, keys.size()), group);
  };

  scores = View::Dense(scores.origin, scores.dtype,
                       {all.query.extent(0), groups, group, queries.size(), keys.size()});
  AddProduct(call.plan(), rows(all.query), shared(all.key).WithAxisLast(kQueries), scores);
  const Expr products(call, scores);
  Expr x = all.shift ? MultiplyAdd(products, all.scale, block(*all.shift)) : products * all.scale;
  if (all.mask) x = Where(block(*all.mask), -kInfinity, x);
  const auto hide = [&](int64_t limit, bool later) {
    const Shape shape = {queries.size(), keys.size()};
    const Expr ahead = Coordinate(call, shape, 1) - Coordinate(call, shape, 0);
    const auto edge = static_cast<double>(limit + queries.begin - keys.begin);
    x = Where(later ? ahead > edge : edge > ahead, -kInfinity, x);
  };
  if (keys.begin < queries.end - 1 + all.first) hide(all.first, false);
  if (keys.end - 1 > queries.begin + all.last) hide(all.last, true);

  // A sum is at least 1, unless every key is hidden.
  const AxisSet row = AxisSet{1} << kKeys;
  const Expr greatest = Maximum(Max(x, row), std::numeric_limits<float>::lowest());
  const Expr powers = Exp(x - greatest);
  const Expr sum = Sum(powers, row);
  const Tensor log_sum =
      all.log_sum ? Tensor(rows(*all.log_sum), {"the log of the sum"}) : Tensor::Missing({""});
  Store({{{scores, {"the scores"}}, powers * (1 / Maximum(sum, 1))}, {log_sum, greatest + Log(sum)}});
  AddProduct(call.plan(), scores, shared(all.value), rows(all.out));
  call.builder().NextRound();
}

}  // namespace

void Attention::AddTo(Call& call) const {
  constexpr int64_t kScoresAtOnce = kMiB;
  constexpr int64_t kLeastQueries = 32;
  if (query.Slice(3, 0, 1).empty()) return;
  const int64_t count = query.extent(2);
  const int64_t scores_each =
      Size(std::array{query.extent(0), query.extent(1), std::max<int64_t>(key.extent(2), 1)});
  const int64_t at_once = std::min(std::max(kScoresAtOnce / scores_each, kLeastQueries), count);
  const View scores = AddTemporary(call.plan(), DType::kF32, {at_once, scores_each});
  for (int64_t i = 0; i < count; i += at_once) Attend(call, *this, {i, std::min(i + at_once, count)}, scores);
}

}  // namespace foothill::ops
