// Writes every other row of a table, in place: table[0:3:2] = rows.
#include "aclnnop/aclnn_strided_slice_assign_v2.h"
#include "example.h"

int main() {
  Device device;
  aclTensor* table = device.Upload<float>({3, 2}, ACL_FLOAT, {0, 0, 0, 0, 0, 0});
  aclTensor* rows = device.Upload<float>({2, 2}, ACL_FLOAT, {1, 2, 3, 4});
  const Ints begin{0}, end{3}, strides{2}, axes{0};

  device.Run(aclnnStridedSliceAssignV2GetWorkspaceSize, aclnnStridedSliceAssignV2, table, rows, begin.get(),
             end.get(), strides.get(), axes.get());
  Print("table", device.Download<float>(table, 6));

  aclDestroyTensor(table);
  aclDestroyTensor(rows);
}
