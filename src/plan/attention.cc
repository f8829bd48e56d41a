#include "plan/attention.h"

namespace foothill {

Work Attention::work() const {
  const int64_t width = views[kQuery].extent(3) + views[kValue].extent(3);
  int64_t products = 0;
  for (const Sequences& some : options.sequences) {
    // To read a key costs as much as several queries' products with it.
    const int64_t readers = Amount(some.queries.size(), 1) + 8;
    products = Amount(products, 1) +
               Amount(Size(std::array{some.batch.size(), heads(), readers, some.keys.size(), width}), 1);
  }
  return {written_bytes(), written_bytes() + products / 2 * (is_gradient() ? 3 : 1)};
}

std::string Attention::Details() const {
  return (is_gradient() ? "gradients of " : "of ") + Arrays::Details();
}

}  // namespace foothill
