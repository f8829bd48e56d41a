// Matrices, which are the last two axes of a value.
#pragma once

#include <vector>

#include "graph/value.h"
#include "plan/arithmetic.h"
#include "plan/factorize.h"

namespace foothill::graph {

using Precision = foothill::Matmul::Precision;

// The other axes broadcast. Floats of up to 32 bits give float32. Any other dtype is far slower.
Value Matmul(const Value& a, const Value& b, Precision precision = {});
// a ((bytes + offsets) * scales), in float32, as the Matmul step has it. The offsets may be missing.
Value QuantizedMatmul(const Value& a, const Value& bytes, const Value& scales, const Value& offsets,
                      foothill::Matmul::Quantization quantization);

// The factors of the Factorize step, in float64 or complex128. Their shapes say which are wanted, and how
// much of each. The singular values are one column.
std::vector<Value> Factors(Factorize::Kind kind, const Value& x, std::span<const Shape> shapes);

}  // namespace foothill::graph
