// Copies runs of bytes.
#include <utility>

#include "backends/cpu/kernels/dispatch.h"
#include "backends/cpu/kernels/simd-inl.h"
#include "core/integers.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

constexpr int64_t kLeastPageCopy = 8 * kKiB;

bool AreAlignedAlike(const Byte* from, const Byte* to) { return ToLine(from) == ToLine(to); }

// The C library knows if this processor can write whole lines without reading them first, which no vector
// store does. Some that can are very slow at it unless both ends are aligned alike.
void CopyPages(const Byte* from, Byte* to, int64_t bytes) {
  if (!AreAlignedAlike(from, to)) return CopyLong(from, to, bytes);
  std::memmove(to, from, bytes);
}

// Loads each vector once, and stores it to several copies.
template <int64_t kCopies>
void CopyToMany(const Byte* from, Byte* to, int64_t to_step, int64_t bytes) {
  const auto copy = [=](int64_t at) HWY_ATTR {
    Vectors<Bytes<kVector>, kCacheLine / kVector> line;
    for (int64_t i = 0; i < kCacheLine; i += kVector) line[i / kVector] = LoadBytes<kVector>(from + at + i);
    for (int64_t c = 0; c < kCopies; ++c) {
      for (int64_t i = 0; i < kCacheLine; i += kVector)
        StoreBytes(line[i / kVector], to + c * to_step + at + i);
    }
  };
  copy(0);
  for (int64_t at = ToLine(to + 1) + 1; at + kCacheLine < bytes; at += kCacheLine) copy(at);
  copy(bytes - kCacheLine);
}

void CopyRepeated(const Byte* from, Byte* to, const Loop& copies, int64_t bytes) {
  // Here memmove is up to twice as fast as these kernels on a Zen 5, but a third as fast on a Zen 3.
  // AVX-512 tells the two apart.
  if (FH_AVX512 && bytes >= kLeastPageCopy && AreAlignedAlike(from, to) && copies.to_step % kCacheLine == 0) {
    for (int64_t c = 0; c < copies.count; ++c) std::memmove(to + c * copies.to_step, from, bytes);
    return;
  }
  const auto kernels = std::array{CopyToMany<1>, CopyToMany<2>, CopyToMany<3>, CopyToMany<4>};
  for (int64_t done = 0; done < copies.count; done += 4)
    kernels[std::min<int64_t>(copies.count - done, 4) - 1](from, to + done * copies.to_step, copies.to_step,
                                                           bytes);
}

#if FH_VBMI
// Moves all the runs that lie within a vector at once. Masks leave the gaps between them untouched.
void CopySpaced(const Block& block, int64_t run) {
  const auto [count, from_step, to_step] = block.columns;
  const int64_t group = std::min(count, (kVector - run) / std::max(from_step, to_step) + 1);
  std::array<uint8_t, kVector> indices{};
  uint64_t loaded = 0;
  uint64_t stored = 0;
  for (int64_t i = 0; i < group; ++i) {
    for (int64_t byte = 0; byte < run; ++byte)
      indices[i * to_step + byte] = static_cast<uint8_t>(i * from_step + byte);
    loaded |= FirstBits(run) << (i * from_step);
    stored |= FirstBits(run) << (i * to_step);
  }
  const auto copy = [=, lanes = LoadBytes<kVector>(indices.data())](const Byte* from, Byte* to) HWY_ATTR {
    _mm512_mask_storeu_epi8(to, stored, Permute({_mm512_maskz_loadu_epi8(loaded, from)}, lanes).raw);
  };
  ForEachRow(block.from, block.to, block.rows,
             [=, count = count, from_step = from_step, to_step = to_step](const Byte* from, Byte* to)
                 HWY_ATTR {
                   for (int64_t i = 0; i + group < count; i += group)
                     copy(from + i * from_step, to + i * to_step);
                   copy(from + (count - group) * from_step, to + (count - group) * to_step);
                 });
}
#endif

void CopyBlock(const Block& block, int64_t run) {
#if FH_VBMI
  const auto is_close = [run](int64_t step) { return run <= step && step <= kVector / 4; };
  const bool is_many = block.columns.count >= 4 && block.rows.count * block.columns.count >= 128;
  if (is_many && is_close(block.columns.from_step) && is_close(block.columns.to_step))
    return CopySpaced(block, run);
#endif
  if (run >= 4 * kKiB && block.columns.count > 1 && block.columns.from_step == 0) {
    return ForEachRow(block.from, block.to, block.rows, [&](const Byte* from, Byte* to) HWY_ATTR {
      CopyRepeated(from, to, block.columns, run);
    });
  }
  if (run >= kLeastPageCopy)
    return ForEachCell(block, [run](const Byte* from, Byte* to) HWY_ATTR { CopyPages(from, to, run); });
  constexpr int64_t kShortLoop = 8;
  const bool swap = run < 64 && block.columns.count < std::min(kShortLoop, block.rows.count);
  const Block cells = swap ? Block{block.from, block.to, block.columns, block.rows} : block;
  WithCopy(run, [&](auto copy) HWY_ATTR { ForEachCell(cells, copy); });
}

void CopyLines(std::span<const Byte* const> lines, int64_t length, int64_t run, Byte* to, int64_t to_step) {
  WithCopy(run, [=](auto copy) HWY_ATTR {
    for (int64_t i = 0; i < length; ++i) {
      Byte* target = to + i * to_step;
#pragma GCC unroll 4
      for (const Byte* line : lines) copy(line + i * run, std::exchange(target, target + run));
    }
  });
}

void CopyNest(std::span<const Loop> loops, int64_t run, const Byte* from, Byte* to) {
  constexpr size_t kPlainLoops = 3;
  if (loops.size() > kPlainLoops) {
    for (int64_t i = 0; i < loops[0].count; ++i)
      CopyNest(loops.subspan(1), run, from + i * loops[0].from_step, to + i * loops[0].to_step);
    return;
  }
  const auto loop = [&](size_t level) {
    return level < loops.size() ? loops[loops.size() - 1 - level] : Loop{1, 0, 0};
  };
  const auto repeat = [](const Loop steps, const Byte* source, Byte* target, auto body) HWY_ATTR {
    for (int64_t left = steps.count;; source += steps.from_step, target += steps.to_step) {
      body(source, target);
      if (--left == 0) return;
    }
  };
  const size_t longer = loop(1).count > loop(0).count ? 1 : 0;
  WithCopy(run, [&, inner = loop(longer), middle = loop(1 - longer)](auto copy) HWY_ATTR {
    repeat(loop(2), from, to, [=](const Byte* plane, Byte* to_plane) HWY_ATTR {
      repeat(middle, plane, to_plane,
             [=](const Byte* row, Byte* to_row) HWY_ATTR { repeat(inner, row, to_row, copy); });
    });
  });
}

// Only whole lines are streamed: memory would have to read a partial one back.
HWY_INLINE void StreamRow(const Byte* from, Byte* to, int64_t bytes) {
  int64_t i = std::min(ToLine(to), bytes);
  if (i > 0) CopyBytes(from, to, i);
  for (; i + kCacheLine <= bytes; i += kCacheLine) StreamLine(from + i, to + i);
  if (i < bytes) CopyBytes(from + i, to + i, bytes - i);
}

void StreamRows(const Byte* from, Byte* to, const Loop& rows, int64_t bytes) {
  ForEachRow(from, to, rows,
             [bytes](const Byte* source, Byte* target) HWY_ATTR { StreamRow(source, target, bytes); });
}

void StreamAndPrefetch(const Byte* from, Byte* to, int64_t bytes, std::span<const Span> ahead) {
  int64_t lines_ahead = 0;
  for (const Span& span : ahead) lines_ahead += CeilDiv(span.size(), kCacheLine);
  int64_t at = std::min(ToLine(to), bytes);
  if (at > 0) CopyBytes(from, to, at);
  // A line is streamed whenever the prefetches have earned one.
  const int64_t lines = (bytes - at) / kCacheLine;
  int64_t credit = 0;
  for (const Span& span : ahead) {
    for (int64_t address = span.begin; address < span.end; address += kCacheLine) {
      __builtin_prefetch(std::bit_cast<const void*>(address));
      for (credit += lines; credit >= lines_ahead; credit -= lines_ahead, at += kCacheLine)
        StreamLine(from + at, to + at);
    }
  }
  StreamRow(from + at, to + at, bytes - at);
}

int64_t StreamJoined(Byte* buffer, int64_t held, const Byte* from, Byte* to, const Loop& rows,
                     int64_t bytes) {
  ForEachRow(from, to, {rows.count, rows.from_step, bytes},
             [=, &held](const Byte* source, Byte* target) HWY_ATTR {
               int64_t i = ToLine(target);
               if (held + i > 0) {
                 CopyExactly<kCacheLine>(source, buffer + held);
                 StreamRow(buffer, target - held, held + i);
               }
               for (; i + kCacheLine <= bytes; i += kCacheLine) StreamLine(source + i, target + i);
               held = bytes - i;
               if (held > 0) CopyBytes(source + i, buffer, held);
             });
  return held;
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(CopyBlock);
HWY_EXPORT(CopyLines);
HWY_EXPORT(CopyNest);
HWY_EXPORT(StreamRows);
HWY_EXPORT(StreamAndPrefetch);
HWY_EXPORT(StreamJoined);

void CopyBlock(const Block& block, int64_t run) { FH_DISPATCH(CopyBlock)(block, run); }
void CopyNest(std::span<const Loop> loops, int64_t run, const Byte* from, Byte* to) {
  FH_DISPATCH(CopyNest)(loops, run, from, to);
}
void CopyLines(std::span<const Byte* const> lines, int64_t length, int64_t run, Byte* to, int64_t to_step) {
  FH_DISPATCH(CopyLines)(lines, length, run, to, to_step);
}

void StreamRows(const Byte* from, Byte* to, const Loop& rows, int64_t bytes) {
  FH_DISPATCH(StreamRows)(from, to, rows, bytes);
}
void StreamAndPrefetch(const Byte* from, Byte* to, int64_t bytes, std::span<const Span> ahead) {
  FH_DISPATCH(StreamAndPrefetch)(from, to, bytes, ahead);
}
int64_t StreamJoined(Byte* buffer, int64_t held, const Byte* from, Byte* to, const Loop& rows,
                     int64_t bytes) {
  return FH_DISPATCH(StreamJoined)(buffer, held, from, to, rows, bytes);
}

}  // namespace foothill::cpu
#endif
