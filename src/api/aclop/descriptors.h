// The objects of the legacy path, which the public headers leave opaque.
#pragma once

#include <map>
#include <string>
#include <variant>
#include <vector>

#include "acl/acl_op_compiler.h"

struct aclTensorDesc {
  aclDataType dtype;
  aclFormat format;  // These two are of the tensor as the operator sees it.
  std::vector<int64_t> dims;
  aclFormat storage_format;
  std::vector<int64_t> storage_dims;
  bool is_on_host = false;
};

struct aclDataBuffer {
  void* data;
  size_t size;
};

struct aclopAttr {
  // A bool or a dtype is an integer. No operator reads a list of lists.
  using Value = std::variant<int64_t, double, std::string, std::vector<int64_t>, std::vector<double>>;
  std::map<std::string, Value, std::less<>> values;
};
