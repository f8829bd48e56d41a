#include "aclnn/aclnn_base.h"
#include "support/invoke.h"

namespace foothill::test {
namespace {

using testing::ElementsAre;

Dims Read(aclnnStatus (*query)(const aclTensor*, int64_t**, uint64_t*), const aclTensor* tensor) {
  int64_t* values = nullptr;
  uint64_t count = 0;
  EXPECT_EQ(query(tensor, &values, &count), 0);
  EXPECT_NE(values, nullptr);
  Dims dims(values, values + count);
  delete[] values;
  return dims;
}

template <class Descriptor, class T>
T Read(aclnnStatus (*query)(const Descriptor*, T*), const Descriptor* descriptor) {
  T value{};
  EXPECT_EQ(query(descriptor, &value), 0);
  EXPECT_EQ(query(descriptor, nullptr), 161001);
  EXPECT_EQ(query(nullptr, &value), 161001);
  return value;
}

TEST(Descriptors, ATensorGivesBackWhatItWasTold) {
  const Dims shape = {2, 0, 3};
  const Dims storage = {7};
  int data = 0;
  aclTensor* tensor = aclCreateTensor(shape.data(), 3, ACL_INT4, nullptr, -5, ACL_FORMAT_FRACTAL_NZ,
                                      storage.data(), 1, &data);
  EXPECT_EQ(Read(aclGetViewShape, tensor), shape);
  EXPECT_THAT(Read(aclGetViewStrides, tensor), ElementsAre(0, 3, 1));
  EXPECT_EQ(Read(aclGetStorageShape, tensor), storage);
  EXPECT_EQ(Read(aclGetViewOffset, tensor), -5);
  EXPECT_EQ(Read(aclGetFormat, tensor), ACL_FORMAT_FRACTAL_NZ);
  EXPECT_EQ(Read(aclGetDataType, tensor), ACL_INT4);
  EXPECT_EQ(Read(aclGetRawTensorAddr, tensor), &data);
  EXPECT_EQ(aclSetRawTensorAddr(tensor, nullptr), 0);
  EXPECT_EQ(Read(aclGetRawTensorAddr, tensor), nullptr);
  EXPECT_EQ(aclSetRawTensorAddr(nullptr, &data), 161001);
  int64_t* dims = nullptr;
  EXPECT_EQ(aclGetViewShape(tensor, &dims, nullptr), 161001);
  EXPECT_EQ(aclDestroyTensor(tensor), 0);
}

TEST(Descriptors, OnlyMissingDimsFailCreation) {
  EXPECT_EQ(aclCreateTensor(nullptr, 1, ACL_FLOAT, nullptr, 0, ACL_FORMAT_ND, nullptr, 0, nullptr), nullptr);
  EXPECT_EQ(aclCreateTensor(nullptr, 0, ACL_FLOAT, nullptr, 0, ACL_FORMAT_ND, nullptr, 1, nullptr), nullptr);
  aclTensor* odd = aclCreateTensor(nullptr, 0, static_cast<aclDataType>(5), nullptr, 0,
                                   static_cast<aclFormat>(5), nullptr, 0, nullptr);
  EXPECT_THAT(Read(aclGetViewShape, odd), ElementsAre());
  EXPECT_EQ(Read(aclGetDataType, odd), ACL_DT_UNDEFINED);
  EXPECT_EQ(Read(aclGetFormat, odd), ACL_FORMAT_UNDEFINED);
  aclDestroyTensor(odd);
}

TEST(Descriptors, InitKeepsWhatItIsNotGiven) {
  Arguments describe;
  const Tensor original = Dense({2, 3}).With({2, 3}, {1, 2});
  aclTensor* tensor = describe(original);
  EXPECT_EQ(aclInitTensor(tensor, nullptr, 0, ACL_INT8, nullptr, 4, ACL_FORMAT_NC, nullptr, 0, nullptr), 0);
  EXPECT_THAT(Read(aclGetViewShape, tensor), ElementsAre(2, 3));
  EXPECT_THAT(Read(aclGetViewStrides, tensor), ElementsAre(3, 1));
  EXPECT_THAT(Read(aclGetStorageShape, tensor), ElementsAre(2, 3));
  EXPECT_EQ(Read(aclGetRawTensorAddr, tensor), original.data());
  EXPECT_EQ(Read(aclGetDataType, tensor), ACL_INT8);
  EXPECT_EQ(Read(aclGetViewOffset, tensor), 4);
  int64_t six = 6;
  EXPECT_EQ(aclInitTensor(tensor, &six, 1, ACL_INT8, &six, 0, ACL_FORMAT_ND, &six, 1, &six), 0);
  EXPECT_THAT(Read(aclGetViewStrides, tensor), ElementsAre(6));
  EXPECT_EQ(Read(aclGetRawTensorAddr, tensor), &six);
  EXPECT_EQ(aclInitTensor(nullptr, &six, 1, ACL_INT8, &six, 0, ACL_FORMAT_ND, &six, 1, &six), 161001);
}

TEST(Descriptors, ArraysAndLists) {
  const std::array<float, 3> floats = {1, 2, 3};
  const std::array<bool, 2> bools = {true, false};
  double value = 1;
  aclIntArray* empty = aclCreateIntArray(nullptr, 9);
  aclFloatArray* float_array = aclCreateFloatArray(floats.data(), floats.size());
  aclBoolArray* bool_array = aclCreateBoolArray(bools.data(), bools.size());
  const std::array<aclScalar*, 2> scalars = {aclCreateScalar(&value, ACL_DOUBLE), nullptr};
  aclScalarList* scalar_list = aclCreateScalarList(scalars.data(), scalars.size());
  aclTensorList* tensor_list = aclCreateTensorList(nullptr, 4);
  EXPECT_EQ(Read(aclGetIntArraySize, empty), 0U);
  EXPECT_EQ(Read(aclGetFloatArraySize, float_array), 3U);
  EXPECT_EQ(Read(aclGetBoolArraySize, bool_array), 2U);
  EXPECT_EQ(Read(aclGetScalarListSize, scalar_list), 2U);
  EXPECT_EQ(Read(aclGetTensorListSize, tensor_list), 0U);
  EXPECT_EQ(aclDestroyIntArray(empty) | aclDestroyFloatArray(float_array) | aclDestroyBoolArray(bool_array) |
                aclDestroyScalarList(scalar_list) | aclDestroyTensorList(tensor_list),
            0);
  EXPECT_EQ(aclDestroyTensor(nullptr) | aclDestroyScalar(nullptr) | aclDestroyTensorList(nullptr), 0);
}

TEST(Descriptors, SomeTypesMakeNoScalar) {
  uint8_t byte = 0;
  EXPECT_EQ(aclCreateScalar(nullptr, ACL_FLOAT), nullptr);
  for (const aclDataType dtype : {ACL_COMPLEX32, ACL_STRING, ACL_INT4, ACL_UINT1, ACL_DT_UNDEFINED}) {
    EXPECT_EQ(aclCreateScalar(&byte, dtype), nullptr);
  }
  aclScalar* narrow = aclCreateScalar(&byte, ACL_FLOAT4_E2M1);
  EXPECT_NE(narrow, nullptr);
  aclDestroyScalar(narrow);
}

}  // namespace
}  // namespace foothill::test
