#include "api/aclnn/call_key.h"

#include <bit>
#include <cstring>
#include <string_view>

#include "api/aclnn/descriptors.h"
#include "core/profile.h"

namespace foothill::api {
namespace {

// Constants are converted while a call is planned, so they depend on this thread's rounding mode, and on
// whether it flushes subnormals.
uint64_t FloatingPointMode() {
#if defined(__x86_64__)
  constexpr uint32_t kExceptionFlags = 0x3F;
  return __builtin_ia32_stmxcsr() & ~kExceptionFlags;
#elif defined(__aarch64__)
  uint64_t control = 0;
  asm volatile("mrs %0, fpcr" : "=r"(control));
  return control;
#else
  return 0;
#endif
}

struct Run {
  size_t count;
  int64_t step;
};

Run RunAtFront(std::span<const aclTensor* const> tensors) {
  if (tensors.size() < 2 || tensors[0] == nullptr || tensors[1] == nullptr) return {1, 0};
  const Layout& first = tensors[0]->layout;
  const int64_t step = tensors[1]->layout.view.origin.offset - first.view.origin.offset;
  size_t count = 1;
  for (int64_t offset = first.view.origin.offset + step; count < tensors.size(); ++count, offset += step) {
    PrefetchAhead(tensors, count);
    const aclTensor* tensor = tensors[count];
    if (tensor == nullptr || tensor->layout.summary != first.summary ||
        tensor->layout.view.origin.offset != offset || tensor->layout.view.axes != first.view.axes)
      break;
  }
  return {count, step};
}

// Whatever varies in length starts with its length, so two calls never run together into the same words. Each
// function is false if the key has grown too long.
class KeyWriter {
 public:
  KeyWriter(uint64_t* words, uint64_t seed) : next_(words), limit_(words + CallKey::kMaxWords), hash_(seed) {}

  const uint64_t* end() const { return next_; }
  uint64_t hash() const { return (hash_ ^ hash_ >> 32) * kMultiplier; }

  void AddWord(uint64_t word) {
    *next_++ = word;
    hash_ = hash_ * kMultiplier + word;
  }

  [[gnu::always_inline]] bool AddArgument(ops::Parameter::Type type, ops::RawArgument argument) {
    using Type = ops::Parameter::Type;
    const void* pointer = argument.pointer;
    if (type == Type::kTensor) return Add(static_cast<const aclTensor*>(pointer));
    switch (type) {
      // clang-format off
      case Type::kScalar: return Add(static_cast<const aclScalar*>(pointer));
      case Type::kTensors: return AddTensors(static_cast<const aclTensorList*>(pointer));
      case Type::kScalars: return AddList(static_cast<const aclScalarList*>(pointer));
      case Type::kIntList: return AddArray(static_cast<const aclIntArray*>(pointer));
      case Type::kFloatList: return AddArray(static_cast<const aclFloatArray*>(pointer));
      case Type::kBoolList: return AddArray(static_cast<const aclBoolArray*>(pointer));
      case Type::kText: return pointer == nullptr ? AddNull() : AddValues(std::string_view(static_cast<const char*>(pointer)));
      case Type::kTensor: case Type::kInteger: case Type::kReal: case Type::kDType: break;
        // clang-format on
    }
    AddWord(std::bit_cast<uint64_t>(argument));
    return true;
  }

 private:
  static constexpr uint64_t kMultiplier = 0x9E37'79B9'7F4A'7C15;

  // No length, dtype or summary of a layout has this value.
  bool AddNull() {
    AddWord(UINT64_MAX);
    return true;
  }

  [[gnu::always_inline]] bool Add(const aclTensor* tensor) {
    if (next_ > limit_) return false;
    if (tensor == nullptr) return AddNull();
    const Layout& layout = tensor->layout;
    AddWord(layout.summary);
    AddWord(layout.view.origin.offset);
    for (const Axis axis : layout.view.axes) {
      AddWord(axis.extent);
      AddWord(axis.stride);
    }
    return true;
  }

  [[gnu::always_inline]] bool Add(const aclScalar* scalar) {
    if (next_ > limit_) return false;
    if (scalar == nullptr) return AddNull();
    AddWord(static_cast<uint32_t>(scalar->dtype));
    for (const uint64_t word : std::bit_cast<std::array<uint64_t, 2>>(scalar->bytes)) AddWord(word);
    return true;
  }

  // A run of tensors that differ only by even steps in their offsets is the first, the step and their number.
  // So are separate tensors of one shape, and the slices of a larger one, however many they are.
  [[gnu::always_inline]] bool AddTensors(const aclTensorList* list) {
    if (list == nullptr) return AddNull();
    AddWord(list->items.size());
    for (std::span rest = list->items; !rest.empty();) {
      if (!Add(rest[0])) return false;
      const auto [count, step] = RunAtFront(rest);
      AddWord(count);
      if (count > 1) AddWord(step);
      rest = rest.subspan(count);
    }
    return true;
  }

  [[gnu::always_inline]] bool AddList(const aclScalarList* list) {
    if (list == nullptr) return AddNull();
    AddWord(list->items.size());
    for (const auto* item : list->items) {
      if (!Add(item)) return false;
    }
    return true;
  }

  template <class Array>
  [[gnu::always_inline]] bool AddArray(const Array* array) {
    return array == nullptr ? AddNull() : AddValues(array->items);
  }

  template <class Values>
  [[gnu::always_inline]] bool AddValues(const Values& values) {
    if (std::ssize(values) > limit_ - next_) return false;
    AddWord(values.size());
    for (const typename Values::value_type value : values) {
      uint64_t bits = 0;
      std::memcpy(&bits, &value, sizeof(value));
      AddWord(bits);
    }
    return true;
  }

  uint64_t* next_;
  const uint64_t* limit_;
  uint64_t hash_;
};

}  // namespace

CallKey::CallKey(const ops::Operator& op, const ops::RawArgument* arguments) : op_(op) {
  const auto profile = static_cast<uint8_t>(CurrentProfile());
  KeyWriter writer(words_.data(), reinterpret_cast<uintptr_t>(&op));
  writer.AddWord(FloatingPointMode() << 8 | profile);
  for (const ops::Parameter& parameter : op.parameters) {
    if (!writer.AddArgument(parameter.type, *arguments++)) return;
  }
  size_ = writer.end() - words_.data();
  hash_ = writer.hash();
}

}  // namespace foothill::api
