// Extends a signal with its edge values.
#include "aclnnop/aclnn_replication_pad1d.h"
#include "example.h"

int main() {
  Device device;
  aclTensor* self = device.Upload<float>({1, 3}, ACL_FLOAT, {4, 5, 6});
  aclTensor* out = device.Empty({1, 6}, ACL_FLOAT);

  device.Run(aclnnReplicationPad1dGetWorkspaceSize, aclnnReplicationPad1d, self, Ints{2, 1}.get(), out);
  Print("padded", device.Download<float>(out, 6));

  aclDestroyTensor(self);
  aclDestroyTensor(out);
}
