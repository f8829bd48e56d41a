// cuBLAS is opened at the first matmul, so that other programs need not have it, and the build need not
// either.
#pragma once

#include <cuda_runtime.h>
#include <dlfcn.h>
#include <library_types.h>

#include "backends/cuda/calls.h"

namespace foothill::cuda::calls {

class Cublas {
 public:
  static Code Multiply(const Gemm& gemm, std::shared_ptr<void>& handle, Stream stream) {
    static const Cublas library;
    if (library.multiply_ == nullptr) return kNoCublas;
    if (!handle) {
      void* made = nullptr;
      if (const int status = library.create_(&made)) return CodeOf(status);
      handle.reset(made, library.destroy_);
      library.set_stream_(made, stream);
      library.set_math_mode_(made, kNoNarrowSums);
    }
    const auto& [rows, columns, depth, batches, a, b, c] = gemm;
    const float one = 1;
    const float zero = 0;
    return CodeOf(library.multiply_(handle.get(), a.is_transposed, b.is_transposed, rows, columns, depth,
                                    &one, a.data, TypeOf(a), a.line_step, a.batch_step, b.data, TypeOf(b),
                                    b.line_step, b.batch_step, &zero, c.data, TypeOf(c), c.line_step,
                                    c.batch_step, batches, kComputeFloat, kAnyAlgorithm));
  }

 private:
  static constexpr int kAllocationFailed = 3;  // CUBLAS_STATUS_ALLOC_FAILED
  static constexpr int kNoNarrowSums = 16;     // CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION
  static constexpr int kComputeFloat = 68;     // CUBLAS_COMPUTE_32F
  static constexpr int kAnyAlgorithm = -1;     // CUBLAS_GEMM_DEFAULT

  Cublas() {
    void* library =
        dlopen(("libcublas.so." + std::to_string(CUDART_VERSION / 1000)).c_str(), RTLD_LAZY | RTLD_LOCAL);
    const auto find = [library]<class Function>(Function& function, const char* name) {
      function = reinterpret_cast<Function>(library != nullptr ? dlsym(library, name) : nullptr);
    };
    find(create_, "cublasCreate_v2");
    find(destroy_, "cublasDestroy_v2");
    find(set_stream_, "cublasSetStream_v2");
    find(set_math_mode_, "cublasSetMathMode");
    find(multiply_, "cublasGemmStridedBatchedEx_64");
  }

  static Code CodeOf(int status) {
    return status == 0 ? 0 : status == kAllocationFailed ? kOutOfMemory : kCublasFailed;
  }
  static cudaDataType TypeOf(const Matrix& matrix) {
    return matrix.dtype == DType::kF32 ? CUDA_R_32F : matrix.dtype == DType::kF16 ? CUDA_R_16F : CUDA_R_16BF;
  }

  int (*create_)(void**);
  int (*destroy_)(void*);
  int (*set_stream_)(void*, Stream);
  int (*set_math_mode_)(void*, int);
  int (*multiply_)(void*, int, int, int64_t, int64_t, int64_t, const void*, const void*, cudaDataType,
                   int64_t, int64_t, const void*, cudaDataType, int64_t, int64_t, const void*, void*,
                   cudaDataType, int64_t, int64_t, int64_t, int, int);
};

}  // namespace foothill::cuda::calls
