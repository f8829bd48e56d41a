// How the second operand of a binary operator meets the first. The rules for a scalar differ between
// operators, and changed with the Ascend 950. Each function has a twin for a tensor, so that one body serves
// both forms.
#pragma once

#include "operators/schema/expr.h"

namespace foothill::ops {

// PyTorch's rule: a scalar counts only if it is of a higher kind than the tensor.
DType WithScalar(DType tensor, DType scalar);

Expr Addend(const Scalar& other, const Tensor& self, const Tensor& out);
Expr Factor(const Scalar& other, const Tensor& self, const Tensor& out);
inline Expr Addend(const Tensor& other, const Tensor& /*self*/, const Tensor& /*out*/) { return other; }
inline Expr Factor(const Tensor& other, const Tensor& /*self*/, const Tensor& /*out*/) { return other; }

// self / other, which for integers is a float32.
Expr Quotient(const Tensor& self, const Scalar& other);
Expr Quotient(const Tensor& self, const Tensor& other);

inline Expr Beside(const Tensor& /*tensor*/, const Tensor& other) { return other; }
// In the type that WithScalar gives.
Expr Beside(const Tensor& tensor, const Scalar& scalar);

// Both sides of a comparison.
std::pair<Expr, Expr> Compared(const Tensor& self, const Scalar& other);
std::pair<Expr, Expr> Compared(const Tensor& self, const Tensor& other);

// alpha * x, in the type in which x meets `self`.
Expr Scaled(const Expr& x, const Scalar& alpha, const Tensor& self);

}  // namespace foothill::ops
