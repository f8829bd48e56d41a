// For a build without CUDA. It does not include calls.h, which would bring in every kernel.
namespace foothill::cuda::calls {

class Cuda;
Cuda* Get() { return nullptr; }

}  // namespace foothill::cuda::calls
