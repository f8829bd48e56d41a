// Device memory whose addresses and pages are managed apart.
#pragma once

#include <sys/types.h>

#include <atomic>

#include "core/integers.h"
#include "runtime/file.h"
#include "runtime/handles.h"
#include "runtime/memory.h"

namespace foothill::runtime {

inline constexpr int64_t kGranularity = 2 * kMiB;

// Pages with no address. They last as long as their handle or a mapping of them.
class Physical : public std::enable_shared_from_this<Physical> {
 public:
  struct Pages {
    std::shared_ptr<const File> file;
    int64_t position;
    pid_t owner;  // A forked child shares them, and must not free them.
  };

  Physical(int device_id, size_t bytes);
  Physical(const Physical&) = delete;
  Physical& operator=(const Physical&) = delete;
  ~Physical();

  void MapAt(void* address, size_t bytes, size_t offset);

  const Handle handle = NewHandle();
  const int device;  // Or kOnHost.
  const int64_t size;

 private:
  Pages pages_{};
  std::atomic<bool> was_mapped_ = false;
};

void* ReserveAddresses(size_t bytes, size_t alignment);
void ReleaseAddresses(void* address);

}  // namespace foothill::runtime
