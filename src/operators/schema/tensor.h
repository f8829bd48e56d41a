// A tensor argument as an operator sees it, and the checks that many operators share.
#pragma once

#include <span>

#include "core/name.h"
#include "core/view.h"

namespace foothill::ops {

class Call;

// Its rank is at most what its operator declares, and no size or offset in it overflows.
struct Tensor : View {
  // Not an aggregate, which would be cleared in full before it is filled in.
  Tensor(const View& view, Name argument, aclFormat label = ACL_FORMAT_ND)
      : View(view), name(argument), format(label) {}
  static Tensor Missing(Name argument) {
    Tensor tensor({}, argument);
    tensor.missing = true;
    return tensor;
  }

  Name name;
  aclFormat format;
  bool missing = false;  // For an optional argument.
  Packing packing{};     // Weights of int4 come as their bytes.
  // For an output that is yet to be made, and so has no shape to check: where the operator states its result.
  View* result = nullptr;
  Call* call = nullptr;  // So that it can stand in an expression.
};

using Tensors = std::span<const Tensor>;

inline void RequireSameDType(const Tensor& a, const Tensor& b) {
  FH_CHECK(a.dtype == b.dtype, kBadDType, "{} is {} but {} is {}; they must have one dtype", b.name, b.dtype,
           a.name, a.dtype);
}

inline void RequireSameFormat(const Tensor& a, const Tensor& b) {
  FH_REQUIRE(a.format == b.format, "{} has format {} but {} has {}; they must have one format", b.name,
             fmt::underlying(b.format), a.name, fmt::underlying(a.format));
}

// For the few operators that do not ignore the label.
inline void RequireFormat(const Tensor& tensor, aclFormat format) {
  FH_REQUIRE(tensor.format == format, "{} has format {} but at rank {} must have {}, which is {}",
             tensor.name, fmt::underlying(tensor.format), tensor.rank(), fmt::underlying(format),
             format == ACL_FORMAT_NCL    ? "NCL"
             : format == ACL_FORMAT_NCHW ? "NCHW"
                                         : "NCDHW");
}

// For an operator whose result keeps the format of its input.
inline void RequireStorableFormat(const Tensor& in, const Tensor& out) {
  FH_CHECK(in.format == ACL_FORMAT_ND || in.format == out.format, ACLNN_ERR_INNER_NULLPTR,
           "{} has format {}, which is neither ND nor the {} of {}", in.name, fmt::underlying(in.format),
           fmt::underlying(out.format), out.name);
}

inline void RequireRank(const Tensor& tensor, size_t least, size_t most) {
  FH_REQUIRE((least <= tensor.rank() && tensor.rank() <= most) || tensor.result != nullptr,
             "{} has shape {} but its rank must be {}", tensor.name, tensor.shape(),
             least == most ? fmt::to_string(least) : fmt::format("from {} to {}", least, most));
}

inline void RequireShape(const Tensor& tensor, const Shape& shape, Cause cause = ACLNN_ERR_PARAM_INVALID) {
  FH_CHECK(tensor.missing || tensor.HasShape(shape), cause, "{} has shape {} but must have {}", tensor.name,
           tensor.shape(), shape);
}

// Of one shape and one dtype, unless they are missing.
inline void RequireAlike(const Tensor& model, std::initializer_list<const Tensor*> others) {
  for (const Tensor* other : others) {
    if (!other->missing) RequireSameDType(model, *other);
    RequireShape(*other, model.shape());
  }
}

inline void RequirePresent(const Tensor& tensor) {
  FH_CHECK(!tensor.missing, ACLNN_ERR_PARAM_NULLPTR, "{} is null", tensor.name);
}

// The same argument, seen in another way.
inline Tensor Seen(Tensor tensor, const View& view) {
  static_cast<View&>(tensor) = view;
  return tensor;
}

// A tensor of one element, whatever its rank.
inline Tensor Single(const Tensor& tensor, size_t rank = 0) {
  FH_REQUIRE(tensor.size() == 1, "{} has shape {} but must have one element", tensor.name, tensor.shape());
  return Seen(tensor, View{tensor.origin, tensor.dtype, {}}.WithUnitAxes(0, rank));
}

// Gradient i of a backward operator. It is missing unless outputMask asks for it.
inline Tensor Wanted(const std::vector<bool>& mask, size_t i, const Tensor& gradient, const Shape& shape) {
  FH_REQUIRE(mask.size() == 3, "outputMask has {} entries but must have 3", mask.size());
  if (!mask[i]) return Tensor::Missing(gradient.name);
  RequirePresent(gradient);
  RequireShape(gradient, shape);
  return gradient;
}

// For the options of an operator that Foothill leaves out.
inline void RequireAbsent(std::initializer_list<const Tensor*> options) {
  for (const Tensor* option : options)
    FH_IMPLEMENTED(option->missing || option->empty(), "the option {}", option->name);
}

// Counts or indices, as one axis.
inline View IntegersOf(const Tensor& tensor) {
  FH_CHECK(tensor.dtype == DType::kI32 || tensor.dtype == DType::kI64, kBadDType,
           "{} is {} but must be int32 or int64", tensor.name, tensor.dtype);
  RequireRank(tensor, 0, 1);
  return tensor.AtLeast1d();
}

// The axis that `dim` names among `rank` of them. A negative one counts from the end.
inline size_t AxisOf(Name name, int64_t dim, size_t rank) {
  const auto count = static_cast<int64_t>(rank);
  FH_CHECK(rank > 0, kBadAxis, "{} is {} but the tensor has no axes", name, dim);
  FH_CHECK(-count <= dim && dim < count, kBadAxis, "{} is {} but must be from {} to {}", name, dim, -count,
           count - 1);
  return dim < 0 ? dim + count : dim;
}

// The axes that `dims` names, each at most once.
inline FixedVector<size_t, kMaxRank> DistinctAxesOf(const char* name, Ints dims, size_t rank) {
  FixedVector<size_t, kMaxRank> axes;
  for (const int64_t dim : dims) {
    const Name item{name, std::ssize(axes)};
    const size_t axis = AxisOf(item, dim, rank);
    FH_REQUIRE(std::ranges::count(axes, axis) == 0, "{} is {} but axis {} may be named only once", item, dim,
               axis);
    axes.push_back(axis);
  }
  return axes;
}

}  // namespace foothill::ops
