// The memory that aclnnTransMatmulWeight has labelled FRACTAL_NZ. Unlike a chip's, its bytes keep their plain
// order. So only a matmul can read them as a chip would, and it would misread any others with that format.
#pragma once

#include <atomic>
#include <map>

#include "runtime/job.h"

namespace foothill::runtime {

class LabelledWeights {
 public:
  static LabelledWeights& Get();
  // Few programs have any, and the others take no lock.
  static bool Exist() { return exist_.load(std::memory_order_relaxed); }

  // Refuses an operator's read whose format is not that of its memory. A copy may read any, as llama.cpp's do
  // when it saves a model. What is written gets its buffer's format.
  void Admit(std::span<const Buffer> operands, bool is_copy);
  // For memory that is freed.
  void Forget(Span addresses);

 private:
  // Weights that the span touches lose their label in full.
  void ForgetLocked(Span addresses);

  static inline std::atomic<bool> exist_ = false;
  Mutex mutex_;
  std::map<int64_t, int64_t> begins_;  // By their ends.
};

}  // namespace foothill::runtime
