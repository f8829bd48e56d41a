#include "core/integers.h"
#include "operators/schema/declare.h"

namespace foothill::ops {
namespace {

// The type that the inputs meet in before they are stored in out's.
DType CommonType(Call& call, Tensors tensors, const Tensor& out) {
  DType common = tensors.front().dtype;
  for (const Tensor& tensor : tensors) {
    if (tensor.dtype == common) continue;
    const std::optional<DType> promoted = Promote(tensor.dtype, common);
    FH_CHECK(promoted, kBadDType, "{} is {}, which has no common type with the {} before it", tensor.name,
             tensor.dtype, common);
    common = *promoted;
    call.RequireListed({"the common type of the inputs"}, common);
  }
  if (out.result != nullptr) return out.result->dtype = common;
  FH_CHECK(CanStore(common, out.dtype), kBadDType,
           "out is {}, which is too low a kind of type to store the inputs' {}", out.dtype, common);
  return common;
}

// Puts tensors one after another along an axis of `whole`, each by way of the common type.
class Joiner {
 public:
  Joiner(Call& call, const View& whole, size_t axis, DType common, size_t parts)
      : call_(call), whole_(whole), axis_(axis), common_(common), builder_(call.plan(), axis, parts) {}

  // Tensors that lack the axis take one position each.
  void Join(Tensors tensors) {
    const Tensor* last = nullptr;  // If the builder can repeat what it did for that one.
    for (const Tensor& tensor : tensors) {
      const bool has_axis = tensor.rank() == whole_.rank();
      const int64_t extent = has_axis ? tensor.extent(axis_) : 1;
      if (last != nullptr && tensor.dtype == last->dtype && tensor.axes == last->axes) {
        builder_.AddAlike(tensor.origin, whole_.origin + position_ * whole_.axes[axis_].stride);
      } else {
        View part = tensor;
        if (!has_axis) part.InsertAxis(axis_);
        last = Add(tensor.name, part, whole_.Slice(axis_, position_, extent)) ? &tensor : nullptr;
      }
      position_ += extent;
    }
    builder_.Finish();
  }

 private:
  bool Add(Name name, const View& part, const View& to) {
    if (part.dtype != common_ || to.dtype != common_) {
      if (part.empty()) return false;
      call_.RequireConvertible(name, part.dtype, common_);
      call_.RequireConvertible(name, common_, to.dtype);
    }
    if (part.dtype == common_ || to.dtype == common_) return builder_.Add(part, to);
    // A value may round twice, and must: that is what the vendor gives.
    const View between = AddTemporary(call_.plan(), common_, part.shape());
    AddCopy(call_.plan(), part, between);
    AddCopy(call_.plan(), between, to);
    return false;
  }

  Call& call_;
  const View& whole_;
  size_t axis_;
  DType common_;
  JoinBuilder builder_;
  int64_t position_ = 0;
};

}  // namespace

FH_OPERATOR(Stack,
            ("Joins tensors of one shape along a new axis `dim`. Their dtypes may differ.",
             Exactly(kStandard), Torch("stack"), NullStatus(ACLNN_ERR_INNER_NULLPTR)),
            (InList, tensors), (Int64, dim), (Out, out)) {
  FH_REQUIRE(!tensors.empty(), "tensors is an empty list but must hold at least one");
  const DType common = CommonType(call, tensors, out);
  const Tensor& first = tensors[0];
  RequireRank(first, 0, kMaxRank - 1);
  const size_t axis = AxisOf({"dim"}, dim, first.rank() + 1);
  Shape shape = first.shape();
  for (const Tensor& tensor : tensors) {
    FH_REQUIRE(tensor.HasShape(shape), "{} has shape {} but {} has {}; stacked tensors must share one shape",
               tensor.name, tensor.shape(), first.name, shape);
  }
  shape.insert(axis, std::ssize(tensors));
  const std::optional<View> whole = Call::Result(out, shape, Fit::kLoose);
  if (!whole) return;

  Joiner(call, *whole, axis, common, tensors.size()).Join(tensors);
}

FH_OPERATOR(Cat,
            ("Joins the tensors along `dim`. Those of shape [0] are left out.",
             Exactly(kReals + kComplex64, kWithFloat8 - kComplex), Torch("cat")),
            (InList, tensors, SkipsBlanks()), (Int64, dim), (OptionalOut, out)) {
  if (!tensors.empty()) RequirePlain(tensors[0]);
  // An old way to say "nothing", which fits any shape and dtype.
  const auto is_blank = [](const Tensor& tensor) { return tensor.HasShape({0}); };
  std::vector<Tensor> kept;
  if (std::ranges::any_of(tensors, is_blank)) {
    std::ranges::remove_copy_if(tensors, std::back_inserter(kept), is_blank);
    tensors = kept;
  }
  if (tensors.empty() && !out.missing) Call::Result(out, {0}, Fit::kAnyEmpty);
  if (tensors.empty()) return;
  RequirePresent(out);
  call.RequireListed(out.name, out.dtype);
  DType common = CommonType(call, tensors, out);
  const Tensor& first = tensors[0];
  RequireSameFormat(first, out);
  const size_t axis = AxisOf({"dim"}, dim, first.rank());

  Shape shape = first.shape();
  int64_t total = 0;
  for (const Tensor& tensor : tensors) {
    RequireSameFormat(first, tensor);
    if (tensor.rank() == first.rank()) shape[axis] = tensor.extent(axis);
    FH_REQUIRE(tensor.HasShape(shape), "{} has shape {} but {} has {}; they may differ only on axis {}",
               tensor.name, tensor.shape(), first.name, first.shape(), axis);
    total = CheckedAdd(total, shape[axis], "the joined extent");
  }
  shape[axis] = total;
  const std::optional<View> whole = Call::Result(out, shape, Fit::kLoose);
  if (!whole) return;
  // A lone input goes straight to out's type.
  if (std::ranges::count(tensors, false, &Tensor::empty) == 1) common = whole->dtype;
  Joiner(call, *whole, axis, common, tensors.size()).Join(tensors);
}

}  // namespace foothill::ops
