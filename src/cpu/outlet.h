// How one thread's tiles reach memory.
#pragma once

#include <hwy/cache_control.h>

#include <array>
#include <cstring>

#include "core/integers.h"
#include "cpu/kernels/kernels.h"

namespace foothill::cpu {

inline constexpr int64_t kTileBytes = 32 * kKiB;

// When a step streams, each tile is composed in a buffer in cache, and whole lines go on from there. So no
// kernel needs a streaming twin, or to care about alignment.
class Outlet {
 public:
  explicit Outlet(bool streams) : streams_(streams) {}
  Outlet(const Outlet&) = delete;
  Outlet& operator=(const Outlet&) = delete;
  ~Outlet() {
    Flush();
    if (streams_) hwy::FlushStream();
  }

  // Has compose(to, to_step) write `rows` rows of `bytes`.
  template <class Compose>
  void Write(Byte* to, int64_t to_step, int64_t rows, int64_t bytes, Compose compose) {
    const bool adjacent = to_step == bytes || rows == 1;
    const int64_t run = adjacent ? rows * bytes : bytes;
    const bool stream = streams_ && (run >= 4 * kCacheLine || (adjacent && to == end_));
    if (!stream || rows * bytes > kMostBytes) return compose(to, to_step);

    if (!adjacent || to != end_) Flush();
    compose(buffer_.data() + held_, bytes);
    if (adjacent) return Advance(to + run, held_ + run);
    StreamRows(buffer_.data(), to, {rows, bytes, to_step}, bytes);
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
  void Copy(const Byte* from, Byte* to, const Loop& rows, int64_t bytes) const {
    (streams_ && bytes >= 4 * kCacheLine ? StreamRows : CopyRows)(from, to, rows, bytes);
  }

 private:
  static constexpr int64_t kMostBytes = 2 * kTileBytes;

  // Streams the buffer's `bytes`, which belong before `end`. A last partial line waits for the next tile.
  void Advance(Byte* end, int64_t bytes) {
    end_ = end;
    held_ = std::min(reinterpret_cast<intptr_t>(end) % kCacheLine, bytes);
    StreamRows(buffer_.data(), end - bytes, {1, 0, 0}, bytes - held_);
    std::memmove(buffer_.data(), buffer_.data() + bytes - held_, kCacheLine);
  }

  void Flush() {
    if (held_ > 0) std::memcpy(end_ - held_, buffer_.data(), held_);
    held_ = 0;
    end_ = nullptr;
  }

  bool streams_;
  Byte* end_ = nullptr;
  int64_t held_ = 0;
  alignas(kCacheLine) std::array<Byte, kMostBytes + 2 * kCacheLine> buffer_;
};

}  // namespace foothill::cpu
