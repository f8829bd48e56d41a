#include "api/layout.h"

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

View ViewOf(const TensorDescription& stated) {
  const std::optional<DType> dtype = ToDType(stated.dtype);
  FH_REQUIRE(dtype, "has dtype {}, which is {}", fmt::underlying(stated.dtype),
             IsSubByte(stated.dtype) ? "narrower than a byte; only whole-byte types are supported"
                                     : "not a known numeric type");
  FH_REQUIRE(!IsPrivate(stated.format), "has the private format {}; only plain ones such as ND are supported",
             fmt::underlying(stated.format));
  FH_REQUIRE(stated.shape.size() <= kMaxRank, "has rank {} but the most is {}", stated.shape.size(),
             kMaxRank);
  View view{{}, *dtype, {}};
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

// Weights may be labelled FRACTAL_NZ, which changes nothing here, or be a matrix of int4. That becomes one of
// its bytes.
Layout LayoutOfWeights(TensorDescription stated) {
  Packing packing = Packing::kNone;
  if (stated.format == ACL_FORMAT_FRACTAL_NZ) stated.format = ACL_FORMAT_ND;
  if (stated.dtype == ACL_INT4) {
    const auto packs = [&](size_t axis) {
      return stated.strides[axis] == 1 && stated.shape[axis] % 2 == 0 && stated.offset % 2 == 0 &&
             (stated.strides[1 - axis] % 2 == 0 || stated.shape[1 - axis] == 1);
    };
    if (stated.shape.size() != 2 || !(packs(0) || packs(1)))
      return {.fault =
                  "is int4, which is narrower than a byte and is taken only as a matrix of weights whose "
                  "rows or columns are whole bytes"};
    const size_t axis = packs(1) ? 1 : 0;
    packing = axis == 0 ? Packing::kDown : Packing::kAcross;
    stated.dtype = ACL_INT8;
    stated.shape[axis] /= 2;
    stated.strides[1 - axis] /= 2;
    stated.offset /= 2;
  }
  Layout layout = Layout::Of(stated);
  layout.suits_weights = layout.fault.empty();
  layout.packing = packing;
  return layout;
}

}  // namespace

Layout Layout::Of(const TensorDescription& description) {
  if (description.dtype == ACL_INT4 || description.format == ACL_FORMAT_FRACTAL_NZ) {
    Layout layout = LayoutOfWeights(description);
    layout.format = description.format;
    if (layout.suits_weights)
      layout.fault =
          description.dtype == ACL_INT4
              ? "is int4, which is narrower than a byte and is taken only as the weights of a product"
              : "has the private format 29, FRACTAL_NZ, which is taken only for the weights of a product";
    return layout;
  }
  Layout layout{.format = description.format};
  try {
    layout.view = ViewOf(description);
  } catch (const Error& error) {
    layout.fault = error.what();
    return layout;
  }
  if (layout.view.empty()) return layout;
  const Region region = RegionOf(layout.view);
  layout.bounds = Bounds(region);
  layout.overlaps_itself = MayOverlapItself(region);
  layout.leaves_storage =
      layout.bounds.begin < 0 || layout.bounds.end / region.width > Size(description.storage_shape);
  return layout;
}

std::vector<int64_t> RowMajorStrides(const std::vector<int64_t>& shape) {
  std::vector<int64_t> strides(shape.size());
  uint64_t stride = 1;  // It may wrap: such a shape is refused when an operator meets it.
  for (size_t a = shape.size(); a-- > 0; stride *= shape[a]) strides[a] = static_cast<int64_t>(stride);
  return strides;
}

bool IsKnown(aclFormat format) { return IsPlain(format) || IsPrivate(format); }

bool IsKnown(aclDataType dtype) { return ToDType(dtype) || IsSubByte(dtype) || dtype == ACL_STRING; }

}  // namespace foothill::api
