#include "operators/attention/attention.h"

#include <algorithm>

#include "core/integers.h"
#include "core/region.h"

namespace foothill::ops {
namespace {

// Some queries, and the keys that any of them sees. The heads that share a key head lie along an axis of
// their own, so values are [batch, key heads, group, queries, elements].
class QueryBlock {
 public:
  QueryBlock(const Attention& all, Span queries) : all_(all), queries_(queries) {
    const int64_t count = all.key.extent(2);
    const int64_t prefix = all.prefixes.empty() ? 0 : std::ranges::max(all.prefixes);
    keys_.begin = std::clamp<int64_t>(queries.begin + all.first, 0, count);
    keys_.end = std::clamp(std::max(queries.end + all.last, prefix), keys_.begin, count);
  }

  Attention::Results Forward() const {
    const Value scores = Scores();
    // A sum is at least 1, unless every key is hidden.
    const Value greatest = Maximum(Max(scores, LastAxes(scores)), std::numeric_limits<float>::lowest());
    const Value powers = Exp(scores - greatest);
    const Value sum = Sum(powers, LastAxes(scores));
    const Value log_sum = greatest + Log(sum);
    const Value weights = Dropped(powers * (1 / Maximum(sum, 1)));
    return {AsType(Matmul(weights, Shared(all_.value)), all_.query.dtype), greatest, sum, log_sum};
  }

  // Gives the gradient of its queries, and adds to the others, which are float32.
  Value Backward(const Value& gradient, const Attention::Results& saved, Attention::Gradients& sums) const {
    const Value weights = Exp(Scores() - Rows(saved.greatest)) * (1 / Maximum(Rows(saved.sum), 1));
    sums.value = AddOverQueries(sums.value, Dropped(weights), gradient);
    const Value terms = Widened(Rows(gradient)) * Rows(saved.out);
    const Value slopes =
        (Dropped(Products(gradient, all_.value)) - Sum(terms, LastAxes(terms))) * weights * all_.scale;
    sums.key = AddOverQueries(sums.key, slopes, all_.query);
    if (sums.shift) {
      const Value cells = Cells(FlatIndices(sums.shift.shape()));
      sums.shift = AddAt(sums.shift, cells, SumTo(slopes, cells.shape()));
    }
    return AsType(Matmul(slopes, Shared(all_.key)), all_.query.dtype);
  }

 private:
  int64_t groups() const { return all_.key.extent(1); }
  int64_t group() const { return all_.query.extent(1) / groups(); }
  Value Rows(const Value& x) const {
    return Unflatten(x.extent(2) == 1 ? x : Slice(x, 2, queries_.begin, queries_.size()), 1,
                     {groups(), group()});
  }
  Value Keys(const Value& x, int64_t axis) const { return Slice(x, axis, keys_.begin, keys_.size()); }
  Value Cells(const Value& x) const { return Rows(Keys(x, 3)); }
  Value Shared(const Value& x) const { return ExpandDims(Keys(x, 2), 2); }
  Value Products(const Value& by_query, const Value& by_key) const {
    return Matmul(Rows(by_query), SwapAxes(Shared(by_key), -2, -1));
  }
  Value Dropped(const Value& weights) const {
    return all_.kept ? Where(Cells(all_.kept), weights * all_.kept_scale, 0) : weights;
  }

  // by_key + cells^T by_query, over all the queries of a group.
  Value AddOverQueries(const Value& by_key, const Value& cells, const Value& by_query) const {
    const auto merged = [&](const Value& x) {
      return Reshape(Contiguous(x), {x.extent(0), groups(), group() * queries_.size(), x.extent(-1)});
    };
    return AddAt(by_key, Keys(FlatIndices(by_key.shape()), 2),
                 Matmul(SwapAxes(merged(cells), 2, 3), merged(Rows(by_query))));
  }

  Value Scores() const {
    const Value products = Products(all_.query, all_.key);
    Value x = !all_.shift             ? products * all_.scale
              : all_.shift_scale == 1 ? MultiplyAdd(products, all_.scale, Cells(all_.shift))
                                      : products * all_.scale + Widened(Cells(all_.shift)) * all_.shift_scale;
    if (all_.mask) x = Where(Cells(all_.mask), -kInfinity, x);
    const bool hides_earlier = keys_.begin < queries_.end - 1 + all_.first;
    const bool hides_later = keys_.end - 1 > queries_.begin + all_.last;
    if (!hides_earlier && !hides_later) return x;
    const Shape shape = {queries_.size(), keys_.size()};
    const Value key = Coordinate(shape, 1) + keys_.begin;
    const Value ahead = key - Coordinate(shape, 0) - queries_.begin;
    Value is_later = ahead > all_.last;
    if (!all_.prefixes.empty()) is_later = is_later & (key >= OnAxis(Array(all_.prefixes), 0, x.rank()));
    return Where(Maximum(is_later, ahead < all_.first), -kInfinity, x);
  }

  const Attention& all_;
  Span queries_;
  Span keys_{};
};

// There is at least one.
std::vector<QueryBlock> BlocksOf(const Attention& all) {
  constexpr int64_t kScoresAtOnce = kMiB;
  constexpr int64_t kLeastQueries = 32;
  constexpr int64_t kMostBlocks = 1 << 18;
  const int64_t count = all.query.extent(2);
  const int64_t scores_each =
      Size(std::array{all.query.extent(0), all.query.extent(1), std::max<int64_t>(all.key.extent(2), 1)});
  const int64_t at_once = scores_each == 0
                              ? Attention::kFar
                              : std::max({kScoresAtOnce / scores_each, kLeastQueries, count / kMostBlocks});
  std::vector<QueryBlock> blocks;
  for (int64_t i = 0; i == 0 || i < count; i += at_once)
    blocks.emplace_back(all, Span{i, std::min(i + at_once, count)});
  return blocks;
}

Value OfAllQueries(Values blocks) {
  const Value x = Concatenate(blocks, 3);
  return Reshape(x, {x.extent(0), x.extent(1) * x.extent(2), x.extent(3), x.extent(4)});
}

}  // namespace

Attention::Results Attention::Forward() const {
  std::vector<Value> outs, maxima, sums, log_sums;
  for (const QueryBlock& block : BlocksOf(*this)) {
    const Results results = block.Forward();
    outs.push_back(results.out);
    maxima.push_back(results.greatest);
    sums.push_back(results.sum);
    log_sums.push_back(results.log_sum);
  }
  return {OfAllQueries(outs), OfAllQueries(maxima), OfAllQueries(sums), OfAllQueries(log_sums)};
}

Attention::Gradients Attention::Backward(const Value& gradient, const Results& saved) const {
  const auto zeros_like = [](const Value& x) { return x ? Zeros(x.shape(), DType::kF32) : x; };
  Gradients sums{{}, zeros_like(key), zeros_like(value), zeros_like(shift)};
  std::vector<Value> of_queries;
  for (const QueryBlock& block : BlocksOf(*this)) of_queries.push_back(block.Backward(gradient, saved, sums));
  sums.query = OfAllQueries(of_queries);
  return sums;
}

}  // namespace foothill::ops
