// The legacy operator path, which compiles an operator by its name. A client builds the arguments and reads
// them back for its own report, so they are real objects, but no operator runs.
#include <vector>

#include "acl/acl_op_compiler.h"
#include "api/boundary.h"

using namespace foothill;
using namespace foothill::api;

struct aclTensorDesc {
  aclDataType dtype;
  aclFormat format;
  std::vector<int64_t> dims;
};

struct aclDataBuffer {};
struct aclopAttr {};

namespace {

// Null, with a message, if `make` fails.
template <class Make>
auto NewObject(const char* call, Make make) {
  decltype(make()) made = nullptr;
  RuntimeCall(call, [&] { made = make(); });
  return made;
}

// No operator will read the value, so only the object and the name are checked.
aclError AcceptFor(const char* call, const aclopAttr* attr, const char* attrName) {
  return RuntimeCall(call, [&] {
    FH_REQUIRED(attr);
    FH_REQUIRED(attrName);
  });
}

aclError AcceptFor(const char* call, const aclTensorDesc* desc) {
  return RuntimeCall(call, [&] { FH_REQUIRED(desc); });
}

aclError RefuseOperator(const char* call, const char* opType) {
  return RuntimeCall(call, [&] {
    FH_REQUIRED(opType);
    Fail(Lacking(ACL_ERROR_RT_FEATURE_NOT_SUPPORT),
         "the operator {}: it has only aclnn operators, and this call is on the legacy path, "
         "which torch_npu also takes when an aclnn operator is missing",
         opType);
  });
}

}  // namespace

aclTensorDesc* aclCreateTensorDesc(aclDataType dataType, int numDims, const int64_t* dims, aclFormat format) {
  return NewObject(__func__, [&] {
    FH_CHECK(numDims >= 0, ACL_ERROR_INVALID_PARAM, "numDims is {} but must be 0 or more", numDims);
    if (numDims > 0) FH_REQUIRED(dims);
    return new aclTensorDesc{dataType, format, {dims, dims + numDims}};
  });
}

void aclDestroyTensorDesc(const aclTensorDesc* desc) { delete desc; }
aclDataType aclGetTensorDescType(const aclTensorDesc* desc) {
  return desc != nullptr ? desc->dtype : ACL_DT_UNDEFINED;
}
aclFormat aclGetTensorDescFormat(const aclTensorDesc* desc) {
  return desc != nullptr ? desc->format : ACL_FORMAT_UNDEFINED;
}
size_t aclGetTensorDescNumDims(const aclTensorDesc* desc) { return desc != nullptr ? desc->dims.size() : 0; }

aclError aclGetTensorDescDimV2(const aclTensorDesc* desc, size_t index, int64_t* dimSize) {
  return RuntimeCall(__func__, [&] {
    FH_REQUIRED(desc);
    FH_REQUIRED(dimSize);
    FH_CHECK(index < desc->dims.size(), ACL_ERROR_INVALID_PARAM, "index is {} but desc has {} dims", index,
             desc->dims.size());
    *dimSize = desc->dims[index];
  });
}

void aclSetTensorDescName(aclTensorDesc* desc, const char*) { AcceptFor(__func__, desc); }
aclError aclSetTensorFormat(aclTensorDesc* desc, aclFormat) { return AcceptFor(__func__, desc); }
aclError aclSetTensorShape(aclTensorDesc* desc, int, const int64_t*) { return AcceptFor(__func__, desc); }
aclError aclSetTensorPlaceMent(aclTensorDesc* desc, aclMemType) { return AcceptFor(__func__, desc); }

aclDataBuffer* aclCreateDataBuffer(void* /*data*/, size_t /*size*/) {
  return NewObject(__func__, [] { return new aclDataBuffer; });
}

aclError aclDestroyDataBuffer(const aclDataBuffer* dataBuffer) {
  return RuntimeCall(__func__, [&] {
    FH_REQUIRED(dataBuffer);
    delete dataBuffer;
  });
}

aclopAttr* aclopCreateAttr() {
  return NewObject(__func__, [] { return new aclopAttr; });
}

void aclopDestroyAttr(const aclopAttr* attr) { delete attr; }

#define FH_ATTRIBUTE(kind, ...)                                                     \
  aclError aclopSetAttr##kind(aclopAttr* attr, const char* attrName, __VA_ARGS__) { \
    return AcceptFor(__func__, attr, attrName);                                     \
  }

FH_ATTRIBUTE(Bool, uint8_t)
FH_ATTRIBUTE(Int, int64_t)
FH_ATTRIBUTE(Float, float)
FH_ATTRIBUTE(String, const char*)
FH_ATTRIBUTE(DataType, aclDataType)
FH_ATTRIBUTE(ListBool, int, const uint8_t*)
FH_ATTRIBUTE(ListInt, int, const int64_t*)
FH_ATTRIBUTE(ListFloat, int, const float*)
FH_ATTRIBUTE(ListListInt, int, const int*, const int64_t* const*)

aclError aclopCompileAndExecute(const char* opType, int, const aclTensorDesc* const*,
                                const aclDataBuffer* const*, int, const aclTensorDesc* const*,
                                aclDataBuffer* const*, const aclopAttr*, aclopEngineType, aclopCompileType,
                                const char*, aclrtStream) {
  return RefuseOperator(__func__, opType);
}

aclError aclopCompileAndExecuteV2(const char* opType, int, aclTensorDesc**, aclDataBuffer**, int,
                                  aclTensorDesc**, aclDataBuffer**, aclopAttr*, aclopEngineType,
                                  aclopCompileType, const char*, aclrtStream) {
  return RefuseOperator(__func__, opType);
}
