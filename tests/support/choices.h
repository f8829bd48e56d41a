// The choices that make up a call, from a fuzzer's bytes or from a seed.
#pragma once

#include <optional>
#include <random>
#include <span>

#include "support/invoke.h"

namespace foothill::test {

// The whole-byte types.
const std::vector<aclDataType>& AllDTypes();

// A choice is sensible unless its name says otherwise, and bytes that have run out give the plainest one.
class Choices {
 public:
  explicit Choices(std::span<const uint8_t> bytes) : bytes_(bytes) {}
  // These are never hostile, and make tensors that are large enough for every kernel.
  explicit Choices(uint64_t seed) : random_(seed), all_dense_(OneIn(2)) {}

  // How much larger than a fuzzer's the tensors may be.
  int64_t scale() const { return random_ ? 20 : 1; }

  // Whether some choice may have made the call invalid. If none has, the library must accept it.
  bool allows_refusal() const { return allows_refusal_; }
  void AllowRefusal(bool allows = true) { allows_refusal_ = allows; }

  // Both ends are included.
  int64_t Between(int64_t low, int64_t high);
  bool OneIn(int64_t n) { return Between(1, n) == n; }
  template <class T>
  T OneOf(const std::vector<T>& items) {
    return items[Between(0, std::ssize(items) - 1)];
  }

  // Rarely true, and then the call may be refused.
  bool Hostile(int64_t one_in = 64);
  // Next to a power of two, or any number at all.
  int64_t Extreme();
  // Mostly the value itself; or else a number next to it, or an extreme one.
  int64_t MaybeHostile(int64_t value);
  // The same for each entry, and for the length.
  Dims MaybeHostile(Dims values);

  aclDataType DType();
  aclDataType ConvertibleDType();
  // At times empty. A hostile one may have any rank and any extents.
  Dims Shape(int64_t least_rank, int64_t most_rank);
  // From the start or from the end.
  int64_t Axis(int64_t rank) { return MaybeHostile(Between(0, rank - 1) - (OneIn(2) ? rank : 0)); }
  // Some axes, each at most once and in any order.
  Dims Axes(int64_t rank, int64_t count);
  Scalar AnyScalar(aclDataType tensor_dtype);

  // In any layout. A hostile one may also have another shape or dtype, and any strides, offset, storage shape
  // and format; or be null, have no data or leave its block.
  Tensor Output(const Dims& shape, aclDataType dtype) { return Operand(shape, dtype, false); }
  // It may also be broadcast, however large that makes it.
  Tensor Input(const Dims& shape, aclDataType dtype) { return Operand(shape, dtype, true); }
  // An output with no gaps, in row-major order.
  Tensor Contiguous(const Dims& shape, aclDataType dtype);
  // Later operands will not overlap those so far, as they otherwise may.
  void KeepApart() { shareable_.clear(); }
  // Counts or indices. With `extent` entries, as many as the call needs, which repeat `values`.
  Tensor Integers(int64_t extent, const Dims& values);

 private:
  Dims LargeShape(int64_t rank);
  Tensor Operand(const Dims& shape, aclDataType dtype, bool may_broadcast);
  void LayOut(Tensor& tensor, bool may_broadcast);
  void Back(Tensor& tensor);

  std::span<const uint8_t> bytes_;
  std::optional<std::mt19937_64> random_;
  bool all_dense_ = false;  // The fused kernels need every operand dense at once.
  bool allows_refusal_ = false;
  std::vector<std::shared_ptr<Storage>> shareable_;
};

// Sums and products that stop at the ends of int64.
int64_t Plus(int64_t a, int64_t b);
int64_t Times(int64_t a, int64_t b);
int64_t SizeOf(const Dims& shape);

}  // namespace foothill::test
