// The only file that nvcc compiles.
#include <cuda_runtime.h>
#include <cub/device/device_scan.cuh>
#include "cuda/calls.h"

namespace foothill::cuda::calls {
namespace {

// As a grid constant, the kernel's tables are indexed where they lie, and not copied to local memory.
template <class K>
__global__ void __launch_bounds__(kThreads) Entry(const __grid_constant__ K kernel, Guard guard) {
  if (guard.Stops()) return;
  const int64_t rounds = Rounds(kernel);
  for (int64_t round = blockIdx.x; round < rounds; round += gridDim.x) {
    if constexpr (IsTiled<K>) {
      __shared__ typename K::Shared shared;
      kernel(round, false, threadIdx.x, kThreads, shared);
      __syncthreads();
      kernel(round, true, threadIdx.x, kThreads, shared);
      __syncthreads();
    } else {
      RunRound(kernel, round, threadIdx.x);
    }
  }
}

cudaStream_t Native(Stream stream) { return static_cast<cudaStream_t>(stream); }

template <class K>
Code LaunchOne(const K* kernel, Guard guard, int blocks, Stream stream) {
  std::array<void*, 2> arguments = {const_cast<K*>(kernel), &guard};
  return cudaLaunchKernel(Entry<K>, blocks, kThreads, arguments.data(), 0, Native(stream));
}

}  // namespace

bool IsBuilt() { return true; }

const char* ErrorText(Code code) {
  cudaGetLastError();  // Or else CUB would report it again, as its own.
  return cudaGetErrorString(static_cast<cudaError_t>(code));
}

Code GetDevice(int* device) { return cudaGetDevice(device); }
Code SetDevice(int device) { return cudaSetDevice(device); }

Code Measure(int* multiprocessors, size_t* memory_bytes) {
  int device = 0;
  size_t free = 0;
  if (const Code code = cudaGetDevice(&device)) return code;
  if (const Code code = cudaMemGetInfo(&free, memory_bytes)) return code;
  return cudaDeviceGetAttribute(multiprocessors, cudaDevAttrMultiProcessorCount, device);
}

Code Allocate(void** memory, size_t bytes, bool pinned) {
  return pinned ? cudaMallocHost(memory, bytes) : cudaMalloc(memory, bytes);
}
Code Free(void* memory, bool pinned) { return pinned ? cudaFreeHost(memory) : cudaFree(memory); }

Code Register(void* memory, size_t bytes, bool read_only) {
  return cudaHostRegister(memory, bytes, cudaHostRegisterMapped | (read_only ? cudaHostRegisterReadOnly : 0));
}
Code Unregister(void* memory) { return cudaHostUnregister(memory); }

Code CreateStream(Stream* stream) {
  cudaStream_t made = nullptr;
  const Code code = cudaStreamCreateWithFlags(&made, cudaStreamNonBlocking);
  *stream = made;
  return code;
}
Code DestroyStream(Stream stream) { return cudaStreamDestroy(Native(stream)); }
Code Synchronize(Stream stream) { return cudaStreamSynchronize(Native(stream)); }

Code Clear(void* memory, size_t bytes, Stream stream) {
  return cudaMemsetAsync(memory, 0, bytes, Native(stream));
}

Code Copy(void* to, const void* from, size_t bytes, const Loop& rows, Stream stream) {
  if (rows.count == 1) return cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, Native(stream));
  return cudaMemcpy2DAsync(to, rows.to_step, from, rows.from_step, bytes, rows.count, cudaMemcpyDefault,
                           Native(stream));
}

Code Launch(Kernel kernel, Guard guard, int blocks, Stream stream) {
  return std::visit([&](const auto* chosen) { return LaunchOne(chosen, guard, blocks, stream); }, kernel);
}

Code Scan(void* scratch, size_t* scratch_bytes, uint64_t* items, int64_t count, Stream stream) {
  return cub::DeviceScan::InclusiveScan(scratch, *scratch_bytes, items, items, SaturatingSum(), count,
                                        Native(stream));
}

}  // namespace foothill::cuda::calls
