#pragma once

#include "core/error.h"
#include "cuda/calls.h"

namespace foothill::cuda {

// Refuses the call if CUDA has refused ours.
void Require(calls::Code code, const char* doing);

// Queues the kernels of one job, a step at a time. Each step gives the name of its kernel.
class Drivers {
 public:
  // `status` is needed only by the steps that check data.
  Drivers(Addresses addresses, calls::Stream stream, Status* status, int64_t job);

  const char* operator()(const Move& move);
  const char* operator()(const Cast& cast);
  const char* operator()(const Pad& pad);
  const char* operator()(const Join& join);
  const char* operator()(const Runs& runs);
  const char* operator()(const Gather& gather);

  // What those two need of the workspace.
  static int64_t ScratchBytes(const Runs& runs);
  static int64_t ScratchBytes(const Gather& gather);

 private:
  template <class K>
  void Launch(const K& kernel) const;
  bool TransposeMove(const Move& move, int word) const;
  bool TransposeStrips(const Join& join, int word) const;
  template <int kCapacity>
  void CopyStrips(const Join& join, int word) const;
  Pattern PatternOf(Place constant, int64_t width) const;
  Byte* Aligned(const Scratch& scratch) const;

  Addresses addresses_;
  calls::Stream stream_;
  Status* status_;
  Guard guard_;
};

// The most blocks in a grid: enough to keep the GPU busy, as each takes many rounds.
int MostBlocks();

}  // namespace foothill::cuda
