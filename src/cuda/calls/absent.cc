// For a build without CUDA.
#include "cuda/calls.h"

namespace foothill::cuda::calls {

constexpr Code kAbsent = 801;

bool IsBuilt() { return false; }
const char* ErrorText(Code /*code*/) { return "this build has no CUDA"; }
Code GetDevice(int*) { return kAbsent; }
Code SetDevice(int) { return kAbsent; }
Code Measure(int*, size_t*) { return kAbsent; }
Code Allocate(void**, size_t, bool) { return kAbsent; }
Code Free(void*, bool) { return kAbsent; }
Code Register(void*, size_t, bool) { return kAbsent; }
Code Unregister(void*) { return kAbsent; }
Code CreateStream(Stream*) { return kAbsent; }
Code DestroyStream(Stream) { return kAbsent; }
Code Synchronize(Stream) { return kAbsent; }
Code Clear(void*, size_t, Stream) { return kAbsent; }
Code Copy(void*, const void*, size_t, const Loop&, Stream) { return kAbsent; }
Code Launch(Kernel, Guard, int, Stream) { return kAbsent; }
Code Scan(void*, size_t*, uint64_t*, int64_t, Stream) { return kAbsent; }

}  // namespace foothill::cuda::calls
