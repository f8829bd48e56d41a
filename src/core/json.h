// The JSON that Foothill reads and writes. Its library is slow to compile, so only json.cc includes it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace foothill {

// A document. Its values go by JSON pointers, such as "/runs/0/results".
class Json {
 public:
  // Throws std::invalid_argument, with the reason, if the text is not JSON.
  explicit Json(std::string_view text);
  Json(const Json&) = delete;
  Json& operator=(const Json&) = delete;
  ~Json();

  // As a JSON string. Bytes that are not UTF-8 are replaced.
  static std::string Quote(std::string_view text);

  // Nothing if there is no such value. A string gives its content, an array "array", an object "object", and
  // any other value its JSON.
  std::optional<std::string> TextAt(const char* pointer) const;
  bool IsArray(const char* pointer) const;
  void Append(const char* array, const Json& element);
  // With a value on each line.
  std::string ToString() const;

 private:
  struct Value;
  std::unique_ptr<Value> root_;
};

}  // namespace foothill
