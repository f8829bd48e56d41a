#include "core/integers.h"
#include "operators/schema/declare.h"

namespace foothill::ops {
namespace {

// Output i gets the next size_of(i) slices.
template <class SizeOf>
void Split(Call& call, const Tensor& self, size_t axis, Tensors out, SizeOf size_of) {
  JoinBuilder builder(call.plan(), axis, out.size());
  int64_t position = 0;
  for (size_t i = 0; i < out.size(); ++i) {
    const View piece = self.Slice(axis, position, size_of(i));
    position += piece.extent(axis);
    const std::optional<View> to =
        Call::Result(out[i], piece.shape(), self.empty() ? Fit::kAnyEmpty : Fit::kAnySingle);
    if (!to) continue;
    call.RequireConvertible(self.name, self.dtype, to->dtype);
    builder.Add(piece, *to);
  }
  builder.Finish();
}

}  // namespace

FH_OPERATOR(SplitTensor,
            ("`splitSections` is the size of each piece, not their number. The last may be shorter.",
             Exactly(kNumbers, kNumbers, kNumbers, kStandard)),
            (In, self), (UInt64, splitSections), (Int64, dim), (OutList, out)) {
  const size_t axis = AxisOf({"dim"}, dim, self.rank());
  for (const Tensor& other : out) RequireSameDType(out[0], other);
  const int64_t extent = self.extent(axis);
  FH_REQUIRE((extent == 0) == (splitSections == 0),
             "splitSections is {} but the axis has extent {}; either both are 0 or neither", splitSections,
             extent);
  const auto size = static_cast<int64_t>(std::min<uint64_t>(splitSections, extent));
  const size_t pieces = extent == 0 ? 1 : CeilDiv(extent, size);
  FH_REQUIRE(self.empty() || out.size() >= pieces, "out has {} tensors but there are {} pieces", out.size(),
             pieces);
  Split(call, self, axis, out.first(std::min(pieces, out.size())),
        [&](int64_t i) { return std::min(size, extent - i * size); });
}

FH_OPERATOR(SplitWithSize,
            ("Output i gets the next splitSize[i] slices along `dim`.",
             Exactly(kNumbers, kLacks, kNumbers, kStandard), Torch("split_with_sizes_copy")),
            (In, self), (IntList, splitSize), (Int64, dim), (OutList, out)) {
  const size_t axis = AxisOf({"dim"}, dim, self.rank());
  int64_t total = 0;
  for (const int64_t& size : splitSize) {
    FH_REQUIRE(size >= 0, "splitSize[{}] is {} but must be 0 or more", &size - splitSize.data(), size);
    total = CheckedAdd(total, size, "the sum of splitSize");
  }
  FH_REQUIRE(total == self.extent(axis), "splitSize adds up to {} but the axis has extent {}", total,
             self.extent(axis));
  FH_REQUIRE(splitSize.size() == out.size(), "splitSize has {} entries but out has {} tensors",
             splitSize.size(), out.size());
  Split(call, self, axis, out, [&](size_t i) { return splitSize[i]; });
}

}  // namespace foothill::ops
