// Turns the number of tokens that each expert takes into the expert of each token.
#include "aclnnop/aclnn_repeat_interleave.h"
#include "example.h"

int main() {
  Device device;
  aclTensor* counts = device.Upload<int64_t>({3}, ACL_INT64, {2, 0, 3});
  aclTensor* out = device.Empty({5}, ACL_INT64);

  device.Run(aclnnRepeatInterleaveTensorGetWorkspaceSize, aclnnRepeatInterleaveTensor, counts, 5, out);
  Print("experts", device.Download<int64_t>(out, 5));

  aclDestroyTensor(counts);
  aclDestroyTensor(out);
}
