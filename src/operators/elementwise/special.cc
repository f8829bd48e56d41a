// The gamma functions. They are computed in float64, whose spare digits cover what their series lose.
#include <cmath>
#include <numbers>

#include "operators/schema/declare.h"

namespace foothill::ops {
namespace {

using std::numbers::pi;

// From here on, Stirling's series have all digits.
constexpr int kLargeArgument = 12;

Value PolynomialOf(const Value& x, std::initializer_list<double> from_highest) {
  Value sum = 0;
  for (const double coefficient : from_highest) sum = sum * x + coefficient;
  return sum;
}

// For x >= 0.5.
Value LogGammaOfPositive(const Value& x) {
  const Value is_small = x < kLargeArgument;
  Value product = x;
  for (int k = 1; k < kLargeArgument; ++k) product = product * (x + k);
  const Value z = Where(is_small, x + kLargeArgument, x);
  const Value series = PolynomialOf(1 / (z * z), {-691.0 / 360360, 1.0 / 1188, -1.0 / 1680, 1.0 / 1260,
                                                  -1.0 / 360, 1.0 / 12}) /
                       z;
  const Value result =
      (z - 0.5) * (Log(z) - 1) + (std::log(2 * pi) - 1) / 2 + series - Log(Where(is_small, product, 1));
  return Where(Equal(x, 1) | Equal(x, 2), 0, result);
}

Value DigammaOfPositive(const Value& x) {
  const Value is_small = x < kLargeArgument;
  Value sum = 1 / x;
  for (int k = 1; k < kLargeArgument; ++k) sum = sum + 1 / (x + k);
  const Value z = Where(is_small, x + kLargeArgument, x);
  const Value square = 1 / (z * z);
  return Log(z) - 0.5 / z -
         PolynomialOf(square, {-691.0 / 32760, 1.0 / 132, -1.0 / 240, 1.0 / 252, -1.0 / 120, 1.0 / 12}) *
             square -
         Where(is_small, sum, 0);
}

constexpr Support kGammaTypes = Takes(kFloats - kBFloat16 + kFloat64);

}  // namespace

FH_OPERATOR(Lgamma, ("log(abs(gamma(self))).", kGammaTypes), (In, self), (Out, out)) {
  const Value x = AsType(self, DType::kF64);
  const Value positive = LogGammaOfPositive(Maximum(x, 1 - x));
  const Value reflected = std::log(pi) - Log(Abs(Sin((x - Round(x)) * pi))) - positive;
  Store(out, Where(Abs(x) >= kInfinity, kInfinity, Where(x < 0.5, reflected, positive)));
}

FH_OPERATOR(Digamma, ("The derivative of Lgamma.", kGammaTypes), (In, self), (Out, out)) {
  const Value x = AsType(self, DType::kF64);
  const Value positive = DigammaOfPositive(Maximum(x, 1 - x));
  const Value rest = Where(Equal(x, 0), x, x - Round(x));
  Store(out, Where((x < 0) & Equal(rest, 0), std::nan(""),
                   Where(x < 0.5, positive - pi / Tan(rest * pi), positive)));
}

}  // namespace foothill::ops
