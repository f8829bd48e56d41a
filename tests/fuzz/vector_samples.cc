// Arguments for the operators on vectors, on pairs of rows, and on the halves or parts of a tensor.
#include "fuzz/operators.h"
#include "fuzz/samples.h"

namespace foothill::test {
namespace {

int64_t AnyLength(Choices& choose) { return choose.Between(0, 5 + 2 * choose.scale()); }
int64_t AnyBatch(Choices& choose) { return choose.Between(1, 3); }
Scalar AnyFactor(Choices& choose) { return {ACL_INT64, choose.Between(0, 2)}; }
double AnyOrder(Choices& choose) { return choose.OneOf<double>({2, 0, 1, 3, INFINITY}); }

Sample ForDotOrTrace(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const int64_t length = AnyLength(choose);
  if (op.short_name() == "Dot")
    return {choose.Input({length}, dtype), choose.Input({length}, dtype), choose.Output({}, dtype)};
  return {choose.Input({length, AnyLength(choose)}, dtype),
          choose.Output({}, dtype == ACL_BOOL ? ACL_INT64 : dtype)};
}

// Addbmm, Addmv and Addr.
Sample ForAddedProduct(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const int64_t n = AnyLength(choose);
  const int64_t m = AnyLength(choose);
  const Dims batch = {AnyBatch(choose), choose.Between(0, 9)};
  const bool is_outer = op.short_name().ends_with("Addr");
  const bool is_vector = op.short_name() == "Addmv";
  const Dims shape = is_vector ? Dims{n} : Dims{n, m};
  const bool is_in_place = op.short_name().starts_with("Inplace");
  const Tensor out = choose.Output(shape, is_vector && dtype == ACL_BOOL ? ACL_INT32 : dtype);
  Sample sample = {is_in_place ? out : choose.Input(Thinned(choose, shape), dtype),
                   choose.Input(is_outer    ? Dims{n}
                                : is_vector ? Dims{n, m}
                                            : Dims{batch[0], n, batch[1]},
                                dtype),
                   choose.Input(is_outer || is_vector ? Dims{m} : Dims{batch[0], batch[1], m}, dtype),
                   AnyFactor(choose), AnyFactor(choose)};
  if (!is_in_place) sample.emplace_back(out);
  if (!is_outer) sample.emplace_back(choose.MaybeHostile(int64_t{0}));
  return sample;
}

Sample ForCrossProduct(Choices& choose, const ops::Operator& op) {
  const int64_t dim = choose.Axis(2);
  const Dims shape = With(Dims(2, AnyLength(choose)), dim, 3);
  const auto [in, out] = InAndOut(choose, shape, AnyDTypeOf(choose, op));
  return {in, choose.Input(Thinned(choose, shape), in.dtype), dim, out};
}

Sample ForStft(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const int64_t length = choose.Between(1, 9);
  const int64_t window = choose.Between(1, length);
  const int64_t hop = choose.Between(1, 4);
  const int64_t frames = 1 + AnyLength(choose);
  const int64_t is_onesided = choose.Between(0, 1);
  const int64_t is_complex = choose.Between(0, 1);
  const Dims in = {AnyBatch(choose), length + (frames - 1) * hop};
  Dims out = {in[0], is_onesided != 0 ? length / 2 + 1 : length, frames};
  if (is_complex == 0) out.push_back(2);
  return {choose.Input(in, dtype),
          AtTimesNull(choose, choose.Input({window}, dtype)),
          choose.Output(out, is_complex != 0 ? ACL_COMPLEX64 : ACL_FLOAT),
          choose.MaybeHostile(length),
          choose.MaybeHostile(hop),
          choose.MaybeHostile(window),
          choose.Between(0, 1),
          is_onesided,
          is_complex};
}

Sample ForDistances(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const int64_t batch = AnyBatch(choose);
  const int64_t n = AnyLength(choose);
  const int64_t m = AnyLength(choose);
  const int64_t width = choose.Between(0, 9);
  if (op.short_name() == "Pdist")
    return {choose.Input({n, width}, dtype), AnyOrder(choose), choose.Output({n * (n - 1) / 2}, dtype)};
  const Tensor x1 = choose.Input({batch, n, width}, dtype);
  const Tensor x2 = choose.Input(choose.OneIn(2) ? Dims{m, width} : Dims{batch, m, width}, dtype);
  // A product would make the last bits of a short distance depend on the layout.
  if (op.short_name() == "Cdist")
    return {x1, x2, AnyOrder(choose), choose.MaybeHostile(int64_t{2}), choose.Output({batch, n, m}, dtype)};
  return {
      choose.Input({batch, n, m}, dtype),     x1, x2, choose.Input({batch, n, m}, dtype), AnyOrder(choose),
      choose.Output({batch, n, width}, dtype)};
}

Sample ForRenormed(Choices& choose, const ops::Operator& op) {
  const auto [in, out] = InAndOut(choose, choose.Shape(2, 8), AnyDTypeOf(choose, op));
  Sample sample = {op.about.is_in_place ? out : in, Scalar(ACL_INT64, choose.Between(1, 3)),
                   choose.Axis(in.rank()), AnyFactor(choose)};
  if (!op.about.is_in_place) sample.emplace_back(out);
  return sample;
}

// The rows need not be sorted for the search to end, and to end alike.
Sample ForSearch(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const bool is_single = op.short_name() == "SearchSorteds";
  const Dims shape = is_single ? Dims{} : Dims{AnyBatch(choose), AnyLength(choose)};
  const int64_t length = choose.Between(1, 40);
  const Dims rows = is_single || choose.OneIn(2) ? Dims{length} : Dims{shape[0], length};
  const bool is_narrow = choose.OneIn(2);
  Sample sample = {choose.Input(rows, dtype),
                   choose.Input(shape, dtype),
                   int64_t{is_narrow},
                   choose.Between(0, 1),
                   choose.OneIn(2) ? Absent() : IndicesInto(choose, length, rows, ACL_INT64, false),
                   choose.Output(shape, is_narrow ? ACL_INT32 : ACL_INT64)};
  if (is_single) sample[1] = choose.AnyScalar(dtype);
  return sample;
}

Sample ForMultilabelMargin(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const Dims shape = {AnyBatch(choose), 1 + AnyLength(choose)};
  const int64_t reduction = choose.Between(0, 2);
  return {choose.Input(shape, dtype), IndicesInto(choose, shape[1], shape, ACL_INT32, choose.OneIn(2)),
          reduction, choose.Output(reduction == 0 ? Dims{shape[0]} : Dims{}, dtype),
          choose.Output(shape, dtype)};
}

Sample ForGatedHalves(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  Dims half = choose.Shape(1, 8);
  const int64_t dim = choose.Axis(std::ssize(half));
  const Dims whole = With(half, dim, Times(Entry(half, dim), 2));
  if (op.short_name() == "Glu") return {choose.Input(whole, dtype), dim, choose.Output(half, dtype)};
  const auto [in, out] = InAndOut(choose, whole, dtype);
  return {choose.Input(half, dtype), in, dim, out};
}

Sample ForLearntSlopes(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const Dims shape = choose.Shape(0, 8);
  const Dims slopes = {shape.size() < 2 || choose.OneIn(3) ? 1 : shape[1]};
  const auto [in, out] = InAndOut(choose, shape, dtype);
  if (op.short_name() == "Prelu") return {in, choose.Input(slopes, dtype), out};
  return {in, choose.Input(shape, dtype), choose.Input(slopes, dtype), out, choose.Output(slopes, dtype)};
}

Sample ForComplexParts(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const Dims shape = choose.Shape(0, 8);
  return {choose.Input(shape, dtype), choose.Input(Thinned(choose, shape), dtype),
          choose.Output(shape, dtype == ACL_DOUBLE ? ACL_COMPLEX128 : ACL_COMPLEX64)};
}

Sample ForPowersInSteps(Choices& choose, const ops::Operator& op) {
  const int64_t steps = choose.MaybeHostile(AnyLength(choose));
  return {AnyFactor(choose), AnyFactor(choose), steps, 10.0, choose.Output({steps}, AnyDTypeOf(choose, op))};
}

}  // namespace

Samplers VectorSamplers() {
  return {{"Addbmm", {ForAddedProduct, true}},
          {"Addmv", {ForAddedProduct, true}},
          {"Addr", {ForAddedProduct}},
          {"Cdist", {ForDistances, true}},
          {"CdistBackward", {ForDistances, true}},
          {"Complex", {ForComplexParts}},
          {"Dot", {ForDotOrTrace, true}},
          {"Glu", {ForGatedHalves}},
          {"GluBackward", {ForGatedHalves}},
          {"LinalgCross", {ForCrossProduct}},
          {"LogSpace", {ForPowersInSteps}},
          {"MultilabelMarginLoss", {ForMultilabelMargin, true}},
          {"Pdist", {ForDistances, true}},
          {"Polar", {ForComplexParts}},
          {"Stft", {ForStft, true}},
          {"Prelu", {ForLearntSlopes}},
          {"PreluBackward", {ForLearntSlopes, true}},
          {"Renorm", {ForRenormed, true}},
          {"SearchSorted", {ForSearch}},
          {"SearchSorteds", {ForSearch}},
          {"Trace", {ForDotOrTrace, true}}};
}

}  // namespace foothill::test
