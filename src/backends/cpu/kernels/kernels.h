// The inner loops. Each is compiled for every vector target, runs on one thread, and touches no byte outside
// the rows that it is given. Sources and destinations never overlap, and need no alignment.
#pragma once

#include <bit>
#include <cstring>
#include <span>

#include "core/region.h"
#include "plan/plan.h"

namespace foothill::cpu {

inline constexpr int64_t kCacheLine = 64;

// A strided array of int32 or int64.
struct Integers {
  int64_t operator[](int64_t i) const { return width == 4 ? Read<int32_t>(i) : Read<int64_t>(i); }
  Integers Part(int64_t begin, int64_t end) const {
    return {begin < end ? data + begin * step : data, end - begin, step, width};
  }

  template <class T>
  T Read(int64_t i) const {
    T value;
    std::memcpy(&value, data + i * step, sizeof(T));
    return value;
  }

  const Byte* data;
  int64_t size;
  int64_t step;
  int64_t width;
};

// ---- rows-inl.h

struct Block {
  const Byte* from;
  Byte* to;
  Loop rows;
  Loop columns;
};

void CopyBlock(const Block& block, int64_t run);

inline void CopyRows(const Byte* from, Byte* to, const Loop& rows, int64_t bytes) {
  CopyBlock({from, to, {1, 0, 0}, rows}, bytes);
}

// A whole Move, in plain loops that are quick to enter.
void CopyNest(std::span<const Loop> loops, int64_t run, const Byte* from, Byte* to);

// Row i of the output is run i of every line.
void CopyLines(std::span<const Byte* const> lines, int64_t length, int64_t run, Byte* to, int64_t to_step);

// As CopyRows, but past the cache. The thread must call hwy::FlushStream before another may read the rows.
void StreamRows(const Byte* from, Byte* to, const Loop& rows, int64_t bytes);

// The same for one row. Meanwhile it prefetches these spans of addresses, at an even pace.
void StreamAndPrefetch(const Byte* from, Byte* to, int64_t bytes, std::span<const Span> ahead);

// The same for adjacent rows of two lines or more, which follow the `held` bytes in `buffer`. The lines that
// rows share are completed there, and it gives the bytes that are held for the last.
int64_t StreamJoined(Byte* buffer, int64_t held, const Byte* from, Byte* to, const Loop& rows, int64_t bytes);

// ---- tile-inl.h

inline bool CanTile(int64_t run, int64_t bytes) {
  return run <= kMaxWidth && (bytes >= 16 || std::has_single_bit(static_cast<uint64_t>(run)));
}

// Fills `bytes` of each row with copies of its `run` source bytes.
void TileRows(const Byte* from, Byte* to, const Loop& rows, int64_t run, int64_t bytes);

// ---- shuffle-inl.h

struct ShuffleTable;

// The size of the widest vector whose bytes the current target can permute freely.
int64_t ShuffleBytes();

void ShuffleRows(const Byte* from, Byte* to, int64_t rows, const ShuffleTable& table);

// ---- borders-inl.h

struct Borders;

// The size of the current target's widest vector.
int64_t VectorBytes();

// Each cell of the block is a row.
void PadRows(const Block& block, const Borders& borders);

// ---- transpose-inl.h

inline constexpr int64_t kMaxTransposedLines = 512;

// Whether Transpose has vector code for lines of `length` elements of this width.
inline bool CanTranspose(int64_t length, int64_t width) {
  return width <= 8 && std::has_single_bit(static_cast<uint64_t>(width)) && length * width >= 16;
}

// Writes element i of the source to element `length` - 1 - i of each row. The same widths can.
void ReverseRows(const Byte* from, Byte* to, const Loop& rows, int64_t length, int64_t width);

// Row i of the output is element i of every line. The width is 1, 2, 4 or 8.
void Transpose(std::span<const Byte* const> lines, int64_t length, int64_t width, Byte* to, int64_t to_step);

// The same for two to four lines, into adjacent rows that start on a line, and past the cache.
void StreamInterleaved(std::span<const Byte* const> lines, int64_t length, int64_t width, Byte* to);

inline bool CanDeinterleave(int64_t lines, int64_t length, int64_t width) {
  return 2 <= lines && lines <= 4 && CanTranspose(length / 4, width);
}

// The reverse, from adjacent rows into a few lines.
void Deinterleave(const Byte* from, int64_t length, int64_t width, std::span<Byte* const> lines);

// ---- gather-inl.h

// Whether every index is from 0 to below `extent`.
bool AllBelow(const Integers& indices, int64_t extent);

// Copies a run for each index in each row, as a Gather does. An index is clamped as it is read, so that no
// access strays even if a faulty program changes it meanwhile.
void GatherRuns(const Byte* from, Byte* to, const Loop& rows, const Gather& gather, const Integers& indices);

// ---- runs-inl.h

// Negative if a count is, or if the sum overflows.
int64_t SumCounts(const Integers& counts);

// A point in the output: `left` more of `index` are to come.
struct RunCursor {
  int64_t index;
  int64_t left;
};

// Writes the `length` elements from the cursor on, and moves it past them. They are as wide as the counts,
// which are about `mean` each.
void WriteRuns(const Integers& counts, int64_t mean, RunCursor& cursor, Byte* to, int64_t to_step,
               int64_t length);

// ---- convert-inl.h

// Converts a dense array.
using ConvertLoop = void (*)(const Byte* from, Byte* to, int64_t count);

// One loop, or two that meet in float32. So the narrow floats need code for that type alone.
class Converter {
 public:
  Converter() = default;  // Of no use until it is assigned.
  Converter(DType from, DType to);
  void operator()(const Byte* from, Byte* to, int64_t count) const;

 private:
  int64_t from_width_;
  int64_t to_width_;
  ConvertLoop first_;
  ConvertLoop second_;
};

// ---- halves-inl.h

// Null for a pair that has no vector code of its own.
ConvertLoop FindHalfConverter(DType from, DType to);

}  // namespace foothill::cpu
