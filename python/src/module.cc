// foothill._core, whose types are in _core.pyi.
#include <dlfcn.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>
#include <algorithm>
#include <filesystem>
#include "arguments.h"
#include "core/integers.h"
#include "interpreter.h"

namespace foothill::python {
namespace {

const bridge::Library* library = nullptr;

const bridge::Library& Library() { return *library; }

// By its path, because by its name the loader would take that of any other tree that is on the search path or
// loaded already. Such a one may be of another release, or have no bridge.
void OpenLibrary() {
  Dl_info module{};
  dladdr(reinterpret_cast<void*>(&OpenLibrary), &module);
  const auto path = std::filesystem::path(module.dli_fname).replace_filename("sdk/lib64/libfoothill.so");
  void* opened = dlopen(path.c_str(), RTLD_NOW);
  void* entry = opened != nullptr ? dlsym(opened, "foothillPrivateBridge") : nullptr;
  if (entry == nullptr) throw nb::import_error(dlerror());
  library = reinterpret_cast<decltype(&foothillPrivateBridge)>(entry)();
}

thread_local Profile thread_profile = Profile::kUnlimited;

// The Python package sets it when it is imported, and it is never destroyed.
const Helpers* helpers = nullptr;

nb::handle ExceptionFor(const Error& error) {
  if (error.status() == ACL_ERROR_RT_MEMORY_ALLOCATION) return PyExc_MemoryError;
  return error.topic() == Topic::kDType   ? PyExc_TypeError
         : error.topic() == Topic::kIndex ? PyExc_IndexError
                                          : PyExc_ValueError;
}

// The type of the exception says that a call is wrong, so only the other two kinds need their wording.
std::string MessageFor(const Error& error) {
  return std::string(error.blame() == Blame::kCaller ? "" : WordingOf(error.blame())) + error.what();
}

class Operator {
 public:
  Operator(const std::string& name, const std::vector<std::string>& parameters, size_t written,
           nb::callable reword)
      : operator_(Library().Find(name)), written_(written), reword_(std::move(reword)) {
    FH_REQUIRE(parameters.size() == operator_.kinds.size(), "{} has {} parameters", name,
               operator_.kinds.size());
    for (const std::string& parameter : parameters)
      parameters_.push_back({parameter, parameters_.size() == written});
  }

  nb::object Call(const nb::args& objects) const {
    Importer importer(*helpers);
    std::optional<Error> refusal;
    try {
      return SleepIfExiting([&] { return Run(objects, importer); });
    } catch (const Error& error) {
      refusal = error;  // A thread cannot be put to sleep from within a handler.
    }
    PyErr_SetObject(ExceptionFor(*refusal).ptr(),
                    CallPython(reword_, MessageFor(*refusal).c_str(), importer.opaque()).ptr());
    throw nb::python_error();
  }

 private:
  // Gives what was written.
  nb::object Run(const nb::args& objects, Importer& importer) const {
    std::vector<bridge::Argument> arguments;
    arguments.reserve(parameters_.size());
    for (size_t i = 0; i < parameters_.size(); ++i)
      arguments.push_back(importer.Import(objects[i], operator_.kinds[i], parameters_[i]));
    FH_CHECK(importer.opaque().empty() || thread_profile == Profile::kUnlimited, kBadDType,
             "no chip has the dtype {}", importer.opaque());
    const std::unique_ptr<bridge::PlannedCall> call =
        Library().Plan(operator_, thread_profile, parameters_, arguments);

    const nb::object like = std::holds_alternative<bridge::Array>(arguments[0]) ? nb::object(objects[0])
                                                                                : nb::object(objects[0][0]);
    const auto provide = [&](nb::handle given, bridge::Array& array) {
      if (array.exists) return nb::borrow(given);
      nb::list shape;
      for (const Axis& axis : array.view.axes) shape.append(axis.extent);
      const bool is_opaque = array.view.dtype == DType::kHiF8;
      nb::object made =
          CallPython(helpers->allocate, like, shape,
                     is_opaque ? nb::cast(importer.opaque()) : nb::cast(static_cast<int>(array.view.dtype)));
      array.data = importer.ImportArray(made, {"out"}, true).data;
      return made;
    };
    nb::object result = objects[written_];
    if (auto* array = std::get_if<bridge::Array>(&arguments[written_])) {
      result = provide(result, *array);
    } else {
      nb::list all;
      for (bridge::Array& piece : std::get<std::vector<bridge::Array>>(arguments[written_]))
        all.append(provide(result[all.size()], piece));
      result = all;
    }

    // Taking the lock back can cost a small call many times its work.
    constexpr int64_t kSmallCost = 16 * kKiB;
    const auto run = [&] { call->Run(importer.gpu()); };
    call->cost() > kSmallCost ? WithoutLock(run) : run();
    importer.NoteWrites();
    return result;
  }

  bridge::Operator operator_;
  size_t written_;
  nb::callable reword_;
  std::vector<bridge::Parameter> parameters_;
};

// If a DLPack capsule has bfloat16 or an 8-bit float, which NumPy would refuse, makes it an unsigned integer.
// Gives the code that it had, and whether the exporter has made a copy.
std::pair<int, bool> Disguise(const nb::capsule& capsule) {
  struct Versioned {
    std::array<uint32_t, 2> version;
    std::array<void*, 2> owner;
    uint64_t flags;
    nb::dlpack::dltensor tensor;
  };
  constexpr uint64_t kIsCopied = 2;
  constexpr uint8_t kFirstFloat8 = 7;
  constexpr uint8_t kLastFloat8 = 14;
  const std::string_view name = capsule.name() != nullptr ? capsule.name() : "";
  auto* versioned = name == "dltensor_versioned" ? static_cast<Versioned*>(capsule.data()) : nullptr;
  if (versioned != nullptr ? versioned->version[0] != 1 : name != "dltensor") return {0, false};
  uint8_t& code =
      (versioned != nullptr ? versioned->tensor : *static_cast<nb::dlpack::dltensor*>(capsule.data()))
          .dtype.code;
  const int original = code;
  if (code == static_cast<uint8_t>(nb::dlpack::dtype_code::Bfloat) ||
      (kFirstFloat8 <= code && code <= kLastFloat8))
    code = static_cast<uint8_t>(nb::dlpack::dtype_code::UInt);
  return {original, versioned != nullptr && (versioned->flags & kIsCopied) != 0};
}

void Define(nb::module_& module) {
  OpenLibrary();
  // The helpers last as long as the process, and with them the operators.
  nb::set_leak_warnings(false);
  nb::register_exception_translator([](const std::exception_ptr& thrown, void* /*payload*/) {
    try {
      std::rethrow_exception(thrown);
    } catch (const Error& error) {
      PyErr_SetString(ExceptionFor(error).ptr(), MessageFor(error).c_str());
    }
  });

  nb::list dtypes;
  for (const DTypeInfo& info : kDTypes) dtypes.append(std::string(info.name));
  module.attr("DTYPES") = dtypes;
  module.attr("VERSION") = FOOTHILL_VERSION;
  nb::class_<Operator>(module, "Operator")
      .def(nb::init<const std::string&, const std::vector<std::string>&, size_t, nb::callable>())
      .def("__call__", &Operator::Call);
  module.def("set_helpers", [](nb::object ndarray, nb::dict numpy_dtypes, nb::object describe,
                               nb::object allocate, nb::object note_write) {
    helpers = new Helpers{std::move(ndarray), std::move(numpy_dtypes), std::move(describe),
                          std::move(allocate), std::move(note_write)};
  });
  module.def("disguise", Disguise);
  module.def("profile_of", [](const std::string& soc) { return static_cast<int>(Library().ProfileOf(soc)); });
  module.def("exchange_profile", [](int profile) {
    return static_cast<int>(std::exchange(thread_profile, static_cast<Profile>(profile)));
  });
  module.def("threads", [] { return Library().threads(); });
  module.def("set_threads", [](int count) { Library().SetThreads(count); });
  module.def("backends", [] { return Library().Backends(); });
}

}  // namespace
}  // namespace foothill::python

NB_MODULE(_core, module) { foothill::python::Define(module); }  // NOLINT(performance-unnecessary-value-param)
