// What the mode knows of each allocation, from its start until well after its end.
#pragma once

#include <functional>

#include "check/history.h"
#include "check/report.h"
#include "check/written.h"
#include "runtime/memory.h"

namespace foothill::check {

class Flag;

// A reserved range is one block, however it is mapped.
struct Block {
  // "device block #3 (1024 bytes)". A number, unlike an address, is the same in every run.
  std::string Title() const;
  // "bytes 0 to 64 of" the title.
  std::string Title(Span addresses) const;

  runtime::MemoryKind kind;
  Span span;
  int device;
  int64_t number;
  const Site* allocated;
  const Site* freed = nullptr;
  const Site* unmapped = nullptr;  // The last to unmap a part of it.
  bool free_refused = false;       // Then it is no leak.
  Written written{span};
  History history;
  std::map<int64_t, std::shared_ptr<Flag>> flags;  // By address: the words that streams order their work by.
  std::shared_ptr<runtime::Allocation> allocation;
};

// The block, live or freed, that the address lies in. Null for other memory.
std::shared_ptr<Block> FindBlock(const void* address);

void NoteAllocated(const std::shared_ptr<runtime::Allocation>& allocation);
// `has_content` if these pages have been mapped before, and so may have been written.
void NoteMapped(const runtime::Allocation& mapping, bool has_content);
// Has `release` free or unmap what starts at the address, unless that is unsafe.
void CheckedRelease(Name name, const void* address, const std::function<void()>& release);

void CountLeakedMemory(Leaks& leaks);

}  // namespace foothill::check
