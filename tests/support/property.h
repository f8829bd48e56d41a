// Seeded random cases, run on every vector target that this CPU has.
#pragma once

#include <gtest/gtest.h>

#include <random>

#include "core/profile.h"
#include "cpu/tuning.h"
#include "support/invoke.h"

namespace foothill::test {

// FOOTHILL_TEST_EFFORT, which multiplies the number of cases, for a longer hunt.
double Effort();

// The whole-byte types.
const std::vector<aclDataType>& AllDTypes();

class Property : public testing::TestWithParam<int64_t> {
 protected:
  ~Property() override { cpu::CurrentTuning() = tuning_; }

  // Runs `check` with each seed until one fails. The thresholds for threads and streaming vary with the seed,
  // so that small cases take the paths of large ones.
  void ForSeeds(int count, const std::function<void()>& check);

  // Both ends are included.
  int64_t Between(int64_t low, int64_t high) { return std::uniform_int_distribution(low, high)(random_); }
  bool OneIn(int64_t n) { return Between(1, n) == 1; }

  template <class T>
  T OneOf(const std::vector<T>& choices) {
    return choices[Between(0, std::ssize(choices) - 1)];
  }

  // Each width is about as likely as another.
  aclDataType AnyDType();

  aclDataType AnyConvertibleDType();
  // From 1 to `most`: mostly small, or next to a power of two.
  int64_t AnyExtent(int64_t most);

  // A budget of elements: mostly small, at times several tiles.
  int64_t AnySize() { return OneOf<int64_t>({40, 400, 4000, 4000, 40'000}); }

  // At most `size` elements, and rarely none.
  Dims AnyShape(int64_t rank, int64_t size);

  Dims AnyOrder(int64_t rank);

  Dims AnyBroadcastSource(const Dims& shape);
  // An axis as a caller may name it: from the start or from the end.
  int64_t AnyNameOf(int64_t axis, int64_t rank) { return OneIn(2) ? axis : axis - rank; }

  // Dense, or with its axes in any order, reversed, or with gaps; mostly with guard bytes around it, and at
  // any alignment. An input may also be broadcast.
  Tensor AnyOutput(const Dims& shape, aclDataType dtype);
  Tensor AnyInput(const Dims& shape, aclDataType dtype);

  // These values as int32 or int64, in any layout. A single one may have rank 0.
  Tensor AnyIntegers(const Dims& values);
  // At times moves `in` into out's storage, if it fits there.
  void MaybeOverlap(Tensor& in, const Tensor& out);

 private:
  const cpu::Tuning tuning_ = cpu::CurrentTuning();
  const ScopedProfile unlimited_{Profile::kUnlimited};
  std::mt19937_64 random_;
  bool dense_case_ = false;  // The fused kernels need every operand dense at once.
};

// A GPU has no use for more than one.
std::vector<int64_t> TestedTargets();
std::string TargetName(const testing::TestParamInfo<int64_t>& info);

}  // namespace foothill::test

#define ON_EVERY_TARGET(suite) \
  INSTANTIATE_TEST_SUITE_P(Target, suite, testing::ValuesIn(TestedTargets()), TargetName)
