// How one thread's tiles reach memory.
#pragma once

#include <hwy/cache_control.h>

#include <array>
#include <cstring>

#include "backends/cpu/kernels/kernels.h"
#include "core/integers.h"
#include "core/region.h"

namespace foothill::cpu {

inline constexpr int64_t kTileBytes = 32 * kKiB;

// When a step streams, only whole lines go to memory. Long runs go straight from their source. The rest is
// composed in a buffer in cache, so a kernel needs no streaming twin, and need not care about alignment.
class TileWriter {
 public:
  explicit TileWriter(bool streams) : streams_(streams) {}
  TileWriter(const TileWriter&) = delete;
  TileWriter& operator=(const TileWriter&) = delete;
  ~TileWriter() {
    Flush();
    if (streams_) hwy::FlushStream();
  }

  // Says that the next tile will probably read the bytes after these. They are then fetched while this tile
  // streams, so that memory is read and written at once.
  void ReadsInOrder(const Byte* from, int64_t bytes) {
    if (streams_ && 0 < bytes && bytes <= kTileBytes && ahead_.size() < kMostSources)
      ahead_.push_back(Span{bytes, 2 * bytes} + reinterpret_cast<intptr_t>(from));
  }

  // Has compose(to, to_step) write `rows` rows of `bytes`.
  template <class Compose>
  void Write(Byte* to, int64_t to_step, int64_t rows, int64_t bytes, Compose compose) {
    const bool adjacent = to_step == bytes || rows == 1;
    const int64_t run = adjacent ? rows * bytes : bytes;
    const bool stream = streams_ && (run >= 4 * kCacheLine || (adjacent && to == end_));
    if (!stream || rows * bytes > kMostBytes) return compose(to, to_step);

    if (!adjacent || to != end_ || held_ + run > kMostBytes) Flush();
    compose(buffer_.data() + held_, bytes);
    if (!adjacent) return StreamRows(buffer_.data(), to, {rows, bytes, to_step}, bytes);
    end_ = to + run;
    held_ += run;
    if (held_ >= kKiB) StreamHeldLines();
  }

  // As Write, for a `compose` that goes down the rows. If they compete for one set of the cache, it gets the
  // buffer.
  template <class Compose>
  void WriteDownwards(Byte* to, int64_t to_step, int64_t rows, int64_t bytes, Compose compose) {
    if (streams_ || to_step % kKiB != 0 || rows * bytes > kMostBytes)
      return Write(to, to_step, rows, bytes, compose);
    compose(buffer_.data(), bytes);
    CopyRows(buffer_.data(), to, {rows, bytes, to_step}, bytes);
  }

  // For rows that need no composing.
  void Copy(const Byte* from, Byte* to, const Loop& rows, int64_t bytes) {
    if (!streams_ || bytes < 4 * kCacheLine) return CopyRows(from, to, rows, bytes);
    if (rows.count > 1 && rows.to_step != bytes) return StreamRows(from, to, rows, bytes);
    if (to != end_) Flush();
    held_ = StreamJoined(buffer_.data(), held_, from, to, rows, bytes);
    end_ = to + rows.count * bytes;
  }

 private:
  static constexpr int64_t kMostBytes = 2 * kTileBytes;
  static constexpr size_t kMostSources = 4;

  // A last partial line waits for the bytes that complete it.
  void StreamHeldLines() {
    const int64_t rest = reinterpret_cast<intptr_t>(end_) % kCacheLine;
    StreamAndPrefetch(buffer_.data(), end_ - held_, held_ - rest, ahead_);
    ahead_ = {};
    std::memmove(buffer_.data(), buffer_.data() + held_ - rest, kCacheLine);
    held_ = rest;
  }

  void Flush() {
    if (held_ > 0) StreamRows(buffer_.data(), end_ - held_, {1, 0, 0}, held_);
    held_ = 0;
    end_ = nullptr;
  }

  bool streams_;
  FixedVector<Span, kMostSources> ahead_;  // Of addresses.
  Byte* end_ = nullptr;
  int64_t held_ = 0;  // The bytes in the buffer, which belong just before `end_`.
  alignas(kCacheLine) std::array<Byte, kMostBytes + 2 * kCacheLine> buffer_;
};

}  // namespace foothill::cpu
