// The three equations that a curve may have.
#pragma once

namespace gpucrypt {

enum class CurveForm {
  weierstrass,  ///< y^2 = x^3 + a x + b
  montgomery,   ///< b y^2 = x^3 + a x^2 + x
  edwards,      ///< a x^2 + y^2 = 1 + b x^2 y^2
};

}  // namespace gpucrypt
