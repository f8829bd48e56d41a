// Activation functions and their gradients.
#include "ops/declare.h"

namespace foothill::ops {

FH_OPERATOR(Silu, ("silu", "self * sigmoid(self).", Takes(kFloats)), (In, self), (Out, out)) {
  Store(out, TimesSigmoid(self, self));
}

FH_OPERATOR(SiluBackward,
            ("silu_backward", "The gradient of Silu at `self`.", Takes(kFloats).NotListedFor(Profile::k310P)),
            (In, gradOutput), (In, self), (Out, gradInput)) {
  Store(gradInput, TimesSiluSlope(gradOutput, self));
}

}  // namespace foothill::ops
