// The start and the end of a block of memory, as the entry points share them.
#pragma once

#include "api/boundary.h"
#include "observers/check/blocks.h"

namespace foothill::api {

inline void* Allocated(const std::shared_ptr<runtime::Allocation>& allocation) {
  if (check::Enabled()) check::NoteAllocated(allocation);
  return allocation->data;
}

template <class Body>
void Release(const char* name, void* address, Body body) {
  check::Enabled() ? check::CheckedRelease({name}, address, body) : body();
}

template <class Body>
aclError Release(const char* call, const char* name, void* address, Body body) {
  return RuntimeCall(call, [&] {
    FH_CHECK(address != nullptr, ACL_ERROR_INVALID_PARAM, "{} is null", name);
    Release(name, address, body);
  });
}

}  // namespace foothill::api
