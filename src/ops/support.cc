#include "ops/support.h"

#include <algorithm>
#include <numeric>

namespace foothill::ops {
namespace {

using enum DType;

constexpr DTypeSet kLacks;
constexpr DTypeSet kBf = {kBF16};
constexpr DTypeSet kB7 = {kF32, kF16, kI8, kU8, kI32, kI64, kBool};
constexpr DTypeSet kB8 = kB7 + DTypeSet{kI16};
constexpr DTypeSet kB9 = kB8 + DTypeSet{kF64};
constexpr DTypeSet kCx = {kC64, kC128};
constexpr DTypeSet kUx = {kU16, kU32, kU64};
constexpr DTypeSet kFp8 = {kHiF8, kE5M2, kE4M3};
constexpr DTypeSet kStd = kB9 + kCx + kUx;
constexpr DTypeSet kStdBf = kStd + kBf;
constexpr DTypeSet kWithFloat8 = kStdBf + kFp8 + DTypeSet{kE8M0};
constexpr DTypeSet kIndex = {kI32, kI64};
constexpr DTypeSet kReplicable = kB9 + kCx + kBf - DTypeSet{kBool};
constexpr DTypeSet kAssignable = {kF16, kF32, kBF16, kF64, kI8, kI32, kI64};

// clang-format off
constexpr std::array kTable = std::to_array<Support>({
    //                                  910          310P         A2           A3           950            default      unlimited
    {"aclnnRepeat",                    {kStd,        kStd,        kStdBf,      kStdBf,      kStdBf + kFp8}},
    {"aclnnStack",                     {kStd,        kStd,        kStdBf,      kStdBf,      kStdBf}},
    {"aclnnReplicationPad1d",          {kReplicable, kReplicable, kReplicable, kReplicable, kWithFloat8},  kReplicable},
    {"aclnnStridedSliceAssignV2",      {kLacks,      kLacks,      kAssignable, kAssignable, kLacks}},
    {"aclnnRepeatInterleaveTensor",    {kLacks,      kLacks,      kIndex,      kIndex,      kIndex},       kIndex,      kIndex},
});
// clang-format on

}  // namespace

DTypeSet Support::On(Profile profile) const {
  if (profile == Profile::kUnlimited) return unlimited;
  if (profile != Profile::kDefault) return lines[static_cast<size_t>(profile)];
  return by_default.empty() ? std::accumulate(lines.begin(), lines.end(), DTypeSet()) : by_default;
}

std::span<const Support> SupportTable() { return kTable; }

const Support& SupportOf(std::string_view name) {
  const auto* row = std::ranges::find(kTable, name, &Support::name);
  FH_CHECK(row != kTable.end(), ACLNN_ERR_INNER, "the support table has no row for {}", name);
  return *row;
}

}  // namespace foothill::ops
