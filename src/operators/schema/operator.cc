#include "operators/schema/operator.h"

#include <algorithm>
#include <utility>

namespace foothill::ops {
namespace {

const Registration* last_listing = nullptr;

}  // namespace

Registration::Registration(const Operator& listed) noexcept
    : entry(listed), next(std::exchange(last_listing, this)) {}

std::vector<const Operator*> AllOperators() {
  std::vector<const Operator*> all;
  for (const Registration* listing = last_listing; listing != nullptr; listing = listing->next)
    all.push_back(&listing->entry);
  std::ranges::sort(all, {}, &Operator::short_name);
  return all;
}

const Operator& FindOperator(std::string_view short_name) {
  const Registration* listing = last_listing;
  while (listing != nullptr && listing->entry.short_name() != short_name) listing = listing->next;
  FH_REQUIRE(listing != nullptr, "there is no operator {}", short_name);
  return listing->entry;
}

}  // namespace foothill::ops
