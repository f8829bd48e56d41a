#include "observers/check/history.h"

#include <gtest/gtest.h>

#include <random>
#include <set>

namespace foothill::test {
namespace {

std::set<int64_t> BytesIn(const Region& region) {
  std::set<int64_t> bytes;
  for (int64_t row = 0; row < region.axes[0].extent; ++row) {
    for (int64_t i = 0; i < region.width; ++i) bytes.insert(region.start + row * region.axes[0].stride + i);
  }
  return bytes;
}

// Past its bound it may forget, but it may never invent.
TEST(History, AgreesWithTheLastWriteOfEachByte) {
  std::mt19937 random(1);
  const auto below = [&](int64_t n) { return static_cast<int64_t>(random() % n); };
  const check::CallSite site{};
  for (const int64_t count : {10, 100, 1000, 10000}) {
    const auto draw = [&] {
      return Region{1000 + below(40 * count), 1 + below(3), {{1 + below(4), 8 * (below(5) - 2) + 4}}};
    };
    check::History history;
    std::map<int64_t, int64_t> last_write;
    for (int64_t place = 1; place <= count; ++place) {
      const Region region = draw();
      history.Add({region, true, {"out"}, &site, {1, place}}, [](int64_t /*stream*/) { return 0; });
      for (const int64_t byte : BytesIn(region)) last_write[byte] = place;
    }
    for (int query = 0; query < 500; ++query) {
      const Region region = draw();
      const int64_t over = below(count);
      const bool races =
          std::ranges::any_of(BytesIn(region), [&](int64_t byte) { return last_write[byte] > over; });
      const bool is_found =
          history.FindConflict(region, false, [over](int64_t /*stream*/) { return over; }) != nullptr;
      ASSERT_TRUE(is_found == races || (races && count - over > 1024)) << count << " " << query;
    }
  }
}

}  // namespace
}  // namespace foothill::test
