#include "core/dtype.h"

#include <gtest/gtest.h>

#include <map>
#include <sstream>

namespace foothill::test {
namespace {

using enum DType;

TEST(Promote, FollowsTheTable) {
  const std::vector<std::pair<std::string, DType>> types = {
      {"b", kBool},  {"u8", kU8},   {"i8", kI8},   {"i16", kI16}, {"i32", kI32}, {"i64", kI64},
      {"f16", kF16}, {"bf", kBF16}, {"f32", kF32}, {"f64", kF64}, {"c32", kC32}, {"c64", kC64},
      {"cc", kC128}, {"u16", kU16}, {"u32", kU32}, {"u64", kU64}};
  std::istringstream table(R"(
      b   u8  i8  i16 i32 i64 f16 bf  f32 f64 c32 c64 cc  -   -   -
      u8  u8  i16 i16 i32 i64 f16 bf  f32 f64 c32 c64 cc  -   -   -
      i8  i16 i8  i16 i32 i64 f16 bf  f32 f64 c32 c64 cc  -   -   -
      i16 i16 i16 i16 i32 i64 f16 bf  f32 f64 c32 c64 cc  -   -   -
      i32 i32 i32 i32 i32 i64 f16 bf  f32 f64 c32 c64 cc  -   -   -
      i64 i64 i64 i64 i64 i64 f16 bf  f32 f64 c32 c64 cc  -   -   -
      f16 f16 f16 f16 f16 f16 f16 f32 f32 f64 c32 c64 cc  -   -   -
      bf  bf  bf  bf  bf  bf  f32 bf  f32 f64 c64 c64 cc  -   -   -
      f32 f32 f32 f32 f32 f32 f32 f32 f32 f64 c64 c64 cc  -   -   -
      f64 f64 f64 f64 f64 f64 f64 f64 f64 f64 cc  cc  cc  -   -   -
      c32 c32 c32 c32 c32 c32 c32 c64 c64 cc  c32 c64 cc  -   -   -
      c64 c64 c64 c64 c64 c64 c64 c64 c64 cc  c64 c64 cc  -   -   -
      cc  cc  cc  cc  cc  cc  cc  cc  cc  cc  cc  cc  cc  -   -   -
      -   -   -   -   -   -   -   -   -   -   -   c64 cc  u16 -   -
      -   -   -   -   -   -   -   -   -   -   -   c64 cc  -   u32 -
      -   -   -   -   -   -   -   -   -   -   -   cc  cc  -   -   u64)");
  std::map<std::string, std::optional<DType>> by_name(types.begin(), types.end());
  for (const auto& [row, a] : types) {
    for (const auto& [column, b] : types) {
      std::string cell;
      ASSERT_TRUE(table >> cell);
      EXPECT_EQ(Promote(a, b), by_name[cell]) << row << " with " << column;
    }
  }
}

TEST(Promote, EightBitFloatsMeetEverythingInFloat32) {
  EXPECT_EQ(Promote(kE4M3, kE4M3), kE4M3);
  EXPECT_EQ(Promote(kE4M3, kE5M2), kF32);
  EXPECT_EQ(Promote(kC128, kHiF8), kF32);
  EXPECT_EQ(Promote(kE8M0, kU64), kF32);
}

TEST(CanStore, OnlyTheKindMatters) {
  EXPECT_TRUE(CanStore(kI64, kU8));
  EXPECT_TRUE(CanStore(kF64, kE4M3));
  EXPECT_TRUE(CanStore(kBool, kC32));
  EXPECT_FALSE(CanStore(kU8, kBool));
  EXPECT_FALSE(CanStore(kF16, kI64));
  EXPECT_FALSE(CanStore(kC32, kF64));
}

}  // namespace
}  // namespace foothill::test
