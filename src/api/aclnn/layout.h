// What a client says of a tensor, and the view that this amounts to.
#pragma once

#include <string>

#include "core/region.h"
#include "core/small_vector.h"
#include "plan/blocked.h"

namespace foothill::api {

// Anything at all is accepted here. Strides and the offset count elements.
struct TensorDescription {
  using Numbers = SmallVector<int64_t, 5>;

  void SetRowMajorStrides();

  Numbers shape;
  Numbers strides;
  Numbers storage_shape;
  int64_t offset = 0;
  aclDataType dtype = ACL_DT_UNDEFINED;
  aclFormat format = ACL_FORMAT_UNDEFINED;
};

// Worked out once for a descriptor, however many calls use it.
struct Layout {
  Layout() {}  // NOLINT(modernize-use-equals-default): as for SmallVector.
  static Layout Of(const TensorDescription& description);

  enum class Irregularity : uint8_t {
    kNone,
    kManyAxes,     // More than kMaxRank. Past kMaxUncheckedRank there is no view.
    kBlocked,      // It has a private format. The view is of the same elements if they were dense.
    kOnlyWeights,  // It is int4, perhaps blocked too. Anywhere but in the weights of a matmul, it has the
                   // fault.
    kFaulty,       // There is no view.
  };

  // What each call reads lies together. A plan may depend on nothing of a descriptor but `summary`, and the
  // offset and axes of `view`, which are its part of a CallKey.
  uint64_t summary = 0;  // The rank, the dtype and each field that does not follow from the view, packed.
  Irregularity irregularity = Irregularity::kNone;
  Span bounds;
  aclFormat format = ACL_FORMAT_UNDEFINED;
  bool leaves_storage = false;
  bool overlaps_itself = false;
  Packing packing{};
  View view;
  std::shared_ptr<const BlockedLayout> blocks;
  std::string fault;             // It goes on from the tensor's name.
  const char* lacked = nullptr;  // What Foothill would need for the tensor, if it is not simply wrong.
};

bool IsKnown(aclFormat format);
bool IsKnown(aclDataType dtype);

}  // namespace foothill::api

template <>
struct fmt::formatter<foothill::api::TensorDescription::Numbers> : foothill::IntegersFormatter {};
