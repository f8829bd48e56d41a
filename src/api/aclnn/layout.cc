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

bool IsPrivate(aclFormat format) {
  constexpr std::array kPrivate = {ACL_FORMAT_NC1HWC0,   ACL_FORMAT_NC1HWC0_C04, ACL_FORMAT_NDC1HWC0,
                                   ACL_FORMAT_FRACTAL_Z, ACL_FRACTAL_Z_3D,       ACL_FORMAT_FRACTAL_NZ};
  return std::ranges::count(kPrivate, format) != 0 ||
         (ACL_FORMAT_FRACTAL_NZ_C0_16 <= format && format <= ACL_FORMAT_FRACTAL_NZ_C0_8);
}

bool IsSubByte(aclDataType dtype) {
  return dtype == ACL_INT4 || dtype == ACL_UINT1 || (ACL_FLOAT6_E3M2 <= dtype && dtype <= ACL_FLOAT4_E1M2);
}

constexpr const char* kNarrowTypes = "dtypes narrower than a byte";
constexpr const char* kPrivateFormats = "private formats";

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
  if (IsPrivate(stated.format))
    return Faulty(fmt::format("has the private format {}", fmt::underlying(stated.format)), kPrivateFormats);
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

// Weights may be labelled FRACTAL_NZ, which changes nothing here, or be a matrix of int4. That becomes one of
// its bytes.
Layout LayoutOfWeights(TensorDescription stated) {
  Packing packing = Packing::kNone;
  const aclFormat format = stated.format;
  const bool is_int4 = stated.dtype == ACL_INT4;
  if (format == ACL_FORMAT_FRACTAL_NZ) stated.format = ACL_FORMAT_ND;
  if (is_int4) {
    const auto packs = [&](size_t axis) {
      return stated.strides[axis] == 1 && stated.shape[axis] % 2 == 0 && stated.offset % 2 == 0 &&
             (stated.strides[1 - axis] % 2 == 0 || stated.shape[1 - axis] == 1);
    };
    if (stated.shape.size() != 2 || !(packs(0) || packs(1)))
      return Faulty("is int4, and not a matrix of weights whose rows or columns are whole bytes",
                    kNarrowTypes);
    const size_t axis = packs(1) ? 1 : 0;
    packing = axis == 0 ? Packing::kDown : Packing::kAcross;
    stated.dtype = ACL_INT8;
    stated.shape[axis] /= 2;
    stated.strides[1 - axis] /= 2;
    stated.offset /= 2;
  }
  Layout layout = PlainLayout(stated);
  if (layout.irregularity != Layout::Irregularity::kNone) return layout;
  layout.irregularity = Layout::Irregularity::kOnlyWeights;
  layout.format = format;
  layout.packing = packing;
  layout.fault = is_int4
                     ? "is int4, which only the weights of a matmul may be"
                     : "has the private format 29, FRACTAL_NZ, which only the weights of a matmul may have";
  layout.lacked = is_int4 ? kNarrowTypes : kPrivateFormats;
  return layout;
}

}  // namespace

Layout Layout::Of(const TensorDescription& description) {
  const bool suits_weights = description.dtype == ACL_INT4 || description.format == ACL_FORMAT_FRACTAL_NZ;
  Layout layout = suits_weights ? LayoutOfWeights(description) : PlainLayout(description);
  const auto bits = [](auto field, int shift) { return uint64_t{static_cast<uint32_t>(field)} << shift; };
  layout.summary = bits(layout.format, 0) | bits(layout.view.rank(), 32) | bits(layout.view.dtype, 40) |
                   bits(layout.irregularity, 48) | bits(layout.packing, 52) | bits(layout.leaves_storage, 56);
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
