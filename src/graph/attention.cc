#include "graph/attention.h"

#include "graph/creation.h"
#include "graph/elementwise.h"
#include "graph/node.h"
#include "graph/views.h"

namespace foothill::graph {
namespace {

Shape WithoutZeros(Shape shape) {
  std::ranges::replace(shape, 0, 1);
  return shape;
}

// A step takes nothing empty. Zeros stand in, which no sequence reads, or which change no sum.
Value Solid(const Value& x) {
  return !x ? x : x.empty() ? Full(WithoutZeros(x.shape()), 0, x.dtype) : Rounded(x);
}

// With no pages, any number is bad data.
Value SolidTable(const AttentionInputs& in) {
  return in.table && in.key.extent(0) == 0 ? Full(WithoutZeros(in.table.shape()), -1, in.table.dtype)
                                           : Solid(in.table);
}

Value DenseBits(const Value& kept) { return kept ? Contiguous(Solid(kept)) : kept; }

// The result for such a stand-in, with the shape of the original.
Value Unless(bool is_nothing, const Value& result, const Shape& shape) {
  return is_nothing || Size(shape) == 0 ? Zeros(shape, result.dtype) : result;
}

Shape ByQuery(const Value& query, int64_t last) {
  return {query.extent(0), query.extent(1), query.extent(2), last};
}

}  // namespace

Value Attended::LogSum() const { return greatest + Log(sum); }

Attended Attend(const AttentionInputs& in) {
  const Shape shape = ByQuery(in.query, in.value.extent(3));
  const View each = Shaped(DType::kF32, ByQuery(in.query, 1));
  if (each.empty())
    return {Zeros(shape, in.query.dtype), Zeros(each.shape(), each.dtype), Zeros(each.shape(), each.dtype)};
  const std::vector<Value> results =
      ResultsOf(Attention{{}, in.options},
                {Solid(in.query), Solid(in.key), Solid(in.value), SolidTable(in), Solid(in.shift),
                 Solid(in.mask), DenseBits(in.kept)},
                {{Shaped(in.query.dtype, WithoutZeros(shape)), each, each}});
  return {Unless(false, results[0], shape), results[1], results[2]};
}

Attended WithSink(const Attended& attended, const Value& score) {
  const Value greatest = Maximum(attended.greatest, score);
  const Value of_keys = attended.sum * Exp(attended.greatest - greatest);
  const Value sum = of_keys + Exp(score - greatest);
  return {AsType(attended.out * (of_keys / sum), attended.out.dtype), greatest, sum};
}

AttentionGradients AttendBackward(const AttentionInputs& in, const Value& gradient, const Attended& saved,
                                  bool wants_shift) {
  const auto like = [](const Value& x, DType dtype) { return Shaped(dtype, WithoutZeros(x.shape())); };
  const bool has_shift = wants_shift && in.shift;
  const std::vector<Value> results =
      ResultsOf(Attention{{}, in.options},
                {Solid(in.query),
                 Solid(in.key),
                 Solid(in.value),
                 {},
                 Solid(in.shift),
                 Solid(in.mask),
                 DenseBits(in.kept),
                 Solid(saved.out),
                 Solid(saved.greatest),
                 Solid(saved.sum),
                 Solid(gradient)},
                {{like(in.query, in.query.dtype), like(in.key, in.key.dtype), like(in.value, in.value.dtype),
                  has_shift ? like(in.shift, DType::kF32) : View()}});
  const bool is_nothing = gradient.empty() || in.value.empty();
  return {Unless(is_nothing, results[0], in.query.shape()), Unless(is_nothing, results[1], in.key.shape()),
          Unless(is_nothing, results[2], in.value.shape()),
          has_shift ? Unless(is_nothing, results[3], in.shift.shape()) : Value()};
}

}  // namespace foothill::graph
