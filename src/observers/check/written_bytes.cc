#include "observers/check/written_bytes.h"
#include <bit>

namespace foothill::check {
namespace {

// Calls `visit` on each run of a normalized region until it returns false.
template <class Visit>
bool EveryRun(const Region& region, size_t axes, int64_t start, const Visit& visit) {
  if (axes == 0) return visit(Span{start, start + region.width});
  const Axis& axis = region.axes[axes - 1];
  for (int64_t i = 0; i < axis.extent; ++i) {
    if (!EveryRun(region, axes - 1, start + i * axis.stride, visit)) return false;
  }
  return true;
}

// Calls visit(index, part) on each unit that the span has a part of, until it returns false.
template <int64_t kUnit, class Visit>
bool EveryUnit(Span span, const Visit& visit) {
  for (int64_t base = span.begin / kUnit * kUnit; base < span.end; base += kUnit) {
    if (!visit(base / kUnit, Span{std::max<int64_t>(span.begin - base, 0), std::min(span.end - base, kUnit)}))
      return false;
  }
  return true;
}

uint64_t Mask(Span bits) { return ~uint64_t{0} >> (64 - bits.size()) << bits.begin; }

}  // namespace

void WrittenBytes::Add(const Region& region) {
  if (!FindMissing(Bounds(region))) return;
  const Region normal = Normalize(region);
  EveryRun(normal, normal.axes.size(), normal.start, [this](Span run) {
    Set(run, true);
    return true;
  });
}

std::optional<int64_t> WrittenBytes::FindMissing(const Region& region) const {
  std::optional<int64_t> found = FindMissing(Bounds(region));
  if (!found) return found;
  const Region normal = Normalize(region);
  EveryRun(normal, normal.axes.size(), normal.start, [&](Span run) { return !(found = FindMissing(run)); });
  return found;
}

void WrittenBytes::Set(Span span, bool is_written) {
  EveryUnit<kPageBytes>(span + -block_.begin, [&](int64_t index, Span part) {
    Page& page = pages_[index];
    const int64_t size = std::min(kPageBytes, block_.size() - index * kPageBytes);
    const int64_t goal = is_written ? size : 0;
    if (page.written != goal && part.size() < size && !page.bits) {
      page.bits = std::make_unique<Bits>();
      page.bits->fill(is_written ? 0 : ~uint64_t{0});
    }
    missing_ += page.written;
    if (part.size() == size) page.written = goal;
    if (page.written != goal) {
      EveryUnit<64>(part, [&](int64_t word, Span bits) {
        const uint64_t changed = Mask(bits) & (is_written ? ~(*page.bits)[word] : (*page.bits)[word]);
        page.written += is_written ? std::popcount(changed) : -std::popcount(changed);
        (*page.bits)[word] ^= changed;
        return true;
      });
    }
    if (page.written == goal) page.bits.reset();
    missing_ -= page.written;
    return true;
  });
}

std::optional<int64_t> WrittenBytes::FindMissing(Span span) const {
  std::optional<int64_t> found;
  if (missing_ == 0) return found;
  EveryUnit<kPageBytes>(span + -block_.begin, [&](int64_t index, Span part) {
    const int64_t base = block_.begin + index * kPageBytes;
    const auto page = pages_.find(index);
    if (page == pages_.end() || page->second.written == 0) found = base + part.begin;
    if (found || !page->second.bits) return !found;
    return EveryUnit<64>(part, [&](int64_t word, Span bits) {
      const uint64_t absent = Mask(bits) & ~(*page->second.bits)[word];
      if (absent != 0) found = base + 64 * word + std::countr_zero(absent);
      return absent == 0;
    });
  });
  return found;
}

}  // namespace foothill::check
