#include "core/integers.h"
#include "ops/ops.h"

namespace foothill::ops {
namespace {

// Position i of a row of `length` reads clamp(i - before, 0, extent - 1).
Segments Replicate(int64_t before, int64_t extent, int64_t length) {
  using enum Segment::Source;
  const int64_t left = std::clamp<int64_t>(before, 0, length);
  const int64_t cropped = -std::clamp<int64_t>(before, -extent, 0);
  const int64_t body = std::min(extent - cropped, length - left);
  Segments segments;
  for (const Segment& segment : {Segment{left, 0, kRepeated},
                                 {body, cropped, kForward},
                                 {length - left - body, extent - 1, kRepeated}}) {
    if (segment.count > 0) segments.push_back(segment);
  }
  return segments;
}

}  // namespace

void ReplicationPad1d(Call& call, const Tensor& self, Ints padding, const Tensor& out) {
  call.RequireSupported(self);
  call.RequireSupported(out);
  RequireSameDType(self, out);
  FH_REQUIRE(self.format == out.format, "out has format {} but self has {}; they must have one format",
             fmt::underlying(out.format), fmt::underlying(self.format));
  RequireRank(self, 2, 3);
  RequireRank(out, self.rank(), self.rank());
  FH_REQUIRE(padding.size() == 2, "padding is {} but must have 2 entries", padding);
  Shape shape = self.shape();
  const int64_t extent = shape.back();
  shape.back() = CheckedAdd(extent, CheckedAdd(padding[0], padding[1], "padding"), "the padded extent");
  const std::optional<View> to = Call::Result(out, shape, Fit::kExact);
  if (self.empty() || out.empty()) {
    FH_REQUIRE(self.rank() == 3 && self.extent(1) > 0 && self.extent(2) > 0,
               "self has shape {} and out has {}, but only a batch may be empty", self.shape(), out.shape());
  }
  if (to) AddPad(call.plan(), self, *to, Replicate(padding[0], extent, shape.back()));
}

}  // namespace foothill::ops
