// Tensors of any dtype, from and to doubles.
#pragma once

#include "support/invoke.h"
#include "support/numbers.h"

namespace foothill::test {

inline Tensor Holding(aclDataType dtype, const Dims& shape, const std::vector<double>& values) {
  Bytes bytes;
  for (const double& value : values)
    std::ranges::copy(Converted(ACL_DOUBLE, reinterpret_cast<const uint8_t*>(&value), dtype),
                      std::back_inserter(bytes));
  Tensor tensor = Dense(shape, dtype);
  std::ranges::copy(bytes, tensor.storage->expected.begin());
  tensor.storage->Upload();
  return tensor;
}

inline Tensor One(aclDataType dtype, double value) { return Holding(dtype, {1}, {value}); }

inline Tensor Full(aclDataType dtype, const Dims& shape, double value) {
  return Holding(dtype, shape, std::vector<double>(Product(shape), value));
}

// Those on the device, in row-major order.
inline std::vector<double> ValuesOf(const Tensor& tensor) {
  const Bytes actual = tensor.storage->Download();
  std::vector<double> values;
  ForEachIndex(tensor.shape, [&](const Dims& index) {
    values.push_back(static_cast<double>(
        Decode(tensor.dtype, &actual[tensor.At(index) - tensor.storage->expected.data()]).real));
  });
  return values;
}

inline Scalar Real(double value) { return {ACL_DOUBLE, value}; }
inline Scalar Whole(int64_t value) { return {ACL_INT64, value}; }

// Runs an operator whose last argument is a new out.
template <class PhaseOne, class... Values>
double ResultAs(aclDataType dtype, PhaseOne phase_one, PhaseTwo phase_two, const Values&... values) {
  const Tensor out = Dense({1}, dtype);
  EXPECT_THAT(Invoke(phase_one, phase_two, values..., out), Runs());
  return ValuesOf(out)[0];
}

}  // namespace foothill::test
