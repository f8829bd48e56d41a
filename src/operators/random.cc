// Random numbers. The seed and the offset pick a stream of Philox, and each element takes the number at its
// position in row-major order.
#include <cmath>
#include <numbers>

#include "core/integers.h"
#include "operators/schema/declare.h"
#include "operators/schema/dropout_mask.h"
#include "operators/schema/search.h"

namespace foothill::ops {

namespace {

struct Stream {
  Expr Bits(int64_t count, int64_t first = 0) const {
    const Expr position = Coordinate(call, {count}, 0);
    return RandomBits(first == 0 ? position : position + IntegerOf(call, first, DType::kI64),
                      IntegerOf(call, offset), IntegerOf(call, seed));
  }

  // Gives each element of `out` value(bits).
  template <class Value>
  void Fill(const Tensor& out, Value value) const {
    if (out.empty()) return;
    FillReshaped(call.plan(), out, {out.size()}, [&](const View& to) {
      StoreAnyKind({to, out.name}, value(Bits(out.size())));
    });
  }

  // The same, in the workspace.
  template <class Value>
  Expr Drawn(const Shape& shape, Value value) const {
    return {call, Kept(value(Bits(Size(shape)))).Unflatten(shape)};
  }

  Call& call;
  int64_t seed;
  int64_t offset;
};

// The significant bits of a float, or of each part of a complex number.
int DigitsOf(DType dtype) {
  using enum DType;
  return dtype == kBF16 ? 8 : dtype == kF16 ? 11 : dtype == kF32 || dtype == kC64 ? 24 : 53;
}

// From 0 to below 1, with the low bits, and no more of them than `dtype` holds.
Expr Fraction(const Expr& bits, DType dtype) {
  const int digits = std::min(DigitsOf(dtype), 52);
  const Expr low = digits < 32 ? As(As(bits, DType::kI32) & (std::ldexp(1, digits) - 1), DType::kF32)
                               : As(As(bits, DType::kI64) & (std::ldexp(1, digits) - 1), DType::kF64);
  return low * std::ldexp(1, -digits);
}

// With mean 1, from the high bits. It is never 0 or infinite.
Expr Exponential(const Expr& bits, DType dtype) {
  return -Log(Minimum((As(bits, dtype) + 1) * 0x1p-64, 1 - (dtype == DType::kF64 ? 0x1p-53 : 0x1p-24)));
}

// By the method of Box and Muller.
Expr Normal(const Expr& bits, DType result) {
  const DType dtype = result == DType::kF64 ? result : DType::kF32;
  return Sqrt(2 * Exponential(bits, dtype)) *
         Sin(As(Fraction(bits, DType::kF32) - 0.5, dtype) * std::numbers::pi);
}

void RequireSpread(double std) { FH_REQUIRE(std >= 0, "std is {} but may not be negative", std); }

void FillNormal(const Stream& stream, double mean, double std, const Tensor& out) {
  RequireSpread(std);
  stream.Fill(out, [&](const Expr& bits) { return Normal(bits, out.dtype) * std + mean; });
}

// With mean 0 and deviation 1, for each element of `out`.
Expr NoiseFor(const Stream& stream, const Tensor& out) {
  return stream.Drawn(out.shape(), [&](const Expr& bits) { return Normal(bits, out.dtype); });
}

void StoreRandomSlopes(const Stream& stream, const Tensor& self, const Tensor& noise, double lower,
                       double upper, bool is_training, const Tensor& out) {
  FH_REQUIRE(lower <= upper, "lower is {}, which is over the {} of upper", lower, upper);
  if (!is_training) return Store(out, Where(self > 0, self, self * ((lower + upper) / 2)));
  const Expr slopes = stream.Drawn(self.shape(), [&](const Expr& bits) {
    return As(Fraction(bits, DType::kF32) * (upper - lower) + lower, self.dtype);
  });
  const Expr factors = Where(0 >= self, slopes, 1);
  Store({{noise, factors}, {out, self * factors}});
}

// The integers that a dtype holds reach from `least` to `greatest`. Each has at most `digits` significant
// bits.
struct IntegersIn {
  explicit IntegersIn(DType dtype) {
    const int bits = 8 * static_cast<int>(Width(dtype));
    if (!IsWhole(dtype)) {
      digits = DigitsOf(dtype);
      if (dtype == DType::kF16) least = -(greatest = 65504);
    } else if (dtype < DType::kI8) {
      least = 0;
      greatest = dtype == DType::kBool ? 1 : INT64_MAX >> std::max(63 - bits, 0);
    } else {
      greatest = INT64_MAX >> (64 - bits);
      least = -greatest - 1;
    }
  }

  // The nearest that is no greater than x, as far as the digits go.
  int64_t Below(int64_t x) const { return x & -GapAt(x); }
  // The nearest that is no less, if an int64 holds it.
  std::optional<int64_t> Above(int64_t x) const {
    if (Below(x) == x) return x;
    return Below(x) > INT64_MAX - GapAt(x) ? std::nullopt : std::optional(Below(x) + GapAt(x));
  }
  int64_t GapAt(int64_t x) const {
    const uint64_t magnitude = x < 0 ? -static_cast<uint64_t>(x) : x;
    return int64_t{1} << std::max(static_cast<int>(std::bit_width(magnitude)) - digits, 0);
  }

  int64_t least = INT64_MIN;
  int64_t greatest = INT64_MAX;
  int digits = 64;
};

void RequireChance(const char* name, double chance) {
  FH_REQUIRE(0 <= chance && chance <= 1, "{} is {} but must be from 0 to 1", name, chance);
}

void GenerateMask(const Stream& stream, Ints shape, double prob, const Tensor& out) {
  constexpr int64_t kBytesAtOnce = 32 * kKiB;
  RequireChance("prob", prob);
  FH_REQUIRE(
      std::ranges::all_of(shape, [](int64_t extent) { return extent >= 0; }) && Size(shape) <= kMaxBytes,
      "shape is {} but must be that of a tensor", shape);
  RequireShape(out, {CeilDiv(Size(shape), 128) * 16});
  Call& call = stream.call;
  for (int64_t at = 0; at < out.size(); at += kBytesAtOnce, call.builder().NextRound()) {
    const int64_t bytes = std::min(kBytesAtOnce, out.size() - at);
    // Each draw serves two elements.
    const Expr halves(call,
                      View::Dense(Kept(stream.Bits(4 * bytes, 4 * at)).origin, DType::kI32, {8 * bytes}));
    PackMask(call, Kept(prob < 1 ? halves >= (prob - 0.5) * 0x1p32 : halves > halves),
             out.Slice(0, at, bytes));
  }
}

// Looks for each draw among the sums so far.
void DrawWithReplacement(const Stream& stream, const Tensor& weights, const View& out) {
  const int64_t last = weights.extent(1) - 1;
  const Tensor sums = KeptRunning(Combiner::kSum, As(weights, DType::kF64), LastAxes(1, 2));
  const Expr fractions =
      stream.Drawn(out.shape(), [](const Expr& bits) { return Fraction(bits, DType::kF64); });
  const Tensor draws = Kept(fractions * Seen(sums, sums.Slice(1, last, 1)));
  const auto is_passed = [&](const Expr& sum) { return draws >= sum; };
  AddCopy(stream.call.plan(), CountLeading(Seen(sums, sums.Slice(1, 0, last)), out.shape(), is_passed), out);
}

}  // namespace

FH_OPERATOR(InplaceUniform,
            (.header = "uniform", .meaning = "Uniform numbers from `from` to below `to`.",
             .support = Takes(kReals - kBool).Tolerating({DType::kU64}), .odd_const = "selfRef"),
            (Out, selfRef), (Double, from), (Double, to), (UInt64, seed), (UInt64, offset)) {
  FH_REQUIRE(from <= to, "from is {}, which is over the {} of to", from, to);
  Stream{call, static_cast<int64_t>(seed), static_cast<int64_t>(offset)}.Fill(selfRef, [&](const Expr& bits) {
    const Expr fraction = Fraction(bits, selfRef.dtype);
    const bool is_vast = to - from > std::numeric_limits<float>::max();
    const Expr x = (is_vast ? As(fraction, DType::kF64) : fraction) * (to - from) + from;
    return Where(As(As(x, selfRef.dtype), x.dtype) >= to, from, x);
  });
}

FH_OPERATOR(InplaceNormal,
            (.header = "normal", .meaning = "Normally distributed numbers.",
             .support = Takes(kFloats + kFloat64, kBool + kIntegers)
                            .With(Profile::k910, kFloats + kFloat64)
                            .NotOn310P(),
             .odd_const = "selfRef"),
            (Out, selfRef), (Float, mean), (Float, std), (Int64, seed), (Int64, offset)) {
  FillNormal({call, seed, offset}, mean, std, selfRef);
}

constexpr Support kNormalOut = Takes(kFloats + kFloat64).NotOnOlder().NotListedFor(Profile::kA2);

FH_OPERATOR(NormalFloatFloat, ("normal_out", "Normally distributed numbers.", kNormalOut), (Float, mean),
            (Float, std), (Int64, seed), (Int64, offset), (Out, out)) {
  FillNormal({call, seed, offset}, mean, std, out);
}

FH_OPERATOR(NormalTensorFloat,
            ("normal_out", "Normally distributed numbers, each with its own mean.", kNormalOut), (In, mean),
            (Float, std), (Int64, seed), (Int64, offset), (Out, out)) {
  RequireSpread(std);
  Store(out, NoiseFor({call, seed, offset}, out) * std + mean);
}

FH_OPERATOR(NormalFloatTensor,
            ("normal_out", "Normally distributed numbers, each with its own deviation.", kNormalOut),
            (Float, mean), (In, std), (Int64, seed), (Int64, offset), (Out, out)) {
  Store(out, NoiseFor({call, seed, offset}, out) * std + mean);
}

FH_OPERATOR(NormalTensorTensor,
            ("normal_out", "Normally distributed numbers, each with its own mean and deviation.", kNormalOut),
            (In, mean), (In, std), (Int64, seed), (Int64, offset), (Out, out)) {
  Store(out, NoiseFor({call, seed, offset}, out) * std + mean);
}

constexpr Support kRandomSlopes = Takes(kFloats).Tolerating(kFloat64).NotOn310P();

FH_OPERATOR(RReluWithNoise,
            (.header = "rrelu_with_noise",
             .meaning = "LeakyRelu. In `training`, each slope is drawn from lower to upper, and `noise` gets "
                        "each element's factor. Otherwise the slope is their mean.",
             .support = kRandomSlopes, .odd_const = "noise"),
            (In, self), (InOut, noise), (Number, lower), (Number, upper), (Flag, training), (Int64, seed),
            (Int64, offset), (Out, out)) {
  StoreRandomSlopes({call, seed, offset}, self, noise, lower.Real(), upper.Real(), training, out);
}

FH_OPERATOR(InplaceRReluWithNoise,
            (.header = "rrelu_with_noise", .meaning = "RReluWithNoise, with self as its out.",
             .support = kRandomSlopes, .odd_const = "self noise"),
            (InOut, self), (InOut, noise), (Number, lower), (Number, upper), (Flag, training), (Int64, seed),
            (Int64, offset)) {
  StoreRandomSlopes({call, seed, offset}, self, noise, lower.Real(), upper.Real(), training, self);
}

FH_OPERATOR(
    InplaceRandom,
    (.header = "random",
     .meaning =
         "Uniform integers from `from` to below `to`. Each end moves inwards to one that the dtype holds.",
     .support = Takes(kNumbers).NotOn310P(), .odd_const = "selfRef"),
    (Out, selfRef), (Int64, from), (Int64, to), (Int64, seed), (Int64, offset)) {
  FH_REQUIRE(from < to, "from is {} but must be below the {} of to", from, to);
  // With both ends exact, no number is rounded or wrapped to one outside them.
  const IntegersIn held(selfRef.dtype);
  const std::optional<int64_t> first = held.Above(std::max(from, held.least));
  const int64_t last = held.Below(std::min(to - 1, held.greatest));
  FH_REQUIRE(first && *first <= last, "from is {} and to is {}, but {} holds no integer between them", from,
             to, selfRef.dtype);
  const uint64_t count = static_cast<uint64_t>(last) - *first + 1;
  Stream{call, seed, offset}.Fill(selfRef, [&](const Expr& bits) {
    const Expr range = IntegerOf(call, count);
    const Expr step = count > INT64_MAX
                          ? Where(bits >= range, bits - range, bits)
                          : Fmod(As(bits & IntegerOf(call, INT64_MAX), DType::kI64), As(range, DType::kI64));
    return As(step, DType::kI64) + IntegerOf(call, *first, DType::kI64);
  });
}

FH_OPERATOR(InplaceBernoulli,
            (.header = "bernoulli", .meaning = "1 with the chance `prob`, and otherwise 0.",
             .support = Takes(kReals).Tolerating(kWideUnsigned).NotOn310P(), .odd_const = "selfRef"),
            (Out, selfRef), (Number, prob), (Int64, seed), (Int64, offset)) {
  RequireChance("prob", prob.Real());
  Stream{call, seed, offset}.Fill(
      selfRef, [&](const Expr& bits) { return prob.Real() > Fraction(bits, DType::kF32); });
}

FH_OPERATOR(InplaceBernoulliTensor,
            (.header = "bernoulli", .meaning = "1 with each element's chance, and otherwise 0.",
             .support = Takes(kReals).Tolerating(kWideUnsigned).NotOn310P(), .odd_const = "selfRef"),
            (Out, selfRef), (In, prob, Takes(kFloats + kFloat64)), (Int64, seed), (Int64, offset)) {
  const std::optional<View> chances = prob.BroadcastTo(selfRef.shape());
  FH_REQUIRE(chances, "prob has shape {}, which does not broadcast to selfRef's {}", prob.shape(),
             selfRef.shape());
  Stream{call, seed, offset}.Fill(selfRef, [&](const Expr& bits) {
    return Expr(call, AddFlattened(call.plan(), *chances)) > Fraction(bits, DType::kF32);
  });
}

FH_OPERATOR(Randperm,
            ("randperm", "The integers from 0 to below n, in a random order.",
             Takes(kReals - kBool).NotOn310P()),
            (Int64, n), (Int64, seed), (Int64, offset), (Out, out)) {
  RequireShape(out, {n});
  const IntegersIn held(out.dtype);
  FH_REQUIRE(n <= 1 || (n - 1 <= held.greatest && held.GapAt(n - 2) == 1),
             "n is {} but {} does not hold all the integers below it", n, out.dtype);
  AddCopy(call.plan(), AddSorted(call.plan(), Kept(Stream{call, seed, offset}.Bits(n)), false).second, out);
}

FH_OPERATOR(Multinomial,
            ("multinomial", "Draws positions in each row, with chances in proportion to its elements.",
             Takes(kFloats + kFloat64)),
            (In, self), (Int64, numsamples), (Flag, replacement), (Int64, seed), (Int64, offset),
            (Out, out, Takes({DType::kI64}))) {
  RequireRank(self, 1, 2);
  Shape shape = self.shape();
  FH_REQUIRE(numsamples > 0 && shape.back() >= (replacement ? 1 : numsamples),
             "numsamples is {} but must be positive, and cannot be drawn from rows of {}", numsamples,
             shape.back());
  shape.back() = numsamples;
  if (!Call::Result(out, shape, Fit::kExact)) return;
  const Stream stream{call, seed, offset};
  const Tensor weights = Seen(self, self.WithUnitAxes(0, 2 - self.rank()));
  const View to = out.WithUnitAxes(0, 2 - out.rank());
  if (replacement || numsamples == 1) return DrawWithReplacement(stream, weights, to);
  // Each class waits for a random time that is shorter the greater its weight, and the first to come are
  // drawn.
  const Expr waits(call, Kept(Exponential(stream.Bits(self.size()), DType::kF32)).Unflatten(weights.shape()));
  AddCopy(call.plan(), AddSorted(call.plan(), Kept(weights / waits), true, numsamples).second, to);
}

FH_OPERATOR(DropoutGenMask,
            ("dropout_gen_mask",
             "A bit for each element of `shape`, the lowest first, which is 0 with the chance `prob`. out "
             "has whole blocks of 16 bytes.",
             Takes({DType::kU8})),
            (IntList, shape), (Double, prob), (Int64, seed), (Int64, offset), (Out, out)) {
  GenerateMask({call, seed, offset}, shape, prob, out);
}

FH_OPERATOR(DropoutGenMaskV2,
            ("dropout_gen_mask", "DropoutGenMask, whatever probDataType is.", Takes({DType::kU8})),
            (IntList, shape), (Double, prob), (Int64, seed), (Int64, offset), (DataType, probDataType),
            (Out, out)) {
  GenerateMask({call, seed, offset}, shape, prob, out);
}

FH_OPERATOR(DropoutDoMask,
            ("dropout_do_mask", "self / (1 - prob) where its bit of the mask is 1, and 0 elsewhere.",
             Takes(kFloats)),
            (In, self), (In, mask, Takes({DType::kU8})), (Double, prob), (Out, out)) {
  RequireChance("prob", prob);
  Store(out, Where({call, UnpackMask(mask, self.shape())}, self * (prob < 1 ? 1 / (1 - prob) : 0), 0));
}

}  // namespace foothill::ops
