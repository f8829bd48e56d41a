#include "observers/check/handles.h"

#include <algorithm>
#include <deque>
#include <unordered_map>

#include "observers/check/mode.h"
#include "runtime/immortal.h"

namespace foothill::check {
namespace {

constexpr size_t kMostRemembered = 65536;

struct Life {
  const char* kind;
  int64_t number;
  const Site* made;
  const Site* ended = nullptr;
};

struct Registry {
  std::unordered_map<const void*, Life> lives;
  std::deque<std::pair<const void*, std::function<void()>>> ended;  // Oldest first.
  int64_t made = 0;
};

Registry& Handles() { return runtime::Immortal<Registry>(); }

}  // namespace

void NoteMade(const void* handle, const char* kind) {
  const Site* site = Site::OfHandle();
  const Lock lock;
  Handles().lives[handle] = {kind, ++Handles().made, site};
}

void RequireLive(Name name, const void* handle) {
  if (handle == nullptr) return;
  const Lock lock;
  const auto entry = Handles().lives.find(handle);
  if (entry == Handles().lives.end())
    RefuseAlways(
        {Fault::kDeadHandle, name, "was destroyed long ago, or never made", {{"used", Site::Here()}}});
  const Life& life = entry->second;
  if (life.ended == nullptr) return;
  Refuse({Fault::kDeadHandle,
          name,
          fmt::format("is {} #{}, which {} has destroyed", life.kind, life.number, life.ended->call),
          {{"used", Site::Here()}, {"destroyed", life.ended}, {"made", life.made}}});
}

void NoteEnded(const void* handle, std::function<void()> dispose) {
  const Lock lock;
  auto& [lives, ended, made] = Handles();
  const auto entry = lives.find(handle);
  if (entry == lives.end() || entry->second.ended != nullptr) return;
  entry->second.ended = Site::OfHandle();
  ended.emplace_back(handle, std::move(dispose));
  if (ended.size() <= kMostRemembered) return;
  lives.erase(ended.front().first);
  ended.front().second();
  ended.pop_front();
}

void CountLeakedHandles(Leaks& leaks) {
  std::map<int64_t, const Life*> alive;
  for (const auto& [handle, life] : Handles().lives) {
    if (life.ended == nullptr) alive.emplace(life.number, &life);
  }
  for (const auto& [number, life] : alive) leaks.Add(life->made, life->kind);
}

}  // namespace foothill::check
