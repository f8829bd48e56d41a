// npu-smi, which build scripts run to find the chip. It is a client of the C API.
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "acl/acl.h"

int main(int argc, char** argv) {
  if (argc != 2 || std::string_view(argv[1]) != "info") {
    std::fputs("usage: npu-smi info\nThis is Foothill's npu-smi, which has no other command.\n", stderr);
    return 2;
  }
  unsetenv("FOOTHILL_TRACE");  // That file is the user's program's.
  uint32_t devices = 0;
  int64_t bytes = 0;
  if (aclrtGetDeviceCount(&devices) != ACL_SUCCESS ||
      aclrtGetDeviceInfo(0, ACL_DEV_ATTR_TOTAL_GLOBAL_MEM_SIZE, &bytes) != ACL_SUCCESS) {
    std::fprintf(stderr, "npu-smi: %s\n", aclGetRecentErrMsg());
    return 1;
  }
  constexpr std::string_view kBrand = "Ascend";
  const char* soc = aclrtGetSocName();
  const char* chip = std::string_view(soc).starts_with(kBrand) ? soc + kBrand.size() : "910B4";

  // Scripts take the chip from the third word of the seventh line.
  std::puts(
      "+------------------------------------------------+\n"
      "| npu-smi of Foothill. These devices are not     |\n"
      "| NPUs: Foothill runs their work on this machine |\n"
      "+------------------------+--------+--------------+\n"
      "| NPU    Name            | Health | Memory (MiB) |\n"
      "+========================+========+==============+");
  for (uint32_t device = 0; device < devices; ++device)
    std::printf("| %-6u %-15s | OK     | %12lld |\n", device, chip, static_cast<long long>(bytes >> 20));
  std::puts("+------------------------+--------+--------------+");
}
