// Operators that rearrange equal parts of an axis.
#include "core/integers.h"
#include "operators/schema/declare.h"

namespace foothill::ops {

FH_OPERATOR(ChunkCat,
            ("Pads axis `dim` of each tensor with zeros to `numChunks` equal chunks, flattens each chunk, "
             "and joins those of one number.",
             Takes(kFloats).NotOnOlder(), Torch("_chunk_cat")),
            (InList, tensors), (Int64, dim), (Int64, numChunks, AtLeast(1)), (Out, out)) {
  FH_REQUIRE(!tensors.empty(), "tensors is an empty list but must hold at least one");
  const size_t axis = AxisOf({"dim"}, dim, tensors[0].rank());
  const Shape outer = tensors[0].shape();
  RequireRank(out, axis + 2, axis + 2);
  FH_REQUIRE(out.extent(axis) == numChunks && !out.empty(), "out has shape {} but must have {} chunks",
             out.shape(), numChunks);
  std::vector<Value> columns;
  for (const Tensor& tensor : tensors) {
    RequireSameDType(tensors[0], tensor);
    RequireRank(tensor, axis + 1, dim < 0 ? tensors[0].rank() : kMaxRank);
    FH_REQUIRE(
        !tensor.empty() && std::ranges::equal(Ints(outer).first(axis), Ints(tensor.shape()).first(axis)),
        "{} has shape {} but must begin with {}, and not be empty", tensor.name, tensor.shape(),
        Ints(outer).first(axis));
    const int64_t length = CeilDiv(tensor.extent(axis), numChunks);
    const Value padded = Pad(tensor, axis, 0, length * numChunks - tensor.extent(axis));
    columns.push_back(AsType(Flatten(Unflatten(padded, axis, {numChunks, length}), axis + 1), out.dtype));
  }
  Store(out, Concatenate(columns, -1));
}

FH_OPERATOR(ChannelShuffle,
            ("Cuts axis 1 into `groups` equal parts, and takes a channel of each in turn.",
             Takes(kNumbers).NotOn310P(), Torch("channel_shuffle")),
            (In, self, Rank(3, kMaxRank - 1)), (Int64, groups), (Out, out, Like("self"))) {
  FH_REQUIRE(groups > 0 && self.extent(1) % groups == 0,
             "groups is {} but must be positive and divide the {} channels", groups, self.extent(1));
  Store(out, ShapedLike(out, SwapAxes(Unflatten(self, 1, {groups, self.extent(1) / groups}), 1, 2)));
}

}  // namespace foothill::ops
