// Finds the pointers in a kernel's arguments from their types, so that no list of them can be out of date.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <vector>

namespace foothill::test {

inline constexpr uintptr_t kPointerMark = 0x5A5A'1234'5678'A5A5;

// Converts to any field: a pointer is the mark, a number is 0, and an aggregate is made of such fields.
struct MarkedField {
  template <class T>
  operator T() const {
    return Make<T>();
  }

  template <class T, class... Fields>
  static T Make(Fields... fields) {
    if constexpr (std::is_pointer_v<T>) {
      return reinterpret_cast<T>(kPointerMark);  // NOLINT(performance-no-int-to-ptr)
    } else if constexpr (std::is_scalar_v<T>) {
      return T{};
    } else if constexpr (requires { std::tuple_size<T>::value; }) {
      T array{};
      array.fill(Make<typename T::value_type>());
      return array;
    } else if constexpr (requires { T{fields..., MarkedField()}; }) {
      static_assert(std::is_aggregate_v<T>);
      return Make<T>(fields..., MarkedField());
    } else {
      return T{fields...};
    }
  }
};

// Replaces each pointer in `object` with the address change(pointer).
template <class T, class Change>
void ChangePointers(T& object, Change change) {
  static const std::vector<size_t> offsets = [] {
    const T marked = MarkedField::Make<T>();
    std::vector<size_t> found;
    for (size_t at = 0; at + sizeof(uintptr_t) <= sizeof(T); at += sizeof(uintptr_t)) {
      if (std::memcmp(reinterpret_cast<const std::byte*>(&marked) + at, &kPointerMark, sizeof(uintptr_t)) ==
          0)
        found.push_back(at);
    }
    return found;
  }();
  for (const size_t offset : offsets) {
    std::byte* field = reinterpret_cast<std::byte*>(&object) + offset;
    const void* pointer = nullptr;
    std::memcpy(&pointer, field, sizeof(pointer));
    const uintptr_t changed = change(pointer);
    std::memcpy(field, &changed, sizeof(changed));
  }
}

}  // namespace foothill::test
