// libfoothill_gemm.so: oneDNN's products, with no threads of its own.
#include <oneapi/dnnl/dnnl.h>

#include "cpu/gemm/product.h"

// oneDNN exports this twin of dnnl_sgemm, though no public header has it.
extern "C" [[gnu::weak]] dnnl_status_t dnnl_gemm_bf16bf16f32(char, char, dnnl_dim_t, dnnl_dim_t, dnnl_dim_t,
                                                             float, const void*, dnnl_dim_t, const void*,
                                                             dnnl_dim_t, float, float*, dnnl_dim_t);
// Weak, so that they are those of whichever OpenMP oneDNN has been given, if any.
extern "C" [[gnu::weak]] int omp_get_max_threads();
extern "C" [[gnu::weak]] void omp_set_num_threads(int);

namespace {

// The setting is the thread's own, and PyTorch may be using it too.
class OneThread {
 public:
  OneThread() : outer_(omp_get_max_threads != nullptr ? omp_get_max_threads() : 1) {
    if (outer_ != 1) omp_set_num_threads(1);
  }
  OneThread(const OneThread&) = delete;
  OneThread& operator=(const OneThread&) = delete;
  ~OneThread() {
    if (outer_ != 1) omp_set_num_threads(outer_);
  }

 private:
  int outer_;
};

template <class Element, class Gemm>
bool Call(Gemm gemm, const foothill::cpu::Product& p) {
  const auto is_plain = [](const foothill::cpu::Matrix& m, int64_t columns) {
    return m.column_stride == 1 && m.row_stride >= columns;
  };
  const bool a_plain = is_plain(p.a, p.depth);
  const bool b_plain = is_plain(p.b, p.columns);
  const OneThread one;
  return gemm(a_plain ? 'N' : 'T', b_plain ? 'N' : 'T', p.rows, p.columns, p.depth, 1,
              static_cast<const Element*>(p.a.data), a_plain ? p.a.row_stride : p.a.column_stride,
              static_cast<const Element*>(p.b.data), b_plain ? p.b.row_stride : p.b.column_stride,
              p.adds ? 1 : 0, p.c, p.c_row_stride) == dnnl_success;
}

}  // namespace

bool foothillMultiply(const foothill::cpu::Product& product, bool of_bfloat16) {
  if (!of_bfloat16) return Call<float>(dnnl_sgemm, product);
  return dnnl_gemm_bf16bf16f32 != nullptr && Call<void>(dnnl_gemm_bf16bf16f32, product);
}
