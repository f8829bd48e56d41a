#pragma once

#include <array>
#include <map>
#include "check/site.h"
#include "core/name.h"
#include "core/region.h"
#include "runtime/clock.h"

namespace foothill::check {

// The accesses to one block by work that the host has not yet waited for.
class History {
 public:
  struct Entry {
    Region region;
    bool writes;
    Name name;
    const Site* site;
    runtime::Tick tick;
  };

  // What is sure to be over before a piece of work starts.
  struct Past {
    bool Covers(runtime::Tick tick) const {
      return host.Covers(tick) || (stream != nullptr && stream->Covers(tick));
    }
    const runtime::Clock& host;
    const runtime::Clock* stream;  // Null for the host's own work.
  };

  // An access outside the past that shares a byte with the region, where one of the two writes. Null if none
  // does.
  const Entry* FindConflict(const Region& region, bool writes, const Past& past) const;
  void Add(const Entry& entry, const runtime::Clock& host);

 private:
  // One stream's reads, or its writes, by their lowest address.
  struct AccessList {
    std::multimap<int64_t, Entry> entries;
    int64_t widest = 0;
    int64_t last_place = 0;
    size_t sweep_at = 0;
  };
  std::map<std::pair<int64_t, bool>, AccessList> lists_;
};

}  // namespace foothill::check
