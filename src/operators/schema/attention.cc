#include "operators/schema/attention.h"

#include "core/integers.h"

namespace foothill::ops {
namespace {

constexpr size_t kQueries = 3;  // The axes, once the heads are in groups.
constexpr size_t kKeys = 4;
constexpr AxisSet kRow = AxisSet{1} << kKeys;

// Some queries, and the keys that any of them sees. The heads that share a key head lie along an axis of
// their own.
class Block {
 public:
  Block(Call& call, const Attention& all, Span queries) : call_(call), all_(all), queries_(queries) {
    const int64_t count = all.key.extent(2);
    keys_.begin = std::clamp<int64_t>(queries.begin + all.first, 0, count);
    keys_.end = std::clamp(std::max(queries.end + all.last, all.prefix), keys_.begin, count);
  }

  void Attend() const {
    const Tensor scores = Products(all_.query, all_.key);
    const Expr x = Masked(scores);
    // A sum is at least 1, unless every key is hidden.
    const Expr greatest = Maximum(Max(x, kRow), std::numeric_limits<float>::lowest());
    const Expr powers = Exp(x - greatest);
    const Expr sum = Sum(powers, kRow);
    const auto wanted = [&](const std::optional<View>& view) {
      return view ? Rows(*view) : Tensor::Missing({});
    };
    Store({{scores, Dropped(powers * (1 / Maximum(sum, 1)))},
           {wanted(all_.greatest), greatest},
           {wanted(all_.sum), sum},
           {wanted(all_.log_sum), greatest + Log(sum)}});
    AddProduct(call_.plan(), scores, Shared(all_.value), Rows(all_.out));
  }

  // The gradients of the key and the value are in float32, and are added to.
  void Differentiate(const Attention::Gradients& to) const {
    const Tensor weights = Products(all_.query, all_.key);
    Store(weights, Exp(Masked(weights) - Rows(*all_.greatest)) * (1 / Maximum(Rows(*all_.sum), 1)));
    AddOverQueries(all_.kept ? Kept(Dropped(weights)) : weights, to.out, to.value);
    const Tensor mean = Kept(Sum(Widened(Rows(to.out)) * Rows(all_.out), kRow));
    const Tensor slopes = Products(to.out, all_.value);
    Store(slopes, (Dropped(slopes) - mean) * weights * all_.scale);
    AddProduct(call_.plan(), slopes, Shared(all_.key), Rows(to.query));
    AddOverQueries(slopes, all_.query, to.key);
    if (!to.shift) return;
    const Tensor total = Cells(*to.shift);
    if (total.empty()) return;
    const Tensor more = Temporary(call_, DType::kF32, total.shape());
    StoreSum(more, slopes);
    Store(total, total + more);
  }

 private:
  int64_t groups() const { return all_.key.extent(1); }
  int64_t group() const { return all_.query.extent(1) / groups(); }

  Tensor Rows(const View& view) const {
    Tensor rows(view.extent(2) == 1 ? view : view.Slice(2, queries_.begin, queries_.size()), {"a block"});
    rows.call = &call_;
    rows.SplitAxis(1, groups(), group());
    return rows;
  }
  Tensor Cells(const View& view) const { return Rows(view.Slice(3, keys_.begin, keys_.size())); }
  View Shared(const View& view) const {
    View shared = view.Slice(2, keys_.begin, keys_.size());
    shared.InsertAxis(2, group());
    return shared;
  }

  Tensor Products(const View& by_query, const View& by_key) const {
    const Tensor rows = Rows(by_query);
    Shape shape = rows.shape();
    shape.back() = keys_.size();
    const View products = AddTemporary(call_.plan(), DType::kF32, shape);
    AddProduct(call_.plan(), rows, Shared(by_key).WithAxisLast(kQueries), products);
    return Seen(rows, products);
  }

  // by_key += cells^T by_query, over all the queries of a group.
  void AddOverQueries(const Tensor& cells, const View& by_query, const View& by_key) const {
    const Tensor total = Seen(cells, by_key.Slice(2, keys_.begin, keys_.size()));
    if (total.empty()) return;
    const auto merged = [&](const View& view) {
      return AddFlattened(call_.plan(), view)
          .Unflatten({view.extent(0), groups(), group() * queries_.size(), view.extent(kKeys)});
    };
    const Tensor more = Temporary(call_, DType::kF32, total.shape());
    AddProduct(call_.plan(), merged(cells).WithAxisLast(2), merged(Rows(by_query)), more);
    Store(total, total + more);
  }

  Expr Masked(const Expr& products) const {
    Expr x = !all_.shift             ? products * all_.scale
             : all_.shift_scale == 1 ? MultiplyAdd(products, all_.scale, Cells(*all_.shift))
                                     : products * all_.scale + Widened(Cells(*all_.shift)) * all_.shift_scale;
    if (all_.mask) x = Where(Cells(*all_.mask), -kInfinity, x);
    const bool hides_earlier = keys_.begin < queries_.end - 1 + all_.first;
    const bool hides_later = keys_.end - 1 > queries_.begin + all_.last;
    if (!hides_earlier && !hides_later) return x;
    // It is the same for every head.
    const Shape shape = {queries_.size(), keys_.size()};
    const Expr key = Coordinate(call_, shape, 1) + static_cast<double>(keys_.begin);
    const Expr ahead = key - Coordinate(call_, shape, 0) - static_cast<double>(queries_.begin);
    const Expr is_later =
        (ahead > static_cast<double>(all_.last)) & (key >= static_cast<double>(all_.prefix));
    return Where(Kept(Maximum(is_later, static_cast<double>(all_.first) > ahead)), -kInfinity, x);
  }

  Expr Dropped(const Expr& weights) const {
    return all_.kept ? Where(Cells(*all_.kept), weights * all_.kept_scale, 0) : weights;
  }

  Call& call_;
  const Attention& all_;
  Span queries_;
  Span keys_{};
};

template <class Work>
void InBlocks(Call& call, const Attention& all, Work work) {
  constexpr int64_t kScoresAtOnce = kMiB;
  constexpr int64_t kLeastQueries = 32;
  if (all.query.Slice(3, 0, 1).empty()) return;
  const int64_t count = all.query.extent(2);
  const int64_t scores_each =
      Size(std::array{all.query.extent(0), all.query.extent(1), std::max<int64_t>(all.key.extent(2), 1)});
  const int64_t at_once = std::max(kScoresAtOnce / scores_each, kLeastQueries);
  for (int64_t i = 0; i < count; i += at_once, call.builder().NextRound())
    work(Block(call, all, {i, std::min(i + at_once, count)}));
}

}  // namespace

void Attention::SetBand(int64_t mode, int64_t before, int64_t after) {
  const auto near = [](int64_t tokens) { return std::clamp(tokens, -kFar / 2, kFar / 2); };
  const int64_t surplus = mode >= kCausalFromTheEnd ? key.extent(2) - query.extent(2) : 0;
  const bool is_band = mode == kMaskAndBand || mode == kBandFromTheEnd;
  if (is_band) first = surplus - near(before);
  if (mode != kMaskAlone) last = surplus + (is_band ? near(after) : 0);
}

void Attention::AddTo(Call& call) const {
  InBlocks(call, *this, [](const Block& block) { block.Attend(); });
}

void Attention::AddGradientsTo(Call& call, const Gradients& gradients) const {
  Gradients sums = gradients;
  for (View* view : {&sums.key, &sums.value})
    AddZeros(call.plan(), *view = AddTemporary(call.plan(), DType::kF32, view->shape()));
  InBlocks(call, *this, [&](const Block& block) { block.Differentiate(sums); });
  AddCopy(call.plan(), sums.key, gradients.key);
  AddCopy(call.plan(), sums.value, gradients.value);
}

View ByHeads(const Tensor& tensor, std::string_view layout, int64_t heads) {
  View view = tensor;
  const bool is_merged = layout.ends_with('H');
  FH_CHECK(tensor.rank() == layout.size() && heads > 0 &&
               (is_merged ? tensor.extent(2) % heads == 0 : tensor.extent(layout.find('N')) == heads),
           kBadAttention, "{} has shape {}, which is not {} with {} heads", tensor.name, tensor.shape(),
           layout, heads);
  FH_CHECK(std::ranges::max(tensor.shape()) < Attention::kFar / 4, kBadAttention,
           "{} has shape {}, which is over the limit of 2^38", tensor.name, tensor.shape());
  if (is_merged) view.SplitAxis(2, heads, view.extent(2) / heads);
  if (layout == "SBH") std::swap(view.axes[0], view.axes[1]);
  if (layout != "BNSD") std::swap(view.axes[1], view.axes[2]);
  return view;
}

View ForScores(const Tensor& given, const View& view, const Shape& scores) {
  const bool is_enough = view.rank() == 4 && view.extent(2) >= scores[2] && view.extent(3) >= scores[3];
  const std::optional<View> spread =
      is_enough ? view.Slice(2, 0, scores[2]).Slice(3, 0, scores[3]).BroadcastTo(scores) : std::nullopt;
  FH_CHECK(spread, kBadAttention, "{} has shape {}, which does not cover the scores' {}", given.name,
           given.shape(), scores);
  return *spread;
}

}  // namespace foothill::ops
