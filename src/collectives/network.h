// The vendor's variables for addresses and timeouts, and the loading of Gloo.
#pragma once

#include <optional>
#include <string>

#include "collectives/gloo/mesh.h"

namespace foothill::hccl {

inline constexpr int kMostRanks = 1024;
inline constexpr const char* kLoopbackHint =
    "Foothill listens on loopback, unless HCCL_IF_IP or HCCL_SOCKET_IFNAME names an address";

// In digits.
std::string OwnHost();
bool IsLoopback(std::string_view host);
// Nothing for any free one.
std::optional<int> BasePort();

Timeout ConnectTimeout();
// `seconds` overrides the variable unless it is negative.
Timeout ExecTimeout(int32_t seconds);

std::unique_ptr<Mesh> OpenMesh(const std::string& host, int rank, int size);

}  // namespace foothill::hccl
