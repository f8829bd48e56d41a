// Makes points of their x and y coordinates.
#include "aclnnop/aclnn_stack.h"
#include "example.h"

int main() {
  Device device;
  const std::vector<aclTensor*> coordinates = {device.Upload<float>({3}, ACL_FLOAT, {1, 2, 3}),
                                               device.Upload<float>({3}, ACL_FLOAT, {10, 20, 30})};
  aclTensorList* tensors = aclCreateTensorList(coordinates.data(), coordinates.size());
  aclTensor* out = device.Empty({3, 2}, ACL_FLOAT);

  device.Run(aclnnStackGetWorkspaceSize, aclnnStack, tensors, -1, out);
  Print("points", device.Download<float>(out, 6));

  aclDestroyTensorList(tensors);  // And the tensors in it.
  aclDestroyTensor(out);
}
