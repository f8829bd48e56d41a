#pragma once

#include <array>
#include <memory>
#include <optional>
#include <unordered_map>
#include "core/region.h"

namespace foothill::check {

// Which bytes of a block have been written. Only a page that is written in part needs a bit for each byte.
class WrittenBytes {
 public:
  explicit WrittenBytes(Span block) : block_(block), missing_(block.size()) {}

  // Regions lie in the block.
  void Add(const Region& region);
  // The bytes count as fresh again.
  void Remove(Span span) { Set(span, false); }
  // The address of a byte of the region that is not written, if there is one.
  std::optional<int64_t> FindMissing(const Region& region) const;

 private:
  static constexpr int64_t kPageBytes = int64_t{1} << 16;
  using Bits = std::array<uint64_t, kPageBytes / 64>;
  struct Page {
    int64_t written = 0;
    std::unique_ptr<Bits> bits;  // Null when all are written, or none.
  };

  void Set(Span span, bool is_written);
  std::optional<int64_t> FindMissing(Span span) const;

  Span block_;
  int64_t missing_;
  std::unordered_map<int64_t, Page> pages_;
};

}  // namespace foothill::check
