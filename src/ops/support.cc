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
constexpr DTypeSet kB7Bf = kB7 + kBf;
constexpr DTypeSet kB8Bf = kB8 + kBf;
constexpr DTypeSet kB9Cx = kB9 + kCx;
constexpr DTypeSet kB9CxBf = kB9Cx + kBf;
constexpr DTypeSet kJoinable = kB9 + DTypeSet{kC64};
constexpr DTypeSet kWrappable = {kF32, kF16, kBF16, kI8, kI32};
constexpr DTypeSet kRollable = kB8Bf + DTypeSet{kU32};
constexpr DTypeSet kZeroable = kB9CxBf + DTypeSet{kU16};
constexpr DTypeSet kIndex = {kI32, kI64};
constexpr DTypeSet kReplicable = kB9CxBf - DTypeSet{kBool};
constexpr DTypeSet kAssignable = {kF16, kF32, kBF16, kF64, kI8, kI32, kI64};

// clang-format off
constexpr std::array kTable = std::to_array<Support>({
    //                                   910                   310P                  A2 and A3        950, then default and unlimited
    {"aclnnRepeat",                      {kStd,                 kStd,                 kStdBf,          kStdBf + kFp8}},
    {"aclnnStack",                       {kStd,                 kStd,                 kStdBf,          kStdBf}},
    {"aclnnReplicationPad1d",            {kReplicable,          kReplicable,          kReplicable,     kWithFloat8}, kReplicable},
    {"aclnnStridedSliceAssignV2",        {kLacks,               kLacks,               kAssignable,     kLacks}},
    {"aclnnRepeatInterleaveTensor",      {kLacks,               kLacks,               kIndex,          kIndex}, kIndex, kIndex},
    {"aclnnRepeatInterleave",            {kLacks,               kLacks,               kB8Bf,           kB8Bf + kUx}},
    {"aclnnRepeatInterleaveInt",         {kLacks,               kLacks,               kB8Bf,           kB8Bf + kUx}},
    {"aclnnRepeatInterleaveWithDim",     {kLacks,               kLacks,               kB8Bf,           kB8Bf + kUx}},
    {"aclnnRepeatInterleaveIntWithDim",  {kLacks,               kLacks,               kB8Bf,           kB8Bf + kUx}},
    {"aclnnExpand",                      {kB7,                  kB7,                  kB7Bf,           kB7Bf}},
    {"aclnnCat",                         {kJoinable,            kJoinable,            kJoinable + kBf, kWithFloat8 - DTypeSet{kC128}}},
    {"aclnnSplitTensor",                 {kB9CxBf,              kB9CxBf,              kB9CxBf,         kStdBf}},
    {"aclnnSplitWithSize",               {kB9CxBf,              kLacks,               kB9CxBf,         kStdBf}},
    {"aclnnReplicationPad2d",            {kReplicable,          kReplicable,          kReplicable,     kWithFloat8}},
    {"aclnnReplicationPad3d",            {kReplicable,          kReplicable,          kReplicable,     kWithFloat8}},
    {"aclnnReflectionPad1d",             {kB9,                  kB9,                  kB9CxBf,         kWithFloat8}},
    {"aclnnReflectionPad2d",             {kB9,                  kB9,                  kB9CxBf,         kWithFloat8}},
    {"aclnnReflectionPad3d",             {kB9,                  kLacks,               kB9CxBf,         kWithFloat8}},
    {"aclnnCircularPad2d",               {kLacks,               kLacks,               kWrappable,      kLacks}},
    {"aclnnCircularPad3d",               {kLacks,               kLacks,               kWrappable,      kLacks}},
    {"aclnnConstantPadNd",               {kStd,                 kStd,                 kStdBf,          kWithFloat8}},
    {"aclnnSlice",                       {kB7,                  kLacks,               kB7Bf,           kB7Bf}},
    {"aclnnSliceV2",                     {kB7,                  kLacks,               kB7Bf,           kB7Bf}},
    {"aclnnPermute",                     {kStd + kFp8,          kLacks,               kStdBf + kFp8,   kStdBf + kFp8}},
    {"aclnnFlip",                        {kLacks,               kLacks,               kB9CxBf,         kStdBf}},
    {"aclnnRoll",                        {kB7 + DTypeSet{kU32}, kB7 + DTypeSet{kU32}, kRollable,       kRollable + DTypeSet{kC64}}},
    {"aclnnInplaceCopy",                 {kWithFloat8,          kWithFloat8,          kWithFloat8,     kWithFloat8}},
    {"aclnnCast",                        {kStd,                 kStd,                 kStdBf,          kStdBf + kFp8 + DTypeSet{kC32}}},
    {"aclnnInplaceFillScalar",           {kB9Cx,                kB9Cx,                kStdBf,          kStdBf}},
    {"aclnnInplaceZero",                 {kZeroable,            kZeroable,            kZeroable,       kZeroable + kFp8}},
    {"aclnnIndexSelect",                 {kStd,                 kStd,                 kStdBf,          kStdBf}},
    {"aclnnInplaceIndexCopy",            {kLacks,               kLacks,               kB9CxBf,         kB9CxBf + DTypeSet{kU32, kU64}}},
});
// clang-format on

}  // namespace

DTypeSet Support::On(Profile profile) const {
  if (profile == Profile::kUnlimited) return unlimited;
  if (profile != Profile::kDefault)
    return lines[static_cast<size_t>(profile) - (profile >= Profile::kA3 ? 1 : 0)];
  return by_default.empty() ? std::accumulate(lines.begin(), lines.end(), DTypeSet()) : by_default;
}

std::span<const Support> SupportTable() { return kTable; }

const Support& SupportOf(std::string_view name) {
  const auto* row = std::ranges::find(kTable, name, &Support::name);
  FH_CHECK(row != kTable.end(), ACLNN_ERR_INNER, "the support table has no row for {}", name);
  return *row;
}

}  // namespace foothill::ops
