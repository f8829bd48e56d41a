#include "operators/schema/operator.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "core/error.h"
#include "operators/schema/kinds.h"

namespace foothill::ops {
namespace {

const Registration* last_registration = nullptr;

const char* LastingName(const char* prefix, const char* form, const char* name) {
  const std::string whole = std::string(prefix) + form + name;
  char* copy = new char[whole.size() + 1]();
  whole.copy(copy, whole.size());
  return copy;
}

std::span<Parameter> LastingCopy(std::span<const Parameter> parameters) {
  const std::span copy(new Parameter[parameters.size()], parameters.size());
  std::ranges::copy(parameters, copy.begin());
  return copy;
}

Operator WithScalarOperand(Operator op) {
  op.name = LastingName(op.info().prefix, "", op.info().scalar_form);
  const std::span<Parameter> parameters = LastingCopy(op.parameters);
  parameters[1] = Named(kinds::NumberOperand::kParameter, parameters[1].name);
  op.parameters = parameters;
  op.has_scalar_operand = true;
  return op;
}

Operator InPlaceFormOf(Operator op) {
  const std::span<Parameter> parameters = LastingCopy(op.parameters);
  const auto out = std::ranges::find(parameters, Parameter::Role::kOutput, &Parameter::role);
  op.name = LastingName(op.info().prefix, "Inplace", op.short_name().data());
  op.dropped_out = static_cast<int>(out - parameters.begin());
  Rules rules = parameters[0].rules;
  rules.takes_any_kind = out->rules.takes_any_kind;
  parameters[0] = Named(kinds::InOut::kParameter, "selfRef");
  parameters[0].rules = rules;
  std::copy(out + 1, parameters.end(), out);
  for (Parameter& parameter : parameters) {
    for (Rules::Other* other :
         {&parameter.rules.same_dtype, &parameter.rules.same_shape, &parameter.rules.same_format}) {
      if (other->name != nullptr)
        other->name = parameters[other->index = op.ParameterOfBody(other->index)].name;
    }
  }
  op.parameters = parameters.first(parameters.size() - 1);
  return op;
}

}  // namespace

Registration::Registration(const Declaration& declaration) noexcept
    : next(std::exchange(last_registration, this)) {
  forms.push_back(
      {LastingName(declaration.info.prefix, "", declaration.name), &declaration, declaration.parameters});
  if (declaration.info.scalar_form != nullptr) forms.push_back(WithScalarOperand(forms[0]));
  for (size_t i = 0, count = forms.size(); i < count && declaration.info.in_place_torch_names != nullptr; ++i)
    forms.push_back(InPlaceFormOf(forms[i]));
}

std::vector<const Operator*> AllOperators() {
  std::vector<const Operator*> all;
  for (const Registration* entry = last_registration; entry != nullptr; entry = entry->next) {
    for (const Operator& form : entry->forms) {
      if (!form.info().is_internal) all.push_back(&form);
    }
  }
  std::ranges::sort(all, {}, &Operator::short_name);
  return all;
}

const Operator& FindOperator(std::string_view short_name) {
  static const auto* const by_name = [] {
    auto* all = new std::unordered_map<std::string_view, const Operator*>();
    for (const Registration* entry = last_registration; entry != nullptr; entry = entry->next) {
      for (const Operator& form : entry->forms) all->emplace(form.short_name(), &form);
    }
    return all;
  }();
  const auto found = by_name->find(short_name);
  FH_REQUIRE(found != by_name->end(), "there is no operator {}", short_name);
  return *found->second;
}

}  // namespace foothill::ops
