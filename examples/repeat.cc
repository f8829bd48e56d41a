// Tiles a row twice downwards and twice across.
#include "aclnnop/aclnn_repeat.h"
#include "example.h"

int main() {
  Device device;
  aclTensor* self = device.Upload<float>({1, 2}, ACL_FLOAT, {1, 2});
  aclTensor* out = device.Empty({2, 4}, ACL_FLOAT);

  device.Run(aclnnRepeatGetWorkspaceSize, aclnnRepeat, self, Ints{2, 2}.get(), out);
  Print("tiled", device.Download<float>(out, 8));

  aclDestroyTensor(self);
  aclDestroyTensor(out);
}
