#include "core/integers.h"
#include "operators/schema/declare.h"

namespace foothill::ops {

FH_OPERATOR(Repeat,
            ("Tiles `self` repeats[i] times along axis i. Surplus entries add leading axes.",
             Exactly(kStandard, kFloat8), Torch("repeat")),
            (In, self), (IntList, repeats), (Out, out, SameDType("self"))) {
  const size_t rank = repeats.size();
  FH_REQUIRE(self.rank() <= rank && rank <= kMaxRank,
             "repeats has {} entries but self of shape {} needs from {} to {}", rank, self.shape(),
             self.rank(), kMaxRank);
  View from = self;
  while (from.rank() < rank) from.InsertAxis(0);
  Shape tiled;
  for (size_t a = 0; a < rank; ++a) {
    FH_REQUIRE(repeats[a] >= 0, "repeats[{}] is {} but must be 0 or more", a, repeats[a]);
    tiled.push_back(CheckedMul(from.extent(a), repeats[a], "an extent of self times its entry in repeats"));
  }
  std::optional<View> to = Call::Result(out, tiled, Fit::kAnyEmpty);
  if (!to) return;
  FH_CHIP_LIMIT(call,
                rank < 5 || std::ssize(repeats) - std::ranges::count(repeats, 1) <= (repeats[0] == 1 ? 3 : 4),
                ACLNN_ERR_INNER_NULLPTR,
                "repeats is {} but at most 4 entries may differ from 1, or 3 if the first is 1", repeats);

  // Output index r * n + i reads input index i, so each axis is two, and the outer one rereads the source.
  for (size_t a = rank; a-- > 0;) {
    if (repeats[a] == 1) continue;
    to->SplitAxis(a, repeats[a], from.extent(a));
    from.InsertAxis(a, repeats[a]);
  }
  AddCopy(call.plan(), from, *to);
}

FH_OPERATOR(Expand, ("Writes `self`, broadcast to `size`. An entry of -1 is refused.", Exactly(kBasic)),
            (In, self), (IntList, size), (Out, out, SameDType("self"))) {
  FH_REQUIRE(size.size() <= kMaxRank, "size has {} entries but the most is {}", size.size(), kMaxRank);
  Shape shape;
  for (const int64_t extent : size) shape.push_back(extent);
  const std::optional<View> from = self.BroadcastTo(shape);
  FH_REQUIRE(from, "self has shape {}, which does not broadcast to size {}", self.shape(), size);
  const std::optional<View> to = Call::Result(out, shape, Fit::kExact);
  if (!to) return;
  if (size.empty()) RequireStorableFormat(self, out);
  AddCopy(call.plan(), *from, *to);
}

}  // namespace foothill::ops
