// Every call that the back end makes into CUDA. calls/ has the real ones, and the tests have a double.
#pragma once

#include "cuda/launch.h"

namespace foothill::cuda::calls {

// A cudaError_t.
using Code = int;
inline constexpr Code kOutOfMemory = 2;
using Stream = void*;

// Whether this build has CUDA at all. If not, no other call may be made.
bool IsBuilt();
const char* ErrorText(Code code);

Code GetDevice(int* device);
Code SetDevice(int device);
Code Measure(int* multiprocessors, size_t* memory_bytes);

Code Allocate(void** memory, size_t bytes, bool pinned);
Code Free(void* memory, bool pinned);
Code Register(void* memory, size_t bytes, bool read_only);
Code Unregister(void* memory);

// Such a stream is not ordered with CUDA's default one.
Code CreateStream(Stream* stream);
Code DestroyStream(Stream stream);
Code Synchronize(Stream stream);

Code Clear(void* memory, size_t bytes, Stream stream);
// `rows` has the pitches.
Code Copy(void* to, const void* from, size_t bytes, const Loop& rows, Stream stream);
Code Launch(Kernel kernel, Guard guard, int blocks, Stream stream);
// An inclusive scan in place, by SaturatingSum. With no scratch, it only says how much it needs.
Code Scan(void* scratch, size_t* scratch_bytes, uint64_t* items, int64_t count, Stream stream);

}  // namespace foothill::cuda::calls
