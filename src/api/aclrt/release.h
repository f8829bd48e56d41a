// What the calls that free memory share.
#pragma once

#include "api/boundary.h"

namespace foothill::api {

// `release` frees or unmaps what starts at the address, unless an observer refuses.
template <class Body>
void Release(const char* name, void* address, Body release) {
  runtime::Note note;
  Notify(&runtime::Observer::OnFree, {name}, address, note);
  release();
}

template <class Body>
aclError Release(const char* call, const char* name, void* address, Body release) {
  return RuntimeCall(call, [&] {
    FH_CHECK(address != nullptr, ACL_ERROR_INVALID_PARAM, "{} is null", name);
    Release(name, address, release);
  });
}

}  // namespace foothill::api
