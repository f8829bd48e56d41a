#include "api/aclnn/layout.h"

#include <algorithm>

#include "core/integers.h"

namespace foothill::api {
namespace {

bool IsPlain(aclFormat format) {
  constexpr std::array kPlain = {ACL_FORMAT_ND,    ACL_FORMAT_NCHW,  ACL_FORMAT_NHWC, ACL_FORMAT_HWCN,
                                 ACL_FORMAT_NDHWC, ACL_FORMAT_NCDHW, ACL_FORMAT_NC,   ACL_FORMAT_NCL};
  return std::ranges::count(kPlain, format) != 0;
}

bool IsSubByte(aclDataType dtype) {
  return dtype == ACL_INT4 || dtype == ACL_UINT1 || (ACL_FLOAT6_E3M2 <= dtype && dtype <= ACL_FLOAT4_E1M2);
}

constexpr const char* kNarrowTypes = "dtypes narrower than a byte";

Layout Faulty(std::string fault, const char* lacked = nullptr) {
  Layout layout;
  layout.irregularity = Layout::Irregularity::kFaulty;
  layout.fault = std::move(fault);
  layout.lacked = lacked;
  return layout;
}

View ViewOf(const TensorDescription& stated) {
  const std::optional<DType> dtype = ToDType(stated.dtype);
  FH_REQUIRE(dtype, "has dtype {}, which is not a known numeric type", fmt::underlying(stated.dtype));
  View view;
  view.dtype = *dtype;
  for (const int64_t extent : stated.shape) {
    FH_REQUIRE(extent >= 0, "has shape {} but no extent may be negative", stated.shape);
    view.axes.push_back({extent, 0});
  }
  if (view.empty()) return view;

  // Doubles are exact enough for a limit, and do not overflow.
  const auto magnitude = [](int64_t value) { return std::abs(static_cast<double>(value)); };
  double reach = magnitude(stated.offset) + 1;
  for (size_t a = 0; a < view.rank(); ++a)
    reach += magnitude(view.extent(a) - 1) * magnitude(stated.strides[a]);
  FH_REQUIRE(std::max(reach, magnitude(view.size())) <= magnitude(kMaxBytes / view.width()),
             "has shape {}, strides {} and offset {}, which overflow the limit of 2^60 bytes", stated.shape,
             stated.strides, stated.offset);
  view.origin.offset = stated.offset * view.width();
  for (size_t a = 0; a < view.rank(); ++a) {
    if (view.extent(a) > 1) view.axes[a].stride = stated.strides[a] * view.width();
  }
  return view;
}

Layout PlainLayout(const TensorDescription& stated) {
  if (IsSubByte(stated.dtype))
    return Faulty(fmt::format("has dtype {}", fmt::underlying(stated.dtype)), kNarrowTypes);
  Layout layout;
  if (stated.shape.size() > kMaxRank) layout.irregularity = Layout::Irregularity::kManyAxes;
  layout.format = stated.format;
  if (stated.shape.size() > kMaxUncheckedRank) return layout;
  try {
    layout.view = ViewOf(stated);
  } catch (const Error& error) {
    return Faulty(error.what());
  }
  if (layout.view.empty()) return layout;
  const Region region = RegionOf(layout.view);
  layout.bounds = Bounds(region);
  layout.overlaps_itself = MayOverlapItself(region);
  layout.leaves_storage =
      layout.bounds.begin < 0 || layout.bounds.end / region.width > Size(stated.storage_shape);
  return layout;
}

// The view may have the last two axes of a matrix swapped. The format is that of the matrix before.
void AddBlocks(Layout& layout, const TensorDescription& stated) {
  View& view = layout.view;
  View stored = view;
  const size_t rank = view.rank();
  if (IsFractalNz(stated.format) && rank >= 2) {
    const bool may_be_swapped =
        stated.strides[rank - 2] == 1 && stated.strides[rank - 1] == stated.shape[rank - 2];
    if (may_be_swapped && (stated.shape[rank - 2] > 1 || stated.shape[rank - 1] > 1))
      std::swap(stored.axes[rank - 2], stored.axes[rank - 1]);
  }
  FH_REQUIRE(stored.contiguous(),
             "has shape {} and strides {}, but in the private format {} it must be dense", stated.shape,
             stated.strides, fmt::underlying(stated.format));
  layout.blocks = std::make_shared<BlockedLayout>(
      BlockedLayout::Of(stated.format, view.dtype, stored.shape(), stated.storage_shape));
  layout.bounds = Span{0, layout.blocks->bytes()} + view.origin.offset;
  layout.leaves_storage = false;
  layout.irregularity = Layout::Irregularity::kBlocked;
}

Layout LayoutOfBytes(const TensorDescription& stated) {
  Layout layout = PlainLayout(stated);
  if (!IsPrivate(stated.format) || layout.irregularity == Layout::Irregularity::kFaulty) return layout;
  // A view of the blocks themselves.
  if (IsFractalNz(stated.format) && stated.shape.size() == 5 && stated.storage_shape.size() == 5 &&
      std::ranges::equal(Ints(stated.shape).first(4), Ints(stated.storage_shape).first(4)))
    return layout;
  if (stated.shape.size() > kMaxRank) return Faulty("has a private format, and more than 8 axes");
  layout.irregularity = Layout::Irregularity::kBlocked;
  try {
    if (!layout.view.empty()) AddBlocks(layout, stated);
  } catch (const Error& error) {
    return Faulty(error.what());
  }
  return layout;
}

// Matrices of int4 become ones of their bytes.
Layout LayoutOfInt4(TensorDescription stated) {
  const size_t rank = stated.shape.size();
  const auto packs = [&](size_t axis) {
    bool is_even = stated.strides[axis] == 1 && stated.shape[axis] % 2 == 0 && stated.offset % 2 == 0;
    for (size_t a = 0; a < rank; ++a)
      is_even &= a == axis || stated.strides[a] % 2 == 0 || stated.shape[a] == 1;
    return is_even;
  };
  if (rank < 2 || !(packs(rank - 2) || packs(rank - 1)))
    return Faulty("is int4, and not a matrix of weights whose rows or columns are whole bytes", kNarrowTypes);
  const size_t axis = packs(rank - 1) ? rank - 1 : rank - 2;
  stated.dtype = ACL_INT8;
  stated.shape[axis] /= 2;
  for (size_t a = 0; a < rank; ++a) stated.strides[a] /= a == axis ? 1 : 2;
  stated.offset /= 2;
  Layout layout = LayoutOfBytes(stated);
  if (layout.irregularity == Layout::Irregularity::kFaulty ||
      layout.irregularity == Layout::Irregularity::kManyAxes)
    return layout;
  layout.irregularity = Layout::Irregularity::kOnlyWeights;
  layout.packing = axis + 1 == rank ? Packing::kAcross : Packing::kDown;
  layout.fault = "is int4, which only the operands of a quantized matmul may be";
  layout.lacked = kNarrowTypes;
  return layout;
}

}  // namespace

Layout Layout::Of(const TensorDescription& description) {
  Layout layout = description.dtype == ACL_INT4 ? LayoutOfInt4(description) : LayoutOfBytes(description);
  const auto bits = [](auto field, int shift) { return uint64_t{static_cast<uint32_t>(field)} << shift; };
  const int64_t block =
      layout.blocks ? 2 * layout.blocks->block + (layout.blocks->view.HasShape(layout.view.shape()) ? 0 : 1)
                    : 0;
  layout.summary = bits(layout.format | block << 8, 0) | bits(layout.view.rank(), 32) |
                   bits(layout.view.dtype, 40) | bits(layout.irregularity, 48) | bits(layout.packing, 52) |
                   bits(layout.leaves_storage, 56) | bits(layout.blocks != nullptr, 57);
  return layout;
}

void TensorDescription::SetRowMajorStrides() {
  strides.assign(shape);
  uint64_t stride = 1;  // It may wrap: such a shape is refused when an operator meets it.
  for (size_t a = shape.size(); a-- > 0; stride *= shape[a]) strides[a] = static_cast<int64_t>(stride);
}

bool IsKnown(aclFormat format) { return IsPlain(format) || IsPrivate(format); }

bool IsKnown(aclDataType dtype) { return ToDType(dtype) || IsSubByte(dtype) || dtype == ACL_STRING; }

}  // namespace foothill::api
