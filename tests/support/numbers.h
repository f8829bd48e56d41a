// A slow and obvious reference for conversions, which shares no code with the library.
#pragma once

#include "support/tensor.h"

namespace foothill::test {

// A long double holds every value of every type exactly.
struct Number {
  long double real = 0;
  long double imaginary = 0;
};

// Floating-point or complex.
bool IsInexact(aclDataType dtype);

Number Decode(aclDataType dtype, const uint8_t* bytes);

// What the documented rules make of the element `bytes`.
Bytes Converted(aclDataType from, const uint8_t* bytes, aclDataType to);

// The same for an aclScalar.
Bytes ConvertedScalar(aclDataType from, const uint8_t* bytes, aclDataType to);

// Replaces each NaN in the tensor with a number: the rules leave open which NaN a NaN becomes.
void RemoveNans(const Tensor& tensor);

}  // namespace foothill::test
