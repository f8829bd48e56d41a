// The inner loops that compute. What kernels.h says holds for these too. Their values are dense arrays.
#pragma once

#include "backends/cpu/kernels/kernels.h"
#include "backends/cpu/matmul/gemm.h"

// Before a loop whose iterations do not depend on each other, though its arrays may be the same.
#ifdef __clang__
#define FH_INDEPENDENT
#else
#define FH_INDEPENDENT _Pragma("GCC ivdep")
#endif

namespace foothill::cpu {

template <class T>
[[gnu::always_inline]] inline T ElementAt(const Byte* values, int64_t i) {
  T value;
  std::memcpy(static_cast<void*>(&value), values + i * sizeof(T), sizeof(T));
  return value;
}

template <class T>
[[gnu::always_inline]] inline void SetElement(Byte* values, int64_t i, T value) {
  std::memcpy(values + i * sizeof(T), &value, sizeof(T));
}

// ---- primitives-inl.h

// Which argument of a binary primitive is one value for all elements.
enum class ScalarSide : uint8_t { kNeither, kFirst, kSecond };

using PrimitiveLoop = void (*)(const Byte* a, const Byte* b, const Byte* c, Byte* to, int64_t count);

// `dtype` is one that the primitive computes in.
PrimitiveLoop FindPrimitive(size_t primitive, DType dtype, ScalarSide scalar);

// ---- halves-inl.h

// For a sum or a product of 16-bit floats, whose conversions would otherwise cost more than the arithmetic.
// With `has_single`, the second argument is one float32. Null for the rest.
PrimitiveLoop FindHalfPrimitive(size_t primitive, DType dtype, bool has_single);

// ---- reductions-inl.h

// A row-major array. `first` is the index of its first row or column among all that are combined.
struct Rectangle {
  const Byte* values;
  int64_t rows;
  int64_t columns;
  int64_t first;
};

// How values of one type are combined, in accumulators that only these functions look into.
struct Reducer {
  static constexpr int64_t kMostBytes = 32;  // Of an accumulator.
  static constexpr int64_t kRowsAtOnce = 8;  // For which take_columns is quickest.

  int64_t bytes;
  void (*clear)(Byte* accumulators, int64_t count);
  // With an accumulator for each row, or for each column.
  void (*take_rows)(Byte* accumulators, const Rectangle& values);
  void (*take_columns)(Byte* accumulators, const Rectangle& values);
  // The same, but they write what the accumulator holds after each value. Null for indices.
  void (*scan_rows)(Byte* accumulators, const Rectangle& values, Byte* to);
  void (*scan_columns)(Byte* accumulators, const Rectangle& values, Byte* to);
  // `later` has taken the values that come after.
  void (*merge)(Byte* accumulators, const Byte* later, int64_t count);
  // As values, or as int64 indices.
  void (*finish)(const Byte* accumulators, int64_t count, Byte* to);
};

const Reducer& FindReducer(Combiner combiner, DType dtype, bool gives_index);

// ---- indices-inl.h. Indices and offsets are int64.

void CountUp(int64_t first, int64_t step, int64_t count, Byte* to);

// Adds each index times the stride to `before`, which may be null. False if an index is not from -extent to
// below it.
bool IndicesToOffsets(const Byte* indices, const Byte* before, int64_t count, Axis axis, Byte* to);

// Copies a block's cells, each with its own offset on the source's side. The offsets are in row-major order.
void FetchCells(const Block& block, const Byte* offsets, int64_t width);

// The same with the offsets on the other side, in order, and only where `conditions` is null or true.
void PutCells(const Block& block, const Byte* offsets, const Byte* conditions, int64_t width);

// A number for each row of a block. With a step of 0, all have the same.
struct RowNumbers {
  const Byte* values;
  int64_t step;
};

// Adds rows of float32, each times its factor, and with its own offset on either side.
void AddRows(const Block& block, RowNumbers from_offsets, RowNumbers to_offsets, RowNumbers factors);

// ---- matmul-inl.h

// What the int8 or 4-bit weights of a matmul are multiplied by, as floats: a row for each group of b's rows.
struct Scales {
  Matrix factors;
  int64_t group;
  int64_t skipped;  // The rows of the first group that come before this part of b.
};

// For few rows, when reading b is all the cost, and so it is widened in registers. The rows of `a` are dense.
using SkinnyGemm = void (*)(const Gemm& gemm, const Scales& scales);

// For a b of this type, whose lines run down or across. There is always one for float32, and else it may be
// null. It takes no scales.
SkinnyGemm FindSkinnyGemm(DType dtype, bool down);
// The same for 16-bit floats whose columns lie in blocks of so many rows. b's row stride is that between
// blocks.
inline constexpr int64_t kDotsBlock = 16;
SkinnyGemm FindBlockedGemm(DType dtype);

// ---- quantized-inl.h

// For a b of int8 whose lines run down, and whose strides count bytes. A group is a multiple of kLeastGroup
// rows. The factors run down too, and are read in whole vectors.
inline constexpr int64_t kLeastGroup = 32;
SkinnyGemm FindQuantizedGemm(bool is_packed);

// `count` is even.
void WidenNibbles(const Byte* from, float* to, int64_t count);

// Converts integers into the weights that they stand for. The lines of all three run the same way, and
// those of `values` are adjacent. The data of `offsets` may be null.
void Dequantize(float* values, int64_t rows, int64_t columns, bool down, const Scales& scales,
                const Matrix& offsets);

// ---- gemm-inl.h. Each line of their operands is read in whole vectors, and so a little past its end.

inline constexpr int64_t kWidestVector = 16;  // In floats.
inline constexpr int64_t kRowsOfTile = 6;     // A multiple of so many rows is quickest.

// The rows of b are dense. If there are `b_lines`, those say where each starts.
void MultiplyTile(const Gemm& gemm, const int64_t* b_lines = nullptr);
// The same for dense columns of b and dense rows of a, which are long. It always adds.
void AddDots(const Gemm& gemm, const int64_t* b_lines);

// For each of some planes and each of `starts`, appends `length` floats that lie `step` apart from there on.
// It reads up to two vectors past the last, and writes up to one.
void GatherLines(const float* from, Axis planes, std::span<const int64_t> starts, int64_t length,
                 int64_t step, float* to);

// ---- softmax-inl.h. A row of scores has room for whole vectors.

// What hides keys, or shifts their scores. Either pointer may be null.
struct ScoreBias {
  Span seen;
  const float* shift;
  float shift_scale;
  const Byte* mask;
};
// A hidden score becomes minus infinity, as does the rest of the room. Gives the greatest.
float BiasScores(float* scores, int64_t count, const ScoreBias& bias);
// After that, each becomes exp(score - greatest). Gives their sum.
float Exponentiate(float* scores, int64_t count, float greatest);
// Clears each whose bit is not set.
void DropFloats(float* values, int64_t count, const Byte* bits, int64_t first_bit);
// From the gradients of the weights, before they are scaled, to those of the scores.
void SoftmaxSlopes(float* slopes, const float* weights, int64_t count, float scale, float mean);
void ScaleFloats(float* values, int64_t count, float factor);

}  // namespace foothill::cpu
