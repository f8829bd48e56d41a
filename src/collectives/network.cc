#include "collectives/network.h"

#include <dlfcn.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>

#include <cstdlib>

#include "core/error.h"
#include "core/text.h"
#include "hccl/hccl_types.h"

namespace foothill::hccl {
namespace {

std::string_view Variable(const char* name) {
  const char* value = std::getenv(name);
  return Trim(value != nullptr ? value : "");
}

std::optional<int> NumberIn(const char* name, int least, int most) {
  if (Variable(name).empty()) return std::nullopt;
  const int number = ParseNumber<int>(Variable(name)).value_or(-1);
  FH_CHECK(least <= number && number <= most, HCCL_E_PARA,
           "{} is {:?} but must be a whole number from {} to {}", name, Variable(name), least, most);
  return number;
}

std::string DigitsOf(const sockaddr* address) {
  std::array<char, NI_MAXHOST> digits{};
  const socklen_t size = address->sa_family == AF_INET ? sizeof(sockaddr_in) : sizeof(sockaddr_in6);
  getnameinfo(address, size, digits.data(), digits.size(), nullptr, 0, NI_NUMERICHOST);
  return digits.data();
}

struct Interface {
  // IPv4 is preferred, and then names other than Docker's and loopback.
  auto Preference() const {
    return std::tuple(host.find(':') != std::string::npos, name == "lo", name.starts_with("docker"), name);
  }

  std::string name;
  std::string host;
};

std::vector<Interface> Interfaces() {
  ifaddrs* first = nullptr;
  FH_CHECK(getifaddrs(&first) == 0, HCCL_E_SYSCALL, "the network interfaces cannot be listed");
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> list(first, freeifaddrs);
  std::vector<Interface> all;
  for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
    const int family = each->ifa_addr != nullptr ? each->ifa_addr->sa_family : AF_UNSPEC;
    if ((family == AF_INET || family == AF_INET6) && (each->ifa_flags & IFF_UP) != 0)
      all.push_back({each->ifa_name, DigitsOf(each->ifa_addr)});
  }
  std::ranges::sort(all, {}, &Interface::Preference);
  return all;
}

// The list has prefixes, or after = whole names. After ^ it has those to avoid.
bool IsChosen(const std::string& name, std::string_view list) {
  const bool excludes = list.starts_with('^');
  list.remove_prefix(excludes ? 1 : 0);
  const bool is_exact = list.starts_with('=');
  list.remove_prefix(is_exact ? 1 : 0);
  return excludes != std::ranges::any_of(SplitAtCommas(list), [&](std::string_view item) {
           return !Trim(item).empty() && (is_exact ? name == Trim(item) : name.starts_with(Trim(item)));
         });
}

}  // namespace

std::string OwnHost() {
  const std::string_view address = Variable("HCCL_IF_IP");
  const std::string_view names = Variable("HCCL_SOCKET_IFNAME");
  if (address.empty() && names.empty()) return "127.0.0.1";
  std::vector<std::string> known;
  for (const auto& [name, host] : Interfaces()) {
    if (address.empty() ? IsChosen(name, names) : SameWord(address, host)) return host;
    known.push_back(fmt::format("{} on {}", host, name));
  }
  Fail(HCCL_E_PARA, "{} is {:?} but this machine has only {}",
       address.empty() ? "HCCL_SOCKET_IFNAME" : "HCCL_IF_IP", address.empty() ? names : address,
       Joined(known, ", "));
}

bool IsLoopback(std::string_view host) { return host.starts_with("127.") || host == "::1"; }

std::optional<int> BasePort() { return NumberIn("HCCL_IF_BASE_PORT", 1024, 65504); }

// A chip takes no less than 120 seconds, to which it adds 20. Less suits a test.
Timeout ConnectTimeout() {
  const int seconds = NumberIn("HCCL_CONNECT_TIMEOUT", 1, 7200).value_or(120);
  return std::chrono::seconds(seconds < 120 ? seconds : seconds + 20);
}

Timeout ExecTimeout(int32_t seconds) {
  if (seconds < 0) seconds = NumberIn("HCCL_EXEC_TIMEOUT", 0, INT32_MAX).value_or(1836);
  return seconds == 0 ? kForever : std::min<Timeout>(std::chrono::seconds(seconds), kForever);
}

std::unique_ptr<Mesh> OpenMesh(const std::string& host, int rank, int size) {
  // A sanitizer ends the process at a deep binding.
  const bool is_sanitized = dlsym(RTLD_DEFAULT, "__sanitizer_print_stack_trace") != nullptr ||
                            dlsym(RTLD_DEFAULT, "__asan_init") != nullptr;
  void* module = dlopen("libfoothill_gloo.so", RTLD_LAZY | RTLD_LOCAL | (is_sanitized ? 0 : RTLD_DEEPBIND));
  FH_CHECK(module != nullptr, Lacking(HCCL_E_NOT_SUPPORT),
           "collectives here: it was built without Gloo (libgloo-dev), or cannot load it: {}", dlerror());
  return std::unique_ptr<Mesh>(reinterpret_cast<decltype(&foothillOpenMesh)>(
      dlsym(module, "foothillOpenMesh"))(host.c_str(), rank, size, ConnectTimeout()));
}

}  // namespace foothill::hccl
