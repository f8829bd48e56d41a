#include "core/json.h"

#include <nlohmann/json.hpp>
#include <stdexcept>

namespace foothill {

struct Json::Value {
  // Null if there is none.
  nlohmann::json* Find(const char* pointer) {
    const nlohmann::json::json_pointer key(pointer);
    return json.contains(key) ? &json.at(key) : nullptr;
  }

  nlohmann::json json;
};

Json::Json(std::string_view text) : root_(std::make_unique<Value>()) {
  try {
    root_->json = nlohmann::json::parse(text);
  } catch (const nlohmann::json::exception& error) {
    throw std::invalid_argument(error.what());
  }
}

Json::~Json() = default;

std::string Json::Quote(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::optional<std::string> Json::TextAt(const char* pointer) const {
  const nlohmann::json* value = root_->Find(pointer);
  if (value == nullptr) return std::nullopt;
  if (value->is_string()) return value->get<std::string>();
  return value->is_primitive() ? value->dump() : value->type_name();
}

bool Json::IsArray(const char* pointer) const {
  const nlohmann::json* value = root_->Find(pointer);
  return value != nullptr && value->is_array();
}

void Json::Append(const char* array, const Json& element) {
  root_->json.at(nlohmann::json::json_pointer(array)).push_back(element.root_->json);
}

std::string Json::ToString() const { return root_->json.dump(1); }

}  // namespace foothill
