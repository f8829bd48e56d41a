// The memory that aclnnTransMatmulWeight has labelled FRACTAL_NZ. Unlike a chip's, its bytes keep their plain
// order. Any other bytes with that label are in the real layout, and a product would misread them.
#pragma once

#include <atomic>
#include <map>

#include "core/region.h"
#include "runtime/mutex.h"

namespace foothill::runtime {

class LabelledWeights {
 public:
  static LabelledWeights& Get();
  // Few programs have any, and the others take no lock.
  static bool Exist() { return exist_.load(std::memory_order_relaxed); }

  void Add(Span addresses);
  // For memory that is written anew. Weights that it touches lose their label in full.
  void Forget(Span addresses);
  bool Cover(Span addresses) const;

 private:
  static inline std::atomic<bool> exist_ = false;
  mutable Mutex mutex_;
  std::map<int64_t, int64_t> begins_;  // By their ends.
};

}  // namespace foothill::runtime
