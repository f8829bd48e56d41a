#include "observers/check/blocks.h"

#include <sys/resource.h>

#include <deque>

#include "core/integers.h"
#include "observers/check/mode.h"
#include "observers/check/order.h"
#include "observers/check/timeline.h"
#include "runtime/backend.h"
#include "runtime/immortal.h"

namespace foothill::check {
namespace {

using runtime::MemoryKind;

// A freed block keeps its addresses, so that they are known for what they are. The oldest go first.
constexpr size_t kMostFreedBlocks = 16384;
constexpr int64_t kMostFreedBytes = 256 * kMiB;

int64_t MostFreedAddresses() {
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &limit);
  return static_cast<int64_t>(std::min<rlim_t>(kMiB * kMiB, limit.rlim_cur / 8));
}

struct Blocks {
  struct Freed {
    Span padded;
    int64_t held_bytes;
  };

  void Quarantine(Block& block) {
    const runtime::Allocation& allocation = *block.allocation;
    block.history = {};
    block.written = Written(block.span);
    block.pieces.clear();
    // Large blocks need not keep their pages, unless work that a host function waited for may still run.
    const bool empty = block.kind == MemoryKind::kReserved ||
                       (block.allocation.use_count() == 1 &&
                        runtime::Backend::OfDevices().Forget(allocation.data, allocation.padded_size));
    freed.push_back({allocation.padded(), empty ? 0 : allocation.padded_size});
    held_bytes += freed.back().held_bytes;
    held_addresses += allocation.padded_size;
    // The newest counts for nothing, so that one of any size is kept.
    while (freed.size() > kMostFreedBlocks || held_bytes - freed.back().held_bytes > kMostFreedBytes ||
           (freed.size() > 1 && held_addresses > MostFreedAddresses()))
      DropOldest();
  }

  void DropOldest() {
    by_end.extract(freed.front().padded.end).mapped()->allocation.reset();
    held_bytes -= freed.front().held_bytes;
    held_addresses -= freed.front().padded.size();
    freed.pop_front();
  }

  std::map<int64_t, std::shared_ptr<Block>> by_end;
  std::deque<Freed> freed;
  int64_t held_bytes = 0;
  int64_t held_addresses = 0;
  int64_t made = 0;
  int64_t serial = 0;
};

Blocks& AllBlocks() { return runtime::Immortal<Blocks>(); }

const char* Noun(MemoryKind kind) {
  constexpr std::array kNouns = {"device block", "pinned block", "reserved range", "mapping",
                                 "registered range"};
  return kNouns[static_cast<size_t>(kind)];
}

}  // namespace

std::string Block::Title() const { return fmt::format("{} #{} ({} bytes)", Noun(kind), number, span.size()); }

std::string Block::Title(Span addresses) const {
  return fmt::format("bytes {} to {} of {}", addresses.begin - span.begin, addresses.end - span.begin,
                     Title());
}

const Piece* Block::PieceAt(int64_t address) const {
  const auto after = pieces.upper_bound(address);
  return after != pieces.begin() && address < std::prev(after)->second.end ? &std::prev(after)->second
                                                                           : nullptr;
}

const Site* Block::OriginOf(int64_t address) const {
  const Piece* piece = PieceAt(address);
  return piece != nullptr ? piece->allocated : allocated;
}

int64_t NextSerial() { return ++AllBlocks().serial; }

std::shared_ptr<Block> FindBlock(const void* address) {
  const Lock lock;
  const auto entry = AllBlocks().by_end.upper_bound(runtime::AddressOf(address));
  return entry != AllBlocks().by_end.end() && entry->second->span.begin <= runtime::AddressOf(address)
             ? entry->second
             : nullptr;
}

void NoteAllocated(const std::shared_ptr<runtime::Allocation>& allocation) {
  const Lock lock;
  AllBlocks().by_end[allocation->padded().end] =
      std::make_shared<Block>(Block{.kind = allocation->kind,
                                    .span = allocation->requested(),
                                    .device = allocation->device,
                                    .number = ++AllBlocks().made,
                                    .allocated = Site::Here(),
                                    .allocation = allocation});
}

void NoteMapped(const runtime::Allocation& mapping, bool has_content) {
  const Lock lock;
  const std::shared_ptr<Block> block = FindBlock(mapping.data);
  block->device = mapping.device;
  if (has_content) block->written.Add(Region{mapping.requested().begin, mapping.size, {}});
}

void CheckedRelease(Name name, const void* address, const std::function<void()>& release) {
  const Lock lock;
  const std::shared_ptr<Block> block = FindBlock(address);
  if (!block) return release();
  if (block->freed != nullptr) {
    Refuse({Fault::kUseAfterFree,
            name,
            fmt::format("is {}, which is freed already", block->Title()),
            {{"freed again", Site::Here()}, {"freed", block->freed}, {"allocated", block->allocated}}});
    return release();
  }

  auto usable = runtime::Memory::Get().usable.Find(address);
  const bool unmaps = usable && usable->kind == MemoryKind::kMapped;
  const Span span = unmaps ? usable->requested() : block->span;
  if (span.begin == runtime::AddressOf(address)) {
    block->free_refused = true;
    CheckOnHost({Site::Here(), {{name, block, {span.begin, span.size(), {}}, Use::Kind::kFrees}}});
    block->free_refused = false;
  }
  usable.reset();
  release();
  (unmaps ? block->unmapped : block->freed) = Site::Here();
  if (block->kind == MemoryKind::kRegistered) {
    AllBlocks().by_end.erase(block->span.end);  // The memory is the caller's again.
  } else if (!unmaps) {
    AllBlocks().Quarantine(*block);
  }
}

void NoteHandedOut(const void* address, int64_t bytes) {
  const Lock lock;
  const std::shared_ptr<Block> block = FindBlock(address);
  if (!block) return;
  const int64_t begin = runtime::AddressOf(address);
  Piece piece{std::min(begin + bytes, block->span.end), NextSerial(), Site::Here()};
  auto old = block->pieces.lower_bound(piece.end);
  while (old != block->pieces.begin() && std::prev(old)->second.end > begin) {
    piece.freed_before = (--old)->second.freed;
    old = block->pieces.erase(old);
  }
  block->pieces.emplace(begin, piece);
  // Work that is put off may have yet to read the old content.
  if (!Timeline::Get().IsAnyHeldUp()) block->written.Remove({begin, piece.end});
}

void NoteTakenBack(const void* address) {
  const Lock lock;
  const std::shared_ptr<Block> block = FindBlock(address);
  if (block && block->pieces.contains(runtime::AddressOf(address)))
    block->pieces[runtime::AddressOf(address)].freed = Site::Here();
}

bool DropFreedBlocks() {
  const Lock lock;
  const bool has_any = !AllBlocks().freed.empty();
  while (!AllBlocks().freed.empty()) AllBlocks().DropOldest();
  return has_any;
}

void ForEachLiveBlock(const std::function<void(Block&)>& visit) {
  for (const auto& [end, block] : AllBlocks().by_end) {
    if (block->freed == nullptr) visit(*block);
  }
}

void CountLeakedMemory(Leaks& leaks) {
  std::map<int64_t, const Block*> alive;
  for (const auto& [end, block] : AllBlocks().by_end) {
    if (block->freed == nullptr && !block->free_refused) alive.emplace(block->number, block.get());
  }
  for (const auto& [number, block] : alive)
    leaks.Add(block->allocated, Noun(block->kind), block->span.size());
}

}  // namespace foothill::check
