// The devices, and the default context that each has while some thread has selected it.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "runtime/context.h"

namespace foothill::runtime {

class Devices {
 public:
  static Devices& Get() { return Immortal<Devices>(); }

  static int Count();
  static void RequireValid(int device);

  // The default context, with one more reference.
  std::shared_ptr<Context> Retain(int device);

  enum class References : uint8_t { kOne, kAll };

  // With its last reference, the default context is destroyed.
  void Release(int device, References references);

  bool IsDefault(const Context& context) const;

 private:
  struct Selected {
    std::shared_ptr<Context> context;
    int64_t references = 0;
  };

  mutable std::mutex mutex_;
  std::map<int, Selected> selected_;
};

}  // namespace foothill::runtime
