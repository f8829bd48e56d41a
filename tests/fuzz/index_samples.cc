// Arguments for the operators that go by indices, counts, lengths or the order of their data, and for the
// factorizations.
#include "fuzz/operators.h"
#include "fuzz/samples.h"

namespace foothill::test {
namespace {

Dims SmallBlock(Choices& choose) {
  return {choose.Between(1, 3), choose.Between(1, 9), choose.Between(1, 4 + choose.scale())};
}

// A tensor that holds these values, in any layout. Nothing overlaps it.
template <class T>
Tensor Given(Choices& choose, const Dims& shape, aclDataType dtype, const std::vector<T>& values) {
  choose.KeepApart();
  Tensor tensor = choose.Output(shape, dtype);
  choose.KeepApart();
  if (tensor.FitsItsBlock() && tensor.shape == shape && tensor.dtype == dtype && !values.empty())
    tensor.Assign(values);
  return tensor;
}

// IndexCopy, IndexFill and ScatterReduce.
Sample ForIndexedWrite(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  Dims shape = SmallBlock(choose);
  const int64_t dim = choose.Axis(3);
  const Dims picked = With(shape, dim, 4);
  const bool reduces = op.short_name().ends_with("Reduce");
  const Tensor index = PositionsIn(choose, Entry(shape, dim), reduces ? picked : Dims{4});
  const auto [in, out] = InAndOut(choose, shape, dtype);
  Sample sample = {op.about.is_in_place ? out : in, dim, index};
  op.short_name().ends_with("Fill") ? sample.emplace_back(choose.AnyScalar(dtype))
                                    : sample.emplace_back(choose.Input(picked, dtype));
  // Complex numbers have no order.
  if (reduces && ops::kComplex.contains(*ToDType(dtype))) choose.Spoil();
  if (reduces) sample.insert(sample.end(), {choose.MaybeHostile(choose.Between(0, 5)), choose.Between(0, 1)});
  if (!op.about.is_in_place) sample.emplace_back(out);
  return sample;
}

Sample ForTakeOrPut(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const Dims shape = SmallBlock(choose);
  const Dims picked = SmallBlock(choose);
  const Tensor index = IndicesInto(choose, SizeOf(shape), picked, ACL_INT64);
  if (op.short_name() == "Take") return {choose.Input(shape, dtype), index, choose.Output(picked, dtype)};
  return {choose.Output(shape, dtype), index, choose.Input({SizeOf(picked)}, dtype), choose.Between(0, 1)};
}

Sample ForMaskedScatter(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const Dims shape = SmallBlock(choose);
  return {choose.Output(shape, dtype), choose.Input(Thinned(choose, shape), ACL_BOOL),
          choose.Input(shape, dtype)};
}

Sample ForRepeatGradient(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  Dims shape = SmallBlock(choose);
  const int64_t dim = choose.Axis(3);
  Dims counts(Entry(shape, dim));
  int64_t total = 0;
  for (int64_t& count : counts) total += count = choose.Between(0, 3);
  counts[0] = choose.MaybeHostile(counts[0]);
  const Tensor repeats = Given(choose, {std::ssize(counts)}, ACL_INT64, counts);
  return {choose.Input(With(shape, dim, total), dtype), repeats, dim, choose.Output(shape, dtype)};
}

Sample ForChunkCat(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const int64_t chunks = choose.Between(1, 4);
  Tensors tensors;
  int64_t total = 0;
  for (int64_t left = choose.Between(1, 3); left > 0; --left) {
    const Dims shape = With(SmallBlock(choose), 0, 2);
    total += (shape[1] + chunks - 1) / chunks * shape[2];
    tensors.push_back(choose.Input(shape, dtype));
  }
  return {tensors, choose.MaybeHostile(int64_t{1}), choose.MaybeHostile(chunks),
          choose.Output({2, chunks, total}, dtype)};
}

Sample ForEmbeddingTable(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const Dims table = {choose.Between(1, 9), choose.Between(1, 5 * choose.scale())};
  const int64_t count = choose.Between(1, 9);
  const Tensor indices = PositionsIn(choose, table[0], {count});
  if (op.short_name() == "EmbeddingRenorm")
    return {choose.Output(table, dtype), indices, 0.5, choose.OneOf<double>({1, 2, 3})};
  const Tensor offsets =
      Given(choose, {3}, ACL_INT64, Dims{0, choose.MaybeHostile(choose.Between(0, count)), count});
  const int64_t mode = choose.MaybeHostile(choose.Between(0, 2));
  const int64_t has_last = choose.Between(0, 1);
  const Dims bags = {3 - has_last, table[1]};
  return {choose.Input(table, dtype),
          indices,
          offsets,
          int64_t{0},
          mode,
          int64_t{0},
          mode == 0 ? AtTimesNull(choose, choose.Input({count}, dtype)) : Absent(),
          has_last,
          choose.Between(-1, 1),
          choose.Output(bags, dtype),
          choose.Output({count}, ACL_INT64),
          choose.Output({bags[0]}, ACL_INT32),
          choose.Output(bags, ACL_INT64)};
}

Sample ForUnique(Choices& choose, const ops::Operator& op) {
  Dims shape = SmallBlock(choose);
  const Tensor self = choose.Input(shape, AnyDTypeOf(choose, op));
  if (self.storage) {
    for (uint8_t& byte : self.storage->expected) byte = byte < 240 ? 0 : byte;
    self.storage->Upload();
  }
  const bool has_dim =
      op.short_name() == "UniqueDim" || (op.short_name() == "UniqueConsecutive" && choose.OneIn(2));
  const int64_t dim = has_dim ? choose.Axis(3) : 1000;
  const Dims groups = {has_dim ? Entry(shape, dim) : SizeOf(shape)};
  const auto dense = [&](const Dims& extents, aclDataType dtype) {
    return Dense(extents, self.FitsItsBlock() ? dtype : ACL_FLOAT);
  };
  Sample sample = {self};
  for (const ops::Parameter& parameter : op.parameters) {
    if (parameter.type == ops::Parameter::Type::kInteger)
      sample.emplace_back(parameter.name == std::string_view("dim") ? dim : 1);
  }
  sample.insert(sample.end(), {dense(has_dim ? shape : groups, self.dtype),
                               choose.Output(has_dim ? groups : shape, ACL_INT64)});
  if (sample.size() < op.parameters.size()) sample.emplace_back(dense(groups, ACL_INT64));
  return sample;
}

Sample ForCtc(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const Dims shape = {choose.Between(1, 6), 2, choose.Between(1, 5)};
  const Tensor targets = PositionsIn(choose, shape[2], choose.OneIn(2) ? Dims{2, 3} : Dims{6});
  Sample sample = {choose.Input(shape, dtype),
                   targets,
                   choose.MaybeHostile(Dims{shape[0], choose.Between(0, shape[0])}),
                   choose.MaybeHostile(Dims{choose.Between(0, 3), choose.Between(0, 3)}),
                   choose.MaybeHostile(int64_t{0}),
                   choose.Between(0, 1)};
  const Dims table = {2, shape[0], 8};
  if (op.short_name() == "CtcLoss") {
    sample.insert(sample.end(), {choose.Output({2}, dtype), choose.Output(table, dtype)});
    return sample;
  }
  sample.insert(sample.begin() + 4, {choose.Input({2}, dtype), choose.Input(table, dtype)});
  sample.insert(sample.begin(), choose.Input({2}, dtype));
  sample.emplace_back(choose.Output(shape, dtype));
  return sample;
}

Sample ForCholesky(Choices& choose, const ops::Operator& /*op*/) {
  const int64_t size = choose.Between(1, 6);
  const Dims shape = {2, size, size};
  std::vector<float> values;
  ForEachIndex(shape, [&](const Dims& index) {
    values.push_back(index[1] == index[2] ? 20.0F : static_cast<float>(choose.Between(-3, 3)));
  });
  if (choose.Hostile()) values.back() = -1;
  return {Given(choose, shape, ACL_FLOAT, values), choose.Between(0, 1), choose.Output(shape, ACL_FLOAT)};
}

Sample ForQrOrSvd(Choices& choose, const ops::Operator& op) {
  const aclDataType dtype = AnyDTypeOf(choose, op);
  const int64_t rows = choose.Between(0, 4 + choose.scale());
  const int64_t columns = choose.Between(0, 4 + choose.scale());
  const int64_t is_full = choose.Between(0, 1);
  const int64_t least = std::min(rows, columns);
  const Tensor self = choose.Input({2, rows, columns}, dtype);
  const Tensor left = choose.Output({2, rows, is_full != 0 ? rows : least}, dtype);
  if (op.short_name() == "LinalgQr")
    return {self, choose.MaybeHostile(is_full), left,
            choose.Output({2, is_full != 0 ? rows : least, columns}, dtype)};
  return {self,
          is_full,
          choose.Between(0, 1),
          choose.Output({2, least}, dtype),
          left,
          choose.Output({2, columns, is_full != 0 ? columns : least}, dtype)};
}

}  // namespace

Samplers IndexSamplers() {
  return {{"ChunkCat", {ForChunkCat}},
          {"CtcLoss", {ForCtc}},
          {"CtcLossBackward", {ForCtc}},
          {"EmbeddingBag", {ForEmbeddingTable}},
          {"EmbeddingRenorm", {ForEmbeddingTable, true}},
          {"IndexCopy", {ForIndexedWrite}},
          {"IndexFill", {ForIndexedWrite}},
          {"LinalgCholesky", {ForCholesky}},
          {"LinalgQr", {ForQrOrSvd}},
          {"MaskedScatter", {ForMaskedScatter}},
          {"Put", {ForTakeOrPut}},
          {"RepeatInterleaveGrad", {ForRepeatGradient}},
          {"ScatterReduce", {ForIndexedWrite}},
          {"Svd", {ForQrOrSvd}},
          {"Take", {ForTakeOrPut}},
          {"Unique", {ForUnique}},
          {"Unique2", {ForUnique}},
          {"UniqueConsecutive", {ForUnique}},
          {"UniqueDim", {ForUnique}}};
}

}  // namespace foothill::test
