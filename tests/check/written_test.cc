#include <gtest/gtest.h>
#include <random>
#include "observers/check/written_bytes.h"

namespace foothill::test {
namespace {

TEST(WrittenBytes, AgreesWithAFlagForEachByte) {
  std::mt19937 random(1);
  const auto below = [&](int64_t n) { return static_cast<int64_t>(random() % n); };
  for (int round = 0; round < 60; ++round) {
    constexpr int64_t kBase = 1000;
    const int64_t size = 1 + below(round % 2 == 0 ? 300 : 200'000);
    check::WrittenBytes written({kBase, kBase + size});
    std::vector<bool> values(size);
    for (int step = 0; step < 30; ++step) {
      const int64_t start = below(2) * below(size);
      const int64_t width = below(8) == 0 ? size - start : 1 + below(std::min(size - start, 1 + below(size)));
      const int64_t stride = width + below(100);
      const int64_t count = 1 + below((size - start - width) / stride + 1);
      const Region region{kBase + start, width, {{count, stride}}};
      std::optional<int64_t> first_missing;
      for (int64_t i = 0; i < count * width; ++i) {
        const int64_t byte = start + i / width * stride + i % width;
        if (!values[byte] && !first_missing) first_missing = kBase + byte;
        if (step % 2 == 1) values[byte] = true;
      }
      ASSERT_EQ(written.FindMissing(region), first_missing) << round << " " << step;
      if (step % 2 == 1) written.Add(region);
      if (step % 5 != 4) continue;
      written.Remove({region.start, region.start + width});
      std::fill_n(values.begin() + start, width, false);
    }
  }
}

}  // namespace
}  // namespace foothill::test
