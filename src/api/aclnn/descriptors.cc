// Creating, reading and destroying descriptors.
#include "api/aclnn/descriptors.h"

#include <cstring>
#include <memory>

#include "api/boundary.h"

using namespace foothill;
using namespace foothill::api;

namespace {

// Null, with a message, if `fill` refuses. These three are inlined as AclnnCall is.
template <class Descriptor, class Fill>
[[gnu::always_inline]] inline Descriptor* Create(const char* call, Fill fill) {
  Descriptor* created = nullptr;
  AclnnCall(call, [&] {
    auto descriptor = std::make_unique<Descriptor>();
    fill(*descriptor);
    TrackHandle(descriptor.get(), Descriptor::kKind);
    created = descriptor.release();
  });
  return created;
}

template <class Array, class Item>
[[gnu::always_inline]] inline Array* CreateArray(const char* call, const Item* items, uint64_t size) {
  return Create<Array>(call, [&](Array& array) {
    if (items != nullptr) array.items.assign(items, items + size);
  });
}

template <class Descriptor>
[[gnu::always_inline]] inline aclnnStatus Destroy(const char* call, Name name, const Descriptor* descriptor) {
  return AclnnCall(call, [&] {
    RequireLive(name, descriptor);
    Retire(descriptor, [descriptor] { delete descriptor; });
  });
}

// A dead item does not keep the rest alive.
template <class List>
aclnnStatus DestroyList(const char* call, const List* list) {
  aclnnStatus status = AclnnCall(call, [&] { RequireLive({"array"}, list); });
  if (list == nullptr || status != OK) return status;
  for (int64_t i = 0; i < std::ssize(list->items); ++i)
    status = std::max(status, Destroy(call, {"array", i}, list->items[i]));
  Retire(list, [list] { delete list; });
  return status;
}

// Stores get(*descriptor) in *result.
template <class Descriptor, class Result, class Get>
aclnnStatus Query(const char* call, const Descriptor* descriptor, Result* result, Get get) {
  return AclnnCall(call, [&] {
    FH_REQUIRED(descriptor);
    FH_REQUIRED(result);
    RequireLive({"the descriptor"}, descriptor);
    *result = get(*descriptor);
  });
}

template <class Array>
aclnnStatus QuerySize(const char* call, const Array* array, uint64_t* size) {
  return Query(call, array, size, [](const Array& a) { return a.items.size(); });
}

aclnnStatus QueryDims(const char* call, const aclTensor* tensor,
                      TensorDescription::Numbers TensorDescription::*field, int64_t** dims, uint64_t* count) {
  return Query(call, tensor, dims, [&](const aclTensor& t) {
    FH_REQUIRED(count);
    const Ints values = t.description.*field;
    auto* copy = new int64_t[values.size()];
    std::ranges::copy(values, copy);
    *count = values.size();
    return copy;
  });
}

// What aclCreateTensor and aclInitTensor share: a null or empty shape, or a null address, keeps the old one.
void Restate(aclTensor& tensor, Ints shape, aclDataType dtype, const int64_t* strides, int64_t offset,
             aclFormat format, Ints storage_shape, void* data) {
  TensorDescription stated = tensor.description;
  if (!shape.empty()) stated.shape.assign(shape);
  if (!storage_shape.empty()) stated.storage_shape.assign(storage_shape);
  stated.SetRowMajorStrides();
  if (strides != nullptr) std::copy_n(strides, shape.size(), stated.strides.begin());
  stated.offset = offset;
  stated.dtype = dtype;
  stated.format = format;
  tensor.layout = Layout::Of(stated);
  tensor.description = std::move(stated);
  if (data != nullptr) tensor.memory = runtime::Binding::To(data);
}

}  // namespace

aclTensor* aclCreateTensor(const int64_t* viewDims, uint64_t viewDimsNum, aclDataType dataType,
                           const int64_t* stride, int64_t offset, aclFormat format,
                           const int64_t* storageDims, uint64_t storageDimsNum, void* tensorData) {
  return Create<aclTensor>(__func__, [&](aclTensor& tensor) {
    if (viewDimsNum > 0) FH_REQUIRED(viewDims);
    if (storageDimsNum > 0) FH_REQUIRED(storageDims);
    Restate(tensor, {viewDims, viewDimsNum}, dataType, stride, offset, format, {storageDims, storageDimsNum},
            tensorData);
  });
}

aclnnStatus aclInitTensor(aclTensor* tensor, const int64_t* viewDims, uint64_t viewDimsNum,
                          aclDataType dataType, const int64_t* stride, int64_t offset, aclFormat format,
                          const int64_t* storageDims, uint64_t storageDimsNum, void* tensorDataAddr) {
  return AclnnCall(__func__, [&] {
    FH_REQUIRED(tensor);
    RequireLive({"tensor"}, tensor);
    // New strides may come with the old shape.
    const bool old_shape = viewDims == nullptr && viewDimsNum == tensor->description.shape.size();
    const Ints shape =
        old_shape ? Ints(tensor->description.shape) : Ints(viewDims, viewDims == nullptr ? 0 : viewDimsNum);
    Restate(*tensor, shape, dataType, stride, offset, format,
            {storageDims, storageDims == nullptr ? 0 : storageDimsNum}, tensorDataAddr);
  });
}

aclScalar* aclCreateScalar(void* value, aclDataType dataType) {
  return Create<aclScalar>(__func__, [&](aclScalar& scalar) {
    FH_REQUIRED(value);
    constexpr std::array kRefused = {ACL_COMPLEX32, ACL_STRING, ACL_INT4, ACL_UINT1};
    FH_REQUIRE(IsKnown(dataType) && std::ranges::count(kRefused, dataType) == 0,
               "dataType is {}, which no scalar can have", fmt::underlying(dataType));
    scalar.dtype = dataType;
    std::memcpy(scalar.bytes.data(), value, Width(ToDType(dataType).value_or(DType::kU8)));
  });
}

aclIntArray* aclCreateIntArray(const int64_t* value, uint64_t size) {
  return CreateArray<aclIntArray>(__func__, value, size);
}
aclFloatArray* aclCreateFloatArray(const float* value, uint64_t size) {
  return CreateArray<aclFloatArray>(__func__, value, size);
}
aclBoolArray* aclCreateBoolArray(const bool* value, uint64_t size) {
  return CreateArray<aclBoolArray>(__func__, value, size);
}
aclTensorList* aclCreateTensorList(const aclTensor* const* value, uint64_t size) {
  return CreateArray<aclTensorList>(__func__, value, size);
}
aclScalarList* aclCreateScalarList(const aclScalar* const* value, uint64_t size) {
  return CreateArray<aclScalarList>(__func__, value, size);
}

aclnnStatus aclDestroyTensor(const aclTensor* tensor) { return Destroy(__func__, {"tensor"}, tensor); }
aclnnStatus aclDestroyScalar(const aclScalar* scalar) { return Destroy(__func__, {"scalar"}, scalar); }
aclnnStatus aclDestroyIntArray(const aclIntArray* array) { return Destroy(__func__, {"array"}, array); }
aclnnStatus aclDestroyFloatArray(const aclFloatArray* array) { return Destroy(__func__, {"array"}, array); }
aclnnStatus aclDestroyBoolArray(const aclBoolArray* array) { return Destroy(__func__, {"array"}, array); }
aclnnStatus aclDestroyTensorList(const aclTensorList* array) { return DestroyList(__func__, array); }
aclnnStatus aclDestroyScalarList(const aclScalarList* array) { return DestroyList(__func__, array); }

aclnnStatus aclGetViewShape(const aclTensor* tensor, int64_t** viewDims, uint64_t* viewDimsNum) {
  return QueryDims(__func__, tensor, &TensorDescription::shape, viewDims, viewDimsNum);
}
aclnnStatus aclGetStorageShape(const aclTensor* tensor, int64_t** storageDims, uint64_t* storageDimsNum) {
  return QueryDims(__func__, tensor, &TensorDescription::storage_shape, storageDims, storageDimsNum);
}
aclnnStatus aclGetViewStrides(const aclTensor* tensor, int64_t** stridesValue, uint64_t* stridesNum) {
  return QueryDims(__func__, tensor, &TensorDescription::strides, stridesValue, stridesNum);
}

aclnnStatus aclGetViewOffset(const aclTensor* tensor, int64_t* offset) {
  return Query(__func__, tensor, offset, [](const aclTensor& t) { return t.description.offset; });
}
aclnnStatus aclGetFormat(const aclTensor* tensor, aclFormat* format) {
  return Query(__func__, tensor, format, [](const aclTensor& t) {
    return IsKnown(t.description.format) ? t.description.format : ACL_FORMAT_UNDEFINED;
  });
}
aclnnStatus aclGetDataType(const aclTensor* tensor, aclDataType* dataType) {
  return Query(__func__, tensor, dataType, [](const aclTensor& t) {
    return IsKnown(t.description.dtype) ? t.description.dtype : ACL_DT_UNDEFINED;
  });
}

aclnnStatus aclGetIntArraySize(const aclIntArray* array, uint64_t* size) {
  return QuerySize(__func__, array, size);
}
aclnnStatus aclGetFloatArraySize(const aclFloatArray* array, uint64_t* size) {
  return QuerySize(__func__, array, size);
}
aclnnStatus aclGetBoolArraySize(const aclBoolArray* array, uint64_t* size) {
  return QuerySize(__func__, array, size);
}
aclnnStatus aclGetTensorListSize(const aclTensorList* tensorList, uint64_t* size) {
  return QuerySize(__func__, tensorList, size);
}
aclnnStatus aclGetScalarListSize(const aclScalarList* scalarList, uint64_t* size) {
  return QuerySize(__func__, scalarList, size);
}

aclnnStatus aclGetRawTensorAddr(const aclTensor* tensor, void** addr) {
  return Query(__func__, tensor, addr, [](const aclTensor& t) { return t.memory.data; });
}

aclnnStatus aclSetRawTensorAddr(aclTensor* tensor, void* addr) {
  return AclnnCall(__func__, [&] {
    FH_REQUIRED(tensor);
    RequireLive({"tensor"}, tensor);
    tensor->memory = runtime::Binding::To(addr);
  });
}
